"""Draws the pictures that play waits for. They are small, so they take a thread, behind no long job."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.cards.card import Card, File
from bot.replies.turns import Turns

log = logging.getLogger(__name__)

PATIENCE = 1.0
PICTURES_KEPT = 8


class Pictures:
    def __init__(self) -> None:
        self._turns = Turns()
        # Always the same one, since each thread keeps the memory of the images that it has drawn.
        self._thread = ThreadPoolExecutor(1)
        self._drawn: OrderedDict[str, bytes] = OrderedDict()

    async def make[Made](self, table: int, job: Callable[[], Made]) -> Made:
        async with self._turns.take(table):
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def illustrate(self, card: Card, table: int) -> None:
        """The text says all that a picture does, so the card goes out without one that is late or fails."""
        if not (picture := card.picture):
            return
        try:
            if picture.name not in self._drawn:
                async with asyncio.timeout(PATIENCE):
                    self._drawn[picture.name] = await self.make(table, picture.draw)
        except Exception as error:
            log.log(
                logging.INFO if isinstance(error, TimeoutError) else logging.ERROR,
                "A picture was not drawn",
                exc_info=error,
            )
            card.picture = None
            return
        self._drawn.move_to_end(picture.name)
        card.file = File(picture.name, self._drawn[picture.name], picture.alt)
        if len(self._drawn) > PICTURES_KEPT:
            self._drawn.popitem(last=False)
