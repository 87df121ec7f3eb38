"""Every typed word is used as meant, asked about or refused."""

import re
import unicodedata

import pytest

from tests.facts import character, choose, fight, foes, offered, says, sheet, skirmish, stored

NAMES = ["ผู้พิทักษ์ป่า", "महिषासुर राक्षस", "Mr. T-1000 (Mk. II) 🐉"]


@pytest.mark.parametrize("fate", ["health 0", "remove"])
async def test_a_number_is_never_the_start_of_another(table, fate):
    ann, _, narrator = await skirmish(table, "10 Rat, level 1, health 3")
    await narrator.run("encounter set", change=f"Rat 1 {fate}")
    refusal = await ann.act("blast Rat 1", 19)
    assert refusal.private and not stored(table, "roll")
    assert "Rat 1" in refusal.text.title()
    await narrator.run("encounter set", change="Rat 1 health 2")
    assert foes(table)["Rat 10"] == 3


async def test_a_characters_number_is_never_the_start_of_another(table):
    await table.narrator.drifter("Guard 10", npc=True)
    await table.narrator.set("health 1", character="Guard 1")
    await table.narrator.run("adjust", change="Guard 1 health -1")
    assert sheet(table, "Guard 10")["health"] == 12


async def test_a_journey_adversary_who_was_removed_cannot_be_attacked(table, bo):
    narrator = table.narrator
    await narrator.run("encounter start")
    await narrator.run("encounter add", who="2 Bandit, melee d4")
    await narrator.run("encounter set", change="Bandit 1 remove")
    refusal = await bo.act("melee vs Bandit 1")
    assert refusal.private and not stored(table, "roll")


@pytest.mark.parametrize("name", NAMES[:2], ids=["Thai", "Hindi"])
async def test_an_adversary_of_any_name_can_be_attacked_and_removed(table, name):
    ann, _, narrator = await skirmish(table, f"{name}, level 1, health 20")
    (name,) = foes(table)
    await ann.tap(await ann.act(f"blast {name}", 19), "Keep")
    assert foes(table) == {name: 16}
    table.load(19)
    await choose(ann, table.tracker(), f"Blast {name}")
    await ann.tap(table.tracker(), "End turn")
    assert foes(table) == {name: 12}
    await narrator.run("encounter set", change=f"{name} remove")
    assert not any(foes(table).values())


async def test_a_character_of_any_name_can_be_named_after_a_rename(table, bo):
    narrator = table.narrator
    await table.ann.journey("Wren")
    await narrator.run("encounter start")
    await narrator.run("encounter set", change="Mira tick 0")
    for count, name in enumerate(NAMES):
        await table.ann.run("character rename", name=name)
        await narrator.run("adjust", change=f"{name} xp +1")
        assert sheet(table, name)["xp"] == 21 + count
        table.load(1, 8)
        await choose(bo, table.tracker(), f"vs {name}")
        await bo.act(f"int vs {name}")
        assert len(stored(table, "roll")) == 2 * count + 2
    await narrator.run("encounter set", change=f"{name} remove")
    assert len(fight(table)["fighters"]) == 1


async def test_a_name_is_found_without_its_accents(table, bo):
    await table.ann.journey("Éowyn")
    assert "Éowyn" in await bo.sheet(character="eowyn")
    assert "Éowyn" in str(await bo.complete("sheet", "character", "eow"))
    assert not (await bo.act("int vs eowyn")).private
    await table.narrator.run("adjust", change="eowyn xp +1")
    assert sheet(table, "Éowyn")["xp"] == 21


async def test_an_exports_file_name_reads_as_its_character(table):
    await table.ann.drifter("Zoë Ní Bhriain")
    name = (await table.ann.run("character export")).message.attachments[0].filename
    plain = unicodedata.normalize("NFD", name).encode("ascii", "ignore").decode().lower()
    assert re.search(r"zoe[-_ ]ni[-_ ]bhriain", plain)


@pytest.mark.parametrize("skill", ["feats of strength", "luck of the draw"])
async def test_a_new_skills_name_may_hold_other_stats_names(table, bo, skill):
    before = sheet(table, "Mira")
    await bo.set(f"skill {skill} str d4")
    after = sheet(table, "Mira")
    assert skill in after["skills"]
    assert (after["skills"][skill]["attribute"], after["skills"][skill]["rank"]) == ("strength", 2)
    assert after["attributes"] == before["attributes"]


