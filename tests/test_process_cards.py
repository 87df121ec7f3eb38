"""Cards under a slow, failing or restrictive Discord, and a stuck worker. The tests share one process."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest
import pytest_asyncio

from bot.play.campaign.history import MOST_DICE_CHECKED

if sys.platform != "linux":
    pytest.skip("needs Linux's signals and /proc", allow_module_level=True)

from tests.loopback import EDITS, Discord
from tests.loopback.campaign import Campaign

pytestmark = pytest.mark.asyncio(loop_scope="module")

# The product, with signals that shorten and restore the worker's deadline.
IMPATIENT = """
if __name__ == "__main__":
    import signal

    from bot.__main__ import main
    from bot.replies import worker

    signal.signal(signal.SIGUSR1, lambda *_: setattr(worker, "DEADLINE", 0.2))
    signal.signal(signal.SIGUSR2, lambda *_: setattr(worker, "DEADLINE", 20))
    main()
"""
SECONDS = 8


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Discord(tmp_path_factory.mktemp("cards")) as discord:
        discord.patience = SECONDS
        (discord.folder / "impatient.py").write_text(IMPATIENT)
        yield discord


@pytest_asyncio.fixture(loop_scope="module")
async def bot(discord):
    if not discord.bots or discord.bots[-1].exit_code is not None:
        root = Path(__file__).parents[1]
        settings = {"PYTHONPATH": root, "WAYSTONE_DAILY_MB": 1, "WAYSTONE_BURST": 10_000}
        await discord.start(target=discord.folder / "impatient.py", **settings)
    return discord.bots[-1]


@pytest.fixture
def campaign(discord, bot):
    yield Campaign(discord)
    discord.rest.faults.clear()
    discord.rest.delays.clear()


async def ends_up(discord, condition):
    """Wait for a condition to hold with no call on its way that could spoil it."""
    await discord.until(lambda: not discord.rest.delayed and condition())


def trackers(discord, channel):
    return [each for each in discord.messages(channel) if "End turn" in each.buttons]


async def start_fight(campaign, channel=None):
    """Ash's turn, against one Dirk. Returns Ash, the narrator and a way to read the newest tracker."""
    discord, channel = campaign.discord, channel or campaign.guild.general
    ash, narrator = (await campaign.player()).at(channel), campaign.narrator.at(channel)
    await discord.command(narrator, "encounter start")
    await discord.command(narrator, "encounter set", change="Ash initiative 30")
    await discord.command(narrator, "encounter add", who="dirk")

    def tracker():
        return trackers(discord, channel)[-1]

    await discord.until(lambda: "Dirk" in tracker().text)
    return ash, narrator, tracker


def paths(discord, route, channel):
    return [call for call in discord.calls(route) if f"/channels/{channel.id}/" in call.path]


async def test_a_slow_edit_does_not_put_a_call_back(discord, campaign):
    first, *others = await campaign.players(3)
    call = await discord.command(campaign.narrator, "ask", request="lift 5")
    await discord.press(first, call, "Roll")
    slow = discord.slow(EDITS, 0.2)
    await discord.command(first, "boost", energy=1)
    await discord.until(lambda: slow.met)
    for member in others:
        await discord.press(member, call, "Roll")
    await ends_up(discord, lambda: discord.latest(call).text.count("Lift **") >= 3)
    assert "Still to roll" not in discord.latest(call).text


async def test_answers_that_land_in_reverse_leave_a_call_current(discord, campaign):
    members = await campaign.players(3)
    call = await discord.command(campaign.narrator, "ask", request="lift 5")
    slow = discord.slow(("callback", *EDITS), 0.15, 0.1, 0, 0.1)
    presses = []
    for member in members:
        presses.append(await discord.press(member, call, "Roll").send())
        await discord.until(lambda: slow.met >= len(presses))
    await asyncio.gather(*presses)
    await ends_up(discord, lambda: discord.latest(call).text.count("Lift **") >= 3)


async def test_a_slow_edit_does_not_move_a_token_back(discord, campaign):
    ash, narrator, tracker = await start_fight(campaign)
    slow = discord.slow(EDITS, 0.2)
    await discord.command(narrator, "adjust", change="health -1", member=ash)
    await discord.until(lambda: slow.met)
    await discord.press(ash, tracker(), "To NW")
    await ends_up(discord, lambda: "Northwest" in tracker().text and "11/12" in tracker().text)


