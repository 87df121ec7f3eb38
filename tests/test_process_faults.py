"""Faults that one running bot must ride out. Each test has a server of its own on a shared process."""

import asyncio
import os
import signal
import sys

import pytest
import pytest_asyncio

if sys.platform != "linux":
    pytest.skip("needs Linux's signals, limits and /proc", allow_module_level=True)

from tests.loopback import TOKEN, Discord, NoAnswer
from tests.loopback.campaign import FULL, Campaign, held, no_room
from tests.loopback.faults import HANG_UP

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Discord(tmp_path_factory.mktemp("faults")) as discord:
        discord.patience = 60
        await discord.start()
        yield discord


@pytest.fixture
def bot(discord):
    return discord.bots[0]


@pytest.fixture
def campaign(discord, bot):
    yield Campaign(discord)
    unmet = [fault for fault in discord.rest.faults if fault.remaining]
    discord.rest.faults.clear()
    assert not unmet
    assert TOKEN not in bot.output
    assert "interaction-token" not in bot.output


async def findable(campaign, member):
    """Whether /log and /boost both lead to the member's one roll, which was paid for once."""
    log, choices = (
        await campaign.discord.command(member, "log"),
        await campaign.discord.command(member, "boost"),
    )
    return (log.text.count("Lift"), campaign.spent(member)) == (1, 1) and "Lift" in choices.content


async def test_an_interaction_delivered_again_spends_once(discord, campaign):
    ash = await campaign.player()
    roll = await campaign.lift(ash).twice()
    await discord.command(ash, "sheet")
    calls = len(roll.calls)
    await roll.send()
    await discord.until(lambda: len(roll.calls) > calls)
    assert "Lift" in discord.latest(roll).content
    assert await findable(campaign, ash)


async def test_fifty_presses_of_one_button_spend_once(discord, campaign):
    ash = await campaign.player()
    roll, price = await campaign.boostable(ash)
    before, presses = campaign.spent(ash), [discord.press(ash, roll, "Boost") for _ in range(50)]
    await asyncio.gather(*presses)
    assert campaign.spent(ash) == before + price
    await discord.until(lambda: sum(bool(press.followups) for press in presses) == 49)
    assert all("Nothing more was spent" in each.text for press in presses for each in press.followups)


async def test_a_narrators_edit_and_a_racing_boost_both_count(discord, campaign):
    ash = await campaign.player()
    await campaign.lift(ash)
    race = []
    for _ in range(10):
        race.append(discord.command(ash, "boost", energy=1))
        race.append(discord.command(campaign.narrator, "adjust", change="energy -10", member=ash))
    await asyncio.gather(*race)
    assert campaign.spent(ash) == 1 + 10 * 11


async def test_a_command_sent_during_a_gateway_drop_is_answered_once_on_resume(discord, campaign):
    ash, resumes = await campaign.player(), discord.gateway.resumes
    async with discord.gateway.outage():
        roll = await campaign.lift(ash).send()
    assert "Lift" in (await roll).content
    assert await findable(campaign, ash)
    assert (discord.gateway.resumes, len(discord.gateway.identifies)) == (resumes + 1, 1)


@pytest.mark.parametrize("code", [429, 502, HANG_UP])
async def test_a_reply_is_retried_and_its_change_is_not(discord, campaign, code):
    ash = await campaign.player()
    discord.fail(code)
    assert "Lift" in (await campaign.lift(ash)).content
    assert await findable(campaign, ash)


async def test_a_roll_whose_reply_came_too_late_can_be_found(discord, campaign):
    ash = await campaign.player()
    discord.fail(10062)
    with pytest.raises(NoAnswer):
        await campaign.lift(ash)
    assert await findable(campaign, ash)


async def test_a_blocked_reply_says_where_the_roll_is(discord, campaign):
    ash = await campaign.player()
    discord.fail(200000)
    reply = await campaign.lift(ash, "# rude words")
    assert reply.ephemeral
    assert "saved as entry 2" in reply.content
    assert "rude" not in reply.text
    assert await findable(campaign, ash)


async def test_a_database_held_for_four_seconds_delays_answers_and_shows_nothing_unsaved(discord, campaign):
    ash, bo, cy = await campaign.players(3)
    roll, price = await campaign.boostable(ash)
    before = campaign.spent(ash)
    with held(discord.database):
        boost = await discord.press(ash, roll, "Boost").send()
        sheet = await discord.command(bo, "sheet", member=ash, public=True).send()
        secret = await discord.command(bo, "roll", dice="d20", secret=True).send()
        form = await discord.command(cy, "character notes").send()
        typing = await discord.autocomplete(cy, "action", request="li").send()
        waiting = (boost, sheet, secret, form)
        await asyncio.gather(asyncio.sleep(4), typing, *(each.acknowledged() for each in waiting))
        assert [each.seconds for each in waiting] == [None] * 4
    await asyncio.gather(*waiting)
    assert all(each.ack_seconds < 3 for each in (*waiting, typing))
    assert campaign.spent(ash) == before + price
    assert boost.message.id == roll.message.id
    assert f"Energy {FULL - before - price}/" in boost.content
    assert f"Energy {FULL - before - price}/" in sheet.content
    assert (sheet.ephemeral, secret.ephemeral, form.ephemeral) == (False, True, True)
    assert "d20" in secret.text
    assert "again" in form.content


