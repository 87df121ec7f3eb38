"""Plays the evenings that the environment asks for, and prints the first fault of each kind."""

import asyncio
import sys
import time
from collections import Counter

from tests.evening.evening import Evening, asked_for
from tests.evening.internals import Worker


async def main():
    seeds, names = asked_for()
    worker, counts, faults, start = Worker(), Counter(), Counter(), time.monotonic()
    try:
        for seed in seeds:
            evening = await Evening(seed, names).play(worker)
            for kind, report in evening.faults.items():
                if kind not in faults:
                    print(report, end="\n\n", flush=True)
                faults[kind] += 1
            counts += evening.counts
    finally:
        worker.close()
    print(", ".join(f"{name} {count}" for name, count in sorted(counts.items())))
    for (name, rule), count in sorted(faults.items()):
        print(f"In {count} of {len(seeds)} evenings, {name}: {rule}")
    print(f"{counts['steps']:,} steps in {time.monotonic() - start:.0f} s, {len(faults)} kinds of fault")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
