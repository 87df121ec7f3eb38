"""A whole table as one JSON file. Writing and reading one run in the worker process."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import orjson
from pydantic import Field, StringConstraints, ValidationError

from bot.play.characters import files
from bot.rules.drifter.book import DrifterHouse
from bot.rules.faults import file_faults
from bot.rules.journey.book import JourneyHouse
from bot.rules.profile import Counters, Portrait, Profile
from bot.rules.refusal import Refusal
from bot.rules.things import Thing
from bot.rules.values import GAMES, Count, GameTag, Label, Name, Value
from bot.store import importing
from bot.store.entries import Entry
from bot.store.events import AnyEvent
from bot.store.records import NOTE_LENGTH, Character, Note, Party, Prep, Record, Speaker, TableSettings
from bot.views.story import Contents

VERSION = 1
# Under Discord's 10 MiB; and before compression.
MOST_BYTES = 10_000_000
MOST_UNPACKED = 64_000_000
MOST_ENTRIES = 100_000
MOST_ENTRY_BYTES = 200_000
_PIECE = 250
_NARRATORS_ONLY = -1
_KINDS = [each.KIND for each in (TableSettings, Party, Character, Prep, Speaker, Note)]
Key = Annotated[str, StringConstraints(pattern="^[0-9a-f]{18}$")]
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
    claim: Annotated[str, StringConstraints(max_length=32)] = ""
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


class FileEntry(Value):
    at: Time
    characters: Annotated[dict[Key, Label], Field(max_length=1000)] = {}
    events: Annotated[tuple[AnyEvent, ...], Field(min_length=1)]
    clock: tuple[GameTag, int] | None = None
    by_narrator: bool = False
    undone: bool = False
    # Whether it happened where not every player could read it.
    hidden: bool = False


class TableFile(Value):
    """All but the log, which follows under `log`, oldest first."""

    waystone_table: int
    name: Label = ""
    rules: Rules = Rules()
    party: Shared = Shared()
    characters: Annotated[tuple[FileCharacter, ...], Field(max_length=1000)] = ()
    prep: Annotated[tuple[FilePrep, ...], Field(max_length=200)] = ()
    speakers: Annotated[tuple[FileSpeaker, ...], Field(max_length=100)] = ()
    notes: Annotated[tuple[FileNote, ...], Field(max_length=2000)] = ()
    log_is_cut: bool = False

    def contents(self, entries: int) -> Contents:
        players = [each.name for each in self.characters if each.claim]
        counts = len(self.characters) - len(players), len(self.prep), len(self.notes), entries
        return Contents(self.name, players, *counts, self.log_is_cut)


class Checked(NamedTuple):
    contents: Contents
    name: str
    rules: Rules
    party: Shared
    packed: importing.Packed


def claim_of(member: int, character: str) -> str:
    """Says whose a character was to that member alone, so a file holds no one's id."""
    return hashlib.sha256(f"{member} {character}".encode()).hexdigest()[:32]


def _head(records: list[Record], open_places: Collection[int]) -> TableFile:
    def each(kind: type[Any]) -> list[Any]:
        return [record for record in records if isinstance(record, kind)]

    def fields(record: Value, kind: type[Value]) -> dict[str, Any]:
        return {name: value for name, value in record.__dict__.items() if name in kind.model_fields}

    settings, party = (*each(TableSettings), TableSettings())[0], (*each(Party), Party())[0]
    characters = [
        fields(one, FileCharacter)
        | {
            "claim": claim_of(one.keeper, one.id) if one.keeper else one.claim,
            "known": bool(one.owner or one.known),
        }
        | {"journal": one.journal.but(notes=one.loan.notes) if one.loan else one.journal}
        for one in each(Character)
        if not (one.deleted or one.extra)
    ]
    return TableFile.model_validate(
        {
            "waystone_table": VERSION,
            "name": settings.name,
            "rules": fields(settings, Rules),
            "party": fields(party, Shared) | {"players": len(party.players) + party.left_behind},
            "characters": characters,
            "prep": [fields(one, FilePrep) for one in each(Prep)],
            "speakers": [fields(one, FileSpeaker) for one in each(Speaker)],
            "notes": [
                fields(one, FileNote) | {"hidden": one.readers != "table" or one.place not in open_places}
                for one in each(Note)
                if one.readers != "author"
            ],
        }
    )


def _log(path: Path, table: int, before: int, open_places: Collection[int]) -> Iterator[bytes]:
    """Newest first. An undo is a mark on what it took back, and the table's own openings are left out."""
    undone: set[int] = set()
    for entry in map(orjson.loads, importing.bodies(path, table, before)):
        undone.update(entry.get("undoes", ()))
        if entry["events"][0]["kind"] not in ("undone", "table"):
            marks = {
                "clock": entry.get("clock"),
                "by_narrator": entry.get("needs") == "narrating",
                "undone": entry.get("undone") or entry["number"] in undone,
                "hidden": entry.get("place", 0) not in open_places,
            }
            kept = {"at": entry["at"], "characters": entry.get("characters", {}), "events": entry["events"]}
            yield orjson.dumps(kept | {name: mark for name, mark in marks.items() if mark})


