"""Whose turn it is in a Drifter fight, and what a round counts."""

from random import Random

from bot.rules.drifter import attacks
from bot.rules.drifter.adversaries import add_foes
from bot.rules.drifter.cost import Round
from bot.rules.drifter.fight import MOST_FIGHTERS, MOST_HITS
from tests.test_drifter_numbers import rolled, sheet
from tests.test_drifter_numbers_combat import SCAR, fight


def test_a_round_counts_actions_and_the_discount_but_no_save():
    now, held = fight(), sheet("warrior, specialize lift")
    for text in ("lift 1", "reflex save", "lift 1"):
        now = attacks.count_action(now, "ash", rolled(held, text))
    assert now.fighters["ash"].used == Round(actions=2, discount=2)


def test_turns_go_by_initiative_with_ties_to_players_and_a_new_round_starts_afresh():
    now = fight("2 dirks; bladebot").with_fighter("bo", initiative=10, used=Round(actions=2, discount=2))
    moments = []
    for _ in range(8):
        now = now.moved_on(())
        moments.append(now.moment)
        now = now.after(now.turn)
    turns = ("ash", "each Bladebot", "bo", "each Dirk")
    assert moments == [(number, key) for number in (1, 2) for key in turns]
    assert now.fighters["bo"].used == Round()


def test_a_vanguard_acts_first_and_draws_no_hit():
    now = fight().moved_on(()).with_vanguard(["bo"]).moved_on(())
    assert now.turn.character == "bo"
    assert not attacks.threaten(now, sheet(), SCAR.but(character="bo"))[0].hits


def test_a_turn_in_which_its_owner_has_acted_finishes_before_a_vanguard():
    now = fight().under_way("ash").with_vanguard(["bo"]).moved_on(())
    assert now.turn.character == "ash"
    assert fight().under_way("bo").with_vanguard(["bo"]).moved_on(()).turn.character == "bo"


def test_steps_last_only_for_the_turn():
    now = fight().with_fighter("ash", steps=2)
    assert now.after(now.turn).fighters["ash"].steps == 0


def test_someone_who_falls_finishes_a_turn_that_they_have_begun():
    assert fight().under_way("ash").moved_on(["ash"]).turn.character == "ash"
    assert fight().moved_on(["ash"]).turn.kind == "Dirk"


def test_whoever_leaves_takes_only_their_own_hits_along():
    others = SCAR.but(character="bo")
    assert fight().but(hits=[SCAR, others]).without("ash").hits == (others,)


def test_a_newcomer_shares_the_turn_of_its_kind():
    now, _ = add_foes(fight("dirk, initiative 3").with_foe("1", acted=True), "dirk", Random(0))
    assert (now.foes["2"].initiative, now.foes["2"].acted) == (3, True)


def test_a_faster_newcomer_goes_first_only_while_the_fight_is_being_set_up():
    turns = []
    for started in (False, True):
        now, _ = add_foes(fight().but(started=started).moved_on(()), "bladebot, initiative 30", Random(0))
        turns.append(now.moved_on(()).turn.key)
    assert turns == ["each Bladebot", "ash"]


def test_an_action_a_vanguard_or_the_end_of_a_turn_ends_the_setting_up():
    now = fight().but(started=False)
    assert all(each.started for each in (now.under_way("bo"), now.with_vanguard(["bo"]), now.after(now.turn)))


def test_a_vanguard_goes_before_a_turn_that_has_only_just_come():
    now = fight().under_way("ash")
    now = now.after(now.turn).moved_on(())
    assert (now.turn.kind, now.with_vanguard(["bo"]).moved_on(()).turn.character) == ("Dirk", "bo")


def test_only_the_one_who_leaves_is_gone():
    now = fight("2 dirks").without("ash").without("1")
    assert (list(now.fighters), list(now.foes)) == (["bo"], ["2"])


def test_a_fight_holds_as_many_as_the_manual_says():
    assert (MOST_FIGHTERS, MOST_HITS) == (12, 100)


def test_a_kind_is_one_however_it_is_spelled():
    now = fight("Rat, level 1, health 2; RAT, level 1, health 2")
    assert [turn.key for turn in now.order] == ["ash", "each Rat", "bo"]
