"""The time from launching a bot to its first answer, after a clean stop and after being killed."""

import time
from collections import defaultdict
from statistics import median

from benchmarks import report
from benchmarks.campaigns import REQUESTS, Campaign, create
from benchmarks.contenders import rotated, start
from benchmarks.latency import MOST_TO_NEW
from benchmarks.refusals import public

NAMES = ("floor", "usual", "waystone", "large")
KILLS = 2


async def restart(contender, member, clean):
    await (contender.bot.stop() if clean else contender.bot.kill())
    began = time.perf_counter()
    contender.bot = await start(contender.name, contender.discord)
    public(await contender.discord.command(member, "action", request=REQUESTS[0]))
    return time.perf_counter() - began


async def run(plan):
    seconds = {True: defaultdict(list), False: defaultdict(list)}
    async with plan.contenders(*NAMES) as running:
        members = {each.name: Campaign(2).member(each.discord, "Ash") for each in running}
        public(await create(running[NAMES.index("waystone")].discord, members["waystone"], "Ash"))
        for number, clean in enumerate([True] * plan.rounds + [False] * min(KILLS, plan.rounds)):
            for each in rotated(running, number):
                seconds[clean][each.name].append(await restart(each, members[each.name], clean))
    clean, killed = ({name: median(seconds[kind][name]) for name in NAMES} for kind in (True, False))
    rows = [
        (after, *(f"{each[name]:.2f}" for name in NAMES), f"{each['large'] / each['waystone']:.2f}x")
        for after, each in (("a clean stop", clean), ("a kill, so every page is checked", killed))
    ]
    title = "Seconds from launch to the first answer, with the database in the system's file cache"
    report.table(title, ("after", "floor", "usual", "new", "large", "to new"), rows)
    ratio = clean["large"] / clean["waystone"]
    target = f"within {MOST_TO_NEW}x new"
    return [report.Verdict("Clean start-up, large database", target, f"{ratio:.2f}x", ratio <= MOST_TO_NEW)]
