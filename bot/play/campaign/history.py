"""The log, and what a transaction did, as an audience may know them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from bot.play.audience import Audience, everyone, reading_log, the_caller
from bot.play.transaction import Transaction
from bot.rules.wording import link
from bot.store import log
from bot.store.entries import Entry
from bot.store.events import SheetChanged
from bot.views.log import LogLine, Report

# How far the event loop looks for a page. One that is sparser is left to the worker.
NEAR = 100
MOST_DICE_CHECKED = 100_000
# Weighing more different faces than this is left to the worker too.
_NEAR_FACES = 2000


def line(entry: Entry, audience: Audience, guild: int | None) -> LogLine:
    names = [name for key, name in entry.characters.items() if name and key not in audience.unknown]
    by_character = bool(entry.dice and entry.characters)
    events, narrating = audience.events_of(entry), entry.needs == "narrating"
    return LogLine(
        entry.number,
        entry.at,
        entry.member,
        link(guild, entry.channel, entry.message) if entry.channel else "",
        names,
        events,
        by_character,
        narrating,
        entry.clock,
        entry.undone,
    )


def lines(entries: Iterable[Entry], audience: Audience, guild: int | None) -> Iterator[LogLine]:
    return (each for entry in entries if (each := line(entry, audience, guild)).events)


@dataclass(frozen=True)
class Reading:
    """Part of a table's log for one reader, newest first."""

    source: log.Source
    table: int
    guild: int | None
    audience: Audience
    character: str
    before: int

    def _entries(self) -> Iterator[Entry]:
        with closing(log.Reader(self.source, self.table)) as reader:
            yield from reader.backwards(self.before, self.character)

    def __iter__(self) -> Iterator[LogLine]:
        return lines(self._entries(), self.audience, self.guild)

    def dice(self) -> Counter[tuple[int, int]]:
        """How often each face came up of late. Hidden rolls are left out, since a count would show them."""
        open_to_all = (
            entry
            for entry in self._entries()
            if all(event.seen == "whole" for event in entry.events) and self.audience.events_of(entry)
        )
        own = (entry for entry in open_to_all if self.character in ("", *islice(entry.characters, 1)))
        counts = Counter(islice(chain.from_iterable(entry.dice for entry in own), MOST_DICE_CHECKED))
        if len(counts) > _NEAR_FACES and not isinstance(self.source, Path):
            raise log.Far
        return counts


def reading(tx: Transaction, character: str, before: int | None) -> Reading:
    audience = reading_log(tx, the_caller(tx))
    return Reading(tx.store.path, tx.table, tx.caller.guild, audience, character, before or tx.number)


def page(tx: Transaction, part: Reading, size: int) -> list[LogLine] | None:
    """That many lines, or all that there are. None if they are not near."""
    found: list[LogLine] = []
    oldest = part.before
    for entry in log.recent(tx.store, tx.table, part.before, NEAR, part.character):
        found, oldest = [*found, *lines([entry], part.audience, part.guild)], entry.number
        if len(found) == size:
            return found
    return None if any(log.recent(tx.store, tx.table, oldest, 1, part.character)) else found


def report(tx: Transaction) -> Report:
    """It is private if the table may not read its first event, since then the command may hold a secret."""
    public, own = everyone(tx), the_caller(tx)
    first, number = tx.events[0], None if tx.final else tx.number
    if public.reads(first) != first and not (isinstance(first, SheetChanged) and first.concealed):
        return Report(
            own.events(tx.events, witness=tx.witness == tx.member), private=True, aside=(), number=number
        )
    aside = own.events(event for event in tx.events if public.reads(event) != own.reads(event))
    return Report(public.events(tx.events), private=False, aside=aside, number=number)
