"""An encounter's life in either game: starting, who is in it, turns and the end."""

from collections.abc import Sequence

from bot.play.audience import the_caller
from bot.play.characters import cast, conditions
from bot.play.games import game_of
from bot.play.rolls import calls, settling
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, GameTag, title
from bot.store.events import EncounterChanged
from bot.store.records import Call, Character, Encounter, Intent

# A party larger than this is a whole server's default table: the narrator adds who is playing.
MOST_JOINING = 12
_GONE_KEPT = 60


def event(tx: Transaction, what: str, names: Sequence[str] = ()) -> EncounterChanged:
    return EncounterChanged.from_fields({"what": what, "game": clock.current(tx).state.game, "names": names})


def start(tx: Transaction, game: GameTag | None, *, social: bool) -> None:
    tx.require_narrator("start an encounter")
    if tx.encounter:
        raise Refusal(
            "An encounter is running. See it with /encounter show, or finish it with /encounter end."
        )
    party = cast.present(tx)
    games = {tag for tag in GAMES if game_of(tag).SOCIAL} if social else {each.sheet.game for each in party}
    game = game or (games.pop() if len(games) == 1 else None)
    if game is None:
        raise Refusal("Say which game, with the option “game”: the party does not settle it.")
    if social and not game_of(game).SOCIAL:
        raise Refusal(f"{title(game)} has no social encounters. Leave out “social”.")
    tx.record(EncounterChanged(what="began socially" if social else "began", game=game))
    settling.close_all(tx)
    key, state = tx.new_id(), game_of(game).new_state(social=social)
    tx.put(Encounter(id=key if tx.get(Encounter) else "", key=key, state=state, cast=tx.cast, spot=tx.spot))
    fitting = [each.id for each in party if each.sheet.game == game]
    for key in fitting if len(fitting) <= MOST_JOINING else ():
        join(tx, cast.by_id(tx, key))


def meant(tx: Transaction) -> Encounter:
    """The one whose tracker is here; or else the caller's own, this cast's, or any that they may know of."""
    own = the_caller(tx).own
    running = [each for each in tx.all(Encounter) if clock.may_know(tx, each)]
    if not running:
        raise Refusal(clock.NONE_RUNNING)
    tx.cast = min(
        running,
        key=lambda each: (
            each.spot.channel != tx.caller.channel,
            not any(key in own for key in each.state.fighters),
            each.cast != tx.cast,
        ),
    ).cast
    return clock.current(tx)


def check_room(tx: Transaction, count: int) -> None:
    state = clock.current(tx).state
    if len(state.fighters) + count > (most := game_of(state.game).MOST_FIGHTERS):
        raise Refusal(f"This encounter holds {most} characters. Remove one with /encounter set.")


def join(tx: Transaction, character: Character) -> None:
    """Roll Initiative and take a place."""
    if character.id in clock.current(tx).state.fighters:
        raise Refusal(f"{character.name} is already in the encounter.")
    if any(character.id in each.state.fighters for each in tx.all(Encounter)):
        raise Refusal(f"{character.name} is in another encounter. Bring them here with /scene split.")
    check_room(tx, 1)
    character = tx.put(settling.close_for(tx, character).but(cast=tx.cast, away=False))
    calls.introduce(tx, character)
    state = clock.current(tx).state
    game_of(state.game).join(tx, state, cast.by_id(tx, character.id))


def withdraw(tx: Transaction, key: str, name: str = "") -> None:
    """With a name, requests are told that its bearer is gone."""
    clock.save(tx, clock.current(tx).state.without(key))
    if name:
        encounter = clock.current(tx)
        tx.put(encounter.but(gone=(*encounter.gone, name)[-_GONE_KEPT:]))


def unanswered(tx: Transaction) -> list[tuple[Call, Character]]:
    """Adversaries' attacks whose target has yet to save."""
    made = filter(None, (tx.get(Call, key) for key in clock.current(tx).attacks))
    return [(call, each) for call in made for each in calls.waiting(tx, call)]


def acting(tx: Transaction) -> Character:
    """The character whose turn it is, whom the caller must control."""
    character = clock.actor(tx, clock.current(tx).state)
    if character is None:
        raise Refusal("It is not a character's turn. You can still act with /action.")
    if not cast.controls(tx, character):
        raise Refusal(
            f"It is {character.name}'s turn. Their player or a narrator plays it. /action works out of turn."
        )
    return cast.require_control(tx, character)


def end_turn(tx: Transaction) -> None:
    state = clock.current(tx).state
    if clock.actor(tx, state):
        character = acting(tx)
        tx.record(event(tx, "turn ended", [character.name]), character)
    else:
        tx.require_narrator("end the adversaries' turn")
        tx.record(event(tx, "turn ended"))
    game_of(state.game).end_turn(tx, state)


def end(tx: Transaction, intent: Intent) -> None:
    tx.require_narrator("end an encounter")
    state = clock.current(tx).state
    tx.record(event(tx, "ended"))
    for call, _ in unanswered(tx):
        calls.close(tx, calls.by_id(tx, call.id))
    settling.close_each(tx, state.fighters)
    game_of(state.game).finish(tx, intent)
    tx.remove(clock.current(tx))
    for fighter in (cast.by_id(tx, key) for key in state.fighters):
        if not fighter.extra:
            conditions.expire(tx, fighter, "rounds")
    for character in tx.all(Character):
        if character.extra and character.cast == tx.cast:
            tx.remove(character)
