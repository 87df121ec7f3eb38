"""Tables in memory over SQLite.

A use case runs from start to finish without awaiting, so no two ever interleave. Its change joins the next
commit, and whatever was computed from memory is held back until `durable` says that the commit is on disk.
If a commit fails, everything built on it fails too and memory is dropped.

Look-ups by key use a read-only connection on the event loop: under WAL they never wait for the writer, and
they take less time than a hop to another thread would.
"""

import asyncio
import gc
import logging
import math
import sqlite3
from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

import aiosqlite

from bot.store import reading
from bot.store.batch import BATCH_VIEW, Batch, Key, Slot, Statement
from bot.store.cache import RESIDENT, CachedTable
from bot.store.database import LOCK_SECONDS, open_reader, open_writer
from bot.store.entries import Entry
from bot.store.records import Record

log = logging.getLogger(__name__)

# The cache is bounded by the size of its records' JSON. In memory a record takes about ten times that.
CACHE_BYTES = 400_000
# So that a large table is not read again for each command, a few are kept up to a higher bound, and the
# three that one command may need are kept whatever their size.
_KEPT_WITHIN = ((3, math.inf), (16, 20_000_000))
# How much JSON is read before the event loop gets a turn.
_BYTES_AT_ONCE = 100_000
# A full garbage collection over a table much larger than this would hold the loop, so its records are hidden
# from the collector. They hold no cycles, and are still freed when the table leaves the cache.
_FROZEN_BYTES = 1_000_000
RECENT_RECORDS = 300


class Unsaved(Exception):
    """A commit failed, so nothing that depended on it happened."""


class NotLoaded(Exception):
    """A table is too large to read at once. Await `Store.load`, and begin again."""

    def __init__(self, table: int) -> None:
        self.table = table


