"""What keeps a card short, and quick to act on."""

import re

import pytest

from bot.cards.drifter import tracker
from bot.cards.drifter.board import short_name
from tests.readers import fighter, refused, roll, says, told, turn, unchanged


async def test_a_roll_offers_keep_where_it_settles_something_and_shortens_labels_that_would_wrap(table, ann):
    assert (await ann.act("lift 2", 14)).labels == ["Boost 2 → Fortune", "Reroll", "More"]
    assert (await ann.act("lift 2", 20)).labels == ["Keep", "More"]
    card = await ann.act("lift 4", 5)
    assert card.labels == ["Boost 2", "Boost 7", "Reroll", "More"]
    assert "Boost 2 → Temperance · Boost 7 → Fortune" in card
    assert roll(await ann.tap(card, "Boost 7")).has(outcome="Fortune", energy=(3, 10))


async def test_a_typed_attack_ends_its_turn_with_one_tap_and_only_once(table, ann):
    await table.bo.drifter("Sable", "delver")
    table.load(20, 15)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="dirk")
    card = await ann.act("blast dirk", 19)
    assert not table.tracker().message.attachments
    assert "End turn" not in (await table.bo.act("lift 0")).labels
    await refused(table, table.bo.tap(card, "End turn"), "not your")
    assert turn(await ann.tap(card, "End turn")).who == "Sable"
    assert told(await unchanged(table, ann.tap(card, "End turn")), "already")


LONG_NAMES = [
    "Sable Nightwhisper of Thorn",
    "Brannoch the Unyielding",
    "Ysolde Marrowgate",
    "Lady Quillon Ashgrove",
    "Lady Quillon the Younger",
]


@pytest.fixture
async def five(table):
    """Warriors, in the order of their names, against six adversaries."""
    members = [table.member(f"p{at}") for at in range(5)]
    for member, name in zip(members, LONG_NAMES, strict=True):
        await member.drifter(name, "warrior")
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="Warden, level 3, health 20; 3 dirks; 2 bladebots")
    for at, name in enumerate(LONG_NAMES):
        await table.narrator.run("encounter set", change=f"{name} initiative {30 - at}")
    return members


async def test_an_attack_on_its_turn_takes_one_row_and_the_rest_is_under_more(table, five):
    card = await five[0].act("blast dirk 1", 14)
    assert card.labels == ["Boost 2", "Reroll", "End turn", "More"] and len(card.message.components) == 1
    assert "Under More: Help and Keep." in card
    assert "Help" in (await five[1].tap(card, "More")).labels
    assert {"Help", "Keep"} <= {*table.tracker().labels}
    assert says(await five[0].keep(card), "Dirk 1 takes 2")


async def test_a_crowded_tracker_gives_each_turn_a_line_and_the_narrator_all_of_it(table, five):
    await table.narrator.run("encounter set", change="Dirk 2 heat, health -2")
    assert table.tracker().body.splitlines()[:9] == [
        "▶ 30 · **Sable** · West",
        "-# Energy 10/10 · Health 12/12 · 2 dashes",
        "-# 29 · **Brannoch** · W · Energy 10 · Health 12",
        "-# 28 · **Ysolde** · W · Energy 10 · Health 12",
        "-# 27 · **Lady Quillon Ashgrove** · W · Energy 10 · Health 12",
        "-# 26 · **Lady Quillon the Younger** · W · Energy 10 · Health 12",
        "-# 12 · **Warden** · level 3 · E",
        "-# 11 · **Bladebot** · level 2 · 1, 2: E",
        "-# 10 · **Dirk** · level 1 · 1, 3: E · 2: Heat, hurt",
    ]
    whole = await table.narrator.tap(table.tracker(), "Narrator")
    assert fighter(whole, LONG_NAMES[1]).has(tile="West", energy=(10, 10), dashes=2)


async def test_a_roll_and_a_waiting_hit_crowd_out_the_others_and_the_steps_until_keep(table, five):
    await five[0].tap(await five[0].act("blast dirk 1", 14), "End turn")
    await five[1].act("blast dirk 2", 14)
    card = table.tracker()
    assert "Sable takes 1 Health, 2 energy" in card.labels and says(card, "Dirk", "hurt")
    assert "Ysolde" not in card and not any(each.startswith("To ") for each in card.labels)
    card = await five[1].tap(card, "Keep")
    assert "Ysolde" in card and card.button("To NW") and card.message.attachments


