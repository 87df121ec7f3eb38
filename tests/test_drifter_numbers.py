"""Drifter's costs, rolls and recovery, at the edges where a rule's result changes."""

from random import Random

import pytest

from bot.rules.drifter import condition, stats
from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.cost import Round, components_needed, surcharge
from bot.rules.drifter.request import read_request, save_request
from bot.rules.drifter.roll import (
    Outcome,
    boost_rate,
    can_help,
    check_move,
    has_free_reroll,
    needs_die,
    prepare,
)
from bot.rules.drifter.sheet import Deflector
from bot.rules.refusal import Refusal
from bot.rules.values import MOST_COUNT

HOUSE = DrifterHouse()
FRESH = Round()
# A face for each outcome at a rating of 18.
JUDGMENT, TEMPERANCE, FORTUNE = 2, 12, 19


def sheet(text="warrior", **changes):
    return stats.create(text, HOUSE).but(**changes)


def rolled(held, text, *dice, used=FRESH):
    return prepare(held, read_request(text, HOUSE, {}), used, HOUSE).but(dice=dice)


def test_specializations_share_two_energy_a_round():
    held = sheet("warrior, specialize lift")
    paid = [rolled(held, "lift 5", used=Round(discount=used)).price.pay for used in range(4)]
    assert paid == [3, 4, 5, 5]
    assert rolled(held, "climb 5").price.pay == 5


def test_the_tables_surcharge_starts_with_the_third_action():
    house = DrifterHouse(changed={"later_surcharge": 3})
    assert [surcharge(earlier, house) for earlier in range(4)] == [0, 1, 4, 7]


def test_a_dash_without_a_skill_pays_only_the_surcharge():
    held = sheet("delver, swiftness 3")
    assert [rolled(held, "temporal tear", used=Round(actions=n)).price.pay for n in (0, 1)] == [0, 1]


def test_temporal_tear_takes_three_off_one_action():
    held, _ = condition.reap(sheet("delver"), rolled(sheet("delver"), "temporal tear"))
    for cost, left in ((5, 10), (3, 12)):
        paid = condition.pay(held, rolled(held, f"lift {cost}"))
        assert (paid.energy, rolled(paid, "lift 5").price.pay) == (left, 5)


def test_a_recipe_spends_its_components_and_needs_them_all():
    held = sheet("warrior, components 4")
    check_move(held, "deflector")
    assert condition.pay(held, rolled(held, "deflector 0")).components == 0
    with pytest.raises(Refusal, match="needs 4 components"):
        check_move(held.but(components=3), "deflector")
    assert components_needed(sheet("warrior, crafting"), "strike") == 0


def test_a_dash_needs_its_class_and_one_of_two_dashes():
    held = sheet()
    for _ in range(2):
        check_move(held, "impale")
        held = condition.pay(held, rolled(held, "impale"))
    check_move(held, "strike")
    with pytest.raises(Refusal, match="No dashes"):
        check_move(held, "impale")
    with pytest.raises(Refusal, match="Only a Warrior"):
        check_move(sheet("delver"), "impale")


def test_the_die_is_a_d20():
    roll, dice = rolled(sheet(), "lift 0"), Random(0)
    assert {roll.thrown(dice).total for _ in range(300)} == set(range(1, 21))


def test_everything_adds_to_the_last_die():
    roll = rolled(sheet("versifier, insight 4"), "heal, cost 0, +3", 2, 7)
    roll = roll.but(healing=1, conditions=[("dazed", -4)])
    assert roll.boosted(1, 2).boosted(1, 3, "Ash").boosted(2, 2).total == 7 + 2 + 3 + 1 - 4 + 3 * 2 + 3


def test_no_difficulty_moves_the_eight():
    roll = rolled(sheet("warrior, combat 10"), "fight 0").but(difficulty=-5)
    assert roll.threshold == 9
    assert [roll.but(dice=(face,)).outcome for face in (8, 9)] == [Outcome.JUDGMENT, Outcome.FORTUNE]


def test_lowering_an_outcome_takes_it_down_one_step():
    rolls = [rolled(sheet(), "lift 0", face).but(lowered=True) for face in (FORTUNE, TEMPERANCE, JUDGMENT)]
    assert [roll.outcome.label for roll in rolls] == ["Temperance", "Judgment", "Judgment"]


def test_no_free_boost_wins_back_a_lowered_outcome():
    assert rolled(sheet(), "lift 0", 18).but(lowered=True).cheapest_boosts(2) == {}


def test_a_point_comes_from_a_kept_one_or_twenty_or_a_lowered_outcome():
    roll = rolled(sheet(), "lift 0")
    assert [face for face in range(1, 21) if roll.but(dice=(face,)).earns_point] == [1, 20]
    assert [roll.but(dice=dice).earns_point for dice in ((), (1, 5), (5, 20))] == [False, False, True]
    assert roll.but(dice=(12,), lowered=True).earns_point


