"""Drifter's damage, Retaliation and rounds, at the edges where a rule's result changes."""

from random import Random

import pytest

from bot.rules.drifter import attacks, condition
from bot.rules.drifter.adversaries import add_foes, read_stats
from bot.rules.drifter.board import distance, tile_words
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.cost import Round
from bot.rules.drifter.fight import Fight, Fighter, Hit
from bot.rules.drifter.sheet import Deflector
from bot.rules.words import Reader
from tests.test_drifter_numbers import FORTUNE, JUDGMENT, TEMPERANCE, rolled, sheet

SCAR = Hit(character="ash", source="Bladebot", level=2)


def fight(foes="dirk", tile="east"):
    """Ash goes before the adversaries, and Bo after them."""
    fighters = {"ash": Fighter(initiative=20, tile=tile), "bo": Fighter(initiative=1)}
    return add_foes(Fight(fighters=fighters), foes, Random(0))[0]


def at(roll, *targets):
    return roll.but(request=roll.request.but(targets=targets))


def landed(before, held, text, targets, *dice):
    return attacks.land(before, "ash", held, at(rolled(held, text, *dice), *targets))


@pytest.mark.parametrize(
    ("move", "dealt"),
    [
        ("strike", [1, 5, 7]),
        ("blast", [1, 5, 7]),
        ("throw explosive", [1, 2, 3]),
        ("impale", [3, 8, 13]),
        ("impale, swiftness", [4, 9, 14]),
        ("dash attack", [1, 5, 9]),
    ],
)
def test_damage_on_each_outcome(move, dealt):
    held = sheet("warrior, weapon 5, vigor 3, swiftness 4")
    assert [attacks.damage(held, rolled(held, move, face)) for face in (JUDGMENT, TEMPERANCE, 20)] == dealt


def test_a_negative_score_never_heals_the_target():
    held = sheet("warrior, vigor -2")
    assert attacks.damage(held, rolled(held, "impale", JUDGMENT)) == 0


def test_an_enhancement_counts_once_for_each_action_that_uses_the_weapon():
    held, dealt = sheet(enhanced=(1, -1)), []
    for move in ("throw explosive", "strike", "strike", "strike"):
        roll = rolled(held, move, FORTUNE)
        dealt.append(attacks.damage(held, roll))
        held = attacks.wear_weapon(held, roll)
    assert dealt == [3, 5, 3, 4]


def test_how_many_an_action_may_target():
    moves = ("get up", "strike", "vanguard", "dash attack")
    assert [attacks.most_targets(sheet("delver, grit 3"), move) for move in moves] == [0, 1, 2, 3]
    assert attacks.most_targets(sheet("delver, grit 1"), "dash attack") == 1


def test_an_explosive_hits_each_enemy_on_one_tile():
    after, _ = landed(fight("2 dirks; bladebot, tile heat"), sheet(), "throw explosive", ["1"], FORTUNE)
    assert [foe.health for foe in after.foes.values()] == [3, 3, 12]


@pytest.mark.parametrize(("weapon", "left"), [(5, 1), (6, 0), (7, 0)])
def test_an_adversary_falls_at_zero_health(weapon, left):
    after, [struck] = landed(fight(), sheet(weapon=weapon), "strike", ["1"], TEMPERANCE)
    assert (after.foes["1"].health, struck.falls, struck.last) == (left, not left, not left)
    assert (after.foes["1"].tile, struck.pushed_to) == ("east", "")


@pytest.mark.parametrize(("nerve", "shares"), [(2, [2, 2, 2]), (3, [3, 3, 2])])
def test_the_ancients_share_twice_nerve_and_two(nerve, shares):
    _, struck = landed(fight("3 dirks"), sheet("wielder", nerve=nerve), "awaken the ancients", "123")
    assert [each.damage for each in struck] == shares


def test_gale_dash_moves_in_and_pushes_enemies_a_tile():
    held = sheet("versifier, swiftness 2")
    after, (struck, moved) = landed(fight("dirk, tile heat", "west"), held, "gale dash", ["heat"])
    assert (after.fighters["ash"].tile, moved.tile, after.foes["1"].health) == ("heat", "heat", 2)
    assert after.foes["1"].tile == struck.pushed_to in ("northeast", "southeast")


def test_a_move_goes_to_the_tile_named_or_leaves_steps_to_walk():
    after, _ = landed(fight(), sheet(), "reposition", ["northeast"])
    assert (after.fighters["ash"].tile, after.fighters["ash"].steps) == ("northeast", 0)
    after, _ = landed(after, sheet(), "reposition", [])
    after, _ = landed(after, sheet("delver"), "dash attack", ["1"], FORTUNE)
    assert (after.fighters["ash"].tile, after.fighters["ash"].steps) == ("northeast", 3)


def test_distances_north_and_south():
    assert [distance("north", tile) for tile in ("north", "northwest", "heat", "south")] == [0, 1, 2, 4]


def test_a_tile_between_the_points_has_three_names():
    assert {tile_words("tile")[name].key for name in ("northwest", "north west", "nw")} == {"northwest"}


