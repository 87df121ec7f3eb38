"""What a Drifter's attacks and other named actions do in a fight."""

import pytest

from tests.readers import (
    REPEATED,
    cost,
    effect,
    gauges,
    if_kept,
    refused,
    roll,
    says,
    stored_foes,
    stored_hits,
    stored_sheet,
)


async def test_the_surcharge_and_the_specialization_allowance_reset_each_round(table, fight):
    ann, bo, narrator = fight
    assert [cost(await ann.act("fight 3", 10)).paid for _ in range(3)] == [0, 1, 3]
    for member in (ann, bo, narrator):
        await member.tap(table.tracker(), "End turn")
    assert cost(await ann.act("fight 3")).has(own=3, vigor=-2, specialized=-1, paid=0)


async def test_an_ambiguous_target_is_asked_about_and_damage_lands_once(table, fight):
    ann = fight[0]
    question = await ann.act("strike dirk")
    assert question.labels == ["Dirk 1", "Dirk 2"]
    table.load(19)
    card = await ann.tap(question, "Dirk 2")
    await ann.tap(card, "Keep")
    await ann.tap(card, "Keep")
    await ann.tap(table.tracker(), "End turn")
    assert stored_foes(table) == {"Dirk 1": (6, "heat"), "Dirk 2": (2, "heat")}


