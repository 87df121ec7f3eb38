"""Taking changes back. An undo is a new entry; the log itself is never rewritten."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from bot.play.audience import Audience, everyone, reading_log, the_caller
from bot.play.campaign import history
from bot.play.characters import cast, keeping, sheets
from bot.play.rolls import calls
from bot.play.scenes import casts
from bot.play.story import notes
from bot.play.transaction import Changes, Transaction
from bot.rules.refusal import Refusal
from bot.store import log
from bot.store.entries import Edit, Entry, restored
from bot.store.events import EncounterChanged, Noted, Rolled, Said, SceneChanged, SheetChanged, Text, Undone
from bot.store.records import KINDS, Call, Character, Encounter, Note, Party, Record, Roll
from bot.views.log import LogLine, Reversal, UndoView


class Blocked(Refusal):
    """A later entry stands in the way. Only a card can put that entry into words."""

    def __init__(self, number: int, blocker: LogLine, *, may_adjust: bool) -> None:
        self.number, self.blocker, self.may_adjust = number, blocker, may_adjust


def _not_undone(tx: Transaction) -> Iterator[Entry]:
    """Newest first."""
    undone: set[int] = set()
    for entry in log.recent(tx.store, tx.table, tx.number, log.REACH):
        undone.update(entry.undoes)
        anothers = entry.personal and entry.member != tx.member
        if not (entry.undoes or entry.number in undone or anothers):
            yield entry


def _require_right(tx: Transaction, entry: Entry) -> None:
    """By the rights that the member holds now, whatever they held then."""
    audience = the_caller(tx)
    if entry.member != tx.member:
        tx.require_narrator("undo another member's change")
    if entry.dice:
        action = any(isinstance(event, Rolled) for event in entry.events)
        tx.require_narrator("take back a roll" + ". For a wrong cost, use Amend under More" * action)
    if all(isinstance(event, Said | Noted) for event in entry.events) and audience.events_of(entry):
        return
    own = [key in audience.own for key in entry.characters]
    of_a_roll = any(edit.kind == Roll.KIND or edit.path == ("open_roll",) for edit in entry.edits)
    theirs = any(own) and (all(own) or of_a_roll) and audience.events_of(entry) == [*entry.events]
    if entry.needs == "narrating" or not theirs:
        tx.require_narrator("undo that")
    if entry.needs == "editing":
        cast.require_editing(tx)


def _reopens_what_was_closed(tx: Transaction, entry: Entry, later: list[Entry]) -> bool:
    """Whether it would reopen a roll that a narrator has since closed, had it still been open."""
    reopened = [
        tx.get(Roll, edit.before) for edit in entry.edits if edit.path == ("open_roll",) and edit.before
    ]
    ended = any(
        isinstance(event, SceneChanged) or (isinstance(event, EncounterChanged) and event.what != "joined")
        for each in later
        for event in each.events[:1]
    )
    called = [tx.get(Call, roll.call) for roll in reopened if roll]
    return bool(reopened) and (ended or any(call and call.closed for call in called))


def _chain(tx: Transaction, wanted: Callable[[Entry], bool], first: Callable[[Entry], bool]) -> list[Entry]:
    """The wanted entries back to the first, refused if any other entry has built on one."""
    chain: list[Entry] = []
    later: list[Entry] = []
    for entry in _not_undone(tx):
        if not wanted(entry):
            later.append(entry)
            continue
        if (entry.final or not entry.edits) and (entry.member == tx.member or tx.narrator):
            raise Refusal(
                f"Entry {entry.number} cannot be undone: it changed nothing, or it erased for good."
            )
        _require_right(tx, entry)
        touches = entry.touches
        if blocker := next(
            (each for each in later if (each.edits or each.final) and each.touches & touches), None
        ):
            seen = history.line(blocker, reading_log(tx, the_caller(tx)), tx.caller.guild)
            raise Blocked(entry.number, seen, may_adjust=cast.may_edit(tx))
        if _reopens_what_was_closed(tx, entry, later):
            tx.require_narrator("reopen a roll once play has moved on from it")
        chain.append(entry)
        if first(entry):
            return chain
    raise Refusal(f"There is nothing of that kind to undo in the last {log.REACH} entries. See /log.")


def pick(tx: Transaction, number: int | None) -> list[Entry]:
    """The entry numbered, or else the caller's last change; for a narrator, this cast's last."""

    def wanted(entry: Entry) -> bool:
        if number:
            return entry.number == number
        mine = tx.cast_at(entry.channel) == tx.cast if tx.narrator else entry.member == tx.member
        return bool(entry.edits) and mine

    return _chain(tx, wanted, lambda _: True)


def of_roll(tx: Transaction, roll: Roll) -> list[Entry]:
    """A roll, with its boosts and its keeping. Whatever else closed it is not part of it."""
    tx.require_narrator("void a roll")

    def makes(entry: Entry) -> bool:
        return any(edit[:3] == (Roll.KIND, roll.id, ()) for edit in entry.edits)

    def concerns(edit: Edit) -> bool:
        closes = edit.path == ("open_roll",) and (edit.before, edit.after) == (roll.id, "")
        return closes or edit[:2] == (Roll.KIND, roll.id)

    def wanted(entry: Entry) -> bool:
        event = entry.events[0]
        if isinstance(event, Text):
            alone = not any(edit.path == ("open_roll",) and not concerns(edit) for edit in entry.edits)
            spent = entry.member == roll.owner or any(edit.path[:1] == ("result",) for edit in entry.edits)
            return makes(entry) or (alone and spent and any(map(concerns, entry.edits)))
        only_this = all(edit.id == roll.id for edit in entry.edits if edit.kind == Roll.KIND)
        of_it = isinstance(event, Rolled) and event.roll == roll.id and only_this
        accepted = any(edit[:3] == (Roll.KIND, roll.id, ("owed",)) and not edit.after for edit in entry.edits)
        return makes(entry) or of_it or accepted

    return _chain(tx, wanted, makes)


def terms(chain: list[Entry]) -> str:
    """Tells these entries from any others of the same numbers."""
    return f"{zlib.crc32(repr([(each.number, each.at, each.member) for each in chain]).encode()):x}"


def take_back(tx: Transaction, chain: list[Entry]) -> Changes:
    """Restore all that the entries touched. Returns those records as they were a moment ago."""
    before = {key: tx.get(KINDS[key[0]], key[1]) for entry in chain for key in sorted(entry.touches)}
    public = reading_log(tx, everyone(tx))
    for entry in chain:
        grouped = defaultdict(list)
        for edit in entry.edits:
            grouped[edit.kind, edit.id].append(edit)
        for (kind, key), edits in grouped.items():
            _restore(tx, tx.get(KINDS[kind], key), edits)
        tx.record(
            Undone(
                number=entry.number,
                events=entry.events,
                seen="whole" if public.events_of(entry) else "not at all",
            ).wordless()
        )
        tx.about |= entry.characters
        tx.place = entry.place if entry.personal else tx.place
    tx.undoes, tx.final = tuple(entry.number for entry in chain), True
    tx.witness = 0 if tx.narrator else tx.member
    _check_whole(tx, before)
    return before


def _restore(tx: Transaction, record: Record | None, edits: list[Edit]) -> None:
    if earlier := restored(record, edits):
        tx.put(earlier)
    elif isinstance(record, Roll):
        tx.put(record.but(void=True))
    elif isinstance(record, Call) and calls.answers(tx, record):
        raise Refusal("That call has been answered. Void those rolls first, or close the call.")
    elif record:
        tx.remove(record)


def _check_whole(tx: Transaction, before: Changes) -> None:
    """Later changes to other records can leave no room for what is restored."""
    for place, record in tx.changes.items():
        if isinstance(record, Character) and not record.deleted:
            was = before.get(place)
            if (
                not isinstance(was, Character)
                or was.deleted
                or (was.name, was.owner) != (record.name, record.owner)
            ):
                keeping.check_name(tx, record.name, record.owner, besides=record.id)
        elif isinstance(record, Note) and not before.get(place):
            notes.check_room(tx, record.owner)
    casts.check_whole(tx)
    for key in (key for each in tx.all(Encounter) for key in each.state.fighters):
        if (fighter := tx.get(Character, key)) is None or fighter.deleted:
            raise Refusal(
                "That would leave the encounter with a character who is gone, so it cannot be undone."
            )


def reversal(tx: Transaction, before: Changes, audience: Audience) -> Reversal:
    """What `take_back` has changed."""
    pairs: list[tuple[Any, Any]] = [(old, tx.get(KINDS[kind], key)) for (kind, key), old in before.items()]
    characters = [(old, new) for old, new in pairs if isinstance(old, Character) and audience.knows(old)]
    changed = audience.events(
        sheets.changed(tx, old.but(concealed=old.concealed or new.concealed), new.sheet)
        for old, new in characters
        if new
    )
    points = next((old.points for old, _ in pairs if isinstance(old, Party)), tx.party.points)
    return Reversal(
        [(each.name, each.changes) for each in changed if isinstance(each, SheetChanged) and each.changes],
        [old.name for old, new in characters if new is None],
        None if points == tx.party.points else (points, tx.party.points),
        [new.name for _, new in pairs if isinstance(new, Roll) and new.void],
        encounter=any(isinstance(each, Encounter) for pair in pairs for each in pair),
    )


def preview(tx: Transaction, chain: list[Entry]) -> UndoView:
    audience, trial = the_caller(tx), tx.rehearsal()
    lines = [history.line(entry, audience, tx.caller.guild) for entry in chain]
    return UndoView(lines, reversal(trial, take_back(trial, chain), audience), terms(chain))
