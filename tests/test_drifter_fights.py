"""Drifter encounters, played from the tracker."""

import io

import pytest
from PIL import Image

from bot.cards.drifter.board import Token, draw_board
from tests.readers import (
    REPEATED,
    cost,
    effect,
    fighter,
    gauges,
    if_kept,
    pinged,
    refused,
    roll,
    says,
    stored_foes,
    stored_hits,
    stored_sheet,
    told,
    turn,
    unchanged,
    waiting,
)


@pytest.fixture
async def fight(table):
    """Ash (Initiative 16) and Sable (15) stand with two Dirks (10) on the Heat."""
    await table.ann.drifter("Ash", "warrior, vigor 2, swiftness 1, specialize fight, light armor, shield 1")
    await table.bo.drifter("Sable", "delver, swiftness 3, grit 2")
    table.load(15, 12)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="2 dirks")
    for who in ("Ash", "Sable", "Dirk 1", "Dirk 2"):
        await table.narrator.run("encounter set", change=f"{who} heat")
    return table.ann, table.bo, table.narrator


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


async def test_the_surcharge_and_the_specialization_allowance_reset_each_round(table, fight):
    ann, bo, narrator = fight
    assert [cost(await ann.act("fight 3", 10)).paid for _ in range(3)] == [0, 1, 3]
    for member in (ann, bo, narrator):
        await member.tap(table.tracker(), "End turn")
    assert cost(await ann.act("fight 3")).has(own=3, vigor=-2, specialized=-1, paid=0)


async def test_an_ambiguous_target_is_asked_about_and_damage_lands_once(table, fight):
    ann = fight[0]
    question = await ann.act("strike dirk")
    assert question.labels == ["Dirk 1", "Dirk 2"]
    table.load(19)
    card = await ann.tap(question, "Dirk 2")
    await ann.tap(card, "Keep")
    await ann.tap(card, "Keep")
    await ann.tap(table.tracker(), "End turn")
    assert stored_foes(table) == {"Dirk 1": (6, "heat"), "Dirk 2": (2, "heat")}


