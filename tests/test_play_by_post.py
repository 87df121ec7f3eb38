"""Whose move it is: Waiting on, the narrator's ping, Nudge and reminders."""

from bot.store import directory
from tests.posting import HOUR, later, pinged_by, tracker_in, waits
from tests.readers import gauges, refused, says, stored_hits, turn


async def test_a_week_by_post(table):
    """A forum's two threads and a linked chat channel. Bo is late, Di is away, and each night restarts."""
    forum, chat = table.guild.create_forum_channel("campaign"), table.channel
    ruins, market = table.thread("ruins", forum), table.thread("market", forum)
    ann, bo, cy, di, gm = table.ann, table.bo, table.member("cy"), table.member("di"), table.narrator

    async def morning():
        """Anyone can ask in the chat channel who is awaited."""
        await table.restart(days=1)
        return [who for who, _ in waits(await cy.run("party"))]

    await gm.at(ruins).run("table open", name="Wastes")
    await gm.run("table link", table="Wastes")
    await gm.run("table rules", change="reminder hours 30")
    for member, name in ((ann, "Ash"), (bo, "Sable"), (cy, "Lark"), (di, "Moth")):
        await member.drifter(name, "warrior, vigor 2")
    await di.run("character away")
    await gm.at(ruins).run("scene split", who="Ash, Sable")
    sneak = await gm.at(ruins).run("ask", request="sneak or climb 2")
    assert await pinged_by(table, gm.at(market).run("ask", request="negotiate 1")) == [cy.id]

    assert await morning() == ["Ash and Sable", "Lark"]
    assert await pinged_by(table, ann.at(ruins).tap(sneak, "Climb")) == []
    assert await pinged_by(table, cy.at(market).tap(table.messages(market)[-1], "Roll")) == [gm.id]

    assert await morning() == ["Sable"]
    assert await later(table, 0) == [bo.id]
    assert says(table.messages(ruins)[-1], "Sable", "Sneak or Climb")

    assert await morning() == ["Sable"]
    assert await later(table, 0) == []
    assert await pinged_by(table, ann.tap(await ann.run("party"), "Nudge")) == [bo.id]
    assert await pinged_by(table, bo.at(ruins).tap(sneak, "Sneak")) == [gm.id]

    assert await morning() == []
    table.load(20, 2)
    assert await pinged_by(table, gm.at(ruins).run("encounter start")) == [ann.id]
    await gm.at(ruins).run("encounter add", who="dirk")
    await gm.at(market).run("scene new")

    assert await morning() == ["Ash"]
    await ann.at(ruins).act("strike dirk", 1)
    assert await pinged_by(table, ann.at(ruins).tap(tracker_in(table, ruins), "End turn")) == [gm.id]
    await ann.at(ruins).tap(tracker_in(table, ruins), "Ash takes")

    assert await morning() == ["The narrator"]
    assert await pinged_by(table, gm.at(ruins).tap(tracker_in(table, ruins), "End turn")) == [bo.id]

    assert await morning() == ["Sable"]
    assert turn(await bo.run("encounter show")).who == "Sable"
    await gm.at(ruins).run("encounter end")
    await gm.at(ruins).run("scene join")
    await di.act("awareness 0")
    assert await pinged_by(table, gm.run("ask", request="sneak 1")) == [ann.id, bo.id, cy.id, di.id]
    assert table.messages(chat)[-1].labels[0] == "Roll"


async def test_a_narrator_who_is_at_the_table_is_not_pinged_even_after_a_restart(table, ann):
    for minutes, restart, pinged in ((9, False, []), (9, True, []), (11, False, [table.narrator.id])):
        call = await table.narrator.run("ask", request="sneak 0")
        if restart:
            await table.restart()
        table.now += minutes * 60
        assert await pinged_by(table, ann.tap(call, "Roll")) == pinged