@pytest.mark.parametrize(
    ("move", "tile", "doubted"),
    [
        ("strike", "east", 0),
        ("strike", "northeast", 1),
        ("impale", "east", 0),
        ("impale", "northeast", 0),
        ("impale", "heat", 1),
        ("blast", "west", 0),
    ],
)
def test_a_target_out_of_reach_is_pointed_out(move, tile, doubted):
    assert len(attacks.doubts(fight(tile=tile), "ash", at(rolled(sheet(), move), "1"))) == doubted


def test_only_a_reaction_belongs_outside_ones_turn():
    assert [len(attacks.doubts(fight(), who, rolled(sheet(), "strike"))) for who in ("ash", "bo")] == [0, 1]
    assert not attacks.doubts(fight(), "bo", rolled(sheet(), "reflex save"))


def test_the_ancients_cover_two_tiles():
    spread = fight("dirk; bladebot, tile heat; tough dirk, tile north")
    roll = rolled(sheet("wielder"), "awaken the ancients")
    assert [len(attacks.doubts(spread, "ash", at(roll, *keys))) for keys in ("1", "12", "123")] == [0, 0, 1]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("strike", [True, True, False]),
        ("impale", [True, False, False]),
        ("defend save", [True, True, False]),
        ("dash attack", [False] * 3),
        ("intimidate 0", [False] * 3),
    ],
)
def test_which_outcomes_draw_a_hit(text, drawn):
    roll = attacks.aim(fight(), at(rolled(sheet(), text), "1"))
    assert [attacks.draws_hit(roll.but(dice=(face,))) for face in (JUDGMENT, TEMPERANCE, FORTUNE)] == drawn


@pytest.mark.parametrize(
    ("text", "face", "health"),
    [("strike", TEMPERANCE, 2), ("defend save", JUDGMENT, 2), ("defend save", TEMPERANCE, 0)],
)
def test_a_hit_has_its_adversarys_level_and_a_tempered_save_takes_only_energy(text, face, health):
    roll = attacks.aim(fight("bladebot"), at(rolled(sheet(), text, face), "1"))
    assert attacks.hit_drawn("ash", roll).usual == Mix(health=health, energy=3)


def test_mirror_image_ignores_two_hits():
    now, waiting = fight(), []
    held, _ = condition.reap(sheet("versifier"), rolled(sheet("versifier"), "mirror image"))
    for _ in range(3):
        now, held, _ = attacks.threaten(now, held, SCAR)
        waiting.append(len(now.hits))
    assert waiting == [0, 0, 1]


@pytest.mark.parametrize(("face", "blocked"), [(JUDGMENT, [5]), (TEMPERANCE, [6]), (FORTUNE, [])])
def test_take_a_hit_blocks_by_the_shield_on_top_of_an_earlier_block(face, blocked):
    held, before = sheet(shield=3), fight().but(hits=[SCAR.but(blocked=1)])
    after, _ = attacks.react(before, "bo", held, at(rolled(held, "take a hit", face), "ash"), "Ash")
    assert [hit.blocked for hit in after.hits] == blocked


def test_last_second_escapes_one_hit_of_ones_own():
    others, later = SCAR.but(character="bo"), SCAR.but(level=1)
    before = fight().but(hits=[others, SCAR, later])
    after, _ = attacks.react(before, "ash", sheet(), rolled(sheet(), "last second"), "Ash")
    assert after.hits == (others, later)


def test_a_block_answers_an_allys_health_damage_and_an_escape_any_hit_on_oneself():
    graze = SCAR.but(graze=True)
    now = fight().but(hits=[SCAR, graze, SCAR.but(character="bo")])
    assert attacks.answerable(now, "bo", BOOK.moves["take a hit"]) == [SCAR]
    assert attacks.answerable(now, "ash", BOOK.moves["last second"]) == [SCAR, graze]


@pytest.mark.parametrize(
    ("health", "stopped", "lost"),
    [(7, (1, 2, 2), 3), (4, (1, 2, 1), 1), (3, (1, 2, 0), 0), (2, (1, 1, 0), 0), (0, (0, 0, 0), 0)],
)
def test_a_block_armor_and_a_deflector_lessen_health_damage_in_that_order(health, stopped, lost):
    held = sheet("warrior, medium armor", health=10, deflector=Deflector(absorbs=2, backlash=1))
    after, ended = condition.take_hit(held, "Ash", SCAR.but(blocked=1), Mix(health=health, energy=3))
    assert (ended.blocked, ended.armor, ended.deflected) == stopped
    assert (after.health, after.energy, after.deflector is None) == (10 - lost, 7, bool(ended.deflected))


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


def test_an_adversary_of_ones_own_may_have_any_of_the_four_levels():
    foes = fight("Rat, level 1, health 1; Warden, level 4, health 20").foes.values()
    assert [(foe.level, foe.health, foe.initiative) for foe in foes] == [(1, 1, 10), (4, 20, 13)]


@pytest.mark.parametrize(("change", "left"), [("+2", 8), ("-2", 4), ("-9", 0), ("0", 0)])
def test_an_adversarys_health_is_changed_by_a_signed_number_down_to_zero(change, left):
    assert read_stats(Reader(f"health {change}", hint=""), 6) == {"health": left}
