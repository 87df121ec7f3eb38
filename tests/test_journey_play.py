"""Journey through its commands."""

import pytest

from tests.readers import (
    NARRATOR_ONLY,
    NO_OPEN_ROLL,
    NOT_YOURS,
    REPEATED,
    change,
    effect,
    gauges,
    refused,
    roll,
    says,
    stored_sheet,
    turn,
    unchanged,
)


async def test_a_skill_check_shows_its_pool_and_meets_the_tn(bo):
    card = await bo.act("open lock, dex, tn 13", 5, 2)
    assert card.headline == "**Mira** · Open Lock **13** · Success · Luck 2/2"
    assert card.body.startswith("Against TN 13.\n-# d8 (5) + d6 (2) + 6")
    assert roll(await bo.act("open lock tn 14", 5, 2)).has(total=13, outcome="Failure")


async def test_an_attribute_or_an_untrained_skill_rolls_the_attribute_alone(bo):
    await bo.set("str d4-2")
    card = await bo.act("str", 1)
    assert "Strength d4 − 2" in card
    assert roll(card).has(who="Mira", action="Strength", total=-1, outcome=None, luck=(2, 2))
    assert "Arcana untrained, Intelligence d4" in await bo.act("arcana", 3)


async def test_the_defender_wins_a_tie(bo):
    assert roll(await bo.act("melee vs 7", 1)).outcome == "Failure"
    assert roll(await bo.act("melee vs 7", 2)).outcome == "Success"
    assert "Against d6 (6) + 2 = 8" in (card := await bo.act("melee vs d6+2", 2, 6))
    assert roll(card).outcome == "Failure"


async def test_the_highest_result_is_a_breakthrough(bo):
    assert roll(await bo.act("open lock", 8, 6)).breakthrough
    assert not roll(await bo.act("open lock", 8, 5)).breakthrough


async def test_taking_the_minimum_or_average_rolls_nothing_where_allowed(table, bo):
    assert roll(await bo.act("open lock take minimum")).total == 8
    assert roll(await bo.act("open lock avg")).total == 14
    await refused(table, bo.run("boost", energy=1), NO_OPEN_ROLL)
    await table.narrator.run("table rules", change="taking allowed 0")
    await refused(table, bo.act("open lock avg"), NARRATOR_ONLY)
    assert (
        roll(await bo.tap(await table.narrator.run("ask", request="open lock take average"), "Roll")).total
        == 14
    )


async def test_luck_adds_a_die_or_rerolls_and_refills_at_a_rest(table, bo):
    card = await bo.act("open lock tn 12", 1, 1, 4)
    boosted = await bo.tap(card, "Boost 1")
    assert roll(boosted).has(total=12, outcome="Success", luck=(1, 2))
    assert "luck d6 (4)" in boosted
    assert gauges(await bo.tap(card, "Boost 1")).luck == (1, 2)
    await refused(table, bo.run("boost", energy=2), "too little")
    await table.narrator.run("scene rest")
    await bo.act("open lock tn 12", 1, 1, 7, 3)
    choice = await bo.run("boost", energy=2)
    assert choice.labels == ["Add 2d6", "Reroll"]
    assert roll(await bo.tap(choice, "Reroll")).has(total=16, outcome="Success", luck=(0, 2))


async def test_a_bare_number_is_asked_about(table, bo):
    question = await bo.act("str 9")
    table.load(3)
    assert roll(await bo.tap(question, "TN 9")).has(total=9, outcome="Success")


async def test_autocomplete_previews_the_pool_and_the_chance(bo):
    assert (await bo.complete("action", "request", "str tn 13"))[0][
        "name"
    ] == "str tn 13 ▸ d8 + 6, 25% success"
    assert (await bo.complete("action", "request", "ope"))[0]["name"] == "open lock ▸ d8 + d6 + 6, average 14"
    assert (await bo.complete("action", "request", "open l"))[0]["value"] == "open lock"


async def test_the_sheet_has_attributes_by_aspect_and_derived_values(table):
    card = await table.bo.journey("Mira", "str d8+6, dex d6-3, potential 7, xp 20")
    for shown in [
        "**Physical**\nStr d8+6 · Dex d6−3 · Con d4",
        "**Mental**\nInt d4",
        "Potential 7",
        "XP 20",
        "0/14",
    ]:
        assert shown in card
    await table.narrator.run("table rules", change="alternate names 1")
    assert "Agi d6−3" in await table.bo.sheet()
    assert roll(await table.bo.act("dex")).action == "Agility"


