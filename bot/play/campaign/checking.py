"""Reading and checking a table's file, a piece at a time, in the worker process."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from bot.play.campaign.json_stream import Stream
from bot.play.campaign.table_file import (
    KEY,
    LISTS,
    MOST_ENTRY_BYTES,
    MOST_STORED,
    MOST_UNPACKED,
    VERSION,
    FileCharacter,
    FileEntry,
    FileNote,
    Head,
    contents_of,
    fields_for,
)
from bot.rules.faults import file_faults
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES
from bot.store import importing
from bot.store.entries import Entry
from bot.store.importing import Packer
from bot.store.records import Character, Note, Prep, Record, Speaker
from bot.views.story import Contents

_NARRATORS_ONLY = -1


class Checked(NamedTuple):
    head: Head
    # The names of the characters who wait for a player.
    players: Sequence[str]
    # Of each list's items.
    counts: dict[str, int]
    # Of its records.
    ids: Sequence[tuple[str, str]]
    packed: importing.Packed

    @property
    def contents(self) -> Contents:
        return contents_of(self.head, self.players, self.counts)


def _faulty(cause: str) -> Refusal:
    return Refusal(f"Nothing was imported. {cause}.")


def _strictly(kind: type[Any], given: object, *place: str | int) -> Any:
    """As JSON: `true` is no number, and neither is "7"."""
    try:
        return kind.from_json(json.dumps(given), strict=True)
    except ValidationError as error:
        raise _faulty(" › ".join([*map(str, place), file_faults(error)])) from None


def _head(fields: dict[str, object]) -> Head:
    head: Head = _strictly(Head, fields)
    for game in GAMES:
        house = getattr(head.rules, game)
        house.check()
        if faulty := house.faulty_extras():
            raise _faulty(f"rules › {game} › {faulty[0]} is not of that game's kinds")
    if head.part and head.part.number > head.part.of:
        raise _faulty(f"part › number can be at most {head.part.of}")
    return head


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise Refusal(
            f'A file from /table export has "waystone_table": {VERSION}, with no quotes around the number. '
            "That one does not." + " Is it for /character import?" * (version is None)
        )
    if version > VERSION:
        raise Refusal(f"That file is from a newer Waystone. This one reads up to table format {VERSION}.")


class _Checker:
    """Takes a file's values in any order."""

    def __init__(self, stamp: int, worded: Callable[[Any], str]) -> None:
        self._worded = worded
        # Ids sort by age, and these are older than anything that the table will make.
        self._keys = (f"{at:016x}00" for at in range(stamp - 2500, stamp))
        self._records, self._entries = Packer(), Packer()
        self._fields: dict[str, object] = {}
        self._counts = dict.fromkeys(LISTS, 0)
        self._players: list[str] = []
        self._ids: list[tuple[str, str]] = []
        # Notes that have no id, and the id by which the log knows each note's time and words.
        self._nameless: list[FileNote] = []
        self._noted: dict[int, str] = {}

    def take(self, name: str, number: int, given: object) -> None:
        if name not in LISTS:
            self._fields[name] = given
            if name not in Head.__dataclass_fields__:
                _head(self._fields | {"waystone_table": VERSION})
            return
        kind, most = LISTS[name]
        if not 0 < number <= most:
            raise _faulty(f"{name} must be a list in [ ], of up to {most:,}")
        self._counts[name] = number
        if name == "log":
            self._entries.add(self._entry(number, given))
            return
        match each := _strictly(kind, given, name, number):
            case FileCharacter():
                self._players += [each.name] * bool(each.claim)
                self._keep(Character(owner=0, **each.but(known=each.known or bool(each.claim)).__dict__))
            case FileNote(id=None):
                self._nameless.append(each)
            case FileNote(id=str(key)):
                self._note(each, key)
            case _:
                self._keep((Prep if name == "prep" else Speaker)(id=next(self._keys), **each.__dict__))

    def _keep(self, record: Record) -> None:
        self._ids.append((record.KIND, record.id))
        self._records.add(importing.record_row(record))

    def _note(self, note: FileNote, key: str) -> None:
        readers = "narrators" if note.hidden else "table"
        self._keep(Note.from_fields(fields_for(note, Note) | {"id": key, "owner": 0, "readers": readers}))

    def _entry(self, number: int, given: object) -> bytes:
        """It is history only: no member made it here, and it cannot be undone."""
        try:
            each = FileEntry.from_fields(given)
            for event in each.events:
                self._worded(event)
                if event.kind == "noted" and KEY.fullmatch(event.note):
                    self._noted[hash((each.at, event.text))] = event.note
        except ValidationError as error:
            raise _faulty(f"log › {number} › {file_faults(error)}") from None
        except LookupError, ValueError, TypeError:
            raise _faulty(f"log › {number} holds an event that cannot have happened") from None
        body = Entry(
            number=number,
            at=each.at,
            member=0,
            channel=0,
            place=_NARRATORS_ONLY * each.hidden,
            characters=each.characters,
            events=each.events,
            needs="narrating" if each.by_narrator else "",
            final=True,
            clock=each.clock,
            undone=each.undone,
        ).as_json()
        if len(body) > 2 * MOST_ENTRY_BYTES:
            raise _faulty(f"log › {number} is far longer than any entry")
        return body

    def checked(self) -> Checked:
        for note in self._nameless:
            self._note(note, self._noted.pop(hash((note.at, note.text)), "") or next(self._keys))
        packed = importing.Packed(self._records.pieces(), self._entries.pieces())
        return Checked(_head(self._fields), self._players, self._counts, self._ids, packed)


def read(content: bytes, stamp: int, worded: Callable[[Any], str]) -> Checked:
    """`stamp` is an interaction's id. An event that cannot be put into words is refused."""
    checker, version, fault = _Checker(stamp, worded), None, None
    for name, number, given in Stream(content, MOST_UNPACKED).values(frozenset(LISTS)):
        version = given if name == "waystone_table" else version
        try:
            if not fault:
                checker.take(name, number, given)
        except Refusal as refusal:
            fault = refusal
        # The version may come last, and a wrong one is the cause of any other fault.
        if fault and version is not None:
            break
    _check_version(version)
    if fault:
        raise fault
    return checker.checked()


def joined(parts: Sequence[Checked]) -> Checked:
    """Some or all of the parts of one export, in order."""
    counts = {name: sum(each.counts[name] for each in parts) for name in LISTS}
    ids = [key for each in parts for key in each.ids]
    packed = importing.Packed(
        [piece for each in parts for piece in each.packed.records],
        [piece for each in parts for piece in each.packed.entries],
    )
    if len(set(ids)) < len(ids):
        raise _faulty("Two characters or notes have the same id")
    if packed.size > MOST_STORED or any(counts[name] > most for name, (_, most) in LISTS.items()):
        raise _faulty("That holds more than any table")
    return Checked(parts[0].head, [name for each in parts for name in each.players], counts, ids, packed)
