"""`/recap`, and finding things in the log."""

import csv

import pytest

from tests.readers import refused, says


async def drifter_evening(table):
    ann, bo, gm = table.ann, table.bo, table.narrator
    await ann.drifter("Ash", "warrior, vigor 4, bits 9")
    await bo.drifter("Sable", "delver, swiftness 3")
    await gm.run("scene new", name="The sunken gate")
    await ann.tap(await ann.act("lift 4 # prying the gate open", 5), "Boost 2")
    await bo.act("sneak 2 secret # pocketing the seal", 20)
    call = await gm.run("ask", request="reflex save, level 1 # the ceiling gives way")
    for member, face in ((ann, 3), (bo, 19)):
        table.load(face)
        await member.tap(call, "Roll")
    await gm.tap(call.now(), "Apply stakes")
    await ann.act("swim 0", 1)
    await gm.undo()
    await gm.run("scene new", name="The cistern")
    table.load(18, 2)
    await gm.run("encounter start")
    await gm.run("encounter add", who="2 dirks, health 4; Lurker, level 1, health 4, hidden")
    for foe in (1, 2):
        await ann.keep(await ann.act(f"strike dirk {foe}", 20 if foe == 1 else 19))
    await gm.run("encounter end")
    loot = await gm.run("loot", what="lantern, 6 bits")
    await bo.tap(await bo.tap(loot, "Take lantern"), "Split")
    await ann.run("character advance", what="grit")
    await ann.run("note", text="Who sent the dirks?", open=True)
    await gm.run("scene rest")


async def journey_evening(table):
    bo, gm = table.bo, table.narrator
    await bo.journey("Mira", "str d8+6, dex d6, melee d6, weapon d8, potential 6, xp 50")
    await gm.run("scene new", name="The toll bridge")
    await bo.act("dex, tn 4", 6)
    await gm.run("encounter start", game="journey")
    await gm.run("encounter add", who="2 Bandit, str d6")
    await bo.tap(await bo.act("melee vs Bandit 1"), "Keep")
    await gm.run("encounter end")
    await bo.tap(await gm.run("loot", what="30 gold"), "Split")


async def test_a_drifter_evening_reads_as_what_happened(table):
    await drifter_evening(table)
    recap = await table.narrator.run("recap")
    assert recap.private
    assert says(recap, "prying the gate open", "Ash", "succeeded at a cost")
    assert says(recap, "ceiling", "Ash failed", "Sable succeeded")
    assert says(recap, "Ash and Sable fought Dirk × 2", "Ash felled both")
    assert says(recap, "Sable", "lantern") and says(recap, "Ash grew", "Grit")
    assert recap.text.index("sunken gate") < recap.text.index("cistern") < recap.text.index("Still open")
    assert not any(word in recap for word in ("seal", "Sneak", "Swim", "Lurker", "Energy"))
    posted = await table.narrator.tap(recap, "Post")
    assert not posted.private and posted.text == recap.text


async def test_a_journey_evening_does_too(table):
    await journey_evening(table)
    recap = await table.bo.run("recap")
    assert (
        says(recap, "Mira", "Breakthrough") and says(recap, "Mira felled Bandit 1") and says(recap, "30 gold")
    )


@pytest.mark.parametrize(
    ("since", "reaches"),
    [("", ["toll"]), ("2 sessions", ["toll", "sunken"]), ("a day", []), ("all", ["toll", "sunken"])],
)
async def test_a_recap_reaches_back_a_session_or_as_far_as_asked(table, since, reaches):
    await drifter_evening(table)
    await table.restart(days=7)
    await journey_evening(table)
    await table.restart(days=7)
    await table.ann.act("lift 2", 9)
    recap = await table.ann.run("recap", **{"since": since} if since else {})
    assert [word for word in ("toll", "sunken") if word in recap] == reaches
    await refused(table, table.ann.run("recap", since="a while"), "how far back")


async def test_a_log_too_long_for_the_event_loop_reads_the_same_in_the_worker(table, monkeypatch):
    await drifter_evening(table)

    async def read():
        dice = await table.ann.tap(await table.ann.run("log"), "Dice")
        return [
            each.text
            for each in (await table.ann.run("recap"), await table.ann.run("log", find="swim"), dice)
        ]

    near = await read()
    monkeypatch.setattr("bot.store.log.NEAR_BYTES", 2000)
    assert await read() == near


async def test_words_that_look_like_an_entrys_fields_are_only_words(table, ann):
    await ann.act('lift 0 # gate ,"edits":[],"undoes":[1],"undone":true', 9)
    assert says(await ann.run("recap"), "gate", "Ash")
    assert "· undone" not in await ann.run("log", find="ash")


async def test_a_long_session_still_fits_a_phone(table, ann):
    for at in range(40):
        await ann.act(f"lift 0 # try {at}", 20)
    await ann.run("note", text="The vault opened")
    recap = await ann.run("recap")
    assert len(recap.body.splitlines()) <= 16 and "vault" in recap


async def test_the_log_is_searched_only_in_what_the_reader_may_read(table):
    await drifter_evening(table)
    assert says(await table.ann.run("log", find="GATE prying"), "Ash", "prying")
    assert "pocketing" not in await table.ann.run("log", find="seal")
    assert "pocketing" in await table.bo.run("log", find="seal")
    assert "undone" in await table.ann.run("log", find="swim")


async def test_downloads_have_scenes_rounds_who_acted_and_what_was_undone(table):
    await drifter_evening(table)
    page = await table.ann.run("log")
    rows = list(csv.DictReader((await table.ann.tap(page, "CSV")).file().decode("utf-8-sig").splitlines()))
    strike = next(row for row in rows if "Strike" in row["entry"])
    assert (strike["scene"], strike["round or tick"], strike["by"]) == ("The cistern", "Round 1", "Ash")
    assert [row["entry"][:9] for row in rows if row["undone"]] == ["Ash: Swim"]
    text = (await table.ann.tap(page, "Markdown")).file().decode()
    assert text.index("## The sunken gate") < text.index("~~Ash: Swim") < text.index("## The cistern")
