"""`waystone demo`: the real bot and a throwaway database, on a simulated Discord."""

import asyncio
import io
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom

import discord
import simcord

from bot.client import Waystone
from bot.replies.worker import Worker
from bot.store.startup import claimed

# The opening scene is seeded so that it always shows a boost. Dice after it are real.
OPENING_SEED = 38


class DemoDice:
    source: Random = Random(OPENING_SEED)

    def randint(self, least: int, most: int, /) -> int:
        return self.source.randint(least, most)


def _show(doing: str, result: simcord.InteractionResult) -> simcord.ResponseMessage:
    reply = result.response
    if reply is None:
        raise RuntimeError(f"the bot did not answer: {doing}")
    print(f"\n> {doing}\n{reply.content}")
    for embed in reply.embeds:
        for line in (embed.description or "").splitlines():
            print(f"│ {line}")
    if labels := [part["label"] for row in reply.components for part in row["components"] if "label" in part]:
        print(" ".join(f"[{label}]" for label in labels))
    return reply


async def _opening(channel: simcord.ChannelHandle, seats: list[simcord.MemberActor]) -> None:
    first, second, narrator = seats

    async def use(member: simcord.MemberActor, command: str, **options: str) -> simcord.ResponseMessage:
        typed = " ".join(f'{name}:"{value}"' for name, value in options.items())
        return _show(f"{member.name}: /{command} {typed}", await member.slash(channel, command, **options))

    async def tap(member: simcord.MemberActor, card: simcord.ResponseMessage, start: str) -> None:
        labels = [part.get("label", "") for row in card.components for part in row["components"]]
        label = next(label for label in labels if label.startswith(start))
        _show(f"{member.name} taps {label}", await member.click(card, label=label))

    stats = "warrior, vigor 4, swiftness 1, insight 0, presence -1"
    await use(first, "character create", game="drifter", name="Ash", stats=stats)
    await tap(first, await use(first, "action", request="lift, vigor, cost 2 # the blast door"), "Boost")
    await tap(second, await use(second, "action", request="awareness 1"), "Sable")
    call = await use(narrator, "ask", request="sneak, cost 2 # past the sentries")
    await tap(first, call, "Roll")


async def _play(database: Path, worker: Worker, *, once: bool) -> None:
    dice = DemoDice()
    client = Waystone(database, worker, burst=300, dice=dice, shard_count=1)
    try:
        async with simcord.run(client, settle_timeout=30) as env:
            env.backend.bot_user.name = "Waystone"
            guild = env.create_guild("Waystone demo")
            channel = guild.create_text_channel("the-table")
            role = guild.create_role(
                "Narrator", permissions=discord.Permissions(manage_guild=True, manage_channels=True)
            )
            seats = [guild.add_member(env.create_user(name)) for name in ("player-one", "player-two")]
            seats.append(guild.add_member(env.create_user("narrator"), roles=[role]))
            await _opening(channel, seats)
            dice.source = SystemRandom()
            if not once:
                async with env.preview(channel, viewers=seats, layout="channel") as preview:
                    print(f"\nPlay on at {preview.url}")
                    print(
                        "Type / there for commands, and change viewer to change seats. Ctrl+C stops.",
                        flush=True,
                    )
                    await preview.wait_closed()
    finally:
        await client.finish()


def run(*, once: bool) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    worker = Worker()
    with (
        tempfile.TemporaryDirectory(prefix="waystone-") as folder,
        claimed(database := Path(folder, "demo.db")),
    ):
        with suppress(KeyboardInterrupt):
            asyncio.run(_play(database, worker, once=once))
        worker.close()
