"""The connection that the bot keeps to Discord through a pause. The tests share one process."""

import asyncio
import sys

import pytest
import pytest_asyncio

if sys.platform != "linux":
    pytest.skip("needs Linux's signals and /proc", allow_module_level=True)

from benchmarks import hurried
from benchmarks.network import IDLE_LIMIT, Network
from benchmarks.quiet import pause
from tests.loopback import Discord
from tests.loopback.campaign import Campaign
from tests.loopback.faults import HANG_UP

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def discord(tmp_path_factory):
    async with Discord(tmp_path_factory.mktemp("connections")) as discord:
        discord.patience = 60
        yield discord


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def network(discord):
    async with Network(discord) as network:
        await discord.start("bot", target=hurried.__file__, port=network.port)
        yield network


async def test_a_reply_after_a_long_pause_needs_no_new_connection(discord, network):
    campaign = Campaign(discord)
    ash = await campaign.player()
    await pause(discord, network, IDLE_LIMIT + 20)
    (kept,) = network.kept
    await campaign.lift(ash)
    assert network.kept == [kept]


@pytest.mark.parametrize(("death", "members"), [("silence", 1), ("reset", 4)])
async def test_connections_that_died_meanwhile_cost_no_reply(discord, network, death, members):
    campaign = Campaign(discord)
    await pause(discord, network, 120)
    discord.slow("callback", *[0.1] * members)
    ash, *_ = await campaign.players(members)
    await asyncio.sleep(0.05)
    assert len(network.kept) >= members
    for link in network.kept:
        link.death = death
    assert "Lift" in (await campaign.lift(ash)).content
    assert campaign.spent(ash) == 1


async def test_a_card_is_kept_current_though_word_of_its_arrival_was_lost(discord, network):
    campaign = Campaign(discord)
    ash = await campaign.player()
    discord.fail(HANG_UP, applied=True)
    roll = await campaign.lift(ash)
    await discord.command(ash, "boost", energy=1)
    await discord.until(lambda: "997/999" in discord.latest(roll).text)
