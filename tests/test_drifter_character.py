"""Everything on a Drifter sheet beyond the plain roll."""

from tests.readers import (
    NO_OPEN_ROLL,
    change,
    cost,
    gauges,
    refused,
    roll,
    says,
    stored_points,
    stored_sheet,
    unchanged,
)
from tests.simulated import ASH


async def test_the_builder_takes_a_dozen_choices_goes_back_and_survives_a_restart(table):
    ann = table.ann
    card = await ann.run("character create", game="drifter", name="Kestrel")
    for label in ["Warrior", "Back", "Delver", "Nerve", "Blue", "Cooking", "Swiftness", "Insight"]:
        card = await ann.tap(card, label)
    await table.restart(days=1)
    assert (await ann.run("character create", game="drifter", name="Kestrel")).headline == card.headline
    card = await ann.run("character create", game="drifter", name="Kestrel")
    for label in ["Vigor", "Exploration −3", "Combat −3"]:
        card = await ann.tap(card, label)
    for label in ["Sneak", "Aim", "Track"]:
        card = await ann.pick(card, label)
    assert not (await ann.tap(card, "Create")).private
    sheet = (await ann.exported())["sheet"]
    assert sheet["abilities"] == {"vigor": 1, "swiftness": 3, "insight": 2, "presence": 0}
    assert sheet["disciplines"] == {"exploration": 15, "survival": 18, "combat": 15, "social": 18}
    assert (sheet["grit"], sheet["nerve"], sheet["specializations"]) == (1, 2, ["sneak", "aim", "track"])
    await refused(table, ann.tap(card, "Create"), "finished")


async def test_a_double_tap_in_the_builder_counts_once(table):
    card = await table.ann.run("character create", game="drifter", name="Kestrel")
    for label in ["Warrior", "Blue", "Cooking", "Vigor", "Insight", "Presence"]:
        card = await table.ann.tap(card, label)
    await table.ann.tap(card, "Combat −2")
    assert "4 points left" in await table.ann.tap(card, "Combat −2")


async def test_building_from_an_action_carries_on_with_it(table):
    ann = table.ann
    card = await ann.fill(await ann.tap(await ann.act("lift 1"), "Build my own"), "Kestrel")
    for label in ["Warrior", "Blue", "Cooking", "Vigor", "Insight", "Presence", "Combat −3", "Combat −3"]:
        card = await ann.tap(card, label)
    for label in ["Sneak", "Aim", "Track"]:
        card = await ann.pick(card, label)
    table.load(10)
    assert roll(await ann.tap(card, "Create")).has(who="Kestrel", action="Lift", total=11)


async def test_a_specialization_takes_two_off_and_rerolls_free_once_a_scene(table, ann):
    await ann.set("specialize sneak")
    card = await ann.act("sneak 4", 5, 3)
    assert cost(card).has(specialized=-2, paid=1)
    card = await ann.tap(await ann.tap(card, "Boost 2"), "Reroll")
    assert roll(card).has(total=7, outcome="Temperance", energy=(7, 10))
    assert "~~d20 (5)~~ d20 (3) + 4 boost" in card
    assert "Reroll" not in card.labels
    assert stored_points(table) == 1
    await ann.tap(await ann.act("sneak 1", 5, 6), "Reroll")
    assert stored_points(table) == 0
    assert "Reroll" not in (await ann.act("sneak 1", 5)).labels
    await table.narrator.run("scene new")
    assert says(await ann.act("sneak 1", 5), "reroll", "free")


async def test_the_pool_starts_at_one_a_player_however_many_characters_they_make(table, ann):
    await ann.drifter("Second")
    await table.bo.drifter("Bo")
    await table.narrator.drifter("Guard", npc=True)
    assert stored_points(table) == 2


async def test_a_kept_one_or_twenty_or_a_lowered_outcome_earns_one_point(table, ann):
    card = await ann.act("lift 2", 1)
    assert stored_points(table) == 1
    await ann.tap(card, "Keep")
    assert stored_points(table) == 2
    lowered = await ann.tap(await ann.tap(await ann.act("lift 2", 20), "More"), "Lower outcome")
    assert roll(lowered).has(total=21, outcome="Temperance")
    assert stored_points(table) == 3
    await ann.act("lift 2", 20)
    assert says(await ann.act("lift 2", 1, 9), "gains", "Intervention Point")
    assert stored_points(table) == 4


async def test_a_rerolled_one_is_not_kept(table, ann):
    await ann.keep(await ann.tap(await ann.act("lift 2", 1, 9), "Reroll"))
    assert stored_points(table) == 0


