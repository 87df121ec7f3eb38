"""The bestiary, prepared fights and hidden adversaries."""

import re

import pytest

from tests.readers import NARRATOR_ONLY, refused, says, stored_fight, stored_foes, stored_sheet, turn

SPIDER = "Shard Spider, level 2, health 9, attack Venom Bite fortitude"
SPIDER += ", attack Tooth and Claw defend or reflex, range 1"


@pytest.fixture
async def gm(table, ann):
    await table.narrator.run("prep adversary", stats=SPIDER)
    table.load(20)
    return table.narrator


async def all_a_player_reads(table):
    asked = [
        ("action", "request", "strike s"),
        ("encounter add", "who", ""),
        ("encounter start", "prepared", ""),
    ]
    offered = [
        await table.ann.complete(*each)
        for each in [*asked, ("condition", "change", ""), ("prep fight", "who", "")]
    ]
    return repr([table.messages(), await table.ann.run("log"), await table.ann.run("party"), offered])


async def test_a_prepared_ambush_starts_with_one_command_and_its_named_attacks_call_their_saves(table, gm):
    await gm.run("prep fight", name="Cellar", who="2 shard spiders; dirk north")
    assert not re.search("Spider|Cellar", await all_a_player_reads(table))
    [offered] = await gm.complete("encounter start", "prepared", "cel")
    assert (await gm.run("encounter start", prepared=offered["value"])).private
    assert stored_foes(table) == {
        "Shard Spider 1": (9, "east"),
        "Shard Spider 2": (9, "east"),
        "Dirk": (6, "north"),
    }
    assert stored_fight(table)["foes"]["1"]["attacks"] == {
        "Venom Bite": ["fortitude"],
        "Tooth and Claw (range 1)": ["defend", "reflex"],
    }
    await table.ann.tap(table.tracker(), "End turn")
    assert (await gm.pick(table.tracker(), "Venom Bite at Ash")).labels[0] == "Fortitude save"
    assert "Cellar" not in await all_a_player_reads(table)


async def test_an_adversary_typed_in_a_fight_is_there_next_week_by_name_in_either_game(table, gm, bo):
    for game, typed in (
        ("drifter", "Warden, level 3, health 20"),
        ("journey", "2 Wolf, melee d8, weapon d6"),
    ):
        await gm.run("encounter start", game=game)
        await gm.run("encounter add", who=typed)
        await gm.run("encounter end")
    await table.restart(days=7)
    await gm.run("encounter start", game="drifter")
    [offered] = await gm.complete("encounter add", "who", "2 war")
    await gm.run("encounter add", who=f"{offered['value']}, health 5")
    assert stored_foes(table) == {"Warden 1": (5, "east"), "Warden 2": (5, "east")}
    assert says(await gm.run("prep list"), "Warden", "health 20")
    await gm.run("encounter end")
    await gm.run("encounter start", game="journey")
    await gm.run("encounter add", who="wolf, armor 2")
    assert (stored_sheet(table, "Wolf")["armor"], stored_sheet(table, "Wolf")["weapon_rank"]) == (2, 3)


@pytest.mark.parametrize(
    ("game", "who", "name"),
    [("drifter", "2 Shard Spider", "Shard Spider"), ("journey", "Lurker, melee d6", "Lurker")],
)
async def test_a_hidden_adversary_shows_nowhere_until_it_acts(table, gm, bo, game, who, name):
    table.load()
    await gm.run("encounter start", game=game)
    view = await gm.run("encounter add", who=f"{who}, hidden")
    assert name not in await all_a_player_reads(table)
    await refused(table, table.ann.pick(view, "Reveal"), NARRATOR_ONLY)
    await gm.pick(view, "Act now")
    assert turn(table.tracker()).who == name
    assert says(await gm.pick(view, "Reveal"), "already")
    await gm.tap(table.tracker(), "End turn")
    assert turn(table.tracker()).who in ("Ash", "Mira", "Lurker")


async def test_prep_is_edited_removed_and_undone_from_its_list(table, gm):
    listed = await gm.fill(
        await gm.pick(await gm.run("prep list"), "Edit Shard"), "Glass Spider", "level 1, health 3"
    )
    assert says(listed, "Glass Spider", "health 3") and "Shard" not in listed.body
    assert "Glass" not in (await gm.pick(listed, "Remove Glass")).body
    assert (await gm.undo()).private
    assert "Glass" in await gm.run("prep list")
    assert not re.search("Spider|Undid", await all_a_player_reads(table))


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("prep adversary", {"stats": "Ogre, level 2"}, "health"),
        ("prep adversary", {"stats": "dirk, health 9"}, "known already"),
        ("prep fight", {"name": "Den", "who": "2 Ogre"}, "Ogre"),
        ("encounter start", {"prepared": "Den"}, "Den"),
    ],
)
async def test_what_could_not_be_played_is_refused_when_it_is_typed(table, gm, command, options, cause):
    await refused(table, gm.run(command, **options), cause)


async def test_a_refusal_has_each_games_cause_until_the_table_has_a_game_and_names_the_bestiary(table):
    gm = table.narrator
    await refused(table, gm.run("prep adversary", stats="Bear, melee d8, attack Claw"), "melee", "attack")
    await gm.run("prep adversary", stats=SPIDER)
    await table.ann.drifter()
    refusal = await gm.run("prep fight", name="Den", who="2 shrad spiders")
    assert "is not Shard Spider" in refusal and "Journey" not in refusal


async def test_losing_an_adversary_that_a_fight_needs_is_warned_of_and_never_happens_to_make_room(
    table, gm, monkeypatch
):
    monkeypatch.setattr("bot.play.scenes.bestiary.MOST_SAVED", 3)
    await gm.run("encounter start")
    await gm.run("encounter add", who="Imp, level 1, health 2; Rat, level 1, health 1")
    await gm.run("prep fight", name="Pit", who="2 imps")
    listed = await gm.run("prep adversary", stats="Ogre, level 2, health 9")
    assert "Remove Imp" in listed.options and "Remove Rat" not in listed.options
    assert "⚠" not in await gm.pick(listed, "Remove Ogre")
    assert says(await gm.pick(listed, "Remove Imp"), "Pit", "cannot start")


@pytest.mark.parametrize(
    ("game", "who"),
    [
        ("drifter", "Wolf, level 1, health 3; wolf north; dirk"),
        ("journey", "Wolf, str d6; wolf; Dirk, str d4"),
    ],
)
async def test_a_kind_is_numbered_across_groups_and_its_plural_names_them_all(table, gm, bo, game, who):
    table.load()
    await gm.run("encounter start", game=game)
    await gm.run("encounter add", who=who)
    slowed = await gm.run("condition", change="wolves and Ash slowed")
    assert sorted(re.findall("(.+) is slowed", slowed.text)) == ["Ash", "Wolf 1", "Wolf 2"]


async def test_a_running_fights_adversaries_leave_room_for_prep(table, bo, monkeypatch):
    monkeypatch.setattr("bot.play.characters.keeping.MOST_PER_TABLE", 3)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="2 Wolf, str d6")
    assert says(await table.narrator.run("prep adversary", stats="Bear, str d8"), "Bear", "saved")
