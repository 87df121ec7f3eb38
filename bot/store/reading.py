"""Records to stored JSON, and back. One that cannot be read costs nothing but itself."""

import logging
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import orjson
from pydantic import ValidationError

from bot.rules.refusal import Refusal
from bot.rules.values import Value
from bot.store.database import open_reader
from bot.store.records import KINDS, Record

log = logging.getLogger(__name__)

# An unreadable row stays where it is, so that mending a rule file brings it back. If play must overwrite
# it, it is kept under its kind with this in front.
SET_ASIDE = "unreadable "
# orjson knows no aliases, and there is one. A member's text cannot match, since its quotes are escaped.
_ALIAS = b'{"game":"drifter","calling":', b'{"game":"drifter","class":'


def body(value: Value) -> str:
    """As `Value.as_json`, in a quarter of the time."""
    return orjson.dumps(value, default=tuple).replace(*_ALIAS).decode()


def read(table: int, kind: str, key: str, body: str) -> Record | None:
    try:
        return KINDS[kind].from_json(body)
    except ValidationError, Refusal:
        log.error("The %s of table %d cannot be read, and is set aside", f"{kind} {key}".strip(), table)
        return None


def salvaged(kind: str, body: str) -> Record | None:
    """An unreadable record, with defaults for its bad fields. A table cannot do without its own settings."""
    with suppress(ValueError, TypeError, Refusal):
        fields = dict(orjson.loads(body))
        try:
            return KINDS[kind].from_fields(fields)
        except ValidationError as error:
            bad = {name for fault in error.errors() for name in fault["loc"][:1]}
            return KINDS[kind].from_fields({name: fields[name] for name in fields.keys() - bad})
    return None


def unreadable(path: Path) -> Iterator[str]:
    """Names each record that is set aside."""
    sql = "SELECT table_id, kind, id, body FROM records"
    with closing(open_reader(path)) as database:
        for table, kind, key, body in database.execute(sql):
            with suppress(KeyError, ValidationError, Refusal):
                KINDS[kind].from_json(body)
                continue
            yield f"{kind.removeprefix(SET_ASIDE)} {key}".strip() + f" of table {table}"
