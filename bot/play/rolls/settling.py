"""A roll's life: being open, closing, and being revealed. Whatever ends a roll ends it through `close`."""

from collections.abc import Iterable

from bot.play.audience import Visibility, everyone
from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store.events import AnyEvent, Rolled, Settled, Step
from bot.store.records import Character, Encounter, Roll


def by_id(tx: Transaction, key: str) -> Roll:
    if roll := tx.get(Roll, key):
        return roll
    raise Refusal(
        "That roll is not at this channel's table: it was erased, or the channel has changed tables."
    )


def is_open(tx: Transaction, roll: Roll) -> bool:
    character = tx.get(Character, roll.character)
    return character is not None and not character.deleted and character.open_roll == roll.id


def open_roll(tx: Transaction, character: Character) -> Roll | None:
    return tx.get(Roll, character.open_roll)


def stands(roll: Roll, step: Step = "stands", by: str = "", amounts: tuple[int, ...] | None = None) -> Rolled:
    result = roll.result
    fields = game_of(result.game).summary(result)
    if amounts is not None:
        fields["amounts"] = amounts
    if roll.hidden:
        request = result.request
        fields.update(
            seen="in outline", about=roll.character, secrecy=request.secrecy, secret_tn=request.secret_tn
        )
    note = roll.note if step == "made" else ""
    return Rolled(step=step, roll=roll.id, name=roll.name, action=result.name, by=by, note=note, **fields)


def record(tx: Transaction, roll: Roll, step: Step, *amounts: int, by: str = "") -> Roll:
    """Log a step of a roll, for those who can read the place where it was made."""
    if not tx.events:
        tx.place = roll.place or tx.place
    roller = tx.get(Character, roll.character)
    tx.about = {roll.character: roll.name} | tx.about
    tx.record(stands(roll, step, by, amounts or None), *filter(None, [roller]))
    return roll


def effects(tx: Transaction, roll: Roll) -> list[AnyEvent]:
    """Apply a closed roll's results, once. They would betray hidden dice, so they wait for the reveal."""
    if everyone(tx).sees(roll) is Visibility.NOTHING:
        return []
    with tx.among(cast.by_id(tx, roll.character).cast):
        return game_of(roll.result.game).settle(tx, roll)


def _settle(tx: Transaction, roll: Roll) -> Roll:
    happened = effects(tx, roll)
    encounter = (
        next((each for each in tx.all(Encounter) if each.key == roll.encounter), None)
        if roll.encounter
        else None
    )
    if encounter:
        # The tracker tells what a roll from another place did, and not its dice.
        dice = [stands(roll)] * (encounter.spot.place in (0, roll.place) or not roll.place)
        if news := (*dice, *happened[:4]):
            with tx.among(encounter.cast):
                clock.report(tx, Settled(name=roll.name, action=roll.result.name, effects=news))
    if not happened:
        return roll
    event = Settled(name=roll.name, action=roll.result.name, effects=tuple(happened))
    nearby = roll.place in (0, tx.place) or (encounter and encounter.spot.place in (0, tx.place))
    tx.record(event if nearby else event.but(seen="not at all", about=roll.character))
    return tx.put(by_id(tx, roll.id).but(aftermath=tuple(happened)))


def close(tx: Transaction, roll: Roll) -> Roll:
    tx.put(cast.by_id(tx, roll.character).unchecked(open_roll=""))
    return _settle(tx, roll)


def close_for(tx: Transaction, character: Character) -> Character:
    """Returns the character as they are afterwards."""
    if roll := open_roll(tx, character):
        close(tx, roll)
        return cast.by_id(tx, character.id)
    return character


def close_each(tx: Transaction, keys: Iterable[str]) -> None:
    for key in keys:
        close_for(tx, cast.by_id(tx, key))


def close_all(tx: Transaction) -> None:
    rolling = [each for each in cast.together(tx) if each.open_roll]
    close_each(tx, [each.id for each in cast.most_recent(tx, rolling)])


def keep(tx: Transaction, roll: Roll) -> Roll:
    return close(tx, record(tx, roll, "kept"))


def keep_in_passing(tx: Transaction, roll: Roll) -> Roll:
    """On the way to something else, whose entry may be read where the roll may not."""
    event = stands(roll, "kept")
    if roll.place not in (0, tx.place):
        event = event.but(seen="not at all", about=roll.character)
    tx.record(event, cast.by_id(tx, roll.character))
    return close(tx, roll)


def may_reveal(roll: Roll, member: int) -> bool:
    """A player may reveal only what they can see and chose to hide."""
    return not roll.call and roll.result.request.secrecy == "secret" and roll.owner == member


def reveal(tx: Transaction, roll: Roll) -> Roll:
    if not may_reveal(roll, tx.member):
        tx.require_narrator("reveal that roll")
    if not roll.hidden:
        raise Refusal("That roll is already in the open.")
    held_back = everyone(tx).sees(roll) is Visibility.NOTHING
    if roller := tx.get(Character, roll.character):
        concealed = [key for key in roller.concealed if key != roll.id]
        tx.put(roller.but(concealed=concealed, known=not roller.owner))
    roll = record(tx, tx.put(roll.but(revealed=True)), "revealed")
    if not held_back or roll.void or not roller or roller.deleted or is_open(tx, roll):
        return roll
    return _settle(tx, roll)
