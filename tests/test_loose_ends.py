"""What is settled stays settled, and what is pending is never dropped unasked."""

import pytest

from tests.facts import (
    bring_in,
    character,
    choose,
    draw_a_hit,
    end_turns,
    fight,
    foes,
    heard,
    last_entry,
    offered,
    place,
    points,
    rewrite,
    says,
    sheet,
    skirmish,
    stored,
)


async def try_to_undo(member, **options):
    preview = await member.run("undo", **options)
    if offered(preview, "Take it back"):
        await member.tap(preview, "Take it back")


@pytest.mark.parametrize("closing", ["call", "scene new", "scene rest"])
async def test_a_player_cannot_reopen_a_roll_once_the_narrator_has_moved_on(table, ann, closing):
    narrator = table.narrator
    table.load(10)
    call = await ann.tap(await narrator.run("ask", request="lift 0", member=ann), "Roll")
    await choose(ann, call, "Keep")
    await (narrator.tap(call, "Close") if closing == "call" else narrator.run(closing))
    await try_to_undo(ann)
    await ann.run("boost", energy=1)
    assert sheet(table, "Ash")["energy"] == 10


async def knocked_out(member, cost):
    """The card of an action that Ash could not afford, and whose save failed."""
    member.table.load(10, 2)
    card = await member.tap(await member.run("action", request=f"awareness {cost}"), "Do it anyway")
    await member.tap(card, "Fortitude save")
    assert sheet(member.table, "Ash")["unconscious"]
    return card


@pytest.mark.parametrize("waking", ["wake, energy +5", "health +1, energy +5"])
async def test_boosting_an_old_save_does_not_knock_out_someone_who_was_woken(table, ann, waking):
    await ann.set("health 11")
    await knocked_out(ann, 11)
    await table.narrator.run("adjust", change=waking, member=ann)
    assert not sheet(table, "Ash")["unconscious"]
    await ann.run("boost", energy=1)
    assert not sheet(table, "Ash")["unconscious"]


@pytest.mark.parametrize("award", ["points +2", "Ash bits +4"])
async def test_a_removed_narrator_cannot_undo_what_they_did_as_one(table, ann, award):
    bo, narrator = table.bo, table.narrator
    await narrator.run("table narrator", member=bo)
    await bo.run("adjust", change=award)
    entry, preview = last_entry(table), await bo.run("undo")
    await narrator.run("table narrator", member=bo, remove=True)
    before = table.state()
    await bo.tap(preview, "Take it back")
    await try_to_undo(bo, entry=entry)
    assert table.state() == before


@pytest.mark.parametrize("fate", ["health 0", "remove"])
async def test_a_save_against_an_attacker_who_is_gone_lapses(table, fate):
    _, _, narrator = await skirmish(table)
    await end_turns(table, 2)
    call = await choose(narrator, table.tracker(), "Swipe at Ash · Dirk 1")
    await narrator.run("encounter set", change=f"Dirk 1 {fate}")
    assert not offered(call.now(), "Defend")
    assert any(says(card, "lapse") for card in (call.now(), table.tracker()))
    assert "Waiting" not in table.tracker()
    assert not fight(table)["hits"]


@pytest.mark.parametrize(("answer", "health"), [("Apply", 11), ("Drop", 12)])
async def test_ending_a_fight_asks_about_the_hits_that_wait(table, answer, health):
    ann, _, narrator = await skirmish(table)
    await draw_a_hit(ann)
    question = await narrator.run("encounter end")
    assert stored(table, "encounter")
    await narrator.tap(question, "Cancel")
    assert len(fight(table)["hits"]) == 1
    question = await narrator.run("encounter end")
    for _ in range(2):
        await narrator.tap(question, answer)
        assert (stored(table, "encounter"), sheet(table, "Ash")["health"]) == ([], health)


async def test_ending_a_fight_asks_about_the_hit_that_an_open_roll_would_draw(table):
    ann, _, narrator = await skirmish(table)
    await ann.act("blast dirk 1", 10)
    await narrator.tap(await narrator.run("encounter end"), "Apply")
    assert (stored(table, "encounter"), sheet(table, "Ash")["health"]) == ([], 11)


async def pile_up_hits(table, count):
    (encounter,) = stored(table, "encounter")
    encounter["state"]["hits"] *= count
    rewrite(table, "encounter", encounter)
    await table.restart()


async def test_a_fight_with_five_hundred_hits_waiting_can_be_ended(table):
    ann, bo, narrator = await skirmish(table)
    await draw_a_hit(ann)
    await bo.act("blast dirk 2", 10)
    await pile_up_hits(table, 500)
    await narrator.tap(await narrator.run("encounter end"), "Drop")
    assert not stored(table, "encounter")


async def test_no_attack_is_taken_while_a_hundred_hits_wait(table):
    ann, bo, narrator = await skirmish(table)
    await draw_a_hit(ann)
    await pile_up_hits(table, 100)
    assert (await bo.act("blast dirk 2", 10)).private
    await choose(narrator, table.tracker(), "Ash takes")
    assert not (await bo.act("blast dirk 2", 10)).private


