"""The long fault runs, on the real process. Any lost, repeated or half-applied change ends the run."""

import argparse
import asyncio
import random
import signal
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.contenders import CACHE, UNLIMITED
from tests.loopback import Discord
from tests.loopback.campaign import Campaign, held, kill_under_load, no_room, sound

MEMBERS = 16


def tally(counts):
    return ", ".join(f"{count:,} {name.replace('_', ' but ')}" for name, count in counts.items())


def slowest(campaign):
    return f"slowest first response {max(each.ack_seconds or 0 for each in campaign.sent):.2f} s"


async def answered(campaign):
    """The loopback refuses a first response after 3 s, as Discord does, so a late one never counts."""
    await campaign.discord.until(lambda: all(each.seconds for each in campaign.sent), seconds=60)


async def carry_on(campaign, commands=20 * MEMBERS):
    wanted = len(campaign.sent) + commands
    await campaign.discord.until(lambda: len(campaign.sent) >= wanted, seconds=60)


async def kills(discord, chosen):
    delays = [random.uniform(0, 0.2) for _ in range(chosen.kills)]
    campaigns = [each async for each in kill_under_load(discord, delays, MEMBERS)]
    counts = Counter()
    for campaign in campaigns:
        counts.update(campaign.audit())
    return f"{len(campaigns)} SIGKILLs; {tally(counts)}; {discord.database.stat().st_size / 1e6:.0f} MB"


async def stops(discord, _chosen):
    counts, longest = Counter(), 0
    for number in [signal.SIGTERM, signal.SIGINT] * 10:
        bot, campaign = await discord.start(), Campaign(discord)
        async with campaign.load(await campaign.players(MEMBERS)):
            await asyncio.sleep(random.uniform(0.02, 0.2))
            began = time.perf_counter()
            assert await bot.stop(number) == 0, bot.output
            longest = max(longest, time.perf_counter() - began)
        counts.update(campaign.audit())
    assert not counts["saved_unanswered"]
    return f"20 stops; {tally(counts)}; slowest exit {longest:.2f} s"


async def drops(discord, _chosen):
    await discord.start(**UNLIMITED)
    counts = Counter()
    for _ in range(50):
        campaign = Campaign(discord)
        async with campaign.load(await campaign.players(MEMBERS)):
            await asyncio.sleep(random.uniform(0, 0.05))
            await discord.gateway.drop()
            await carry_on(campaign, 4 * MEMBERS)
        await answered(campaign)
        counts.update(campaign.audit())
    return f"{discord.gateway.resumes} resumes, {len(discord.gateway.identifies)} login; {tally(counts)}"


async def _through(discord, bot, fault, lasts):
    """Play until the fault has had members refused `lasts` times, and on after it has gone."""
    campaign = Campaign(discord)
    members = await campaign.players(MEMBERS)

    def refusals():
        return sum(bool(each.followups or (each.seconds and each.ephemeral)) for each in campaign.sent)

    with fault:
        async with campaign.load(members):
            await discord.until(lambda: refusals() >= lasts, seconds=60)
        await answered(campaign)
    during = campaign.audit()
    async with campaign.load(members):
        await carry_on(campaign)
    await answered(campaign)
    assert await bot.stop() == 0, bot.output
    after = campaign.audit()
    assert after["acknowledged"] > during["acknowledged"] and sound(discord.database)
    return f"{tally(after)}; {slowest(campaign)}"


async def lock(discord, _chosen):
    """Held for longer than a commit waits."""
    discord.patience = 30
    return await _through(discord, await discord.start(), held(discord.database), MEMBERS)


async def size_limit(discord, _chosen):
    bot = await discord.start()
    return await _through(discord, bot, no_room(bot), 500)


@contextmanager
def _filled(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))
    try:
        yield
    finally:
        (folder / "filler").unlink()


async def full_disk(discord, _chosen):
    """A real ENOSPC, on a small tmpfs. Mounting one needs root."""
    disk = discord.folder / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
    if (await asyncio.to_thread(subprocess.run, mount, capture_output=True)).returncode:
        return "skipped, since a tmpfs cannot be mounted"
    try:
        discord.database = disk / "waystone.db"
        return await _through(discord, await discord.start(), _filled(disk), 500)
    finally:
        await asyncio.to_thread(subprocess.run, ["umount", "--lazy", disk], check=True)


RUNS = {run.__name__: run for run in (kills, stops, drops, lock, size_limit, full_disk)}


async def main(chosen):
    chosen.folder.mkdir(parents=True, exist_ok=True)
    for name in chosen.runs:
        with tempfile.TemporaryDirectory(prefix="faults-", dir=chosen.folder) as folder:
            async with Discord(folder, record=False) as discord:
                print(f"{name}: {await RUNS[name](discord, chosen)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--folder", type=Path, default=CACHE, help="a folder on the disk to be tried")
    asyncio.run(main(parser.parse_args()))
