"""Journey's checks, effects and ticks, at the edges where a rule's result changes."""

from random import Random

import pytest

from bot.rules.journey import effects, stats
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.ladder import Pool
from bot.rules.journey.request import read_request
from bot.rules.journey.roll import learn, modified, oppose, prepare, xp_earned
from bot.rules.journey.sheet import MOST_SKILLS
from bot.rules.journey.ticks import MOST_FIGHTERS, Place, Track, tick_cost
from bot.rules.values import MOST_COUNT

HOUSE = JourneyHouse()


def sheet(text="", **changes):
    return stats.create(text, HOUSE).but(**changes)


def check(held, text, *faces):
    return prepare(held, read_request(text, held, HOUSE, {}), HOUSE).but(faces=faces)


def test_each_die_shows_one_to_its_sides():
    dice, roll = Random(0), check(sheet("str d6"), "str vs d4")
    throws = [roll.thrown(dice) for _ in range(100)]
    assert {each.total for each in throws} == {1, 2, 3, 4, 5, 6}
    assert {each.opposition.total for each in throws} == {1, 2, 3, 4}
    assert {roll.lucky(1, 6, dice).total for _ in range(100)} == {1, 2, 3, 4, 5, 6}


def test_a_check_adds_every_die_and_modifier_and_meeting_the_tn_succeeds():
    held = sheet("melee d6+1, str d4+2, potential 2")
    rolls = [check(held, f"melee +4, tn {tn}", 5, 3).but(luck=[(6, 2)]) for tn in (16, 17, 18)]
    assert [(roll.total, roll.success) for roll in rolls] == [(17, True), (17, True), (17, False)]
    assert check(held, "melee", 5, 3).success is None


def test_the_defender_wins_a_tie():
    roll = check(sheet("str d8"), "str vs d4+2")
    roll = roll.but(opposition=roll.opposition.but(faces=(3,), luck=[(6, 1)]))
    assert [roll.but(faces=(face,)).success for face in (6, 7)] == [False, True]


def test_taking_the_minimum_or_the_average_rounded_down_throws_nothing_and_earns_nothing():
    held = sheet("melee d6, str d4+1, dex d6")
    rolls = [check(held, text).thrown(Random(0)) for text in ("melee minimum", "melee avg", "dex avg")]
    assert [roll.total for roll in rolls] == [3, 7, 3]
    assert not any(roll.faces or roll.changeable or xp_earned(roll, "human") for roll in rolls)


@pytest.mark.parametrize(
    ("text", "chance"),
    [("str", None), ("str tn 4", 1 / 4), ("str vs 2", 2 / 4), ("str avg tn 2", 1), ("str avg tn 3", 0)],
)
def test_the_chance_of_success(text, chance):
    assert check(sheet(), text).chance() == chance


@pytest.mark.parametrize(
    ("text", "defence", "resists", "harms"),
    [
        ("melee", "", "d10 + d4", "hp"),
        ("firearms", "dodge", "d8 + d4", "hp"),
        ("diplomacy", "", "d6 + d2", "ego"),
        ("diplomacy", "wisdom", "d12", "ego"),
        ("diplomacy", "dodge", "d8 + d4", "ego"),
        ("wis", "", "d12", ""),
    ],
)
def test_an_attack_meets_the_best_defence_and_anything_else_its_like(text, defence, resists, harms):
    defender = sheet("dodge d8, parry d10, diplomacy d2, cha d6, wis d12")
    roll = check(sheet(), text)
    roll = oppose(roll.but(request=roll.request.but(defence=defence)), "Duke", defender, HOUSE)
    assert (str(roll.opposition.pool), roll.harms) == (resists, harms)


@pytest.mark.parametrize("key", ["strength", "stamina", "melee", "dodge"])
def test_xp_earned_by_use_goes_to_the_feature_named(key):
    held = sheet("melee d6, melee xp 4")
    roll = check(held, key)
    after, earned = learn(held, roll.but(faces=roll.pool.sides), HOUSE)
    before = held.feature(key)
    assert (earned, after.feature(key).xp, after.feature(key).rank) == (3, before.xp + 3, before.rank)
    assert learn(held, roll.but(faces=[1] * len(roll.pool.sides)), HOUSE) == (held, 0)


def test_strength_adds_to_melee_damage_and_not_to_a_shot():
    held = sheet("weapon d6, str d8+1")
    assert effects.damage_pool(held, "melee") == Pool(sides=(8, 6), modifier=1)
    assert effects.damage_pool(held, "ranged") == Pool(sides=(6,))


