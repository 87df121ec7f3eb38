import io
import random

import pytest
from PIL import Image

from bot.cards.canvas import INK, PAPER, Canvas
from bot.cards.charts import bar_chart, stacked_chart
from bot.cards.dice.odds import odds_card
from bot.cards.dice.roll import fairness_lines, roll_card
from bot.cards.text import CONTENT_LIMIT, size
from bot.rules.dice.notation import parse
from bot.rules.dice.roller import roll
from tests.test_dice_notation import rolled


def test_the_headline_has_the_name_the_expression_and_the_total():
    card = roll_card("Ash", rolled("d20+5 Stealth", 14))
    assert card.headline == "**Ash** · d20+5 → **19** · Stealth"
    assert card.lines == ["d20 (14) + 5"]


@pytest.mark.parametrize(
    ("text", "faces", "lines"),
    [
        ("4d6k3", [2, 6, 1, 5], ["4d6 (2, 6, ~~1~~, 5)", "4d6: keep the highest 3."]),
        ("2d6ro<3", [2, 1, 3], ["2d6 (~~2~~, 1, 3)", "2d6: reroll 1–2 once."]),
        ("d6e6", [6, 2], ["d6 (6!, 2)", "d6: explode on 6 every time."]),
        ("d6!!", [6, 2], ["d6 (6!+2)", "d6: compound on 6 every time."]),
        ("d6mi2/2", [1], ["d6 (1→2) ÷ 2", "Each division rounds down.", "d6: each die at least 2."]),
        ("3d6t5f1", [5, 1, 3], ["3d6 (5✓, 1✗, 3)", "3d6: a success on 5 or more, one taken away on 1."]),
        ("3dF", [1, 2, 3], ["3dF (−, 0, +)"]),
        ("2x d4 >= d6", [1, 2, 4, 3], ["d4 (1) ≥ d6 (2) → 1 (failure)", "d4 (4) ≥ d6 (3) → 4 (success)"]),
    ],
)
def test_the_card_shows_every_die_and_how_the_notation_was_read(text, faces, lines):
    assert roll_card("Ash", rolled(text, *faces)).lines == lines


def test_names_labels_and_comments_show_as_typed():
    card = roll_card("_Ash_ **Vale", rolled("2*d6[~~x]*3 @everyone", 1))
    assert card.headline == r"**\_Ash\_ \*\*Vale** · 2\*d6\[\~\~x\]\*3 → **6** · \@everyone"
    assert card.lines == [r"2 × d6 (1) \[\~\~x\] × 3"]


def test_dice_that_do_not_fit_are_attached_and_the_totals_still_show():
    card = roll_card("Ash", rolled("10x 100d100dl1", *[100] * 1000))
    assert card.headline.count("**9900**") == 10
    assert card.file.content.decode().count("100 dropped") == 10


def test_the_longest_totals_fit_beside_the_longest_text():
    text = ";".join(["d1-999999999999999>=d1"] * 17 + ["d1[" + "*" * 8 + "]"] * 3) + "#" + "*" * 60
    for request in (text, "20x d1[" + "*" * 250 + "]-999999999999999>=d1 #" + "*" * 200):
        headline = roll_card("*" * 500, roll(parse(request), random.Random(1))).headline
        assert size(headline) <= CONTENT_LIMIT
        assert headline.count("−999999999999998") >= 17


def test_odds_are_private_and_given_as_text_as_well_as_a_chart():
    card = odds_card(parse("2d6+3 >= 9"))
    assert card.private
    assert card.headline.endswith("**72.2%**")
    assert "From 5 to 15, average 10, median 10." in card.lines
    assert "**10** · 16.7% · at least 10: 58.3%" in card.lines
    assert Image.open(io.BytesIO(card.file.content)).format == "PNG"


def test_odds_say_where_explosions_are_cut_off():
    assert any("cut off after 8 in a row" in line for line in odds_card(parse("3d6!")).lines)


def test_a_wide_spread_is_banded_with_an_edge_at_the_goal():
    assert "**38 to 42** · 5.0% · at least 38: 63.0%" in odds_card(parse("d100>=38")).lines


def test_a_rare_chance_is_not_rounded_to_nothing():
    assert odds_card(parse("10d6>=60")).headline.endswith("**<0.1%**")


def test_charts_differ_in_more_than_colour():
    def darkness(png):
        return Image.open(io.BytesIO(png)).convert("L").point(lambda grey: grey < 70).tobytes()

    assert darkness(bar_chart("", "ab", [0.5, 0.5], 1)) != darkness(bar_chart("", "ab", [0.5, 0.5]))
    only = [[("", [float(each == full)]) for each in range(4)] for full in range(4)]
    assert len({darkness(stacked_chart("", "a", series)) for series in only}) == 4


@pytest.mark.parametrize(("colour", "ink"), [((56, 59, 69), INK), ((255, 179, 167), PAPER)])
@pytest.mark.parametrize("times", [1, 2])
def test_text_is_smooth_and_stands_out_on_any_colour_even_over_other_text(colour, ink, times):
    canvas = Canvas(40, 40)
    canvas.draw.rectangle((0, 0, 40, 40), canvas.colour(colour))
    for _ in range(times):
        canvas.write(20, 20, "8", "mm", 30)
    seen = sorted(
        (each for _, each in Image.open(io.BytesIO(canvas.png())).convert("RGB").getcolors()), key=sum
    )
    assert {seen[0], seen[-1]} == {colour, ink} and len(seen) > 5


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [("épée", "epee"), ("Меч", "Mech"), ("ξίφος", "xifos"), ("剣", "Jian"), ("a\ue000", "a")],
)
def test_a_chart_spells_any_script_in_letters_that_it_can_draw(typed, drawn):
    def chart(label):
        return odds_card(parse(f"d6[{label}]")).file.content

    assert chart(typed) == chart(drawn) != chart("?" * len(typed))


def test_fairness_gives_each_size_its_figures_and_a_verdict():
    assert fairness_lines({(20, 3): 1, **{(6, face): 10 for face in range(1, 7)}}) == [
        "**d6** · 60 rolls · average 3.50, expected 3.50 · looks fair",
        "**d20** · 1 roll · average 3.00, expected 10.50 · too few rolls to say",
    ]


def test_an_uneven_die_is_never_among_the_sizes_left_out():
    counts = {(sides, face): 50 for sides in range(2, 40) for face in range(1, sides + 1)} | {(100, 1): 60}
    lines = fairness_lines(counts)
    assert "… and 19 other sizes" in lines
    assert any(line.startswith("**d100**") and "uneven" in line for line in lines)
