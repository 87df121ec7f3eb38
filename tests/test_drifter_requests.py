"""What the words of a Drifter request are taken to mean, and when the bot asks or refuses instead."""

import pytest

from bot.rules.drifter.board import tile_words
from bot.rules.drifter.book import DrifterHouse, Skill
from bot.rules.drifter.request import read_request
from bot.rules.refusal import Refusal, Unclear
from bot.rules.words import GONE, named
from tests.test_drifter_numbers import HOUSE

STANDING = named("target", {"2": "Dirk 2", "3": "Warden"})
BOARD = tile_words("target") | named(GONE, {"1": "Dirk 1"}) | STANDING


def read(text, names=BOARD, house=HOUSE):
    return read_request(text, house, names)


def asked(text, house=HOUSE):
    """The question, and the text that each of its buttons stands for."""
    with pytest.raises(Unclear) as raised:
        read(text, house=house)
    return str(raised.value), dict(raised.value.readings)


@pytest.mark.parametrize(
    ("word", "secrecy"), [("", "open"), ("secret", "secret"), ("hidden", "secret"), ("blind", "blind")]
)
def test_a_request_is_hidden_only_if_it_says_so_and_until_it_is_revealed(word, secrecy):
    request = read(f"sneak 2 {word}")
    assert (request.secrecy, request.hides, request.secret_tn) == (secrecy, bool(word), False)
    assert request.in_the_open() == read("sneak 2")


def test_a_request_is_named_for_its_action_or_else_its_skill():
    texts = ("lift 2", "reflex save", "strike", "take a hit")
    assert [read(text).name for text in texts] == ["Lift", "Reflex save", "Strike", "Take a Hit"]


@pytest.mark.parametrize(
    ("text", "field", "least", "most"),
    [
        ("lift cost {}", "cost", 0, 99),
        ("lift 2 {:+}", "modifier", -99, 99),
        ("reflex save, level {}", "level", 1, 4),
        ("lead 2, difficulty {}", "difficulty", -10, 10),
    ],
)
def test_each_number_has_its_range(text, field, least, most):
    assert [getattr(read(text.format(each)), field) for each in (least, most)] == [least, most]
    for beyond in (least - 1, most + 1):
        with pytest.raises(Refusal, match=f"from {least} to {most},"):
            read(text.format(beyond))


def test_a_number_alone_has_the_range_of_a_cost():
    with pytest.raises(Refusal, match="from 0 to 99,"):
        read("lift 100")


def test_only_a_level_puts_something_at_stake():
    assert [read(f"reflex save {stakes}").staked for stakes in ("", "level 1")] == [False, True]


@pytest.mark.parametrize("text", ["strike warden 2", "strike warden 2 secret", "intimidate ward 2"])
def test_a_number_that_may_end_a_name_is_never_taken_for_the_cost(text):
    with pytest.raises(Refusal, match=r"No one called “ward(en)? 2” is standing"):
        read(text)


def test_a_number_after_a_whole_name_is_a_checks_cost():
    request = read("intimidate warden 2")
    assert (request.targets, request.cost) == (("3",), 2)


def test_an_attacks_number_may_be_a_token_only_on_the_board():
    question, readings = asked("strike 2")
    assert question == "Is 2 the cost, or Dirk 2?"
    meant = {label: (read(text).targets, read(text).cost) for label, text in readings.items()}
    assert meant == {"Dirk 2": (("2",), 2), "Cost 2": ((), 2)}
    for number in (1, 3):
        only_the_cost = {f"Cost {number}": f"strike cost {number}"}
        assert asked(f"strike {number}") == (f"No one numbered {number} is standing.", only_the_cost)
    assert read("strike 3", STANDING).cost == 3


@pytest.mark.parametrize("text", ["lift - 12", "lift - 12 vigor", "intimidate dirk 2 - 12"])
def test_a_number_after_a_dash_may_be_the_cost_or_a_penalty(text):
    question, readings = asked(text)
    assert question == "Is 12 the cost, or a penalty?"
    assert read(readings["Cost 12"]).cost == 12
    assert read(f"{readings['A penalty of 12']}, cost 1").modifier == -12


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("lift cost 3 - 1", 3),
        ("lift 3 - 1", 3),
        ("lift - 1 3", 3),
        ("lift - 1, cost 3", 3),
        ("strike - 1", 2),
        ("reflex save - 1", None),
        ("reflex - 1 save", None),
    ],
)
def test_it_is_a_penalty_if_the_cost_is_known(text, cost):
    assert (read(text).cost, read(text).modifier) == (cost, -1)


@pytest.mark.parametrize(
    ("allowed", "refused", "why"),
    [
        ("awaken the ancients service", "strike service", "Only a machine"),
        ("awaken the ancients service", "lift 2 service", "Only a machine"),
        ("get up hindered", "strike hindered", "usually needs no roll"),
        ("get up hindered", "temporal tear hindered", "usually needs no roll"),
        ("get up hindered", "lift 2 hindered", "usually needs no roll"),
        ("strike fight", "strike lift", "two actions"),
        ("take a hit save", "strike save", "not a save"),
        ("impale swiftness", "impale insight", "uses Vigor or Swiftness"),
        ("lift 2, level 1", "strike, level 1", "its target's"),
        ("reflex save", "reflex save, cost 1", "costs no energy"),
    ],
)
def test_a_word_that_does_not_fit_the_action_is_refused(allowed, refused, why):
    read(allowed)
    with pytest.raises(Refusal, match=why):
        read(refused)


def test_an_ability_alone_is_asked_for_one_of_its_skills():
    assert list(asked("vigor 2")[1]) == ["Climb", "Jump", "Lift", "Fortitude", "Defend", "Fight"]
    with pytest.raises(Refusal, match=r"Name a skill\."):
        read("cost 2")


def test_the_question_offers_fifteen_skills_at_most():
    extra = dict.fromkeys(("hack", "map", "recall"), Skill(discipline="survival", ability="insight"))
    assert len(asked("insight 2", DrifterHouse(extra_skills=extra))[1]) == 15


def test_a_missing_cost_is_asked_for_and_only_a_skill_can_be_a_save():
    costs = [f"Cost {cost}" for cost in range(7)]
    assert list(asked("lift")[1]) == [*costs, "It's a save"]
    assert list(asked("deflector")[1]) == costs
