"""A Drifter fight's tracker, board and turns."""

import io

from PIL import Image

from bot.cards.drifter.board import Token, draw_board
from tests.readers import (
    REPEATED,
    cost,
    effect,
    fighter,
    if_kept,
    pinged,
    refused,
    roll,
    says,
    stored_foes,
    told,
    turn,
    unchanged,
)


async def test_the_tracker_heads_with_the_round_and_turn_and_lists_the_order(table, fight):
    card = table.tracker()
    assert card.headline == f"**Round 1** · Ash's turn · <@{table.ann.id}>"
    assert card.body.startswith("▶ 16 · **Ash** · Heat\n-# Energy 10/10 · Health 12/12 · 2 dashes\n")


async def test_a_whole_fight(table, fight):
    """Each figure was worked out from the rules before the test first ran."""
    ann, bo, narrator = fight
    card = table.tracker()
    assert turn(card).has(round=1, who="Ash", member=ann.id)

    # Cost 2 − Vigor 2 is free. 16 + 2 is Fortune: W + 2 = 4 of Dirk 1's 6.
    table.load(16)
    card = await ann.pick(card, "Strike Dirk 1")
    assert if_kept(card).has(deals=2, draws=(1, "Scratch", "Dirk 1"))
    assert "Boost 1 → Fortune" in card
    card = await ann.tap(card, "Boost 1")
    assert stored_foes(table)["Dirk 1"] == (6, "heat")
    card = await ann.tap(card, "End turn")
    assert stored_foes(table)["Dirk 1"] == (2, "heat")
    assert pinged(table) == {bo.id}

    # Blast: 2 − 3 is free; Temperance deals 2 and fells Dirk 1. Then 2 + 1 − 3, free; Judgment deals 1.
    table.load(10, 4)
    await bo.run("action", request="blast dirk 1")
    assert cost(await bo.run("action", request="blast dirk")).has(own=2, further=1, swiftness=-3, paid=0)
    card = await bo.tap(table.tracker(), "End turn")
    assert stored_foes(table) == {"Dirk 1": (0, "heat"), "Dirk 2": (5, "heat")}

    # Two Scratches wait for Sable: she escapes one, and takes the usual 1 + 2 from the other.
    await bo.tap(await bo.tap(card, "Last Second"), "The level 1 Scratch from Dirk 1")
    card = await narrator.tap(table.tracker(), "Sable takes 1 Health, 2 energy")
    assert fighter(card, "Sable").has(energy=(10, 12), health=(9, 10))

    # Dirk 2 swipes. Ash's Defend is 7 + shield 1, Judgment. The narrator picks 2 + 0, and armor stops 1.
    call = await narrator.pick(card, "Swipe at Ash")
    table.load(7)
    assert roll(await ann.tap(call, "Defend save")).has(action="Defend save", total=8, outcome="Judgment")
    card = await narrator.tap(table.tracker(), "End turn")
    await refused(
        table, narrator.fill(await narrator.tap(card, "Other mix"), "3", "0", "1"), "most", "2 Health"
    )
    card = await narrator.fill(await narrator.tap(card, "Other mix"), "2", "0", "1")
    assert turn(card).has(round=2, who="Ash")
    assert fighter(card, "Ash").has(energy=(9, 10), health=(11, 12))

    # Impale costs 0 − Vigor 2, so +1. 17 + 1 is Fortune: 2W + Vigor = 6.
    table.load(17)
    card = await ann.tap(await ann.pick(card, "Impale"), "Keep")
    assert effect(card, "Dirk 2") == (6, "falls")
    assert says(card, "no adversary", "standing")
    await narrator.run("encounter end")
    assert says(card.now(), "over") and not card.now().controls


async def test_moving_is_a_tap_and_a_doubtful_range_is_only_pointed_out(table, fight):
    ann = fight[0]
    assert table.tracker().controls[0]["placeholder"] == "Act (a move is 1 energy)"
    card = await ann.tap(table.tracker(), "To NE")
    assert fighter(card, "Ash").has(tile="Northeast", dashes=2, energy=(9, 10))
    struck = await ann.act("strike dirk 1", 19)
    assert says(struck, "1 tile", "Strike", "same tile")
    assert "out of turn" in await fight[1].act("blast dirk 1")
    assert effect(await ann.keep(struck), "Dirk 1") == (4,)


