"""`waystone demo`: the real bot and a real database, on a simulated Discord."""

import asyncio
import io
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random, SystemRandom

import discord
import simcord

from bot.client import Waystone
from bot.host.demo_preview import FollowingPreview
from bot.host.demo_scene import SEED, opening, resume
from bot.replies.worker import Worker
from bot.store.startup import claimed, is_new

# simcord makes its ids from the time. A kept database knows the server and its members by these.
SEATED_AT = datetime(2026, 1, 2, tzinfo=UTC)


class DemoDice:
    """Seeded for the opening scene. Dice after it are real."""

    def __init__(self) -> None:
        self.source = Random(SEED)

    def randint(self, least: int, most: int, /) -> int:
        return self.source.randint(least, most)


@asynccontextmanager
async def seated(
    database: Path, dice: DemoDice
) -> AsyncIterator[tuple[simcord.Env, simcord.ChannelHandle, list[simcord.MemberActor]]]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with claimed(database), closing(Worker()) as worker:
        client = Waystone(database, worker, burst=300, dice=dice, shard_count=1)
        try:
            async with simcord.run(client, settle_timeout=30) as env:
                env.backend.bot_user.name = "Waystone"
                env.backend.clock._epoch = SEATED_AT
                guild = env.create_guild("Waystone demo")
                channel = guild.create_text_channel("the-table")
                role = guild.create_role(
                    "Narrator", permissions=discord.Permissions(manage_guild=True, manage_channels=True)
                )
                seats = [guild.add_member(env.create_user(name)) for name in ("player-one", "player-two")]
                seats.append(guild.add_member(env.create_user("narrator"), roles=[role]))
                # Interactions and messages must not repeat the ids of an earlier run.
                env.backend.clock._epoch = datetime.now(UTC)
                yield env, channel, seats
        finally:
            await client.finish()


async def _play(database: Path, *, once: bool) -> None:
    dice, new = DemoDice(), is_new(database)
    async with seated(database, dice) as (env, channel, seats):
        if new:
            async for _ in opening(channel, seats):
                pass
        else:
            await resume(channel, seats)
        dice.source = SystemRandom()
        if not once:
            async with FollowingPreview(env, channel, seats) as preview:
                print(f"\nPlay on at {preview.url}")
                print("Try /action strike dirk 1, /sheet or /recap.")
                print(
                    "Type / there for commands, and change viewer to change seats. Ctrl+C stops.", flush=True
                )
                await preview.wait_closed()


def run(*, once: bool, keep: Path | None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    with tempfile.TemporaryDirectory(prefix="waystone-") as scratch, suppress(KeyboardInterrupt):
        # The name is fixed, so that the demo cannot be pointed at a host's real database.
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        asyncio.run(_play(folder / "demo.db", once=once))
