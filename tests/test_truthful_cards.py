"""A card shows how things stand, offers what can be done, and says what happened."""

import re

import pytest

from tests.facts import (
    character,
    choose,
    draw_a_hit,
    end_turns,
    fight,
    heard,
    log_of,
    offered,
    says,
    sheet,
    skirmish,
    stored,
)


def if_kept(card):
    return " ".join(re.findall("If kept:.*", card.text))


async def test_a_rolls_first_card_follows_a_boost_and_an_undo(table, ann):
    card = await ann.act("lift 2", 14)
    await ann.run("boost", energy=2)
    assert "**19**" in card.now() and not offered(card.now(), "Boost")
    await ann.undo()
    assert "**15**" in card.now() and offered(card.now(), "Boost")
    await table.narrator.undo()
    assert says(card.now(), "void") and not offered(card.now(), "Boost")


async def test_every_card_of_a_roll_loses_its_buttons_when_it_closes_even_after_a_restart(table, ann):
    cards = [await ann.act("lift 2", 9), await ann.run("boost", energy=1)]
    await table.restart(days=1)
    await ann.act("jump 2", 9)
    for card in cards:
        assert "**12**" in card.now()
        assert not offered(card.now(), "Boost") + offered(card.now(), "Keep")


async def test_a_journey_card_follows_luck_and_a_stub_follows_a_reveal(table, bo):
    card = await bo.act("perception tn 9", 2, 5)
    await bo.run("boost", energy=1)
    assert "**7**" in card.now()
    own = await bo.act("perception secret", 3)
    stub = next(each for each in table.messages() if "Look" in each.labels)
    await bo.tap(own, "Reveal")
    assert "**3**" in stub.now() and not offered(stub.now(), "Reveal")


@pytest.fixture
async def helped(table, ann):
    """Bo's roll of 12, and the card from which Ash has boosted it to 18."""
    await table.bo.drifter("Sable", "delver")
    roll = await table.bo.act("fight 0", 12)
    offer = await ann.tap(roll, "Help")
    await ann.tap(offer, "Boost 3")
    return roll, offer


async def test_a_rolls_card_follows_an_allys_help(helped):
    assert "**18**" in helped[0].now() and not offered(helped[0].now(), "Boost")


async def test_a_helpers_card_shows_their_new_energy_and_a_second_tap_is_private(table, ann, helped):
    offer, public = helped[1], len(table.messages())
    assert "7/10" in offer.now()
    assert (await ann.tap(offer, "Boost 3")).private
    assert (len(table.messages()), sheet(table, "Ash")["energy"]) == (public, 7)


@pytest.mark.parametrize("ward", ["vanguard sable", "mirror image"])
async def test_if_kept_warns_of_no_retaliation_that_cannot_land(table, ward):
    ann, bo, _ = await skirmish(table, sable="versifier, swiftness 3")
    await (ann if "vanguard" in ward else bo).act(ward)
    card = await bo.act("blast dirk 1", 10)
    assert "deals 2" in if_kept(card)
    assert "draws" not in if_kept(card)
    await bo.tap(card, "Keep")
    assert not fight(table)["hits"]


async def test_no_boost_is_sold_on_a_save_against_a_hit_that_cannot_land(table):
    ann, _, narrator = await skirmish(table)
    await ann.act("vanguard")
    await end_turns(table, 2)
    call = await choose(narrator, table.tracker(), "Swipe at Ash")
    table.load(7)
    card = await ann.tap(call, "Defend")
    assert "draws" not in if_kept(card)
    assert not offered(card, "Boost 1")


async def test_if_kept_names_the_hit_and_the_point_but_never_whether_a_foe_falls(table):
    ann, _, narrator = await skirmish(table)
    assert re.search(
        "deals 2.*draws a level 1 Scratch from Dirk 1", if_kept(await ann.act("blast dirk 1", 10))
    )
    await narrator.run("encounter set", change="Dirk 2 health 1")
    promised = if_kept(await ann.act("blast dirk 2", 20))
    assert "deals 4" in promised and "fall" not in promised
    assert "point" in promised.lower()


