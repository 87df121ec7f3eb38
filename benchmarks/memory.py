"""Resident memory while commands range over every table of the large database."""

import asyncio
import random
import time
from collections import Counter

from benchmarks import report
from benchmarks.campaigns import CAST, DICE, REQUESTS, TABLES_A_GUILD, Campaign, request_for
from benchmarks.interference import boards
from benchmarks.refusals import accepted

AT_ONCE = 32
SAMPLES = 10
MOST_RATIO = 2.5
# Its odds are worked out by the worker process.
LARGE_POOL = "40d6"
# Memory counts as level if the second half of the run adds no more than this share.
MOST_GROWTH = 0.05
MIX = {"action": 70, "sheet": 10, "roll": 8, "log": 6, "party": 3, "character list": 3}


async def play(contender, commands, guilds, chance, drawing):
    discord, turns = contender.discord, iter(range(commands))

    async def send(path, campaign, name):
        options = {}
        if path in ("action", "odds"):
            options["request"] = request_for(name, chance) if contender.name == "large" else REQUESTS[0]
        elif path == "roll":
            options["dice"] = chance.choice(DICE)
        accepted(await discord.command(campaign.member(discord, name), path, **options))

    def anyone():
        return Campaign(chance.randint(1, guilds), chance.randrange(TABLES_A_GUILD)), chance.choice([*CAST])

    async def keep_sending():
        for _ in turns:
            path = chance.choices([*MIX], MIX.values())[0] if contender.name == "large" else "action"
            await send(path, *anyone())

    await asyncio.gather(*(keep_sending() for _ in range(AT_ONCE)))
    for dice in DICE if contender.name == "large" else ():
        await send("odds", *anyone())
        accepted(await discord.command(discord.member(), "odds", request=dice))
        await anext(drawing)


async def run(plan):
    samples, chance = {"floor": [], "waystone": []}, random.Random(0)
    batch, seconds = plan.commands // SAMPLES, Counter()
    async with plan.contenders("floor", "large") as (floor, large):
        drawing = boards(large.discord, chance)
        for _ in range(SAMPLES):
            for each in (floor, large):
                began = time.perf_counter()
                await play(each, batch, plan.guilds, chance, drawing)
                seconds[each.name] += time.perf_counter() - began
            for series, each in zip(samples.values(), (floor, large), strict=True):
                series.append(each.bot.rss() / 2**20)
        accepted(await large.discord.command(large.discord.member(), "odds", request=LARGE_POOL))
        with_worker = large.bot.rss() / 2**20
    ratios = {name: series[-1] / samples["floor"][-1] for name, series in samples.items()}
    rows = [
        (name, *(f"{size:.0f}" for size in series), f"{ratios[name]:.2f}x")
        for name, series in samples.items()
    ]
    heads = ("commands", *(f"{batch * (number + 1) // 1000}k" for number in range(SAMPLES)), "to floor")
    report.table("Resident MiB of all processes, in play with boards and charts", heads, rows)
    print(
        f"  Nearly every command loaded its table from disk: {plan.commands / seconds['large']:.0f} "
        f"a second, {seconds['floor'] / seconds['large']:.2f}x the floor bot's rate."
    )
    print(
        f"  While the worker lives, after large odds or a download: {with_worker:.0f} MiB, "
        f"{with_worker / samples['floor'][-1]:.2f}x. Shared libraries count once for each process."
    )
    growth = samples["waystone"][-1] / samples["waystone"][SAMPLES // 2 - 1] - 1
    ratio = ratios["waystone"]
    return [
        report.Verdict("Memory in play", f"within {MOST_RATIO}x floor", f"{ratio:.2f}x", ratio <= MOST_RATIO),
        report.Verdict(
            "Memory, second half", f"level, within {MOST_GROWTH:.0%}", f"{growth:+.1%}", growth <= MOST_GROWTH
        ),
    ]
