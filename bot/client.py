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
from discord.ext import commands

import cogs.drifter
import cogs.journey  # noqa: F401  (importing a module of presses registers its handlers)
from bot.host.sync import sync
from bot.host.warming import warm_up
from bot.replies import router
from bot.replies.callers import PERMISSIONS
from bot.replies.dispatcher import Dispatcher
from bot.replies.flood import Flood
from bot.replies.worker import Worker
from bot.rules.refusal import Refusal
from bot.rules.values import Dice
from bot.store import importing
from bot.store.quota import DEFAULT_MB, Quota
from bot.store.store import Store
from cogs import (
    ask,
    character,
    dice,
    encounter,
    guide,
    log,
    prep,
    rolls,
    scene,
    sheet,
    story,
    table,
    things,
    undo,
)

logger = logging.getLogger(__name__)

COGS = (
    rolls.Rolls, sheet.Sheets, character.Characters, ask.Calls, scene.Party, scene.Scenes,
    encounter.Encounters, undo.Undo, log.Log, table.Tables, dice.Dice, guide.Guide,
    prep.Preparing, things.Things, story.Story,
)  # fmt: skip
DRAIN_SECONDS = 20
# Discord resets the token of a bot that uses all of its 1,000 logins a day.
LOGINS_IN_RESERVE = 100


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Waystone"]):
    async def on_error(
        self, interaction: discord.Interaction[Waystone], error: app_commands.AppCommandError, /
    ) -> None:
        """What goes wrong before a cog's work reaches the dispatcher takes the same error path."""

        def fail(_: object) -> NoReturn:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart Discord, and type it again.")
            raise error

        # Once a change is saved the dispatcher says so, and runs no work that could report this.
        if (store := self.client.store) and store.has_recorded(interaction.id):
            logger.error("Interaction %d failed after its change was saved", interaction.id, exc_info=error)
        if interaction.type is not discord.InteractionType.autocomplete:
            await self.client.dispatcher.answer(interaction, fail)


class Waystone(commands.AutoShardedBot):
    """The database must have been through `bot.store.startup.claimed`."""

    dispatcher: Dispatcher

    def __init__(
        self,
        database: Path,
        worker: Worker,
        burst: int,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
        daily_mb: float = DEFAULT_MB,
        **options: Any,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.database, self.clock, self.worker = database, clock, worker
        self._flood, self._quota, self._dice = Flood(burst), Quota(daily_mb), dice or SystemRandom()
        self.store: Store | None = None

    async def add_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())

    def allow_installs(self, application: discord.AppInfo | None) -> None:
        """Commands may name only the kinds of install that the Developer Portal allows."""
        carried = bool(application and application.user_integration_config)
        self.tree.allowed_installs.user = self.tree.allowed_contexts.private_channel = carried

    async def setup_hook(self) -> None:
        await self.add_cogs()
        warm_up()
        self.store = store = await Store.open(self.database)
        self.dispatcher = Dispatcher(
            self, store, self.worker, self._dice, self.clock, self._flood, self._quota
        )
        await importing.recover(store)
        self.allow_installs(self.application)
        self.dispatcher.command_ids = await sync(self.tree)

    async def spare_logins(self) -> None:
        """Wait until a login leaves the reserve whole. Discord keeps the count, so it outlives crashes."""
        while (limit := await self.fetch_session_start_limits()).remaining < LOGINS_IN_RESERVE + (
            self.shard_count or 1
        ):
            wait = max(limit.reset_after / 1000, 1)
            logger.warning(
                "Only %d of today's logins are left. Waiting %.0f s for more.", limit.remaining, wait
            )
            await asyncio.sleep(wait)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """A gateway that keeps ending sessions spends logins as a crash loop does."""
        if not initial:
            await self.spare_logins()
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """The tree has already taken any command."""
        if (data := interaction.data) and "custom_id" in data:
            await self.dispatcher.answer(interaction, router.work_for(data))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """An outage is a different event, and starts no countdown."""
        if self.store:
            self.dispatcher.absences.note_departure(guild.id, self.clock())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if self.store:
            self.dispatcher.absences.note_return(guild.id)

    async def finish(self) -> None:
        """Let what is in flight be saved and answered, then close the database."""
        if store := self.store:
            await self.dispatcher.drain(DRAIN_SECONDS)
            self.store = None
            await store.close()
            # Whoever came meanwhile is being told of the restart.
            await self.dispatcher.drain(1)
