"""What outsiders could work out from words that are not there."""

import json

import pytest

from tests.readers import says


async def hidden_at(ann, energy):
    await ann.set(f"energy {energy}")
    await ann.act("lift 0 secret", 10)


async def test_a_change_that_does_nothing_does_not_say_that_concealed_energy_is_gone(table, ann):
    told = []
    for energy in (0, 5):
        await hidden_at(ann, energy)
        told.append((await table.narrator.run("adjust", change="party energy -2")).text)
    assert told[0] == told[1]


async def test_an_undo_about_a_character_whom_players_do_not_know_is_not_in_their_log(table, ann):
    await table.narrator.drifter("Traitor King", npc=True)
    await table.narrator.run("adjust", change="energy -2", character="Traitor King")
    await table.narrator.undo()
    assert says(await table.narrator.run("log"), "Undid")
    assert not says(await ann.run("log"), "Undid")


async def test_the_tracker_tells_what_a_roll_in_a_private_thread_did_and_not_its_dice(table, ann):
    table.load(20)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="dirk")
    await ann.at(table.thread("aside", private=True)).act("strike dirk", 13)
    tracker = await ann.tap(table.tracker(), "End turn")
    assert says(tracker, "Dirk", "takes", 2)
    assert not says(tracker, 13) and not says(tracker, "Temperance")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("condition", {"change": "Ash, Traitor King poisoned"}),
        ("adjust", {"change": "Ash, Traitor King damage 1"}),
        ("scene split", {"who": "Ash, Traitor King"}),
    ],
)
async def test_a_command_that_names_a_stranger_beside_a_player_is_answered_in_private(
    table, ann, command, options
):
    await table.narrator.drifter("Traitor King", npc=True)
    assert (await table.narrator.run(command, **options)).private
    log = await ann.run("log")
    assert "Traitor" not in log and log.text.count("Ash") > 1


async def test_an_export_from_the_narrators_own_channel_does_not_open_what_was_done_there(table, ann):
    gm = table.narrator.at(table.guild.create_text_channel("behind-the-screen"))
    await gm.run("note", text="The butler")
    await table.narrator.run("note", text="The inn")
    notes = json.loads((await gm.run("table export")).file())["notes"]
    assert {each["text"]: each["hidden"] for each in notes} == {"The butler": True, "The inn": False}