def test_chances_count_the_faces_of_each_outcome():
    roll = rolled(sheet(), "lift 0 +2")
    assert roll.chances() == [6 / 20, 9 / 20, 5 / 20]
    assert roll.chances(3) == [3 / 20, 9 / 20, 8 / 20]


def test_reposition_is_rolled_only_if_hindered_and_then_fails_on_judgment():
    texts = ("lift 0", "strike", "reposition", "reposition hindered")
    assert [needs_die(read_request(text, HOUSE, {})) for text in texts] == [True, True, False, True]
    assert [rolled(sheet(), "reposition hindered", face).result.steps for face in (8, 9)] == [0, 1]


def test_a_boost_adds_the_score_that_covers_the_ability_if_it_is_high_enough():
    held = sheet("warrior, grit 3, nerve 1")
    lift, cook = rolled(held, "lift 0"), rolled(held, "cook 0")
    assert [boost_rate(held, roll, HOUSE) for roll in (lift, cook)] == [3, 1]
    assert boost_rate(held, cook, DrifterHouse(changed={"least_boost_score": 2})) == 0


@pytest.mark.parametrize(("skill", "ally"), [("fight", "warrior"), ("cook", "delver"), ("lead", "versifier")])
def test_one_class_boosts_each_discipline_while_conscious(skill, ally):
    roll = rolled(sheet(), f"{skill} 0")
    assert [each for each in ("warrior", "delver", "versifier") if can_help(sheet(each), roll)] == [ally]
    assert not can_help(sheet(ally, unconscious=True), roll)


def test_a_specialized_skill_has_one_free_reroll():
    held = sheet("warrior, specialize lift")
    assert has_free_reroll(held, rolled(held, "lift 0"), HOUSE)
    assert not has_free_reroll(held, rolled(held, "climb 0"), HOUSE)
    assert not has_free_reroll(held.but(rerolls_used=1), rolled(held, "lift 0"), HOUSE)


def test_the_healing_knack_has_grit_points():
    held = sheet("warrior, healing")
    assert [held.but(healing_used=used).healing_left for used in range(4)] == [2, 1, 0, 0]
    assert sheet().healing_left == 0


@pytest.mark.parametrize(("energy", "cost", "owes"), [(2, 2, False), (2, 3, True), (-1, 1, True)])
def test_a_paid_action_that_ends_below_zero_needs_a_save(energy, cost, owes):
    held = sheet(energy=energy)
    paid = condition.pay(held, rolled(held, f"lift {cost}"))
    assert (paid.energy, paid.owes_save) == (energy - cost, owes)


def test_a_free_action_below_zero_needs_no_save():
    held = sheet("delver", energy=-1, hastened=3)
    assert not condition.pay(held, rolled(held, "lift 3")).owes_save


@pytest.mark.parametrize("save", ["fortitude save", "resolve save"])
def test_only_judgment_on_the_save_to_stay_conscious_knocks_out(save):
    held = sheet(energy=-1, owes_save=True)
    after = [condition.after_save(held, rolled(held, save, face)) for face in (8, 9, 18)]
    assert [each.unconscious for each in after] == [True, False, False]
    assert not any(each.owes_save for each in after)


@pytest.mark.parametrize(
    ("owes", "text"), [(True, "reflex save"), (True, "fortitude 0"), (False, "resolve save")]
)
def test_no_other_roll_is_the_save_to_stay_conscious(owes, text):
    held = sheet(energy=-1, owes_save=owes)
    assert condition.after_save(held, rolled(held, text, JUDGMENT)) == held


def test_boosting_a_failed_save_to_temperance_wakes():
    held = sheet(energy=-1, owes_save=True)
    failed = rolled(held, "resolve save", 6)
    fallen = condition.after_save(held, failed)
    after = [condition.after_change(fallen, failed, failed.boosted(energy, 2)) for energy in (1, 2)]
    assert [each.unconscious for each in after] == [True, False]


def test_zero_health_is_unconscious_until_healed():
    fallen = condition.gain_health(sheet(), -20)
    assert (fallen.health, fallen.unconscious) == (0, True)
    healed = condition.gain_health(fallen, 20)
    assert (healed.health, healed.unconscious) == (12, False)
    fainted = sheet(health=5, unconscious=True)
    assert [condition.with_health(fainted, to).unconscious for to in (4, 5, 6)] == [True, True, False]


@pytest.mark.parametrize(
    ("energy", "change", "left"), [(8, 5, 10), (3, -5, 0), (-2, -1, -2), (13, 1, 13), (13, -1, 12)]
)
def test_gains_of_energy_stop_at_the_maximum_and_damage_at_zero(energy, change, left):
    assert condition.gain_energy(sheet(energy=energy), change).energy == left


