"""Keeps public cards current: rolls, calls, the tracker and the party board.

After a change, each card that it may have outdated is drawn afresh, and edited if it differs from what its
message is known to show. So a card ends up current whatever became of the edits before.
"""

import asyncio
import logging
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from bot.cards.call import call_card
from bot.cards.card import Card
from bot.cards.party import party_card
from bot.cards.roll import roll_card
from bot.cards.story import speech_card
from bot.cards.things import loot_card
from bot.cards.tracker import tracker_card
from bot.play.audience import everyone
from bot.play.campaign.posts import Subject, in_play
from bot.play.rolls import showing as rolls
from bot.play.scenes import showing as scenes
from bot.play.things import loot
from bot.play.transaction import Caller, Transaction
from bot.replies import messages
from bot.replies.pictures import Pictures
from bot.replies.response import SEND_ERRORS, describe
from bot.replies.sent import Sent
from bot.store import posts
from bot.store.batch import Post
from bot.store.records import Call, Encounter, Loot, Roll, Speech
from bot.store.store import NotLoaded, Store, Unsaved

log = logging.getLogger(__name__)

# Discord limits edits to messages that are over an hour old.
BOARD_SECONDS = 3600
# A card that is posted anew replaces its earlier message. A roll's may have a few.
_MOST_MESSAGES = {"roll": 10, "call": 1, "encounter": 1, "party": 1, "loot": 1, "speech": 1}
_EDITS_AT_ONCE = 5
# Each holds its cards in memory and has connections open, and after a crowd thousands may be due.
_TABLES_AT_ONCE = 64
# Replies come first, so while the bot is hard pressed a redraw waits for up to this many seconds.
_MOST_DELAY = 5
# A failed edit is tried again after 1, 2, 4 … seconds, and after the last at the table's next change.
_MOST_TRIES = 8


def drawn(tx: Transaction, post: Post) -> Card:
    """One whose subject is over follows nothing."""
    audience = everyone(tx)
    match post.kind:
        case "roll":
            if roll := tx.get(Roll, post.key):
                return roll_card(rolls.roll(tx, roll, audience), unfolded=bool(post.unfolded))
            return Card("This roll was erased.")
        case "call":
            call = tx.get(Call, post.key)
            return call_card(rolls.call(tx, call, audience)) if call else Card("This call was taken back.")
        case "encounter":
            if not (encounter := tx.get(Encounter, post.key)):
                return Card("This encounter is over.")
            if encounter.spot.channel not in (0, post.channel):
                return Card("This encounter is no longer played here.")
            with tx.among(encounter.cast):
                return tracker_card(scenes.tracker(tx, tx.encounter or encounter, audience))
        case "speech":
            speech = tx.get(Speech, post.key)
            return speech_card(speech) if speech else Card("This post was taken back.")
        case "loot":
            found = tx.get(Loot, post.key)
            return loot_card(loot.view(tx, found)) if found else Card("This was taken back.")
        case "party":
            return party_card(scenes.party(tx, audience))


def onlooker(channel: int, place: int) -> Caller:
    """No member, in a server."""
    return Caller(0, 0, -1, channel, channel, place)


