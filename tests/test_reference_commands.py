"""`/roll`, `/odds`, `/rules` and `/help`, through Discord."""

import re
from random import Random

import pytest

from bot.cards import rulebook
from bot.play.rolls import free_dice
from bot.rules.refusal import Refusal
from bot.store.records import TableSettings


async def test_dice_need_no_character_and_can_be_rolled_again_after_a_restart(table):
    table.load(6, 1, 4, 3)
    card = await table.ann.run("roll", dice="4D6kh3+1 # stats")
    assert "**14**" in card.headline
    await table.restart()
    table.load(2, 2, 2, 1)
    again = await table.bo.tap(card, "Again")
    assert "**bo**" in again.headline
    assert "**7**" in again.headline
    assert again.message.id != card.message.id


async def test_where_dialects_disagree_the_readings_are_offered(table):
    question = await table.ann.run("roll", dice="6d10>7")
    assert question.private
    assert len(question.labels) > 1
    assert not (await table.ann.tap(question, question.labels[0])).private


@pytest.mark.parametrize("dice", ["d20 secret stealth", "d20 Private, past the guards", "d20 secret dc 12"])
async def test_a_hiding_word_straight_after_the_dice_hides_them(table, dice):
    table.load(13)
    card = await table.ann.run("roll", dice=dice)
    assert card.private and "**13" in card.headline
    assert "d20" not in await table.bo.run("log")


@pytest.mark.parametrize(("answer", "private"), [("Roll in secret", True), ("Roll openly", False)])
@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("d20+3 to spot anything hidden", "to spot anything hidden"),
        ("(Secret door) d20+3 # again", "Secret door; again"),
        ("d20[hidden blade]+3", "hidden blade"),
        ("d20+3 save or go blind", "save or go blind"),
    ],
)
async def test_a_hiding_word_elsewhere_is_asked_about_once(table, dice, words, answer, private):
    question = await table.ann.run("roll", dice=dice)
    assert question.private and question.labels == ["Roll in secret", "Roll openly"]
    table.load(10, 11)
    card = await table.ann.tap(question, answer)
    again = await table.ann.tap(card, "Again")
    assert "**13**" in card.headline and "**14**" in again.headline
    assert card.headline.endswith(words) and again.headline.endswith(words)
    assert card.private is again.private is private
    assert ("d20" not in await table.bo.run("log")) is private


async def test_the_secret_option_leaves_nothing_to_ask(table):
    table.load(10, 11)
    card = await table.ann.run("roll", dice="d20 to spot anything hidden", secret=True)
    again = await table.ann.tap(card, "Again")
    assert card.private and again.private and "**11**" in again.headline


async def test_a_hiding_word_outlasts_a_question_about_the_dice(table):
    card = await table.ann.tap(await table.ann.run("roll", dice="d20 vs 9 secret"), "A tie fails")
    assert card.private and "→" in card.headline


async def test_a_target_among_the_words_gets_a_verdict(table):
    table.load(10)
    card = await table.ann.run("roll", dice="d20+5 Stealth, dc 15")
    assert card.headline == "**ann** · d20+5 dc 15 → **15 (success)** · Stealth"


async def test_repeated_words_are_refused_without_trying_every_way_to_split_them(table):
    assert (await table.ann.run("odds", request="disadv " * 71)).private
    assert "single die" in await table.ann.run("odds", request="disadvantage " * 38 + "d20")


@pytest.mark.parametrize("reader", [free_dice.looks_like_dice, free_dice.hides])
def test_length_is_checked_before_anything_is_read(reader):
    with pytest.raises(Refusal, match="500 characters"):
        reader("d6 " + "\u0315\u0300" * 250)


async def test_large_rolls_fit_and_huge_ones_are_refused(table):
    assert len(re.findall(r"\d,?\d{3}", (await table.ann.run("roll", dice="10x 100d100")).headline)) == 10
    assert "1,000" in await table.ann.run("roll", dice="50000000d50000000")
    assert r"2\*d6\*3" in (await table.ann.run("roll", dice="2*d6*3")).headline


async def test_drifter_odds_rise_with_energy_held_back(ann):
    card = await ann.run("odds", request="lift, vigor, cost 2")
    assert card.headline == "**Ash** · Lift · Fortune 20%, Temperance 45%, Judgment 35%"
    assert "Hold **2** · Fortune 40%, Judgment 15%" in card
    assert card.file().startswith(b"\x89PNG")
    await ann.set("energy 3")
    assert "**2** ·" not in await ann.run("odds", request="lift 6")


async def test_journey_odds_are_against_a_tn_or_another_pool(bo):
    assert "**25%** against TN 13" in await bo.run("odds", request="str tn 13")
    assert "**38%** against d4" in await bo.run("odds", request="int vs d4")
    assert "**0%** against TN 99" in await bo.run("odds", request="dodge tn 99")