def test_energy_back_at_zero_needs_no_save():
    held = sheet(energy=-2, owes_save=True)
    assert [condition.gain_energy(held, gain).owes_save for gain in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("energy", "cost", "corrected"),
    [(10, 4, 1), (13, 4, 0), (3, 2, 3), (3, 2, 4), (3, 3, 4), (3, 5, 4), (3, 5, 3)],
)
def test_a_corrected_cost_leaves_the_sheet_as_if_that_had_been_paid(energy, cost, corrected):
    held = sheet(energy=energy)
    roll = rolled(held, f"lift {cost}")
    after = condition.refunded(condition.pay(held, roll), roll, cost - corrected)
    assert (after.energy, after.owes_save) == (energy - corrected, corrected > energy)


def test_a_correction_that_changes_no_payment_asks_for_no_second_save():
    saved = sheet(energy=-2)
    assert condition.refunded(saved, rolled(saved, "lift 3"), 0) == saved


@pytest.mark.parametrize(("energy", "most"), [(8, 10), (10, 10), (12, 12)])
@pytest.mark.parametrize("text", ["lift 3", "temporal tear, cost 3"])
def test_a_refund_passes_the_maximum_only_as_far_as_energy_did(text, energy, most):
    held = sheet("delver, max energy 10", energy=energy)
    assert condition.refunded(held.but(energy=9), rolled(held, text), 9).energy == most


@pytest.mark.parametrize(
    ("energy", "health", "refund", "wakes"),
    [(-1, 5, 1, True), (-1, 5, 2, True), (-2, 5, 1, False), (-1, 0, 1, False), (0, 5, 1, False)],
)
def test_a_refund_wakes_only_someone_who_then_never_ran_out(energy, health, refund, wakes):
    held = sheet(energy=energy, health=health, unconscious=True)
    assert condition.refunded(held, rolled(held, "lift 3"), refund).unconscious is not wakes


@pytest.mark.parametrize(
    ("face", "enhanced", "deflector"),
    [
        (FORTUNE, (2, 2, 2), Deflector(absorbs=3)),
        (TEMPERANCE, (1, 1), Deflector(absorbs=2)),
        (JUDGMENT, (1, -1), Deflector(absorbs=2, backlash=1)),
    ],
)
def test_what_each_recipe_makes(face, enhanced, deflector):
    assert condition.reap(sheet(), rolled(sheet(), "enhance weapon 0", face))[0].enhanced == enhanced
    assert condition.reap(sheet(), rolled(sheet(), "deflector 0", face))[0].deflector == deflector


@pytest.mark.parametrize(
    ("knack", "text", "face", "held"),
    [
        ("cooking", "forage 0", TEMPERANCE, 7),
        ("cooking", "forage 0", JUDGMENT, 5),
        ("cooking", "forage save", FORTUNE, 5),
        ("cooking", "track 0", FORTUNE, 5),
        ("brewing", "forage 0", FORTUNE, 5),
    ],
)
def test_a_cooks_forage_check_yields_nerve_ingredients(knack, text, face, held):
    cook = sheet(f"versifier, {knack}, ingredients 5")
    assert condition.reap(cook, rolled(cook, text, face))[0].ingredients == held


def test_a_cook_finds_no_more_than_a_sheet_can_hold():
    cook = sheet("versifier, cooking", ingredients=MOST_COUNT - 1)
    after, gained = condition.reap(cook, rolled(cook, "forage 0", FORTUNE))
    assert (after.ingredients, gained.amounts) == (MOST_COUNT, (1,))


def test_a_new_scene_restores_six_energy_and_what_is_counted_by_the_scene():
    spent = sheet(energy=1, dashes=0, rerolls_used=1, healing_used=2, hastened=3, mirrors=2)
    assert condition.new_scene(spent, HOUSE) == sheet(energy=7)
    assert [condition.new_scene(sheet(energy=energy), HOUSE).energy for energy in (5, 13)] == [10, 10]


def test_a_rest_restores_everything_and_a_safe_respite_three_energy_more():
    fallen = sheet(energy=-2, health=0, unconscious=True, owes_save=True)
    assert condition.rest(fallen, HOUSE, respite=False) == sheet()
    assert condition.rest(fallen, HOUSE, respite=True) == sheet(energy=13)


def test_a_save_costs_nothing_and_takes_no_bonus_from_the_score():
    held = sheet("warrior, vigor 6")
    roll = prepare(held, save_request("defend", HOUSE), Round(actions=2), HOUSE).but(dice=(10,))
    assert (condition.pay(held, roll), roll.total) == (held, 10)


def test_someone_woken_owes_no_save():
    assert condition.woken(sheet(energy=-1, unconscious=True, owes_save=True)) == sheet(energy=-1)
