"""The only SQL here: a long log, made by copying entries that the bot wrote."""

import sqlite3
from contextlib import closing

BELOW_REAL_IDS = 10**12
# Any other column is copied as it is.
COLUMNS = {
    "number": "new_number",
    # Above any earlier copy's.
    "interaction": ":highest + new_number",
    "body": "json_set(body, '$.number', new_number)",
}


def lengthen(path, interactions, entries):
    """Repeat the entries of these interactions until their table's log is that long. Stop the bot first."""
    ids = ", ".join(str(each.id) for each in interactions)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"CREATE TEMP TABLE originals AS SELECT * FROM log WHERE interaction IN ({ids})")
        last, count, highest = database.execute(
            "SELECT max(number), (SELECT count(*) FROM originals),"
            f" (SELECT coalesce(max(interaction), 0) FROM log WHERE interaction < {BELOW_REAL_IDS})"
            " FROM log WHERE table_id = (SELECT table_id FROM originals)"
        ).fetchone()
        columns = [row[1] for row in database.execute("PRAGMA table_info(log)")]
        database.execute(
            "WITH RECURSIVE numbers (new_number) AS"
            " (SELECT :last + 1 UNION ALL SELECT new_number + 1 FROM numbers WHERE new_number < :entries)"
            f" INSERT INTO log SELECT {', '.join(COLUMNS.get(name, name) for name in columns)}"
            " FROM numbers CROSS JOIN originals ON originals.rowid = new_number % :count + 1",
            {"last": last, "count": count, "highest": highest, "entries": entries},
        )
        database.execute(
            "INSERT INTO log_characters SELECT table_id, each.key, number"
            " FROM log, json_each(body, '$.characters') AS each"
            " WHERE table_id = (SELECT table_id FROM originals) AND number > ?",
            (last,),
        )
