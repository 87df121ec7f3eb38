"""The worked examples of Drifter's rules, and properties of its arithmetic."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.drifter import stats
from bot.rules.drifter.adversaries import add_foes
from bot.rules.drifter.attacks import aim
from bot.rules.drifter.board import TILES, adjacent, distance
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.cost import Price, Round, components_needed, surcharge
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import read_request
from bot.rules.drifter.roll import Outcome, prepare
from bot.rules.words import named

HOUSE = DrifterHouse()


def rolled(sheet, request, *dice):
    return prepare(stats.create(sheet, HOUSE), read_request(request, HOUSE, {}), Round(), HOUSE).but(
        dice=dice
    )


@pytest.mark.parametrize(("score", "pay", "bonus"), [(4, 0, 1), (3, 0, 0), (2, 0, 0), (-1, 3, 0), (6, 0, 2)])
def test_the_score_comes_off_a_cost_of_two(score, pay, bonus):
    price = rolled(f"warrior, vigor {score}", "lift 2").price
    assert (price.pay, price.bonus) == (pay, bonus)


def test_a_six_takes_two_energy_at_grit_two_to_reach_temperance():
    roll = rolled("warrior", "lift 0", 6)
    steps = [roll, roll.boosted(1, 2), roll.boosted(2, 2)]
    assert [(each.total, each.outcome.label) for each in steps] == [
        (6, "Judgment"),
        (8, "Judgment"),
        (10, "Temperance"),
    ]


def test_outcomes_at_a_rating_of_eighteen():
    labels = [rolled("warrior", "lift 0", face).outcome.label for face in (8, 9, 17, 18)]
    assert labels == ["Judgment", "Temperance", "Temperance", "Fortune"]


def test_a_reroll_is_at_least_temperance():
    assert rolled("warrior", "lift 0", 5, 3).outcome is Outcome.TEMPERANCE


def test_heavy_armor_raises_exploration_and_weighs_on_swiftness_only():
    sheet = "warrior, exploration 16, heavy armor"
    assert rolled(sheet, "lift 1").threshold == 20
    assert rolled(sheet, "fight 1").threshold == 18
    assert [rolled(sheet, f"{skill} 1").price.pay for skill in ("lift", "sneak")] == [1, 3]


def test_a_shield_adds_to_reflex_and_defend():
    totals = [
        rolled("warrior, shield 2", f"{skill} save", 10).total for skill in ("reflex", "defend", "fortitude")
    ]
    assert totals == [12, 12, 10]


def test_difficulty_raises_the_threshold_of_its_own_discipline():
    fight, _ = add_foes(Fight(), "Warden, level 3, health 20, combat +2", Random(0))
    sheet, names = stats.create("warrior", HOUSE), named("target", {"1": "Warden"})
    thresholds = [
        aim(fight, prepare(sheet, read_request(text, HOUSE, names), Round(), HOUSE)).threshold
        for text in ("strike warden", "intimidate warden 1")
    ]
    assert thresholds == [20, 18]


def test_the_crafting_knack_saves_grit_components_down_to_one():
    sheet = stats.create("warrior, knack crafting", HOUSE)
    assert [components_needed(sheet, recipe) for recipe in ("enhance weapon", "deflector")] == [1, 2]


def test_initiative_is_nine_plus_level():
    fight, _ = add_foes(Fight(), "dirk; bladebot", Random(0))
    assert [foe.initiative for foe in fight.foes.values()] == [10, 11]


def test_each_further_action_costs_one_more():
    assert [surcharge(earlier, HOUSE) for earlier in range(4)] == [0, 1, 2, 3]


def test_the_board_is_a_diamond_around_the_heat():
    assert sorted(len(adjacent(tile)) for tile in TILES) == [2, 2, 2, 2, 3, 3, 3, 3, 4]
    assert (distance("west", "heat"), distance("west", "east")) == (2, 4)


def test_ready_made_characters_follow_the_creation_rules():
    sheets = [stats.create(text, HOUSE) for text in BOOK.ready_made.values()]
    assert [sheet.calling for sheet in sheets] == list(BOOK.classes)
    for sheet in sheets:
        assert sorted(sheet.abilities.values()) == [0, 1, 2, 3]
        assert sum(BOOK.disciplines[name].start - rating for name, rating in sheet.disciplines.items()) == 6
        assert len(sheet.specializations) == 3


@given(st.integers(0, 20), st.integers(-5, 10), st.integers(0, 3), st.integers(0, 2))
def test_a_cost_never_refunds_and_a_discount_is_never_a_bonus(cost, score, extra, allowance):
    price = Price(cost=cost, score=score, surcharge=extra, allowance=allowance)
    assert price.pay >= 0
    assert price.pay + price.discount == max(cost + extra - score, 0)
    assert price.bonus == max(score - cost - extra, 0) // 2


@given(st.integers(1, 20), st.integers(-9, 9), st.integers(10, 20), st.integers(1, 6), st.booleans())
def test_an_offered_boost_is_the_least_that_reaches_its_outcome(face, modifier, rating, rate, rerolled):
    roll = rolled(f"warrior, exploration {rating}", f"lift 0 {modifier:+}", *[1] * rerolled, face)
    least = {}
    for energy in range(40, 0, -1):
        least[roll.boosted(energy, rate).outcome] = energy
    assert roll.cheapest_boosts(rate) == {
        outcome: at for outcome, at in least.items() if outcome > roll.outcome
    }
