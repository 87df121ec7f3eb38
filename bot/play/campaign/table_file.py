"""A whole table as JSON, in one file if it fits. Writing and reading one run in the worker process.

Neither holds more than a piece of it unpacked.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StringConstraints, ValidationError

from bot.play.campaign.json_stream import Stream
from bot.play.characters import files
from bot.rules.drifter.book import DrifterHouse
from bot.rules.faults import file_faults
from bot.rules.journey.book import JourneyHouse
from bot.rules.profile import Counters, Portrait, Profile
from bot.rules.refusal import Refusal
from bot.rules.things import Thing
from bot.rules.values import GAMES, Count, GameTag, Label, Name, Value
from bot.store import importing, log
from bot.store.entries import Entry
from bot.store.erasure import mark_of
from bot.store.events import AnyEvent, Noted, Said
from bot.store.importing import Packer, Piece
from bot.store.records import NOTE_LENGTH, Character, Note, Party, Prep, Record, Speaker, TableSettings
from bot.views.story import Contents, Part

VERSION = 1
# Of one file: under Discord's 10 MiB; and before compression.
MOST_BYTES = 10_000_000
MOST_UNPACKED = 64_000_000
MOST_PARTS = 30
# Of all the parts, as they would be stored.
MOST_STORED = 300_000_000
# Of a table's log.
MOST_ENTRIES = 100_000
MOST_LOG_BYTES = 60_000_000
MOST_ENTRY_BYTES = 400_000
_NARRATORS_ONLY = -1
_KINDS = [each.KIND for each in (TableSettings, Party, Character, Prep, Speaker, Note)]
_COMMA = importing.piece(b",\n")
_KEY = re.compile("^[0-9a-f]{18}$")
Key = Annotated[str, StringConstraints(pattern=_KEY.pattern)]
Mark = Annotated[str, StringConstraints(max_length=32)]
Time = Annotated[float, Field(ge=0, le=10**11)]


class Rules(Value):
    narrator_edits_only: bool = False
    reminder_hours: Annotated[int, Field(ge=0, le=720)] = 0
    drifter: DrifterHouse = DrifterHouse()
    journey: JourneyHouse = JourneyHouse()


class Shared(Value):
    points: Count = 0
    # How many players have brought their starting Intervention Point.
    players: Count = 0
    respite: bool = False
    counters: Counters = ()
    stash: Annotated[tuple[Thing, ...], Field(max_length=100)] = ()


class FileCharacter(Profile):
    id: Key
    claim: Mark = ""
    known: bool = False


class FilePrep(Value):
    what: Literal["adversary", "fight"]
    game: GameTag
    name: Name
    text: Annotated[str, StringConstraints(max_length=400)]


class FileSpeaker(Value):
    name: Name
    portrait: Portrait


class FileNote(Value):
    text: Annotated[str, StringConstraints(min_length=1, max_length=NOTE_LENGTH)]
    at: Time
    open: bool = False
    hidden: bool = False
    id: Key | None = None
    author: Mark = ""


class FileEntry(Value):
    at: Time
    characters: Annotated[dict[Key, Label], Field(max_length=1000)] = {}
    events: Annotated[tuple[AnyEvent, ...], Field(min_length=1)]
    clock: tuple[GameTag, int] | None = None
    by_narrator: bool = False
    undone: bool = False
    # Whether it happened where not every player could read it.
    hidden: bool = False


class FilePart(Value):
    number: Annotated[int, Field(ge=1, le=MOST_PARTS)]
    of: Annotated[int, Field(ge=1, le=MOST_PARTS)]
    # The same in all parts of one export.
    export: Annotated[int, Field(ge=0, lt=2**32)]


class Head(Value):
    """All but the lists. Every part has it."""

    waystone_table: int
    part: FilePart | None = None
    name: Label = ""
    rules: Rules = Rules()
    party: Shared = Shared()
    log_is_cut: bool = False


# What each list holds, and the most of them.
LISTS: dict[str, tuple[type[Value], int]] = {
    "characters": (FileCharacter, 1000),
    "prep": (FilePrep, 200),
    "speakers": (FileSpeaker, 100),
    "notes": (FileNote, 2000),
    "log": (FileEntry, MOST_ENTRIES),
}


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
        return _contents(self.head, self.players, self.counts)


def _contents(head: Head, players: Sequence[str], counts: dict[str, int]) -> Contents:
    rest = counts["characters"] - len(players), counts["prep"], counts["notes"], counts["log"]
    return Contents(head.name, players, *rest, head.log_is_cut)


def _fields(record: Value, kind: type[Value]) -> dict[str, Any]:
    return {name: value for name, value in record.__dict__.items() if name in kind.model_fields}


def _signed(event: AnyEvent, member: int) -> AnyEvent:
    """A post's words go without the post, so they can no longer change."""
    if not isinstance(event, Said | Noted):
        return event
    event = event.but(author=mark_of(member)) if member and event.text else event
    return event.but(speech="") if isinstance(event, Said) else event


def _log(path: Path, table: int, before: int, open_places: Collection[int]) -> Iterator[bytes]:
    """Newest first. An undo is a mark on what it took back, and the table's own openings are left out."""
    with closing(log.Reader(path, table)) as reader:
        for entry in reader.backwards(before):
            if not (entry.personal or entry.events[0].kind in ("undone", "table")):
                marks: dict[str, Any] = {
                    "clock": entry.clock,
                    "by_narrator": entry.needs == "narrating",
                    "undone": entry.undone,
                    "hidden": entry.place not in open_places,
                }
                events = tuple(_signed(each, entry.member) for each in entry.events)
                each = FileEntry(at=entry.at, characters=entry.characters, events=events, **marks)
                yield each.model_dump_json(
                    exclude={name for name, mark in marks.items() if not mark}
                ).encode()


