"""A button belongs to its table, and does only what it showed."""

from tests.facts import last_entry, offered, says, sheet, stored


async def test_an_undo_previewed_at_one_table_takes_nothing_from_another(table, ann):
    narrator = table.narrator
    await ann.set("energy 3")
    preview = await narrator.run("undo")
    await narrator.run("table open")
    await table.bo.drifter("Sable")
    before = table.state()
    refusal = await narrator.tap(preview, "Take it back")
    assert table.state() == before
    assert refusal.private


async def test_an_undo_previewed_before_a_table_was_erased_takes_nothing_from_its_successor(table):
    narrator = table.narrator
    await narrator.run("table open")
    await table.ann.drifter()
    preview = await narrator.run("undo")
    await narrator.tap(await narrator.tap(await narrator.run("table close"), "Erase"), "Erase")
    await narrator.run("table open")
    await table.bo.drifter("Sable")
    await narrator.tap(preview, "Take it back")
    assert [each["name"] for each in stored(table, "character")] == ["Sable"]


async def test_the_narrators_controls_and_forms_stay_with_their_table(table, ann):
    narrator = table.narrator
    controls = await narrator.tap(await narrator.run("party"), "Narrator")
    form = await narrator.tap(controls, "Adjust party")
    await narrator.run("table open")
    await table.bo.drifter("Sable", "delver, energy 2")
    before = table.state()
    refusals = [await narrator.tap(controls, "Rest"), await narrator.fill(form, "health -2")]
    assert table.state() == before
    assert all(each.private for each in refusals)


async def test_do_it_anyway_asks_again_when_its_terms_have_changed(table, ann):
    await ann.set("energy 1")
    question = await ann.act("awareness 2")
    await ann.act("awareness 1", 10)
    again = await ann.tap(question, "Do it anyway")
    assert sheet(table, "Ash")["energy"] == 0
    assert again.private and says(again, "[−-]2")
    await ann.tap(again, "Do it anyway")
    assert sheet(table, "Ash")["energy"] == -2


async def test_do_it_anyway_asks_again_when_the_price_has_risen(table, ann):
    await ann.set("energy 1")
    question = await ann.act("sneak 3")
    await ann.set("heavy armor")
    again = await ann.tap(question, "Do it anyway")
    assert sheet(table, "Ash")["energy"] == 1
    assert offered(again, "anyway")


async def test_void_never_takes_back_the_rest_or_scene_that_closed_the_roll(table, ann):
    narrator = table.narrator
    for command in ("scene rest", "scene new"):
        await ann.set("energy 3")
        roll = await ann.act("awareness 1", 10)
        await narrator.run(command)
        before, entry = table.state(), last_entry(table)
        refusal = await narrator.tap(await narrator.tap(roll.now(), "More"), "Void")
        assert not offered(refusal, "Take it back")
        assert refusal.private and says(refusal, rf"\b{entry}\b")
        assert table.state() == before


async def test_void_never_reopens_the_call_that_closed_the_roll(table, ann):
    narrator = table.narrator
    table.load(10)
    call = await ann.tap(await narrator.run("ask", request="awareness 1"), "Roll")
    more = await narrator.tap(await narrator.pick(call, offered(call, "Ash's roll")[0]), "More")
    await narrator.tap(call, "Close")
    refusal = await narrator.tap(more, "Void")
    assert not offered(refusal, "Take it back")
    assert says(refusal, rf"\b{last_entry(table)}\b")
