"""Finding and erasing a member's or a table's data.

Every table's commits wait behind a statement, so a long history is erased a piece at a time. What plays on,
such as characters, goes in one last commit, so an erasure that is cut short can simply be asked for again.
"""

import hashlib
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from bot.store import reading
from bot.store.batch import Statement
from bot.store.database import open_reader
from bot.store.records import Record
from bot.store.store import Store

_ROWS_A_COMMIT = 250
_FIELDS = "iif(json_valid(body), body, '{}')"
_ENTRIES = "table_id = :table AND number > :number AND number <= :last_number"
_ROLLS = "table_id = :table AND kind = 'roll' AND id > :roll AND id <= :last_roll"
# GLOB looks through a text several times as fast as instr, or a JSON function.
_OWNED = f"body GLOB :named AND json_extract({_FIELDS}, '$.owner') = :member"
_OWN = "SELECT value FROM json_each(:characters)"
_ABOUT = f"SELECT key FROM json_each({_FIELDS}, '$.characters')"
_ABOUT_OWN = f"SELECT number FROM log_characters WHERE {_ENTRIES} AND character IN ({_OWN})"
# Words that came in a table's file name no member, but bear their mark.
_MARKED = "body GLOB :marked"
_MEMBERS_HISTORY = [
    f"""UPDATE log SET member = 0, message = NULL, body = json_object(
            'number', number, 'at', coalesce(json_extract({_FIELDS}, '$.at'), 0), 'member', 0, 'channel', 0,
            'events', json_array(json_object('kind', 'withheld', 'what', 'erased')), 'final', json('true'),
            'undoes', json(coalesce(json_extract({_FIELDS}, '$.undoes'), '[]')))
        WHERE {_ENTRIES}
            AND (member = :member OR (member = 0 AND {_MARKED})
                OR (number IN ({_ABOUT_OWN}) AND NOT EXISTS ({_ABOUT} EXCEPT {_OWN})))""",
    f"""UPDATE log SET body = json_set(body, '$.edits', json('[]'), '$.final', json('true'), '$.witness', 0)
        WHERE {_ENTRIES} AND CASE WHEN body GLOB :named OR {_MARKED}
            OR EXISTS ({_OWN} WHERE body GLOB '*' || value || '*') THEN json_valid(body) END""",
    # An undo repeats the events of what it took back. CROSS keeps SQLite from reading the log for each.
    f"""UPDATE log SET body = json_set(body, '$.events', json_array(json_object(
            'kind', 'undone', 'number', json_extract(body, '$.undoes[0]'), 'seen', 'not at all')))
        WHERE {_ENTRIES} AND member != 0 AND body GLOB '*undoes":[[][^]]*' AND json_valid(body) AND EXISTS (
            SELECT 1 FROM json_each(log.body, '$.undoes') AS each CROSS JOIN log AS earlier
            ON earlier.table_id = :table AND earlier.number = each.value WHERE earlier.member = 0)""",
    f"DELETE FROM log_characters WHERE {_ENTRIES} AND character IN ({_OWN})",
    f"""DELETE FROM posts WHERE table_id = :table AND kind = 'roll'
        AND key IN (SELECT id FROM records WHERE {_ROLLS} AND {_OWNED})""",
    f"DELETE FROM records WHERE {_ROLLS} AND {_OWNED}",
]
_PERSONAL = tuple(
    at + kind
    for at in ("", reading.SET_ASIDE)
    for kind in ("character", "draft", "question", "note", "speech")
)
_MEMBERS_REMAINS = [
    f"""DELETE FROM posts WHERE table_id = :table AND kind = 'speech'
        AND key IN (SELECT id FROM records WHERE table_id = :table AND kind = 'speech' AND {_OWNED})""",
    # What is left of theirs could not be read, and so could not be removed as a record.
    f"""DELETE FROM records WHERE table_id = :table AND kind IN {_PERSONAL} AND (
        instr(body, '"owner":' || :member) OR instr(body, '"member":' || :member)
        OR {_MARKED} OR id LIKE :member || '%')""",
    # The row stays without its member, since it is how a purge finds the server's tables.
    "UPDATE OR REPLACE visitors SET member = 0 WHERE table_id = :table AND member = :member",
]


