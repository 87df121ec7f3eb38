"""`/privacy`: a member's own data, and no one else's."""

import re
import sqlite3
from contextlib import closing

import orjson

from tests.readers import gauges, refused, says


async def test_a_member_downloads_their_own_data_from_every_table(table, ann, bo):
    await ann.fill(await ann.run("character notes"), "Owes the smith")
    await ann.in_dm().journey("Wren")
    data = orjson.loads((await ann.tap(await ann.run("privacy"), "Download my data")).file())
    names = {file["character"]["name"] for each in data["tables"] for file in each["characters"]}
    assert names == {"Ash", "Wren"}
    assert "Owes the smith" in str(data)
    assert "Mira" not in str(data)


async def test_erasing_takes_only_that_members_data(table, bo):
    ann, narrator = table.ann, table.narrator
    await narrator.run("table narrator", member=ann)
    await ann.drifter("Guard", npc=True)
    await ann.drifter("Zephyrine")
    await ann.in_dm().drifter("Zephyrine")
    await ann.fill(await ann.run("character notes"), "Owes the smith")
    await ann.run("character create", game="journey", name="Zephyrine II")
    await narrator.run("encounter start", game="drifter")
    await narrator.run("adjust", change="energy -1", member=ann)
    card = await ann.act("lift 2 # the smith again")
    await bo.act("str")
    others = {key: record for key, record in table.state().items() if record.get("owner", ann.id) != ann.id}

    question = await ann.tap(await ann.run("privacy"), "Erase my data")
    assert says(await ann.tap(question, "Erase my data"), "2 characters")
    assert {key: record for key, record in table.state().items() if "owner" in record} == others
    with closing(sqlite3.connect(table.database)) as database:
        dump = "\n".join(database.iterdump())
    assert [line for line in dump.splitlines() if re.search(f"{ann.id}|Zephyrine|smith", line)] == []
    assert not any(b"Zephyrine" in file.read_bytes() for file in table.database.parent.glob("*.db*"))
    await refused(table, ann.tap(card, "End turn"), "erased")
    assert says(await bo.run("log"), "Mira", "Strength")
    assert "Zephyrine" not in table.tracker()
    assert "Guard" in await narrator.run("character list")
    assert gauges(await ann.drifter()).energy == (10, 10)


async def test_undo_never_overwrites_what_an_erased_entry_changed(table, ann):
    await table.narrator.run("adjust", change="points +2")
    await ann.tap(await ann.act("lift 2", 5), "Reroll")
    await ann.tap(await ann.tap(await ann.run("privacy"), "Erase my data"), "Erase my data")
    await refused(table, table.narrator.run("undo"), "changed")
