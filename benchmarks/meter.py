"""Sends a metered Waystone one interaction at a time, and records what each cost it."""

import asyncio
import os
import re
import tempfile
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.contenders import BYTECODE, UNLIMITED
from benchmarks.coverage import subject
from benchmarks.idle import idle
from tests.loopback import Discord, NoAnswer

MOST_HELD = 0.05
# A bot whose loop has been held this long is killed and started again.
HANG = 2
POLL = 0.05
_ERROR = re.compile(r" (?:ERROR|CRITICAL) .*", re.DOTALL)


class Hung(Exception):
    """A step got no answer, or ran out of memory. It is recorded, and a new bot is running."""


class Reading(NamedTuple):
    subject: str
    case: str
    held: float
    where: str
    seconds: float | None  # until the answer, if one came
    memory: int  # the most resident at once, in the bot plus in its worker
    error: str

    @property
    def missed(self):
        return self.held >= MOST_HELD or self.seconds is None

    @property
    def figure(self):
        return f"{'hung at ' if self.seconds is None else ''}{self.held * 1e3:.0f}"


class Meter:
    def __init__(self, discord):
        self.discord, self.readings = discord, []
        self._path = discord.folder / "meter.txt"

    async def start(self):
        self._path.write_bytes(b"")
        self.bot = await self.discord.start(
            target="benchmarks.metered", METER_NOTES=self._path, **UNLIMITED, **BYTECODE
        )
        self._logged = 0

    @asynccontextmanager
    async def stopped(self):
        """The next step finds every cache cold."""
        await self.bot.stop()
        yield
        await self.start()

    async def restart(self):
        await self.bot.stop()
        await self.start()

    async def step(self, interaction, case):
        """What follows the reply, such as a redraw, is part of the step."""
        await idle(self.bot)
        self._path.write_bytes(b"")
        for pid in self._processes():
            with suppress(FileNotFoundError, ProcessLookupError):
                Path(f"/proc/{pid}/clear_refs").write_text("5")  # noqa: ASYNC240  (resets the peak)
        began, unfinished = self._cpu(), 0
        played = asyncio.create_task(self._play(interaction))
        while unfinished < HANG and not (await asyncio.wait([played], timeout=POLL))[0]:
            unfinished = self._cpu() - max([began, *(float(end) for end, _ in self._notes("held"))])
        answered = played.done() and played.result()
        played.cancel()
        held = max([0 if answered else unfinished, *(float(length) for _, length in self._notes("held"))])
        seconds = interaction.seconds if answered else None
        where = _blamed(self._notes("in"))
        self.readings.append(
            Reading(subject(interaction), case, held, where, seconds, self._peak(), self._error())
        )
        if not answered or "MemoryError" in self.readings[-1].error:
            await self.bot.discard()
            await self.start()
            # So that the next step is not blamed for loading the table.
            await self._play(self.discord.command(interaction.member, "help"))
            raise Hung
        return interaction

    async def attempt(self, interaction, case):
        """A step that may be refused, and that nothing depends on."""
        with suppress(Hung):
            await self.step(interaction, case)

    async def _play(self, interaction):
        with suppress(NoAnswer, TimeoutError):
            await interaction
            await idle(self.bot)
            return True
        return False

    def _notes(self, kind):
        *whole, _ = self._path.read_text(encoding="utf-8").split("\n")
        return [words for first, *words in map(str.split, whole) if first == kind]

    def _cpu(self):
        """Of the loop's thread, which is the first."""
        with suppress(FileNotFoundError, ProcessLookupError):
            stat = Path(f"/proc/{self.bot.pid}/task/{self.bot.pid}/stat").read_bytes()
            return sum(map(int, stat.rpartition(b")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
        return 0

    def _processes(self):
        return [self.bot.pid, *self.bot.workers()]

    def _peak(self):
        total = 0
        for pid in self._processes():
            with suppress(FileNotFoundError, ProcessLookupError):
                status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
                total += sum(int(size) * 1024 for size in re.findall(r"VmHWM:\s*(\d+)", status))
        return total

    def _error(self):
        """What the bot has logged as an error since the last step, and any call that Discord would refuse."""
        output, violations = self.bot.output, self.discord.rest.violations
        errors = [*_ERROR.findall(output, self._logged), *violations]
        self._logged = len(output)
        violations.clear()
        return "\n".join(errors).strip()


def _blamed(stacks):
    """The innermost functions that were running in over half of the samples."""
    starts = Counter(tuple(stack[:depth]) for stack in stacks for depth in range(1, len(stack) + 1))
    common = max((start for start, count in starts.items() if 2 * count > len(stacks)), key=len, default=())
    return " > ".join(place.removeprefix("bot/") for place in common[-3:])


@asynccontextmanager
async def metered(folder, record=False):
    """With `record`, every call is also checked against Discord's limits."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=folder) as scratch:
        async with Discord(scratch, record=record) as discord:
            # The clock on the wall only ends a step that waits without working.
            discord.patience = discord.rest.deadline = 60
            meter = Meter(discord)
            await meter.start()
            yield meter
