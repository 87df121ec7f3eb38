"""What the words of a Journey request are taken to mean, and when the bot asks or refuses instead."""

import pytest

from bot.rules.journey.ladder import Pool
from bot.rules.journey.request import read_request
from bot.rules.refusal import Refusal, Unclear
from bot.rules.words import named
from tests.test_journey_numbers import HOUSE, sheet

MIRA = sheet()


def read(text):
    return read_request(text, MIRA, HOUSE, named("target", {"duke": "Duke"}))


def readings(text):
    """What each button of the question stands for."""
    with pytest.raises(Unclear) as raised:
        read(text)
    return {label: read(each) for label, each in raised.value.readings}


@pytest.mark.parametrize(
    ("text", "secrecy", "secret_tn", "hides"),
    [
        ("tn 9", "open", False, False),
        ("tn 9, secret", "secret", False, True),
        ("tn 9, blind", "blind", False, True),
        ("secret tn 9", "open", True, True),
        ("hidden tn 9, blind", "blind", True, True),
        ("secret tn 7 | tn 9", "open", True, True),
    ],
)
def test_a_roll_or_its_tn_is_hidden_only_if_it_says_so_and_until_revealed(text, secrecy, secret_tn, hides):
    request = read(f"str {text}")
    assert (request.secrecy, request.secret_tn, request.hides) == (secrecy, secret_tn, hides)
    assert request.in_the_open() == read("str tn 9")


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [
        ("str {:+}", -99, 99),
        ("str tn {}", 0, 999),
        ("str vs {}", -999, 999),
        ("str tn 5, damage {}", 1, 999),
        ("str tn 5, total {}", 1, 9999),
    ],
)
def test_each_number_has_its_range(text, least, most):
    for within, beyond in ((least, least - 1), (most, most + 1)):
        read(text.format(within))
        with pytest.raises(Refusal, match=f"from {least} to {most:,},"):
            read(text.format(beyond))


def test_only_damage_puts_something_at_stake():
    requests = [read(f"dex tn 7 {stakes}") for stakes in ("", "damage d6", "damage 3")]
    assert [each.damage for each in requests] == [None, Pool(sides=(6,)), Pool(modifier=3)]
    assert [each.staked for each in requests] == [False, True, True]


def test_a_plain_request_hides_nothing():
    assert not read("str").hides


def test_each_roller_uses_their_own_attribute_for_a_skill_unless_one_is_named():
    assert [read(text).usual_attribute for text in ("melee", "melee str")] == [True, False]


def test_what_follows_vs_may_be_a_tn_or_the_start_of_a_name():
    assert (read("str vs tn 5"), read("str vs duk")) == (read("str tn 5"), read("str vs duke"))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("vs duke melee", ("melee", "strength", "")),
        ("melee vs duke parry", ("melee", "strength", "parry")),
        ("melee vs duke dex", ("melee", "dexterity", "")),
        ("str vs duke dodge", ("", "strength", "dodge")),
        ("cha vs duke wisdom", ("", "charisma", "wisdom")),
        ("diplomacy vs duke history", ("diplomacy", "charisma", "history")),
        ("diplomacy vs duke resisting with wisdom", ("diplomacy", "charisma", "wisdom")),
        ("diplomacy vs duke resisting wisdom, int", ("diplomacy", "intelligence", "wisdom")),
    ],
)
def test_a_feature_after_the_target_goes_to_the_side_that_it_must_belong_to(text, meant):
    request = read(text)
    assert (request.skill, request.attribute, request.defence) == meant


def test_a_feature_that_could_be_either_sides_is_asked_about():
    assert readings("acrobatics vs duke perception +1") == {
        "They resist with Perception": read("acrobatics +1 vs duke resisting perception"),
        "The roller uses Perception": read("acrobatics perception +1 vs duke"),
    }


def test_a_number_alone_is_asked_about():
    assert readings("str 7 secret") == {
        "TN 7": read("str tn 7 secret"),
        "Opposed by 7": read("str vs 7 secret"),
        "Add 7": read("str +7 secret"),
    }


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("str 1000", "from 0 to 999,"),
        ("str tn 5 vs 7", "not both"),
        ("dex damage d6", "needs a TN or an opponent"),
        ("tailor total 30", "needs a base TN"),
        ("melee vs duke resisting wisdom", "met by Dodge, Parry or Block"),
        ("diplomacy resisting wisdom", "Say who resists"),
        ("diplomacy vs duke resisting quick", "name an attribute, a skill or a trait"),
    ],
)
def test_a_request_whose_parts_do_not_fit_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)
