"""Casts, loans and waits, where they meet private threads, fights, undo and erasure."""

from tests.posting import later, pinged_by, tracker_in, waits
from tests.readers import NARRATOR_ONLY, refused, says, still_to_roll, turn


async def test_a_nudge_in_a_private_thread_mentions_no_one_who_is_awaited_outside_it(table, ann, bo):
    """Discord adds whoever is mentioned to the thread."""
    gm = table.narrator.at(table.thread("den", private=True))
    await table.narrator.run("ask", request="Mira str")
    await gm.run("ask", request="Ash sneak 1")
    assert await pinged_by(table, gm.tap(await gm.run("party"), "Nudge")) == [ann.id]
    assert await pinged_by(table, ann.tap(await ann.run("party"), "Nudge")) == [bo.id]


async def test_a_nudge_says_how_long_is_left_of_the_hour(table, ann, bo):
    await table.narrator.run("ask", request="Ash sneak 1")
    await bo.tap(board := await bo.run("party"), "Nudge")
    await refused(table, bo.tap(board, "Nudge"), "60 min")


async def test_a_call_belongs_to_the_cast_that_now_plays_where_it_was_made(table, ann, bo):
    gm = table.narrator.at(table.thread("ruins"))
    await gm.run("ask", request="Ash sneak 1")
    await gm.run("scene split", who="Ash")
    await table.narrator.run("scene new")
    assert waits(await ann.run("party")) == [("Ash", "Sneak")]
    await gm.run("scene new")
    assert not waits(await ann.run("party"))


async def test_a_channel_that_has_left_the_table_is_not_reminded(table):
    await table.narrator.run("table open", name="Wastes")
    await table.ann.drifter()
    await table.narrator.run("table rules", change="reminder hours 1")
    gm = table.narrator.at(table.guild.create_text_channel("chat"))
    await gm.run("table link", table="Wastes")
    await gm.run("ask", request="sneak 1")
    assert await later(table, 1) == [table.ann.id]
    await gm.run("ask", request="lift 1")
    await gm.run("table link", remove=True)
    assert await later(table, 1) == []


async def test_a_fight_in_a_channel_that_is_unlinked_can_be_moved(table):
    await table.narrator.run("table open", name="Wastes")
    await table.ann.drifter()
    chat = table.guild.create_text_channel("chat")
    gm = table.narrator.at(chat)
    await gm.run("table link", table="Wastes")
    await gm.run("encounter start")
    await gm.run("table link", remove=True)
    await table.narrator.tap(await table.narrator.run("encounter show"), "Move it here")
    assert turn(table.tracker()).who == "Ash"


async def test_an_adversary_made_for_an_encounter_cannot_be_split_off_from_it(table, bo):
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="Wolf, str d6")
    gm = table.narrator.at(table.thread("road"))
    await refused(table, gm.run("scene split", who="Wolf"), "Wolf", "cannot leave")


async def test_a_fight_with_no_player_in_it_can_be_moved(table, ann, bo):
    ruins, road = (table.narrator.at(table.thread(name)) for name in ("ruins", "road"))
    await road.run("scene split", who="Mira")
    await ann.run("character away")
    await ruins.run("encounter start", game="drifter")
    await ruins.run("encounter add", who="dirk")
    await road.tap(await road.run("encounter show"), "Move it here")
    assert "Dirk" in tracker_in(table, road.channel)


async def test_a_board_follows_its_place_through_a_split_and_a_join(table, ann, bo):
    gm = table.narrator.at(table.thread("ruins"))
    await gm.run("scene split", who="Ash")
    board = await gm.run("party")
    await gm.run("scene join")
    await ann.set("energy 3")
    assert "2 players" in board.now() and says(board.now(), "Ash", "Energy 3/10")


async def test_an_old_offer_cannot_be_accepted_on_other_terms(table, ann):
    loan = await ann.run("character give", member=table.bo, lend=True)
    await ann.run("character give", member=table.bo)
    await refused(table, table.bo.tap(loan, "Accept"), "offer")


