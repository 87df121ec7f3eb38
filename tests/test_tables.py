"""Tables, narrators, house rules and the log."""

import csv
import io

from bot.cards import log as log_cards
from bot.play.campaign.house_rules import NUMBERS


async def test_a_channel_becomes_its_own_campaign_and_characters_come_along(table, ann):
    elsewhere = table.guild.create_text_channel("tavern")
    await table.env.settle()
    assert "Manage Channels" in await ann.run("table open")
    opened = await table.narrator.run("table open", name="The Wastes")
    assert "no character" in await ann.sheet()
    assert "Ash (Drifter) joins" in await ann.tap(opened, "Bring my characters")
    assert "not here already" in await ann.tap(opened, "Bring my characters")
    await ann.set("energy 3")
    assert "Energy 10/10" in await ann.at(elsewhere).sheet()


async def test_closing_loses_nothing_unless_erasing_is_confirmed(table):
    narrator = table.narrator
    await narrator.run("table open")
    await table.ann.drifter()
    roll = await table.ann.act("lift 2", 14)
    await narrator.tap(await narrator.run("table close"), "Close and keep")
    assert "changed tables" in await table.ann.tap(roll, "Boost")
    await narrator.run("table open")
    assert "Energy 8/10" in await table.ann.tap(roll, "Boost")
    last_chance = await narrator.tap(await narrator.run("table close"), "Erase")
    assert table.state()
    await narrator.tap(last_chance, "Erase everything")
    assert table.query("SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM log)") == [(0,)]
    await narrator.run("table open")
    assert "out of date" in await narrator.tap(last_chance, "Erase everything")


async def test_co_narrators_are_appointed_and_a_table_keeps_at_least_one(table):
    await table.narrator.run("table open")
    await table.narrator.run("table narrator", member=table.bo)
    assert "A new scene" in await table.bo.run("scene new")
    await table.bo.run("table narrator", member=table.narrator, remove=True)
    assert "Only a narrator" in await table.narrator.run("scene new")
    assert "needs a narrator" in await table.bo.run("table narrator", member=table.bo, remove=True)
    assert f"<@{table.bo.id}>" in await table.ann.run("table narrator")


async def test_each_house_number_is_shown_beside_its_default_and_validated(table):
    narrator = table.narrator
    assert "scene energy 6 → 4" in await narrator.run("table rules", change="Scene energy: 4")
    drifter = await table.ann.run("table rules")
    both = drifter.text + (await table.ann.tap(drifter, "Journey")).text
    assert "**scene energy: 4** (default 6)" in both
    assert all(f"{name.replace('_', ' ')}: " in both for name in NUMBERS)
    assert "restores 4 energy" in await narrator.run("rules", topic="recovery")
    assert "from 0 to 99" in await narrator.run("table rules", change="scene energy 100")
    assert "must lie between" in await narrator.run("table rules", change="best score 9, highest score 5")
    assert "4 → 6" in await narrator.fill(
        await narrator.tap(await narrator.run("table rules"), "Change"), "scene energy default"
    )
    assert "skill base 3 → 4" in await narrator.run("table rules", change="skill base 4")


async def test_a_house_rule_never_rewrites_a_past_roll(table, ann):
    await table.narrator.run("table rules", change="skill haul, exploration, vigor")
    card = await ann.act("haul 2", 14)
    await table.narrator.run("table rules", change="skill haul, social, presence")
    await table.narrator.run("table rules", change="remove skill haul")
    assert "Haul **19** · Fortune · Energy 8/10" in await ann.tap(await ann.tap(card, "More"), "Boost 2")


async def test_a_table_can_reserve_hand_edits_for_the_narrator(table, ann):
    await table.narrator.run("table rules", change="narrator edits only on")
    assert "Only a narrator" in await ann.set("energy 3")
    assert "Only a narrator" in await ann.run("adjust", change="bits +4")
    assert "Energy 10 → 8" in await table.narrator.run("adjust", change="energy -2", member=ann)
    assert "Energy 7/10" in await ann.act("awareness 1")


async def test_the_narrator_rolls_for_their_characters_without_switching(table):
    narrator = table.narrator
    await narrator.drifter("Own")
    await narrator.journey("Bandit", "str d6", npc=True)
    assert (await narrator.act("str", 4, character="Bandit")).headline == "**Bandit** · Strength **4**"
    assert "**Own**" in await narrator.act("lift 1")


async def test_the_log_pages_filters_and_links_to_each_message(table, ann, bo):
    card = await bo.act("str")
    for _ in range(300):
        await ann.act("lift 2")
    newest = await ann.run("log")
    assert "entries 296 to 303" in newest
    assert "entries 288 to 295" in await ann.tap(newest, "Older")
    hers = await ann.run("log", character="Mira")
    assert f"[#3](https://discord.com/channels/{table.guild.id}/{table.channel.id}/{card.message.id})" in hers
    assert f"<t:{int(table.now)}:f>" in hers
    assert "Ash" not in hers


async def test_a_sparse_page_is_found_far_back(table, ann, bo, monkeypatch):
    monkeypatch.setattr("cogs.log.NEAR", 3)
    for _ in range(5):
        await ann.act("lift 2")
    assert "Mira (Journey) joins" in await ann.run("log", character="Mira")


async def test_the_log_downloads_and_no_cell_runs_as_a_formula(table):
    await table.ann.drifter("=1+1;@SUM(A1)")
    card = await table.ann.act("lift 2 # <b>é</b>")
    page = await table.ann.run("log")
    rows = list(csv.reader(io.StringIO((await table.ann.tap(page, "CSV")).file().decode("utf-8-sig"))))
    assert [row[0] for row in rows] == ["number", "1", "2"]
    assert rows[2][3] == "'=1+1;'@SUM(A1)"
    assert rows[2][5].endswith(str(card.message.id))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    assert r"\<b>é\</b>" in (await table.ann.tap(page, "Markdown")).file().decode()


async def test_a_log_too_large_for_one_file_comes_in_parts(table, ann, monkeypatch):
    for _ in range(5):
        await ann.act("lift 2")
    monkeypatch.setattr(log_cards, "MOST_BYTES", 400)
    reading = log_cards.Reading(table.database, -table.guild.id, table.guild.id, ann.id, False, "", 7)
    numbers = []
    while reading:
        card = log_cards.file_card(reading, "csv")
        numbers[:0] = [row[0] for row in csv.reader(card.file.content.decode().splitlines()[1:])]
        more = card.rows[0]
        reading = more and reading._replace(before=int(more[0]["custom_id"].split(":")[2]))
    assert numbers == list("123456")


async def test_a_first_action_at_a_new_table_offers_the_members_own_character(table, ann):
    await table.narrator.run("table open")
    question = await ann.act("lift 2")
    await table.narrator.run("table rules", change="narrator edits only on")
    assert "Only a narrator" in await ann.tap(question, "Bring Ash here")
    assert "Bring Ash here" not in (await ann.act("lift 2")).labels
    await table.narrator.run("table rules", change="narrator edits only off")
    assert "Cost 2 − Vigor 4" in await ann.tap(question, "Bring Ash here")


async def test_house_rules_take_on_off_and_dice_where_those_fit(table):
    card = await table.narrator.run("table rules", change="alternate names on, luck die d10")
    assert "alternate names 0 → 1" in card and "luck die 6 → 10" in card
    assert "needs a number" in await table.narrator.run("table rules", change="pace on")
