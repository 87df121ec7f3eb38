"""Calls to channels, once the bot has called more of them than one client should remember."""

import asyncio
import gc
import weakref

import pytest
from discord.http import Route

from bot.host import couriers
from tests.loopback import Discord
from tests.loopback.world import TOKEN


@pytest.fixture
async def discord(tmp_path, monkeypatch):
    async with Discord(tmp_path) as discord:
        monkeypatch.setattr(Route, "BASE", f"{discord.rest.url}/api/v10")
        yield discord


@pytest.fixture
async def client(discord, worker, monkeypatch):
    monkeypatch.setattr(couriers, "MOST_CHANNELS", 2)
    monkeypatch.setattr(couriers.WithCouriers, "setup_hook", lambda _: asyncio.sleep(0))
    async with couriers.WithCouriers(discord.database, worker, 1) as client:
        await client.login(TOKEN)
        relieving = asyncio.create_task(client.keep_relieving(TOKEN))
        yield client
        assert relieving.cancel()


async def post(client, *channels):
    """Returns a weak reference to the HTTP client that made the last call."""

    async def send(channel):
        return weakref.ref((await client.get_partial_messageable(channel).send("@everyone"))._state.http)

    return [await asyncio.create_task(send(each)) for each in channels][-1]


async def relieved(client, channel, sender):
    async with asyncio.timeout(10):
        while (now := await post(client, channel))() is sender():
            pass
    return now


def calls(discord, route):
    return [call for call in discord.rest.calls if call.route == route]


async def test_a_bot_that_calls_few_channels_has_no_courier(discord, client):
    assert (await post(client, *[1] * 10))() is client.http
    assert len(calls(discord, "login")) == 1


async def test_what_a_courier_remembers_is_freed_when_it_is_relieved(discord, client):
    first = await relieved(client, 2, await post(client, 1))
    gc.disable()
    try:
        await relieved(client, 3, first)
        await discord.until(lambda: first() is None)
    finally:
        gc.enable()


async def test_a_courier_pings_no_more_than_the_bot_would(discord, client):
    await relieved(client, 2, await post(client, 1))
    assert calls(discord, "channel_post")[-1].json["allowed_mentions"] == {"parse": []}


async def test_a_relieved_courier_finishes_what_it_has_begun(discord, client):
    first, go_on = await relieved(client, 2, await post(client, 1)), asyncio.Event()

    async def slow():
        channel = client.get_partial_messageable(2)
        await go_on.wait()
        return await channel.send("Late")

    late = asyncio.create_task(slow())
    await relieved(client, 3, first)
    go_on.set()
    assert (await late).content == "Late"


async def test_calls_go_on_if_a_courier_cannot_log_in_and_another_is_tried(discord, client):
    discord.fail(401, "login")
    own = await post(client, 1, 2)
    async with asyncio.timeout(10):
        while (await post(client, 3, 4))() is own():
            pass
    assert [call.status for call in calls(discord, "login")][:3] == [200, 401, 200]
