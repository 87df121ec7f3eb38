"""Reading the log. Posts and notes read as they now stand, so words that were taken back are not in it."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.store.database import open_reader
from bot.store.entries import Entry
from bot.store.events import AnyEvent, Noted, Said, Undone, Withheld
from bot.store.records import Note, Roll, Speech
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
# The same for a search or a recap, which do more with each entry.
NEAR_BYTES = 500_000
# An undo reaches this many entries back.
REACH = 500
# The store, on the event loop, or its file, in the worker process.
Source = Store | Path


class Far(Exception):
    """That is too much of the log for the event loop. Read it in the worker process."""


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


def _without_edits(body: str) -> str:
    """They are over half of the parsing, and matter only to an undo and `_post_of`. `undoes` follows them."""
    head, _, rest = body.partition(',"edits":')
    end = rest.rfind(',"undoes":')
    return body if end < 0 or '"kind":"said"' in head else head + rest[end:]


def _entry(table: int, number: int, message: int | None, body: str) -> Entry:
    try:
        entry = Entry.from_json(body)
    except ValidationError:
        log.error("Entry %d of table %d cannot be read", number, table)
        return Entry(
            number=number, at=0, member=0, channel=0, events=(Withheld(what="unreadable"),), final=True
        )
    return entry if entry.message == message else entry.unchecked(message=message)


def _field(source: Store | sqlite3.Connection, table: int, kind: str, key: str, name: str) -> str:
    if isinstance(source, Store):
        slot = source.fetch((table, kind, key))
        return getattr(slot.record, name, "") if slot else ""
    sql = """SELECT coalesce(json_extract(body, ?), '') FROM records
        WHERE table_id = ? AND kind = ? AND id = ? AND json_valid(body)"""
    return "".join(text for (text,) in source.execute(sql, (f"$.{name}", table, kind, key)).fetchall())


def _post_of(field: Callable[[str, str, str], str], entry: Entry) -> str:
    """For words that were logged without their post: the one that the entry wrote, or rolled for."""
    keys = (
        each.id if each.kind == Speech.KIND else field(Roll.KIND, each.id, "speech")
        for each in entry.edits
        if each.kind == Speech.KIND or (each.kind == Roll.KIND and not each.path)
    )
    return next(filter(None, keys), "")


def _standing(
    field: Callable[[str, str, str], str], table: int, number: int, message: int | None, body: str
) -> Entry:
    def now(event: AnyEvent) -> AnyEvent:
        if isinstance(event, Said) and (post := event.speech or _post_of(field, entry)):
            return event.but(text="" if event.edited else field(Speech.KIND, post, "text"))
        if isinstance(event, Noted) and event.text:
            return event.but(text=field(Note.KIND, event.note, "text"))
        return event.wordless() if isinstance(event, Undone) else event

    entry = _entry(table, number, message, body)
    if '"kind":"said"' in body or '"kind":"noted"' in body:
        return entry.unchecked(events=tuple(map(now, entry.events)))
    return entry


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
        yield _standing(
            partial(_field, store, table), table, number, links.get((table, number), message), body
        )
        if (size := size + len(body)) > MOST_RECENT_BYTES:
            return


def recent_requests(store: Store, table: int, character: str) -> list[str]:
    """What was typed for the character's last few rolls."""
    rows = islice(_rows(store.reader, table, store.table(table).last_entry + 1, character), _CHUNK)
    entries = (
        _entry(table, row[0], None, _without_edits(row[2])) for row in rows if '"request":""' not in row[2]
    )
    typed = (each.request for each in entries if each.request and next(iter(each.characters)) == character)
    return list(dict.fromkeys(typed))


def recent_calls(store: Store, table: int, member: int) -> list[str]:
    """What the member typed for their last few calls."""
    sql = f"""SELECT number, message, body FROM log WHERE table_id = ? AND number > ?
        AND body GLOB '*what":"made","call"*' ORDER BY number DESC LIMIT {_CHUNK}"""
    rows = store.reader.execute(sql, (table, store.table(table).last_entry - 25 * _CHUNK)).fetchall()
    made = (_entry(table, number, message, _without_edits(body)) for number, message, body in rows)
    return list(dict.fromkeys(each.request for each in made if each.request and each.member == member))


class Reader:
    """A table's committed entries, without edits. On the event loop it raises `Far` rather than read much."""

    def __init__(self, source: Source, table: int) -> None:
        self._table, self._near = table, isinstance(source, Store)
        self._open = ExitStack()
        self._database = (
            source.reader
            if isinstance(source, Store)
            else self._open.enter_context(closing(open_reader(source)))
        )
        self._field = partial(_field, self._database, table)

    def close(self) -> None:
        self._open.close()

    def _within(self, rows: Iterable[Any]) -> Iterator[Any]:
        """Each row ends with an entry's body."""
        size = 0
        for row in rows:
            if self._near and (size := size + len(row[-1])) > NEAR_BYTES:
                raise Far
            yield row

    def _select(self, sql: str, **values: int) -> Iterator[Any]:
        cursor = self._database.execute(sql, values | {"table": self._table})
        return self._within(self._open.enter_context(closing(cursor)))

    def entry(self, number: int, message: int | None, body: str) -> Entry:
        return _standing(self._field, self._table, number, message, _without_edits(body))

    def backwards(self, before: int, character: str = "") -> Iterator[Entry]:
        """Each is marked if it has been undone."""
        undone = self.undone(before, before + REACH)
        for row in self._within(_rows(self._database, self._table, before, character)):
            entry = self.entry(*row)
            undone.update(entry.undoes)
            yield entry.unchecked(undone=True) if entry.number in undone else entry

    def onwards(self, first: int, before: int) -> Iterator[Entry]:
        """Those that stand: neither an undo, nor undone."""
        undone = self.undone(first, before + REACH)
        sql = f"{_EARLIER} AND number >= :first ORDER BY number"
        entries = (self.entry(*row) for row in self._select(sql, first=first, before=before))
        return (each for each in entries if not (each.undone or each.undoes or each.number in undone))

    def times(self, before: int) -> Iterator[tuple[int, float, Callable[[], Entry]]]:
        """Newest first: each entry's number and time, and how to read the rest."""
        sql = """SELECT json_extract(body, '$.at'), number, message, body FROM log
            WHERE table_id = :table AND number < :before AND json_valid(body) ORDER BY number DESC"""
        for at, *row in self._select(sql, before=before):
            yield row[0], at or 0, partial(self.entry, *row)

    def undone(self, first: int, before: int) -> set[int]:
        """The numbers of all that those entries took back."""
        sql = f"{_EARLIER} AND number >= :first"
        rows = self._select(sql, first=first, before=before)
        undos = (self.entry(*row) for row in rows if '"undoes":[]' not in row[2])
        return {number for each in undos for number in each.undoes}


def made_by(path: Path, table: int, member: int, mark: str) -> Iterator[Entry]:
    """Oldest first and as they were written, for the worker process. Imported ones bear the member's mark."""
    sql = """SELECT number, message, body FROM log
        WHERE table_id = ? AND (member = ? OR (member = 0 AND instr(body, ?))) ORDER BY number"""
    with closing(open_reader(path)) as database:
        for number, message, body in database.execute(sql, (table, member, f'"author":"{mark}"')):
            yield _entry(table, number, message, _without_edits(body)).unchecked(member=member)
