"""Sends reminders. Each is saved as sent first, so a kill can lose one but never repeat it."""

import logging
from collections.abc import Callable

import discord

from bot.cards.waiting import nudge_card
from bot.play.scenes import waiting
from bot.play.transaction import Caller, Transaction
from bot.replies import messages
from bot.replies.response import SEND_ERRORS, describe
from bot.store import directory
from bot.store.store import NotLoaded, Store

log = logging.getLogger(__name__)


async def remind(
    client: discord.Client, store: Store, begin: Callable[[Caller, int], Transaction], now: float
) -> None:
    for table in directory.due(store, now):
        try:
            tx = begin(Caller(0, 0, -1, 0, 0, 0), table)
        except NotLoaded:
            await store.load(table)
            continue
        due = waiting.reminders(tx)
        store.submit(table, 0, tx.changes, None, {})
        await store.settle()
        for wait, view in due:
            spot = wait.spot
            # Sending wakes an archived thread. If it is locked or deleted, its channel hears instead.
            for channel in dict.fromkeys([spot.channel, spot.place]):
                try:
                    await client.get_partial_messageable(channel).send(
                        **messages.new(nudge_card([view]), table)
                    )
                    break
                except SEND_ERRORS as error:
                    log.info("A reminder could not be posted (%s)", describe(error))
                    if not isinstance(error, discord.HTTPException) or error.status >= 500:
                        break