def write(path: Path, table: int, before: int, places: Collection[int]) -> tuple[bytes, Contents]:
    """Open to all are `places`, and those where every player has played. A large file goes compressed."""
    records = list(importing.records(path, table, _KINDS))
    players = {each.owner for each in records if isinstance(each, Character) and not each.deleted} - {0}
    places = {0, *places, *importing.shared_places(path, table, players)}
    head = _head(records, places)
    rows: list[bytes] = []
    room = MOST_UNPACKED - len(head.model_dump_json(indent=1).encode()) - 100
    for row in _log(path, table, before, places):
        if len(rows) == MOST_ENTRIES or (room := room - len(row) - 2) < 0:
            head = head.but(log_is_cut=True)
            break
        # orjson leaves each result in a far larger buffer.
        rows.append(bytes(memoryview(row)))
    while room >= -MOST_ENTRY_BYTES:
        top = head.model_dump_json(indent=1).encode().removesuffix(b"\n}")
        content = b"".join([top, b',\n "log": [\n', b",\n".join(reversed(rows)), b"\n]}\n"])
        content = content if len(content) <= MOST_BYTES else gzip.compress(content, 3)
        if len(content) <= MOST_BYTES:
            return content, head.contents(len(rows))
        if not rows:
            break
        rows, head = rows[: len(rows) // 2], head.but(log_is_cut=True)
    raise Refusal(
        "The characters alone are over Discord's 10 MiB file limit. Move some with /character export."
    )


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"\x1f\x8b"):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That compressed file is cut short or damaged. Download it again.") from None
    if len(content) > MOST_UNPACKED:
        raise Refusal(f"That file unpacks to over {MOST_UNPACKED // 10**6} MB, which no export does.")
    return content


def _check_rules(rules: Rules) -> None:
    for game in GAMES:
        house = getattr(rules, game)
        house.check()
        if faulty := house.faulty_extras():
            raise Refusal(f"Nothing was imported. rules › {game} › {faulty[0]} is not of that game's kinds.")


def _records(file: TableFile, stamp: int) -> Iterator[Record]:
    for each in file.characters:
        yield Character(owner=0, **each.__dict__ | {"known": each.known or bool(each.claim)})
    # Ids sort by age, and these are older than anything that the table will make.
    keys = (f"{stamp - 1 - len(file.notes) - 300 + at:016x}00" for at in range(len(file.notes) + 300))
    yield from (Prep(id=next(keys), **each.__dict__) for each in file.prep)
    yield from (Speaker(id=next(keys), **each.__dict__) for each in file.speakers)
    for note in file.notes:
        readers: Literal["narrators", "table"] = "narrators" if note.hidden else "table"
        yield Note(id=next(keys), owner=0, readers=readers, text=note.text, at=note.at, open=note.open)


def _entry(number: int, given: object, worded: Callable[[Any], str]) -> str:
    """It is history only: no member made it here, and it cannot be undone."""
    try:
        each = FileEntry.model_validate(given)
        for event in each.events:
            worded(event)
    except ValidationError as error:
        raise Refusal(f"Nothing was imported. log › {number} › {file_faults(error)}.") from None
    except (LookupError, ValueError, TypeError):
        raise Refusal(
            f"Nothing was imported. log › {number} holds an event that cannot have happened."
        ) from None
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
    if len(body) > MOST_ENTRY_BYTES:
        raise Refusal(f"Nothing was imported. log › {number} is far longer than any entry.")
    return body


def read(content: bytes, stamp: int, worded: Callable[[Any], str]) -> Checked:
    """`stamp` is an interaction's id. An event that cannot be put into words is refused."""
    data = files.parsed(_unpacked(content))
    if (
        not isinstance(data, dict)
        or type(data.get("waystone_table")) is not int
        or data["waystone_table"] < 1
    ):
        raise Refusal('A file from /table export has "waystone_table": 1. Is it for /character import?')
    if data["waystone_table"] > VERSION:
        raise Refusal(f"That file is from a newer Waystone. This one reads up to table format {VERSION}.")
    log = data.pop("log", [])
    if not isinstance(log, list) or len(log) > MOST_ENTRIES:
        raise Refusal(f"Nothing was imported. log must be a list of up to {MOST_ENTRIES:,} entries.")
    try:
        file = TableFile.model_validate_json(json.dumps(data), strict=True)
    except ValidationError as error:
        raise Refusal(f"Nothing was imported. {file_faults(error)}.") from None
    _check_rules(file.rules)
    if len({each.id for each in file.characters}) < len(file.characters):
        raise Refusal("Nothing was imported. Two characters have the same id.")
    records = orjson.dumps([(each.KIND, each.id, each.model_dump_json()) for each in _records(file, stamp)])
    pieces, size = [], len(records)
    for start in range(0, len(log), _PIECE):
        rows = ",".join(
            _entry(at, each, worded) for at, each in enumerate(log[start : start + _PIECE], start + 1)
        )
        pieces.append(zlib.compress(f"[{rows}]".encode(), 1))
        size += len(rows)
    packed = importing.Packed(zlib.compress(records, 1), pieces, len(log), size)
    return Checked(file.contents(len(log)), file.name, file.rules, file.party, packed)