class Store:
    def __init__(self, path: Path, writer: aiosqlite.Connection) -> None:
        self.path = path
        self.reader = open_reader(path)
        self._writer = writer
        self._tables: OrderedDict[int, CachedTable] = OrderedDict()
        self._cached_bytes = 0
        self._loading = asyncio.Lock()
        # Counts the times that memory has been dropped, which outdates a table that is being read.
        self._drops = 0
        self._recent: OrderedDict[Key, Slot] = OrderedDict()
        # The tables that a file is being written to.
        self.importing: set[int] = set()
        self._next = Batch()
        self._writing: Batch | None = None
        self._due = False
        self._task: asyncio.Task[None] | None = None
        self._newest: int = self.reader.execute("SELECT coalesce(max(interaction), 0) FROM log").fetchone()[0]

    @classmethod
    async def open(cls, path: Path) -> Store:
        writer = await open_writer(path, BATCH_VIEW)
        try:
            return cls(path, writer)
        except BaseException:
            await writer.close()
            raise

    async def close(self) -> None:
        self.flush()
        if self._task:
            await self._task
        self.reader.close()
        await self._writer.close()

    @property
    def unsaved(self) -> tuple[Batch, ...]:
        """Oldest first."""
        return (self._writing, self._next) if self._writing else (self._next,)

    def table(self, table: int) -> CachedTable:
        if table in self._tables:
            self._tables.move_to_end(table)
            return self._tables[table]
        cached = CachedTable()
        if self._read(table, cached, ("", "")):
            raise NotLoaded(table)
        return self._keep(table, cached)

    async def load(self, table: int) -> None:
        """Read a table a piece at a time. Nothing can change it meanwhile, since that needs it loaded."""
        async with self._loading:
            await self.settle()
            cached, drops = CachedTable(), self._drops
            reached: tuple[str, str] | None = ("", "")
            while reached and table not in self._tables:
                reached = self._read(table, cached, reached)
                if cached.size > _FROZEN_BYTES:
                    gc.collect(1)
                    gc.freeze()
                await asyncio.sleep(0)
            if drops == self._drops and table not in self._tables:
                self._keep(table, cached)

    def _read(self, table: int, cached: CachedTable, after: tuple[str, str]) -> tuple[str, str] | None:
        """Returns the kind and id that it stopped at, unless it reached the end."""
        sql = (
            f"SELECT kind, id, revision, body FROM records WHERE table_id = ? AND kind IN {RESIDENT}"
            " AND (kind > ? OR (kind = ? AND id > ?)) ORDER BY kind, id"
        )
        size = 0
        with closing(self.reader.execute(sql, (table, after[0], *after))) as rows:
            for kind, key, revision, body in rows:
                cached.load(table, kind, key, revision, body)
                if (size := size + len(body)) > _BYTES_AT_ONCE:
                    return kind, key
        return None

    def _keep(self, table: int, cached: CachedTable) -> CachedTable:
        sql = "SELECT coalesce(max(number), 0) FROM log WHERE table_id = ?"
        cached.last_entry = self.reader.execute(sql, (table,)).fetchall()[0][0]
        for batch in self.unsaved:
            for (at, kind, key), value in batch.records.items():
                if at == table and kind in cached.records:
                    cached.place(kind, key, value)
                    cached.unreadable.discard((kind, key))
            numbers = (entry.number for at, _, entry, _ in batch.entries if at == table)
            cached.last_entry = max([cached.last_entry, *numbers])
        self._tables[table] = cached
        self._cached_bytes += cached.size
        while self._cached_bytes > next(
            (most for count, most in _KEPT_WITHIN if len(self._tables) <= count), CACHE_BYTES
        ):
            self._cached_bytes -= self._tables.popitem(last=False)[1].size
        return cached

    def fetch(self, key: Key) -> Slot | None:
        """A record that is not resident."""
        if key in self._recent:
            return self._recent[key]
        for batch in reversed(self.unsaved):
            if key in batch.records:
                value = batch.records[key]
                return value and value[0]
        sql = "SELECT revision, body FROM records WHERE table_id = ? AND kind = ? AND id = ?"
        if not (rows := self.reader.execute(sql, key).fetchall()):
            return None
        if not (record := reading.read(*key, rows[0][1])):
            return None
        self._remember(key, slot := Slot(record, rows[0][0]))
        return slot

    def _remember(self, key: Key, slot: Slot | None) -> None:
        self._recent.pop(key, None)
        if slot:
            self._recent[key] = slot
            if len(self._recent) > RECENT_RECORDS:
                self._recent.popitem(last=False)

    def has_recorded(self, interaction: int) -> bool:
        """Ids rise with time, so only a late or repeated one needs looking up."""
        if interaction > self._newest:
            return False
        if any(interaction == row[1] for batch in self.unsaved for row in batch.entries):
            return True
        return bool(self.reader.execute("SELECT 1 FROM log WHERE interaction = ?", (interaction,)).fetchall())

    def submit(
        self,
        table: int,
        interaction: int,
        changes: Mapping[tuple[str, str], Record | None],
        entry: Entry | None,
        visitors: Mapping[int, int | None],
        charge: Callable[[int], None] | None = None,
    ) -> None:
        """The one path for changes. `visitors` gives the server of each member whose data is among them.

        `charge` is told how many bytes they add, and may refuse them.
        """
        values = {
            key: (Slot(record, interaction), reading.body(record)) if record else None
            for key, record in changes.items()
        }
        body = reading.body(entry) if entry else ""
        cached, batch = self.table(table), self._next
        if charge:
            grown = [
                len(value[1]) - cached.versions.get(key, (0, 0))[1] for key, value in values.items() if value
            ]
            charge(len(body.encode()) + sum(grown))
        self._cached_bytes -= cached.size
        for (kind, key), value in values.items():
            batch.records[table, kind, key] = value
            if (kind, key) in cached.unreadable:
                cached.unreadable.remove((kind, key))
                batch.set_aside.append((table, kind, key))
            if kind in cached.records:
                cached.place(kind, key, value)
            else:
                self._remember((table, kind, key), value and value[0])
        self._cached_bytes += cached.size
        if entry:
            batch.entries.append((table, interaction, entry, body))
            cached.last_entry = entry.number
            self._newest = max(self._newest, interaction)
        for member in visitors.keys() - cached.visitors:
            cached.visitors.add(member)
            batch.visitors.add((table, member, visitors[member]))
        self._start()

    def run(self, statements: Iterable[Statement], erased: int | None = None) -> None:
        """Add SQL to the next commit, after its records. The table `erased` is then read afresh."""
        self._next.statements.extend(statements)
        self._next.erased.update([] if erased is None else [erased])
        self._start()

    def link(self, table: int, number: int, message: int) -> None:
        """Note an entry's message. It is worth no commit of its own, so it waits for the next."""
        self._next.links[table, number] = message

    def flush(self) -> None:
        if self._next.links or self._next.posts:
            self._start()

    def durable(self) -> asyncio.Future[None] | None:
        """Resolves once all now in memory is on disk, or fails with `Unsaved`. None if it already is."""
        batch = self._next if self._due else self._writing
        if batch is None:
            return None
        batch.waiters.append(asyncio.get_running_loop().create_future())
        return batch.waiters[-1]

    async def settle(self) -> None:
        if waiter := self.durable():
            await waiter

    def _start(self) -> None:
        self._due = True
        if self._task is None:
            self._task = asyncio.create_task(self._commit_all())

    async def _commit_all(self) -> None:
        while self._due:
            batch, self._next, self._due = self._next, Batch(), False
            self._writing = batch
            try:
                await batch.write(self._writer)
            except Exception as error:
                await self._abandon(batch, error)
            else:
                self._writing = None
                if batch.erased:
                    self._forget(batch.erased)
                batch.finish(None)
                if batch.erased:
                    await self._empty_wal()
        self._task = None

    async def _empty_wal(self) -> None:
        """Erased text lingers on disk until a checkpoint, which on a quiet bot can be weeks off."""
        with suppress(sqlite3.Error):
            await self._writer.executescript("PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)")
        await self._writer.executescript(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")

    async def _abandon(self, batch: Batch, error: Exception) -> None:
        log.error("A commit failed, and its changes were dropped: %r", error)
        try:
            await self._writer.rollback()
        except sqlite3.Error:
            log.exception("The rollback failed too")
        doomed: Sequence[Batch] = (batch, self._next)
        self._next = Batch(links=batch.links | self._next.links, posts=batch.posts | self._next.posts)
        self._writing, self._due = None, False
        self._forget(list(self._tables))
        for each in doomed:
            each.finish(Unsaved(str(error)))

    def _forget(self, tables: Collection[int]) -> None:
        self._drops += 1
        for table in self._tables.keys() & tables:
            self._cached_bytes -= self._tables.pop(table).size
        self._recent.clear()
