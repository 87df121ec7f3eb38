"""The worked examples of Journey's rules, and properties of its arithmetic."""

import itertools
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.journey import advance, effects, stats
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.builder import build
from bot.rules.journey.ladder import Pool, dice_at, rank_of
from bot.rules.journey.request import read_request
from bot.rules.journey.roll import prepare, xp_earned
from bot.rules.journey.ticks import starting_tick, tick_cost
from bot.rules.refusal import Refusal
from bot.rules.steps import Step, replay

HOUSE = JourneyHouse()


def sheet(text):
    return stats.create(text, HOUSE)


def check(text, request):
    return prepare(sheet(text), read_request(request, sheet(text), HOUSE, {}), HOUSE)


@pytest.mark.parametrize(
    ("start", "what", "price"),
    [
        ("str d4+6", "str modifier", 14),
        ("str d4-3", "str modifier", 6),
        ("str d4-1", "str modifier", 2),
        ("melee d8+5", "melee die", 11),
        ("str d4", "str die", 30),
        ("stamina d4", "stamina die", 11),
        ("ego d4", "ego die", 8),
        ("dodge d4+1", "dodge modifier", 6),
    ],
)
def test_prices(start, what, price):
    assert advance.buy(sheet(f"{start}, potential 7, xp 100"), what, HOUSE)[0].xp == 100 - price


def test_three_modifier_steps_cost_twelve_and_need_potential_three():
    held = sheet("potential 3, xp 100")
    for _ in range(3):
        held, _ = advance.buy(held, "str modifier", HOUSE)
    assert (held.xp, held.feature("strength").modifier) == (88, 3)
    with pytest.raises(Refusal, match="Potential 3 is the cap"):
        advance.buy(held, "str modifier", HOUSE)


def test_ranks_past_the_d12_add_dice():
    assert [dice_at(rank) for rank in (0, 7, 12, 14, 19)] == [
        (),
        (12, 2),
        (12, 12),
        (12, 12, 4),
        (12, 12, 12, 2),
    ]


def test_a_skill_pools_its_dice_with_its_attributes():
    assert str(check("open lock 1d6+2, dex 1d8+4, potential 4", "open lock").pool) == "d8 + d6 + 6"


def test_derived_values():
    held = sheet("stamina d6, speed d6, dex d8, ego d2, spirit d6+1, endurance d4, per d6+1, luck d8")
    assert [effects.maximum(held, gauge, HOUSE) for gauge in ("hp", "ego", "luck")] == [10, 9, 4]
    assert (effects.capacity(held), effects.sight(held, HOUSE), effects.fatal_wounds(held)) == (8, 70, 6)
    assert [effects.speed(held, carried, HOUSE) for carried in (8, 8.5)] == [8, 4]
    assert effects.maximum(sheet("con d2-5"), "hp", HOUSE) == 1


@pytest.mark.parametrize(
    ("faces", "race", "xp"),
    [((3, 3), "lynae", 0), ((4, 3), "lynae", 1), ((6, 4), "lynae", 2), ((6, 4), "human", 3)],
)
def test_xp_is_earned_above_the_average(faces, race, xp):
    assert xp_earned(check("melee d6", "melee").but(faces=faces), race) == xp


def test_ticks():
    assert starting_tick(7) == 13
    assert [tick_cost(length, 8, HOUSE) for length in BOOK.lengths] == [12, 10, 8, 5, 3, 2]
    assert [tick_cost("medium", speed, HOUSE) for speed in (0, 2, 24, 900)] == [16, 13, 4, 1]


def test_every_name_and_abbreviation_is_understood():
    names = {
        "strength": "str",
        "intelligence": "int acumen acu",
        "charisma": "cha",
        "dexterity": "dex agility agi",
        "perception": "per",
        "luck": "luc",
        "constitution": "con vitality vit",
        "wisdom": "wis insight ins",
        "spirit": "spr",
    }
    for key, others in names.items():
        for name in [key, *others.split()]:
            assert check(f"{name.upper()} d10", name).parts == (f"{key.title()} d10",)


def pool_points(held, aspect):
    features = [held.feature(key) for key, each in BOOK.attributes.items() if each.aspect == aspect]
    return sum(sum(range(3, each.rank + 1)) + each.modifier * (each.modifier + 1) for each in features)


