"""Things that a narrator with no paper tries."""

import pytest

from tests.posting import waits
from tests.readers import refused, roll, says, stored_foes, stored_sheet, unchanged


async def test_a_shop_that_names_no_stock_serves_everyone_and_a_price_is_never_read_as_a_name(table, ann):
    await table.bo.drifter("Sable", "delver")
    await table.narrator.run("adjust", change="party bits +2")
    shop = await table.narrator.run("loot", what="stimpack for 1 bit")
    for member in (ann, table.bo):
        shop = await member.tap(shop, "Buy")
    assert says(shop, "Ash", "Sable") and "left" not in shop
    await refused(table, table.narrator.run("loot", what="rope 2 bits"), "price")


async def test_stakes_that_are_not_yet_applied_are_waited_for(table, ann):
    call = await ann.tap(await table.narrator.run("ask", request="reflex save, level 1"), "Roll")
    assert waits(await ann.run("party")) == [("The narrator", "stakes to apply")]
    await table.narrator.tap(call, "Apply stakes")
    assert waits(await ann.run("party")) == []


@pytest.mark.parametrize(
    ("command", "answer", "health"),
    [("scene new", "Apply", 10), ("scene new", "Drop", 12), ("scene rest", "Drop", 12)],
)
async def test_a_new_scene_or_a_rest_settles_the_stakes_that_wait(table, ann, command, answer, health):
    gm = table.narrator
    table.load(2)
    call = await ann.tap(await gm.run("ask", request="reflex save, level 2"), "Roll")
    await gm.tap(await unchanged(table, gm.run(command)), answer)
    assert stored_sheet(table, "Ash")["health"] == health
    await refused(table, gm.tap(call, "Apply stakes"), "already")
    await gm.undo()
    assert waits(await ann.run("party")) == [("The narrator", "stakes to apply")]


@pytest.mark.parametrize(("private", "health"), [(True, 12), (False, 10)])
async def test_a_new_scene_does_not_tell_the_stakes_of_a_private_threads_call(table, ann, private, health):
    gm, thread = table.narrator, table.thread("den", private=private)
    table.load(2)
    await ann.at(thread).tap(await gm.at(thread).run("ask", request="reflex save, level 2 # the asp"), "Roll")
    await gm.tap(await gm.run("scene new"), "Apply")
    assert stored_sheet(table, "Ash")["health"] == health
    assert ("the asp" in await table.bo.run("log")) is not private


async def test_a_prepared_fight_joins_a_running_one_and_adjust_points_to_the_tracker(table, ann):
    gm = table.narrator
    await gm.run("prep fight", name="Patrol", who="dirk; bladebot")
    await gm.run("encounter start")
    await refused(table, gm.run("encounter start", prepared="Patrol"), "/encounter add Patrol")
    [offered] = await gm.complete("encounter add", "who", "pat")
    await gm.run("encounter add", who=offered["value"])
    assert list(stored_foes(table)) == ["Dirk", "Bladebot"]
    await refused(table, gm.run("adjust", change="Dirk damage 3"), "/encounter set")


async def test_a_condition_takes_a_reason_and_is_removed_in_either_order(table, ann):
    assert "spider" in await ann.run("condition", change="Ash poisoned # spider")
    await refused(table, ann.run("condition", change="Ash clear"), "Name the condition")
    assert says(await ann.run("condition", change="remove poisoned from Ash"), "no longer")


async def test_a_strangers_gift_is_made_in_the_open(table, ann):
    await table.narrator.drifter("Pedlar", "warrior, bits 3", npc=True)
    assert not (await table.narrator.run("give", what="1 bit", to="Ash", **{"from": "Pedlar"})).private


async def test_a_recap_has_a_fall_that_the_end_of_the_fight_settled(table, bo):
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="Wolf, str d4")
    await bo.set("weapon d12")
    await bo.act("melee +20 vs Wolf")
    await table.narrator.run("encounter end")
    assert says(await bo.run("recap"), "Mira felled Wolf")


async def test_after_an_import_a_players_first_roll_claims_their_character(table, ann):
    file = (await table.narrator.run("table export")).file()
    channel = table.guild.create_text_channel("new")
    gm = table.narrator.at(channel)
    await gm.run("table open")
    await gm.tap(await gm.run("table import", file=("table.json", file)), "Import")
    assert roll(await ann.at(channel).tap(await ann.at(channel).act("lift 2"), "Claim Ash")).who == "Ash"