async def test_a_slow_reply_does_not_put_a_roll_or_the_party_board_back(discord, campaign):
    ash = await campaign.player()
    board = await discord.command(ash, "party")
    slow = discord.slow("callback", 0.15)
    roll = await campaign.lift(ash).send()
    await discord.until(lambda: slow.met)
    await discord.command(ash, "boost", energy=1)
    await roll
    await ends_up(discord, lambda: all("997/999" in discord.latest(each).text for each in (roll, board)))


async def test_trackers_that_are_posted_out_of_order_leave_one_that_is_current(discord, campaign):
    ash, narrator, tracker = await start_fight(campaign)
    slow = discord.slow("callback", 0.15)
    shown = await discord.command(narrator, "encounter show").send()
    await discord.until(lambda: slow.met)
    await discord.press(ash, tracker(), "End turn")
    await shown
    await ends_up(discord, lambda: len(trackers(discord, ash.channel)) == 1 and "Dirk" in tracker().content)


@pytest.mark.parametrize(("code", "times"), [(429, 5), (50027, 1)])
async def test_a_tracker_catches_up_after_its_edits_fail(discord, campaign, code, times):
    ash, narrator, tracker = await start_fight(campaign)
    discord.fail(code, "edit" if code == 50027 else EDITS, times, retry_after=0.001)
    for health in (11, 10):
        await discord.command(narrator, "adjust", change="health -1", member=ash)
        await discord.until(lambda health=health: f"{health}/12" in tracker().text)


async def test_edits_go_through_a_token_while_it_lasts(discord, campaign):
    ash, _, _ = await start_fight(campaign)
    assert not paths(discord, "channel_edit", ash.channel)


async def test_every_menu_is_reset_after_a_pick(discord, campaign):
    """A client sends nothing for the choice that a menu already shows."""
    ash, narrator, tracker = await start_fight(campaign)
    bystander = await campaign.player("Bo")
    sheet = await discord.command(ash, "sheet")
    call = await discord.command(narrator, "ask", request="lift 5", member=bystander)
    answered = await discord.press(bystander, call, "Roll")
    for member, card, choice in [
        (bystander, tracker(), "Blast"),  # a refusal
        (ash, sheet, "Lift"),  # a question
        (ash, sheet, "Vanguard"),  # a public card
        (bystander, answered, "Bo's roll"),  # a private copy
    ]:
        await discord.gateway.caught_up()
        before = discord.latest(card)
        (menu,) = (
            each["placeholder"]
            for each in before.controls
            if any(option["label"].startswith(choice) for option in each.get("options", ()))
        )
        await discord.select(member, card, choice, menu=menu)
        await discord.until(lambda card=card, before=before: discord.latest(card) is not before)
        assert any("options" in each for each in discord.latest(card).controls)


async def test_a_fight_stays_current_in_a_channel_that_the_bot_cannot_view(discord, campaign):
    hidden = campaign.guild.channel("den", view_channel=False)
    ash, narrator, tracker = await start_fight(campaign, hidden)
    await discord.press(ash, tracker(), "End turn")
    await discord.command(narrator, "encounter show")
    await discord.command(narrator, "adjust", change="health -1", member=ash)
    await discord.until(lambda: len(trackers(discord, hidden)) == 1 and "11/12" in tracker().text)


@pytest.mark.parametrize("lacking", ["view_channel", "send_messages"])
async def test_a_secret_rolls_stub_appears_where_the_bot_cannot_post(discord, campaign, lacking):
    channel = campaign.guild.channel("den", **{lacking: False})
    await campaign.lift((await campaign.player()).at(channel), "secret")
    await discord.until(
        lambda: any("Reveal" in each.buttons and not each.ephemeral for each in discord.messages(channel))
    )


async def test_the_narrator_is_told_once_what_to_grant(discord, campaign):
    hidden = campaign.guild.channel("den", view_channel=False)
    ash, narrator = (await campaign.player()).at(hidden), campaign.narrator.at(hidden)

    def advice():
        return [each for each in discord.messages() if "View Channel" in each.text and each.id > hidden.id]

    await campaign.lift(ash)
    await discord.command(campaign.narrator, "party")
    for command in ("encounter start", "party", "encounter show"):
        await discord.command(narrator, command)
    await discord.until(advice)
    await discord.command(ash, "sheet")
    (told,) = advice()
    assert told.ephemeral
    assert told.payload["channel_id"] == str(hidden.id)
    assert told.payload["interaction_metadata"]["user"]["id"] == str(narrator.id)


