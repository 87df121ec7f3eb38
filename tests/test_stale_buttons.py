"""A button belongs to its table, and does only what it showed."""

import pytest

from tests.facts import character, heard, last_entry, offered, says, sheet, stored
from tests.readers import refused, unchanged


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


@pytest.mark.parametrize("grit", [1, 4])
async def test_a_boost_spends_only_what_its_label_named(table, ann, grit):
    await ann.act("lift 2", 13)
    card = await ann.run("boost")
    await ann.set(f"grit {grit}")
    card = await unchanged(table, ann.tap(card, "Boost 2"))
    assert "price has changed" in heard(card)[-1]
    assert "Fortune" in (await ann.tap(card, f"Boost {4 // grit}")).headline
    assert character(table, "Ash")["sheet"]["energy"] == 10 - 4 // grit


async def test_a_void_does_not_take_back_a_keep_that_came_after_its_preview(table, ann):
    card = await ann.act("lift 2", 10)
    preview = await table.narrator.tap(await table.narrator.tap(card, "More"), "Void")
    await ann.keep(card)
    await refused(table, table.narrator.tap(preview, "Take it back"), "moved on")