async def test_an_ally_of_the_right_class_boosts_with_their_own_energy_and_score(table, ann):
    await table.bo.drifter("Lark", "versifier, nerve 3")
    assert "Help Ash" not in (await ann.act("lift 2", 10)).labels
    card = await ann.act("influence 0", 13)
    assert "Help Ash" in card.labels
    await refused(table, ann.tap(card, "Help"), "another Drifter")
    offer = await table.bo.tap(card, "Help")
    helped = await table.bo.tap(offer, "Boost 2 → Fortune")
    assert roll(helped).has(total=19, outcome="Fortune", energy=(9, 10))
    assert "+ 6 Lark's boost (2 × 3)" in card.now()
    await table.bo.tap(offer, "Boost 2 → Fortune")
    assert gauges(await table.bo.sheet()).energy == (10, 12)


async def test_a_boost_needs_a_score_of_one(table, ann):
    await ann.set("nerve 0")
    assert not any("Boost" in label for label in (await ann.act("awareness 0", 8)).labels)
    await refused(table, ann.run("boost", energy=1), "Nerve 1")


async def test_safe_respite_overfills_energy_until_the_next_scene(table, ann):
    await table.bo.drifter("Sable", "delver")
    await refused(table, ann.act("safe respite"), "Delver")
    assert "next rest" in await table.bo.act("safe respite")
    assert stored_points(table) == 1
    await ann.set("energy 1, health 3")
    await table.narrator.run("scene rest")
    assert gauges(await ann.sheet()).has(energy=(13, 10), health=(12, 12))
    await table.narrator.run("scene new")
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_a_class_feature_needs_a_point(table):
    await table.ann.drifter("Lark", "versifier")
    assert "truthful answer" in await table.ann.act("storyteller")
    await refused(table, table.ann.act("storyteller"), "0 Intervention Points")


async def test_zero_health_is_unconscious_until_healed_rested_or_woken(table, ann):
    for cure in [("adjust", {"change": "wake", "member": ann}), ("scene rest", {})]:
        assert "unconscious" in await ann.run("adjust", change="health -99")
        await refused(table, ann.act("lift 2"), "unconscious")
        await table.narrator.run(cure[0], **cure[1])
        assert not (await ann.act("lift 2")).private
        await ann.set("health 1")


async def test_a_new_scene_restores_six_energy_and_closes_rolls(table, ann):
    await ann.set("energy 1, dashes 0")
    await ann.act("lift 2")
    card = await table.narrator.run("scene new")
    assert (change(card, "Energy"), change(card, "Dashes")) == ((1, 7), (0, 2))
    await refused(table, ann.run("boost"), NO_OPEN_ROLL)


async def test_each_knack_does_its_work(table, ann):
    await ann.set("knack brewing, energy 1")
    assert change(await ann.run("adjust", change="restorative +3"), "Energy") == (1, 6)
    await ann.set("knack cooking")
    await ann.tap(await ann.act("forage 0", 12), "Keep")
    await ann.keep(await ann.act("forage 0", 2))
    assert "1 ingredient" in await ann.sheet()
    await ann.set("knack healing")
    card = await ann.tap(await ann.tap(await ann.act("heal 0", 7), "Healing +1"), "Healing +1")
    assert roll(card).has(total=9, outcome="Temperance")
    assert not any("Healing" in label for label in card.labels)
    assert "Songs of Ash" in await ann.set("knack academics, work Songs of Ash")
    await refused(table, ann.set("work A Second Book"), "Nerve")


async def test_healings_points_refill_with_each_scene(table, ann):
    await ann.set("knack healing")
    for _ in range(2):
        card = await ann.act("heal 0", 7)
        card = await ann.tap(await ann.tap(card, "Healing +1"), "Healing +1")
        assert roll(card).total == 9
        assert not any("Healing" in label for label in (await ann.act("heal 0", 7)).labels)
        await table.narrator.run("scene new")


async def test_recipes_use_components_and_take_effect_when_the_roll_closes(table, ann):
    await refused(table, ann.act("enhance weapon 1"), "2 components")
    await ann.run("adjust", change="components +6")
    await ann.tap(await ann.tap(await ann.act("enhance weapon 0", 17), "Boost 1"), "Keep")
    await ann.tap(await ann.act("deflector 0", 3), "Keep")
    sheet = (await ann.exported())["sheet"]
    assert (sheet["components"], sheet["enhanced"]) == (0, [2, 2, 2])
    assert sheet["deflector"] == {"absorbs": 2, "backlash": 1}


async def test_money_counts_in_pieces_bits_and_cores(table, ann):
    assert "5 bits and 2 pieces" in await ann.run("adjust", change="cores +1, bits +1, pieces +2")
    await refused(table, ann.run("adjust", change="bits -6"), "below 0")