async def test_replacing_a_character_from_a_file_settles_their_open_roll(table):
    ann, _, _ = await skirmish(table)
    file = await ann.exported()
    await ann.act("blast dirk 1", 1)
    await ann.tap(await bring_in(ann, file), "Replace")
    assert (len(fight(table)["hits"]), foes(table)["Dirk 1"], points(table)) == (1, 5, 3)


async def test_end_turn_asks_for_a_save_that_is_owed(table):
    ann, bo, _ = await skirmish(table)
    await ann.tap(await ann.act("awareness 11", 10), "Do it anyway")
    question = await ann.tap(table.tracker(), "End turn")
    assert f"<@{ann.id}>" in table.tracker().headline
    table.load(15)
    await choose(ann, question, "Fortitude")
    assert not sheet(table, "Ash")["owes_save"]
    if f"<@{ann.id}>" in table.tracker().headline:
        await ann.tap(table.tracker(), "End turn")
    assert f"<@{bo.id}>" in table.tracker().headline


async def test_a_rest_in_a_fight_is_asked_about_by_either_route(table):
    ann, _, narrator = await skirmish(table)
    await ann.set("health 3")
    controls = await narrator.tap(await narrator.run("party"), "Narrator")
    questions = [await narrator.run("scene rest"), await narrator.tap(controls, "Rest")]
    assert sheet(table, "Ash")["health"] == 3
    await narrator.tap(questions[1], "Rest anyway")
    assert sheet(table, "Ash")["health"] == 12
    assert offered(questions[0], "Rest anyway")


async def test_new_scene_tapped_twice_restores_once_and_asks(table, ann):
    narrator = table.narrator
    await ann.set("energy 0/20")
    controls = await narrator.tap(await narrator.run("party"), "Narrator")
    await narrator.tap(controls, "New scene")
    question = await narrator.tap(controls, "New scene")
    assert sheet(table, "Ash")["energy"] == 6
    assert question.private
    await narrator.tap(question, question.labels[0])
    assert sheet(table, "Ash")["energy"] == 12


async def amend(member, card, cost):
    return await member.fill(await member.tap(await member.tap(card.now(), "More"), "Amend"), str(cost))


async def test_amending_gives_back_energy_that_was_over_the_maximum(table, ann):
    await table.bo.drifter("Sable", "delver")
    await table.bo.act("safe respite")
    await table.narrator.run("scene rest")
    card = await ann.act("influence 4", 10)
    assert sheet(table, "Ash")["energy"] == 8
    await amend(ann, card, 0)
    assert sheet(table, "Ash")["energy"] == 12


async def test_amending_a_typo_takes_back_the_knock_out_that_it_caused(table, ann):
    await amend(table.narrator, await knocked_out(ann, 20), 2)
    ash = sheet(table, "Ash")
    assert (ash["energy"], ash["unconscious"], ash["owes_save"]) == (8, False, False)


async def test_amending_leaves_a_knock_out_that_the_right_cost_would_have_caused(table, ann):
    await amend(table.narrator, await knocked_out(ann, 20), 12)
    ash = sheet(table, "Ash")
    assert (ash["energy"], ash["unconscious"], ash["owes_save"]) == (-2, True, False)


@pytest.mark.parametrize("reaction", ["Last Second", "Take a Hit"])
async def test_a_reaction_asks_which_of_several_hits_it_answers(table, reaction):
    ann, bo, narrator = await skirmish(table)
    await narrator.run("encounter set", change="Dirk 2 level 4")
    await draw_a_hit(bo, "dirk 1")
    await draw_a_hit(bo, "dirk 2")
    reactor = bo if reaction == "Last Second" else ann
    table.load(19)
    question = heard(await reactor.tap(table.tracker(), reaction))[-1]
    assert question.private and offered(question, "Scratch")
    card = await choose(reactor, question, "Mortal")
    if reaction == "Take a Hit":
        await ann.tap(card, "Keep")
    assert [hit["level"] for hit in fight(table)["hits"]] == [1]


async def test_last_second_is_an_action_on_ones_own_turn_only(table):
    ann, bo, _ = await skirmish(table)
    for member, name, foe, paid in ((bo, "Sable", "dirk 2", 0), (ann, "Ash", "dirk 1", 1)):
        await draw_a_hit(member, foe)
        energy = sheet(table, name)["energy"]
        await member.act("last second")
        assert not fight(table)["hits"]
        assert energy - sheet(table, name)["energy"] == paid
        assert place(table, name)["used"]["actions"] == 1 + paid


@pytest.mark.parametrize("spend", ["Reroll", "Healing"])
async def test_a_character_at_no_health_spends_nothing_on_their_roll(table, ann, spend):
    await ann.set("knack healing")
    card = await ann.act("heal 0", 5)
    await table.narrator.run("adjust", change="health -12", member=ann)
    before = (points(table), character(table, "Ash"))
    await ann.tap(card, spend)
    assert (points(table), character(table, "Ash")) == before
    assert not offered(card.now(), spend)


async def test_healing_that_heals_nothing_wakes_no_one(table, ann):
    await knocked_out(ann, 11)
    await ann.run("adjust", change="health +1")
    assert sheet(table, "Ash")["unconscious"]
