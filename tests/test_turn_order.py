"""Whose turn it is, in both games."""

import re

import pytest

from tests.facts import choose, end_turns, erase, offered, pinged, place, skirmish, stored


def turn_of(table, member):
    return f"<@{member.id}>" in table.tracker().headline


def clock(table):
    return int(re.search(r"Tick\W+(\d+)", table.tracker().headline)[1])


async def track(table, mira, wren):
    """Bo's Mira and Ann's Wren at those ticks. At their Speed of 8, a pass takes 2 and an attack 8."""
    await table.bo.journey()
    await table.ann.journey("Wren")
    await table.narrator.run("encounter start")
    for change in (f"Mira tick {mira}", f"Wren tick {wren}"):
        await table.narrator.run("encounter set", change=change)
    return table.ann, table.bo, table.narrator


async def test_a_fighter_who_is_healed_returns_at_the_present_tick(table):
    ann, bo, narrator = await track(table, 49, 17)
    await narrator.run("encounter set", change="Wren hp 0")
    await end_turns(table)
    assert clock(table) == 51
    await narrator.run("adjust", change="hp +4", member=ann)
    assert clock(table) == 51 and turn_of(table, bo)
    turns = []
    for _ in range(3):
        await end_turns(table)
        assert clock(table) >= 51
        turns.append(turn_of(table, ann))
    assert 1 <= sum(turns) <= 2


async def test_a_latecomer_starts_no_earlier_than_the_present_tick(table):
    _, bo, narrator = await track(table, 17, 20)
    await end_turns(table)
    table.load(11)
    await narrator.run("encounter add", who="Wolf, dex d12")
    assert place(table, "Wolf")["tick"] >= 19
    assert clock(table) == 19 and turn_of(table, bo)


async def test_until_anyone_acts_a_newcomer_takes_their_place_by_initiative(table):
    _, _, narrator = await track(table, 17, 20)
    table.load(11)
    await narrator.run("encounter add", who="Wolf, dex d12")
    assert clock(table) == 9


async def test_an_attack_out_of_turn_delays_its_makers_next_turn(table):
    ann, bo, _ = await track(table, 10, 11)
    await ann.act("melee vs Mira", 1, 8)
    await end_turns(table)
    assert clock(table) == 12 and turn_of(table, bo)


async def test_a_journey_turn_is_finished_before_someone_who_is_moved_ahead(table):
    ann, bo, narrator = await track(table, 10, 30)
    await bo.act("perception", 2)
    await narrator.run("encounter set", change="Wren tick 3")
    assert clock(table) == 10 and turn_of(table, bo)
    await end_turns(table)
    assert clock(table) >= 10 and turn_of(table, ann)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter add", {"who": "Warden, level 1, health 9, initiative 30"}),
        ("encounter set", {"change": "Dirk 1 initiative 30"}),
    ],
)
async def test_a_drifter_turn_is_finished_before_a_higher_initiative(table, command, options):
    ann, _, narrator = await skirmish(table)
    await ann.act("lift 0", 10)
    await narrator.run(command, **options)
    assert "30" in table.tracker()
    assert turn_of(table, ann)


@pytest.mark.parametrize("way", ["removed", "erased"])
async def test_the_next_player_is_pinged_when_whoever_is_acting_leaves(table, way):
    ann, bo, narrator = await skirmish(table)
    calls = len(table.env.http_requests)
    if way == "removed":
        await narrator.run("encounter set", change="Ash remove")
    else:
        await erase(ann)
    assert turn_of(table, bo)
    assert pinged(table, calls) == {bo.id}
    assert sum("End turn" in each.labels for each in table.messages()) == 1


async def test_the_next_player_is_pinged_when_a_journey_fighter_falls_on_their_turn(table):
    ann, bo, narrator = await track(table, 10, 11)
    calls = len(table.env.http_requests)
    await narrator.run("adjust", change="hp -4", member=bo)
    assert pinged(table, calls) == {ann.id}


async def test_an_unconscious_drifter_is_skipped_until_healed(table):
    _, bo, narrator = await skirmish(table)
    await bo.set("health 0")
    await end_turns(table)
    assert "Dirk" in table.tracker().headline
    await end_turns(table)
    await narrator.run("adjust", change="health +3", member=bo)
    await end_turns(table)
    assert turn_of(table, bo)


async def test_a_drifter_tracker_offers_the_end_when_the_last_foe_falls(table):
    ann, _, narrator = await skirmish(table, "Rat, level 1, health 3")
    assert not offered(table.tracker(), "End encounter")
    await ann.tap(await ann.act("blast rat", 19), "Keep")
    (card,) = (each for each in table.messages() if offered(each, "End encounter"))
    assert (await choose(ann, card, "End encounter")).private
    await choose(narrator, card, "End encounter")
    assert not stored(table, "encounter")


async def test_a_journey_tracker_offers_the_end_when_the_last_foe_falls(table):
    _, _, narrator = await track(table, 10, 11)
    await narrator.run("encounter add", who="Wolf, dex d4")
    assert not offered(table.tracker(), "End encounter")
    await narrator.run("encounter set", change="Wolf hp 0")
    assert any(offered(each, "End encounter") for each in table.messages())
