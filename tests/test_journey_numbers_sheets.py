"""What a Journey sheet starts with, may hold and can buy."""

import pytest

from bot.rules.journey import advance, stats
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.builder import build
from bot.rules.journey.sheet import JourneySheet, fitted, with_defaults
from bot.rules.refusal import Refusal, Unclear
from bot.rules.steps import replay
from tests.test_journey_numbers import HOUSE, check, sheet

POOLS_GIVEN = ["human", "mental", "physical"]


def step(*answers, house=HOUSE):
    return replay(build(house), [*POOLS_GIVEN, *answers])[0]


def test_the_pools_are_eighteen_fourteen_and_ten():
    assert [step(*["done", "lose"] * passed).question for passed in range(3)] == [
        "Mental: 18 points left.",
        "Physical: 14 points left.",
        "Spiritual: 10 points left.",
    ]


def test_the_builder_lists_each_races_dice():
    assert next(build(HOUSE)).lines == ["Human: all d4", "Lynae: Strength d2, Dexterity d6, the rest d4"]


@pytest.mark.parametrize(("alternate", "short"), [(0, "Wis"), (1, "Ins")])
def test_each_attribute_has_a_row_with_its_die_and_its_modifier(alternate, short):
    first = step(house=JourneyHouse(changed={"alternate_names": alternate}))
    assert list(first.options.values())[4:6] == [f"{short} d6 · 3 pts", f"{short} +1 · 2 pts"]
    assert first.width == 2


def test_moving_on_names_the_loss_only_when_nothing_more_can_be_bought():
    spent = [[], ["wisdom die"] * 4, ["wisdom die"] * 3 + ["perception die", "wisdom modifier"]]
    labels = [step(*answers).options["done"] for answers in spent]
    assert labels == ["Move on", "Move on", "Move on and lose 1 point"]


def test_a_die_step_costs_its_new_rank_and_a_pool_can_be_spent_to_nothing():
    left = [step(*["wisdom die"] * steps).question for steps in (1, 2, 3, 4)]
    assert left == [f"Mental: {points} points left." for points in (15, 11, 6, 0)]
    assert step(*["wisdom die"] * 4, "done", *["done", "lose"] * 2) == sheet("wis d12")
    assert "12 points" in step("wisdom die", house=JourneyHouse(changed={"die_step_price": 2})).question


def test_a_modifier_step_costs_its_xp_price_up_to_potential():
    house = JourneyHouse(changed={"starting_potential": 2})
    one, two = (step(*["wisdom modifier"] * steps, house=house) for steps in (1, 2))
    assert (one.question, two.question) == ("Mental: 16 points left.", "Mental: 12 points left.")
    assert "wisdom modifier" not in two.options


@pytest.mark.parametrize(
    ("what", "price", "shown", "pool"),
    [
        ("melee die", 9, "d6 → d8", "d8+2"),
        ("melee d8", 9, "d6 → d8", "d8+2"),
        ("melee modifier", 9, "+2 → +3", "d6+3"),
        ("melee +3", 9, "+2 → +3", "d6+3"),
        ("melee +1", 9, "+2 → +3", "d6+3"),
    ],
)
def test_a_purchase_is_one_step_and_own_xp_counts_toward_it(what, price, shown, pool):
    held = sheet("melee d6+2, melee xp 4, potential 5, xp 5")
    after, bought = advance.buy(held, what, HOUSE)
    assert (bought.price, bought.step, after) == (price, shown, sheet(f"melee {pool}, potential 5, xp 0"))
    with pytest.raises(Refusal, match="With XP 4 and 4 of its own, 1 XP is missing"):
        advance.buy(held.but(xp=4), what, HOUSE)


@pytest.mark.parametrize("what", ["melee d10", "melee d6", "melee +4", "melee +2"])
def test_no_step_can_be_skipped(what):
    with pytest.raises(Refusal, match="one step"):
        advance.buy(sheet("melee d6+2, potential 5, xp 100"), what, HOUSE)


def test_a_feature_alone_is_asked_about_with_the_steps_that_can_be_bought():
    for xp, steps in ((30, ["strength die", "strength modifier"]), (29, ["strength modifier"])):
        with pytest.raises(Unclear, match="die or its modifier") as raised:
            advance.buy(sheet(xp=xp), "str", HOUSE)
        assert [text for _, text in raised.value.readings] == steps
    with pytest.raises(Refusal, match=r"29 XP is missing.* 1 XP is missing"):
        advance.buy(sheet(xp=1), "str", HOUSE)


def test_a_modifier_that_is_already_over_potential_rises_no_further():
    with pytest.raises(Refusal, match="Potential 1 is the cap"):
        advance.buy(sheet("str d4+2"), "str modifier", HOUSE)


def test_a_skills_first_rank_gives_a_d2():
    after, bought = advance.buy(sheet(), "dodge die", HOUSE)
    assert (bought.step, after) == ("untrained → d2", sheet("dodge d2, xp 17"))