async def test_advancements_cost_four_bits_with_a_path_at_the_fifth(table, ann):
    await refused(table, ann.run("character advance", what="vigor"), "4 bits", "missing")
    await ann.set("bits 24")
    assert change(await ann.run("character advance", what="vigor"), "Vigor") == (4, 5)
    card = await ann.run("character advance")
    after = await ann.tap(card, "Combat")
    assert says(await unchanged(table, ann.tap(card, "Combat")), "nothing", "bought")
    card = await ann.tap(after, "Energy")
    card = await ann.fill(await ann.tap(card, "A talent"), "Second Wind", "Once a scene")
    assert card.labels == ["A Path", "Sheet"]
    await refused(table, ann.run("character advance", what="grit"), "Path")
    await ann.run("character advance", what="path Iron Road")
    exported = await ann.exported()
    sheet = exported["sheet"]
    assert (sheet["pieces"], sheet["max_energy"], sheet["disciplines"]["combat"]) == (16, 11, 17)
    assert [(each["name"], each["path"]) for each in exported["journal"]["talents"]] == [
        ("Second Wind", False),
        ("Iron Road", True),
    ]


async def test_the_fifth_and_tenth_advancements_are_paths_and_no_others_are(table, ann):
    await ann.set("bits 64")
    for number in range(1, 17):
        path = f"path Road {number}"
        due, barred = (path, "health") if number in (5, 10) else ("health", path)
        await refused(table, ann.run("character advance", what=barred), "Paths" if barred == path else "Path")
        await ann.run("character advance", what=due)
        assert stored_sheet(table, "Ash")["advancements"] == number


async def test_saved_actions_and_talents_run_by_name_in_both_games(table, ann, bo):
    await ann.run("character action", name="pry", request="lift vigor 3")
    assert roll(await ann.act("PRY +2", 10)).has(action="Lift", total=12)
    await bo.run("character talent", name="Light Fingers", note="Quick work", request="open lock tn 9")
    assert roll(await bo.act("light fingers", 5, 2)).has(action="Open Lock", total=13, outcome="Success")
    await refused(table, ann.run("character action", name="lift", request="jump 1"), "game words")
    await refused(table, ann.run("character action", name="oops", request="xyzzy 1"), "don't know")


async def test_a_saved_action_says_when_its_skill_is_gone(table, ann):
    await table.narrator.run("table rules", change="skill haul, exploration, vigor")
    await ann.run("character action", name="tug", request="haul 6")
    await table.narrator.run("table rules", change="remove skill haul")
    await refused(table, ann.act("tug"), "saved action", "tug", "haul")
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_an_empty_request_offers_recent_and_saved_actions_first(ann):
    await ann.run("character action", name="pry", request="lift vigor 3")
    await ann.act("jump 1 # the gap")
    await ann.act("swim 1 secret")
    assert [each["value"] for each in await ann.complete("action", "request", "")][:2] == ["jump 1", "pry"]


async def test_a_roll_starts_from_the_sheet_with_a_skill_and_a_cost(table, ann):
    question = await ann.pick(await ann.sheet(), "Swim")
    table.load(11)
    assert roll(await ann.tap(question, "Cost 2")).has(action="Swim", total=11)


async def test_more_explains_every_term_and_marks_house_rules(table):
    await table.ann.drifter("Ash", f"{ASH}, medium armor, specialize sneak")
    card = await table.ann.act("sneak 3 +1", 10)
    explained = await table.ann.tap(card, "More")
    assert explained.message.id == card.message.id
    for term in [
        "own cost is 3",
        "+1: armor",
        "−1: Swiftness 1",
        "−2: the round's",
        "Exploration 18 + 2 armor",
    ]:
        assert term in explained
    assert "Sneak uses Swiftness unless you name another (house rule)" in explained
    assert (await table.bo.tap(card, "More")).private
    assert (await table.ann.tap(explained, "Less")).text == card.text


async def test_amending_a_cost_keeps_the_die_and_settles_the_difference(table, ann):
    card = await ann.tap(await ann.act("lift 7", 14), "More")
    assert gauges(card).energy == (7, 10)
    card = await ann.fill(await ann.tap(card, "Amend cost"), "2")
    assert roll(card).has(who="Ash", action="Lift", total=15, outcome="Temperance", energy=(10, 10))
    form = await ann.tap(await ann.tap(card, "More"), "Amend cost")
    await refused(table, ann.fill(form, "two"), "number")
    card = await ann.fill(await ann.tap(card.now(), "Amend cost"), "15")
    assert roll(card).has(total=14, outcome="Temperance", energy=(-1, 10))
    assert "Fortitude save" in card.labels
