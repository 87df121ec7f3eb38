"""Time Waystone beside the reference bots, and say which speed targets it meets. Needs Linux.

A missed target is reported, and is no error. A refused step, a command or press that no step covers, or an
input that the bot fails on, is one.
"""

import argparse
import asyncio
import sys
import time
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import uvloop

from benchmarks import calls, fuzz, interference, latency, limits, memory, quiet, rate, report, startup
from benchmarks.contenders import CACHE, contenders
from benchmarks.coverage import Uncovered
from benchmarks.large_database import census, large_database
from benchmarks.limits.sizes import LIMIT, SMALLEST, TENFOLD, Size
from benchmarks.refusals import Broken, Refused

SECTIONS = {
    "rate": rate,
    "quiet": quiet,
    "calls": calls,
    "latency": latency,
    "startup": startup,
    "interference": interference,
    "memory": memory,
    "limits": limits,
    "fuzz": fuzz,
}
ON_A_NEW_DATABASE = {"rate", "quiet", "calls", "limits", "fuzz"}


@dataclass(frozen=True)
class Plan:
    rounds: int = 5
    rate_rounds: int = 15  # more, since a busy neighbour moves one round by a fifth
    actions: int = 32  # for each member in a round of the rate
    waves: int = 6  # of Boosts, in a round of the rate
    quiet_rounds: int = 3
    pauses: tuple[int, ...] = (20, 300, 3600)  # in seconds, at the quiet table
    evenings: int = 13
    warm_up: bool = True  # with an evening that is not timed
    seconds: float = 2  # of each load, in a round of interference
    commands: int = 100_000
    guilds: int = 100  # in the large database
    history: float = 1  # the share of its log that is played
    sizes: tuple[Size, ...] = (TENFOLD, LIMIT)  # of the tables that the worst cases are played at
    games: tuple[str, ...] = limits.GAMES  # that the worst cases are played in
    stride: int = 1  # one in this many of the hostile inputs is tried
    fuzz_rounds: int = 150  # for each parser in each game
    together: bool = False  # the sections run at once, which spoils every figure
    seed: int = 0
    every_step: bool = False
    folder: Path = CACHE
    large: Path | None = None

    def contenders(self, *names, guilds=None, record=False):
        return contenders(names, self.folder, 1 + (guilds or self.guilds), self.large, record)


QUICK = Plan(
    rounds=2,
    rate_rounds=3,
    actions=12,
    waves=3,
    quiet_rounds=1,
    evenings=3,
    seconds=1,
    commands=10_000,
    guilds=10,
    sizes=(TENFOLD,),
    games=("Drifter",),
    stride=11,
    fuzz_rounds=8,
)

SMOKE = replace(
    QUICK,
    rounds=1,
    rate_rounds=1,
    actions=2,
    waves=1,
    pauses=(20,),
    evenings=1,
    warm_up=False,
    seconds=0.1,
    commands=100,
    guilds=9,
    history=0.1,
    sizes=(SMALLEST,),
    stride=101,
    fuzz_rounds=1,
    together=True,
)


async def measure(plan, sections):
    runs = (SECTIONS[name].run(plan) for name in sections)
    return await asyncio.gather(*runs) if plan.together else [await each for each in runs]


def run(plan, sections):
    began = time.perf_counter()
    report.machine()
    report.disk(plan.folder)
    if not ON_A_NEW_DATABASE.issuperset(sections):
        plan = replace(plan, large=large_database(plan.guilds, plan.history))
        print(f"The large database: {census(plan.large)}")
    report.verdicts(chain(*uvloop.run(measure(plan, sections))))
    print(f"\nThat took {time.perf_counter() - began:.0f} s.")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS), help="sections to run")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--quick", action="store_true", help="few samples, and a tenth of the large database")
    size.add_argument("--smoke", action="store_true", help="only show that every benchmark runs")
    parser.add_argument("--every-step", action="store_true", help="list every step, not just the worst")
    parser.add_argument("--seed", type=int, default=0, help="for the fuzz section's inputs")
    # Not the system's temporary folder: that is often in memory, where a durable commit is free.
    parser.add_argument("--folder", type=Path, default=CACHE, help="a folder on the disk to be measured")
    chosen = parser.parse_args()
    if chosen.quick:
        print("A quick run: its figures are rough.")
    if chosen.smoke:
        print("A smoke run: its figures mean nothing.")
    plan = SMOKE if chosen.smoke else QUICK if chosen.quick else Plan()
    plan = replace(plan, every_step=chosen.every_step, seed=chosen.seed, folder=chosen.folder)
    try:
        run(plan, chosen.only)
    except (Refused, Uncovered, Broken) as failure:
        sys.exit(f"{type(failure).__name__}: {failure}")


if __name__ == "__main__":
    main()
