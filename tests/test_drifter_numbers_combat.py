"""Drifter's damage and Retaliation, at the edges where a rule's result changes."""

from random import Random

import pytest

from bot.rules.conditions import Condition
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.adversaries import add_foes
from bot.rules.drifter.board import distance, tile_words
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.fight import Fight, Fighter, Hit
from bot.rules.drifter.sheet import Deflector
from tests.test_drifter_numbers import FORTUNE, HOUSE, JUDGMENT, TEMPERANCE, rolled, sheet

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
    moves = ("get up", "strike", "vanguard", "dash attack", "awaken the ancients")
    assert [attacks.most_targets(sheet("delver, grit 3"), move) for move in moves] == [0, 1, 2, 3, 25]
    assert [attacks.most_targets(sheet(grit=grit), "dash attack") for grit in (0, 1)] == [1, 1]


def test_only_one_action_has_each_special_effect():
    moves = BOOK.moves.items()
    assert [key for key, move in moves if move.walks] == ["reposition"]
    for effect, only in (("mirrors", "mirror image"), ("vanguard", "vanguard"), ("respite", "safe respite")):
        assert [key for key, move in moves if getattr(move.fortune, effect)] == [only]


def test_the_most_that_an_action_does_is_what_it_does_on_fortune():
    assert BOOK.moves["dash attack"].fortune.steps == 2


@pytest.mark.parametrize("move", ["throw explosive", "dash attack"])
def test_the_highest_difficulty_among_the_targets_counts(move):
    now = fight("dirk, combat +1; bladebot, combat +3; tough dirk")
    assert attacks.aim(now, at(rolled(sheet(), move), *"123")).threshold == 18 + 3


def test_the_strongest_of_the_targets_retaliates():
    roll = attacks.aim(fight("dirk; bladebot; tough dirk"), at(rolled(sheet(), "throw explosive"), "east"))
    assert (roll.threat, roll.level) == ("Bladebot", 2)


def test_an_adversarys_condition_counts_the_other_way_and_the_best_off_target_decides():
    now = fight("2 dirks")
    for key, modifier in (("1", -2), ("2", -1)):
        now = now.with_foe(key, conditions=[Condition(name="dazed", modifier=modifier)])
    roll = rolled(sheet(), "dash attack")
    assert [attacks.aim(now, at(roll, *keys)).bonus for keys in ("1", "12")] == [2, 1]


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


@pytest.mark.parametrize(
    ("move", "keys", "doubt"),
    [
        ("strike", "2", "The target is 4 tiles away, and Strike needs the same tile."),
        ("dash attack", "12", "The target is 4 tiles away, and Dash Attack reaches 2 tiles."),
    ],
)
def test_the_farthest_target_is_the_one_pointed_out(move, keys, doubt):
    assert attacks.doubts(fight("dirk; bladebot west"), "ash", at(rolled(sheet(), move), *keys)) == [doubt]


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


def test_a_hit_is_named_for_its_level():
    names = [SCAR.but(level=level).name for level in (1, 2, 3, 4)]
    assert names == ["level 1 Scratch", "level 2 Scar", "level 3 Shatter", "level 4 Mortal"]
    assert SCAR.but(graze=True).name == "level 2 Scar (energy only)"


def test_stakes_are_the_whole_hit_on_judgment_its_energy_on_temperance_and_nothing_on_fortune():
    rolls = [rolled(sheet(), "reflex save, level 2", face) for face in (JUDGMENT, TEMPERANCE, FORTUNE)]
    assert [attacks.at_stake("ash", roll, "Bladebot") for roll in rolls] == [SCAR, SCAR.but(graze=True), None]
    assert attacks.at_stake("ash", rolled(sheet(), "reflex save", JUDGMENT)) is None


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


def test_plain_damage_meets_armor_and_a_deflector_and_takes_no_energy():
    held = sheet("warrior, light armor, energy 5")
    assert condition.damaged(held.but(deflector=Deflector(absorbs=3)), 6, HOUSE) == (held.but(health=10), 4)


@pytest.mark.parametrize(("worn", "off"), [("none", ""), ("light", "light armor")])
def test_armor_that_is_put_on_takes_the_place_of_what_was_worn(worn, off):
    assert condition.wearing(sheet(armor=worn), "Heavy Armour") == (sheet(armor="heavy"), off)


@pytest.mark.parametrize("thing", ["heavy rope", "bone armor", "none armor"])
def test_nothing_else_is_put_on(thing):
    assert condition.wearing(sheet(), thing) is None
