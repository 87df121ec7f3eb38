"""Bounds the memory that calls to channels take.

discord.py keeps over a kilobyte for each channel that a client has called in the last five minutes, and
looks through them all for each new one. They go only with the client. So once the bot has called many
channels, such calls are made by a courier: a second client, with no gateway, which is replaced in its turn.
"""

import asyncio
import gc
import logging
from dataclasses import dataclass, field
from typing import Any

import discord

from bot.client import Waystone
from bot.host.connections import connector
from bot.replies.response import SEND_ERRORS, describe

log = logging.getLogger(__name__)

MOST_CHANNELS = 500


@dataclass
class _Shift:
    # None for the first, which the bot works itself.
    courier: discord.Client | None = None
    channels: set[int] = field(default_factory=set)
    callers: set[asyncio.Task[Any]] = field(default_factory=set)


class WithCouriers(Waystone):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._shift, self._relief_due = _Shift(), asyncio.Event()
        self._couriers: list[discord.Client] = []

    def get_partial_messageable(self, id: int, **options: Any) -> discord.PartialMessageable:
        """It can be used until the task that asks for it ends."""
        shift = self._shift
        shift.channels.add(id)
        if len(shift.channels) >= MOST_CHANNELS:
            self._relief_due.set()
        if task := asyncio.current_task():
            shift.callers.add(task)
            task.add_done_callback(shift.callers.discard)
        return discord.Client.get_partial_messageable(shift.courier or self, id, **options)

    async def keep_relieving(self, token: str) -> None:
        while await self._relief_due.wait():
            await self._relieve(token)
            # A client is full of cycles, and by now is too old for any but a rare collection.
            gc.collect()

    async def _relieve(self, token: str) -> None:
        courier = discord.Client(
            intents=self.intents, allowed_mentions=self.allowed_mentions, connector=connector()
        )
        self._couriers.append(courier)
        try:
            await courier.login(token)
        except (discord.LoginFailure, *SEND_ERRORS) as error:
            log.info("A courier could not log in, so the last one carries on (%s)", describe(error))
            self._shift.channels.clear()
            ended = _Shift(courier)
        else:
            ended, self._shift = self._shift, _Shift(courier)
        self._relief_due.clear()
        if ended.callers:
            await asyncio.wait(ended.callers)
        if ended.courier:
            # A close that is cancelled can never be finished.
            await asyncio.shield(ended.courier.close())
            self._couriers.remove(ended.courier)

    async def close(self) -> None:
        await super().close()
        await asyncio.gather(*(courier.close() for courier in self._couriers))
