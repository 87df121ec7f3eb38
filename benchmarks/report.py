"""Tables of figures, and whether each target is met."""

import os
import platform
import sqlite3
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Verdict(NamedTuple):
    measure: str
    target: str
    figure: str
    met: bool | None  # None if noise could account for the miss


def table(title, heads, rows, words=1):
    """The first `words` columns are text, and the rest figures."""
    rows = [list(map(str, row)) for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        cells = (
            cell.ljust(width) if column < words else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print(f"  {'  '.join(cells)}".rstrip(), flush=True)


def verdicts(found):
    words = {True: "met", False: "MISSED", None: "unclear"}
    rows = [(words[each.met], each.measure, each.target, each.figure) for each in found]
    table("Targets", ("", "measure", "target", "figure"), rows, words=4)


def machine():
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    print(
        f"{next(models, platform.machine())}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB; "
        f"{platform.system()} {platform.release()}; load {os.getloadavg()[0]:.1f} at the start"
    )
    packages = (f"{name} {version(name)}" for name in ("discord.py", "aiosqlite", "pydantic", "uvloop"))
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {', '.join(packages)}")


def disk(folder):
    """The usual bot waits this long for each command, so it sets the ratios of the rate."""
    folder.mkdir(parents=True, exist_ok=True)
    seconds = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(101):
            os.pwrite(file.fileno(), bytes(16_384), 0)
            began = time.perf_counter()
            os.fdatasync(file.fileno())
            seconds.append(time.perf_counter() - began)
    print(f"The disk flushes a small write in {median(seconds) * 1e3:.2f} ms")