def test_capacity_speed_and_sight_never_go_below_nothing():
    held = sheet("str d2-5, dex d2-5, per d2-5")
    assert (effects.capacity(held), effects.speed(held, 0, HOUSE), effects.sight(held, HOUSE)) == (0, 0, 0)


def test_an_odd_speed_is_halved_to_a_whole_number():
    assert effects.speed(sheet("dex d10"), 5, HOUSE) in (2, 3)


def test_luck_points_follow_the_tables_rate():
    assert effects.maximum(sheet("luck d6"), "luck", JourneyHouse(changed={"luck_per_rank": 2})) == 6


@pytest.mark.parametrize(("damage", "left", "scars"), [(4, 6, 0), (5, 5, 1), (6, 4, 1), (11, 0, 1)])
def test_one_hit_of_half_the_maximum_leaves_a_wound_or_a_disgrace(damage, left, scars):
    held = sheet("con d10, spirit d10, luck d12+d8")
    hurt, shamed, unlucky = (stats.adjust(held, gauge, -damage, HOUSE) for gauge in ("hp", "ego", "luck"))
    assert (effects.left(hurt, "hp", HOUSE), hurt.wounds, hurt.disgrace) == (left, scars, 0)
    assert (effects.left(shamed, "ego", HOUSE), shamed.wounds, shamed.disgrace) == (left, 0, scars)
    assert (effects.left(unlucky, "luck", HOUSE), unlucky.wounds, unlucky.disgrace) == (left, 0, 0)


def test_healing_counts_from_zero_and_stops_at_the_maximum():
    fallen = stats.adjust(sheet("con d10"), "hp", -15, HOUSE)
    healed = [stats.adjust(fallen, "hp", amount, HOUSE) for amount in (0, 3, 12)]
    assert [effects.left(each, "hp", HOUSE) for each in healed] == [0, 3, 10]
    assert fallen.hp_lost == 10
    assert effects.left(stats.edit(fallen, "con d4", HOUSE), "hp", HOUSE) == 0


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("hp 1, ego 1, wounds 1", []),
        ("hp 0", ["at 0 HP"]),
        ("ego 0", ["concedes"]),
        ("wounds 2", ["fatally wounded"]),
        ("wounds 3", ["fatally wounded"]),
        ("con d2, wounds 1", ["fatally wounded"]),
        ("con d2-3", []),
    ],
)
def test_what_is_reported_to_the_narrator(text, states):
    assert effects.states(sheet(text), HOUSE) == states


def test_a_rest_refills_luck_and_heals_if_the_table_says_so():
    worn = sheet(hp_lost=2, ego_lost=2, luck_spent=2, wounds=1)
    assert effects.rest(worn, HOUSE, respite=False) == sheet(wounds=1)
    harsh = JourneyHouse(changed={"rest_heals": 0})
    assert effects.rest(worn, harsh, respite=False) == worn.but(luck_spent=0)


@pytest.mark.parametrize(
    ("text", "decays"),
    [
        ("melee d4", False),
        ("melee d6", True),
        ("melee d6, melee xp 2", True),
        ("melee d6, melee xp 3", False),
    ],
)
def test_a_skill_above_intelligence_decays_unless_it_holds_its_first_ranks_price(text, decays):
    _, marked = effects.cycle(sheet(text), "Mira", HOUSE)
    assert [each.upkeep for each in marked] == [3] * decays


@pytest.mark.parametrize(
    ("wisdom", "rate", "ranks"),
    [("d2", 1, [3, 2, 2, 2, 2, 2]), ("d6", 1, [4, 4, 3, 3, 3, 2]), ("d4", 3, [4, 4, 4, 4, 4, 3])],
)
def test_a_skill_loses_a_rank_at_as_many_marks_as_wisdom_bears(wisdom, rate, ranks):
    held, house = sheet(f"melee d8, wis {wisdom}"), JourneyHouse(changed={"marks_per_wisdom": rate})
    for rank in ranks:
        held, _ = effects.cycle(held, "Mira", house)
        assert held.feature("melee").rank == rank


def test_a_skill_with_more_marks_than_wisdom_now_bears_decays():
    held = sheet("melee d8").with_feature("melee", marks=5)
    assert effects.cycle(held, "Mira", HOUSE)[0].feature("melee").rank == 3


def test_tick_costs_round_to_the_nearest():
    assert [tick_cost("full", speed, HOUSE) for speed in (1, 3, 5, 6, 9)] == [21, 17, 15, 14, 11]


