"""`/say` and `/note`."""

import sqlite3
from contextlib import closing

import pytest

from tests.facts import heard
from tests.posting import pinged_by
from tests.readers import gauges, refused, roll, rolls, says, unchanged

PICTURE = "https://example.com/tom.png"


async def test_a_post_rolls_its_bracket_and_its_author_edits_the_words_alone(table, ann):
    await ann.run("character portrait", link=PICTURE)
    table.load(14)
    card = await ann.run("say", text="I heave at the door [lift 2], and [grunts] hope.")
    assert "I heave at the door, and [grunts] hope." in card and roll(card).total == 15
    assert card.message.embeds[0].thumbnail.url == PICTURE
    assert "I heave" in await ann.tap(card, "Boost 2")
    await refused(table, table.narrator.tap(card, "Edit"), "author")
    edited = await ann.fill(await ann.tap(card, "Edit"), "I kick it [lift 0].")
    assert edited.message.id == card.message.id and "I kick it [lift 0]." in edited
    assert roll(edited).has(total=19, energy=(8, 10))


async def test_words_stay_text_and_ping_nobody(table, ann):
    typed = f"@everyone <@{table.bo.id}> **loud** [here](https://example.com)\n# [OOC: brb]"
    assert await pinged_by(table, ann.fill(await ann.run("say"), typed)) == []
    card = table.messages()[-1]
    assert typed in card and "**loud**" not in card.body and not rolls(card)
    await ann.undo()
    assert "loud" not in card.now()


@pytest.mark.parametrize(
    ("bracket", "label"),
    [("lfit 2", "lift"), ("lift", "Cost 2"), ("lif 2", "Roll it"), ("lift 2] [jump 2", "Roll lift")],
)
async def test_what_is_nearly_an_action_is_asked_about_with_the_words_kept(table, ann, bracket, label):
    question = await unchanged(table, ann.run("say", text=f"Up it goes [{bracket}]"))
    assert question.private and f"Up it goes [{bracket}]" in question
    card = await ann.tap(question, label)
    assert roll(card).action == "Lift" and "Up it goes" in card and not card.private
    words = await ann.tap(await ann.run("say", text=f"Again [{bracket}]"), "Post it as words")
    assert f"Again [{bracket}]" in words and not rolls(words)


async def test_a_refused_post_is_handed_back(table, ann):
    assert "My long speech" in await refused(
        table, table.bo.run("say", text="My long speech"), "no character"
    )
    form = await ann.run("say")
    await ann.set("health 0")
    assert "One last heave" in await refused(table, ann.fill(form, "One last heave [lift 2]"), "unconscious")
    await ann.set("health 5")
    assert "Quietly" in await refused(table, ann.run("say", text="Quietly [sneak 2 secret]"), "/action")


async def test_going_below_zero_in_a_post_still_asks_first(table, ann):
    card = await ann.tap(await unchanged(table, ann.run("say", text="All I have [lift 20]")), "Do it anyway")
    assert "All I have" in card and gauges(card).energy == (-6, 10)


async def test_a_narrator_speaks_under_any_name_and_its_portrait_is_remembered(table, ann):
    gm = table.narrator
    assert "**Narrator**" in await gm.run("say", text="Night falls.")
    await gm.fill(await gm.run("say", character="Old Tom", portrait=PICTURE), "Who goes there?")
    card = await gm.run("say", text="Pass.", character="old tom")
    assert "**Old Tom**" in card and card.message.embeds[0].thumbnail.url == PICTURE
    assert "**As**" in await gm.run("say", text="Hm.", character="As")
    await refused(table, ann.run("say", text="Pass.", character="Old Tom"), "no character")


async def test_each_note_has_only_its_readers(table, ann):
    gm = table.narrator
    await ann.run("note", text="The smith lied")
    assert (await ann.run("note", text="I took the key", private=True, open=True)).private
    assert (await gm.run("note", text="Tom is the king", private=True)).private
    await ann.at(table.thread("den", private=True)).run("note", text="Meet at dusk")
    for member, known in ((ann, "smith key dusk"), (table.bo, "smith"), (gm, "smith king dusk")):
        read = repr([await member.run("note"), await member.run("log"), await member.run("undo")])
        assert [word for word in ("smith", "key", "king", "dusk") if f" {word}" in read] == known.split()
    assert b"key" not in (await gm.run("table export")).file().replace(b'"key', b"")
    assert "king" not in await gm.run("recap")


