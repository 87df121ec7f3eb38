"""Whatever is written loads again, and a record that does not load stops nothing else."""

import asyncio
import logging
import os

import pytest

from bot.__main__ import main
from tests.facts import bring_in, character, rewrite, sheet, skirmish, stored, write

# One character, which Unicode's NFC turns into two.
GROWS = "\u09df"


async def test_notes_at_their_limit_load_again_as_written(table, ann):
    notes = "a" * 999 + GROWS
    await ann.fill(await ann.run("character notes"), notes)
    await table.restart()
    assert "Ash" in await ann.sheet()
    assert (await ann.exported())["journal"]["notes"] == notes


async def test_text_that_grows_when_tidied_is_refused_or_loads_again(table, ann):
    name, dotted = "a" * 31 + GROWS, "İ" * 32
    await ann.run("character item", name=name)
    await ann.run("character talent", name="Poem", note="a" * 199 + GROWS)
    await table.narrator.run("table rules", change=f"skill {dotted}, int")
    skilled = {"game": "journey", "skills": {dotted: {"attribute": "str", "rank": 1}}}
    await bring_in(table.bo, {"name": "Mira", "sheet": skilled})
    noted = {"name": "Wren", "sheet": {"game": "journey"}, "journal": {"notes": GROWS * 1000}}
    await bring_in(table.bo, noted)
    await table.restart()
    assert "Ash" in await ann.sheet()
    listing = await table.narrator.run("party")
    assert "Wren" in listing
    for each in stored(table, "character"):
        assert each["name"] in await table.narrator.sheet(character=each["name"])


async def test_notes_that_were_stored_too_long_open_whole(table, ann):
    ash = character(table, "Ash")
    ash["journal"]["notes"] = notes = "\u09af\u09bc" * 1000
    rewrite(table, "character", ash)
    await table.restart()
    assert "Ash" in await ann.sheet()
    assert (await ann.exported())["journal"]["notes"] == notes
    assert "Erase" in str((await ann.run("privacy")).labels)


@pytest.mark.parametrize("outdated", [{"since_renamed": 3}, {"free_rerolls": 500}], ids=str)
async def test_a_house_number_that_the_rules_no_longer_allow_leaves_the_others_in_force(table, ann, outdated):
    await table.narrator.run("table rules", change="scene energy 4")
    await ann.set("energy 0")
    (settings,) = stored(table, "settings")
    settings["drifter"]["changed"] |= outdated
    rewrite(table, "settings", settings)
    await table.restart()
    await table.narrator.run("scene new")
    assert sheet(table, "Ash")["energy"] == 4
    assert (await table.narrator.run("table rules", change="free rerolls 501")).private
    assert stored(table, "settings")[0]["drifter"]["changed"].get("free_rerolls") != 501


@pytest.mark.parametrize(("group", "added"), [("abilities", "presence"), ("disciplines", "social")])
async def test_a_sheet_from_before_the_rules_gained_a_score_plays_on(table, ann, group, added):
    ash = character(table, "Ash")
    del ash["sheet"][group][added]
    rewrite(table, "character", ash)
    await table.restart()
    assert not (await ann.act("influence 2", 10)).private
    assert sheet(table, "Ash")["abilities"]["vigor"] == 4


@pytest.mark.logs_error
@pytest.mark.parametrize("body", ['{"name": 7}', '{"name": "Sab'])
async def test_an_unreadable_character_is_set_aside_and_their_fight_goes_on(table, caplog, body):
    ann, _, narrator = await skirmish(table)
    key = character(table, "Sable")["id"]
    write(table, "UPDATE records SET body = ? WHERE kind = 'character' AND id = ?", body, key)
    await table.restart()
    assert not (await ann.act("blast dirk 1", 19)).private
    assert "Ash" in await ann.run("party")
    assert "Dirk 2" in await ann.run("encounter show")
    assert not (await ann.tap(table.tracker(), "End turn")).private
    await narrator.run("encounter end")
    assert not stored(table, "encounter")
    assert table.query("SELECT body FROM records WHERE kind = 'character' AND id = ?", key) == [(body,)]
    assert any(key in each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR)


@pytest.mark.logs_error
async def test_an_unreadable_open_roll_does_not_stop_its_character(table, ann):
    await ann.act("lift 2", 14)
    write(table, "UPDATE records SET body = '{}' WHERE kind = 'roll'")
    await table.restart()
    assert not (await ann.act("jump 2", 14)).private
    assert {} in stored(table, "roll")


async def test_doctor_names_an_unreadable_record(table, ann, bo, monkeypatch, capsys, caplog):
    sound, spoiled = (character(table, name)["id"] for name in ("Ash", "Mira"))
    write(table, "UPDATE records SET body = '{}' WHERE kind = 'character' AND id = ?", spoiled)
    # With no token, it makes no call to Discord.
    monkeypatch.chdir(table.database.parent)
    for name in [name for name in os.environ if name.startswith(("DISCORD_", "WAYSTONE_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WAYSTONE_DATABASE", str(table.database))
    monkeypatch.setattr("sys.argv", ["waystone", "doctor"])
    await asyncio.to_thread(pytest.raises, SystemExit, main)
    caplog.clear()
    findings = capsys.readouterr().out
    assert spoiled in findings
    assert sound not in findings