async def test_a_called_roll_says_that_keeping_it_earns_xp(table, bo):
    assert "XP" not in if_kept(await bo.act("open lock", 7, 6))
    table.load(7, 6)
    call = await bo.tap(await table.narrator.run("ask", request="open lock"), "Roll")
    assert "earns 1 XP" in if_kept(call)


@pytest.mark.parametrize("ally", ["the roller's own", "benched", "exhausted"])
async def test_help_is_not_offered_when_no_one_could_give_it(table, ally):
    ann, bo = table.ann, table.bo
    await (bo if ally == "the roller's own" else ann).drifter("Ash", "warrior")
    if ally == "benched":
        await ann.drifter("Lark", "versifier")
    elif ally == "exhausted":
        await ann.set("energy 0")
    await bo.drifter("Sable", "delver")
    card = await bo.act("fight 0", 12)
    assert offered(card, "Boost") and not offered(card, "Help")


async def test_a_call_that_all_have_answered_has_no_roll_button(table, ann):
    call = await ann.tap(await table.narrator.run("ask", request="lift 2"), "Roll")
    assert "Roll" not in call.labels
    montage = await table.narrator.run("scene montage", goal="Cross the marsh", cost=1)
    await ann.pick(await ann.tap(montage, "Pick a skill"), "Track")
    assert "Pick a skill" not in montage.now().labels


async def test_amend_and_void_are_offered_only_to_those_who_may(table, ann):
    narrator = table.narrator
    card = await ann.tap(await ann.keep(await ann.act("lift 5", 10)), "Less")
    for player in (table.bo, ann):
        more = await player.tap(card, "More")
        assert not offered(more, "Amend") + offered(more, "Void")
    more = await narrator.tap(card, "More")
    assert more.private and offered(more, "Amend") and offered(more, "Void")
    call = await ann.tap(await narrator.run("ask", request="lift 5"), "Roll")
    assert not offered(await ann.tap(await choose(ann, call, "Ash's roll"), "More"), "Amend")


async def test_a_path_is_not_offered_without_the_bits_for_it(ann):
    await ann.set("advancements 4, bits 3")
    assert not offered(await ann.run("character advance"), "Path")
    assert not await ann.complete("character advance", "what", "")
    assert says(await ann.run("character advance", what="vigor"), "bits"), "it sends them to buy a Path"


async def test_take_a_hit_is_not_offered_against_energy_alone(table):
    _, bo, narrator = await skirmish(table)
    await end_turns(table, 2)
    call = await choose(narrator, table.tracker(), "Swipe at Sable")
    table.load(12)
    await bo.tap(call, "Defend")
    await end_turns(table)
    assert len(fight(table)["hits"]) == 1
    assert not offered(table.tracker(), "Take a Hit")
    await draw_a_hit(bo)
    assert offered(table.tracker(), "Take a Hit")


async def test_a_refusal_does_not_say_that_someone_joins_the_table(table):
    ann, _, _ = await skirmish(table)
    await ann.act("blast dirk 1", 19)
    tracker = table.tracker()
    await ann.set("health 0")
    refusal = await choose(ann, tracker, "Blast Dirk 2")
    assert "joins" not in str(heard(refusal))
    assert len(stored(table, "roll")) == 1


async def test_a_portrait_or_an_item_is_not_logged_as_notes(table, ann):
    narrator = table.narrator
    await narrator.drifter("Guard", npc=True)
    await narrator.act("lift 2", character="Guard")
    await narrator.run("character portrait", link="https://example.com/guard.png", character="Guard")
    await narrator.run("character item", name="Rope", character="Guard")
    assert "notes" not in await log_of(ann)
    assert "portrait" in await log_of(narrator)


