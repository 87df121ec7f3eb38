"""Rules that hold where two features meet."""

from tests.evening.evening import Evening
from tests.evening.steps import DEN, NARRATOR, OUTSIDER, run, tap
from tests.simulated import ASH


async def test_a_closed_rolls_card_does_not_depend_on_its_target_being_there(table, bo):
    await table.ann.journey("Ash", "str d8, melee d8, weapon d6")
    card = await table.ann.tap(await table.ann.act("melee vs Mira", 7, 7, 1, 6, 2), "Keep")
    await bo.tap(await bo.run("character delete"), "Delete")
    assert "restore" in await bo.tap(card, "Accept 8")
    redrawn = await table.ann.tap(await table.ann.tap(card, "More"), "Less")
    assert redrawn.labels == card.labels


async def test_an_undo_button_holds_nothing_of_an_adversarys_health(worker):
    def script(stage):
        yield run(OUTSIDER, "character create", game="drifter", name="Ash", stats=ASH)
        yield run(NARRATOR, "encounter start")
        yield run(NARRATOR, "encounter add", who="Warden, level 3, health ⟨health|900|950⟩")
        yield run(OUTSIDER, "action", request="strike Warden")
        yield tap(OUTSIDER, *stage.newest(OUTSIDER, "Keep"))
        yield run(OUTSIDER, "undo")
        assert stage.newest(OUTSIDER, "Take it back")

    evening = await Evening(0, ["secrets"], script, lambda stage: stage.table.load(9, 9, 12)).play(worker)
    assert not evening.faults
    assert evening.counts["compared"] == evening.counts["steps"]


async def test_an_old_calls_card_follows_its_roll_being_closed(table, ann):
    call = await table.narrator.run("ask", request="lift 2")
    for _ in range(10):
        await table.narrator.run("ask", request="sneak 2")
    table.load(12)
    await ann.tap(call, "Roll")
    assert "Ash's roll: boost, reroll, keep" in call.now().options
    await table.narrator.run("scene new")
    assert "Ash's roll: boost, reroll, keep" not in call.now().options


async def test_an_attack_from_the_tracker_does_not_publish_a_roll_from_a_private_thread(worker):
    def script(stage):
        for member, name in [("ann", "Ash"), ("bo", "Mira")]:
            yield run(member, "character create", game="journey", name=name, stats="str d8, luck d8")
        yield run(NARRATOR, "encounter start")
        for member in ("ann", "bo"):
            stage.table.load(4)
            yield run(member, "action", DEN, request="perception, tn 9")
        yield tap(NARRATOR, *stage.newest(OUTSIDER, "Melee vs"))
        yield run(OUTSIDER, "log")
        assert "Melee" in stage.turns[-1].reply.text
        assert ": Perception 4" not in stage.turns[-1].reply.text

    faults = (await Evening(0, [], script).play(worker)).faults
    assert not faults, "\n".join(faults.values())
