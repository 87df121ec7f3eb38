"""Casts: a thread with characters, scenes and an encounter of its own."""

from types import SimpleNamespace

import pytest

from tests.posting import tracker_in, waits
from tests.readers import cost, refused, roll, says, still_to_roll, stored_sheet, turn, unchanged


@pytest.fixture
async def at(table):
    """Ash and Sable are split off in the ruins. Lark is with the main cast."""
    cy = table.member("cy")
    await table.ann.drifter("Ash")
    await table.bo.drifter("Sable", "delver, swiftness 3")
    await cy.drifter("Lark", "versifier, presence 2")
    ruins, market = table.thread("ruins"), table.thread("market")
    await table.narrator.at(ruins).run("scene split", who="Ash, sable")
    return SimpleNamespace(ruins=ruins, market=market, cy=cy, gm=table.narrator.at(ruins))


async def fight(table, narrator, *faces, who="dirk"):
    table.load(*faces)
    await narrator.run("encounter start")
    await narrator.run("encounter add", who=who)
    return tracker_in(table, narrator.channel)


async def test_a_scene_a_rest_and_a_call_reach_only_the_cast_of_their_place(table, at):
    for member in (table.ann, at.cy):
        await member.set("energy 1, health 1")
    await table.narrator.at(at.market).run("scene new")
    assert (stored_sheet(table, "Ash")["energy"], stored_sheet(table, "Lark")["energy"]) == (1, 7)
    await at.gm.run("scene rest")
    assert (stored_sheet(table, "Ash")["health"], stored_sheet(table, "Lark")["health"]) == (12, 1)
    call = await at.gm.run("ask", request="sneak 1")
    assert still_to_roll(call) == ["Ash", "Sable"]
    await refused(table, at.cy.at(at.ruins).tap(call, "Roll"), "Lark", "somewhere else")
    assert still_to_roll(await table.narrator.run("ask", request="sneak 1")) == ["Lark"]


async def test_each_cast_has_its_own_encounter_and_a_character_acts_in_theirs_from_anywhere(table, at):
    await fight(table, at.gm, 20, 1)
    await fight(table, table.narrator, 20, who="bladebot")
    await table.ann.act("strike dirk", 19)
    assert cost(await table.ann.at(at.market).act("lift 5")).further == 1
    assert says(tracker_in(table, at.ruins), "Dirk", "hurt")
    assert turn(table.tracker()).who == "Lark" and "Dirk" not in table.tracker()
    await refused(table, at.cy.act("strike dirk"), "dirk")
    await table.narrator.run("encounter end")
    assert turn(tracker_in(table, at.ruins)).who == "Ash"


async def test_ending_one_journey_encounter_leaves_anothers_adversaries(table, bo):
    await table.ann.journey("Tam")
    gm = table.narrator.at(table.thread("road"))
    await gm.run("scene split", who="Tam")
    await fight(table, gm, who="Wolf, str d6")
    await fight(table, table.narrator, who="Bandit, str d6")
    await table.narrator.run("encounter end")
    assert "Wolf" in await gm.run("encounter show")
    assert "Bandit" not in await gm.run("character list")


async def test_with_no_names_the_cast_is_picked_from_a_menu(table, at):
    gm = table.narrator.at(at.market)
    card = await gm.run("scene split")
    [menu] = card.controls
    picked = [each["value"] for each in menu["options"] if each["label"] != "Ash"]
    done = await gm.send(card, {"custom_id": menu["custom_id"], "component_type": 3, "values": picked})
    assert says(done, "Sable", "Lark", "here")
    assert still_to_roll(await at.gm.run("ask", request="sneak 1")) == ["Ash"]


async def test_splitting_a_fighter_off_asks_and_the_fight_goes_on_without_them(table, at):
    await fight(table, at.gm, 20, 12)
    gm = table.narrator.at(at.market)
    question = await unchanged(table, gm.run("scene split", who="Ash"))
    assert says(question, "Ash", "out of an encounter")
    await gm.tap(question, "Split anyway")
    assert turn(tracker_in(table, at.ruins)).who == "Sable"
    await gm.undo()
    assert turn(tracker_in(table, at.ruins)).who == "Ash"