def test_ready_made_characters_stay_within_the_pools_and_twenty_xp():
    for text in BOOK.ready_made.values():
        held = sheet(text)
        spent = sorted((pool_points(held, aspect) for aspect in BOOK.aspects), reverse=True)
        assert all(points <= pool for points, pool in zip(spent, BOOK.pools, strict=True)), spent
        prices = [
            (advance.rank_prices(key, HOUSE), each.rank) for key, each in (held.skills | held.traits).items()
        ]
        assert held.xp + sum(base + step * had for (base, step), rank in prices for had in range(rank)) == 20


@given(st.integers(0, 59))
def test_each_rank_adds_two_to_the_maximum_and_reads_back(rank):
    pool = Pool(sides=dice_at(rank))
    assert Pool(sides=dice_at(rank + 1)).maximum == pool.maximum + 2
    assert rank_of(pool) == rank == sheet(f"melee {pool if rank else 'none'}").feature("melee").rank


pools = st.builds(
    Pool, sides=st.lists(st.sampled_from([2, 4, 6, 12]), max_size=2).map(tuple), modifier=st.integers(-3, 3)
)


@given(pools, pools, st.integers(0, 20))
def test_chances_match_counting_every_throw(pool, other, target):
    ours, theirs = (
        [sum(faces) + each.modifier for faces in itertools.product(*(range(1, n + 1) for n in each.sides))]
        for each in (pool, other)
    )
    assert pool.chance(target) == pytest.approx(sum(total >= target for total in ours) / len(ours))
    wins = sum(one > two for one in ours for two in theirs)
    assert pool.chance_against(other) == pytest.approx(wins / len(ours) / len(theirs))


@given(
    st.integers(0, 300),
    st.integers(0, 4),
    st.lists(
        st.tuples(st.sampled_from(["str", "dex", "melee", "ego"]), st.sampled_from(["die", "modifier"])),
        max_size=25,
    ),
)
def test_no_purchases_overspend_or_pass_potential(xp, potential, purchases):
    held, spent = sheet(f"dex d4-2, melee xp 7, potential {potential}, xp {xp}"), 0
    for purchase in purchases:
        with suppress(Refusal):
            held, bought = advance.buy(held, " ".join(purchase), HOUSE)
            spent += bought.price
    assert held.xp + held.feature("melee").xp == xp + 7 - spent >= 0
    assert all(each.modifier <= potential for each in (held.attributes | held.skills | held.traits).values())


@given(st.randoms(use_true_random=False))
def test_the_builder_cannot_overspend_a_pool(random):
    answers = ["human"]
    while isinstance(reached := replay(build(HOUSE), answers)[0], Step):
        answers.append(random.choice([answer for answer in reached.options if answer != "spend"]))
    last = next(aspect for aspect in BOOK.aspects if aspect not in answers)
    for aspect, pool in zip([*answers[1:3], last], BOOK.pools, strict=True):
        assert pool_points(reached, aspect) <= pool


FOURTH_FACET = """
[attributes.appearance]
aspect = "physical"
facet = "grace"
short = "app"
[attributes.wit]
aspect = "mental"
facet = "grace"
short = "wit"
[attributes.aura]
aspect = "spiritual"
facet = "grace"
short = "aur"
"""
PLAY_WITH_IT = """
import asyncio, pathlib
from tests.readers import change, roll
from tests.simulated import simulate

async def play():
    async with simulate(pathlib.Path("waystone.db").resolve(), None) as table:
        print(await table.ann.journey("Mira", "app d8+1, xp 40"))
        rolled = roll(await table.ann.act("appearance tn 5", 4))
        assert rolled.has(action="Appearance", total=5, outcome="Success"), rolled
        assert change(await table.ann.run("character advance", what="aura die"), "Aura") == ("d4", "d6")
        card = await table.bo.run("character create", game="journey", name="New")
        for label in ("Human", "Mental", "Physical"):
            card = await table.bo.tap(card, label)
        print(card)

asyncio.run(play())
"""


def test_a_fourth_facet_needs_only_data(tmp_path, request):
    shutil.copytree(files("data"), tmp_path / "data")
    with (tmp_path / "data" / "journey.toml").open("a", encoding="utf-8") as book:
        book.write(FOURTH_FACET)
    script = f"import sys; sys.path.insert(1, {str(request.config.rootpath)!r})\n{PLAY_WITH_IT}"
    played = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )
    assert played.returncode == 0, played.stderr
    for shown in ("Grace", "App d8+1", "Wit d6 · 3 pts"):
        assert shown in played.stdout