async def test_a_token_has_the_number_in_its_name_and_is_marked_like_no_other(table, ann, monkeypatch):
    await table.narrator.run("encounter start")
    drawn, picture = [], tracker.board_picture
    monkeypatch.setattr(tracker, "board_picture", lambda tokens: drawn.append(tokens) or picture(tokens))
    await table.narrator.run(
        "encounter add", who="Newt, level 1, health 2; 2 dirks; 2 Drone, level 1, health 2; bladebot"
    )
    assert [each.mark for each in drawn[-1]] == ["As", "Nt", "D1", "D2", "Dr1", "Dr2", "Bl"]
    await table.narrator.run("encounter add", who="2 Elk, level 1, health 2")
    await table.narrator.run("encounter set", change="Dirk 1 health 0")
    assert [each.mark for each in drawn[-1]] == ["As", "Nt", "D2", "Dr1", "Dr2", "Bl", "El1", "El2"]


@pytest.mark.parametrize(("mark", "name"), [("D2", "Dirk 2"), ("dr1", "Drone 1"), ("vs El1", "Elk 1")])
async def test_a_target_can_be_typed_as_its_token_shows_it(table, ann, mark, name):
    await table.narrator.run("encounter start")
    await table.narrator.run(
        "encounter add", who="2 dirks; 2 Drone, level 1, health 9; 2 Elk, level 1, health 9"
    )
    await table.narrator.run("encounter set", change="Dirk 1 health 0")
    await refused(table, ann.act("blast d1"), "Dirk 1 has fallen")
    assert (await ann.act("blast 1")).labels == ["Drone 1", "Elk 1", "Cost 1"]
    assert says(await ann.act(f"blast {mark}", 19), f"to {name}")


async def test_keep_on_the_tracker_brings_the_board_back_even_with_nothing_to_settle(table, fight):
    await table.ann.act("lift 2", 14)
    assert not table.tracker().message.attachments
    assert (await table.ann.tap(table.tracker(), "Keep")).message.attachments


async def test_a_call_for_five_has_one_button_for_all_their_rolls_and_says_what_each_paid(table):
    members = [table.member(f"p{at}") for at in range(5)]
    for member in members:
        await member.drifter(member.actor.user.name.upper(), "warrior")
    call = await table.narrator.run("ask", request="sneak 2")
    for member in members:
        table.load(10)
        call = await member.tap(call, "Roll")
        assert call.labels[-2:] == ["Boost or keep my roll", "Close"]
    assert len(call.labels) == 2 and call.text.count("paid 2 energy") == 5
    assert roll(await members[3].tap(call, "Boost or keep")).who == "P3"
    await refused(table, table.ann.tap(call, "Boost or keep"), "not rolled")


async def test_skill_menus_keep_each_discipline_together_with_cost_and_odds(ann):
    sheet = await ann.sheet()
    menus = [
        {each["label"].split(" · ")[1] for each in part["options"]}
        for part in sheet.controls
        if "options" in part
    ]
    assert len(menus) == 2 and not menus[0] & menus[1]
    assert "Lift · Exploration · cost − 4 · Fortune 15%" in sheet.options


async def test_help_fits_the_readers_role_and_game_and_its_commands_are_clickable(table, bo):
    own, narrators = await bo.run("help"), await table.narrator.run("help")
    assert own.labels[0] == "Try a Journey roll" and "/ask" not in own
    assert re.search(r"</ask:\d+>", narrators.text) and "{" not in narrators


async def test_house_rules_lead_with_what_the_table_has_changed(table, ann):
    await table.narrator.run("table rules", change="highest score 8")
    assert "highest score" in (await ann.run("table rules")).body.splitlines()[0]


async def test_a_sheets_lines_begin_with_words(ann, bo):
    for member in (ann, bo):
        assert all(
            re.match(r"(-# )?\**\w", line) for line in (await member.sheet()).body.splitlines() if line
        )
    assert says(await bo.sheet(), "Str", "d8+6")


def test_the_boards_key_keeps_what_tells_names_apart():
    names = [*LONG_NAMES, "Bladebot 1", "Bladebot 12"]
    assert [short_name(name, 8, names) for name in names] == [
        "Sable N…", "Brannoc…", "Ysolde…", "Ashgrove", "Younger", "Bladeb…1", "Blade…12",
    ]  # fmt: skip