async def test_dice_odds_need_no_character_and_refuse_what_is_too_large(table):
    assert "average **7**" in await table.ann.run("odds", request="2d6")
    refusal = await table.ann.run("odds", request="100d100")
    assert refusal.private
    assert not refusal.message.attachments


async def test_the_log_says_whether_the_dice_look_fair(table):
    table.dice.random = Random(1)
    await table.ann.run("roll", dice="600d6")
    table.load(*[4] * 200)
    await table.ann.run("roll", dice="200d4")
    d4, d6 = (
        line for line in (await table.ann.tap(await table.ann.run("log"), "Dice")).body.splitlines()[:2]
    )
    assert "200" in d4
    assert "uneven" in d4.lower()
    assert "uneven" not in d6.lower()


def test_every_topic_has_a_few_lines():
    for topic in rulebook.topics(TableSettings()):
        card = rulebook.rules_card(TableSettings(), topic)
        assert 2 < len(card.lines) < 12, topic


async def test_every_label_on_a_sheet_has_a_topic(ann, bo):
    for member in (ann, bo):
        labels = re.findall(r"\*\*([A-Za-z ]+)\*\*", (await member.run("sheet")).body)
        assert len(labels) > 5
        for label in labels:
            assert rulebook.rules_card(TableSettings(), label).lines


@pytest.mark.parametrize(
    ("first", "headline", "headings"),
    [
        ("drifter", "**Energy**", ["**Drifter**", "**Journey** · Constitution"]),
        ("journey", "**Constitution**", ["**Journey**", "**Drifter** · Energy"]),
    ],
)
def test_the_tables_game_comes_first_and_each_game_has_its_own_topic(first, headline, headings):
    card = rulebook.rules_card(TableSettings(), "hit points", first=first)
    assert card.headline == headline
    assert [line for line in card.lines if line.startswith("**")] == headings


@pytest.mark.parametrize("topic", ["spell slots", "dive", "grapple", "mana", "x", "?"])
async def test_rules_make_no_far_fetched_guess(table, topic):
    assert "Pick a topic from the list" in await table.ann.run("rules", topic=topic)


@pytest.mark.parametrize(
    ("topic", "shown"),
    [
        ("Lift", "usually rolled with Vigor. (codex)"),
        ("sneak", "usually rolled with Swiftness. (**house rule**)"),
        ("warrior", "Health 12, Energy 10, Grit 2, Nerve 1"),
        ("agi", "Dexterity bears on Speed"),
        ("insight", "Higher Wisdom slows skill decay"),
        ("insight", "Nerve boosts it"),
        ("bosting", "Did you mean boosting?"),
        ("how does armor work", "Did you mean armor?"),
        ("warr", "Health 12, Energy 10"),
        ("dice", "Roll a d20"),
        ("dice", "Ranks climb d2"),
        ("dice", "/roll throws any dice"),
        ("modifier", "situational modifier"),
        ("skill decay", "above your Intelligence"),
        ("heat", "nine tiles"),
        ("Dirks", "Level 1, Health 6. Swipe is met by a Defend save."),
        ("phase slash", "Level 2, Health 12"),
        ("ingredient", "found with Forage"),
        ("dash", "2 dashes"),
        ("stealth", "**Sneak**"),
        ("persuade", "**Influence**"),
        ("search", "**Awareness**"),
        ("perception", "**Awareness**"),
        ("perception", "bears on vision"),
        ("void", "A narrator can Void a roll"),
    ],
)
async def test_rules_explain_a_topic_with_its_source(table, topic, shown):
    assert shown in await table.ann.run("rules", topic=topic)


async def test_help_leads_to_a_first_roll_in_two_taps(table):
    offer = await table.ann.tap(await table.ann.run("help"), "Try a Drifter roll")
    assert "**Brann** · Lift" in await table.ann.tap(offer, "Brann")


async def test_odds_answer_a_target_typed_after_dice(table):
    """d8 + d6 has 48 throws: 21 make 9 or more, and 15 more than 9."""
    ann = table.ann
    assert "43.8%" in await ann.run("odds", request="d8+d6 tn 9")
    assert "31.2%" in await ann.tap(await ann.run("odds", request="d8+d6 vs 9"), "A tie fails")


@pytest.mark.parametrize(
    ("topic", "rule"),
    [
        ("damage", "weapon dice + Strength"),
        ("attack", "Dodge, Parry or Block"),
        ("rest", "refilled at a rest"),
        ("social", "Ego damage"),
        ("initiative", "20 minus your Initiative"),
        ("decay", "above your Intelligence"),
    ],
)
async def test_journeys_rules_are_found_by_everyday_words(table, topic, rule):
    assert rule in await table.ann.run("rules", topic=topic)
