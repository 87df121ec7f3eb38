"""Every step's time alone: against the floor bot's reply, and on the large database against the new."""

import asyncio
from collections import defaultdict
from statistics import median
from typing import NamedTuple

from benchmarks import evening, report
from benchmarks.campaigns import REQUESTS, Campaign
from benchmarks.contenders import rotated, start
from benchmarks.coverage import require_all
from benchmarks.idle import idle
from benchmarks.refusals import public

MOST_TO_FLOOR = {"text": 4, "picture": 100}
MOST_TO_NEW = 1.25
WORST_SHOWN = {"text": 15, "picture": 4, "download": 4}
# Odd, so that the probes come before each database's steps equally often.
STEPS_A_PROBE = 5
# Standard deviations of the rank sum. Among hundreds of steps, some medians are always off by chance.
SURE = 2.5


class Timing(NamedTuple):
    name: str
    kind: str
    samples: int
    new: float
    large: float
    surely_slower: bool

    @property
    def growth(self):
        return self.large / self.new


def summary(name, kind, new, large):
    """A rank-sum test says whether the large database is over its target by more than noise."""
    pairs = len(new) * len(large)
    slower = sum(each > MOST_TO_NEW * other for each in large for other in new)
    deviation = (pairs * (len(new) + len(large) + 1) / 12) ** 0.5
    return Timing(
        str(name), kind, len(new), median(new), median(large), slower - pairs / 2 > SURE * deviation
    )


def kind_of(reply):
    files = list(reply.files) if reply.message else []
    return "text" if not files else "picture" if files[0].endswith(".png") else "download"


class Stopwatch:
    """Lets the evenings take one step each in turn, with the reference bots' replies in between."""

    def __init__(self, references):
        self.references = [(each, each.discord.member()) for each in references]
        self.probes = defaultdict(list)
        self.seconds = defaultdict(lambda: defaultdict(list))
        self._turn, self._steps = asyncio.Lock(), 0

    def timing(self, contender):
        async def time(name, interaction):
            async with self._turn:
                self._steps += 1
                if self._steps % STEPS_A_PROBE == 0:
                    await self._probe()
                await interaction
                self.seconds[name, kind_of(interaction)][contender.name].append(interaction.seconds)
                await idle(contender.bot)

        return time

    async def _probe(self):
        for reference, member in rotated(self.references, self._steps):
            request = REQUESTS[self._steps % len(REQUESTS)]
            reply = public(await reference.discord.command(member, "action", request=request))
            self.probes[reference.name].append(reply.seconds)
            await idle(reference.bot)


async def measure(plan):
    async with plan.contenders("floor", "usual", "waystone", "large") as (floor, usual, new, large):
        warm_up, watch = Stopwatch([floor, usual]), Stopwatch([floor, usual])
        # The first guild's table is far longer than the others.
        campaigns = [Campaign(2 + number) for number in range(plan.warm_up + plan.evenings)]
        for campaign in campaigns:
            await evening.cast(new, campaign)
        # Restarted, so that an evening's first step loads its table from disk on both databases.
        await new.bot.stop()
        new.bot = await start(new.name, new.discord)
        for number, campaign in enumerate(campaigns):
            timing = (warm_up if plan.warm_up and not number else watch).timing
            await asyncio.gather(
                *(evening.play(each, campaign, timing(each)) for each in rotated([new, large], number))
            )
        require_all(new.discord, (name.subject for name, _ in watch.seconds))
    timings = [
        summary(name, kind, each["waystone"], each["large"])
        for (name, kind), each in watch.seconds.items()
        if each["waystone"] and each["large"]
    ]
    return timings, median(watch.probes["floor"]), median(watch.probes["usual"])


def _show(title, timings, floor):
    rows = [
        (
            each.name,
            each.samples,
            f"{each.new * 1e3:.2f}",
            f"{each.new / floor:.1f}x",
            f"{each.large * 1e3:.2f}",
            f"{'* ' * each.surely_slower}{each.growth:.2f}x",
        )
        for each in timings
    ]
    report.table(title, ("step", "samples", "new ms", "to floor", "large ms", "to new"), rows)


def _verdict(measure, target, ratios, most):
    over = sum(ratio > most for ratio in ratios)
    figure = f"middle {median(ratios):.2f}x, worst {max(ratios):.2f}x; {over} of {len(ratios)} steps over"
    return report.Verdict(measure, f"within {most}x {target}", figure, not over)


async def run(plan):
    timings, floor, usual = await measure(plan)
    print(
        f"\nAlone, the floor bot replies in {floor * 1e3:.2f} ms, and the usual bot in {usual * 1e3:.2f} ms"
    )
    verdicts = []
    for kind, shown in WORST_SHOWN.items():
        steps = sorted((each for each in timings if each.kind == kind), key=lambda each: -each.new)
        title = f"The slowest of {len(steps)} {kind} steps: medians over {plan.evenings} evenings"
        _show(title, steps if plan.every_step else steps[:shown], floor)
        if most := MOST_TO_FLOOR.get(kind):
            verdicts.append(
                _verdict(f"Each {kind} reply, alone", "floor", [s.new / floor for s in steps], most)
            )
    return [*verdicts, _against_new(timings, floor)]


def _against_new(timings, floor):
    sure = sum(each.surely_slower for each in timings)
    worst = sorted(timings, key=lambda each: (each.surely_slower, each.growth), reverse=True)[: sure + 4]
    _show(f"Slowed most by the large database; * is over {MOST_TO_NEW}x by more than noise", worst, floor)
    faster = sum(1 / each.growth > MOST_TO_NEW for each in timings)
    print(f"  A gauge of noise: {faster} steps were over {MOST_TO_NEW}x faster on the large database.")
    print("  A download or a dice check reads the table's whole log, which is longer there.")
    verdict = _verdict("Each step, large database", "new", [each.growth for each in timings], MOST_TO_NEW)
    met = verdict.met or (False if sure else None)
    return verdict._replace(figure=f"{verdict.figure}, {sure} surely", met=met)
