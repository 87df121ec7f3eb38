"""What outsiders could work out from words that are not there."""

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
