"""Notes, recaps and a table's file, as an audience may know them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.things import Thing
from bot.store.events import AnyEvent
from bot.store.records import Note


class JournalView(NamedTuple):
    notes: Sequence[Note]
    removable: Collection[str]
    more: bool


@dataclass
class Battle:
    social: bool
    fighters: list[str] = field(default_factory=list)
    foes: list[str] = field(default_factory=list)
    # Who fell, and to whom if that is known.
    fallen: dict[str, str] = field(default_factory=dict)
    over: bool = False


@dataclass
class Haul:
    bought: bool
    things: dict[str, list[Thing]] = field(default_factory=dict)


@dataclass
class Arrivals:
    names: list[str] = field(default_factory=list)


@dataclass
class Trial:
    """A call that the narrator described, and each character's outcome."""

    note: str
    outcomes: dict[str, str] = field(default_factory=dict)


Beat = Battle | Haul | Arrivals | Trial | AnyEvent


class Recap(NamedTuple):
    first: int
    since: float
    beats: Sequence[Beat]
    left_out: int
    # Whether it reaches entries of format 1, which hold only sentences.
    reaches_sentences: bool


class Contents(NamedTuple):
    """Of a table's file."""

    name: str
    players: Sequence[str]
    narrator_run: int
    prepared: int
    notes: int
    entries: int
    # Whether the log was too long for the file, so that its oldest entries are left out.
    cut: bool


class Part(NamedTuple):
    """Which of an export's files one is."""

    number: int
    of: int
    export: int
