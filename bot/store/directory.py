"""Look-ups across tables. They read what is saved, and load no table."""

from typing import NamedTuple

from bot.store.store import Store

_MOST_TABLES = 50
_THEIR_TABLES = f"SELECT table_id FROM visitors WHERE member = :member AND {{}} LIMIT {_MOST_TABLES}"


class Found(NamedTuple):
    table: int
    id: str
    name: str
    game: str


def narrated_by(store: Store, member: int, guild: int) -> dict[int, str]:
    """The names of a server's open tables at which the member is an appointed narrator."""
    sql = f"""SELECT table_id, json_extract(body, '$.name') FROM records
        WHERE table_id IN ({_THEIR_TABLES.format("guild = :guild")}) AND kind = 'settings' AND id = ''
        AND json_valid(body) AND json_extract(body, '$.open')
        AND :member IN (SELECT value FROM json_each(body, '$.narrators'))"""
    return dict(store.reader.execute(sql, {"member": member, "guild": guild}).fetchall())


def characters_of(store: Store, member: int, besides: int, most: int) -> list[Found]:
    """Their own living characters at other tables, the most recently changed first."""
    sql = f"""SELECT table_id, id, json_extract(body, '$.name'), json_extract(body, '$.sheet.game')
        FROM records WHERE table_id IN ({_THEIR_TABLES.format("table_id != :besides")}) AND kind = 'character'
        AND instr(body, '"owner":' || :member || ',') AND json_valid(body)
        AND NOT json_extract(body, '$.deleted') AND json_extract(body, '$.loan') IS NULL
        ORDER BY revision DESC LIMIT :most"""
    rows = store.reader.execute(sql, {"member": member, "besides": besides, "most": most}).fetchall()
    return [Found(*row) for row in rows]


def due(store: Store, now: float) -> set[int]:
    """Some of the tables that have a reminder to send. The index holds only waits."""
    sql = """SELECT table_id FROM records INDEXED BY waits_by_due
        WHERE kind = 'wait' AND json_extract(body, '$.due') <= ? LIMIT 100"""
    return {table for (table,) in store.reader.execute(sql, (now,)).fetchall()}
