"""Reading the log."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from pydantic import ValidationError

from bot.store.database import open_reader
from bot.store.entries import Entry
from bot.store.events import Withheld
from bot.store.store import Store

log = logging.getLogger(__name__)

_EARLIER = "SELECT number, message, body FROM log WHERE table_id = :table AND number < :before"
_ABOUT = (
    "SELECT number, message, body FROM log_characters JOIN log USING (table_id, number)"
    " WHERE table_id = :table AND character = :character AND number < :before"
)
_CHUNK = 20
# How much of the log one interaction reads on the event loop.
MOST_RECENT_BYTES = 1_000_000


def _rows(
    database: sqlite3.Connection, table: int, before: int, character: str
) -> Iterator[tuple[int, int, str]]:
    """Newest first. Each query is read to its end: an open cursor would pin its connection to a snapshot."""
    sql = f"{_ABOUT if character else _EARLIER} ORDER BY number DESC LIMIT {_CHUNK}"
    while rows := database.execute(
        sql, {"table": table, "before": before, "character": character}
    ).fetchall():
        yield from rows
        before = rows[-1][0]


def _entry(table: int, number: int, message: int | None, body: str) -> Entry:
    try:
        entry = Entry.model_validate_json(body)
    except ValidationError:
        log.error("Entry %d of table %d cannot be read", number, table)
        return Entry(
            number=number, at=0, member=0, channel=0, events=(Withheld(what="unreadable"),), final=True
        )
    return entry if entry.message == message else entry.model_copy(update={"message": message})


def recent(store: Store, table: int, before: int, most: int, character: str = "") -> Iterator[Entry]:
    """Newest first, whether or not they are on disk yet. Very large entries end it sooner."""
    links = {key: message for batch in store.unsaved for key, message in batch.links.items()}
    unsaved = [
        (entry.number, entry.message, body)
        for batch in reversed(store.unsaved)
        for at, _, entry, body in reversed(batch.entries)
        if at == table and entry.number < before and (not character or character in entry.characters)
    ]
    saved, size = _rows(store.reader, table, unsaved[-1][0] if unsaved else before, character), 0
    for number, message, body in islice(chain(unsaved, saved), most):
        yield _entry(table, number, links.get((table, number), message), body)
        if (size := size + len(body)) > MOST_RECENT_BYTES:
            return


def recent_requests(store: Store, table: int, character: str) -> list[str]:
    """What was typed for the character's last few rolls."""
    rows = islice(_rows(store.reader, table, store.table(table).last_entry + 1, character), _CHUNK)
    entries = (_entry(table, *row) for row in rows if '"request":""' not in row[2])
    typed = (each.request for each in entries if each.request and next(iter(each.characters)) == character)
    return list(dict.fromkeys(typed))


def recent_calls(store: Store, table: int, member: int) -> list[str]:
    """What the member typed for their last few calls."""
    rows = islice(_rows(store.reader, table, store.table(table).last_entry + 1, ""), 25 * _CHUNK)
    made = islice((_entry(table, *row) for row in rows if '"what":"made","call"' in row[2]), _CHUNK)
    return list(dict.fromkeys(each.request for each in made if each.request and each.member == member))


def whole(path: Path, table: int, before: int, character: str = "") -> Iterator[Entry]:
    """Newest first, on a connection of its own, for the worker process."""
    with closing(open_reader(path)) as database:
        for row in _rows(database, table, before, character):
            yield _entry(table, *row)


def onwards(path: Path, table: int, first: int, before: int) -> Iterator[Entry]:
    """Oldest first, for the worker process."""
    sql = f"{_EARLIER} AND number >= :first ORDER BY number"
    with closing(open_reader(path)) as database:
        for row in database.execute(sql, {"table": table, "first": first, "before": before}):
            yield _entry(table, *row)


def undone(path: Path, table: int, first: int) -> set[int]:
    """The numbers of all that has been taken back from that entry on, for the worker process."""
    sql = """SELECT each.value FROM log, json_each(body, '$.undoes') AS each
        WHERE table_id = ? AND number >= ? AND NOT instr(body, '"undoes":[]') AND json_valid(body)"""
    with closing(open_reader(path)) as database:
        return {number for (number,) in database.execute(sql, (table, first))}


def made_by(path: Path, table: int, member: int) -> Iterator[Entry]:
    """Oldest first, for the worker process."""
    sql = "SELECT number, message, body FROM log WHERE table_id = ? AND member = ? ORDER BY number"
    with closing(open_reader(path)) as database:
        for row in database.execute(sql, (table, member)):
            yield _entry(table, *row)
