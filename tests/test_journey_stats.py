"""What typed stats do to a Journey sheet."""

import pytest

from bot.rules.journey import stats
from bot.rules.refusal import Refusal, Unclear
from tests.test_journey_numbers import HOUSE, sheet


def edited(held, text):
    return stats.edit(held, text, HOUSE)


def test_a_lynae_starts_with_a_d2_of_strength_and_a_d6_of_dexterity():
    assert sheet("lynae") == sheet("str d2, dex d6", race="lynae")


@pytest.mark.parametrize(("stat", "most"), [("xp", 99_999), ("melee xp", 99_999), ("armor", 99)])
def test_the_range_that_a_refusal_names_is_the_one_that_a_sheet_takes(stat, most):
    assert sheet(f"{stat} 0") != sheet(f"{stat} {most}")
    with pytest.raises(Refusal, match=f"from 0 to {most:,},"):
        sheet(f"{stat} {most + 1}")


@pytest.mark.parametrize(
    ("text", "name", "attribute", "pool"),
    [
        ("cooking int", "cooking", "intelligence", "0"),
        ("cooking int +1", "cooking", "intelligence", "1"),
        ("sea lore wis d4", "sea lore", "wisdom", "d4"),
        ("luck of the draw cha d4", "luck of the draw", "charisma", "d4"),
        ("feats of strength str d4", "feats of strength", "strength", "d4"),
        ("blind luck cha d4", "blind luck", "charisma", "d4"),
        ("great feats of strength training con", "great feats of strength training", "constitution", "0"),
        ("things to dream of wisdom d4", "things to dream of", "wisdom", "d4"),
        ("cooking wisdom xp 20", "cooking", "wisdom", "0"),
        ("cooking int dex d4", "cooking", "intelligence", "0"),
    ],
)
def test_a_new_skills_name_runs_up_to_its_attribute(text, name, attribute, pool):
    held = sheet(f"skill {text}")
    assert {key: (each.attribute, str(each.pool)) for key, each in held.skills.items()} == {
        name: (attribute, pool)
    }
    assert held.attributes == sheet().attributes


@pytest.mark.parametrize("text", ["cooking", "cooking d4 int", "int"])
def test_a_new_skill_needs_a_name_and_then_an_attribute(text):
    with pytest.raises(Refusal, match="needs a name and then its attribute"):
        sheet(f"skill {text}")


def test_a_plus_alone_on_a_modifier_that_is_not_zero_is_asked_about():
    held = sheet("str d6+2")
    with pytest.raises(Unclear, match=r"is \+2\. Set it to \+1, or raise it to \+3\?") as raised:
        edited(held, "str +1")
    assert [edited(held, text) for _, text in raised.value.readings] == [sheet("str d6+1"), sheet("str d6+3")]


@pytest.mark.parametrize(
    ("text", "pool"), [("+0", "d6"), ("-1", "d6 − 1"), ("d8+1", "d8 + 1"), ("d8", "d8 + 2")]
)
def test_anything_else_sets_what_it_names(text, pool):
    assert str(edited(sheet("str d6+2"), f"str {text}").pool("strength")) == pool


def test_a_change_of_nothing_changes_nothing():
    over_potential = sheet("str d4+2")
    for counter in ("hp", "potential"):
        assert stats.adjust(over_potential, counter, 0, HOUSE) == over_potential


@pytest.mark.parametrize(("hp", "why"), [(9999, "over the hp maximum of 4"), (10_000, "from 0 to 9,999,")])
def test_hp_far_over_the_maximum_is_refused(hp, why):
    with pytest.raises(Refusal, match=why):
        sheet(f"hp {hp}")
