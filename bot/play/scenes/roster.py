"""The narrator's hand on an encounter: adding to it, and overriding any of its numbers."""

from bot.play.characters import cast, edits
from bot.play.games import game_of
from bot.play.rolls import settling
from bot.play.scenes import clock, encounters
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.words import GONE, Reader, named, phrase
from bot.store.events import Overridden
from bot.store.records import Character

OVERRIDE_HINT = (
    "Name who, then what: “Dirk 1 health 3”, “Ash north, initiative 14”, “Mira tick 12”, “Dirk 2 remove”."
)
# What an override calls the clock, in a game that counts rounds.
ROUND = "round"


def newcomers(tx: Transaction, typed: str) -> list[tuple[str, str]]:
    """Whom `add` would take: each name, and the text that adds them."""
    tx.require_narrator("add to an encounter")
    state = clock.current(tx).state
    absent = [
        (each.name, each.id)
        for each in cast.pickable(tx, typed)
        if each.sheet.game == state.game and each.id not in state.fighters and not each.extra
    ]
    return [
        (name, name) for name in game_of(state.game).ADVERSARIES if phrase(typed) in phrase(name)
    ] + absent


def add(tx: Transaction, text: str) -> None:
    """A character by name, or adversaries."""
    tx.require_narrator("add to an encounter")
    state = clock.current(tx).state
    waiting = [each for each in cast.living(tx) if each.sheet.game == state.game]
    names, wanted = (
        cast.distinct_names(sorted(waiting, key=lambda each: each.id in state.fighters)),
        phrase(text),
    )
    known = [each for each in waiting if text == each.id or wanted == phrase(names[each.id])]
    if known and not known[0].extra:
        encounters.join(tx, known[0])
        added = [known[0].name]
    else:
        added = game_of(state.game).add_adversaries(tx, state, text)
    clock.announce(tx, encounters.event(tx, "joined", added))


def override(tx: Transaction, text: str) -> None:
    tx.require_narrator("override the tracker")
    encounter = clock.current(tx)
    state, game = encounter.state, game_of(encounter.state.game)
    names = cast.distinct_names(cast.by_id(tx, key) for key in sorted(state.fighters))
    gone = named(GONE, {name: name for name in encounter.gone})
    reader = Reader(text, gone | named("who", {**names, **game.override_names(state)}), hint=OVERRIDE_HINT)
    _, key, name = reader.word()
    if not reader.peek():
        raise Refusal(f"Say what changes for {name}. {OVERRIDE_HINT}")
    change = " ".join(reader.tokens[reader.at :]).replace(" ,", ",")
    tx.record(Overridden(name=name, change=change, seen="in outline"))
    if key != ROUND and reader.take("remove"):
        _remove(tx, key, name)
    else:
        game.override(tx, state, key, reader)
        if key in state.fighters and reader.peek():
            _override_sheet(tx, cast.by_id(tx, key), reader)
    if reader.peek():
        raise Refusal(f"Change one of them at a time. {OVERRIDE_HINT}")


def _remove(tx: Transaction, key: str, name: str) -> None:
    """Adversaries are gone for good. Other characters stay at the table."""
    character = tx.get(Character, key)
    if character:
        settling.close_for(tx, character)
    encounters.withdraw(tx, key, name if not character or character.extra else "")
    if character and character.extra:
        tx.remove(character)


def _override_sheet(tx: Transaction, character: Character, reader: Reader) -> None:
    rest = " ".join(reader.tokens[reader.at :])
    if reader.take(*game_of(character.sheet.game).COUNTERS) and reader.at_signed():
        edits.adjust(tx, rest, name=character.id)
    else:
        edits.set_stats(tx, character, rest)
    reader.at = len(reader.tokens)
