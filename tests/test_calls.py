"""The narrator's calls, the party board and scenes."""

import re

import pytest

from tests.readers import (
    NARRATOR_ONLY,
    NO_OPEN_ROLL,
    NOT_YOURS,
    REPEATED,
    change,
    cost,
    effect,
    gauges,
    pinged,
    refused,
    roll,
    rolls,
    says,
    still_to_roll,
)


@pytest.fixture
async def party(table, ann):
    await table.bo.drifter("Sable", "delver, swiftness 3")
    return ann, table.bo, table.narrator


async def test_one_call_is_answered_with_one_tap_each_at_their_own_cost_days_later(table, party):
    ann, bo, narrator = party
    call = await narrator.run("ask", request="sneak, cost 2")
    assert pinged(table) == {ann.id, bo.id}
    await table.restart(days=3)
    table.load(16, 10)
    calls = len(table.env.http_requests)
    first = await ann.tap(call, "Roll")
    assert len(table.env.http_requests) == calls + 1
    assert roll(first, "Ash").has(action="Sneak", total=16, outcome="Temperance", energy=(9, 10))
    assert still_to_roll(first) == ["Sable"]
    await refused(table, ann.tap(call, "Roll"), REPEATED)
    second = await bo.tap(call, "Roll")
    assert roll(second, "Sable").has(action="Sneak", total=10, outcome="Temperance", energy=(12, 12))
    await refused(table, bo.tap(second, "Ash: Boost 1"), NOT_YOURS)
    boosted = await ann.tap(second, "Ash: Boost 1")
    assert roll(boosted, "Ash").has(action="Sneak", total=18, outcome="Fortune", energy=(8, 10))
    assert boosted.message.id == call.message.id


async def test_a_call_to_one_member_pings_and_admits_only_them(table, party):
    ann, bo, narrator = party
    call = await narrator.run("ask", request="reflex save # @everyone", member=ann)
    assert pinged(table) == {ann.id}
    await refused(table, bo.tap(call, "Roll"), "someone else")


async def test_the_narrator_rolls_for_or_skips_an_absent_player(table, party):
    ann, bo, narrator = party
    call = await narrator.run("ask", request="lift 5")
    await refused(table, bo.pick(call, "Narrator: roll for Ash"), NOT_YOURS)
    table.load(12)
    assert roll(await narrator.pick(call, "Narrator: roll for Ash")).has(
        who="Ash", action="Lift", total=12, outcome="Temperance", energy=(9, 10)
    )
    card = await narrator.pick(call, "Narrator: skip Sable")
    assert says(card, "Sable", "skipped")
    assert still_to_roll(card) == []
    await narrator.tap(card, "Close")
    await refused(table, bo.tap(call, "Roll"), "closed")
    await refused(table, ann.run("boost"), NO_OPEN_ROLL)


async def test_a_change_made_elsewhere_redraws_the_call(table, party):
    ann, _, narrator = party
    call = await narrator.run("ask", request="awareness 11")
    table.load(12)
    await ann.tap(await ann.tap(call, "Roll"), "Do it anyway")
    assert roll(call.now()).has(action="Awareness", total=12, outcome="Temperance", energy=(-1, 10))
    assert "Ash: Fortitude save" in call.now().labels


async def test_a_newcomer_answers_a_call_with_a_ready_made_character(table):
    call = await table.narrator.run("ask", request="sneak 2")
    await table.ann.tap(await table.ann.tap(call, "Roll"), "Sable")
    assert roll(call.now()).has(who="Sable", action="Sneak")


async def test_a_call_without_a_cost_asks_the_narrator(table, party):
    narrator = party[2]
    call = await narrator.tap(await narrator.run("ask", request="sneak # quietly", member=party[0]), "Cost 2")
    assert call.headline == f"**Sneak** · cost 2 · <@{party[0].id}>"
    assert "quietly" in call


async def test_at_a_table_of_both_games_a_call_goes_to_those_who_can_read_it(table, ann, bo):
    await table.narrator.run("ask", request="open lock tn 9")
    assert pinged(table) == {bo.id}
    await table.narrator.run("ask", request="lift 2")
    assert pinged(table) == {ann.id}