@pytest.mark.parametrize(
    ("sheet", "request_", "face", "expected"),
    [
        ("warrior", "throw explosive dirk 1", 19, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
        ("warrior", "explosive heat", 10, {"Dirk 1": (4, "heat"), "Dirk 2": (4, "heat")}),
        ("warrior", "impale swiftness dirk 1", 10, {"Dirk 1": (3, "heat"), "Dirk 2": (6, "heat")}),
        ("delver", "dash attack dirk 1, dirk 2", 19, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
        ("versifier", "gale dash dirk 1", 1, {"Dirk 1": (4, "northwest"), "Dirk 2": (4, "northwest")}),
        ("wielder, nerve 2", "awaken dirk 1, dirk 2", 1, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
    ],
)
async def test_each_attack_deals_what_the_rules_say(table, fight, sheet, request_, face, expected):
    ann = fight[0]
    await ann.set(sheet)
    await ann.act(request_, face)
    await ann.tap(table.tracker(), "End turn")
    assert stored_foes(table) == expected


@pytest.mark.parametrize("harder", ["dirk 1", "dirk 2"])
async def test_an_attack_on_several_meets_the_highest_difficulty(table, fight, harder):
    ann, _, narrator = fight
    await narrator.run("encounter set", change=f"{harder} combat +3")
    # Combat 18 + 3 puts Fortune at 21.
    card = await ann.act("explosive heat", 19)
    assert roll(card).has(total=19, outcome="Temperance")
    assert roll(await ann.run("boost", energy=1)).has(total=21, outcome="Fortune")


@pytest.mark.parametrize("stronger", ["Dirk 1", "Dirk 2"])
async def test_the_strongest_of_several_targets_retaliates(table, fight, stronger):
    ann, _, narrator = fight
    await narrator.run("encounter set", change=f"{stronger} level 3")
    card = await ann.act("explosive heat", 2)
    assert if_kept(card).draws == (3, "Shatter", stronger)
    await ann.tap(card, "Keep")
    assert stored_hits(table) == [("Ash", 3, stronger)]


async def test_shared_damage_that_does_not_divide_is_all_dealt(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter add", who="dirk, heat")
    await ann.set("wielder, nerve 3")
    # 2 × Nerve 3 + 2 is 8, among three Dirks of 6 Health.
    await ann.act("awaken dirk 1, dirk 2, dirk 3")
    assert stored_foes(table) == {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat"), "Dirk 3": (4, "heat")}


async def test_crafted_effects_are_used_up(table, fight):
    ann, _, narrator = fight
    await ann.set("components 6, armor none")
    await ann.act("enhance weapon 0", 2)
    await ann.act("deflector 0", 2)
    dealt = [await ann.keep(await ann.act("strike dirk 1", 10)) for _ in range(3)]
    assert [effect(card, "Dirk 1") for card in dealt] == [(3,), (1,), (2, "falls")]
    card = await narrator.tap(table.tracker(), "Ash takes")
    assert says(card, "Deflector", "absorbs 1", "deals 1")
    assert (await ann.exported())["sheet"]["deflector"] is None


async def test_a_stimpack_restores_three_to_an_ally_with_no_roll(table, fight):
    ann, bo, _ = fight
    await bo.set("health 0")
    assert effect(await ann.act("stimpack sable"), "Sable") == (3, "Health")
    assert stored_sheet(table, "Sable")["health"] == 3
    assert "unconscious" not in await bo.sheet()


async def test_a_fallen_adversarys_number_is_never_read_as_a_cost(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter set", change="dirk 1 health 1")
    table.load(19)
    card = await ann.pick(await ann.pick(table.tracker(), "Strike Dirk 1"), "Strike Dirk 1")
    assert effect(card, "Dirk 1") == (4, "falls")
    for typed in ("strike dirk 1", "strike dirk 7", "intimidate dirk 1"):
        await refused(table, ann.act(typed), "Dirk", "nothing")
    assert stored_foes(table)["Dirk 2"] == (6, "heat")
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_an_open_roll_never_lands_on_a_newcomer(table, fight):
    ann, _, narrator = fight
    card = await ann.act("strike dirk 2", 19)
    await narrator.run("encounter set", change="dirk 2 remove")
    await narrator.run(
        "encounter add", who="a bladebot and 1 Ash, level 1, hp 3; North level 1 health 2; tough dirk x2"
    )
    await ann.tap(card, "Keep")
    assert {name: health for name, (health, _) in stored_foes(table).items()} == {
        "Dirk 1": 6,
        "Bladebot": 12,
        "Ash 2": 3,
        "North 2": 2,
        "Tough Dirk 1": 10,
        "Tough Dirk 2": 10,
    }


async def test_a_tap_never_spends_on_nothing(table, fight):
    ann, bo, _ = fight
    assert not any("Stimpack" in option for option in table.tracker().options)
    await refused(table, ann.act("apply stimpack"), "no one")
    await bo.set("health 2")
    assert effect(await ann.pick(table.tracker(), "Apply Stimpack"), "Sable") == (3, "Health")
    assert stored_sheet(table, "Sable")["health"] == 5
    await ann.act("vanguard")
    await refused(table, ann.act("vanguard"), REPEATED, "vanguard")
    await ann.set("wielder, nerve 2")
    question = await ann.pick(table.tracker(), "Awaken")
    assert question.labels == ["Dirk 1 and Dirk 2", "Dirk 1", "Dirk 2", "One service, no damage"]
    card = await ann.tap(question, "Dirk 1 and")
    assert effect(card, "Dirk 1") == effect(card, "Dirk 2") == (3,)


async def test_a_token_number_is_never_taken_for_a_cost_unasked(table, fight):
    ann = fight[0]
    await table.member("cy").drifter("West")
    assert (await ann.act("strike 7")).labels == ["Cost 7"]
    assert cost(await ann.tap(await ann.act("strike dirk 2, 1"), "Cost 1")).has(own=1, vigor=-2, further=None)
    question = await ann.tap(await ann.act("attack 1"), "Strike")
    assert question.labels == ["Dirk 1", "Cost 1"]
    table.load(19)
    card = await ann.tap(await ann.tap(question, "Dirk 1"), "Keep")
    assert cost(card).has(own=2, further=1)
    assert effect(card, "Dirk 1") == (4,)


async def test_crafting_shows_what_it_would_make_before_the_roll_is_kept(fight):
    await fight[0].set("components 6")
    card = await fight[0].act("deflector 0", 2)
    assert says(card, "components", "spent", 2)
    assert says(card, "If kept", "Deflector", "absorb 2", "deal 1")
