"""Reading a whole table out, and writing one in.

Every table's commits wait behind a statement, so a file goes in a piece at a time. Until one last commit,
a row in `imports` marks its entries as not yet meant, and its records wait under their kinds in capitals.
"""

import gzip
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import reading
from bot.store.batch import Statement
from bot.store.database import open_reader
from bot.store.records import Record
from bot.store.store import Store

_PIECE_BYTES = 150_000
# No interaction made these entries, so each has a negative number in place of one's id.
_ENTRIES = """INSERT OR IGNORE INTO log
    SELECT :table, number, -:interaction - number, 0, NULL, json_set(value, '$.number', number)
    FROM (SELECT :after + key + 1 AS number, value FROM json_each(:rows))"""
_ABOUT = """INSERT OR IGNORE INTO log_characters SELECT :table, each.key, :after + entry.key + 1
    FROM json_each(:rows) AS entry, json_each(entry.value, '$.characters') AS each"""
_RECORDS = """REPLACE INTO records SELECT :table, upper(json_extract(value, '$[0]')),
    json_extract(value, '$[1]'), :interaction, json_extract(value, '$[2]') FROM json_each(:rows)"""
_WAITING = "kind BETWEEN 'A' AND 'ZZ'"
_UNMEANT = (
    "SELECT table_id, number FROM imports JOIN log USING (table_id) WHERE number > after AND interaction < 0"
)


class Piece(NamedTuple):
    """Some rows of JSON, gzipped, with commas between them."""

    rows: int
    size: int
    content: bytes


class Packer:
    """Gathers rows into pieces, each small enough for one commit. They may be added `backwards`."""

    def __init__(self, *, backwards: bool = False) -> None:
        self._step = -1 if backwards else 1
        self._pieces: list[Piece] = []
        self._rows: list[bytes] = []
        self._size = 0

    def add(self, row: bytes) -> None:
        self._rows.append(row)
        self._size += len(row)
        if self._size > _PIECE_BYTES:
            self._pack()

    def _pack(self) -> None:
        if self._rows:
            self._pieces.append(piece(b",\n".join(self._rows[:: self._step]), len(self._rows)))
            self._rows, self._size = [], 0

    def pieces(self) -> list[Piece]:
        self._pack()
        return self._pieces[:: self._step]


def piece(text: bytes, rows: int = 0) -> Piece:
    return Piece(rows, len(text), gzip.compress(text, 3, mtime=0))


def record_row(record: Record) -> bytes:
    return b'["%b","%b",%b]' % (record.KIND.encode(), record.id.encode(), reading.body(record).encode())


class Packed(NamedTuple):
    """A checked file."""

    records: Sequence[Piece]
    # Oldest first.
    entries: Sequence[Piece]

    @property
    def size(self) -> int:
        return sum(each.size for each in (*self.records, *self.entries))

    @property
    def held(self) -> int:
        return sum(len(each.content) for each in (*self.records, *self.entries))


def records(path: Path, table: int, kinds: Collection[str]) -> Iterator[Record]:
    """As they all stood at one moment, for the worker process."""
    sql = (
        f"SELECT kind, id, body FROM records WHERE table_id = ? AND kind IN {tuple(kinds)} ORDER BY kind, id"
    )
    with closing(open_reader(path)) as database:
        yield from filter(None, (reading.read(table, *row) for row in database.execute(sql, (table,))))


def shared_places(path: Path, table: int, members: Collection[int]) -> set[int]:
    """Where every one of them has made an entry, and so can read. For the worker process."""
    sql = """SELECT json_extract(body, '$.place') FROM log
        WHERE table_id = ? AND member IN (SELECT value FROM json_each(?)) AND json_valid(body)
        GROUP BY 1 HAVING count(DISTINCT member) = ?"""
    with closing(open_reader(path)) as database:
        return {place for (place,) in database.execute(sql, (table, str([*members]), len(members)))}


async def write(store: Store, table: int, interaction: int, packed: Packed) -> list[Statement]:
    """Returns what is left for the last commit, which for a small file is all of it.

    The numbers that it takes are set aside at once, so that play meanwhile takes later ones.
    """
    await store.load(table)
    cached = store.table(table)
    start = cached.last_entry
    after = cached.last_entry = start + sum(each.rows for each in packed.entries)
    steps = [(each, (_ENTRIES, _ABOUT)) for each in reversed(packed.entries)]
    left: list[Statement] = []
    size = 0
    store.importing.add(table)
    try:
        for rows, statements in (*steps, *((each, (_RECORDS,)) for each in packed.records)):
            after -= rows.rows
            text = f"[{gzip.decompress(rows.content).decode()}]"
            values = {"table": table, "interaction": interaction, "after": after, "rows": text}
            left += [(sql, values) for sql in statements]
            if (size := size + rows.size) > _PIECE_BYTES:
                store.run([("REPLACE INTO imports VALUES (?, ?)", (table, start)), *left])
                await store.settle()
                left, size = [], 0
    finally:
        store.importing.discard(table)
    return left


def finish(table: int) -> list[Statement]:
    """A row that keeps its size is not written again, but for the page that changes."""
    return [
        (f"UPDATE OR REPLACE records SET kind = lower(kind) WHERE table_id = ? AND {_WAITING}", (table,)),
        ("DELETE FROM imports WHERE table_id = ?", (table,)),
    ]


def abandon(table: int | None = None) -> list[Statement]:
    """Take back what an import that did not finish has written: at one table, or else at all."""
    which = "(:table IS NULL OR table_id = :table)"
    importing = f"SELECT table_id FROM imports WHERE {which}"
    return [
        (sql, {"table": table})
        for sql in (
            f"""DELETE FROM log_characters WHERE table_id IN ({importing})
                AND (table_id, number) IN ({_UNMEANT})""",
            f"DELETE FROM log WHERE (table_id, number) IN ({_UNMEANT} AND {which})",
            f"DELETE FROM records WHERE table_id IN ({importing}) AND {_WAITING}",
            f"DELETE FROM imports WHERE {which}",
        )
    ]


async def recover(store: Store) -> None:
    if store.reader.execute("SELECT 1 FROM imports").fetchall():
        store.run(abandon())
        await store.settle()