def test_the_lowest_tick_acts_and_a_tie_goes_to_the_higher_speed():
    track = Track(fighters={"slow": Place(tick=5), "fast": Place(tick=5), "late": Place(tick=6)})
    speeds, moments = {"slow": 2, "fast": 4, "late": 9}, []
    for _ in range(4):
        track = track.moved_on(speeds)
        moments.append(track.moment)
        track = track.with_fighter(track.acting, spent=8).but(acting="")
    assert moments == [(5, "fast"), (5, "slow"), (6, "late"), (13, "fast")]


def test_someone_who_returns_acts_no_earlier_than_the_present_tick():
    track = Track(fighters={"back": Place(tick=2), "other": Place(tick=12)}, acting="", now=9)
    assert track.moved_on({"back": 4, "other": 4}).moment == (9, "back")


def test_a_turn_under_way_finishes_before_a_lower_tick():
    track = Track(fighters={"mira": Place(tick=9, spent=8), "fast": Place(tick=9)}, acting="mira", now=9)
    assert track.moved_on({"mira": 2, "fast": 9}) == track
    assert list(track.without("mira").fighters) == ["fast"]


def test_a_reroll_throws_the_pool_again_and_is_counted():
    roll, dice = check(sheet(), "str", 1), Random(0)
    assert {(each.total, each.rerolls) for each in (roll.rerolled(dice) for _ in range(50))} == {
        (face, 1) for face in (1, 2, 3, 4)
    }


@pytest.mark.parametrize(("key", "xp"), [("strength", 3), ("stamina", 3), ("melee", 0)])
def test_a_sheet_full_of_skills_still_earns_xp_for_what_it_has(key, xp):
    held = sheet(skills={f"craft {number}": {"attribute": "int"} for number in range(MOST_SKILLS)})
    assert learn(held, check(held, key, 4), HOUSE)[1] == xp


def test_one_hp_lost_of_two_is_a_wound():
    assert stats.adjust(sheet("con d2"), "hp", -1, HOUSE).wounds == 1


def test_a_throw_is_shown_die_by_die():
    pools = [Pool(sides=(8, 6), modifier=6), Pool(sides=(8, 6))]
    assert [pool.shown((5, 2)) for pool in pools] == ["d8 (5) + d6 (2) + 6", "d8 (5) + d6 (2)"]
    assert Pool(modifier=7).shown(()) == "7"


def test_the_ways_to_each_total_count_every_throw_once():
    assert Pool(sides=(4, 2), modifier=1).ways() == {3: 1, 4: 2, 5: 2, 6: 2, 7: 1}


def test_a_condition_counts_by_name_in_a_check_and_in_a_defence():
    roll = modified(check(sheet(), "melee"), [("bold", 1)])
    assert (str(roll.pool), roll.parts[-1]) == ("d4 + 1", "bold +1")
    defence = oppose(roll, "Duke", sheet("parry d6"), HOUSE, lambda *_: [("dazed", -2)]).opposition
    assert (str(defence.pool), defence.label) == ("d6 + d4 − 2", "Duke's Parry, dazed −2")


@pytest.mark.parametrize(("damage", "stopped", "lost"), [(1, 1, 0), (5, 2, 3)])
def test_armor_comes_off_damage(damage, stopped, lost):
    held = sheet("con d10, armor 2")
    assert effects.damaged(held, damage, HOUSE) == (held.but(hp_lost=lost), stopped)


def test_earned_xp_and_wounds_stop_at_the_most_that_a_sheet_holds():
    held = sheet(f"str xp {MOST_COUNT - 1}, wounds 99")
    assert learn(held, check(held, "str", 4), HOUSE)[0].feature("strength").xp == MOST_COUNT
    assert stats.adjust(held, "hp", -4, HOUSE).wounds == 99


def test_with_no_wisdom_a_skill_decays_at_its_first_mark():
    after, [decayed] = effects.cycle(sheet("melee d8, wis none"), "Mira", HOUSE)
    assert (after.feature("melee").rank, decayed.marks_borne) == (3, 1)


def test_a_newcomer_on_a_lower_tick_goes_first_while_the_track_is_being_set_up():
    track = Track(fighters={"mira": Place(tick=9), "new": Place(tick=5)}, started=False, acting="mira", now=9)
    assert track.moved_on({"mira": 4, "new": 4}).moment == (5, "new")


def test_it_is_no_ones_turn_if_no_one_can_act():
    assert Track(fighters={"mira": Place(tick=9)}).moved_on({}).acting == ""


def test_a_track_and_a_sheet_hold_as_many_as_the_manual_says():
    assert (MOST_FIGHTERS, MOST_SKILLS) == (42, 40)
