"""Conditions, counters, damage and stakes."""

import pytest

from tests.readers import (
    NARRATOR_ONLY,
    NOT_YOURS,
    change,
    gauges,
    refused,
    roll,
    says,
    stored_foes,
    stored_sheet,
    unchanged,
)


async def held(member, **options):
    return [each["name"] for each in (await member.exported(**options))["journal"]["conditions"]]


async def test_a_condition_is_in_the_total_the_odds_and_the_sheet(table, ann):
    await table.narrator.run("condition", change="Ash poisoned -2")
    await ann.run("condition", change="me inspired +1 social")
    await ann.run("character talent", name="Ox Back", modifier="+3 lift")
    card = await ann.act("lift 4", 10)
    assert roll(card).total == 11 and says(card, "poisoned", "Ox Back")
    assert roll(await ann.act("influence 0", 10)).total == 9
    assert says(await ann.run("odds", request="lift 4"), "poisoned", "−2")
    assert says(await ann.sheet(), "poisoned", "inspired")
    await ann.run("condition", change="Ash remove poisoned")
    assert roll(await ann.act("jump 4", 10)).total == 10


async def test_in_journey_it_counts_in_checks_and_defences_and_lasts_for_its_bearers_turns(table, bo):
    await table.ann.journey("Tam", "str d4, dodge d4")
    await table.narrator.run("encounter start")
    await table.narrator.run("condition", change="Mira and Tam dazed -3, 2 rounds")
    card = await bo.act("melee -9 vs Tam", 1, 1, 1)
    assert roll(card).total == 1 + 6 - 9 - 3 and says(card, "Tam's Dodge", "dazed")
    turns = 0
    for _ in range(20):
        tracker, dazed = table.tracker(), "dazed" in await table.ann.sheet()
        turns += dazed and "Tam's turn" in tracker
        await table.narrator.tap(await table.narrator.pick(tracker, "Full action"), "End turn")
    assert turns == 2 and not await held(table.ann)


async def test_an_adversarys_condition_counts_for_its_attackers_and_ends_with_the_round(table, ann):
    table.load(20)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="2 dirks")
    await refused(table, ann.run("condition", change="Dirk 1 prone"), NARRATOR_ONLY)
    await table.narrator.run("condition", change="Dirk 1, Ash dazed -2 combat, 1 round")
    assert says(table.tracker(), "Dirk 1", "dazed")
    assert roll(await ann.act("strike dirk 1 cost 4", 17)).total == 17
    assert roll(await ann.act("strike dirk 2 cost 3", 17)).total == 15
    for _ in range(2):
        await table.narrator.tap(table.tracker(), "End turn")
    assert "dazed" not in table.tracker() and says(await ann.run("log"), "no longer dazed")
    await table.narrator.undo()
    assert await held(ann) == ["dazed"]


async def test_each_condition_ends_when_it_says(table, ann):
    for typed in ("a, 3 rounds", "b for this scene", "c until rest", "d"):
        await ann.run("condition", change=f"Ash {typed}")
    await table.narrator.run("scene new")
    assert await held(ann) == ["c", "d"]
    await table.narrator.run("scene rest")
    assert await held(ann) == ["d"]


async def test_hindered_makes_getting_up_a_roll_which_ends_prone_if_it_succeeds(table, ann):
    for name in ("prone", "hindered"):
        await ann.run("condition", change=f"Ash {name}")
    await ann.keep(await ann.act("get up", 2))
    assert await held(ann) == ["prone", "hindered"]
    card = await ann.act("get up", 15)
    assert says(card, "If kept", "ends prone")
    await ann.tap(card, "Keep")
    assert await held(ann) == ["hindered"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ash poisoned 2", "modifier or a time"),
        ("Ash", "Name the condition"),
        ("Ash remove prone", "no"),
        ("Mira prone", NOT_YOURS),
    ],
)
async def test_a_condition_that_cannot_be_read_or_is_not_theirs_is_refused(table, ann, bo, typed, cause):
    await refused(table, ann.run("condition", change=typed), cause)


async def test_conditions_counters_and_descriptions_travel_in_a_file(table, ann):
    await ann.run("condition", change="Ash cursed -1 vigor")
    await ann.tap(await ann.run("adjust", change="gold +10"), "Make it")
    await ann.run("character item", name="Lantern", description="Burns blue")
    await table.bo.run("character import", file=("ash.json", (await ann.run("character export")).file()))
    journal = (await table.bo.exported())["journal"]
    assert (journal["conditions"][0]["on"], journal["counters"][0]["value"]) == ("vigor", 10)
    assert journal["items"][0]["description"] == "Burns blue"


async def test_damage_meets_each_ones_armor_and_says_why(table, ann, bo):
    await ann.set("medium armor")
    await bo.set("armor 1")
    card = await table.narrator.run("adjust", change="Ash, Mira damage 3 # falling rocks")
    assert change(card, "Health") == (12, 11) and stored_sheet(table, "Mira")["hp_lost"] == 2
    assert says(await ann.run("log"), "Ash", "3", "2", "stopped") and "falling rocks" in card
    await refused(table, table.narrator.run("adjust", change="Ash health -1, Mira hp -2"), "names first")
    table.load(5, 2)
    card = await table.narrator.run("adjust", change="party damage d6+1")
    assert says(card, "Ash", "d6", 5, 6) and change(card, "Health") == (11, 7)
    assert stored_sheet(table, "Mira")["hp_lost"] == 4