async def test_waiting_on_links_each_wait_and_drops_a_call_at_a_new_scene(table, ann, bo):
    call = await table.narrator.run("ask", request="Ash sneak 1")
    await ann.set("energy 0")
    await ann.tap(await ann.act("lift 6"), "Do it anyway")
    await table.narrator.journey("Duke", npc=True)
    await table.narrator.act("str", character="Duke")
    await bo.tap(await bo.act("melee +50 vs Duke"), "Keep")
    await bo.set("weapon d6")
    await bo.tap(await bo.act("melee +50 vs Duke"), "Keep")
    board = await bo.run("party")
    assert set(waits(board)) == {
        ("Ash", "Sneak"),
        ("Ash", "a save to stay conscious"),
        ("The narrator", "damage to accept"),
    }
    assert f"/{table.channel.id}/{call.message.id})" in board.body
    await table.narrator.run("scene new")
    assert {who for who, _ in waits(board.now())} == {"The narrator"}


async def test_a_nudge_pings_at_most_once_an_hour(table, ann, bo):
    await table.narrator.run("ask", request="Ash sneak 1")
    board = await bo.run("party")
    await refused(table, ann.tap(board, "Nudge"), "anyone else")
    assert await pinged_by(table, bo.tap(board, "Nudge")) == [ann.id]
    table.now += HOUR - 60
    await refused(table, table.narrator.tap(board, "Nudge"), "within the hour")
    table.now += 60
    assert await pinged_by(table, bo.tap(board, "Nudge")) == [ann.id]


async def test_reminders_are_off_by_default_and_come_once_for_each_wait(table, ann):
    table.load(20)
    await table.narrator.run("encounter start")
    assert await later(table, 500) == []
    await table.narrator.run("table rules", change="reminder hours 24")
    assert [await later(table, hours) for hours in (0, 100)] == [[ann.id], []]
    await ann.tap(table.tracker(), "End turn")
    assert [await later(table, hours) for hours in (23, 1, 100)] == [[], [ann.id], []]


async def test_a_reminder_for_a_deleted_thread_goes_to_its_channel_unless_it_was_private(table, ann):
    await table.narrator.run("table rules", change="reminder hours 1")
    for private, told in ((True, 0), (False, 1)):
        thread = table.thread("aside", private=private)
        await table.narrator.at(thread).run("ask", request="sneak 1")
        table.env.backend.delete_channel(thread.id)
        await later(table, 1)
        assert sum("waiting for you" in each for each in table.messages()) == told


async def test_looking_for_reminders_reads_nothing_of_idle_tables(table, ann):
    await table.narrator.run("table rules", change="reminder hours 1")
    await table.narrator.run("ask", request="sneak 1")

    def steps():
        counted, reader = [], table.client.store.reader
        reader.set_progress_handler(lambda: counted.append(1), 1)
        assert not directory.due(table.client.store, table.now)
        reader.set_progress_handler(None, 1)
        return len(counted)

    before = min(steps(), steps())
    table.client.store.run(
        [
            (
                "WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each LIMIT 10000)"
                " INSERT INTO records SELECT n, kind, id, revision, body FROM each, records WHERE kind "
                "= 'wait'",
                (),
            )
        ]
    )
    await table.client.store.settle()
    assert steps() <= before + 5


async def test_a_player_takes_their_own_hit_and_no_one_elses(table, ann):
    await table.bo.drifter("Sable", "delver")
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="Ogre, level 1, health 50")
    for member in (ann, table.bo):
        await member.keep(await member.act("strike ogre", 1))
    await refused(table, table.bo.tap(table.tracker(), "Ash takes"), "not", "your character")
    await table.bo.tap(table.tracker(), "Take mine")
    assert stored_hits(table) == [("Ash", 1, "Ogre")]
    assert gauges(await table.bo.sheet()).health == (9, 10)
    await table.narrator.run("table rules", change="narrator edits only on")
    await refused(table, ann.tap(table.tracker(), "Ash takes"), "a narrator")
