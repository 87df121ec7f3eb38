"""Retaliation, adversaries' attacks, and reactions to them."""

from tests.readers import (
    cost,
    fighter,
    gauges,
    if_kept,
    refused,
    says,
    stored_hits,
    waiting,
)


async def test_take_a_hit_blocks_shield_plus_two_on_temperance(table, fight):
    ann, bo, narrator = fight
    await narrator.run("encounter set", change="dirk 1 level 4")
    await bo.keep(await bo.act("blast dirk 1", 10))
    table.load(10)
    card = await ann.tap(await ann.tap(table.tracker(), "Take a Hit"), "Keep")
    assert fighter(await narrator.tap(card, "Sable takes 4 Health, 6 energy"), "Sable").has(
        energy=(6, 12), health=(9, 10)
    )


async def test_dashes_run_out_and_a_reaction_needs_a_hit(table, fight):
    bo = fight[1]
    await refused(table, bo.act("last second"), "hit", "none")
    await bo.act("temporal tear")
    assert cost(await bo.act("lift 4", 10)).tear == -3
    assert cost(await bo.act("lift 0", 10)).tear is None
    await bo.act("temporal tear")
    await refused(table, bo.act("temporal tear"), "no dashes")


async def test_mirror_image_and_vanguard_spare_consequences(table, fight):
    ann, bo, _ = fight
    await bo.set("versifier")
    await bo.act("mirror image")
    closed = [await bo.keep(await bo.act("blast dirk 1", 2)) for _ in range(3)]
    assert [says(card, "Mirror Image", "no consequence") for card in closed] == [True, True, False]
    await ann.act("vanguard sable")
    assert says(await ann.keep(await ann.act("strike dirk 1", 2)), "Vanguard", "no consequence")


async def adversaries_turn(table):
    for _ in range(2):
        await table.narrator.tap(table.tracker(), "End turn")
    return table.tracker()


async def test_a_save_boosted_to_temperance_takes_only_energy_damage(table, fight):
    ann, _, narrator = fight
    call = await narrator.pick(await adversaries_turn(table), "Swipe at Ash")
    table.load(7)
    assert "energy only" in await ann.tap(await ann.tap(call, "Defend save"), "Ash: Boost 1")
    card = await narrator.tap(table.tracker(), "End turn")
    assert "Ash takes 0 Health, 2 energy" in card.labels


async def test_an_attack_on_someone_skipped_or_unconscious_lands_in_full(table, fight):
    _, bo, narrator = fight
    await narrator.pick(await narrator.pick(await adversaries_turn(table), "Swipe at Ash"), "Narrator: skip")
    await bo.set("health 0")
    card = await narrator.pick(table.tracker(), "Swipe at Sable")
    assert all(waiting(card, "level 1 Scratch", name) == 1 for name in ("Ash", "Sable"))
    assert stored_hits(table) == [("Ash", 1, "Dirk 1"), ("Sable", 1, "Dirk 1")]


async def test_applying_a_hit_first_counts_an_open_take_a_hit(table, fight):
    ann, bo, narrator = fight
    await bo.keep(await bo.act("blast dirk 1", 10))
    table.load(19)
    await ann.tap(table.tracker(), "Take a Hit")
    assert says(await narrator.tap(table.tracker(), "Sable takes"), "Sable", "nothing")
    assert gauges(await bo.sheet()).has(energy=(12, 12), health=(10, 10))


async def test_last_seconds_step_waits_for_the_characters_next_turn(table, fight):
    ann, _, narrator = fight
    await ann.keep(await ann.act("strike dirk 1", 10))
    card = await ann.tap(await adversaries_turn(table), "Last Second")
    card = await ann.tap(await narrator.tap(card, "End turn"), "To NW")
    assert fighter(card, "Ash").has(tile="Northwest", dashes=1, energy=(10, 10))


async def test_each_player_reacts_to_their_own_hit_whichever_is_first(table, fight):
    ann, bo, _ = fight
    for member, typed in ((ann, "strike dirk 1"), (bo, "strike dirk 2"), (bo, "strike dirk 2")):
        await member.keep(await member.act(typed, 10))
    await refused(table, bo.tap(table.tracker(), "Take a Hit"), "Warrior")
    card = await bo.tap(table.tracker(), "Last Second")
    assert stored_hits(table) == [("Ash", 1, "Dirk 1"), ("Sable", 1, "Dirk 2")]
    assert [waiting(card, "Scratch", name) for name in ("Ash", "Sable")] == [1, 1]
    table.load(10)
    card = await ann.tap(card, "Take a Hit")
    assert waiting(card, "Scratch on Sable", "Ash", "Take a Hit", 11, "Temperance") == 1
    assert if_kept(card).blocks == 3
    assert says(card, "If kept", "3 Health", "no energy")


async def test_the_narrator_picks_which_adversary_attacks(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter set", change="dirk 2 level 3, NW")
    card = await adversaries_turn(table)
    assert card.options[:3] == [
        "Swipe at Ash · Dirk 1",
        "Swipe at Sable · Dirk 1",
        "Swipe at Ash · Dirk 2, 1 tile away",
    ]
    call = await narrator.pick(card, "Swipe at Ash · Dirk 2")
    table.load(2)
    assert if_kept(await ann.tap(call, "Defend save")).draws == (3, "Shatter", "Dirk 2")


async def test_an_unanswered_attack_waits_on_the_tracker_and_lands_if_closed(table, fight):
    _, bo, narrator = fight
    await adversaries_turn(table)
    calls = [await narrator.pick(table.tracker(), f"Swipe at {name}") for name in ("Ash", "Sable", "Sable")]
    assert waiting(await narrator.tap(table.tracker(), "End turn"), "Ash", "save", "Dirk 1", "Swipe") == 1
    await narrator.tap(calls[0], "Close")
    await bo.tap(calls[1], "Defend save")
    assert waiting(table.tracker(), "Scratch", "Ash") == 1
    assert stored_hits(table) == [("Ash", 1, "Dirk 1")]
    assert waiting(table.tracker(), "save") == 1
    await narrator.tap(await narrator.run("encounter end"), "Drop")
    await refused(table, bo.tap(calls[2], "Defend save"), "call", "closed")
