"""What keeps a card short, and quick to act on."""

import re

from tests.readers import refused, roll, says, told, turn, unchanged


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
    assert "Keep, and end turn" not in (await table.bo.act("lift 0")).labels
    await refused(table, table.bo.tap(card, "Keep, and end"), "not your")
    assert turn(await ann.tap(card, "Keep, and end")).who == "Sable"
    assert told(await unchanged(table, ann.tap(card, "Keep, and end")), "already")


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
