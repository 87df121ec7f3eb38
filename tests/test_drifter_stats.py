"""What typed stats do to a Drifter sheet."""

import pytest

from bot.rules.drifter import stats
from bot.rules.refusal import Refusal, Unclear
from tests.test_drifter_numbers import HOUSE, sheet


def edited(held, text):
    return stats.edit(held, text, HOUSE)


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("vigor {}", -5, 10),
        ("combat {}", 10, 30),
        ("grit {}", 0, 20),
        ("nerve {}", 0, 20),
        ("weapon {}", 0, 99),
        ("shield {}", 0, 99),
        ("dashes {}", 0, 99),
        ("advancements {}", 0, 99),
        ("components {}", 0, 99_999),
        ("ingredients {}", 0, 99_999),
        ("bits {}", 0, 9999),
        ("energy {}/999", 0, 999),
        ("health 0/{}", 1, 999),
        ("max energy {}", 1, 999),
    ],
)
def test_the_range_that_a_refusal_names_is_the_one_that_a_sheet_takes(text, least, most):
    assert edited(sheet(), text.format(least)) != edited(sheet(), text.format(most))
    with pytest.raises(Refusal, match=f"from {least} to {most:,},"):
        edited(sheet(), text.format(most + 1))


def test_a_plus_sets_a_score_that_is_zero_and_otherwise_is_asked_about():
    held = sheet("warrior, vigor +3, shield +2")
    assert (held.abilities["vigor"], held.shield) == (3, 2)
    with pytest.raises(Unclear) as raised:
        edited(held, "vigor +1, trait Bold")
    meant = [edited(held, text) for _, text in raised.value.readings]
    assert [(each.abilities["vigor"], each.traits) for each in meant] == [(1, ("Bold",)), (4, ("Bold",))]


def test_a_delver_with_no_grit_has_the_spare_point_in_nerve():
    assert sheet("delver, grit 0").nerve == 2


def test_setting_a_class_keeps_the_old_classs_numbers():
    assert edited(sheet(), "versifier") == sheet(calling="versifier")


def test_a_new_maximum_can_lower_what_is_left_and_never_raises_it():
    assert [edited(sheet(), f"max energy {most}").energy for most in (7, 14)] == [7, 10]


@pytest.mark.parametrize(
    ("text", "traits", "works"),
    [
        ("trait Shy", ("Bold", "Tall", "Shy"), ("Atlas",)),
        ("trait TALL", ("Bold", "TALL"), ("Atlas",)),
        ("species Blue, work Odes", ("Bold", "Tall"), ("Atlas", "Odes")),
        ("drop bold", ("Tall",), ("Atlas",)),
        ("drop atlas", ("Bold", "Tall"), ()),
    ],
)
def test_traits_and_works_are_added_once_and_dropped_by_name(text, traits, works):
    after = edited(sheet(traits=["Bold", "Tall"], works=["Atlas"]), text)
    assert (after.traits, after.works) == (traits, works)


def test_only_what_the_sheet_has_can_be_dropped():
    with pytest.raises(Refusal, match="no trait or written work called “Shy”"):
        edited(sheet(traits=["Bold"]), "drop Shy")


@pytest.mark.parametrize(("counter", "held"), [("bits", "1 bit and 1 piece"), ("components", "1")])
def test_a_loss_past_zero_is_refused_with_what_is_held(counter, held):
    with pytest.raises(Refusal, match=rf"the sheet has {held}\."):
        stats.adjust(sheet(pieces=5, components=1), counter, -2, HOUSE)


def test_a_restorative_of_nothing_gives_nothing():
    assert stats.adjust(sheet(energy=4), "restorative", 0, HOUSE).energy == 4


def test_what_changes_hands_is_counted_in_the_sheets_own_units():
    assert stats.SUPPLIES == {
        "pieces": ("pieces", 1),
        "bits": ("pieces", 4),
        "cores": ("pieces", 16),
        "components": ("components", 1),
        "ingredients": ("ingredients", 1),
    }