class Reached(NamedTuple):
    """The last entry and the last roll that an erasure has dealt with."""

    number: int = 0
    roll: str = ""


END = Reached(2**62, "~")
Erasure = Callable[[Reached, Reached], list[Statement]]


def mark_of(member: int, thing: str = "words") -> str:
    """Says whose a character or some words were to that member alone, so a table's file holds no one's id."""
    return hashlib.sha256(f"{member} {thing}".encode()).hexdigest()[:32]


def _range(table: int, start: Reached, end: Reached) -> dict[str, object]:
    return {"table": table, **start._asdict(), "last_number": end.number, "last_roll": end.roll}


def of_member(table: int, member: int, characters: Collection[str]) -> Erasure:
    """Entries keep their numbers. One shared with other characters keeps its events, and can't be undone."""

    def statements(start: Reached, end: Reached) -> list[Statement]:
        sql = [*_MEMBERS_HISTORY, *_MEMBERS_REMAINS] if end == END else _MEMBERS_HISTORY
        values = _range(table, start, end) | {
            "member": member,
            "named": f"*{member}*",
            "marked": f'*author":"{mark_of(member)}*',
            "characters": orjson.dumps([*characters]).decode(),
        }
        return [(each, values) for each in sql]

    return statements


def of_table(table: int) -> Erasure:
    def statements(start: Reached, end: Reached) -> list[Statement]:
        sql = [
            f"DELETE FROM log_characters WHERE table_id = :table AND (character, number) IN"
            f" (SELECT key, number FROM log, json_each({_FIELDS}, '$.characters') WHERE {_ENTRIES})",
            f"DELETE FROM log WHERE {_ENTRIES}",
            "DELETE FROM posts WHERE table_id = :table AND kind = 'roll' AND key BETWEEN :roll AND "
            ":last_roll",
            f"DELETE FROM records WHERE {_ROLLS}",
        ]
        if end == END:
            names = ("records", "log", "log_characters", "posts", "visitors", "imports")
            sql = [f"DELETE FROM {name} WHERE table_id = :table" for name in names]
        return [(each, _range(table, start, end)) for each in sql]

    return statements


async def sweep(
    store: Store, table: int, erasure: Erasure, wanted: Callable[[], bool] = lambda: True
) -> Reached:
    """Erase all but the newest piece, for as long as that is `wanted`."""
    # Each looks one row further, so that the newest entry stays and its number is not used again.
    piece = f"ORDER BY 1 LIMIT 2 OFFSET {_ROWS_A_COMMIT}"
    queries = (
        f"SELECT number FROM log WHERE table_id = ? AND number > ? {piece}",
        f"SELECT id FROM records WHERE table_id = ? AND kind = 'roll' AND id > ? {piece}",
    )
    start = Reached()
    while wanted():
        rows = [
            store.reader.execute(sql, (table, at)).fetchall() for sql, at in zip(queries, start, strict=True)
        ]
        number, roll = (found[0][0] if len(found) > 1 else None for found in rows)
        end = Reached(number or start.number, roll or start.roll)
        if end == start:
            break
        store.run(erasure(start, end))
        await store.settle()
        start = end
    return start


def tables_of(store: Store, member: int) -> dict[int, int | None]:
    """Each table where the member has left data, and its server."""
    saved = store.reader.execute(
        "SELECT table_id, guild FROM visitors WHERE member = ?", (member,)
    ).fetchall()
    unsaved = [
        (table, guild) for batch in store.unsaved for table, who, guild in batch.visitors if who == member
    ]
    return dict(saved + unsaved)


def naming(path: Path, table: int, member: int) -> Iterator[Record]:
    """The records in play that hold the member's id or mark, for the worker process."""
    sql = (
        "SELECT kind, id, body FROM records WHERE table_id = ? AND (instr(body, ?) OR instr(body, ?))"
        " AND kind IN ('character', 'draft', 'question', 'settings', 'note')"
    )
    with closing(open_reader(path)) as database:
        rows: list[Any] = database.execute(sql, (table, str(member), mark_of(member))).fetchall()
    yield from filter(None, (reading.read(table, *row) for row in rows))
