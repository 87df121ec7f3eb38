"""The one path from an interaction to its answer: run the work, wait until it is durable, then reply."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, cast

import discord
from discord import app_commands
from pydantic import ValidationError

from bot.cards.card import Card, Reply, notice
from bot.cards.table import permissions_advice
from bot.play.campaign import posts, tables
from bot.play.scenes import waiting
from bot.play.transaction import Caller, Transaction
from bot.replies import messages
from bot.replies.callers import caller_of, check_guest
from bot.replies.delivery import Delivery
from bot.replies.flood import Flood
from bot.replies.keepsake import keepsake
from bot.replies.response import DEFER_AFTER, SEND_ERRORS, Response, describe
from bot.replies.work import After, Answer, InThread, InWorker, Work
from bot.replies.worker import Worker
from bot.rules.faults import typed_fault
from bot.rules.refusal import Refusal
from bot.rules.values import Dice
from bot.store.entries import Entry
from bot.store.quota import Quota
from bot.store.retention import Absences
from bot.store.store import NotLoaded, Store, Unsaved

log = logging.getLogger(__name__)

# With this many answers waiting for one commit, the bot is hard pressed.
_CROWD = 12
CROWD_SECONDS = 0.25


def apology(error: Exception) -> Card:
    """The one error path."""
    match error:
        case Refusal():
            return notice(str(error))
        case ValidationError():
            return notice(f"{typed_fault(error)} Nothing was changed.")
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
        flood: Flood,
        quota: Quota,
    ) -> None:
        self._client, self.store, self._worker, self._dice, self._clock = client, store, worker, dice, clock
        self._flood, self._quota = flood, quota
        self.absences = Absences(store)
        # Of each top-level command, as Discord has it.
        self.command_ids: dict[str, int] = {}
        self._delivery = Delivery(client, store, self.begin)
        self.redraws = self._delivery.redraws
        self._in_flight: dict[int, asyncio.Task[Any] | None] = {}
        self._saving = 0
        self._closing = False

    def begin(self, caller: Caller, table: int | None = None) -> Transaction:
        return Transaction(self.store, caller, self._dice, self._clock(), table)

    async def drain(self, seconds: float) -> None:
        """Refuse new work, and let what has begun finish."""
        self._closing, deadline = True, time.monotonic() + seconds
        await asyncio.sleep(0)
        if answers := [task for task in self._in_flight.values() if task]:
            await asyncio.wait(answers, timeout=seconds)
        self.redraws.busy_until = 0
        while self.redraws.tasks and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(self.redraws.tasks.values(), timeout=left)
        self.redraws.closed = True
        for task in self.redraws.tasks.values():
            task.cancel()

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        # A second delivery must not take the one acknowledgement that the first is about to use.
        if interaction.id in self._in_flight:
            return
        self._in_flight[interaction.id] = asyncio.current_task()
        try:
            response = Response(interaction)
            try:
                caller = caller_of(interaction)
                if caller.guest:
                    check_guest(interaction)
                response.guest = caller.guest
                tx, reply, entry = await self._work_out(caller, work, response)
            except Exception as error:
                tx, reply, entry = None, apology(error), None
                reply.lines = keepsake(interaction)
            await self._delivery.deliver(response, reply, tx, entry)
        finally:
            del self._in_flight[interaction.id]

    async def suggest(
        self, interaction: discord.Interaction, offering: Callable[[Transaction], Sequence[tuple[str, str]]]
    ) -> list[app_commands.Choice[str]]:
        """Autocomplete cannot be deferred, so what is late or refused is no suggestion."""
        caller = caller_of(interaction)
        try:
            self._flood.admit(caller.member)
            async with asyncio.timeout(DEFER_AFTER):
                return messages.choices(await self._durably(caller, offering))
        except TimeoutError:
            return []
        except Exception as error:
            apology(error)
            return []

    async def _work_out(
        self, caller: Caller, work: Work, response: Response
    ) -> tuple[Transaction, Reply, Entry | None]:
        self._flood.admit(caller.member)
        while True:
            tx, answer, entry = await self._durably(caller, partial(self._carry_out, work, response))
            if isinstance(answer, InWorker):
                made = partial(self._worker.run, caller.member, tx.table, answer.job)
                if not answer.then:
                    return tx, await made(), entry
                answer = After(made, answer.then)
            if isinstance(answer, InThread):
                return tx, await self._delivery.pictures.make(tx.table, answer.job), entry
            if not isinstance(answer, After):
                return tx, answer, entry
            if tx.replaced:
                self.redraws.outdate(tx.table, posts.changed(tx))
            try:
                work = partial(_go_on, answer, await answer.wait())
            except SEND_ERRORS as error:
                raise Refusal(
                    f"Discord would not hand over that file ({describe(error)}). Try again."
                ) from None

    def _carry_out(
        self, work: Work, response: Response, tx: Transaction
    ) -> tuple[Transaction, Answer, Entry | None]:
        caller, response.table = tx.caller, tx.table
        if self.store.has_recorded(caller.interaction):
            raise Refusal("That was already done, once. See /log, or /boost for an open roll.")
        if caller.guild and (
            caller.guild in self.absences.guilds or not self._client.get_guild(caller.guild)
        ):
            self.absences.note_use(caller.guild, tx.now)
        if tx.narrator:
            tx.note_narrator()
        answer = work(tx)
        if tx.events and not tx.bulk:
            waiting.keep(tx)
        if isinstance(answer, Card) and caller.lacking and not caller.guest and tables.is_due_advice(tx):
            answer.asides = [*answer.asides, permissions_advice(caller.lacking)]
        entry = tx.commit(partial(self._quota.charge, caller.member, tx.now))
        response.table = tx.table
        if isinstance(answer, Card) and not response.deferred:
            response.private = answer.private
        return tx, answer, entry

    async def _durably[Given](self, caller: Caller, work: Callable[[Transaction], Given]) -> Given:
        """Nothing worked out from memory leaves here, not even a refusal, until memory is on disk."""
        while not self._closing:
            try:
                return work(self.begin(caller))
            except NotLoaded as missing:
                await self.store.load(missing.table)
            finally:
                if saved := self.store.durable():
                    await self._wait_for(saved)
        raise Refusal("Waystone is restarting. Nothing was spent; try again in a minute.")

    async def _wait_for(self, saved: asyncio.Future[None]) -> None:
        self._saving += 1
        if self._saving >= _CROWD:
            self.redraws.busy_until = time.monotonic() + CROWD_SECONDS
        try:
            await saved
        finally:
            self._saving -= 1


def _go_on[Given](after: After[Given], awaited: Given, tx: Transaction) -> Answer:
    return after.then(tx, awaited)


class _Serving(Protocol):
    dispatcher: Dispatcher


def dispatcher_of(interaction: discord.Interaction) -> Dispatcher:
    return cast(_Serving, interaction.client).dispatcher


async def answer(interaction: discord.Interaction, work: Work) -> None:
    await dispatcher_of(interaction).answer(interaction, work)
