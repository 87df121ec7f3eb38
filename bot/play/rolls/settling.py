"""What rolls of both games share: being open, closing, and being revealed."""

from bot.play.characters import cast as characters
from bot.play.drifter import rolls as drifter_rolls
from bot.play.journey import rolls as journey_rolls
from bot.play.sight import Sight, action_name, public_sight, summary, tell_roll
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store.records import Character, Roll

NEWS_KEPT = 4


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
    return tx.get(Roll, character.open_roll) if character.open_roll else None


def report(tx: Transaction, *lines: str) -> None:
    """Put news on the encounter's tracker."""
    if encounter := tx.encounter:
        tx.put(encounter.but(news=(*encounter.news, *lines)[-NEWS_KEPT:]))


def settle(tx: Transaction, roll: Roll) -> Roll:
    """Apply a closed roll's results, once. They would betray hidden dice, so wait for the reveal."""
    if public_sight(roll) is Sight.NOTHING:
        return roll
    result, owed = roll.result, 0
    if result.game == "drifter":
        said = drifter_rolls.settle(tx, roll, result)
    else:
        said, owed = journey_rolls.settle(tx, roll, result)
    if roll.encounter and (encounter := tx.encounter) and encounter.key == roll.encounter:
        report(tx, " ".join([f"{summary(roll, public_sight(roll))}.", *result.doubts, *said[:4]]))
    if not said:
        return roll
    tx.tell(f"{roll.name}'s {action_name(roll)}: {' '.join(said)}")
    return tx.put(roll.but(aftermath=tuple(said), owed=owed))


def close(tx: Transaction, roll: Roll) -> Roll:
    tx.put(characters.by_id(tx, roll.character).but(open_roll=""))
    return settle(tx, roll)


def close_for(tx: Transaction, character: Character) -> Character:
    if roll := open_roll(tx, character):
        close(tx, roll)
    return characters.by_id(tx, character.id)


def keep(tx: Transaction, roll: Roll) -> Roll:
    tell_roll(tx, roll, "; kept")
    return close(tx, roll)


def close_all(tx: Transaction) -> None:
    for character in characters.living(tx):
        if character.open_roll:
            close_for(tx, character)


def reveal(tx: Transaction, roll: Roll) -> Roll:
    """A player may reveal only what they can see and chose to hide."""
    if roll.call or roll.result.request.secrecy != "secret" or roll.owner != tx.member:
        tx.require_narrator("reveal that roll")
    if not roll.hidden:
        raise Refusal("That roll is already in the open.")
    held_back = public_sight(roll) is Sight.NOTHING
    roll = tx.put(roll.but(revealed=True))
    tell_roll(tx, roll, "; revealed")
    roller = tx.get(Character, roll.character)
    if not held_back or roll.void or not roller or roller.deleted or is_open(tx, roll):
        return roll
    return settle(tx, roll)


def accept_damage(tx: Transaction, roll: Roll) -> Roll:
    if roll.result.game != "journey" or not roll.owed:
        raise Refusal("That damage was already applied.")
    target = characters.chosen(tx, roll.result.request.target)
    said = journey_rolls.harm(tx, target, roll.result, roll.owed)
    tx.tell(said, target)
    return tx.put(roll.but(owed=0, aftermath=(*roll.aftermath[:-1], said)))
