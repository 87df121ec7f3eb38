"""What a Journey sheet starts with, may hold and can buy."""

import pytest

from bot.rules.journey import advance, stats
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.builder import build
from bot.rules.journey.sheet import JourneySheet, fitted, with_defaults
from bot.rules.refusal import Refusal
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
    with pytest.raises(Refusal, match="1 XP is missing"):
        advance.buy(held.but(xp=4), what, HOUSE)


@pytest.mark.parametrize("what", ["melee d10", "melee d6", "melee +4", "melee +2"])
def test_no_step_can_be_skipped(what):
    with pytest.raises(Refusal, match="one step"):
        advance.buy(sheet("melee d6+2, potential 5, xp 100"), what, HOUSE)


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
    held = JourneySheet.model_validate(with_defaults(given, HOUSE))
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
