"""A member's wait at a table that talks between rolls, over a network with delay."""

import asyncio
import random
import signal
import tempfile
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks import hurried, report
from benchmarks.campaigns import REQUESTS, create
from benchmarks.contenders import BYTECODE, REFERENCE_BOTS, UNLIMITED, reference_python
from benchmarks.controls import taps
from benchmarks.idle import idle
from benchmarks.network import Network
from benchmarks.refusals import Refused, accepted
from tests.loopback import Discord

ROUND_TRIP = 0.04
MOST_FOR_TEXT, MOST_FOR_PICTURES = 0.5, 1.5
START = "start-up"
TEXT = "/action"


async def pause(discord, network, seconds):
    """Move the bot's clock on a step at a time, and let it do whatever falls due."""
    bot, round_trip = discord.bots[-1], network.round_trip
    await asyncio.sleep(6 * round_trip)
    network.round_trip = 0
    for _ in range(seconds // hurried.STEP):
        bot.send(signal.SIGUSR1)
        network.skip(hurried.STEP)
        # It wakes the bot, and stands in for the answers to its heartbeats.
        await discord.gateway.dispatch("TIME_PASSED", b"{}")
        await idle(bot)
    network.round_trip = round_trip


@asynccontextmanager
async def distant(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=folder) as scratch:
        async with Discord(Path(scratch), record=False) as discord, Network(discord) as network:
            discord.patience = discord.rest.deadline = 30
            yield discord, network


async def start(discord, network, *arguments, **options):
    """Returns once the bot is ready, which discord.py is two seconds after its last server arrives."""
    network.round_trip = 0
    await discord.start(*arguments, target=hurried.__file__, port=network.port, **BYTECODE, **options)
    await discord.gateway.caught_up()
    await pause(discord, network, 2 * hurried.STEP)
    network.round_trip = ROUND_TRIP


async def bare(plan):
    waits, python = defaultdict(list), await asyncio.to_thread(reference_python)
    async with distant(plan.folder) as (discord, network):
        await start(discord, network, REFERENCE_BOTS, "floor", python=python)
        for seconds in plan.pauses * plan.quiet_rounds:
            await pause(discord, network, seconds)
            reply = await discord.command(discord.member(), "action", request=REQUESTS[0])
            waits[seconds].append(reply.seconds)
    return waits


async def waystone(plan):
    waits, chance = defaultdict(list), random.Random(0)
    async with distant(plan.folder) as (discord, network):
        ash, bo = discord.member("Ash", manage_guild=True), discord.member("Bo", discord.guild())
        await start(discord, network, "bot", **UNLIMITED)
        for member in (ash, bo):
            accepted(await create(discord, member, "Ash"))
        accepted(await discord.command(ash, "encounter start", game="Drifter"))
        accepted(await discord.command(ash, "encounter add", who="5 dirks, initiative 80"))
        tracker = accepted(await discord.command(ash, "encounter show"))
        pictures = {
            "A new board": lambda: chance.choice(taps(discord, ash, tracker, "foe-move"))(),
            "/odds of an action": lambda: discord.command(ash, "odds", request=REQUESTS[1]),
            "/odds of 4d6kh3": lambda: discord.command(ash, "odds", request="4d6kh3"),
        }

        async def picture(name, after):
            if not (reply := accepted(await pictures[name]())).files:
                raise Refused(f"{reply!r} has no picture")
            waits[name, after].append(reply.seconds)

        for _ in range(plan.quiet_rounds):
            for name in pictures:
                await discord.bots[-1].stop()
                await start(discord, network, "bot", **UNLIMITED)
                await picture(name, START)
                await pause(discord, network, plan.pauses[-1])
                await picture(name, plan.pauses[-1])
            for seconds in plan.pauses:
                await pause(discord, network, seconds)
                reply = accepted(await discord.command(bo, "action", request=REQUESTS[1]))
                waits[TEXT, seconds].append(reply.seconds)
    return waits


async def run(plan):
    theirs, rows, verdicts = await bare(plan), [], []
    for (name, after), waits in (await waystone(plan)).items():
        ours, floor = median(waits), median(theirs[plan.pauses[-1] if after == START else after])
        measure = f"{name} after {after if after == START else f'{after} s'}"
        most, ratio = MOST_FOR_TEXT if name == TEXT else MOST_FOR_PICTURES, ours / floor
        rows.append((measure, f"{floor * 1e3:.0f}", f"{ours * 1e3:.0f}", f"{ratio:.2f}x"))
        verdicts.append(report.Verdict(measure, f"within {most}x floor", f"{ratio:.2f}x", ratio <= most))
    title = f"A quiet table, {ROUND_TRIP * 1e3:.0f} ms from Discord: median ms of {plan.quiet_rounds} rounds"
    report.table(title, ("", "floor's text", "waystone", "to floor"), rows)
    return verdicts