async def test_a_fight_whose_thread_is_deleted_goes_on_in_another(table, at):
    await fight(table, at.gm, 20, 1)
    table.env.backend.delete_channel(at.ruins.id)
    gm = table.narrator.at(at.market)
    await gm.tap(await gm.run("encounter show"), "Move it here")
    assert turn(tracker_in(table, at.market)).who == "Ash"
    assert still_to_roll(await gm.run("ask", request="sneak 1")) == ["Ash", "Sable"]


async def test_a_cast_rejoins_from_anywhere_and_brings_its_fight_and_its_call(table, at):
    await fight(table, at.gm, 20, 1)
    call = await at.gm.run("ask", request="reflex save")
    await table.narrator.tap(await table.narrator.run("scene join"), "Ash and Sable")
    assert turn(table.tracker()).who == "Ash"
    assert roll(await table.bo.at(at.ruins).tap(call, "Roll")).who == "Sable"
    assert says(await table.narrator.run("party"), "3 players")
    await refused(table, table.narrator.run("scene join"), "not split")


async def test_joining_with_two_fights_asks_before_it_ends_one(table, at):
    await fight(table, at.gm, 20, 1)
    await fight(table, table.narrator, 20, who="bladebot")
    await at.gm.tap(await unchanged(table, at.gm.run("scene join")), "End it")
    assert "Dirk" not in await table.narrator.run("encounter show")
    assert not any("End turn" in each.labels for each in table.messages(at.ruins))


async def test_an_undo_cannot_leave_a_fight_without_its_cast(table, at):
    [(split,)] = table.query("SELECT max(number) FROM log")
    await at.gm.run("encounter start", game="journey")
    await refused(table, at.gm.run("undo", entry=split), "split", "cannot be undone")


async def test_a_tracker_stays_where_its_fight_is(table, ann):
    old = await fight(table, table.narrator, 20)
    thread = table.thread("aside")
    copy = await ann.at(thread).run("encounter show")
    assert copy.private and "Dirk" in copy and not copy.controls
    assert "End turn" in old.now().labels
    gm = table.narrator.at(thread)
    await gm.tap(await gm.run("encounter show"), "Move it here")
    assert turn(tracker_in(table, thread)).who == "Ash"
    assert not any("End turn" in each.labels for each in table.messages())


@pytest.mark.parametrize("split", [True, False])
async def test_a_fight_in_a_private_thread_shows_nothing_outside_it(table, ann, split):
    await table.bo.drifter("Sable", "delver")
    den = table.thread("den", private=True)
    gm = table.narrator.at(den)
    await (gm.run("scene split", who="Ash") if split else table.bo.run("character away"))
    before = [(await table.bo.run(name)).text for name in ("party", "log")]
    await fight(table, gm, 20, who="Assassin, level 1, health 9")
    await ann.at(den).act("strike assassin", 19)
    assert [(await table.bo.run(name)).text for name in ("party", "log")] == before
    await refused(table, table.bo.run("encounter show"), "no encounter")
    assert "ssassin" not in str(await table.bo.complete("action", "request", "strike a"))
    assert waits(await ann.at(den).run("party")) == [("Ash", "their turn")]


async def test_a_safe_respite_is_for_the_cast_that_made_it(table, at):
    await table.bo.act("safe respite")
    await table.narrator.run("scene rest")
    await at.gm.run("scene rest")
    assert [
        stored_sheet(table, name)["energy"] - stored_sheet(table, name)["max_energy"]
        for name in ("Lark", "Ash")
    ] == [0, 3]


async def test_the_log_lists_those_who_split_off_in_a_fixed_order(table):
    names = ["Ash", "Wren", "Mira", "Tam", "Sable", "Lark"]
    for name in names:
        await table.member(name).drifter(name)
    await table.narrator.at(table.thread("aside")).run("scene split", who=", ".join(names))
    [(about,)] = table.query(
        "SELECT json_extract(body, '$.characters') FROM log ORDER BY number DESC LIMIT 1"
    )
    assert sorted(names, key=about.index) == names
