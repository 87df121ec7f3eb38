"""The changes that share one commit."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import aiosqlite
import orjson

from bot.store.entries import Entry
from bot.store.reading import SET_ASIDE
from bot.store.records import Record

Key = tuple[int, str, str]
Statement = tuple[str, Sequence[object] | Mapping[str, object]]
Followed = Literal["roll", "call", "encounter", "party", "loot", "speech"]

# What each list of rows is for. {0} is a row's first value, and {rows} is the table of them.
_WRITES = {
    "set_aside": f"UPDATE OR REPLACE records SET kind = '{SET_ASIDE}' || kind, id = id || ' ' || revision"
    " WHERE (table_id, kind, id) IN (SELECT {0}, {1}, {2} FROM {rows})",
    "records": "INSERT INTO records SELECT {0}, {1}, {2}, {3}, {4} FROM {rows} WHERE true"
    " ON CONFLICT (table_id, kind, id) DO UPDATE SET revision = excluded.revision, body = excluded.body",
    "removed": "DELETE FROM records WHERE (table_id, kind, id) IN (SELECT {0}, {1}, {2} FROM {rows})",
    "entries": "INSERT INTO log SELECT {0}, {1}, {2}, {3}, {4}, {5} FROM {rows}",
    "about": "INSERT INTO log_characters SELECT {0}, {1}, {2} FROM {rows}",
    "visitors": "INSERT OR IGNORE INTO visitors SELECT {0}, {1}, {2} FROM {rows}",
    "links": "UPDATE log SET message = link.message"
    " FROM (SELECT {0} AS at, {1} AS entry, {2} AS message FROM {rows}) AS link"
    " WHERE table_id = link.at AND number = link.entry AND member != 0",
    "posts": "REPLACE INTO posts SELECT {0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8} FROM {rows}",
    "forgotten": "DELETE FROM posts"
    " WHERE (table_id, kind, key, message) IN (SELECT {0}, {1}, {2}, {3} FROM {rows})",
}
_VALUES = [f"json_extract(value, '$[{at}]')" for at in range(9)]
# The writer's thread must win the GIL back after each statement, and a busy event loop keeps it waiting. So a
# whole commit is one statement: a row of JSON arrays, inserted into this view.
BATCH_VIEW = f"""CREATE TEMP VIEW batch AS SELECT {", ".join(f"NULL AS {name}" for name in _WRITES)};
    CREATE TEMP TRIGGER write_batch INSTEAD OF INSERT ON batch BEGIN
    {"".join(f"{sql.format(*_VALUES, rows=f'json_each(NEW.{name})')};" for name, sql in _WRITES.items())}
    END"""
_WRITE = f"INSERT INTO batch VALUES ({', '.join(f'CAST(:{name} AS TEXT)' for name in _WRITES)})"


class Slot(NamedTuple):
    record: Record
    revision: int


class Post(NamedTuple):
    """A public message that shows a card which follows the table."""

    kind: Followed
    key: str
    message: int
    # Whether a roll is shown with its explanation.
    unfolded: bool
    channel: int
    place: int
    at: float
    # Of the card that it shows, or 0 if that is not known.
    digest: int = 0


@dataclass(slots=True)
class Batch:
    # A slot and its JSON, or None for a removal.
    records: dict[Key, tuple[Slot, str] | None] = field(default_factory=dict)
    # Unreadable rows that those records would overwrite.
    set_aside: list[Key] = field(default_factory=list)
    entries: list[tuple[int, int, Entry, str]] = field(default_factory=list)
    visitors: set[tuple[int, int, int | None]] = field(default_factory=set)
    statements: list[Statement] = field(default_factory=list)
    # The tables that those statements erase from.
    erased: set[int] = field(default_factory=set)
    links: dict[tuple[int, int], int] = field(default_factory=dict)
    # By table, kind and key, and then by message. None forgets one.
    posts: dict[Key, dict[int, Post | None]] = field(default_factory=dict)
    waiters: list[asyncio.Future[None]] = field(default_factory=list)

    def _rows(self) -> dict[str, Sequence[Sequence[object]]]:
        records, entries = self.records.items(), self.entries
        posts = [(key, message, post) for key, each in self.posts.items() for message, post in each.items()]
        return {
            "set_aside": self.set_aside,
            "records": [(*key, value[0].revision, value[1]) for key, value in records if value],
            "removed": [key for key, value in records if not value],
            "entries": [
                (table, entry.number, interaction, entry.member, entry.message, body)
                for table, interaction, entry, body in entries
            ],
            "about": [
                (table, key, entry.number) for table, _, entry, _ in entries for key in entry.characters
            ],
            "visitors": list(self.visitors),
            "links": [(*entry, message) for entry, message in self.links.items()],
            "posts": [(key[0], *post) for key, _, post in posts if post],
            "forgotten": [(*key, message) for key, message, post in posts if not post],
        }

    async def write(self, database: aiosqlite.Connection) -> None:
        """One statement alone is a transaction."""
        statements: list[Statement] = [
            (_WRITE, {name: orjson.dumps(rows) for name, rows in self._rows().items()})
        ]
        if self.statements:
            statements = [("BEGIN IMMEDIATE", ()), *statements, *self.statements, ("COMMIT", ())]
        for sql, parameters in statements:
            await database.execute(sql, parameters)

    def finish(self, error: Exception | None) -> None:
        for waiter in self.waiters:
            if waiter.done():
                continue
            if error:
                waiter.set_exception(error)
            else:
                waiter.set_result(None)
