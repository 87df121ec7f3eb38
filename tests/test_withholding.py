"""What a player cannot learn from cards, the log, previews or suggestions."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.facts import log_of, offered, says, skirmish, suggested

VIEW = discord.Permissions(view_channel=True).value


def looks(card):
    """All that a member sees of a card."""
    styles = [(part.get("style"), part.get("disabled")) for part in card.controls]
    return repr(card), styles, [embed.colour for embed in card.message.embeds]


async def test_a_drifter_tracker_looks_the_same_whatever_a_secret_die_shows(table):
    ann, bo, narrator = await skirmish(table)
    await ann.set("knack healing")
    views = []
    for face in (2, 12, 19):
        await ann.act("heal 1 secret", face)
        views.append([looks(table.tracker()), looks(await bo.run("party"))])
        await narrator.undo()
    assert views[0] == views[1] == views[2]


async def test_a_journey_tracker_looks_the_same_whatever_secret_dice_show(table, bo):
    await table.narrator.run("encounter start")
    views = []
    for face in (1, 4):
        await bo.act("perception tn 3, secret", face)
        views.append([looks(table.tracker()), looks(await table.ann.run("party"))])
        await table.narrator.undo()
    assert views[0] == views[1]


@pytest.mark.parametrize("ending", ["Reveal", "scene new", "scene rest"])
async def test_outsiders_cannot_read_energy_after_a_secret_roll(table, ann, ending):
    bo, narrator = table.bo, table.narrator
    board = await bo.run("party")
    await ann.act("awareness 1 secret", 5)
    stub = next(each for each in table.messages() if "Look" in each.labels)
    assert "Energy ?/10" in board.now()
    await ann.run("boost", energy=2)
    for card in (board.now(), await bo.sheet(member=ann), await ann.sheet(public=True)):
        assert "?/10" in card
        assert not says(card, r"\d/10|█{7}░{3}")
    assert not says(stub.now(), r"\d/10")
    for insider in (ann, narrator):
        assert "7/10" in await insider.sheet(member=ann)
    await (ann.tap(stub, ending) if ending == "Reveal" else narrator.run(ending))
    assert says(board.now(), r"Energy \d+/10")


async def test_later_play_in_the_open_does_not_give_hidden_energy_away(table):
    ann, bo, narrator = await skirmish(table)
    await ann.set("energy 47/50")
    await ann.act("awareness 1 secret", 5)
    await ann.run("boost", energy=3)
    assert "Energy ?/50" in await ann.act("lift 0", 10)
    await narrator.run("adjust", change="energy -2", member=ann)
    assert "Energy ?/50" in table.tracker()
    seen = "\n".join([*(each.text for each in table.messages()), await log_of(bo)])
    assert not re.search(r"\b4[13]\b", seen)


async def test_outsiders_cannot_read_luck_after_a_secret_roll(table, bo):
    await bo.act("perception tn 9, secret", 1)
    await bo.run("boost", energy=1)
    assert "Luck ?/2" in await table.ann.run("party")
    assert "Luck 1/2" in await bo.sheet()


async def test_a_blind_roll_conceals_no_energy(table, ann):
    await ann.act("awareness 1 blind")
    assert "Energy 9/10" in await table.bo.run("party")


async def test_a_secret_roll_is_one_line_of_an_outsiders_log(table, ann):
    await ann.act("sneak 1 secret", 5)
    await ann.run("boost", energy=1)
    await ann.tap(await ann.run("boost", energy=1), "Keep")
    page = await table.bo.run("log")
    assert (page.text.count("<t:"), page.text.count("Sneak")) == (2, 1)
    assert (await table.bo.tap(page, "Markdown")).file().decode().count("Sneak") == 1
    assert (await log_of(ann)).count("Sneak") >= 4


async def hide(table, channel, *readers):
    table.env.backend.set_overwrite(channel.id, Overwrite(table.guild.id, 0, 0, VIEW))
    for reader in (*readers, table.env.backend.bot_user):
        table.env.backend.set_overwrite(channel.id, Overwrite(reader.id, 1, VIEW, 0))
    await table.env.settle()


async def thread_of(table, channel, kind):
    thread = table.env.backend.create_thread(channel.id, "aside", table.ann.id, type=kind.value)
    for member in (table.ann, table.narrator):
        table.env.backend.add_thread_member(thread.id, member.id)
    await table.env.settle()
    return next(each for each in channel.threads if each.id == thread.id)


async def test_a_hidden_channels_entries_are_for_its_readers_from_the_moment_it_is_hidden(table, ann):
    bo, cy, den = table.bo, table.member("cy"), table.guild.create_text_channel("den")
    await ann.at(den).act("sneak 2 # stealing from Sable", 13)
    await ann.at(den).run("character item", name="Loot from stealing")
    assert (await log_of(bo)).count("stealing") == 2
    await hide(table, den, ann, cy)
    page = await bo.run("log")
    files = [(await bo.tap(page, kind)).file().decode() for kind in ("Markdown", "CSV")]
    for seen in (page.text, await log_of(bo, character="Ash"), *files):
        assert "Ash" in seen
        assert not re.search("stealing|Sneak", seen)
    for reader in (ann, cy, table.narrator):
        assert (await log_of(reader)).count("stealing") == 2


async def test_a_private_threads_entries_are_read_only_from_inside_it(table, ann):
    thread = await thread_of(table, table.channel, discord.ChannelType.private_thread)
    await ann.at(thread).act("sneak 2 # stealing from Sable")
    assert "stealing" not in await log_of(table.bo)
    table.env.backend.add_thread_member(thread.id, table.bo.id)
    for reader in (ann, table.narrator, table.bo.at(thread)):
        assert "stealing" in await log_of(reader)


async def test_a_public_thread_is_as_readable_as_its_channel_and_a_deleted_place_is_hidden(table, ann):
    den, gone = (table.guild.create_text_channel(name) for name in ("den", "gone"))
    await hide(table, den, ann)
    await hide(table, gone, ann)
    for note, channel in (("singing", table.channel), ("stealing", den)):
        thread = await thread_of(table, channel, discord.ChannelType.public_thread)
        await ann.at(thread).act(f"sneak 0 # {note}")
    await ann.at(gone).act("sneak 0 # plotting")
    table.env.backend.delete_channel(gone.id)
    await table.restart()
    assert re.findall("singing|stealing|plotting", await log_of(table.bo)) == ["singing"]


async def test_the_party_board_and_the_tracker_do_not_show_a_roll_from_another_place(table):
    ann, bo, _ = await skirmish(table)
    await hide(table, den := table.guild.create_text_channel("den"), ann)
    await ann.at(den).act("sneak 1 +50 # stealing from Sable", 17)
    for card in (await bo.run("party"), table.tracker()):
        assert not says(card, r"stealing|Sneak|\b67\b")


async def everything_about_characters(table):
    """What Ann, who plays Wren, can find of the table's characters."""
    ann = table.ann
    lists = [await suggested(ann, command, "character") for command in ("sheet", "log")]
    lists += [await suggested(ann, command, "request", "int vs t") for command in ("action", "odds")]
    asked = [
        await ann.sheet(character="Trai"),
        await ann.act("int vs trait"),
        await ann.act("int vs tarator"),
    ]
    asked += [await ann.run("adjust", change="trai hp -1"), await ann.run("party")]
    return str([lists, asked, table.messages(), await log_of(ann)]).lower()


