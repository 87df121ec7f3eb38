"""The changes that share one commit."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, NamedTuple

import aiosqlite

from bot.store.entries import Entry
from bot.store.reading import SET_ASIDE
from bot.store.records import Record

Key = tuple[int, str, str]
Statement = tuple[str, Sequence[object] | Mapping[str, object]]
Followed = Literal["roll", "call", "encounter", "party", "loot", "speech"]

# One statement carries many rows, because the writer's thread must win the GIL back after each.
_ROWS_A_STATEMENT = 256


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

    async def write(self, database: aiosqlite.Connection) -> None:
        posts = [(key, message, post) for key, each in self.posts.items() for message, post in each.items()]
        work: list[tuple[str, Sequence[Sequence[object]]]] = [
            (
                f"UPDATE OR REPLACE records SET kind = '{SET_ASIDE}' || kind, id = id || ' ' || revision"
                " WHERE (table_id, kind, id) IN (VALUES {})",
                self.set_aside,
            ),
            (
                "INSERT INTO records VALUES {} ON CONFLICT (table_id, kind, id)"
                " DO UPDATE SET revision = excluded.revision, body = excluded.body",
                [(*key, value[0].revision, value[1]) for key, value in self.records.items() if value],
            ),
            (
                "INSERT INTO log VALUES {}",
                [
                    (table, entry.number, interaction, entry.member, entry.message, body)
                    for table, interaction, entry, body in self.entries
                ],
            ),
            (
                "INSERT INTO log_characters VALUES {}",
                [
                    (table, key, entry.number)
                    for table, _, entry, _ in self.entries
                    for key in entry.characters
                ],
            ),
            ("INSERT OR IGNORE INTO visitors VALUES {}", list(self.visitors)),
            (
                "UPDATE log SET message = link.column3 FROM (VALUES {}) AS link"
                " WHERE table_id = link.column1 AND number = link.column2 AND member != 0",
                [(*entry, message) for entry, message in self.links.items()],
            ),
            ("REPLACE INTO posts VALUES {}", [(key[0], *post) for key, _, post in posts if post]),
        ]
        statements: list[Statement] = []
        for sql, rows in work:
            for start in range(0, len(rows), _ROWS_A_STATEMENT):
                chunk = rows[start : start + _ROWS_A_STATEMENT]
                marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
                statements.append((sql.format(marks), list(chain.from_iterable(chunk))))
        # The writer takes them in order. Awaited singly, each would wait for a turn of a busy event loop.
        await asyncio.gather(*(database.execute(*each) for each in statements))
        if removed := [key for key, value in self.records.items() if not value]:
            await database.executemany(
                "DELETE FROM records WHERE table_id = ? AND kind = ? AND id = ?", removed
            )
        if forgotten := [(*key, message) for key, message, post in posts if not post]:
            await database.executemany(
                "DELETE FROM posts WHERE table_id = ? AND kind = ? AND key = ? AND message = ?", forgotten
            )
        for sql, parameters in self.statements:
            await database.execute(sql, parameters)
        await database.commit()

    def finish(self, error: Exception | None) -> None:
        for waiter in self.waiters:
            if waiter.done():
                continue
            if error:
                waiter.set_exception(error)
            else:
                waiter.set_result(None)
