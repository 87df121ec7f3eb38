"""Linked channels, absent players, handing a character over, and bringing one along."""

import pytest

from tests.readers import NOT_YOURS, refused, roll, rolls, says, still_to_roll, unchanged


@pytest.fixture
async def chat(table):
    """A second channel, beside the table called Wastes."""
    await table.narrator.run("table open", name="Wastes")
    await table.ann.drifter()
    return table.guild.create_text_channel("chat")


async def test_a_linked_channel_and_its_threads_play_at_the_table_until_it_is_taken_back(table, chat):
    gm = table.narrator.at(chat)
    [offered] = await gm.complete("table link", "table", "was")
    await gm.run("table link", table=offered["value"])
    await table.restart()
    assert "Ash" in await table.ann.at(table.thread("aside", chat)).sheet()
    await gm.run("table link", remove=True)
    await refused(table, table.ann.at(chat).sheet(), "no character")
    await gm.tap(await gm.run("table open", name="wastes"), "Link")
    assert "Ash" in await table.ann.at(chat).sheet()
    await gm.undo()
    await refused(table, table.ann.at(chat).sheet(), "no character")


async def test_linking_takes_both_rights_and_gives_the_channels_managers_none(table, chat):
    manager = table.member("manager", chat, manage_channels=True)
    await refused(table, manager.run("table link", table="Wastes"), "narrate")
    await table.narrator.run("table narrator", member=table.bo)
    await refused(table, table.bo.at(chat).run("table link", table="Wastes"), "Manage Channels")
    await table.narrator.at(chat).run("table link", table=f"<#{table.channel.id}>")
    await refused(table, manager.run("table narrator", member=manager), "a narrator")


async def test_someone_away_is_not_called_or_waited_for_until_they_act(table, ann):
    await table.bo.drifter("Sable", "delver")
    call = await ann.tap(await table.narrator.run("ask", request="sneak 1"), "Roll")
    await refused(table, ann.run("character away", character="Sable"), NOT_YOURS)
    await table.narrator.run("character away", character="Sable")
    assert says(call.now(), "all rolled")
    assert "Sable" not in await table.narrator.run("encounter start")
    await table.bo.act("lift 0")
    assert still_to_roll(await table.narrator.run("ask", request="sneak 1")) == ["Ash", "Sable"]


async def test_a_character_is_given_only_once_the_member_accepts(table, ann):
    await ann.fill(await ann.run("character notes"), "Owes the smith")
    offer = await ann.run("character give", member=table.bo)
    await refused(table, table.narrator.tap(offer, "Accept"), "another member")
    await table.bo.tap(offer, "Accept")
    await refused(table, table.bo.tap(offer, "Accept"), "already")
    assert (await table.bo.exported())["journal"]["notes"] == "Owes the smith"
    await refused(table, ann.sheet(), "no character")


async def test_a_borrower_plays_both_and_never_reads_the_notes(table, ann):
    bo = table.bo
    await bo.drifter("Sable", "delver")
    await ann.fill(await ann.run("character notes"), "Owes the smith")
    await bo.tap(await ann.run("character give", member=bo, lend=True), "Accept")
    assert (await bo.exported(character="Ash"))["journal"]["notes"] == ""
    assert b"smith" not in (await bo.tap(await bo.run("privacy"), "Download")).file()
    assert b"smith" in (await ann.tap(await ann.run("privacy"), "Download")).file()
    call = await bo.tap(await bo.tap(await table.narrator.run("ask", request="sneak 1"), "Roll"), "Roll")
    assert {each.who for each in rolls(call)} == {"Ash", "Sable"}
    await refused(table, bo.tap(await bo.run("character delete", character="Ash"), "Delete"), "lent")
    await ann.pick(await ann.run("character list"), "Return Ash")
    assert (await ann.exported())["journal"]["notes"] == "Owes the smith"


async def test_a_narrator_lends_the_character_of_a_member_who_has_gone(table, ann):
    offer = await table.narrator.run("character give", member=table.bo, character="Ash")
    assert says(offer, "loan")
    await table.bo.tap(offer, "Accept")
    assert roll(await table.bo.act("lift 2")).who == "Ash"
    await table.bo.tap(await table.bo.tap(await table.bo.run("privacy"), "Erase"), "Erase my data")
    assert roll(await ann.act("lift 2")).who == "Ash"
    assert str(table.bo.id) not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))


async def test_a_character_comes_from_another_server_in_two_taps_as_a_copy(table, ann):
    await ann.in_dm().journey("Mira")
    await ann.pick(await ann.run("character list"), "Bring Mira")
    await ann.set("xp 1")
    assert (await ann.in_dm().exported())["sheet"]["xp"] == 20
    await table.bo.in_dm().drifter("Sable", "delver")
    assert roll(await table.bo.tap(await table.bo.act("sneak 2"), "Bring Sable")).who == "Sable"


@pytest.mark.parametrize(
    ("typed", "labels", "terms"),
    [
        ("Ash, climb or jump 3", ["Climb", "Jump"], "cost 3"),
        ("reflex or resolve save", ["Reflex save", "Resolve save"], "save"),
    ],
)
async def test_a_call_offers_a_choice_on_shared_terms(table, ann, typed, labels, terms):
    call = await table.narrator.run("ask", request=typed)
    assert call.labels[:2] == labels and says(call, terms)
    assert roll(await ann.tap(call, labels[0])).action == labels[0]


async def test_a_journey_choice_keeps_its_tn_secret_and_a_missing_cost_is_asked_for(table, ann, bo):
    await table.narrator.run("ask", request="Mira str or open lock, secret tn 77")
    card = await bo.tap(table.messages()[-1], "Strength")
    assert roll(card).action == "Strength" and "77" not in repr(card)
    question = await unchanged(table, table.narrator.run("ask", request="Ash climb or jump"))
    assert (await table.narrator.tap(question, "Cost 2")).labels[:2] == ["Climb", "Jump"]
    await refused(table, table.narrator.run("ask", request="climb 2 or jump 3"), "share")


async def test_a_narrators_recent_calls_are_suggested_first_and_to_them_alone(table, ann):
    await table.narrator.run("ask", request="Ash sneak 4 # the vault")
    assert (await table.narrator.complete("ask", "request", ""))[0]["value"] == "Ash sneak 4 # the vault"
    assert "vault" not in str(await ann.complete("ask", "request", ""))