async def test_a_deferred_change_whose_commit_fails_is_never_seen(discord, bot, campaign):
    ash, bo = await campaign.players(2)
    card, _ = await campaign.boostable(bo)
    before, shown = campaign.spent(bo), len(discord.messages(ash.channel))
    with no_room(bot):
        with held(discord.database):
            roll = await campaign.lift(ash).send()
            boost = await discord.press(bo, card, "Boost").send()
            sheet = await discord.command(bo, "sheet", member=ash).send()
            await asyncio.gather(*(each.acknowledged() for each in (roll, boost, sheet)))
        await asyncio.gather(roll, boost, sheet)
        await discord.until(lambda: roll.followups)
    for told in (roll.followups[0], boost.message, sheet.message):
        assert told.ephemeral
        assert "nothing was spent" in told.content
    assert not any("Energy" in each.text for each in discord.messages(ash.channel)[shown:])
    assert (campaign.spent(ash), campaign.spent(bo)) == (0, before)
    assert f"Energy {FULL}/" in (await discord.command(ash, "sheet")).content
    assert "already applied" not in (await discord.press(bo, card, "Boost")).text


async def test_a_deferred_change_that_is_saved_is_never_denied_or_left_waiting(discord, campaign):
    ash, cy, di = [await Campaign(discord).player() for _ in range(3)]
    bo = await campaign.player()
    card, _ = await Campaign(discord, di.channel.guild).boostable(di)
    with held(discord.database):
        # Discord takes the first deferral but reports an error, so the retry is told that it is a second.
        unsure = await campaign.lift(bo).send()
        discord.fail(502, applied=True, only=unsure)
        others = [await campaign.lift(ash).send(), await campaign.lift(cy).send()]
        press = await discord.press(di, card, "Boost").send()
        await asyncio.gather(*(each.acknowledged() for each in (unsure, *others, press)))
        discord.rest.messages[card.message.id] = None
        discord.fail(200000, "edit", only=others[0])
        discord.fail(50027, "edit", only=others[1])
    blocked, expired = others
    assert "Lift" in (await unsure).content
    assert await findable(campaign, bo)
    await discord.until(lambda: blocked.followups and len(expired.calls) == 2)
    assert blocked.content == "I have answered in private."
    assert "saved as entry 2" in blocked.followups[0].content
    assert await findable(Campaign(discord, cy.channel.guild), cy)
    assert "boost" in (await press).text
    assert press.message.id != card.message.id


async def test_a_full_disk_refuses_changes_and_play_resumes_when_there_is_room(discord, bot, campaign):
    ash = await campaign.player()
    with no_room(bot):
        for _ in range(3):
            refusal = await campaign.lift(ash)
            assert refusal.ephemeral
            assert "nothing was spent" in refusal.content
        assert f"Energy {FULL}/" in (await discord.command(ash, "sheet")).content
    assert not (await campaign.lift(ash)).ephemeral
    assert await findable(campaign, ash)


async def test_a_flooding_member_is_slowed_and_others_play_on(discord, campaign):
    ash, bo = await campaign.players(2)
    replies = []
    while not any(each.ephemeral for each in replies):
        assert len(replies) < 900
        *burst, other = await asyncio.gather(*(campaign.lift(ash) for _ in range(100)), campaign.lift(bo))
        assert not other.ephemeral
        replies += burst
    slowed = [each for each in replies if each.ephemeral]
    assert not any(each.ephemeral for each in replies[:200])
    assert all(each.content.startswith("Slow down") for each in slowed)
    assert campaign.spent(ash) == len(replies) - len(slowed)


async def test_an_unexpected_error_is_logged_by_reference_without_the_members_words(discord, bot, campaign):
    ash = await campaign.player()
    asked = await discord.command(ash, "action", request="lift # my diary")
    (question,) = campaign.records("question")
    reply = await discord.press(ash, asked, custom_id=f"answer:{question['id']}:99")
    assert reply.ephemeral
    assert f"reference {reply.content.split()[-1].rstrip('.')}" in bot.output
    assert "choose" in bot.output
    assert "IndexError" in bot.output
    assert "diary" not in bot.output


async def test_a_dead_worker_is_replaced_unnoticed(discord, bot, campaign):
    await discord.command(campaign.narrator, "odds", request="40d6")
    worker = max(bot.workers(), key=lambda pid: os.getpriority(os.PRIO_PROCESS, pid))
    os.kill(worker, signal.SIGKILL)
    assert "average" in (await discord.command(campaign.narrator, "odds", request="41d6")).content
