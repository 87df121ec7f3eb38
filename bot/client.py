"""The discord.py client: commands, their sync, presses, and servers coming and going."""

import asyncio
import logging
import time
from collections.abc import Callable
from pathlib import Path
from random import SystemRandom
from typing import Any, NoReturn

import discord
from discord import app_commands

from bot.host.sync import sync
from bot.replies import router as presses
from bot.replies.dispatcher import Dispatcher
from bot.replies.worker import Worker
from bot.rules.refusal import Refusal
from bot.rules.values import Dice
from bot.store import retention
from bot.store.store import Store
from cogs import (
    action,
    advance,
    answers,
    ask,
    boost,
    character,
    dice,
    encounter,
    guide,
    journal,
    log,
    scene,
    sheet,
    table,
    turns,
    undo,
)

logger = logging.getLogger(__name__)

# Importing a cog registers its presses and its subcommands.
COGS = (
    action,
    advance,
    answers,
    ask,
    boost,
    character,
    dice,
    encounter,
    guide,
    journal,
    log,
    scene,
    sheet,
    table,
    turns,
    undo,
)
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
DRAIN_SECONDS = 20
# Discord resets the token of a bot that uses all of its 1,000 logins a day.
LOGINS_IN_RESERVE = 100


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Waystone"]):
    async def on_error(
        self, interaction: discord.Interaction["Waystone"], error: app_commands.AppCommandError, /
    ) -> None:
        """What goes wrong before a cog's work reaches the dispatcher takes the same error path."""

        def fail(_: object) -> NoReturn:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord, and type it again.")
            raise error

        # Once a change is saved the dispatcher says so, and runs no work that could report this.
        if (store := self.client.store) and store.has_recorded(interaction.id):
            logger.error("Interaction %d failed after its change was saved", interaction.id, exc_info=error)
        await self.client.dispatcher.answer(interaction, fail)


class Waystone(discord.AutoShardedClient):
    """The database must have been through `bot.store.startup.claimed`."""

    dispatcher: Dispatcher

    def __init__(
        self,
        database: Path,
        worker: Worker,
        burst: int,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
        **options: Any,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.database, self.clock = database, clock
        self.worker, self._burst, self._dice = worker, burst, dice or SystemRandom()
        self.store: Store | None = None
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        for command in {id(each): each for cog in COGS for each in vars(cog).values()}.values():
            if isinstance(command, app_commands.Command | app_commands.Group) and command.parent is None:
                self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.store = store = await Store.open(self.database)
        self.dispatcher = Dispatcher(self, store, self.worker, self._dice, self.clock, self._burst)
        await sync(self.tree)

    async def spare_logins(self) -> None:
        """Wait until a login leaves the reserve whole. Discord keeps the count, so it outlives crashes."""
        while True:
            shards, _, limit = await self.http.get_bot_gateway()
            if limit["remaining"] >= LOGINS_IN_RESERVE + shards:
                return
            wait = max(limit["reset_after"] / 1000, 1)
            logger.warning(
                "Only %d of today's logins are left. Waiting %.0f s for more.", limit["remaining"], wait
            )
            await asyncio.sleep(wait)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """A gateway that keeps ending sessions spends logins as a crash loop does."""
        if not initial:
            await self.spare_logins()
        await super().before_identify_hook(shard_id, initial=initial)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """The tree has already taken any command, so only a press is worth a task of its own."""
        if event == "interaction" and "custom_id" in (data := args[0].data or {}):
            super().dispatch("press", args[0], data)
        else:
            super().dispatch(event, *args, **kwargs)

    async def on_press(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        await self.dispatcher.answer(interaction, presses.work_for(data))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is a different event, and starts no countdown."""
        if self.store:
            retention.note_departure(self.store, guild.id, self.clock())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.store:
            retention.note_return(self.store, guild.id)

    async def finish(self) -> None:
        """Let what is in flight be saved and answered, then close the database."""
        if store := self.store:
            await self.dispatcher.drain(DRAIN_SECONDS)
            self.store = None
            await store.close()
            # Whoever came meanwhile is being told of the restart.
            await self.dispatcher.drain(1)