async def test_automod_is_blamed_for_its_own_code_only(discord, campaign):
    ash, blamed = await campaign.player(), []
    for code in (200000, 50035, 40005):
        discord.fail(code)
        reply = await campaign.lift(ash)
        assert reply.ephemeral
        blamed += [code] * ("AutoMod" in reply.text)
    assert blamed == [200000]


async def test_a_refused_body_is_logged_with_its_command_and_fields(discord, bot, campaign):
    ash, logged = await campaign.player(), len(bot.output)
    discord.fail(50035)
    await discord.command(ash, "character item", name="My diary")
    assert "character item" in bot.output[logged:]
    assert re.search(r"embeds\W+0\W+description", bot.output[logged:])
    assert "diary" not in bot.output


async def test_a_member_who_has_stored_their_days_share_is_refused_and_others_play_on(discord, campaign):
    ash, bo = await campaign.players(2)

    def notes():
        return next(each for each in campaign.records("character") if each["owner"] == ash.id)["journal"]

    for count in range(200):
        text = chr(0x1F400 + count % 2) * 1000
        form = await discord.command(ash, "character notes")
        reply = await discord.submit(ash, form, {"0": text}) if form.modal else form
        if notes()["notes"] != text:
            break
    else:
        pytest.fail("nothing was refused")
    assert count > 30
    assert reply.ephemeral and re.search("day|daily|tomorrow", reply.text)
    assert not (await campaign.lift(bo)).ephemeral
    assert "Player" in (await discord.command(ash, "sheet")).content
    asked = await discord.press(ash, await discord.command(ash, "privacy"), "Erase")
    await discord.press(ash, asked, "Erase")
    assert [each["owner"] for each in campaign.records("character")] == [bo.id]


async def working(discord, bot, member):
    """The id of a worker that has just done a job."""
    discord.patience = 60
    assert (await discord.command(member, "odds", request="40d6")).files
    discord.patience = SECONDS
    return max(bot.workers(), key=lambda pid: os.getpriority(os.PRIO_PROCESS, pid))


async def test_checking_the_dice_takes_no_more_memory_as_the_log_grows(discord, bot, campaign):
    def peak():
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) * 1024

    async def check_dice(thousands):
        for _ in range(thousands):
            await discord.command(discord.member(place=campaign.guild), "roll", dice="1000d1000000")
        await discord.press(narrator, await discord.command(narrator, "log"), "Dice")

    narrator = campaign.narrator
    worker = await working(discord, bot, narrator)
    await check_dice(MOST_DICE_CHECKED // 1000)
    before = peak()
    await check_dice(60)
    assert peak() - before < 4 << 20


async def test_no_play_waits_behind_a_stuck_worker(discord, bot, campaign):
    ash, _, tracker = await start_fight(campaign)
    worker = await working(discord, bot, ash)
    os.kill(worker, signal.SIGSTOP)
    try:
        chart = await discord.command(Campaign(discord).narrator, "odds", request="41d6").send()
        moved = await discord.press(ash, tracker(), "To SW")
    finally:
        os.kill(worker, signal.SIGCONT)
    assert "Southwest" in moved.text and moved.files
    assert (await chart).files


async def test_a_job_that_overruns_is_given_up_and_a_stuck_worker_cannot_keep_the_bot_alive(
    discord, bot, campaign
):
    try:
        os.kill(await working(discord, bot, campaign.narrator), signal.SIGSTOP)
        bot.send(signal.SIGUSR1)
        await discord.gateway.caught_up()
        late = await discord.command(campaign.narrator, "odds", request="41d6")
        assert late.ephemeral and not late.files
        bot.send(signal.SIGUSR2)
        await discord.gateway.caught_up()
        os.kill(await working(discord, bot, campaign.narrator), signal.SIGSTOP)
        bot.send(signal.SIGTERM)
        assert await bot.wait(SECONDS) == 0
        await discord.until(lambda: not bot.workers())
    finally:
        await bot.discard()
