"""Any text gives a result or a refusal. DICE_FUZZ_RUNS asks for a longer run."""

import os
import random

from bot.cards.dice.odds import odds_card
from bot.cards.dice.roll import roll_card
from bot.cards.text import CONTENT_LIMIT, DESCRIPTION_LIMIT, fit, size
from bot.rules.dice.hiding import doubt, hiding_words
from bot.rules.dice.notation import parse
from bot.rules.dice.roller import roll
from bot.rules.dice.workload import estimate
from bot.rules.refusal import Refusal, Unclear

RUNS = int(os.environ.get("DICE_FUZZ_RUNS", "6000"))
NUMBERS = [*"011122233456", "10", "20", "100", "999", "1000000", "9" * 14, "9" * 330]
MODIFIERS = "k kh kl d dl dh pl ph r rr ro ir ! ! !! !o e ie mi ma t tl f".split()  # noqa: SIM905
SIGNS = [">", "<", ">=", "<=", "="]
SCRAPS = [
    *"d%f()[]+-*/;#!x., \n\0\"'`_~@\\×−“”≥²½İßﬁ٣😀\u200b\u202e\ud800",
    *(
        " adv",
        " dis",
        " fire",
        " dc 9",
        " vs 9",
        "[*_*]",
        "6x ",
        "3 ",
        "(" * 25,
        "+1" * 100,
        "😀" * 200,
        "*" * 200,
    ),
    *NUMBERS,
    *MODIFIERS,
    *SIGNS,
]


def term(chance, depth):
    kind = chance.random()
    if kind < 0.15:
        return chance.choice(NUMBERS)
    if kind < 0.25 and depth < 4:
        return f"({expression(chance, depth + 1)})"
    text = chance.choice(["", "2", "4", chance.choice(NUMBERS)]) + "d" + chance.choice([*"6668%f", *NUMBERS])
    while chance.random() < 0.4:
        text += (
            chance.choice(MODIFIERS) + chance.choice([""] * 12 + SIGNS) + chance.choice(["", *NUMBERS[:13]])
        )
    return text


def expression(chance, depth=0):
    text = term(chance, depth)
    while chance.random() < 0.35:
        text += chance.choice([*"+++--**/", *SIGNS]) + term(chance, depth)
    return text


def typed(chance):
    text = "; ".join(expression(chance) for _ in range(chance.choice([1, 1, 1, 1, 2])))
    while chance.random() < 0.4:
        place = chance.choice([0, len(text), chance.randint(0, len(text))])
        text = text[:place] + chance.choice(SCRAPS) + text[place + chance.randint(0, 1) :]
    return text


def requests(chance, runs):
    """The texts that parse, following a reading wherever there is a choice."""
    for _ in range(runs):
        text = typed(chance)
        for _ in range(20):
            try:
                request = parse(text)
            except Unclear as unclear:
                assert 1 <= len(unclear.readings) <= 5, text
                text = chance.choice(unclear.readings)[1]
                continue
            except Refusal as refusal:
                assert size(str(refusal)) <= 500, text
            else:
                yield request
            break
        else:
            raise AssertionError(f"Readings never settle: {text}")


def assert_fits(card):
    assert size(card.headline) <= CONTENT_LIMIT
    assert 0 < size(fit(card.lines)) <= DESCRIPTION_LIMIT
    assert not card.file or size(card.file.alt) <= 1024


def test_any_text_gives_a_roll_that_fits_or_a_refusal():
    chance, shown = random.Random(1), 0
    for request in requests(chance, RUNS):
        try:
            rolled = roll(request, chance)
        except Refusal:
            continue
        assert_fits(roll_card("😀*" * 50, rolled))
        assert len(rolled.summary) <= 300
        assert len(rolled.faces) <= 1000
        shown += 1
    assert shown > RUNS / 10


def test_any_roll_gives_odds_that_fit_or_a_refusal():
    shown = 0
    for request in requests(random.Random(2), RUNS // 10):
        # Only the cheap ones, to keep the run short.
        if estimate(request) < 30_000:
            assert_fits(odds_card(request))
            shown += 1
    assert shown > RUNS / 100


def test_either_answer_about_hiding_rolls_the_dice_that_were_typed():
    def results(request):
        return roll(request, random.Random(3)).results

    chance, asked = random.Random(3), 0
    forms = [
        "(Hidden trap) {}",
        "secret {}",
        "{} to find it hidden dc 9 # x",
        "{}[a secret]",
        "(a secret) {} !",
    ]
    for _ in range(RUNS // 6):
        text = chance.choice(forms).format(typed(chance))
        try:
            request = parse(text)
            expected, unclear = results(request), doubt(text, request)
        except Refusal:
            continue
        if unclear:
            secretly, openly = (reading for _, reading in unclear.readings)
            assert results(parse(secretly)) == results(parse(openly)) == expected, text
            assert hiding_words(parse(secretly)) and not doubt(openly, parse(openly)), text
            asked += 1
    assert asked > RUNS / 100
