"""What a table's file holds, and its limits."""

import re
from collections.abc import Sequence
from dataclasses import field
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from bot.rules.drifter.book import DrifterHouse
from bot.rules.journey.book import JourneyHouse
from bot.rules.profile import Counters, Portrait, Profile
from bot.rules.things import Thing
from bot.rules.values import Count, GameTag, Label, Name, Value
from bot.store.events import AnyEvent
from bot.store.records import NOTE_LENGTH
from bot.views.story import Contents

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
KEY = re.compile("^[0-9a-f]{18}$")
Key = Annotated[str, StringConstraints(pattern=KEY.pattern)]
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
    characters: Annotated[dict[Key, Label], Field(max_length=1000)] = field(default_factory=dict)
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


def contents_of(head: Head, players: Sequence[str], counts: dict[str, int]) -> Contents:
    rest = counts["characters"] - len(players), counts["prep"], counts["notes"], counts["log"]
    return Contents(head.name, players, *rest, head.log_is_cut)


def fields_for(record: Value, kind: type[Value]) -> dict[str, Any]:
    return {name: value for name, value in record.__dict__.items() if name in kind.__dataclass_fields__}
