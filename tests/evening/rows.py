"""The database, as a second program would read it."""

import sqlite3
from typing import NamedTuple

import orjson


class Change(NamedTuple):
    table: int
    kind: str
    id: str
    before: dict | None
    after: dict | None


class Rows:
    def __init__(self, path):
        self.database = sqlite3.connect(path)
        self._version, self._records, self._log = None, set(), set()
        # By table, kind and id.
        self.records = {}
        # By table and number.
        self.log = {}

    def read(self):
        """The records that have changed since last time, the new entries, and the rewritten ones."""
        (version,) = self.database.execute("PRAGMA data_version").fetchall()
        if version == self._version:
            return [], {}, {}
        self._version = version
        return self._read_records(), *self._read_log()

    def _read_records(self):
        rows = set(self.database.execute("SELECT table_id, kind, id, revision, body FROM records"))
        written = {row[:3]: row[4] for row in rows - self._records}
        changes = []
        for key in sorted({row[:3] for row in rows ^ self._records}):
            before, after = self.records.get(key), None
            if key in written:
                after = self.records[key] = orjson.loads(written[key])
            else:
                del self.records[key]
            changes.append(Change(*key, before, after))
        self._records = rows
        return changes

    def _read_log(self):
        rows = set(self.database.execute("SELECT table_id, number, body FROM log"))
        written = {row[:2]: orjson.loads(row[2]) for row in sorted(rows - self._log)}
        replaced = {row[:2] for row in self._log - rows}
        for key in replaced:
            del self.log[key]
        self.log |= written
        self._log = rows
        return (
            {key: entry for key, entry in written.items() if key not in replaced},
            {key: entry for key, entry in written.items() if key in replaced},
        )

    def get(self, table, kind, key=""):
        return self.records.get((table, kind, key))

    def all(self, table, kind):
        return [record for key, record in self.records.items() if key[:2] == (table, kind)]

    def encounter(self, table, key):
        return next((each for each in self.all(table, "encounter") if each["key"] == key), {})

    def living(self, table):
        return [
            record
            for (at, kind, _), record in self.records.items()
            if kind == "character" and at == table and not record["deleted"]
        ]

    def is_open(self, table, roll):
        roller = roll and self.get(table, "character", roll["character"])
        return bool(roller) and not roller["deleted"] and roller["open_roll"] == roll["id"]


def hidden(roll):
    """Whether the dice are kept from the table."""
    return roll["result"]["request"]["secrecy"] != "open" and not roll["revealed"]


def energy_paid(roll):
    """For a Drifter roll and its boosts, by anyone."""
    result = roll["result"] if roll else {}
    paid = sum(each["energy"] for each in result.get("boosts", ()))
    if price := result.get("price"):
        cost = price["cost"] + price["surcharge"] + price["armor"]
        paid += max(cost - price["hastened"] - price["score"] - price["allowance"], 0)
    return paid


def xp_held(sheet):
    if sheet["game"] != "journey":
        return 0
    features = [each for group in ("attributes", "traits", "skills") for each in sheet[group].values()]
    return sum(each["xp"] for each in [sheet, *features])
