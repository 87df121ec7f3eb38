"""How many /action commands and Boost presses a second each bot answers, with 64 members at once."""

import asyncio
import time
from collections import defaultdict
from operator import attrgetter
from statistics import mean, median
from typing import NamedTuple

from benchmarks import report
from benchmarks.campaigns import REQUESTS, create
from benchmarks.contenders import NAMES, rotated
from benchmarks.controls import taps
from benchmarks.idle import cpu_seconds, redrawn
from benchmarks.refusals import public
from tests.loopback.recent import Recent

MEMBERS = 64
LEAST_RATIO = 2
WARM_UP_ACTIONS = 4
REMEMBERED = 4096
# With a penalty that no die overcomes, a roll can be boosted to Temperance and then to Fortune.
PENALTY, BOOSTS_A_ROLL = -20, 2


async def seat(contender, guilds, label):
    """Spread new members over the guilds, each with a character."""
    discord = contender.discord
    members = [discord.member(f"{label} {n}", guilds[n % len(guilds)]) for n in range(MEMBERS)]
    if contender.name == "waystone":
        await asyncio.gather(*(create(discord, member, "Ash") for member in members))
    return members


async def top_up(contender, members):
    if contender.name == "waystone":
        command = contender.discord.command
        await asyncio.gather(*(command(member, "character set", stats="energy 999") for member in members))


class Cost(NamedTuple):
    """Seconds for each interaction."""

    replies: float
    with_redraws: float
    cpu_replies: float
    cpu_with_redraws: float


async def timed(contender, players, interactions):
    """The reference bots have nothing to do after a reply."""
    bot, redraws = contender.bot, contender.name == "waystone"
    if redraws:
        await redrawn(bot)
    began, cpu = time.perf_counter(), cpu_seconds(bot)
    await asyncio.gather(*players)
    seconds, cpu_replies = time.perf_counter() - began, cpu_seconds(bot) - cpu
    later = await redrawn(bot) if redraws else 0
    return Cost(
        *(each / interactions for each in (seconds, seconds + later, cpu_replies, cpu_seconds(bot) - cpu))
    )


async def act(discord, member, first, actions):
    for turn in range(first, first + actions):
        public(await discord.command(member, "action", request=REQUESTS[turn % len(REQUESTS)]))


async def acting(contender, members, actions):
    """Each member sends the next request as soon as the last one is answered."""
    players = (act(contender.discord, member, n, actions) for n, member in enumerate(members))
    return await timed(contender, players, MEMBERS * actions)


async def boosting(contender, members, waves):
    """In waves, since the rolls in between are not timed.

    The reference bots have no Boost, so they answer /action in waves of the same shape.
    """
    discord, costs = contender.discord, []

    async def roll(member, turn):
        request = f"{REQUESTS[turn % len(REQUESTS)]}, {PENALTY}"
        return public(await discord.command(member, "action", request=request))

    async def boost(member, card):
        for _ in range(BOOSTS_A_ROLL):
            card = public(await taps(discord, member, card, "roll", "to-")[0]())

    for wave in range(waves):
        if contender.name == "waystone":
            cards = await asyncio.gather(*(roll(member, wave + n) for n, member in enumerate(members)))
            costs.append(
                await timed(contender, map(boost, members, cards, strict=True), MEMBERS * BOOSTS_A_ROLL)
            )
        else:
            costs.append(await acting(contender, members, BOOSTS_A_ROLL))
    return Cost(*map(mean, zip(*costs, strict=True)))


async def measure(running, tables, plan):
    members, costs = {}, defaultdict(lambda: defaultdict(list))
    for contender in running:
        # The first guild is kept for the single table, so that no character plays in both layouts.
        guilds = contender.discord.guilds[:1] if tables == 1 else contender.discord.guilds[1:]
        members[contender.name] = await seat(contender, guilds, "Ash" if tables == 1 else "Mira")
        await acting(contender, members[contender.name], WARM_UP_ACTIONS)
    for number in range(plan.rate_rounds):
        for what, play, count in (("/action", acting, plan.actions), ("Boost", boosting, plan.waves)):
            for contender in rotated(running, number):
                await top_up(contender, members[contender.name])
                costs[what][contender.name].append(await play(contender, members[contender.name], count))
    return costs


def _row(name, costs, seconds, cpu):
    """The row, and its ratio to the usual bot. Each ratio compares the bots within one round."""
    usual, floor = (
        [
            seconds(theirs) / seconds(ours)
            for ours, theirs in zip(costs["waystone"], costs[other], strict=True)
        ]
        for other in ("usual", "floor")
    )
    rates = (f"{1 / median(map(seconds, costs[bot])):.0f}" for bot in NAMES)
    ratios = f"{median(usual):.2f}x", f"{min(usual):.2f}-{max(usual):.2f}", f"{median(floor):.2f}x"
    used = " / ".join(f"{median(map(cpu, costs[bot])) * 1e6:.0f}" for bot in NAMES)
    return (name, *rates, *ratios, used), median(usual)


async def run(plan):
    replies, whole, verdicts = [], [], []
    async with plan.contenders(*NAMES, guilds=MEMBERS) as running:
        for each in running:
            # A redraw needs the token and the message of a reply that was made earlier in the round.
            each.discord.rest.interactions, each.discord.rest.messages = (
                Recent(REMEMBERED),
                Recent(REMEMBERED),
            )
        for tables, where in ((1, "one table"), (MEMBERS, f"{MEMBERS} tables")):
            for what, costs in (await measure(running, tables, plan)).items():
                name = f"{what} at {where}"
                row, ratio = _row(name, costs, attrgetter("replies"), attrgetter("cpu_replies"))
                done, slower = _row(name, costs, attrgetter("with_redraws"), attrgetter("cpu_with_redraws"))
                replies.append(row)
                whole.append(done)
                figure, target = f"{ratio:.2f}x; {slower:.2f}x with redraws", f"at least {LEAST_RATIO}x usual"
                verdicts.append(report.Verdict(f"Replies to {name}", target, figure, ratio >= LEAST_RATIO))
    heads = ("", *NAMES, "to usual", "range", "to floor", "µs of CPU each")
    title = f"Replies a second, {MEMBERS} members at once: medians of {plan.rate_rounds} rounds"
    report.table(title, heads, replies)
    report.table("The same with the redraws done, which is the rate that can be kept up", heads, whole)
    return verdicts
