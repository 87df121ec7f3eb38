"""Tables, narrators, house rules and the log."""

import csv
import io

from bot.cards import log as log_cards
from bot.play.campaign.house_rules import NUMBERS
from tests.readers import NARRATOR_ONLY, NO_CHARACTER, REPEATED, change, cost, gauges, refused, roll, says


async def test_a_channel_becomes_its_own_campaign_and_characters_come_along(table, ann):
    elsewhere = table.guild.create_text_channel("tavern")
    await table.env.settle()
    await refused(table, ann.run("table open"), "Manage Channels")
    opened = await table.narrator.run("table open", name="The Wastes")
    await refused(table, ann.sheet(), NO_CHARACTER)
    assert says(await ann.tap(opened, "Bring my characters"), "Ash", "Drifter", "joins")
    await refused(table, ann.tap(opened, "Bring my characters"), REPEATED)
    await ann.set("energy 3")
    assert gauges(await ann.at(elsewhere).sheet()).energy == (10, 10)


async def test_closing_loses_nothing_unless_erasing_is_confirmed(table):
    narrator = table.narrator
    await narrator.run("table open")
    await table.ann.drifter()
    card = await table.ann.act("lift 2", 14)
    await narrator.tap(await narrator.run("table close"), "Close and keep")
    await refused(table, table.ann.tap(card, "Boost"), "changed", "tables")
    await narrator.run("table open")
    assert gauges(await table.ann.tap(card, "Boost")).energy == (8, 10)
    last_chance = await narrator.tap(await narrator.run("table close"), "Erase")
    assert table.state()
    await narrator.tap(last_chance, "Erase everything")
    assert table.query("SELECT (SELECT count(*) FROM records) + (SELECT count(*) FROM log)") == [(0,)]
    await narrator.run("table open")
    await refused(table, narrator.tap(last_chance, "Erase everything"), "out of date")


async def test_co_narrators_are_appointed_and_a_table_keeps_at_least_one(table):
    await table.narrator.run("table open")
    await table.narrator.run("table narrator", member=table.bo)
    assert says(await table.bo.run("scene new"), "new scene")
    await table.bo.run("table narrator", member=table.narrator, remove=True)
    await refused(table, table.narrator.run("scene new"), NARRATOR_ONLY)
    await refused(table, table.bo.run("table narrator", member=table.bo, remove=True), "needs", "narrator")
    assert f"<@{table.bo.id}>" in await table.ann.run("table narrator")


async def test_each_house_number_is_shown_beside_its_default_and_validated(table):
    narrator = table.narrator
    assert change(await narrator.run("table rules", change="Scene energy: 4"), "scene energy") == (6, 4)
    drifter = await table.ann.run("table rules")
    both = drifter.text + (await table.ann.tap(drifter, "Journey")).text
    assert "**scene energy: 4** (default 6)" in both
    assert all(f"{name.replace('_', ' ')}: " in both for name in NUMBERS)
    assert "restores 4 energy" in await narrator.run("rules", topic="recovery")
    await refused(table, narrator.run("table rules", change="scene energy 100"), "0", "99")
    await refused(table, narrator.run("table rules", change="best score 9, highest score 5"), "between")
    assert change(
        await narrator.fill(
            await narrator.tap(await narrator.run("table rules"), "Change"), "scene energy default"
        ),
        "scene energy",
    ) == (4, 6)
    assert change(await narrator.run("table rules", change="skill base 4"), "skill base") == (3, 4)


async def test_a_house_rule_never_rewrites_a_past_roll(table, ann):
    await table.narrator.run("table rules", change="skill haul, exploration, vigor")
    card = await ann.act("haul 2", 14)
    await table.narrator.run("table rules", change="skill haul, social, presence")
    await table.narrator.run("table rules", change="remove skill haul")
    assert roll(await ann.tap(await ann.tap(card, "More"), "Boost 2")).has(
        action="Haul", total=19, outcome="Fortune", energy=(8, 10)
    )


async def test_a_table_can_reserve_hand_edits_for_the_narrator(table, ann):
    await table.narrator.run("table rules", change="narrator edits only on")
    await refused(table, ann.set("energy 3"), NARRATOR_ONLY)
    await refused(table, ann.run("adjust", change="bits +4"), NARRATOR_ONLY)
    assert change(await table.narrator.run("adjust", change="energy -2", member=ann), "Energy") == (10, 8)
    assert gauges(await ann.act("awareness 1")).energy == (7, 10)


async def test_the_narrator_rolls_for_their_characters_without_switching(table):
    narrator = table.narrator
    await narrator.drifter("Own")
    await narrator.journey("Bandit", "str d6", npc=True)
    assert roll(await narrator.act("str", 4, character="Bandit")).has(
        who="Bandit", action="Strength", total=4, outcome=None, luck=None
    )
    assert roll(await narrator.act("lift 1")).who == "Own"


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
    monkeypatch.setattr("bot.play.campaign.history.NEAR", 3)
    for _ in range(5):
        await ann.act("lift 2")
    assert says(await ann.run("log", character="Mira"), "Mira", "Journey", "joins")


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
    async def in_this_process(member, table, job):
        return job()

    for _ in range(5):
        await ann.act("lift 2")
    monkeypatch.setattr(log_cards, "MOST_BYTES", 400)
    monkeypatch.setattr(table.worker, "run", in_this_process)
    numbers, card, label = [], await ann.run("log"), "CSV"
    while label in card.labels:
        card, label = await ann.tap(card, label), "Earlier entries"
        rows = list(csv.reader(card.file().decode().splitlines()[1:]))
        assert len(rows) < 6
        numbers[:0] = [row[0] for row in rows]
    assert numbers == list("123456")


async def test_a_first_action_at_a_new_table_offers_the_members_own_character(table, ann):
    await table.narrator.run("table open")
    question = await ann.act("lift 2")
    await table.narrator.run("table rules", change="narrator edits only on")
    await refused(table, ann.tap(question, "Bring Ash here"), NARRATOR_ONLY)
    assert "Bring Ash here" not in (await ann.act("lift 2")).labels
    await table.narrator.run("table rules", change="narrator edits only off")
    assert cost(await ann.tap(question, "Bring Ash here")).has(own=2, vigor=-4)


async def test_house_rules_take_on_off_and_dice_where_those_fit(table):
    card = await table.narrator.run("table rules", change="alternate names on, luck die d10")
    assert (change(card, "alternate names"), change(card, "luck die")) == ((0, 1), (6, 10))
    await refused(table, table.narrator.run("table rules", change="pace on"), "number")
