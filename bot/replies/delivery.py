"""A reply and all that follows it: announcements, private asides, the ping for a new turn, and redraws."""

import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress

import discord

from bot.cards.card import Card, Follows, Menu, Reply
from bot.cards.waiting import summons_card
from bot.play.audience import everyone
from bot.play.campaign.posts import changed
from bot.play.scenes import clock, waiting
from bot.play.transaction import Caller, Transaction
from bot.replies import messages
from bot.replies.pictures import Pictures
from bot.replies.redraws import Redraws, drawn, onlooker
from bot.replies.response import SEND_ERRORS, Response, describe
from bot.replies.sent import Sent
from bot.store import posts
from bot.store.batch import Post
from bot.store.entries import Entry
from bot.store.records import Encounter, Wait
from bot.store.store import NotLoaded, Store, Unsaved

log = logging.getLogger(__name__)


class Delivery:
    """Only the reply comes before the member sees the result. The rest is best effort."""

    def __init__(
        self, client: discord.Client, store: Store, begin: Callable[[Caller, int], Transaction]
    ) -> None:
        self._client, self._store, self._begin = client, store, begin
        self._sent, self.pictures = Sent(client), Pictures()
        self.redraws = Redraws(store, self._sent, self.pictures, begin)

    async def deliver(
        self, response: Response, reply: Reply, tx: Transaction | None, entry: Entry | None
    ) -> None:
        """There is no transaction if the work was refused."""
        interaction, rewrites = response.interaction, response.rewrites(reply)
        pressed = interaction.message
        # A client sends nothing when the same option is picked again, unless the menu's message has changed.
        menu = pressed if pressed and not rewrites and "values" in (interaction.data or {}) else None
        if menu and isinstance(reply, Card) and menu.flags.ephemeral and not self._sent.token(menu.id):
            response.reset_menu()
        if isinstance(reply, Card) and reply.picture and tx:
            await self.pictures.illustrate(reply, tx.table)
        with self._sent.writing(pressed.id) if pressed and rewrites else nullcontext() as rewritten:
            message = await response.send(reply, entry.number if entry else None)
            if rewritten and not message:
                rewritten.unsure = True
        if tx and isinstance(reply, Card):
            await self._follow(response, tx, reply, message, entry)
        if menu:
            await self._reset(menu, response.table)

    async def _follow(
        self, response: Response, tx: Transaction, card: Card, message: int | None, entry: Entry | None
    ) -> None:
        caller, subjects = tx.caller, changed(tx)
        if message:
            if card.follows or any(isinstance(row, Menu) for row in card.rows):
                self._sent.note_token(message, response.interaction.token)
            self.redraws.shown(tx, card, message, caller.channel, caller.place)
            if entry and not card.private and message != caller.message:
                self._store.link(tx.table, entry.number, message)
        if card.asides and message:
            with suppress(*SEND_ERRORS):
                await response.follow_up(Card("Only you can see this.", card.asides, private=True))
        if card.announcement:
            posted = await self._announce(response, tx, card.announcement, caller, secret=card.private)
            if posted and entry:
                self._store.link(tx.table, entry.number, posted)
        for encounter in clock.turns_begun(tx):
            if not (card.fresh and card.follows == Follows("encounter", encounter.id)):
                await self._ping_turn(response, tx, encounter, secret=card.private)
        if wait := tx.summons:
            await self._summon(response, tx, wait, secret=card.private)
        subjects.update(each.follows[:2] for each in (card, card.announcement) if each and each.follows)
        if subjects or entry or tx.bulk:
            self.redraws.outdate(tx.table, subjects)

    async def _ping_turn(
        self, response: Response, tx: Transaction, encounter: Encounter, *, secret: bool
    ) -> None:
        """An edit notifies no one, so the tracker is posted anew where it is."""
        shown = posts.showing(self._store, tx.table, "encounter", encounter.id)
        spot = encounter.spot if encounter.spot.channel else shown[-1] if shown else tx.caller
        there = onlooker(spot.channel, spot.place)
        with suppress(NotLoaded, Unsaved):
            card = drawn(
                self._begin(there, tx.table),
                Post("encounter", encounter.id, 0, False, there.channel, there.place, tx.now),
            )
            await self._store.settle()
            await self.pictures.illustrate(card, tx.table)
            await self._announce(response, tx, card, there, secret=secret)

    async def _summon(self, response: Response, tx: Transaction, wait: Wait, *, secret: bool) -> None:
        there = onlooker(wait.spot.channel, wait.spot.place)
        with suppress(NotLoaded, Unsaved):
            now = self._begin(there, tx.table)
            card = summons_card(waiting.view(now, wait, everyone(now)), waiting.narrators(now, wait))
            if card.pings and now.narrated < now.now - waiting.NARRATOR_SECONDS:
                now.note_narrator()
                await self._store.settle()
                await self._announce(response, tx, card, there, secret=secret)

    async def _announce(
        self, response: Response, tx: Transaction, card: Card, there: Caller, *, secret: bool
    ) -> int | None:
        """A follow-up names its command. So after a secret one, it is used only for want of a channel."""
        here, secret = there.channel == tx.caller.channel, secret and not tx.caller.message
        try:
            if here and (not secret or (tx.caller.lacking and card.tells_all)):
                message = await response.follow_up(card)
                self._sent.note_token(message, response.interaction.token)
            elif here and tx.caller.lacking:
                return None
            else:
                message = (
                    await self._client.get_partial_messageable(there.channel).send(
                        **messages.new(card, tx.table)
                    )
                ).id
        except SEND_ERRORS as error:
            log.info("An announcement could not be posted (%s)", describe(error))
            return None
        self.redraws.shown(tx, card, message, there.channel, there.place)
        return message

    async def _reset(self, menu: discord.Message, table: int | None) -> None:
        """A public card with a menu follows the table, so a redraw resets it."""
        if not menu.flags.ephemeral:
            self._sent[menu.id].unsure = True
            if table is not None:
                self.redraws.outdate(table, ())
        elif not self._sent[menu.id].writers:
            with suppress(*SEND_ERRORS):
                await self._sent.edit(None, menu.id, lambda: {"view": messages.same_controls(menu)})