async def test_an_erasure_in_one_cast_leaves_its_fight_to_the_others(table, ann):
    await table.bo.drifter("Sable", "delver")
    gm = table.narrator.at(ruins := table.thread("ruins"))
    await gm.run("scene split", who="Ash, Sable")
    await table.narrator.run("table rules", change="reminder hours 24")
    table.load(20, 2)
    await gm.run("encounter start")
    call = await gm.run("ask", request="sneak 1")
    await table.bo.at(ruins).tap(call, "Roll")
    table.now += 23 * 3600
    await ann.tap(await ann.tap(await ann.run("privacy"), "Erase"), "Erase my data")
    assert turn(tracker_in(table, ruins)).who == "Sable"
    assert waits(await gm.run("party")) == [("Sable", "their turn")]
    assert [await later(table, hours) for hours in (2, 22)] == [[], [table.bo.id]]
    assert not still_to_roll(call.now())


async def test_undoing_a_new_scene_waits_for_its_calls_again(table, ann):
    await ann.set("energy 1")
    await table.narrator.run("ask", request="sneak 1")
    await table.narrator.run("scene new")
    await table.narrator.undo()
    assert waits(await ann.run("party")) == [("Ash", "Sneak")]


async def test_a_borrower_learns_nothing_of_the_notes_by_undo(table, ann):
    await ann.fill(await ann.run("character notes"), "Owes the smith")
    await table.bo.tap(await ann.run("character give", member=table.bo, lend=True), "Accept")
    for name in ("undo", "log", "sheet"):
        assert "smith" not in repr(await table.bo.run(name))


async def test_a_player_cannot_take_back_a_gift_by_undo(table, ann):
    await table.bo.tap(await ann.run("character give", member=table.bo), "Accept")
    await refused(table, ann.run("undo"), NARRATOR_ONLY)


async def test_a_fight_in_an_archived_thread_is_played_on_and_then_rejoins(table, ann):
    gm = table.narrator.at(ruins := table.thread("ruins"))
    await gm.run("scene split", who="Ash")
    await gm.run("encounter start")
    await gm.run("encounter add", who="Ogre, level 1, health 50, initiative 1")
    table.env.backend.get_channel(ruins.id).thread_metadata.archived = True
    await ann.keep(await ann.act("strike ogre", 1))
    await table.narrator.tap(await table.narrator.run("scene join"), "Ash")
    assert "Ash takes" in " ".join(table.tracker().labels)


async def test_waiting_on_and_its_pings_keep_a_calls_secret_tn(table, ann, bo):
    await table.narrator.run("table rules", change="reminder hours 1")
    await table.narrator.run("ask", request="Mira str, secret tn 77")
    await ann.tap(await ann.run("party"), "Nudge")
    assert await later(table, 1) == [bo.id]
    assert not [each for each in table.messages() if not each.private and says(each, "TN 77")]


async def test_a_private_fight_is_not_moved_or_reposted_by_a_player(table, ann):
    gm = table.narrator.at(den := table.thread("den", private=True))
    await gm.run("encounter start")
    await gm.run("encounter add", who="Assassin, level 1, health 9, initiative 1")
    assert (await ann.run("encounter show")).private
    await ann.at(den).tap(tracker_in(table, den), "End turn")
    assert not [each for each in table.messages() if not each.private and "Assassin" in each]


async def test_a_link_past_the_limit_is_refused(table):
    await table.narrator.run("table open", name="Wastes")
    for number in range(25):
        await table.narrator.at(table.guild.create_text_channel(f"c{number}")).run(
            "table link", table="Wastes"
        )
    gm = table.narrator.at(table.guild.create_text_channel("last"))
    await refused(table, gm.run("table link", table="Wastes"), "25")


async def test_a_character_whose_lender_is_erased_leaves_the_borrower_playing(table, ann):
    await table.bo.drifter("Sable", "delver")
    await table.bo.tap(await ann.run("character give", member=table.bo, lend=True), "Accept")
    await table.narrator.run("encounter start")
    await table.bo.act("lift 2", character="Ash")
    await ann.tap(await ann.tap(await ann.run("privacy"), "Erase"), "Erase my data")
    assert turn(table.tracker()).who == "Sable"
    assert str(ann.id) not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))


async def test_a_member_who_was_only_offered_a_character_is_erased_from_the_offer(table, ann):
    await ann.run("character give", member=table.bo)
    bo = table.bo.in_dm()
    await bo.tap(await bo.tap(await bo.run("privacy"), "Erase"), "Erase my data")
    assert str(table.bo.id) not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))


async def test_a_giver_is_erased_from_the_history_of_a_character_who_stays(table, ann):
    await table.bo.tap(await ann.run("character give", member=table.bo), "Accept")
    await ann.tap(await ann.tap(await ann.run("privacy"), "Erase"), "Erase my data")
    assert "Ash" in await table.bo.sheet()
    assert str(ann.id) not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))
