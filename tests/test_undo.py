"""Undo, and the promise that the log accounts for every point."""

from random import Random

import orjson
import pytest

from tests.readers import (
    NAME_TAKEN,
    NARRATOR_ONLY,
    NO_OPEN_ROLL,
    change,
    gauges,
    refused,
    roll,
    says,
    still_to_roll,
)


async def test_undo_shows_what_it_will_take_back_and_takes_two_taps(table, ann):
    await ann.run("adjust", change="energy -4")
    offer = await ann.run("undo")
    assert change(offer, "Energy", "Ash") == (6, 10)
    assert gauges(await ann.sheet()).energy == (6, 10)
    assert not (await ann.tap(offer, "Take it back")).private
    assert gauges(await ann.sheet()).energy == (10, 10)
    await refused(table, ann.tap(offer, "Take it back"), "nothing", "that kind")
    assert "Undid entry 2" in await ann.run("log")


async def test_undo_restores_every_character_and_the_pool(table, ann, bo):
    await ann.act("awareness 4", 20)
    await bo.run("adjust", change="luck -1")
    before = table.state()
    await table.narrator.run("scene rest")
    assert table.state() != before
    undone = await table.narrator.undo()
    assert [change(undone, label) for label in ("Energy", "Luck", "Intervention Points")] == [
        (10, 6),
        (2, 1),
        (2, 1),
    ]
    assert table.state() == before


async def test_undo_refuses_when_a_later_change_depends_on_it(table, ann, bo):
    edit = await ann.set("vigor 6")
    await bo.run("adjust", change="xp +1")
    await ann.act("lift 2", 10)
    await refused(table, ann.tap(edit, "Undo"), "entry 5", "depends", "Ash", "Lift 12")
    assert change(await bo.undo(), "XP") == (21, 20)


async def test_a_player_takes_back_a_boost_but_only_a_narrator_voids_a_roll(table, ann):
    card = await ann.act("awareness 3", 16)
    await ann.tap(card, "Boost 2")
    assert change(await ann.undo(), "Energy") == (5, 7)
    await refused(table, ann.run("undo"), NARRATOR_ONLY, "roll")
    card = await ann.keep(await ann.run("boost", energy=1))
    assert "Void" not in card.labels
    own = await table.narrator.tap(await ann.tap(card, "Less"), "More")
    asked = await table.narrator.tap(own, "Void")
    assert change(await table.narrator.tap(asked, "Take it back"), "Energy") == (6, 10)
    assert "void" in card.now().headline
    assert says(await ann.run("log"), "Ash", "Awareness 16")
    await refused(table, ann.run("boost"), NO_OPEN_ROLL)


async def test_voiding_one_answer_to_a_call_leaves_the_others(table, ann):
    await table.bo.drifter("Sable")
    call = await table.narrator.run("ask", request="awareness 2")
    for member in (ann, table.bo):
        await member.tap(call, "Roll")
    await refused(table, table.narrator.run("undo", entry=3), "answered")
    await table.narrator.undo(entry=4)
    assert still_to_roll(call.now()) == ["Ash"]
    assert roll(call.now()).has(who="Sable", action="Awareness")


async def test_undo_never_makes_two_characters_share_a_name(table, ann):
    await ann.run("character rename", name="Bram")
    await ann.drifter("Ash")
    await refused(table, ann.run("undo", entry=2), NAME_TAKEN)


COMMANDS = {
    "ann": [
        *(
            ("action", {"request": text})
            for text in ("sneak 3", "influence 1", "reflex save", "fortitude save", "strike", "blast dirk 1")
        ),
        ("boost", {"energy": 1}),
        ("adjust", {"change": "energy -2, bits +3"}),
        ("character advance", {"what": "vigor"}),
        ("character item", {"name": "Rope"}),
    ],
    "bo": [
        ("action", {"request": "influence 2"}),
        ("action", {"request": "storyteller"}),
        ("boost", {"energy": 2}),
    ],
    "cy": [
        ("action", {"request": "open lock tn 12"}),
        ("boost", {"energy": 1}),
        ("character set", {"stats": "dodge d6"}),
    ],
    "narrator": [
        *((command, {}) for command in ("scene rest", "scene new", "scene cycle", "encounter end")),
        ("encounter start", {"game": "drifter"}),
        ("encounter add", {"who": "2 dirks"}),
        ("ask", {"request": "swim 2"}),
        ("adjust", {"change": "party health -3, xp +2, points +1"}),
        ("table rules", {"change": "scene energy 2"}),
    ],
}
TAPS = ("Boost", "Reroll", "Keep", "Do it anyway", "Roll", "End turn", "Fortitude save", "Dirk", "Help")


async def seat_everyone(table):
    table.cy = table.member("cy")
    await table.ann.drifter("Ash", "warrior, vigor 2, specialize sneak")
    await table.bo.drifter("Lark", "versifier")
    await table.cy.journey()


async def play_at_random(table, seed):
    random, cards = Random(seed), []
    table.dice.random = random
    for _ in range(70):
        who = random.choice(list(COMMANDS))
        member = getattr(table, who)
        taps = [
            (card, label)
            for owner, card in cards[-4:]
            for label in card.labels
            if label.startswith(TAPS) and (owner is member or not card.private)
        ]
        if taps and random.random() < 0.6:
            card = await member.tap(*random.choice(taps))
        else:
            command, options = random.choice(COMMANDS[who])
            card = await member.run(command, **options)
        cards.append((member, card))
        cards = [each for each in cards if each[1].message.id in table.env.backend.messages[table.channel.id]]


def entries(table):
    return [orjson.loads(body) for (body,) in table.query("SELECT body FROM log ORDER BY number")]


@pytest.mark.parametrize("seed", range(6))
async def test_energy_and_points_equal_their_start_plus_the_logged_changes(table, seed):
    await seat_everyone(table)
    start, logged = table.state(), len(entries(table))
    await play_at_random(table, seed)
    edits = [edit for entry in entries(table)[logged:] for edit in entry["edits"]]
    assert any(path == ["sheet", "energy"] for _, _, path, *_ in edits)
    for key, record in table.state().items():
        path = ["points"] if key[1] == "party" else ["sheet", "energy"]
        if key[1] == "party" or (key[1] == "character" and "energy" in record["sheet"]):
            change = sum(
                after - before
                for kind, at, where, before, after, *_ in edits
                if (kind, at, where) == (*key[1:], path)
            )
            was, now = (each.get("sheet", each)[path[-1]] for each in (start[key], record))
            assert now == was + change


@pytest.mark.parametrize("seed", range(10, 16))
async def test_undoing_any_sequence_of_changes_returns_the_starting_state(table, seed):
    await seat_everyone(table)
    start, logged = table.state(), len(entries(table))
    await play_at_random(table, seed)
    changes = [entry for entry in entries(table)[logged:] if entry["edits"]]
    assert len(changes) > 20
    for _ in changes:
        await table.narrator.undo()
    end = table.state()
    assert {key: record for key, record in end.items() if key[1] != "roll"} == start
    assert all(record["void"] for key, record in end.items() if key[1] == "roll")


async def test_dice_that_were_no_action_are_not_pointed_to_amend(table, ann):
    await ann.run("adjust", change="damage d6")
    refusal = await ann.run("undo")
    assert "take back a roll" in refusal and "Amend" not in refusal
