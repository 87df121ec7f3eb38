"""Waits for a bot to finish what follows a reply, so that the next step is timed alone."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from bot.replies.dispatcher import CROWD_SECONDS

POLL, CPU_POLL = 0.001, 0.004
LONGER_THAN_THE_PAUSE = CROWD_SECONDS + 0.05
QUIET_POLLS = 3


def _busy(pid):
    """Whether any thread of the process or of its children is running or waiting for the disk."""
    with suppress(FileNotFoundError, ProcessLookupError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            if (thread / "stat").read_bytes().rpartition(b") ")[2][:1] in b"RD":
                return True
            if any(map(_busy, (thread / "children").read_text().split())):
                return True
    return False


async def idle(bot):
    quiet = 0
    async with asyncio.timeout(60):
        while quiet < QUIET_POLLS:
            await asyncio.sleep(POLL)
            quiet = 0 if _busy(bot.pid) else quiet + 1


def cpu_seconds(bot):
    """Over all of its threads."""
    threads = Path(f"/proc/{bot.pid}/task").glob("*/schedstat")
    return sum(int(each.read_bytes().split()[0]) for each in threads) / 1e9


async def redrawn(bot):
    """After a crowd, redraws begin only once the bot has had a pause. Returns how long it then worked."""
    worked, used = 0, cpu_seconds(bot)
    last_work = now = time.perf_counter()
    async with asyncio.timeout(120):
        while now - last_work < LONGER_THAN_THE_PAUSE:
            await asyncio.sleep(CPU_POLL)
            then, now, before, used = now, time.perf_counter(), used, cpu_seconds(bot)
            if used > before:
                worked, last_work = worked + now - then, now
    return worked
