"""Start the bots that are compared, each on a loopback Discord and a database of its own."""

import argparse
import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from benchmarks.campaigns import Campaign
from bot.store import backups
from tests.loopback import Discord
from tests.loopback.process import BotProcess

NAMES = ("floor", "usual", "waystone")
REFERENCE_BOTS = Path(__file__).with_name("reference_bots.py")
CACHE = user_cache_path("waystone") / "benchmarks"
UNLIMITED = {"WAYSTONE_BURST": 1_000_000, "WAYSTONE_DAILY_MB": 1_000_000}
# A bot that has to compile its sources at each start is slower to start and larger than an installed one.
BYTECODE = {"PYTHONPYCACHEPREFIX": CACHE / "bytecode", "PYTHONDONTWRITEBYTECODE": ""}


@dataclass
class Contender:
    name: str
    discord: Discord
    bot: BotProcess


def options(description):
    """A parser with the flags that every benchmark takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--bots", nargs="+", choices=NAMES, default=NAMES, help="which bots run")
    # Not the system's temporary folder: that is often in memory, where a durable commit is free.
    parser.add_argument("--folder", type=Path, default=CACHE, help="a folder on the disk to be measured")
    return parser


def reference_python():
    """The interpreter of the reference bots' own environment, built once from their script's header."""
    header = REFERENCE_BOTS.read_text(encoding="utf-8").split("# ///")[1].splitlines()[1:]
    requirements = tomllib.loads("\n".join(line.removeprefix("# ") for line in header))["dependencies"]
    key = hashlib.sha256(repr((requirements, sys.version, sys.base_prefix)).encode()).hexdigest()[:12]
    folder = CACHE / f"reference-{key}"
    python, complete = folder / "bin" / "python", folder / "complete"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock"), timeout=600):
        if not complete.exists():
            print(f"Installing the reference bots' packages in {folder}", file=sys.stderr)
            venv.create(folder, clear=True, symlinks=True, with_pip=True)
            install = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            subprocess.run([*install, *requirements], check=True, timeout=600)
            complete.touch()
            os.sync()  # or the first rounds' commits would queue behind these files
    return python


@asynccontextmanager
async def contenders(names=NAMES, folder=CACHE, guilds=1, large=None, record=False):
    """Yield a running Contender for each name, in that many guilds.

    The one named "large" is Waystone on a copy of the database at `large`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="run-", dir=folder)))
        started = []
        for name in dict.fromkeys(names):
            discord = await stack.enter_async_context(Discord(scratch / name, record=record))
            # A stalled disk should lower one round's figure, not end the run.
            discord.patience = discord.rest.deadline = 30
            for number in range(1, guilds):
                discord.guild(f"Guild {number}", Campaign(number).guild_id)
            if name == "large":
                await asyncio.to_thread(_install, large, discord.database)
            started.append(Contender(name, discord, await start(name, discord)))
        yield started


def _install(source, database):
    shutil.copyfile(source, database)
    # A stand-in for today's backup, or the bot would copy the database again while it is timed.
    backups.new_name(database, "manual-backup").touch()
    os.sync()


def rotated(items, number):
    """The order for one round, so that a busy spell or going first favours no one."""
    first = number % len(items)
    return [*items[first:], *items[:first]]


async def start(name, discord):
    if name in ("waystone", "large"):
        return await discord.start(**UNLIMITED, **BYTECODE)
    python = await asyncio.to_thread(reference_python)
    return await discord.start(name, target=REFERENCE_BOTS, python=python, **BYTECODE)