async def test_words_that_are_taken_back_are_read_by_no_one_until_that_is_undone(table, ann):
    async def readable():
        replies = [await table.bo.run("log"), await table.bo.run("log", find="oops"), await ann.run("recap")]
        return [each.body.count("oops") for each in replies] + [
            (await table.narrator.run("table export")).file().count(b"oops")
        ]

    await ann.run("note", text="Undone, oops")
    assert "oops" not in await ann.undo()
    await ann.fill(await ann.tap(await ann.run("say", text="Said, oops"), "Edit"), "Mended")
    await ann.run("note", text="Noted, oops")
    await ann.pick(await ann.run("note"), "Remove")
    assert await readable() == [0, 0, 0, 0]
    assert "Mended" in await table.bo.run("log", character="Ash")
    await ann.undo()
    await ann.undo(entry=5)
    assert await readable() == [2, 2, 1, 3]


async def test_a_players_private_note_is_undone_by_them_and_narrators_see_nothing_of_it(table, ann):
    gm = table.narrator
    await ann.run("note", text="I took the key", private=True)
    await ann.pick(await ann.run("note"), "Remove")
    await refused(table, gm.run("undo", entry=3), "nothing")
    assert (await ann.undo()).private and "the key" in await ann.run("note")
    assert "entries 1 to 1" in await gm.run("log") and "entry 1" in await gm.run("undo")
    await ann.undo()
    assert "empty" in await ann.run("note")


async def test_a_speaker_with_no_sheet_is_told_that_an_action_stays_as_words(table):
    for bracket, hints in (("strike ash", 1), ("OOC: brb", 0)):
        card, *asides = heard(await table.narrator.run("say", text=f"Hah [{bracket}]", character="Tom"))
        assert f"[{bracket}]" in card and ["no sheet" in each for each in asides] == [True] * hints


async def test_an_open_note_is_in_each_recap_until_it_is_ticked_off(table, ann):
    await ann.run("note", text="Find the key", open=True)
    for at in range(20):
        await ann.run("note", text=f"Thought {at}")
    assert "Find the key" in (await ann.run("recap")).text.partition("Still open")[2]
    journal = await table.bo.run("note")
    assert says(await table.bo.tap(await table.bo.tap(journal, "Older"), "Older"), "Thought 0")
    await table.bo.pick(journal, "Done: Find")
    assert "Still open" not in await ann.run("recap")
    assert "Done: “Find the key”" in await ann.run("recap", since="all")
    await refused(table, table.bo.pick(await ann.run("note"), "Remove: Thought 19"), "a narrator")


async def test_posts_and_notes_are_in_a_members_download_and_go_with_their_erasure(table, ann):
    await ann.run("say", text="A xylophone [lift 2]")
    await ann.run("say", text="A second xylophone")
    await ann.run("note", text="A third xylophone", private=True)
    await ann.run("note", text="A fourth xylophone")
    await table.narrator.undo()
    privacy = await ann.run("privacy")
    assert (await ann.tap(privacy, "Download")).file().count(b"xylophone") == 5
    await ann.tap(await ann.tap(privacy, "Erase"), "Erase my data")
    assert "xylophone" not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))
    assert not table.query("SELECT key FROM posts")


async def test_words_that_were_logged_without_their_post_follow_it_too(table, ann):
    plain, rolled = await ann.run("say", text="Said, oops"), await ann.run("say", text="Oops [lift 1]")
    await ann.run("say", text="Undone, oops")
    await ann.undo()
    with closing(sqlite3.connect(table.database)) as database, database:
        database.execute("UPDATE log SET body = json_remove(body, '$.events[0].speech')")
        database.execute(
            "UPDATE log SET body = json_set(body, '$.events[0].events[0].text', 'oops') WHERE number = 5"
        )
    for card in (plain, rolled):
        await ann.fill(await ann.tap(card, "Edit"), "Mended")
    exported = (await table.narrator.run("table export")).file().decode()
    for text in ((await table.bo.run("log")).text, exported):
        assert (text.lower().count("oops"), text.count("Mended")) == (0, 2)
