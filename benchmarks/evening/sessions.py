"""Prep, consequences, things and the story, and a table that leaves in a file and comes back."""

from benchmarks.evening import encounters
from benchmarks.evening.by_post import next_door
from bot.cards.presses import ExportPart, ListPrep, ReadJournal, SearchLog
from tests.loopback import Upload

WORDS = {
    "Drifter": {
        "kind": "Shard Spider",
        "stats": "level 2, health 9, attack Venom Bite fortitude",
        "trap": "reflex save, level 1, -20",
        "action": "lift 1",
    },
    "Journey": {
        "kind": "Wolf",
        "stats": "str d6, melee d6, weapon d4",
        "trap": "dex, tn 99, damage d2",
        "action": "str, tn 4",
    },
}


async def prep(table):
    kind, stats = WORDS[table.game]["kind"], WORDS[table.game]["stats"]
    await table.command("Narrator", "prep adversary", stats=f"{kind}, {stats}")
    await table.suggest("Narrator", "prep fight", who=table.pick("", kind[0], f"2 {kind[:2]}"))
    await table.command("Narrator", "prep fight", name="Cellar", who=f"2 {kind}; {kind}, hidden")
    await table.suggest("Narrator", "encounter start", prepared=table.pick("", "c"))
    controls = await table.command("Narrator", "encounter start", prepared="Cellar", case="prepared")
    await table.tap("Narrator", controls, "unhide")
    await table.command("Narrator", "condition", change=f"{kind} 1 dazed -2, 2 rounds", case="an adversary")
    await table.command("Narrator", "encounter add", who="Cellar", case="prepared")
    await table.command("Narrator", "condition", change=f"all {kind}s slowed", case="a group")
    await encounters.end(table)

    listed = await table.command("Narrator", "prep list")
    # Offered only when there is a second page.
    await table.press("Narrator", listed, ListPrep(1))
    await table.submit("Narrator", await table.tap("Narrator", listed, "prep-form"), "Crypt", f"3 {kind}")
    await table.tap("Narrator", listed, "prep-remove")


async def consequences(table):
    who = table.lead
    await table.suggest("Narrator", "condition", change=table.pick("", who[0], f"{who} p"))
    await table.command("Narrator", "condition", change=f"{who} poisoned -{table.pick(1, 2, 3)}, scene")
    call = await table.command(
        "Narrator", "ask", request=f"{WORDS[table.game]['trap']} # rocks", case="stakes"
    )
    await table.tap(who, call, "call", case="stakes")
    await table.tap("Narrator", call, "call-stakes")
    await table.command("Narrator", "adjust", change=f"{who} damage 1 # a splinter", case="damage")
    asked = await table.command("Narrator", "adjust", change="party alarm 0/4", case="a new counter")
    await table.tap("Narrator", asked, "answer", case="a new counter")
    await table.command("Narrator", "adjust", change="party remove alarm", case="a counter")
    await table.command("Narrator", "adjust", change=f"{who} damage d2", case="dice")
    call = await table.command("Narrator", "ask", request=WORDS[table.game]["trap"], case="stakes")
    await table.tap(who, call, "call", case="stakes")
    asked = await table.command("Narrator", "scene rest", case="with stakes waiting")
    await table.tap("Narrator", asked, "answer", case="stakes, and a rest")


async def things(table):
    loot = await table.command("Narrator", "loot", what="6000 gold, 2 lantern (burns blue)")
    await table.tap("Ash", loot, "loot", case="money")
    await table.tap("Ash", loot, "loot", case="an item")
    await table.tap("Narrator", loot, "loot-close")
    shop = await table.command("Narrator", "loot", what="2 chalk for 1 gold # the pedlar", case="a shop")
    await table.tap("Ash", shop, "loot", case="a purchase")
    for option in ("what", "to", "from"):
        await table.suggest("Ash", "give", **{option: table.pick("", "a")})
    await table.command("Ash", "give", what="lantern, 2 gold", to="Bryn")
    await table.command("Ash", "give", what="all chalk, 1 gold", to="stash", case="the stash")


async def speaking(table):
    who = table.lead
    await table.suggest(who, "say", character=table.pick("", who[0]))
    text = f"I heave at the door [{WORDS[table.game]['action']}]"
    post = await table.command(who, "say", text=text, case="with a roll")
    await table.submit(who, await table.tap(who, post, "say-form"), "I put my shoulder to it.")
    await table.submit(who, await table.command(who, "say", case="a form"), "The wind drops. " * 100)


async def remembering(table):
    await table.command("Ash", "note", text="Who sent the dirks?", open=True)
    await table.command("Ash", "note", text="I kept the key.", private=True, case="private")
    journal = await table.command("Ash", "note", case="the journal")
    await table.tap("Ash", journal, "note-done")
    # Offered only when there is a second page, as is the search's below.
    await table.press("Ash", journal, ReadJournal())
    await table.tap("Ash", journal, "note-remove")
    await table.suggest("Ash", "recap", since=table.pick("", "3"))
    await table.tap("Ash", await table.command("Ash", "recap"), "recap")
    await table.command("Ash", "recap", since="all", case="all")
    found = await table.command("Ash", "log", find="dirks", case="a search")
    await table.press("Ash", found, SearchLog("", 0, "dirks"))


async def erase(table):
    asked = await table.tap("Narrator", await table.command("Narrator", "table close"), "table-erase-ask")
    await table.tap("Narrator", asked, "table-erase")


async def moving(table):
    """A small table, since a member may store only so much in a day."""
    # Offered only when the table is too large for one file.
    await table.press("Narrator", await table.command("Narrator", "table export"), ExportPart(0, 2))
    with next_door(table, 3):
        await table.command("Narrator", "table open", name="Moving")
        for who in ("Ash", "Bryn"):
            await table.command(who, "character create", game="Drifter", name=who, stats="warrior")
        (file,) = (await table.command("Narrator", "table export", case="a new table")).files.values()
        await erase(table)
        await table.command("Narrator", "table open", name="Moved")
        preview = await table.command("Narrator", "table import", file=Upload("table.json", file))
        await table.tap("Ash", await table.tap("Narrator", preview, "table-import"), "claim-mine")
        waiting = await table.tap("Guest", await table.command("Guest", "party"), "claims")
        await table.tap("Narrator", await table.tap("Guest", waiting, "claim"), "claim-approve")
        await erase(table)
