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


# What a press now does differently, by intent. By format, file, table and kind of press.
CORRECTED = {
    # A helper's card stays private.
    (1, "presses", 100000000000000143, "roll r aid"): {"reply": {"private": True}},
    # Last Second on one's own turn is a further action.
    (1, "presses", 100000000000000220, "react"): {
        "changes": {
            "character 14364d95000004ff00": {"sheet": {"energy": 8}},
            "encounter": {"state": {"fighters": {"14364d95000004ff00": {"used": {"actions": 2}}}}},
            "roll new roll 1": {"result": {"request": {"cost": 0, "save": False}, "price": {"surcharge": 1}}},
        }
    },
    # An action out of turn is paid for before the next turn.
    (1, "fights", 100000000000000101, "end-turn"): {
        "changes": {"encounter": {"state": {"fighters": {"14364d950000009600": {"tick": 27, "spent": 0}}}}}
    },
}
# Fields that a format's recordings cannot speak of.
LATER_FIELDS = {1: {"last_roll", "begun"}}


@pytest.fixture
def reopened(tmp_path, worker, caplog):
    """Serves a copy of a kept database, and fails the test on a logged error."""
    yield lambda version, name: serving(
        shutil.copyfile(FOLDER / f"format-{version}" / f"{name}.db", tmp_path / "waystone.db"), worker, day=2
    )
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def notes(version, name):
    return orjson.loads((FOLDER / f"format-{version}" / f"{name}.json").read_bytes())


async def faults(server, press, later):
    """How a press differs from its recording."""
    before = stored.records(server.table, press["table"], later)
    reply = await server.send(press)
    after = stored.with_new_ids_named(before, stored.records(server.table, press["table"], later))
    if outline(reply, press) != press["reply"]:
        return f"expected {press['reply']}, and got {outline(reply, press)}: {reply!r}"
    if missing := [word for word in press["shows"] if word.lower() not in readable(reply)]:
        return f"{missing} is not in {reply!r}"
    return stored.differences(after, stored.patched(before, stored.as_replayed(press["changes"], before)))


@every_format
@pytest.mark.parametrize("name", ["presses", "fights"])
async def test_every_button_menu_and_form_does_what_it_did(reopened, version, name):
    presses = [
        stored.patched(press, CORRECTED.get((version, name, press["table"], press["kind"]), {}))
        for press in notes(version, name)["presses"]
    ]
    async with reopened(version, name) as server:
        found = [
            f"{press['kind']} at table {press['table']}: {fault}"
            for press in presses
            if (fault := await faults(server, press, LATER_FIELDS.get(version, ())))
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