async def test_in_a_montage_each_player_picks_any_skill(table, party):
    ann, _, narrator = party
    call = await narrator.run("scene montage", goal="Cross the marsh", cost=2, consequences="a day lost")
    table.load(12)
    card = await ann.pick(await ann.tap(call, "Pick a skill"), "Track")
    assert roll(card).has(action="Track", total=12, outcome="Temperance", energy=(8, 10))
    assert roll(call.now()).has(action="Track", total=12)


async def test_an_extended_task_adds_results_that_meet_the_base_tn(table, bo):
    call = await table.narrator.run("ask", request="open lock, tn 12, total 30")
    table.load(4, 4, 1, 1, 5, 5)
    progress = [(await bo.tap(call, "Roll")).headline for _ in range(3)]
    assert [re.findall(r"\d+/\d+|done", each) for each in progress] == [
        ["14/30"],
        ["14/30"],
        ["30/30", "done"],
    ]
    await refused(table, bo.tap(call, "Roll"), "closed")


async def test_only_a_roll_that_was_asked_for_earns_xp(table, bo):
    await bo.keep(await bo.act("open lock", 8, 6))
    table.load(8, 6)
    call = await bo.tap(await table.narrator.run("ask", request="open lock", member=bo), "Roll")
    assert effect(await bo.tap(call, "Mira: Keep"), "Open Lock") == (3, "XP")
    assert (await bo.exported())["sheet"]["skills"]["open lock"]["xp"] == 3


async def test_the_party_board_keeps_itself_current_for_an_hour(table, party):
    ann, _, narrator = party
    board = await ann.run("party")
    await ann.act("awareness 3", 12)
    assert gauges(board.now(), "Ash").has(energy=(7, 10), health=(12, 12))
    assert says(board.now(), "Open", "Awareness", 12, "Temperance")
    controls = await narrator.tap(board, "Narrator")
    await narrator.tap(controls, "Award a point")
    await narrator.fill(await narrator.tap(controls, "Adjust party"), "health -2")
    await narrator.tap(controls, "Close rolls")
    assert gauges(board.now()).points == 3
    assert [gauges(board.now(), who).health for who in ("Ash", "Sable")] == [(10, 12), (8, 10)]
    assert "Open" not in board.now()
    table.now += 3601
    await ann.set("energy 1")
    assert gauges(board.now(), "Ash").energy == (7, 10)
    assert gauges(await ann.tap(board, "Refresh"), "Ash").energy == (1, 10)


async def test_a_party_adjustment_gives_each_game_its_own_counters(table, ann, bo):
    card = await table.narrator.run("adjust", change="party energy -2, xp +10")
    assert change(card, "Energy", "Ash") == (10, 8)
    assert change(card, "XP", "Mira") == (20, 30)


async def test_a_call_to_twenty_five_players_fits_on_one_card(table):
    members = [table.member(f"player{number}") for number in range(25)]
    for number, member in enumerate(members):
        await member.drifter(f"{number} ".ljust(32, "*"))
    call = await table.narrator.run("ask", request="sneak 1")
    table.load(*[5] * 25)
    for member in members:
        call = await member.tap(call, "Roll")
    assert [(each.action, each.total) for each in rolls(call)] == [("Sneak", 5)] * 25
    await table.ann.drifter()
    await refused(table, table.narrator.run("ask", request="sneak 1"), "25 players")


async def test_a_whole_word_of_one_game_beats_a_prefix_in_the_other(table, ann, bo):
    assert (await table.narrator.run("ask", request="str")).headline == f"**Strength** · <@{bo.id}>"
    assert "TN 6" in (await table.narrator.run("ask", request="perception 6")).labels


async def test_a_call_goes_only_to_those_who_have_the_skill_and_shows_its_terms(table, party):
    await refused(table, table.narrator.run("ask", request="access 2"), "no one", "roll")
    assert says(
        await table.narrator.run("ask", request="lift insight 2 +1"), "Lift", "Insight", "cost 2", "+1"
    )


async def test_only_the_narrator_amends_a_cost_that_they_called(table, party):
    ann, _, narrator = party
    call = await ann.tap(await narrator.run("ask", request="lift 7"), "Roll")

    offered = await narrator.tap(await narrator.pick(call, "Ash's roll"), "More")
    await refused(table, ann.tap(offered, "Amend cost"), NARRATOR_ONLY)
    amended = await narrator.fill(await narrator.tap(offered, "Amend cost"), "5")
    assert cost(amended).own == 5
    assert says(amended, "amended", 7)
    assert gauges(call.now()).energy == (9, 10)