async def test_the_tracker_survives_a_restart_a_deleted_message_and_a_late_tap(table, fight):
    ann, bo, _ = fight
    old = table.tracker()
    await table.restart(days=5)
    await refused(table, bo.tap(old, "End turn"), "Ash", "turn")
    moved = await ann.tap(old, "To NE")
    assert told(await unchanged(table, ann.tap(old, "To NE")), REPEATED)
    table.env.backend.delete_message(table.channel.id, moved.message.id)
    await ann.act("lift 0")
    shown = await bo.run("encounter show")
    reposted = await bo.tap(shown, "Repost")
    assert [each.message.id for each in table.messages() if "Narrator" in each.labels] == [
        reposted.message.id
    ]


async def test_each_step_can_be_undone(table, fight):
    ann, _, narrator = fight
    table.load(19)
    await ann.tap(await ann.pick(table.tracker(), "Strike Dirk 1"), "End turn")
    controls = await narrator.tap(table.tracker(), "Narrator")
    await narrator.tap(await narrator.tap(controls, "Undo"), "Take it back")
    assert stored_foes(table)["Dirk 1"] == (6, "heat")
    assert turn(table.tracker()).who == "Ash"
    assert "Keep" in table.tracker().labels


async def test_the_narrator_overrides_any_number(table, fight):
    narrator = fight[2]
    for change in ("dirk 2 initiative 30, health -2, combat +3", "round 4", "dirk 1 remove", "sable remove"):
        view = await narrator.run("encounter set", change=change)
    assert says(view, "Dirk 2", "Health 4/6", "Combat +3")
    assert turn(table.tracker()).has(round=4, who="Dirk", member=None)
    assert says(await narrator.pick(table.tracker(), "Dirk 2 to Northeast"), "Dirk 2", "moves", "Northeast")
    assert stored_foes(table)["Dirk 2"] == (4, "northeast")
    await refused(table, narrator.run("encounter add", who="Warden"), "give", "level", "health")


async def test_the_board_is_drawn_only_when_it_changes_and_has_alt_text(table, fight, monkeypatch):
    picture = table.tracker().message.attachments[0]
    assert picture.description == "The nine-tile board. Heat: Ash, Sable, Dirk 1, Dirk 2."
    assert Image.open(io.BytesIO(table.tracker().file())).format == "PNG"
    drawn, save = [], Image.Image.save
    monkeypatch.setattr(Image.Image, "save", lambda *given, **more: drawn.append(save(*given, **more)))
    card = await fight[0].tap(table.tracker(), "End turn")
    assert (card.message.attachments[0].filename, drawn) == (picture.filename, [])
    await fight[2].run("encounter set", change="dirk 2 south")
    assert len(drawn) == 1


def test_every_token_fits_on_one_tile():
    marks = [*map(str, range(1, 31)), *(f"A{letter}" for letter in "abcdefghijkl")]
    crowd = [Token(mark, "Ash", "heat", 3) for mark in marks]
    assert draw_board(crowd) != draw_board(crowd[:-1])


async def test_eight_players_and_thirty_adversaries_fit(table):
    members = [table.member(f"player{number}") for number in range(8)]
    for number, member in enumerate(members):
        await member.drifter(f"Player {number}".ljust(32, "x"))
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="20 reinforced bladebots, 10 tough dirks")
    await refused(table, table.narrator.run("encounter add", who="dirk"), "30")
    for _ in range(10):
        card = await table.narrator.tap(table.tracker(), "End turn")
        assert f"{', '.join(map(str, range(1, 21)))}: E" in card and "9, 10: E" in card
        assert card.text.count("Health 12") == 8
    assert turn(card).round == 2


async def test_an_ally_helps_from_the_tracker(table, fight):
    ann, bo, narrator = fight
    await narrator.tap(table.tracker(), "End turn")
    table.load(2)
    card = await bo.pick(table.tracker(), "Strike Dirk 1")
    await ann.tap(await ann.tap(card, "Help"), "Boost")
    assert "Ash's boost" in table.tracker()


async def test_a_fight_is_set_up_in_everyday_words(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter add", who="dirk, bladebot, and tough dirk, south east")
    assert stored_foes(table).keys() == {"Dirk 1", "Dirk 2", "Dirk 3", "Bladebot", "Tough Dirk"}
    assert stored_foes(table)["Tough Dirk"] == (10, "southeast")
    await narrator.run("encounter set", change="ash sw, health -2")
    assert fighter(table.tracker(), "Ash").has(tile="Southwest", dashes=2, energy=(10, 10), health=(10, 12))
    assert cost(await ann.act("strike the bladebot")).has(own=2, vigor=-2, further=None)
    assert roll(await ann.act("heal sable for 1")).action == "Heal"