async def test_a_new_counter_is_asked_about_once_and_a_slip_is_offered_its_word(table, ann):
    question = await unchanged(table, ann.run("adjust", change="enregy -2"))
    assert change(await ann.tap(question, "energy"), "Energy") == (10, 8)
    await ann.tap(await unchanged(table, ann.run("adjust", change="gold +10")), "Make it")
    assert change(await ann.run("adjust", change="-3 gold"), "Gold") == (10, 7)
    await refused(table, ann.run("adjust", change="gold -8"), "below 0")
    assert says(await ann.sheet(), "Gold", 7)
    await ann.run("adjust", change="remove gold")
    assert "Gold" not in await ann.sheet()


async def test_the_partys_counter_is_the_narrators_and_stops_at_its_most(table, ann):
    await table.narrator.tap(await table.narrator.run("adjust", change="party alarm 0/4"), "Make it")
    await table.narrator.run("adjust", change="alarm +9")
    assert says(await ann.run("party"), "Alarm", "4/4")
    await refused(table, ann.run("adjust", change="alarm -1"), NARRATOR_ONLY)


async def test_a_trap_takes_one_command_a_tap_each_and_one_tap_to_apply(table, ann):
    cy = table.member("cy")
    await ann.set("light armor")
    await table.bo.drifter("Sable", "delver")
    await cy.drifter("Lark", "versifier")
    call = await table.narrator.run("ask", request="fortitude save, level 2 # falling rocks")
    for member, face in ((ann, 2), (table.bo, 12), (cy, 19)):
        table.load(face)
        call = await member.tap(call, "Roll")
    assert says(call, "At stake", "2 Health", "3 energy")
    await refused(table, ann.tap(call, "Apply stakes"), NARRATOR_ONLY)
    applied = await table.narrator.tap(call, "Apply stakes")
    await refused(table, table.narrator.tap(call, "Apply stakes"), "already")
    lost = [
        (each["max_health"] - each["health"], each["max_energy"] - each["energy"])
        for each in (stored_sheet(table, name) for name in ("Ash", "Sable", "Lark"))
    ]
    assert lost == [(1, 3), (0, 3), (0, 0)]
    assert "At stake" not in applied and not any("Boost" in label for label in applied.labels)
    await table.narrator.undo()
    assert gauges(await ann.sheet()).health == (12, 12) and "Apply stakes" in call.now().labels


async def test_journeys_stakes_hurt_those_who_fail_and_wait_for_a_secret_tn_to_be_revealed(table, bo):
    await bo.set("armor 1, con d12")
    await table.narrator.run("ask", request="dex, secret tn 70, damage d6")
    call = await bo.tap(table.messages()[-1], "Roll")
    assert "At stake" not in call and "Apply stakes" not in call.labels
    call = await table.narrator.tap(call, "Reveal")
    table.load(5)
    await table.narrator.tap(call, "Apply stakes")
    assert stored_sheet(table, "Mira")["hp_lost"] == 4
    await refused(table, bo.act("dex, tn 7, damage d6"), "narrator's")


async def test_a_calls_difficulty_raises_fortune_and_a_montage_ends_with_its_tally(table, ann):
    table.load(19)
    assert (
        roll(await ann.tap(await table.narrator.run("ask", request="lift 4, difficulty 2"), "Roll")).outcome
        == "Temperance"
    )
    call = await table.narrator.run("scene montage", goal="Cross", cost=4)
    table.load(19)
    await ann.pick(await ann.tap(call, "Pick a skill"), "Lift")
    assert says(call.now(), "Tally", "1 Fortune")


async def test_an_override_takes_a_plural_and_adjust_points_to_it(table, fight):
    await table.narrator.run("encounter set", change="dirks north, health -2")
    assert stored_foes(table) == {"Dirk 1": (4, "north"), "Dirk 2": (4, "north")}
    await refused(table, table.narrator.run("adjust", change="dirks health -1"), "/encounter set")
    await table.narrator.run("encounter set", change="all the dirks remove")
    assert stored_foes(table) == {}


async def test_a_plural_adjusts_each_of_a_kind_unless_it_names_a_counter(table, bo):
    narrator = table.narrator
    await narrator.tap(await narrator.run("adjust", change="party bandit 1/9"), "Make it")
    await narrator.run("encounter start")
    await narrator.run("encounter add", who="2 Wolf, con d12; Bandit, con d12")
    await narrator.run("adjust", change="wolves hp -2")
    await narrator.run("encounter set", change="wolves hp -1")
    assert [stored_sheet(table, name)["hp_lost"] for name in ("Wolf 1", "Wolf 2", "Bandit")] == [3, 3, 0]
    assert "1/9 → 3/9" in await narrator.run("adjust", change="party bandits +2")
