"""One interaction's answer: on time, in the right place, and never more public than it should be."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card, Form, Reply, notice
from bot.replies import messages

log = logging.getLogger(__name__)

# Discord allows 3 seconds, and the network takes its share each way.
DEFER_AFTER = 1.8
# A file larger than this may not cross a slow uplink in the time that is left.
_SIZEABLE = 200_000
# A connection that stays silent for this many seconds, and the time to upload any file, may be dead.
STALL = 1.0
_SLOW_UPLINK = 100_000
# Each try may find another of the kept connections cut.
_MOST_TRIES = 8
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED, _UNKNOWN_MESSAGE = 40060, 10008
_TOO_LARGE = "Discord would not take a file that large."
_OUR_FAULT = "Discord would not take my reply, which is a fault on my side. The bot's host has the details."
# Discord objected to the message itself, so a plainer one may pass.
_REJECTIONS = {
    200000: "This server's AutoMod blocked my reply.",
    240000: "Discord's filter for harmful links blocked my reply.",
    40005: _TOO_LARGE,
    50045: _TOO_LARGE,
    50035: _OUR_FAULT,
    50006: _OUR_FAULT,
}


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold the interaction's token or a member's words."""
    if isinstance(error, discord.HTTPException):
        fields = re.findall(r"(?m)^In ([\w.]+):", error.text)
        return f"HTTP {error.status}, code {error.code}" + f", in {', '.join(fields)}" * bool(fields)
    return type(error).__name__


def _subject(interaction: discord.Interaction) -> str:
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    data: Mapping[str, Any] = interaction.data or {}
    return f"the button {re.split('[:|]', data.get('custom_id', ''))[0]}"


class Response:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # What a deferral would promise. It is set as soon as the answer is known.
        self.private = True
        self.table: int | None = None
        # Discord may have made a guest's public card private, and then it is still the card to rewrite.
        self.guest = False
        # A first response that was not the answer.
        self._first: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        """A press's card is left as it is, and a command's shows that the bot is thinking."""
        self._first = asyncio.create_task(
            self._respond(
                lambda: self.interaction.response.defer(
                    ephemeral=self.private, thinking=not self.interaction.message
                )
            )
        )

    def reset_menu(self) -> None:
        """Spend the first response on that, so the answer follows it."""
        if (pressed := self.interaction.message) and not self._first:
            self._first = asyncio.create_task(
                self._respond(
                    lambda: self.interaction.response.edit_message(view=messages.same_controls(pressed))
                )
            )

    async def _respond(self, call: Callable[[], Awaitable[Any]], upload: int = 0) -> Any:
        """discord.py gives up on a cut connection, and waits five minutes on a silent one.

        Discord takes one first response, so a retry is safe. Returns None if an earlier try had arrived.
        """
        with suppress(aiohttp.ClientConnectionError, TimeoutError):
            async with asyncio.timeout(STALL + upload / _SLOW_UPLINK):
                return await call()
        try:
            for _ in range(_MOST_TRIES - 2):
                with suppress(aiohttp.ClientConnectionError):
                    return await call()
            return await call()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            return None

    @property
    def deferred(self) -> bool:
        return self._first is not None

    def rewrites(self, reply: Reply) -> bool:
        pressed = self.interaction.message
        return bool(
            pressed
            and isinstance(reply, Card)
            and not reply.fresh
            and (pressed.flags.ephemeral == reply.private or (self.guest and pressed.flags.ephemeral))
        )

    async def send(self, reply: Reply, saved_as: int | None) -> int | None:
        """Returns the id of the message that shows `reply`. A failure here never repeats the change."""
        self._timer.cancel()
        if isinstance(reply, Card) and reply.file and len(reply.file.content) > _SIZEABLE and not self._first:
            self.private = reply.private
            self._defer()
        try:
            await self._acknowledged(saved=saved_as is not None)
            try:
                return await self._deliver(reply)
            except discord.HTTPException as error:
                if not (why := _REJECTIONS.get(error.code, _TOO_LARGE if error.status == 413 else "")):
                    raise
                log.warning(
                    "Discord refused the reply to %s (%s)", _subject(self.interaction), describe(error)
                )
                saved = f"It is saved as entry {saved_as}: see /log, or /boost for an open roll."
                await self._deliver(notice(f"{why} {saved if saved_as else 'Nothing was spent.'}"))
        except SEND_ERRORS as error:
            log.warning("Interaction %d went unanswered (%s)", self.interaction.id, describe(error))
        return None

    async def _acknowledged(self, *, saved: bool) -> None:
        """A deferral can take effect, be reported as failed, and have its retry refused.

        That looks the same as a repeated delivery, which must leave the first answer alone. Only the delivery
        that saved a change knows that it is the first.
        """
        try:
            if self._first:
                await self._first
        except discord.HTTPException as error:
            if not (saved and error.code == _ALREADY_ACKNOWLEDGED):
                raise

    async def _deliver(self, reply: Reply) -> int | None:
        response, table = self.interaction.response, self.table
        if isinstance(reply, Form):
            if self._first:
                # A form can only be the first response.
                await self._deliver_late(notice("I was too busy to open that form. Try again."))
            else:
                await self._respond(lambda: response.send_modal(messages.modal(reply, table)))
            return None
        if self._first:
            return await self._deliver_late(reply)
        upload = len(reply.file.content) if reply.file else 0
        if (pressed := self.interaction.message) and self.rewrites(reply):
            await self._respond(
                lambda: messages.handed_to(response.edit_message, messages.edited(reply, table)), upload
            )
            return pressed.id
        sent = await self._respond(
            lambda: messages.handed_to(
                response.send_message, messages.new(reply, table), ephemeral=reply.private
            ),
            upload,
        )
        message: int | None = sent.message_id if sent else (await self.interaction.original_response()).id
        return message

    async def _deliver_late(self, card: Card) -> int:
        """A deferral fixes who can see its placeholder, so a card for another audience follows it."""
        interaction = self.interaction
        try:
            if (
                self.rewrites(card)
                if interaction.message
                else card.private == self.private and not card.pings
            ):
                return (await interaction.edit_original_response(**messages.edited(card, self.table))).id
            if not interaction.message:
                # It claims nothing about the outcome: a private answer may be about a change that was saved.
                pointer = "I have answered in private." if card.private else "My answer follows."
                await interaction.edit_original_response(**messages.edited(Card(pointer), self.table))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
        return await self.follow_up(card)

    async def follow_up(self, card: Card) -> int:
        sent: discord.WebhookMessage = await self.interaction.followup.send(
            ephemeral=card.private, wait=True, **messages.new(card, self.table)
        )
        return sent.id
