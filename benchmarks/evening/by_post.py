"""Casts, a linked channel, absent players and whose move it is."""

from contextlib import contextmanager
from dataclasses import replace

from tests.loopback.world import Channel

# Far from every campaign's own ids.
_ELSEWHERE = 5 * 10**16


@contextmanager
def next_door(table, number=1):
    """Everyone steps into another channel of the server."""
    seats, here = table.seats, table.seats["Narrator"].channel
    there = Channel(here.id + number * _ELSEWHERE, "next door", here.guild)
    table.seats = {name: replace(member, channel=there) for name, member in seats.items()}
    try:
        yield
    finally:
        table.seats = seats


async def casts(table):
    await table.suggest("Narrator", "scene split", who=table.pick("", "a", "Ash, b"))
    await table.command("Narrator", "encounter start", game="Drifter")
    with next_door(table):
        await table.tap(
            "Narrator", await table.command("Narrator", "encounter show", case="a copy"), "move-tracker"
        )
        await table.command("Narrator", "encounter end")
        await table.command("Narrator", "scene split", who="Ash, Bryn")
        await table.tap("Narrator", await table.command("Narrator", "scene split", case="a menu"), "split")
        await table.command("Narrator", "scene new", case="one cast")
        await table.command("Narrator", "scene join")


async def handing(table):
    for _ in range(2):
        await table.command("Cato", "character away")
    for route in ("decline", "accept"):
        offer = await table.command("Cato", "character give", member=table.seats["Guest"], lend=True)
        await table.tap("Guest", offer, route)
    await table.tap("Cato", await table.command("Cato", "character list", case="a loan"), "end-loan")


async def linking(table):
    with next_door(table):
        await table.command("Narrator", "table open", name="Next door")
        await table.tap("Ash", await table.command("Ash", "character list", case="elsewhere"), "bring-one")
    with next_door(table, 2):
        await table.suggest("Narrator", "table link", table=table.pick("", "n"))
        await table.command("Narrator", "table link", table="Next door")
        await table.command("Narrator", "table link", remove=True, case="remove")
    with next_door(table):
        asked = await table.tap("Narrator", await table.command("Narrator", "table close"), "table-erase-ask")
        await table.tap("Narrator", asked, "table-erase")