async def test_only_the_narrator_is_told_what_a_cycle_did_to_their_characters(table, bo):
    await table.narrator.journey("Duke", "arcana d12", npc=True)
    cards = heard(await table.narrator.run("scene cycle"))
    assert sheet(table, "Duke")["skills"]["arcana"]["marks"] == 1
    assert [card.private for card in cards if "Arcana" in card] == [True]
    assert any("Open Lock" in card for card in table.messages())
    assert "Arcana" not in await log_of(bo)


async def test_a_purchase_says_that_it_used_the_features_own_xp(table, bo):
    await bo.set("melee d4, melee xp 3")
    card = await bo.run("character advance", what="melee die")
    assert sheet(table, "Mira")["xp"] == 16
    assert says(card, r"\b3\b.*(own|Melee)|own.*\b3\b")


async def test_refusals_use_a_players_words(table):
    ann, _, narrator = await skirmish(table)
    jargon = r"cannot be stored|less than or equal|must have at most|[a-z]_[a-z]|›|aimed at no one"
    refusals = [
        await ann.set("grit 21"),
        await ann.set("weapon 100"),
        await ann.set(f"species {'x' * 40}"),
        await ann.run("character portrait", link="portrait.png"),
        await narrator.run("table rules", change="scene enrgy 4"),
        await narrator.run("table rules", change="scene energy 100"),
        await ann.act("get up dirk 1"),
    ]
    assert all(each.private for each in refusals)
    assert [each for each in refusals if re.search(jargon, repr(each))] == []
    assert "20" in refusals[0]


async def test_a_refusal_points_only_to_what_its_reader_may_do(table, ann):
    await ann.set("health 0")
    assert "/adjust wake" not in await ann.act("lift 2")
    assert "/adjust wake" in await table.narrator.act("lift 2", character="Ash")


async def test_a_file_in_a_code_fence_imports(table, ann):
    file = (await ann.run("character export")).file()
    await table.bo.run("character import", file=("message.txt", b"```json\n" + file + b"```\n"))
    assert "Warrior" in await table.bo.sheet()


async def test_a_slip_in_a_file_is_told_without_the_parsers_words(table, ann):
    text = (await ann.run("character export")).file().decode()
    for old, new in (('"presence": -1', '"presence": -1,'), ('"grit": 2,', '"grit": 2')):
        card = await table.bo.run("character import", file=("ash.json", text.replace(old, new).encode()))
        assert not says(card, "expecting|property name|delimiter|illegal")
        assert "Warrior" in card or (says(card, "comma") and says(card, r"line \d"))


async def test_an_edit_keeps_the_mentions_of_its_message(table):
    ann, _, _ = await skirmish(table)
    calls = len(table.env.http_requests)
    await ann.tap(table.tracker(), "To NW")
    await ann.set("health 11")
    bodies = [call.json.get("data", call.json) for call in table.env.http_requests[calls:] if call.json]
    edits = [body for body in bodies if f"<@{ann.id}>" in body.get("content", "")]
    assert [body["allowed_mentions"].get("users") for body in edits] == [[ann.id]] * 2


async def test_an_embeds_image_has_alt_text_of_its_own(table):
    ann, _, _ = await skirmish(table)
    await ann.run("odds", request="2d6")
    bodies = [call.json for call in table.env.http_requests if isinstance(call.json, dict)]
    embeds = [embed for body in bodies for embed in (body.get("data") or body).get("embeds", ())]
    images = [embed["image"] for embed in embeds if "image" in embed]
    assert len(images) > 1
    assert all(image.get("description") for image in images)


async def test_a_portrait_drops_the_expiring_query_of_discords_own_links_only(table, ann):
    query = "?ex=65d903de&is=65c68ede&hm=2481f30d&"
    for link, kept in [
        ("https://cdn.discordapp.com/attachments/1/2/ash.png", ""),
        ("https://media.discordapp.net/attachments/1/2/ash.png", ""),
        ("https://example.com/ash.png", query),
    ]:
        await ann.run("character portrait", link=link + query)
        assert character(table, "Ash")["journal"]["portrait"] == link + kept
