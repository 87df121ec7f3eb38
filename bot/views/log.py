"""The log and changes to the table as an audience may know them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.rules.values import GameTag
from bot.store.events import AnyEvent, Change


class LogLine(NamedTuple):
    number: int
    at: float
    member: int
    link: str
    names: Sequence[str]
    events: Sequence[AnyEvent]
    # A character's own roll says who made it.
    by_character: bool
    by_narrator: bool = False
    clock: tuple[GameTag, int] | None = None
    undone: bool = False


class Report(NamedTuple):
    """What a transaction did."""

    events: Sequence[AnyEvent]
    private: bool
    # What only its maker may read, beside a public report.
    aside: Sequence[AnyEvent]
    # Its entry, if it can be undone.
    number: int | None


class Reversal(NamedTuple):
    """What an undo does."""

    changed: Sequence[tuple[str, Sequence[Change]]]
    leaving: Sequence[str]
    points: tuple[int, int] | None
    voided: Sequence[str]
    encounter: bool


class UndoView(NamedTuple):
    lines: Sequence[LogLine]
    reversal: Reversal
    # Changes whenever either of those does.
    terms: str


class Holding(NamedTuple):
    """What one table holds of a member."""

    records: Mapping[str, object]
    log: Iterable[LogLine]
