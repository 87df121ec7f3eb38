"""What follows a reply: announcements, and redrawing the tracker, the party board and open calls."""

import logging
from collections.abc import Callable

import discord

from bot.cards import live
from bot.cards.card import Card
from bot.play.campaign import posts
from bot.play.transaction import Caller, Transaction
from bot.replies import messages as wire
from bot.replies.response import SEND_ERRORS, describe
from bot.replies.worker import Worker
from bot.store.entries import Entry
from bot.store.records import Post
from bot.store.store import Unsaved

log = logging.getLogger(__name__)


class LiveCards:
    """All of it is best effort. A card that misses a redraw catches up at its next press."""

    def __init__(
        self, client: discord.Client, worker: Worker, tx: Callable[[Caller, int], Transaction]
    ) -> None:
        self._client, self._worker, self._transaction = client, worker, tx
        # Cards being redrawn, and whether the table has changed again meanwhile.
        self._redrawing: dict[tuple[int, str], bool] = {}

    async def illustrate(self, card: Card) -> None:
        """The text says all that a picture does, so the card goes out without one that fails."""
        try:
            card.file = await self._worker.draw(card.picture) if card.picture else card.file
        except Exception:
            log.exception("A picture could not be drawn")

    async def follow(self, tx: Transaction, card: Card, message: int | None, entry: Entry | None) -> None:
        shown = card.live if message else ""
        if message and card.live:
            await self._remember(tx, card.live, message)
        if card.announcement:
            shown = await self._announce(tx, card.announcement, entry) or shown
        for name in posts.outdated(tx) if entry or tx.statements else ():
            # A card that was just sent is current, unless the table changed again while it was on its way.
            if name != shown or tx.store.shelf(tx.table).last_entry > tx.number:
                await self._redraw(tx, name)

    async def _announce(self, tx: Transaction, card: Card, entry: Entry | None) -> str:
        try:
            message = await wire.post(self._client, tx.caller.channel, card)
        except SEND_ERRORS as error:
            log.info("An announcement could not be posted (%s)", describe(error))
            return ""
        if entry:
            tx.store.link(tx.table, entry.number, message)
        if card.live:
            await self._remember(tx, card.live, message)
        return card.live

    async def _remember(self, tx: Transaction, name: str, message: int) -> None:
        """A card that is posted anew replaces its earlier message."""
        earlier = posts.remember(self._transaction(tx.caller, tx.table), name, message)
        if earlier and earlier.message < message and message != tx.caller.message:
            try:
                await self._client.http.delete_message(earlier.channel, earlier.message)
            except SEND_ERRORS as error:
                log.info("A replaced card could not be deleted (%s)", describe(error))

    async def _redraw(self, cause: Transaction, name: str) -> None:
        """One edit at a time for each card, so a burst of changes costs two."""
        key = (cause.table, name)
        busy = key in self._redrawing
        self._redrawing[key] = True
        if busy:
            return
        try:
            while self._redrawing[key]:
                self._redrawing[key] = False
                await self._edit(self._transaction(cause.caller, cause.table), name)
        finally:
            del self._redrawing[key]

    async def _edit(self, tx: Transaction, name: str) -> None:
        post = tx.get(Post, name)
        if post is None:
            return
        card = live.draw(tx, name)
        try:
            await tx.store.settle()
            await self.illustrate(card)
            await wire.edit(self._client, post.channel, post.message, card)
        except Unsaved:
            return
        except SEND_ERRORS as error:
            log.info("A card could not be redrawn (%s)", describe(error))
            if not isinstance(error, discord.HTTPException) or error.status >= 500:
                return
            card.live = ""
        if not card.live:
            posts.forget(self._transaction(tx.caller, tx.table), post)
