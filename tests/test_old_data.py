"""What any released version stored still opens, whole, and plays on."""

import csv
import io
import shutil
import sys

import orjson
import pytest

if sys.platform != "linux":
    pytest.skip("the loopback Discord needs Linux", allow_module_level=True)

from bot.store.database import migrations
from bot.store.entries import Entry
from bot.store.records import KINDS
from bot.store.startup import claimed
from tests.fixtures import FOLDER, FRIEND, GUILD, NARRATOR, PLAYER
from tests.loopback import Discord
from tests.loopback.campaign import query

GAMES = ("drifter", "journey")


@pytest.fixture(params=range(1, len(migrations()) + 1))
def kept(request, tmp_path):
    """A copy of one format's files. A new migration fails here until its own are kept."""
    return shutil.copytree(FOLDER / f"format-{request.param}", tmp_path / "kept")


def holds(now, then):
    """A later version may add fields, and must lose none."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=True))
    return now == then


def same_character(exported, file):
    return holds(orjson.loads(exported)["character"], orjson.loads(file.read_bytes())["character"])


@pytest.mark.parametrize("name", ["waystone.db", "fights.db", "presses.db"])
def test_every_record_and_log_entry_is_read_whole(kept, name):
    everything = "SELECT kind, body FROM records UNION ALL SELECT 'entry', body FROM log"
    before = query(database := kept / name, everything)
    with claimed(database):
        rows = query(database, everything)
    assert sorted(kind for kind, _ in rows) == sorted(kind for kind, _ in before if kind != "post")
    # Format 1 kept the cards that follow a table among its records.
    posted = {orjson.loads(body)["message"] for kind, body in before if kind == "post"}
    assert posted <= {message for (message,) in query(database, "SELECT message FROM posts")}
    assert len({kind for kind, _ in rows}) >= 10
    for kind, body in rows:
        read = (KINDS | {"entry": Entry})[kind].from_json(body)
        now, then = read.as_fields(mode="json"), orjson.loads(body)
        # An edit's sixth item is optional.
        then |= {"edits": [[*edit, None][:6] for edit in then["edits"]]} if kind == "entry" else {}
        assert holds(now, then), body


@pytest.mark.parametrize("game", GAMES)
async def test_a_character_file_imports_whole(table, kept, game):
    file = kept / f"{game}.json"
    await table.ann.run("character import", file=(file.name, file.read_bytes()))
    assert same_character((await table.ann.run("character export")).file(), file)


async def test_an_evening_carries_on_where_it_stopped(kept):
    async with Discord(kept) as discord:
        discord.patience, run, guild = 60, discord.command, discord.guild(id=GUILD)
        player, friend = discord.member("Player", guild, PLAYER), discord.member("Friend", guild, FRIEND)
        narrator = discord.member("Narrator", guild, NARRATOR, manage_guild=True)
        [(entries,)] = query(discord.database, "SELECT count(*) FROM log")
        await discord.start()

        for game, member in zip(GAMES, (player, friend), strict=True):
            [exported] = (await run(member, "character export")).files.values()
            assert same_character(exported, kept / f"{game}.json")
        [log] = (await discord.press(narrator, await run(narrator, "log"), "CSV")).files.values()
        assert len(list(csv.DictReader(io.StringIO(log.decode("utf-8-sig"))))) == entries

        await discord.press(friend, await run(friend, "undo"), "Take it back")
        assert "XP 20" in (await run(friend, "sheet")).text
        assert "Luck 1/2" in (await run(friend, "boost", energy=1)).content
        assert "Energy 5/10" in (await run(player, "boost", energy=3)).content
        assert "Dirk 2" in (await run(player, "encounter show")).text
        assert "Energy 5 → 9" in (await run(narrator, "scene new")).text