def _newest(rows: Iterator[bytes]) -> tuple[list[Piece], bool]:
    """As many as a table may bring, oldest first, and whether any are left out."""
    packer, room, count, cut = Packer(backwards=True), MOST_LOG_BYTES, 0, False
    for row in rows:
        if len(row) > MOST_ENTRY_BYTES:
            cut = True
        elif (count := count + 1) > MOST_ENTRIES or (room := room - len(row)) < 0:
            return packer.pieces(), True
        else:
            packer.add(row)
    return packer.pieces(), cut


def _table(path: Path, table: int, before: int) -> tuple[Head, list[str], dict[str, list[Piece]]]:
    """Open to all are the table's own channel, and the places where every player has played."""
    packers: dict[str, Packer] = defaultdict(Packer)

    def add(name: str, record: Value, **changes: Any) -> None:
        kind = LISTS[name][0]
        packers[name].add(kind(**_fields(record, kind) | changes).model_dump_json(indent=1).encode())

    members, players, notes, settings, party = set(), [], [], TableSettings(), Party()
    for one in importing.records(path, table, _KINDS):
        match one:
            case Character(deleted=False, extra=False):
                claim = mark_of(one.keeper, one.id) if one.keeper else one.claim
                add("characters", files.whole(one), id=one.id, claim=claim, known=not one.unknown)
                members.add(one.owner)
                players += [one.name] * bool(claim)
            case Prep() | Speaker():
                add("prep" if isinstance(one, Prep) else "speakers", one)
            case Note() if one.readers != "author":
                notes.append(one)
            case TableSettings():
                settings = one
            case Party():
                party = one
    places = {0, table, *importing.shared_places(path, table, members - {0})}
    for note in notes:
        hidden = note.readers != "table" or note.place not in places
        add("notes", note, hidden=hidden, author=mark_of(note.owner) if note.owner else note.author)
    entries, cut = _newest(_log(path, table, before, places))
    head = Head(
        waystone_table=VERSION,
        name=settings.name,
        rules=Rules(**_fields(settings, Rules)),
        party=Shared(**_fields(party, Shared) | {"players": len(party.players) + party.left_behind}),
        log_is_cut=cut,
    )
    return head, players, {name: packers[name].pieces() for name in LISTS} | {"log": entries}


def _parts(head: Head, lists: dict[str, list[Piece]]) -> list[dict[str, list[Piece]]]:
    parts: list[dict[str, list[Piece]]] = [defaultdict(list)]
    # For the head, and what stands around each list.
    size = unpacked = spare = len(head.model_dump_json(indent=1).encode()) + 1000
    for name, pieces in lists.items():
        for each in pieces:
            more, longer = len(each.content) + len(_COMMA.content), each.size + _COMMA.size
            if size + more > MOST_BYTES or unpacked + longer > MOST_UNPACKED:
                parts.append(defaultdict(list))
                size = unpacked = spare
            parts[-1][name].append(each)
            size, unpacked = size + more, unpacked + longer
    return parts


def write(path: Path, table: int, before: int, export: int, number: int) -> tuple[bytes, Contents, Part]:
    """That part of that export, or the first of a new one if the table is no longer the same."""
    head, players, lists = _table(path, table, before)
    parts, digest = _parts(head, lists), zlib.crc32(head.model_dump_json().encode())
    for each in chain(*lists.values()):
        digest = zlib.crc32(each.content, digest)
    part = Part(number if export == digest and 0 < number <= len(parts) else 1, len(parts), digest)
    head = head.but(part=part._asdict()) if part.of > 1 else head
    pieces = [
        importing.piece(head.model_dump_json(indent=1, exclude=None if head.part else {"part"}).encode()[:-2])
    ]
    for name in LISTS:
        pieces.append(importing.piece(f',\n "{name}": [\n'.encode()))
        pieces += [each for rows in parts[part.number - 1][name] for each in (_COMMA, rows)][1:]
        pieces.append(importing.piece(b"\n]" + b"}\n" * (name == "log")))
    # Gzipped pieces, one after another, are one gzipped file.
    content = b"".join(each.content for each in pieces)
    content = gzip.decompress(content) if sum(each.size for each in pieces) <= MOST_BYTES else content
    counts = {name: sum(each.rows for each in lists[name]) for name in LISTS}
    return content, _contents(head, players, counts), part


def _faulty(cause: str) -> Refusal:
    return Refusal(f"Nothing was imported. {cause}.")


def _strictly(kind: type[Any], given: object, *place: str | int) -> Any:
    """As JSON: `true` is no number, and neither is "7"."""
    try:
        return kind.model_validate_json(json.dumps(given), strict=True)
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
            if name not in Head.model_fields:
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
                self._keep(Character(owner=0, **each.__dict__ | {"known": each.known or bool(each.claim)}))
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
        self._keep(Note.model_validate(_fields(note, Note) | {"id": key, "owner": 0, "readers": readers}))

    def _entry(self, number: int, given: object) -> bytes:
        """It is history only: no member made it here, and it cannot be undone."""
        try:
            each = FileEntry.model_validate(given)
            for event in each.events:
                self._worded(event)
                if event.kind == "noted" and _KEY.fullmatch(event.note):
                    self._noted[hash((each.at, event.text))] = event.note
        except ValidationError as error:
            raise _faulty(f"log › {number} › {file_faults(error)}") from None
        except (LookupError, ValueError, TypeError):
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
        ).model_dump_json()
        if len(body) > 2 * MOST_ENTRY_BYTES:
            raise _faulty(f"log › {number} is far longer than any entry")
        return body.encode()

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
