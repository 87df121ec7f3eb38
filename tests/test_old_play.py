"""Buttons that any released version posted still do their jobs, and its log entries still undo."""

import logging
import shutil
from unicodedata import normalize

import orjson
import pytest

from bot.store.database import migrations
from tests.fixtures import CHANNEL, FOLDER, FRIEND, LONG_NOTES, NARRATOR, PLAYER, stored
from tests.fixtures.server import outline, readable, serving

every_format = pytest.mark.parametrize("version", range(1, len(migrations()) + 1))


@pytest.fixture
def reopened(tmp_path, worker, caplog):
    """Serves a copy of a kept database, and fails the test on a logged error."""
    yield lambda version, name: serving(
        shutil.copyfile(FOLDER / f"format-{version}" / f"{name}.db", tmp_path / "waystone.db"), worker, day=2
    )
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def notes(version, name):
    return orjson.loads((FOLDER / f"format-{version}" / f"{name}.json").read_bytes())


async def faults(server, press):
    """How a press differs from its recording."""
    before = stored.records(server.table, press["table"])
    reply = await server.send(press)
    after = stored.with_new_ids_named(before, stored.records(server.table, press["table"]))
    if outline(reply, press) != press["reply"]:
        return f"expected {press['reply']}, and got {outline(reply, press)}: {reply!r}"
    if missing := [word for word in press["shows"] if word.lower() not in readable(reply)]:
        return f"{missing} is not in {reply!r}"
    return stored.differences(after, stored.patched(before, stored.as_replayed(press["changes"], before)))


@every_format
@pytest.mark.parametrize("name", ["presses", "fights"])
async def test_every_button_menu_and_form_does_what_it_did(reopened, version, name):
    async with reopened(version, name) as server:
        found = [
            f"{press['kind']} at table {press['table']}: {fault}"
            for press in notes(version, name)["presses"]
            if (fault := await faults(server, press))
        ]
    assert not found, "\n".join(found)


@every_format
@pytest.mark.parametrize("game", ["drifter", "journey"])
async def test_a_whole_log_undoes_to_each_earlier_value(reopened, version, game):
    kept = notes(version, "fights")["tables"][game]
    async with reopened(version, "fights") as server:
        narrator, expected = server.member(NARRATOR, kept["channel"]), kept["records"]
        for number, changes in enumerate([{}, *kept["undos"]]):
            reply = await narrator.undo() if changes else "the upgrade"
            expected = stored.patched(expected, changes)
            held = stored.undoable(stored.records(server.table, kept["table"]))
            assert not stored.differences(held, expected), f"after {number} undos: {reply!r}"


async def test_a_table_that_long_notes_locked_opens_with_nothing_lost(reopened):
    async with reopened(1, "locked") as server:
        player, friend = server.member(PLAYER, CHANNEL), server.member(FRIEND, CHANNEL)
        assert "Bryn" in await friend.sheet()
        assert "ash" in readable(await player.tap(await player.run("privacy"), "Download"))
        file = (await player.run("character export")).file()
        character = orjson.loads(file)["character"]
        assert normalize("NFC", character["journal"]["notes"]) == normalize("NFC", LONG_NOTES)

        elsewhere = server.table.ann
        await elsewhere.run("character import", file=("ash.json", file))
        assert await elsewhere.exported() == character

        await player.undo()
        assert (await player.exported())["journal"]["notes"] == ""
