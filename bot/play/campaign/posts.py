"""Which public cards a change may have outdated. Each is drawn afresh, and edited only if it differs."""

from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.store import posts
from bot.store.batch import Followed
from bot.store.records import Call, Character, Encounter, Loot, Roll, Speech

Subject = tuple[Followed, str]
_MOST_ROLLS, _MOST_CALLS, _MOST_BOARDS, _MOST_LOOT = 25, 10, 25, 25


def changed(tx: Transaction) -> set[Subject]:
    """The rolls and calls that a committed transaction has itself changed, opened or closed."""
    found: set[Subject] = set()
    ended: set[Subject] = set()
    for place, record in tx.changes.items():
        before = tx.replaced[place]
        if isinstance(record, Roll) and before:
            found |= {("roll", record.id), ("call", record.call)}
        elif place[0] == Encounter.KIND and before and not record:
            ended.add(("encounter", place[1]))
        elif isinstance(before, Speech):
            found |= {("speech", before.id), ("roll", before.roll)}
        elif place[0] == Loot.KIND:
            found.add(("loot", place[1]))
        elif place[0] == Call.KIND:
            found.add(("call", place[1]))
        elif isinstance(before, Character):
            both = [before, record] if isinstance(record, Character) else [before]
            if len(both) < 2 or (before.name, before.unknown) != (both[1].name, both[1].unknown):
                # A card of loot names its takers.
                found.update(("loot", key) for key in posts.newest(tx.store, tx.table, "loot", _MOST_LOOT))
            if len(both) < 2 or _shown_on_last_roll(tx, before) != _shown_on_last_roll(tx, both[1]):
                found |= {("roll", key) for each in both for key in (each.open_roll, each.last_roll)}
                if roll := tx.get(Roll, before.open_roll):
                    found.add(("call", roll.call))
    return ended | {subject for subject in found if subject[1] and subject[1] not in tx.made}


def _shown_on_last_roll(tx: Transaction, character: Character) -> object:
    """A closed roll's card is not edited for its running total alone."""
    sheet = character.sheet
    states = (
        () if character.open_roll else game_of(sheet.game).status(sheet, tx.settings.house(sheet.game)).states
    )
    return character.open_roll, character.last_roll, character.deleted, bool(character.concealed), states


def in_play(tx: Transaction) -> set[Subject]:
    """The cards that any change at the table may alter."""
    rolling = cast.most_recent(tx, [each for each in tx.all(Character) if each.open_roll], _MOST_ROLLS)
    rolls = list(filter(None, (tx.get(Roll, each.open_roll) for each in rolling)))
    called = posts.newest(tx.store, tx.table, "call", _MOST_CALLS) | {
        roll.call for roll in rolls if roll.call
    }
    found: set[Subject] = {("encounter", each.id) for each in tx.all(Encounter)} | {("encounter", "")}
    # A board outlives the cast that it was posted for.
    found.update(("party", key) for key in posts.newest(tx.store, tx.table, "party", _MOST_BOARDS))
    return found.union((("roll", roll.id) for roll in rolls), (("call", key) for key in called))
