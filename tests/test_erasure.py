"""Erasing leaves nothing of a member, and gains them nothing."""

import sqlite3
from contextlib import closing

import pytest

from tests.facts import erase, points


@pytest.mark.parametrize("removed", [False, True])
async def test_a_narrator_who_never_acted_is_erased_from_anywhere(table, removed):
    await table.narrator.run("table narrator", member=table.bo)
    if removed:
        await table.narrator.run("table narrator", member=table.bo, remove=True)
    await erase(table.bo.in_dm())
    with closing(sqlite3.connect(table.database)) as database:
        assert [line for line in database.iterdump() if str(table.bo.id) in line] == []
    assert (await table.bo.run("scene new")).private


@pytest.mark.parametrize("spent", [0, 1])
async def test_erasing_and_rejoining_mints_no_intervention_point(table, ann, spent):
    if spent:
        await ann.tap(await ann.act("lift 2", 5, 10), "Reroll")
    await erase(ann)
    await ann.drifter()
    assert points(table) == 1 - spent
    await table.bo.drifter("Sable")
    assert points(table) == 2 - spent
