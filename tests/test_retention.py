"""Which servers' data is kept. The bot runs in this process, so that its clock can be moved."""

import asyncio
import sys

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if sys.platform != "linux":
    pytest.skip("the loopback Discord needs Linux", allow_module_level=True)

from bot.host.housekeeping import purge_departed
from bot.store.startup import claimed
from tests.loopback import TOKEN, Discord
from tests.loopback.campaign import Campaign
from tests.loopback.world import Guild
from tests.simulated import Table

DAY = 86_400


@pytest.fixture
async def discord(tmp_path, monkeypatch):
    async with Discord(tmp_path) as discord:
        monkeypatch.setattr(Route, "BASE", f"{discord.rest.url}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(discord.gateway.url))
        yield discord


@pytest.fixture
async def wait(discord, worker):
    """Lets days pass, with housekeeping before and after."""

    async def wait(days):
        await purge_departed(host.client)
        host.now += days * DAY
        await purge_departed(host.client)

    with claimed(discord.database):
        host = Table(discord.database, worker)
        async with host.client:
            running = asyncio.create_task(host.client.start(TOKEN))
            await discord.until(lambda: discord.gateway.identifies and host.client.shards)
            yield wait
            await host.client.finish()
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)


async def test_a_server_without_the_bot_user_is_kept_for_a_year_after_any_interaction(discord, wait):
    campaign = Campaign(discord, Guild("Added as an app"))
    ash = await campaign.player()
    await wait(360)
    assert campaign.records("character")
    await discord.command(ash, "sheet")
    await wait(360)
    assert campaign.records("character")
    await wait(10)
    assert not campaign.records("character")


async def test_a_server_that_removed_the_bot_user_and_plays_on_is_kept(discord, wait):
    playing, gone = Campaign(discord, Guild("Playing")), Campaign(discord, Guild("Gone"))
    for each in (playing, gone):
        await discord.join(each.guild)
    ash, _ = await playing.player(), await gone.player()
    for each in (playing, gone):
        await discord.leave(each.guild)
    await discord.gateway.caught_up()
    await wait(20)
    await playing.lift(ash)
    await wait(40)
    assert (bool(playing.records("character")), bool(gone.records("character"))) == (True, False)