class Redraws:
    def __init__(
        self, store: Store, sent: Sent, pictures: Pictures, begin: Callable[[Caller, int], Transaction]
    ) -> None:
        self._store, self._sent, self._pictures, self._begin = store, sent, pictures, begin
        self._due: dict[int, set[Subject]] = {}
        self.tasks: dict[int, asyncio.Task[None]] = {}
        # The tables that have no task yet, and when each must begin. A task takes five times the memory.
        self._queue: OrderedDict[int, float] = OrderedDict()
        self.busy_until = 0.0
        self.closed = False

    def shown(self, tx: Transaction, card: Card, message: int, channel: int, place: int) -> None:
        if card.follows:
            kind, key, unfolded = card.follows
            posts.note(
                self._store,
                tx.table,
                Post(kind, key, message, unfolded, channel, place, tx.now, card.digest()),
            )

    def outdate(self, table: int, subjects: Iterable[Subject]) -> None:
        """Those cards may have changed, and so may all that are in play."""
        if self.closed:
            return
        self._due.setdefault(table, set()).update(subjects)
        self._advance(table)

    def _advance(self, table: int) -> None:
        if table in self._due and table not in self.tasks:
            self._queue.setdefault(table, time.monotonic() + _MOST_DELAY)
        while self._queue and len(self.tasks) < _TABLES_AT_ONCE and not self.closed:
            table, latest = self._queue.popitem(last=False)
            self.tasks[table] = asyncio.create_task(self._catch_up(table, latest))

    async def _catch_up(self, table: int, latest: float) -> None:
        try:
            while (wait := min(self.busy_until, latest) - time.monotonic()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)
            with suppress(Unsaved):
                await self._redraw_all(table, self._due.pop(table))
        except Exception:
            log.exception("The cards of table %d could not be redrawn", table)
        finally:
            del self.tasks[table]
            self._advance(table)

    async def _transaction(self, table: int, channel: int = 0, place: int = 0) -> Transaction:
        while True:
            try:
                return self._begin(onlooker(channel, place), table)
            except NotLoaded:
                await self._store.load(table)

    async def _redraw_all(self, table: int, subjects: set[Subject]) -> None:
        edits: set[asyncio.Task[None]] = set()
        try:
            tx = await self._transaction(table)
            for kind, key in sorted(subjects | in_play(tx)):
                found = posts.showing(self._store, table, kind, key)
                for at, post in enumerate(found):
                    if kind == "party" and tx.now - post.at >= BOARD_SECONDS:
                        posts.forget(self._store, table, post)
                    elif at < len(found) - _MOST_MESSAGES[kind]:
                        edits.add(asyncio.create_task(self._delete(table, post)))
                    elif card := await self._outdated(table, post):
                        edits.add(asyncio.create_task(self._edit(table, post, card)))
                    await asyncio.sleep(0)
                    if len(edits) >= _EDITS_AT_ONCE:
                        _, edits = await asyncio.wait(edits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await asyncio.gather(*edits)

    async def _outdated(self, table: int, post: Post) -> Card | None:
        """The card, if its message may not show it. A reply that is writing there looks again afterwards."""
        tx, message = await self._transaction(table, post.channel, post.place), self._sent[post.message]
        if message.writers:
            return None
        card = drawn(tx, post)
        return card if message.unsure or card.digest() != post.digest else None

    async def _edit(self, table: int, post: Post, card: Card) -> None:
        message, subject = self._sent[post.message], (post.kind, post.key)
        token = message.token
        try:
            await self._store.settle()
            await self._pictures.illustrate(card, table)
            # A reply may have written a newer card there meanwhile.
            if (
                message.writers
                or message.token != token
                or (card.digest() == post.digest and not message.unsure)
            ):
                return
            await self._sent.edit(post.channel, post.message, lambda: messages.edited(card, table))
        except Unsaved:
            return
        except SEND_ERRORS as error:
            log.info("A card could not be redrawn (%s)", describe(error))
            status = error.status if isinstance(error, discord.HTTPException) else None
            if status in (403, 404):
                posts.forget(self._store, table, post)
            elif status == 400:
                # Discord will not take this edit, as in an archived thread. It may take the next.
                message.unsure = False
                self._note(table, post, card)
            elif (failures := message.failures) < _MOST_TRIES:
                message.failures += 1
                asyncio.get_running_loop().call_later(2**failures, self.outdate, table, [subject])
            return
        message.failures = 0
        if message.unsure:
            self.outdate(table, [subject])
        elif message.token in ("", token):
            self._note(table, post, card)

    def _note(self, table: int, post: Post, card: Card) -> None:
        if card.follows:
            posts.note(self._store, table, post._replace(digest=card.digest()))
        else:
            posts.forget(self._store, table, post)

    async def _delete(self, table: int, post: Post) -> None:
        posts.forget(self._store, table, post)
        try:
            await self._sent.delete(post.channel, post.message)
        except SEND_ERRORS as error:
            log.info("A replaced card could not be deleted (%s)", describe(error))
