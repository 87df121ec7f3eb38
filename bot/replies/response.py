"""One interaction's answer: on time, in the right place, and never more public than it should be."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card, File, Form, Reply, Suggestions, notice
from bot.replies import messages as wire

log = logging.getLogger(__name__)

# Discord allows 3 seconds, and the network takes its share each way.
DEFER_AFTER = 1.8
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord objected to the message itself, so a plainer one may pass.
_REJECTED = {200000, 240000, 50035, 50006, 40005, 50045}
_ALREADY_ACKNOWLEDGED, _UNKNOWN_MESSAGE = 40060, 10008


def describe(error: Exception) -> str:
    """For the log. An error's own text can hold the interaction's token or a member's words."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def _rejected(error: discord.HTTPException) -> bool:
    return error.code in _REJECTED or error.status == 413


async def _acknowledged(deferral: asyncio.Task[int | None], saved: bool) -> None:
    """A deferral can take effect, be reported as failed, and have its retry refused.

    That looks the same as a repeated delivery, which must leave the first answer alone. Only the delivery
    that saved a change knows that it is the first.
    """
    try:
        await deferral
    except discord.HTTPException as error:
        if not (saved and error.code == _ALREADY_ACKNOWLEDGED):
            raise


class Response:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        # What a deferral would promise. It is set as soon as the answer is known.
        self.private = True
        self._deferral: asyncio.Task[int | None] | None = None
        self._deferred_as = 0
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer)

    def _defer(self) -> None:
        data: dict[str, object] | None
        if self.interaction.type is discord.InteractionType.autocomplete:
            self._deferred_as, data = wire.CHOICES, {"choices": []}
        elif self.interaction.message:
            self._deferred_as, data = wire.HOLD, None
        else:
            self._deferred_as, data = wire.THINKING, {"flags": wire.EPHEMERAL * self.private}
        self._deferral = asyncio.create_task(self._respond(self._deferred_as, data))

    async def _respond(self, kind: int, data: dict[str, Any] | None, file: File | None = None) -> int | None:
        """discord.py gives up on a cut connection. Discord takes one first response, so a retry is safe."""
        try:
            return await wire.respond(self.interaction, kind, data, file)
        except aiohttp.ClientConnectionError:
            return await wire.respond(self.interaction, kind, data, file)

    @property
    def deferred(self) -> bool:
        return self._deferral is not None

    def rewrites(self, card: Card) -> bool:
        pressed = self.interaction.message
        return pressed is not None and not card.fresh and pressed.flags.ephemeral == card.private

    async def send(self, reply: Reply, saved_as: int | None) -> int | None:
        """Returns the id of the message that shows `reply`. A failure here never repeats the change."""
        self._timer.cancel()
        try:
            if self._deferral:
                await _acknowledged(self._deferral, saved_as is not None)
            try:
                return await self._deliver(reply)
            except discord.HTTPException as error:
                if not _rejected(error) or isinstance(reply, Suggestions):
                    raise
                log.warning("Discord refused a reply (%s)", describe(error))
                outcome = f"It is saved as entry {saved_as}: see /log, or /boost for an open roll."
                said = outcome if saved_as else "Nothing was spent."
                await self._deliver(
                    notice(f"Discord would not show my reply; AutoMod may have blocked it. {said}")
                )
        except SEND_ERRORS as error:
            log.warning("Interaction %d went unanswered (%s)", self.interaction.id, describe(error))
        return None

    async def _deliver(self, reply: Reply) -> int | None:
        if self._deferral:
            if isinstance(reply, Suggestions):
                return None
            # A form can only be the first response.
            return await self._deliver_late(
                notice("I was too busy to open that form. Try again.") if isinstance(reply, Form) else reply
            )
        if isinstance(reply, Suggestions):
            return await self._respond(wire.CHOICES, wire.suggestions(reply))
        if isinstance(reply, Form):
            return await self._respond(wire.MODAL, wire.modal(reply))
        if (pressed := self.interaction.message) and self.rewrites(reply):
            await self._respond(wire.UPDATE, wire.message(reply, edit=True), reply.file)
            return pressed.id
        return await self._respond(wire.MESSAGE, wire.message(reply), reply.file)

    async def _deliver_late(self, card: Card) -> int | None:
        """A deferral fixes who can see its placeholder, so a card for another audience follows it."""
        held = self._deferred_as == wire.HOLD
        try:
            if self.rewrites(card) if held else card.private == self.private and not card.pings:
                return await wire.edit_original(self.interaction, card)
            if not held:
                # It claims nothing about the outcome: a private answer may be about a change that was saved.
                pointer = "I have answered in private." if card.private else "My answer follows."
                await wire.edit_original(self.interaction, Card(pointer))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
        return await wire.follow_up(self.interaction, card)