async def test_advancing_buys_one_step_and_says_what_is_missing(table):
    bo = table.bo
    await bo.journey("Mira", "str d8+6, dex d6-3, potential 7, xp 20")
    card = await bo.run("character advance", what="str modifier")
    assert change(card, "Strength") == ("+6", "+7")
    assert says(card, "14 XP") and gauges(card).xp == 6
    assert gauges(await bo.sheet()).xp == 6
    await refused(table, bo.run("character advance", what="str modifier"), "Potential 7")
    await refused(table, bo.run("character advance", what="dex die"), "34 XP", "missing")
    question = await bo.run("character advance", what="agility")
    assert gauges(await bo.tap(question, "Dexterity −3 → −2 · 6 XP")).xp == 0


async def test_prices_are_listed_and_bought_by_tap_from_own_xp_first(bo):
    await bo.set("open lock xp 5, xp 4")
    prices = await bo.run("character advance")
    assert "**Strength**\nd8 → d10: 50 · +6 → +7: 14" in prices
    assert says(
        await (bo.tap if len(prices.labels) > 1 else bo.pick)(prices, "Open Lock d6"), "own XP", 5, "XP 0"
    )
    assert (await bo.exported())["sheet"]["skills"]["open lock"]["xp"] == 0


async def test_the_builder_assigns_and_spends_pools_and_confirms_leftovers(table):
    bo = table.bo
    card = await bo.run("character create", game="journey", name="Wren")
    for label in ["Lynae", "Physical", "Spiritual", "Dex d8 · 4", "Dex +1 · 2", "Str d4 · 2"]:
        card = await bo.tap(card, label)
    assert says(card, "Physical", "10 points")
    assert not any(label.startswith("Dex +2") for label in card.labels)
    await table.restart()
    card = await bo.tap(card, "Move on")
    assert says(card, "lose", "10 points")
    for label in [
        "Keep spending",
        "Con d6",
        "Move on",
        "Lose them",
        "Luc d6",
        "Move on",
        "Lose",
        "Move on",
        "Lose",
    ]:
        card = await bo.tap(card, label)
    card = await bo.tap(card, "Create")
    assert all(shown in card for shown in ("Lynae", "Str d4", "Dex d8+1", "Con d6", "Luc d6", "XP 20"))


async def test_a_journey_request_offers_journey_ready_mades(table):
    offer = await table.bo.act("open lock, tn 9")
    assert offer.labels == ["Tamsin · Journey", "Corvin · Journey", "Build my own (Journey)"]
    assert roll(await table.bo.tap(offer, "Tamsin")).has(who="Tamsin", action="Open Lock")


async def test_players_add_skills_and_tables_add_races_and_a_starting_die(table, bo):
    await bo.set("skill Sea Lore wis d6")
    assert "Sea Lore d6, Wisdom d4" in await bo.act("sea lore")
    await table.narrator.run("table rules", change="race Orc, str d8, int d2")
    await table.narrator.run("table rules", change="starting rank 3")
    assert "Str d8 · Dex d6 · Con d6\n**Mental**\nInt d2" in await table.ann.journey("Grum", "orc")


async def test_carrying_too_much_halves_speed(bo):
    assert "**Speed** 8" in await bo.sheet()
    await bo.run("character item", name="Anvil", count=2, weight=7.5)
    assert "**Speed** 4" in (card := await bo.sheet())
    assert "15/14, overloaded" in card


async def test_a_melee_hit_deals_weapon_and_strength_less_armor_and_can_wound(table, bo):
    await bo.set("weapon d6")
    await table.ann.journey("Wren", "stamina d12, con d12, dodge d6, armor 2")
    card = await bo.act("attack Wren", 1, 12)
    assert "Wren's Block: d12 (12) = 12" in card
    card = await bo.act("melee vs Wren dodge", 3, 2, 1, 6, 2)
    card = await bo.tap(card, "Keep")
    assert "d8 (6) + d6 (2) + 6 − armor 2 = 12" in card
    assert gauges(await table.ann.sheet()).hp == (24, 24)
    await refused(table, bo.tap(card, "Accept 12"), NOT_YOURS)
    assert effect(await table.ann.tap(card, "Accept 12"), "Wren") == (12, "HP", "Wound")
    assert says(await unchanged(table, table.ann.tap(card, "Accept 12")), REPEATED)
    assert gauges(await table.ann.sheet()).has(hp=(12, 24), ego=(4, 4), luck=(2, 2), wounds=1)


async def test_a_social_attack_takes_its_margin_off_ego(table, bo):
    await table.narrator.journey("Duke", "diplomacy d4, cha d6", npc=True)
    card = await table.narrator.act("sway Mira", 5, 2, 3, character="Duke")
    assert effect(await table.narrator.tap(card, "Keep"), "Mira") == (4, "Ego", "Disgrace", "concedes")


