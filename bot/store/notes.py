"""Finding a table's notes, which are too many to keep in memory."""

from bot.store.store import Store

_FIELD = "json_extract(iif(json_valid(body), body, '{{}}'), '$.{}')".format


def newest(store: Store, table: int, member: int, *, narrator: bool, before: str, most: int) -> list[str]:
    """The ids of those that may be for the member to read: the open ones, and then the newest."""
    sql = f"""SELECT id FROM records WHERE table_id = :table AND kind = 'note'
        AND ({_FIELD("owner")} = :member OR {_FIELD("readers")} IN ('table', :others))
        AND ({_FIELD("open")} || id) < :before ORDER BY {_FIELD("open")} DESC, id DESC LIMIT :most"""
    values = {
        "table": table,
        "member": member,
        "others": "narrators" * narrator,
        "before": before,
        "most": most,
    }
    return [key for (key,) in store.reader.execute(sql, values).fetchall()]


def counts(store: Store, table: int, member: int) -> tuple[int, int]:
    """How many the member has there, and how many the table has."""
    sql = f"""SELECT coalesce(sum({_FIELD("owner")} = ?), 0), count(*) FROM records
        WHERE table_id = ? AND kind = 'note'"""
    own, everyones = store.reader.execute(sql, (member, table)).fetchall()[0]
    return own, everyones
