"""The one path from an interaction to its answer: run the work, wait until it is durable, then reply."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any, Protocol, cast

import discord
from pydantic import ValidationError

from bot.cards.card import Card, Reply, Suggestions, notice
from bot.play.transaction import Caller, Transaction
from bot.replies.flood import Flood
from bot.replies.redraws import LiveCards
from bot.replies.response import SEND_ERRORS, Response, describe
from bot.replies.work import AfterUpload, Answer, InWorker, Work
from bot.replies.worker import Worker
from bot.rules.refusal import Refusal
from bot.rules.values import Dice, explain
from bot.store.entries import Entry
from bot.store.store import Store, Unsaved

log = logging.getLogger(__name__)

_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value
_MANAGES_CHANNEL = discord.Permissions(manage_channels=True, administrator=True).value


def caller_of(interaction: discord.Interaction) -> Caller:
    channel, permissions = interaction.channel, interaction.permissions.value
    channel_id = interaction.channel_id or 0
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.guild_id,
        channel_id,
        channel.parent_id if isinstance(channel, discord.Thread) else channel_id,
        bool(permissions & _MANAGES_SERVER),
        bool(permissions & _MANAGES_CHANNEL),
        interaction.message.id if interaction.message else None,
        bool(interaction.message and interaction.message.flags.ephemeral),
        interaction.user.display_name,
    )


def apology(error: Exception) -> Card:
    """The one error path."""
    match error:
        case Refusal():
            return notice(str(error))
        case ValidationError():
            return notice(f"That cannot be stored: {explain(error, skip=('sheet', 'drifter', 'journey'))}.")
        case Unsaved():
            return notice(
                "The database could not save, so nothing happened and nothing was spent. Try again soon."
            )
    reference = secrets.token_hex(4)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return notice(
        f"Something went wrong on my side. Nothing was spent. Give the bot's host reference {reference}."
    )


class Dispatcher:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        worker: Worker,
        dice: Dice,
        clock: Callable[[], float],
        burst: int,
    ) -> None:
        self.store, self._worker, self._dice, self._clock = store, worker, dice, clock
        self._flood = Flood(burst)
        self._live = LiveCards(client, worker, self._transaction)
        self._in_flight: dict[int, asyncio.Task[Any] | None] = {}
        self._closing = False

    def _transaction(self, caller: Caller, table: int | None = None) -> Transaction:
        return Transaction(self.store, caller, self._dice, self._clock(), table)

    async def drain(self, seconds: float) -> None:
        """Refuse new work, and let what has begun finish."""
        self._closing = True
        await asyncio.sleep(0)
        if tasks := [task for task in self._in_flight.values() if task]:
            await asyncio.wait(tasks, timeout=seconds)

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        # A second delivery must not take the one acknowledgement that the first is about to use.
        if interaction.id in self._in_flight:
            return
        self._in_flight[interaction.id] = asyncio.current_task()
        try:
            await self._answer(interaction, work)
        finally:
            del self._in_flight[interaction.id]

    async def _answer(self, interaction: discord.Interaction, work: Work) -> None:
        response, caller = Response(interaction), caller_of(interaction)
        tx: Transaction | None = None
        entry: Entry | None = None
        try:
            tx, reply, entry = await self._work_out(caller, work, response)
        except Exception as error:
            reply = apology(error)
        if interaction.type is discord.InteractionType.autocomplete and not isinstance(reply, Suggestions):
            reply = Suggestions([])
        if isinstance(reply, Card) and reply.picture:
            await self._live.illustrate(reply)
        message = await response.send(reply, entry.number if entry else None)
        if tx and isinstance(reply, Card):
            if message and entry and not reply.private and message != caller.message:
                self.store.link(tx.table, entry.number, message)
            await self._live.follow(tx, reply, message, entry)

    async def _work_out(
        self, caller: Caller, work: Work, response: Response
    ) -> tuple[Transaction, Reply, Entry | None]:
        self._flood.admit(caller.member)
        tx, answer, entry = await self._durably(caller, work, response)
        if isinstance(answer, AfterUpload):
            then = answer.then
            try:
                content = await answer.read()
            except SEND_ERRORS as error:
                raise Refusal(
                    f"Discord would not hand over that file ({describe(error)}). Try again."
                ) from None
            tx, answer, entry = await self._durably(caller, lambda tx: then(tx, content), response)
        if isinstance(answer, InWorker):
            answer = await self._worker.run(caller.member, answer.job)
        return tx, cast(Reply, answer), entry

    async def _durably(
        self, caller: Caller, work: Work, response: Response
    ) -> tuple[Transaction, Answer, Entry | None]:
        """Nothing worked out from memory leaves here, not even a refusal, until memory is on disk."""
        if self._closing:
            raise Refusal("Waystone is restarting. Nothing was spent; try again in a minute.")
        try:
            if self.store.has_recorded(caller.interaction):
                raise Refusal("That was already done, once. See /log, or /boost for an open roll.")
            tx = self._transaction(caller)
            answer = work(tx)
            entry = tx.commit()
            if isinstance(answer, Card) and not response.deferred:
                response.private = answer.private
        finally:
            if saved := self.store.durable():
                await saved
        return tx, answer, entry


class Host(Protocol):
    dispatcher: Dispatcher


async def answer(interaction: discord.Interaction, work: Work) -> None:
    await cast(Host, interaction.client).dispatcher.answer(interaction, work)
