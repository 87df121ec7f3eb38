"""One interaction, from its delivery to the bot's last word on it."""

import asyncio
import time

import orjson

from tests.loopback.message import Message
from tests.loopback.world import APPLICATION_ID, EVERYDAY, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5


class NoAnswer(AssertionError):
    """The member would have seen "The application did not respond"."""


class Interaction:
    """Awaiting it sends it, and gives it back once the member has a result, past any deferral.

    It reads as its message: `reply.content` is `reply.message.content`.
    """

    def __init__(self, discord, member, kind, data, pressed=None):
        self._discord, self.member, self.type, self.data, self.pressed = discord, member, kind, data, pressed
        self.id = self.token = self.sent_at = None
        self.callback_type = None
        self.ack_seconds = None  # until the first response
        self.seconds = None  # until the result
        self.original_id = None
        self.message = self.modal = self.choices = None
        self.followups = []
        self.calls = []  # empty unless the server records
        self.lost = None  # why no answer can come any more
        self._waiters = []

    def __await__(self):
        return self._until("seconds").__await__()

    def __getattr__(self, name):
        if name.startswith("_") or not hasattr(Message, name):
            raise AttributeError(name)
        if self.message is None:
            raise AttributeError(f"{self!r} has no message, so no {name}")
        return getattr(self.message, name)

    def __repr__(self):
        result = self.message or self.modal or self.choices
        return f"<interaction {self.data}, callback type {self.callback_type}: {result}>"

    async def send(self):
        """Deliver it and do not wait. Each further call delivers the same interaction again."""
        if self.id is None:
            self.id, self.sent_at = snowflake(), time.perf_counter()
            self.token = f"interaction-token-{self.id}"
            payload = {"id": str(self.id), "token": self.token, "type": self.type, "data": self.data}
            if self.pressed:
                payload["message"] = self.pressed.payload
            self._event = orjson.dumps(self.member.origin | payload)
            self._discord.rest.interactions.keep(self.token, self)
            if self.member.channel.app_permissions != EVERYDAY:
                self._discord.rest.restricted[self.member.channel.id] = self.member.channel
        await self._discord.gateway.dispatch("INTERACTION_CREATE", self._event, self.member.channel.guild)
        return self

    async def twice(self):
        """Deliver it twice in a row, then wait for the result."""
        await self.send()
        await self.send()
        return await self

    async def acknowledged(self):
        """Wait only for the first response, even if that is a deferral."""
        return await self._until("ack_seconds")

    async def _until(self, moment):
        if self.id is None:
            await self.send()
        loop = asyncio.get_running_loop()
        timer = loop.call_later(self._discord.patience, self.lose, "it ran out of time")
        try:
            # Woken at most three times: acknowledged, finished, lost.
            while getattr(self, moment) is None:
                if self.lost:
                    raise NoAnswer(f"No answer to {self!r}: {self.lost}\n{self._discord.diagnosis()}")
                self._waiters.append(waiter := loop.create_future())
                await waiter
        finally:
            timer.cancel()
        return self

    @property
    def age(self):
        return time.perf_counter() - self.sent_at

    @property
    def source(self):
        """The fields that mark a message as an answer to this interaction."""
        metadata = {
            "id": str(self.id),
            "type": self.type,
            "user": self.member.user,
            "authorizing_integration_owners": self.member.origin["authorizing_integration_owners"],
        }
        return {
            "type": 20 if self.type == COMMAND else 19,
            "application_id": APPLICATION_ID,
            "webhook_id": APPLICATION_ID,
            "interaction_metadata": metadata,
        }

    def reaches(self, message_id):
        """Whether its token can read and change that message."""
        own = (self.pressed, *self.followups)
        return message_id == self.original_id or any(each and each.id == message_id for each in own)

    def acknowledge(self, callback_type):
        self.callback_type, self.ack_seconds = callback_type, self.age
        self._wake()

    def finish(self, message):
        self.message = message
        if self.seconds is None:
            self.seconds = self.age
            self._wake()

    def lose(self, reason):
        self.lost = self.lost or reason
        self._wake()

    def _wake(self):
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)
        self._waiters.clear()