async def test_skills_above_intelligence_decay_at_wisdoms_pace_unless_maintained(table, bo):
    await bo.set("dodge d4, arcana d8, arcana xp 3, stamina d12")
    first = await table.narrator.run("scene cycle")
    assert says(first, "Open Lock", "at risk", "1 of 2")
    assert not any(name in first for name in ("Dodge", "Arcana", "Stamina"))
    assert change(await table.narrator.run("scene cycle"), "Open Lock") == ("d6 + 2", "d4 + 2")
    assert says(await table.narrator.run("scene cycle"), "nothing", "at risk")


async def test_adjust_changes_hp_ego_luck_and_xp(table, bo):
    card = await bo.run("adjust", change="hp -1, ego -2, luck -1, +10 xp")
    assert [change(card, label) for label in ("XP", "HP", "Ego", "Luck", "Disgrace")] == [
        (20, 30),
        (4, 3),
        (4, 2),
        (2, 1),
        (0, 1),
    ]
    assert change(await bo.run("adjust", change="hp +9"), "HP") == (3, 4)
    await refused(table, bo.run("adjust", change="xp -31"), "below 0")


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ("str d8+6", "potential 6"),
        ("str d7", "pool"),
        ("str 2d6", "ladder"),
        ("str 14", "needs dice"),
        ("str d6, strength d8", "twice"),
        ("str d8-d4", "pool"),
    ],
)
async def test_bad_stats_name_their_cause(table, stats, cause):
    await refused(table, table.bo.run("character create", game="journey", name="Mira", stats=stats), cause)


async def test_setting_dice_keeps_the_modifier_and_a_signed_counter_is_refused(table, bo):
    assert change(await bo.set("str d10"), "Strength") == ("d8 + 6", "d10 + 6")
    assert change(await bo.set("str +0"), "Strength") == ("d10 + 6", "d10")
    for stats in ("xp +10", "hp -2"):
        await refused(table, bo.set(stats), "/adjust")


async def test_a_purchase_can_name_its_step(table, bo):
    assert change(await bo.run("character advance", what="dex +1"), "Dexterity") == ("+4", "+5")
    await refused(table, bo.run("character advance", what="open lock d12"), "one step")
    assert change(await bo.run("character advance", what="open lock d8"), "Open Lock") == ("d6", "d8")
    assert "Open Lock" in await bo.run("character advance", what="open lock, +1")


async def test_a_feature_after_the_target_is_the_defenders_or_is_asked_about(table, bo):
    await table.narrator.journey("Duke", "per d12, dodge d6", npc=True)
    await table.narrator.act("perception", character="Duke")
    card = await bo.act("str vs Duke dodge")
    assert says(card, "Duke's Dodge", "d6")
    assert roll(card).action == "Strength"
    assert says(await bo.act("dex vs Duke perception"), "Duke's Perception", "d12")
    assert "Dexterity d8 + 4" in await bo.act("melee vs Duke dex")
    await refused(table, bo.act("melee vs Duke resisting with wisdom"), "Dodge", "Parry", "Block")
    theirs = await bo.tap(await bo.act("open lock vs Duke perception"), "They resist")
    assert all(shown in theirs for shown in ("Duke's Perception: d12", "Open Lock d6 + 2, Dexterity"))
    assert "Open Lock d6 + 2, Perception" in await bo.tap(await bo.act("open lock vs Duke per"), "The roller")


async def test_damage_is_accepted_from_the_card_that_announces_it(table, bo):
    await table.ann.journey("Tor", "con d12, stamina d12")
    await bo.act("melee +50 vs Tor")
    later = await bo.act("str", 1)
    assert says(later, "7 damage", "waits", "Tor")
    assert effect(await table.ann.tap(later, "Accept 7"), "Tor") == (7, "HP")
    assert says(await unchanged(table, table.ann.tap(later, "Accept 7")), REPEATED)
    assert roll(later.now()).action == "Strength"
    assert gauges(await table.ann.sheet()).hp == (17, 24)


async def test_damage_from_a_called_roll_needs_no_consent(table, bo):
    await table.ann.journey("Tor", "con d12, stamina d12")
    call = await bo.tap(await table.narrator.run("ask", request="melee +50 vs Tor", member=bo), "Roll")
    assert "Tor: defend with 1 luck" in call.labels
    assert effect(await bo.tap(call, "Mira: Keep"), "Tor")[:2] == (
        stored_sheet(table, "Tor")["hp_lost"],
        "HP",
    )


async def test_hp_over_the_maximum_is_refused_with_stats_that_would_reach_it(table, bo):
    await refused(table, bo.set("hp 20"), "stamina d12, con d8", "20")
    await bo.set("stamina d12, con d8, hp 20")
    assert gauges(await bo.sheet()).hp == (20, 20)


async def test_undoing_the_end_of_an_encounter_brings_its_tracker_back(table, bo):
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter end")
    await table.narrator.undo()
    assert turn(await bo.tap(table.tracker(), "End turn")).who == "Mira"