def test_the_ladder_ends_at_ten_d12():
    held, _ = advance.buy(sheet("melee 9d12+d10, xp 999"), "melee die", HOUSE)
    assert held.skills == sheet("melee 10d12").skills
    with pytest.raises(Refusal, match="limit"):
        advance.buy(held, "melee die", HOUSE)


@pytest.mark.parametrize("dice", ["2d4", "d8+d2", "10d12+d2"])
def test_a_feature_holds_only_dice_on_the_ladder(dice):
    with pytest.raises(Refusal, match="not on the ladder"):
        sheet(f"melee {dice}")


@pytest.mark.parametrize("dice", ["d3", "d14", "0d6", "21d6", "20d6+d4", "d6-d4"])
def test_an_opponents_pool_is_up_to_twenty_of_the_ladders_dice(dice):
    assert len(check(sheet(), "str vs 19d6+d4").opposition.pool.sides) == 20
    with pytest.raises(Refusal, match="does not fit a pool"):
        check(sheet(), f"str vs {dice}")


def test_a_modifier_after_a_comma_is_the_rollers():
    roll = check(sheet(), "str vs d6, +2")
    assert (roll.pool.modifier, roll.opposition.pool.modifier) == (2, 0)


def test_potential_can_be_lowered_only_as_far_as_the_highest_modifier():
    held = sheet("melee d4+2, potential 4")
    assert [stats.adjust(held, "potential", by, HOUSE).potential for by in (-1, -2)] == [3, 2]
    with pytest.raises(Refusal, match="over Potential 1"):
        stats.adjust(held, "potential", -3, HOUSE)


def test_a_counter_goes_down_to_zero_and_no_further():
    assert stats.adjust(sheet(), "xp", -20, HOUSE).xp == 0
    with pytest.raises(Refusal, match="below 0"):
        stats.adjust(sheet(), "xp", -21, HOUSE)


def test_a_sheet_over_potential_is_brought_back_to_it():
    allowed = sheet("str d4+1, melee d4+1, speed d4+1")
    assert fitted(allowed, HOUSE) == (allowed, [])
    fit, faults = fitted(sheet("str d4+2, melee d4+2, speed d4+2"), HOUSE)
    assert (fit, len(faults)) == (allowed, 3)


def test_what_a_file_leaves_out_is_as_its_race_has_it():
    given = {"race": "lynae", "attributes": {"Agi": {"modifier": 1}}, "skills": {"melee": {"rank": 2}}}
    held = JourneySheet.from_fields(with_defaults(given, HOUSE))
    assert held == sheet("lynae, str d2, dex d6+1, melee d4")


def test_potential_cannot_be_lowered_by_one_under_a_modifier_at_the_cap():
    held = sheet("str d4+1")
    with pytest.raises(Refusal, match="over Potential 0"):
        stats.adjust(held, "potential", -1, HOUSE)
    assert stats.adjust(held, "xp", -20, HOUSE).xp == 0


def test_a_weapon_is_dice_alone_or_none():
    assert [sheet(f"weapon {dice}").weapon_rank for dice in ("d8", "none")] == [4, 0]
    with pytest.raises(Refusal, match="dice alone"):
        sheet("weapon d8+1")


def test_hp_may_be_set_to_its_maximum_and_no_higher():
    assert stats.edit(sheet(hp_lost=3), "hp 4", HOUSE) == sheet()
    with pytest.raises(Refusal, match="maximum of 4"):
        sheet("hp 5")


def test_a_skills_name_starts_with_a_letter_and_is_new():
    held = sheet(skills={name: {"attribute": "int"} for name in ("x ray", "3d art", "agility")})
    fit, faults = fitted(held.but(traits={"charm": {}}), HOUSE)
    assert (list(fit.skills), fit.traits) == (["x ray"], {})
    assert [fault.partition(": ")[2] for fault in faults] == [
        "use stamina, ego, speed or endurance",
        *["start with a letter, and use a new name"] * 2,
    ]


def test_a_tables_own_skills_and_races_name_attributes_and_ranks_on_the_ladder():
    races = {
        "golem": {"strength": 60, "luck": 0},
        "titan": {"strength": 61, "luck": 2},
        "shade": {"strength": -1},
        "elf": {"grace": 3},
    }
    house = JourneyHouse(extra_skills={"cooking": "wisdom", "dance": "grace"}, extra_races=races)
    assert house.faulty_extras() == ["dance", "titan", "shade", "elf"]


@pytest.mark.parametrize("facet", ["grace", "power"])
def test_each_facet_has_exactly_one_attribute_for_each_aspect(facet):
    beauty = BOOK.attributes["strength"].but(facet=facet)
    with pytest.raises(ValueError, match="exactly one attribute"):
        BOOK.but(attributes=BOOK.attributes | {"beauty": beauty})
