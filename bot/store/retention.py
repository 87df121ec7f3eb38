"""Servers that the bot is not in, and when their data goes."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bot.store import erasure
from bot.store.backups import DAY
from bot.store.database import open_reader
from bot.store.store import Store

PURGE_DAYS = 30
# Discord never says when a server that has the app without its bot user removes it.
UNUSED_DAYS = 365


class Absence(NamedTuple):
    since: float
    # Whether the server plays without the bot user. Then `since` is its last interaction.
    plays_on: bool

    def is_over(self, now: float) -> bool:
        return now - self.since >= (UNUSED_DAYS if self.plays_on else PURGE_DAYS) * DAY


class Absences:
    """Kept in memory too, since every interaction looks here."""

    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.reader.execute("SELECT guild, at, plays_on FROM departures").fetchall()
        self.guilds = {guild: Absence(at, bool(plays_on)) for guild, at, plays_on in rows}

    def _note(self, guild: int, absence: Absence) -> None:
        self.guilds[guild] = absence
        self._store.run([("REPLACE INTO departures VALUES (?, ?, ?)", (guild, *absence))])

    def note_departure(self, guild: int, now: float) -> None:
        if guild not in self.guilds:
            self._note(guild, Absence(now, plays_on=False))

    def note_use(self, guild: int, now: float) -> None:
        earlier = self.guilds.get(guild)
        if not (earlier and earlier.plays_on and abs(now - earlier.since) < DAY):
            self._note(guild, Absence(now, plays_on=True))

    def note_return(self, guild: int) -> None:
        if self.guilds.pop(guild, None):
            self._store.run([("DELETE FROM departures WHERE guild = ?", (guild,))])

    async def purge(self, guild: int) -> bool:
        """Stops if the server returns or plays meanwhile. Returns whether it finished."""
        store, absence = self._store, self.guilds[guild]

        def wanted() -> bool:
            return self.guilds.get(guild) is absence

        sql = "SELECT DISTINCT table_id FROM visitors WHERE guild = ?"
        for (table,) in store.reader.execute(sql, (guild,)).fetchall():
            statements = erasure.of_table(table)
            reached = await erasure.sweep(store, table, statements, wanted)
            if not wanted():
                return False
            store.run(statements(reached, erasure.END), erased=table)
            await store.settle()
        if wanted():
            self.note_return(guild)
        await store.settle()
        return guild not in self.guilds


def guilds_with_data(path: Path) -> set[int]:
    with closing(open_reader(path)) as database:
        return {guild for (guild,) in database.execute("SELECT DISTINCT guild FROM visitors WHERE guild")}