@pytest.mark.parametrize(
    ("sheet", "request_", "face", "expected"),
    [
        ("warrior", "throw explosive dirk 1", 19, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
        ("warrior", "explosive heat", 10, {"Dirk 1": (4, "heat"), "Dirk 2": (4, "heat")}),
        ("warrior", "impale swiftness dirk 1", 10, {"Dirk 1": (3, "heat"), "Dirk 2": (6, "heat")}),
        ("delver", "dash attack dirk 1, dirk 2", 19, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
        ("versifier", "gale dash dirk 1", 1, {"Dirk 1": (4, "northwest"), "Dirk 2": (4, "northwest")}),
        ("wielder, nerve 2", "awaken dirk 1, dirk 2", 1, {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat")}),
    ],
)
async def test_each_attack_deals_what_the_rules_say(table, fight, sheet, request_, face, expected):
    ann = fight[0]
    await ann.set(sheet)
    await ann.act(request_, face)
    await ann.tap(table.tracker(), "End turn")
    assert stored_foes(table) == expected


@pytest.mark.parametrize("harder", ["dirk 1", "dirk 2"])
async def test_an_attack_on_several_meets_the_highest_difficulty(table, fight, harder):
    ann, _, narrator = fight
    await narrator.run("encounter set", change=f"{harder} combat +3")
    # Combat 18 + 3 puts Fortune at 21.
    card = await ann.act("explosive heat", 19)
    assert roll(card).has(total=19, outcome="Temperance")
    assert roll(await ann.run("boost", energy=1)).has(total=21, outcome="Fortune")


@pytest.mark.parametrize("stronger", ["Dirk 1", "Dirk 2"])
async def test_the_strongest_of_several_targets_retaliates(table, fight, stronger):
    ann, _, narrator = fight
    await narrator.run("encounter set", change=f"{stronger} level 3")
    card = await ann.act("explosive heat", 2)
    assert if_kept(card).draws == (3, "Shatter", stronger)
    await ann.tap(card, "Keep")
    assert stored_hits(table) == [("Ash", 3, stronger)]


async def test_shared_damage_that_does_not_divide_is_all_dealt(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter add", who="dirk, heat")
    await ann.set("wielder, nerve 3")
    # 2 × Nerve 3 + 2 is 8, among three Dirks of 6 Health.
    await ann.act("awaken dirk 1, dirk 2, dirk 3")
    assert stored_foes(table) == {"Dirk 1": (3, "heat"), "Dirk 2": (3, "heat"), "Dirk 3": (4, "heat")}


async def test_crafted_effects_are_used_up(table, fight):
    ann, _, narrator = fight
    await ann.set("components 6, armor none")
    await ann.act("enhance weapon 0", 2)
    await ann.act("deflector 0", 2)
    dealt = [await ann.tap(await ann.act("strike dirk 1", 10), "Keep") for _ in range(3)]
    assert [effect(card, "Dirk 1") for card in dealt] == [(3,), (1,), (2, "falls")]
    card = await narrator.tap(table.tracker(), "Ash takes")
    assert says(card, "Deflector", "absorbs 1", "deals 1")
    assert (await ann.exported())["sheet"]["deflector"] is None


async def test_take_a_hit_blocks_shield_plus_two_on_temperance(table, fight):
    ann, bo, narrator = fight
    await narrator.run("encounter set", change="dirk 1 level 4")
    await bo.tap(await bo.act("blast dirk 1", 10), "Keep")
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
    closed = [await bo.tap(await bo.act("blast dirk 1", 2), "Keep") for _ in range(3)]
    assert [says(card, "Mirror Image", "no consequence") for card in closed] == [True, True, False]
    await ann.act("vanguard sable")
    assert says(await ann.tap(await ann.act("strike dirk 1", 2), "Keep"), "Vanguard", "no consequence")


async def test_a_stimpack_restores_three_to_an_ally_with_no_roll(table, fight):
    ann, bo, _ = fight
    await bo.set("health 0")
    assert effect(await ann.act("stimpack sable"), "Sable") == (3, "Health")
    assert stored_sheet(table, "Sable")["health"] == 3
    assert "unconscious" not in await bo.sheet()


async def test_moving_is_a_tap_and_a_doubtful_range_is_only_pointed_out(table, fight):
    ann = fight[0]
    card = await ann.tap(table.tracker(), "To NE · 1 energy")
    assert fighter(card, "Ash").has(tile="Northeast", dashes=2, energy=(9, 10))
    struck = await ann.act("strike dirk 1", 19)
    assert says(struck, "1 tile", "Strike", "same tile")
    assert "out of turn" in await fight[1].act("blast dirk 1")
    assert effect(await ann.tap(struck, "Keep"), "Dirk 1") == (4,)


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
    assert [each.message.id for each in table.messages() if "End turn" in each.labels] == [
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
        assert card.text.count("unhurt") == 30
        assert card.text.count("Health 12/12") == 8
    assert turn(card).round == 2


async def test_a_fallen_adversarys_number_is_never_read_as_a_cost(table, fight):
    ann, _, narrator = fight
    await narrator.run("encounter set", change="dirk 1 health 1")
    table.load(19)
    card = await ann.pick(await ann.pick(table.tracker(), "Strike Dirk 1"), "Strike Dirk 1")
    assert effect(card, "Dirk 1") == (4, "falls")
    for typed in ("strike dirk 1", "strike dirk 7", "intimidate dirk 1"):
        await refused(table, ann.act(typed), "Dirk", "nothing")
    assert stored_foes(table)["Dirk 2"] == (6, "heat")
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_an_open_roll_never_lands_on_a_newcomer(table, fight):
    ann, _, narrator = fight
    card = await ann.act("strike dirk 2", 19)
    await narrator.run("encounter set", change="dirk 2 remove")
    await narrator.run(
        "encounter add", who="a bladebot and 1 Ash, level 1, hp 3; North level 1 health 2; tough dirk x2"
    )
    await ann.tap(card, "Keep")
    assert {name: health for name, (health, _) in stored_foes(table).items()} == {
        "Dirk 1": 6,
        "Bladebot": 12,
        "Ash 2": 3,
        "North 2": 2,
        "Tough Dirk 1": 10,
        "Tough Dirk 2": 10,
    }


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
    await bo.tap(await bo.act("blast dirk 1", 10), "Keep")
    table.load(19)
    await ann.tap(table.tracker(), "Take a Hit")
    assert says(await narrator.tap(table.tracker(), "Sable takes"), "Sable", "nothing")
    assert gauges(await bo.sheet()).has(energy=(12, 12), health=(10, 10))


async def test_last_seconds_step_waits_for_the_characters_next_turn(table, fight):
    ann, _, narrator = fight
    await ann.tap(await ann.act("strike dirk 1", 10), "Keep")
    card = await ann.tap(await adversaries_turn(table), "Last Second")
    card = await ann.tap(await narrator.tap(card, "End turn"), "To NW · free")
    assert fighter(card, "Ash").has(tile="Northwest", dashes=1, energy=(10, 10))


async def test_a_tap_never_spends_on_nothing(table, fight):
    ann, bo, _ = fight
    assert not any("Stimpack" in option for option in table.tracker().options)
    await refused(table, ann.act("apply stimpack"), "no one")
    await bo.set("health 2")
    assert effect(await ann.pick(table.tracker(), "Apply Stimpack"), "Sable") == (3, "Health")
    assert stored_sheet(table, "Sable")["health"] == 5
    await ann.act("vanguard")
    await refused(table, ann.act("vanguard"), REPEATED, "vanguard")
    await ann.set("wielder, nerve 2")
    question = await ann.pick(table.tracker(), "Awaken")
    assert question.labels == ["Dirk 1 and Dirk 2", "Dirk 1", "Dirk 2", "One service, no damage"]
    card = await ann.tap(question, "Dirk 1 and")
    assert effect(card, "Dirk 1") == effect(card, "Dirk 2") == (3,)


async def test_a_token_number_is_never_taken_for_a_cost_unasked(table, fight):
    ann = fight[0]
    await table.member("cy").drifter("West")
    assert (await ann.act("strike 7")).labels == ["Cost 7"]
    assert cost(await ann.tap(await ann.act("strike dirk 2, 1"), "Cost 1")).has(own=1, vigor=-2, further=None)
    question = await ann.tap(await ann.act("attack 1"), "Strike")
    assert question.labels == ["Dirk 1", "Cost 1"]
    table.load(19)
    card = await ann.tap(await ann.tap(question, "Dirk 1"), "Keep")
    assert cost(card).has(own=2, further=1)
    assert effect(card, "Dirk 1") == (4,)


async def test_each_player_reacts_to_their_own_hit_whichever_is_first(table, fight):
    ann, bo, _ = fight
    for member, typed in ((ann, "strike dirk 1"), (bo, "strike dirk 2"), (bo, "strike dirk 2")):
        await member.tap(await member.act(typed, 10), "Keep")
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


async def test_crafting_shows_what_it_would_make_before_the_roll_is_kept(fight):
    await fight[0].set("components 6")
    card = await fight[0].act("deflector 0", 2)
    assert says(card, "components", "spent", 2)
    assert says(card, "If kept", "Deflector", "absorb 2", "deal 1")
