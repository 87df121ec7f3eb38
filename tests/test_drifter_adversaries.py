"""How a narrator's line-up is read: where each group ends, its numbers and its attacks."""

from random import Random

import pytest

from bot.rules.drifter.adversaries import add_foes, read_stats
from bot.rules.drifter.fight import Fight
from bot.rules.refusal import Refusal
from bot.rules.words import Reader

RAT = "Rat, level 1, health 2"
EITHER = ("defend", "reflex")


class Bestiary(dict):
    def find(self, name):
        return self.get(name.lower())

    def remember(self, name, stats):
        self[name.lower()] = name, stats


def foes(text):
    bestiary = Bestiary()
    bestiary.remember("Spider", "level 2, health 9")
    bestiary.remember("Spider North", "level 3, health 30")
    return list(add_foes(Fight(), text, Random(0), bestiary=bestiary)[0].foes.values())


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("dirk, bladebot", ["Dirk", "Bladebot"]),
        ("a dirk and bladebot", ["Dirk", "Bladebot"]),
        ("2 dirks and spider and dirk", ["Dirk 1", "Dirk 2", "Spider", "Dirk 3"]),
        ("spider and dirk", ["Spider", "Dirk"]),
        ("dirk and Warden level 3 health 20", ["Dirk", "Warden"]),
        ("dirk, 2 Rat level 1 health 2", ["Dirk", "Rat 1", "Rat 2"]),
        ("Warden level 3 and health 20", ["Warden"]),
        (f"{RAT} and dirk", ["Rat", "Dirk"]),
        (f"{RAT}, attack Bite, dirk", ["Rat", "Dirk"]),
        (f"{RAT}, attack Bite and a dirk", ["Rat", "Dirk"]),
        (f"{RAT}, attack Bite defend and dirk", ["Rat", "Dirk"]),
    ],
)
def test_a_count_or_a_name_starts_a_new_group_once_the_last_is_whole(text, names):
    assert [foe.name for foe in foes(text)] == names


@pytest.mark.parametrize(
    ("text", "why"),
    [("Heat and Smoke, level 1, health 5", "one kind or two"), ("dirk, helth 5", "Did you mean health")],
)
def test_what_may_not_be_a_new_group_is_asked_about(text, why):
    with pytest.raises(Refusal, match=why):
        foes(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("SPIDER", ("Spider", 2, 9, "east")),
        ("spider, health 5", ("Spider", 2, 5, "east")),
        ("spider south", ("Spider", 2, 9, "south")),
        ("dirk north", ("Dirk", 1, 6, "north")),
        ("spider north", ("Spider North", 3, 30, "east")),
        ("True North, level 4, health 7", ("True North", 4, 7, "east")),
        ("Dirk Lord, level 4, health +7", ("Dirk Lord", 4, 7, "east")),
    ],
)
def test_a_known_name_is_enough_and_what_follows_it_overrides(text, meant):
    assert [(foe.name, foe.level, foe.health, foe.tile) for foe in foes(text)] == [meant]


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("", {"Attack": EITHER}),
        ("attack X", {"X": EITHER}),
        ("attack Venom Bite fortitude", {"Venom Bite": ("fortitude",)}),
        ("attack Bite, initiative 3", {"Bite": EITHER}),
        ("attack Bite resolve or resolve save", {"Bite": ("resolve",)}),
        ("attack Bite attack Claw reflex", {"Bite": EITHER, "Claw": ("reflex",)}),
        ("attack Tooth and Claw defend or reflex, range 1", {"Tooth and Claw (range 1)": EITHER}),
    ],
)
def test_an_attack_is_a_name_its_saves_and_perhaps_a_range(text, attacks):
    assert [foe.attacks for foe in foes(f"{RAT}, {text}")] == [attacks]


@pytest.mark.parametrize(
    ("allowed", "beyond", "why"),
    [
        ("dirk, attack X defend", "dirk, attack defend", "needs a name"),
        (f"dirk, attack {'x' * 32}", f"dirk, attack {'x' * 33}", "up to 32"),
        (*(" attack ".join(["dirk,", *names]) for names in ("vwxyz", "uvwxyz")), "at most 5 attacks"),
        ("29 dirks; bladebot", "29 dirks; 2 bladebots", "holds 30"),
        ("dirk, health 1", "dirk, health 0", "at least 1 Health"),
    ],
)
def test_one_past_a_limit_is_refused(allowed, beyond, why):
    foes(allowed)
    with pytest.raises(Refusal, match=why):
        foes(beyond)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("level {}", 1, 4),
        ("initiative {}", -20, 99),
        ("combat {}", -10, 10),
        ("health {:+}", -999, 999),
        ("attack Bite range {}", 0, 4),
    ],
)
def test_each_number_has_its_range(text, least, most):
    for within, beyond in ((least, least - 1), (most, most + 1)):
        read_stats(Reader(text.format(within)))
        with pytest.raises(Refusal, match=f"from {least} to {most},"):
            read_stats(Reader(text.format(beyond)))


def test_health_stops_at_999_whether_it_is_set_or_raised():
    assert read_stats(Reader("health 999")) == read_stats(Reader("health +5"), 998) == {"health": 999}
    with pytest.raises(Refusal, match="from 0 to 999,"):
        read_stats(Reader("health 1000"))


def test_an_adversary_of_ones_own_may_have_any_of_the_four_levels():
    added = foes("Rat, level 1, health 1; Warden, level 4, health 20")
    assert [(foe.level, foe.health, foe.initiative) for foe in added] == [(1, 1, 10), (4, 20, 13)]


@pytest.mark.parametrize(("change", "left"), [("+2", 8), ("-2", 4), ("-9", 0), ("0", 0)])
def test_an_adversarys_health_is_changed_by_a_signed_number_down_to_zero(change, left):
    assert read_stats(Reader(f"health {change}", hint=""), 6) == {"health": left}
