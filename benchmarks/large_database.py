"""The large database: a few campaigns played through the real bot, then copied under other ids."""

import asyncio
import hashlib
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from benchmarks import campaigns
from benchmarks.campaigns import CAST, DICE, TABLES_A_GUILD, Campaign, create, request_for
from benchmarks.contenders import CACHE, contenders
from benchmarks.refusals import public
from bot.store.database import migrate, migrations
from bot.store.entries import Entry
from bot.store.records import KINDS

LONG, ORDINARY = Campaign(1), Campaign(2)
SHORT = [Campaign(1, slot) for slot in range(1, 12)]
# With 100 guilds these come to 1,000,000 log entries.
ENTRIES = {LONG: 10_000, ORDINARY: 1000} | dict.fromkeys(SHORT, 90)
_RENAMED = "replace(original.{0}, old_id / 10, new_id / 10)"
# Any other column is copied as it is.
COLUMNS = {
    "table_id": "new_table",
    "guild": "new_guild",
    "member": "original.member + new_id - old_id",
    "interaction": f"{10**17} + original.number * 100000 + position",
    "id": _RENAMED.format("id"),
    "key": _RENAMED.format("key"),
    "channel": "original.channel + new_id - old_id",
    "place": "original.place + new_id - old_id",
    "body": _RENAMED.format("body"),
}


def large_database(guilds, history):
    """Built once, and again whenever the schema, a stored model or this recipe changes."""
    models = [TypeAdapter(model).json_schema() for model in (*KINDS.values(), Entry)]
    recipe = [Path(file).read_bytes() for file in (__file__, campaigns.__file__)]
    key = hashlib.sha256(repr((migrations(), models, recipe, history)).encode()).hexdigest()[:12]
    path = CACHE / f"large-{guilds}-{key}.db"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "large.lock", timeout=600):
        if not path.exists():
            print(f"Building {path}", file=sys.stderr)
            for outdated in CACHE.glob(f"large-{guilds}-*.db"):
                outdated.unlink()
            with tempfile.TemporaryDirectory(prefix="build-", dir=CACHE) as scratch:
                played, built = Path(scratch, "played.db"), Path(scratch, "built.db")
                asyncio.run(_play_originals(played, history))
                _multiply(played, built, guilds)
                built.replace(path)
    return path


def census(path):
    with closing(sqlite3.connect(path)) as database:
        tables, entries = database.execute("SELECT count(DISTINCT table_id), count(*) FROM log").fetchone()
        (characters,) = database.execute("SELECT count(*) FROM records WHERE kind = 'character'").fetchone()
    size = path.stat().st_size / 1e6
    return f"{tables:,} tables, {characters:,} characters, {entries:,} log entries, {size:,.0f} MB"


async def _play_originals(target, history):
    async with contenders(["waystone"], guilds=1 + ORDINARY.guild) as (waystone,):
        await asyncio.gather(
            *(_play(waystone.discord, each, round(count * history)) for each, count in ENTRIES.items())
        )
        await waystone.bot.stop()
        shutil.copyfile(waystone.discord.database, target)


async def _play(discord, campaign, entries):
    if campaign.slot:
        public(await discord.command(campaign.member(discord, "Narrator"), "table open"))
        entries -= 1

    async def take_turns(name, turns):
        member = campaign.member(discord, name)
        public(await create(discord, member, name))
        for path, options in islice(_turns(name, random.Random(member.id)), turns - 1):
            public(await discord.command(member, path, **options))

    await asyncio.gather(
        *(take_turns(name, len(range(seat, entries, len(CAST)))) for seat, name in enumerate(CAST))
    )


def _turns(name, chance):
    """Each of these logs one entry."""
    drifter = CAST[name][0] == "Drifter"
    while True:
        for _ in range(2):
            for _ in range(3):
                yield "action", {"request": request_for(name, chance)}
            yield ("boost", {"energy": 1}) if drifter else ("adjust", {"change": "xp +1"})
        yield "roll", {"dice": chance.choice(DICE)}
        yield "adjust", {"change": "energy +99" if drifter else "xp +2"}


def _copies(guilds):
    short = cycle(SHORT)
    for guild in range(1, guilds + 1):
        for slot in range(TABLES_A_GUILD):
            new = Campaign(guild, slot)
            old = next(short) if slot else LONG if new == LONG else ORDINARY
            yield old.table_id, old.first_id, new.table_id, new.first_id, new.guild_id, new.index


def _multiply(played, built, guilds):
    """Rows are written one to a table in turn, so a table's history is scattered, as months leave it."""
    for version in range(len(migrations())):
        migrate(built, version)
    with closing(sqlite3.connect(built)) as database:
        database.execute("ATTACH ? AS played", (str(played),))
        database.executescript(
            "PRAGMA main.journal_mode = OFF; PRAGMA main.cache_size = -500000;"
            "CREATE TEMP TABLE copies (old_table INTEGER, old_id, new_table, new_id, new_guild, position);"
            "CREATE INDEX temp.by_original ON copies (old_table)"
        )
        database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?)", _copies(guilds))
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            columns = [row[1] for row in database.execute(f"PRAGMA main.table_info({table})")]
            if "table_id" in columns:
                values = ", ".join(COLUMNS.get(name, f"original.{name}") for name in columns)
                database.execute(
                    f"INSERT INTO main.{table} SELECT {values} FROM played.{table} AS original"
                    " CROSS JOIN copies ON old_table = original.table_id"
                )
        database.commit()
        database.execute("PRAGMA main.journal_mode = WAL")
