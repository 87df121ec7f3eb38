"""Messages that the bot has sent and may change: how to reach each, and whether its content is known."""

import logging
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import discord

from bot.replies.messages import handed_to

log = logging.getLogger(__name__)

# An interaction's token lasts 15 minutes.
TOKEN_SECONDS = 14 * 60
MOST_KEPT = 10_000


@dataclass(slots=True)
class Message:
    token: str = ""
    token_from: float = 0
    writers: int = 0
    # Set when a write fails or two overlap, since Discord may apply them in any order.
    unsure: bool = False
    failures: int = 0


class Sent:
    """A token's calls are exempt from Discord's global limit, and need no view of the channel."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._messages: OrderedDict[int, Message] = OrderedDict()

    def __getitem__(self, message: int) -> Message:
        if message not in self._messages:
            if len(self._messages) >= MOST_KEPT:
                self._messages.popitem(last=False)
            self._messages[message] = Message()
        return self._messages[message]

    def note_token(self, message: int, token: str) -> None:
        known = self[message]
        known.token, known.token_from = token, time.monotonic()
        self._messages.move_to_end(message)

    def token(self, message: int) -> str:
        known = self._messages.get(message)
        return known.token if known and time.monotonic() - known.token_from < TOKEN_SECONDS else ""

    @contextmanager
    def writing(self, message: int) -> Iterator[Message]:
        known = self[message]
        known.unsure = bool(known.writers)
        known.writers += 1
        try:
            yield known
        except BaseException:
            known.unsure = True
            raise
        finally:
            known.writers -= 1

    async def _reach(
        self,
        channel: int | None,
        message: int,
        by_token: Callable[[discord.Webhook], Awaitable[object]],
        in_channel: Callable[[discord.PartialMessage], Awaitable[object]],
    ) -> None:
        if token := self.token(message):
            try:
                await by_token(
                    discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
                )
                return
            except discord.HTTPException as error:
                if error.status not in (401, 404):
                    raise
                self[message].token = ""
        if channel:
            await in_channel(self._client.get_partial_messageable(channel).get_partial_message(message))

    async def edit(self, channel: int | None, message: int, arguments: Callable[[], dict[str, Any]]) -> None:
        """A private message has no channel that it can be reached in."""
        with self.writing(message):
            await self._reach(
                channel,
                message,
                lambda hook: handed_to(hook.edit_message, arguments(), message_id=message),
                lambda each: handed_to(each.edit, arguments()),
            )

    async def delete(self, channel: int, message: int) -> None:
        await self._reach(
            channel, message, lambda hook: hook.delete_message(message), lambda each: each.delete()
        )
