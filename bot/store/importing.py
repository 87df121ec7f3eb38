"""Reading a whole table out, and writing one in.

Every table's commits wait behind a statement, so a long log goes in a piece at a time, and the records in one
last commit. Until then a row in `imports` marks those entries as not yet meant.
"""

import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import reading
from bot.store.batch import Statement
from bot.store.database import open_reader
from bot.store.records import Record
from bot.store.store import Store

# No interaction made these entries, so each has a negative number in place of one's id.
_ENTRIES = """INSERT OR IGNORE INTO log
    SELECT :table, number, -:interaction - number, 0, NULL, json_set(value, '$.number', number)
    FROM (SELECT :after + json_extract(value, '$.number') AS number, value FROM json_each(:rows))"""
_ABOUT = """INSERT OR IGNORE INTO log_characters
    SELECT :table, each.key, :after + json_extract(entry.value, '$.number')
    FROM json_each(:rows) AS entry, json_each(entry.value, '$.characters') AS each"""
_UNMEANT = (
    "SELECT table_id, number FROM imports JOIN log USING (table_id) WHERE number > after AND interaction < 0"
)


class Packed(NamedTuple):
    """A checked file, as compressed JSON lists."""

    # Of each record's kind, id and JSON.
    records: bytes
    # Of entries, numbered from 1.
    pieces: Sequence[bytes]
    entries: int
    size: int


def records(path: Path, table: int, kinds: Collection[str]) -> Iterator[Record]:
    """For the worker process."""
    sql = (
        f"SELECT kind, id, body FROM records WHERE table_id = ? AND kind IN {tuple(kinds)} ORDER BY kind, id"
    )
    with closing(open_reader(path)) as database:
        yield from filter(None, (reading.read(table, *row) for row in database.execute(sql, (table,))))


def bodies(path: Path, table: int, before: int) -> Iterator[str]:
    """Its entries as they are stored, newest first, for the worker process."""
    sql = "SELECT body FROM log WHERE table_id = ? AND number < ? AND json_valid(body) ORDER BY number DESC"
    with closing(open_reader(path)) as database:
        for (body,) in database.execute(sql, (table, before)):
            yield body


def shared_places(path: Path, table: int, members: Collection[int]) -> set[int]:
    """Where every one of them has made an entry, and so can read. For the worker process."""
    sql = """SELECT json_extract(body, '$.place') FROM log
        WHERE table_id = ? AND member IN (SELECT value FROM json_each(?)) AND json_valid(body)
        GROUP BY 1 HAVING count(DISTINCT member) = ?"""
    with closing(open_reader(path)) as database:
        return {place for (place,) in database.execute(sql, (table, str([*members]), len(members)))}


async def write_log(store: Store, table: int, interaction: int, packed: Packed) -> None:
    """The numbers that it takes are set aside at once, so that play meanwhile takes later ones."""
    await store.load(table)
    cached = store.table(table)
    after, cached.last_entry = cached.last_entry, cached.last_entry + packed.entries
    store.importing.add(table)
    try:
        store.run([("REPLACE INTO imports VALUES (?, ?)", (table, after))])
        for piece in reversed(packed.pieces):
            values = {
                "table": table,
                "interaction": interaction,
                "after": after,
                "rows": zlib.decompress(piece).decode(),
            }
            store.run([(_ENTRIES, values), (_ABOUT, values)])
            await store.settle()
    finally:
        store.importing.discard(table)


def finish(table: int, interaction: int, packed: Packed) -> list[Statement]:
    sql = """REPLACE INTO records SELECT ?, json_extract(value, '$[0]'), json_extract(value, '$[1]'), ?,
        json_extract(value, '$[2]') FROM json_each(?)"""
    return [
        (sql, (table, interaction, zlib.decompress(packed.records).decode())),
        ("DELETE FROM imports WHERE table_id = ?", (table,)),
    ]


def abandon(table: int | None = None) -> list[Statement]:
    """Take back what an import that did not finish has written: at one table, or else at all."""
    which = "(:table IS NULL OR table_id = :table)"
    return [
        (sql, {"table": table})
        for sql in (
            f"""DELETE FROM log_characters WHERE table_id IN (SELECT table_id FROM imports WHERE {which})
                AND (table_id, number) IN ({_UNMEANT})""",
            f"DELETE FROM log WHERE (table_id, number) IN ({_UNMEANT} AND {which})",
            f"DELETE FROM imports WHERE {which}",
        )
    ]


async def recover(store: Store) -> None:
    if store.reader.execute("SELECT 1 FROM imports").fetchall():
        store.run(abandon())
        await store.settle()