@pytest.mark.parametrize("debut", ["roll", "encounter"])
async def test_a_narrator_run_character_is_unknown_until_they_act_in_the_open(table, debut):
    narrator, who = table.narrator, {"character": "Traitor King"}
    await table.ann.journey("Wren")
    await narrator.journey("Traitor King", npc=True)
    await narrator.set("str d10", **who)
    await narrator.run("character item", name="Dagger", **who)
    await narrator.act("perception secret", **who)
    await narrator.run("scene cycle")
    assert "traitor king" not in await everything_about_characters(table)
    assert "Traitor King" in await log_of(narrator)
    if debut == "roll":
        await narrator.act("perception", **who)
    else:
        await narrator.run("encounter start")
        await narrator.run("encounter add", who="Traitor King")
    assert "Traitor King" in await log_of(table.ann)
    assert "traitor king" in str(await suggested(table.ann, "action", "request", "int vs t")).lower()


async def test_renaming_or_deleting_an_unknown_character_tells_players_nothing(table, ann):
    narrator = table.narrator
    await narrator.drifter("Traitor King", npc=True)
    await narrator.run("character rename", name="Traitor Queen", character="Traitor King")
    await narrator.tap(await narrator.run("character delete", character="Traitor Queen"), "Delete")
    await narrator.undo()
    assert "Traitor" not in str([table.messages(), await log_of(ann)])


async def foresight(member, request):
    card = await member.run("odds", request=request)
    picture = card.message.attachments and card.file()
    return card.text, picture, await suggested(member, "action", "request", request)


async def test_a_players_odds_do_not_depend_on_a_narrator_run_sheet(table, bo):
    narrator = table.narrator
    await narrator.journey("Duke", "potential 5, int d12+5", npc=True)
    await narrator.act("perception", character="Duke")
    against_a_sage = await foresight(bo, "int vs Duke")
    assert "d12" not in against_a_sage[0]
    assert "d12" in await narrator.run("odds", request="int vs Duke", character="Mira")
    assert "d12" in await bo.act("int vs Duke")
    await narrator.set("int d2+0", character="Duke")
    assert await foresight(bo, "int vs Duke") == against_a_sage


async def test_a_players_odds_do_not_depend_on_difficulty(table):
    ann, _, narrator = await skirmish(table, "Warden, level 3, health 20, combat +5")
    against_the_best = await foresight(ann, "strike warden")
    assert not re.search(r"\b23\b", against_the_best[0])
    assert says(await narrator.run("odds", request="strike warden", character="Ash"), r"\b23\b")
    await narrator.run("encounter set", change="Warden combat +1")
    assert await foresight(ann, "strike warden") == against_the_best
    assert says(await ann.act("strike warden", 10), r"\b19\b")


@pytest.mark.parametrize("command", ["character action", "character talent"])
async def test_saving_an_action_says_that_its_note_will_show(ann, command):
    warning = r"note\b.*\b(show|public|everyone|see)|(show|public|everyone|see).*\bnote\b"
    assert not says(await ann.run(command, name="heave", request="lift 3"), warning)
    assert says(await ann.run(command, name="pry", request="lift 3 # with the stolen bar"), warning)
    roll = await ann.act("pry")
    assert "stolen bar" in roll and offered(roll, "More")