@pytest.mark.parametrize(("stat", "now"), [("vigor", 4), ("grit", 2)])
async def test_a_signed_drifter_score_asks_whether_it_is_a_change(table, ann, stat, now):
    def score():
        return (sheet(table, "Ash") | sheet(table, "Ash")["abilities"])[stat]

    for meant in (now + 1, 1):
        question = await ann.set(f"{stat} +1")
        assert question.private and score() == now
        ends_at = [label for label in question.labels if re.findall(r"\d+", label)[-1:] == [str(meant)]]
        await ann.tap(question, ends_at[0])
        assert score() == meant
        await ann.set(f"{stat} {now}")


async def test_a_signed_journey_modifier_asks_whether_it_is_a_change(table, bo):
    question = await bo.set("str +1")
    assert sheet(table, "Mira")["attributes"]["strength"]["modifier"] == 6
    await choose(bo, question, "7")
    assert sheet(table, "Mira")["attributes"]["strength"]["modifier"] == 7


async def test_a_signed_score_needs_no_question_on_a_new_sheet_or_from_zero(table):
    await table.ann.drifter("Ash", "warrior, vigor +1")
    await table.ann.set("insight +2")
    assert sheet(table, "Ash")["abilities"] == {"vigor": 1, "swiftness": 0, "insight": 2, "presence": 0}


@pytest.mark.parametrize(
    ("who", "added"),
    [
        ("2 dirks and Warden, level 3, health 20", {"Dirk 1": 6, "Dirk 2": 6, "Warden": 20}),
        ("1d4 Wolf, level 1, health 4", {"Wolf 1": 4, "Wolf 2": 4, "Wolf 3": 4}),
        ("d4+1 dirks", {"Dirk 1": 6, "Dirk 2": 6, "Dirk 3": 6, "Dirk 4": 6}),
    ],
)
async def test_adversaries_are_added_as_they_were_listed(table, ann, who, added):
    await table.narrator.run("encounter start")
    table.load(3)
    await table.narrator.run("encounter add", who=who)
    assert foes(table) == added


async def test_the_number_of_journey_adversaries_can_be_rolled(table, bo):
    await table.narrator.run("encounter start")
    table.load(2)
    await table.narrator.run("encounter add", who="1d4 Wolf, melee d4")
    assert {each["name"] for each in stored(table, "character")} == {"Mira", "Wolf 1", "Wolf 2"}


@pytest.mark.parametrize(("request_", "name"), [("Ash sneak 2", "Ash"), ("Mira perception tn 4", "Mira")])
async def test_a_call_that_begins_with_a_name_is_for_that_character(table, ann, bo, request_, name):
    await table.member("cy").drifter("Sable")
    await table.member("di").journey("Wren")
    await table.narrator.run("ask", request=request_)
    assert [call["asked"] for call in stored(table, "call")] == [[character(table, name)["id"]]]


async def test_what_is_typed_after_a_saved_action_wins(table, ann, bo):
    await ann.run("character action", name="pry", request="lift insight 3")
    for typed, energy in (("pry cost 4", 6), ("pry 1", 5), ("pry vigor", 5)):
        assert not (await ann.act(typed, 10)).private
        assert sheet(table, "Ash")["energy"] == energy
    await bo.run("character action", name="pick", request="open lock tn 9")
    assert "TN 12" in await bo.act("pick tn 12")


async def test_a_resumed_draft_says_so_and_can_be_started_again(table):
    ann = table.ann
    first = await ann.run("character create", game="drifter", name="Ash")
    assert not offered(first, "Start again")
    await choose(ann, first, "Warrior")
    resumed = await ann.run("character create", game="drifter", name="Sable")
    assert says(resumed, "resum|draft")
    again = await ann.tap(resumed, "Start again")
    assert "Sable" in again and offered(again, "Delver")
    assert stored(table, "draft")[0]["answers"] == []


@pytest.mark.parametrize(("game", "ready_made"), [("Journey", "Tamsin"), ("Drifter", "Brann")])
async def test_trying_the_other_game_offers_a_character_of_it(table, game, ready_made):
    ann = table.ann
    await (ann.drifter() if game == "Journey" else ann.journey())
    offer = await choose(ann, await ann.run("help"), game)
    card = await choose(ann, offer, ready_made)
    assert ready_made in card and not card.private
    assert len(stored(table, "roll")) == 1


async def test_other_games_words_for_a_skill_are_offered_by_button(table, ann):
    for typed, skill in [
        ("stealth", "Sneak"),
        ("persuade", "Influence"),
        ("search", "Awareness"),
        ("perception", "Awareness"),
    ]:
        question = await ann.act(f"{typed} 0")
        assert question.private
        card = await choose(ann, question, skill)
        assert skill in card and not card.private
    assert not (await ann.act("dice 2")).labels
