"""One more process, for pictures, exact odds and downloads. A thread would hold the GIL against commands."""

import asyncio
import multiprocessing
import time
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from bot.cards.card import File, Picture
from bot.replies.worker_main import prepare
from bot.rules.refusal import Refusal

Made = TypeVar("Made")
MOST_WAITING = 16
MOST_PER_MEMBER = 2
PICTURES_KEPT = 64
IDLE_SECONDS = 900


class Worker:
    """Starts on first use, and gives its memory back when it has been idle for a while."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._last_used = 0.0
        self._waiting: list[int] = []
        self._pictures: OrderedDict[str, bytes] = OrderedDict()

    async def _submit(self, job: Callable[[], Made]) -> Made:
        """A dead worker is only noticed by the next job. Jobs change nothing, so that one runs again."""
        try:
            return await self._attempt(job)
        except BrokenProcessPool:
            return await self._attempt(job)

    async def _attempt(self, job: Callable[[], Made]) -> Made:
        self._pool = pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), prepare
        )
        self._last_used = time.monotonic()
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    async def run(self, member: int, job: Callable[[], Made]) -> Made:
        if self._waiting.count(member) >= MOST_PER_MEMBER or len(self._waiting) >= MOST_WAITING:
            raise Refusal("Other charts and downloads are still being made. Try again in a few seconds.")
        self._waiting.append(member)
        try:
            return await self._submit(job)
        finally:
            self._waiting.remove(member)

    async def draw(self, picture: Picture) -> File:
        drawn = self._pictures.pop(picture.name, None) or await self._submit(picture.draw)
        self._pictures[picture.name] = drawn
        if len(self._pictures) > PICTURES_KEPT:
            self._pictures.popitem(last=False)
        return File(picture.name, drawn, picture.alt)

    def retire_if_idle(self) -> None:
        if self._pool and time.monotonic() - self._last_used > IDLE_SECONDS:
            self._pool.shutdown(wait=False)
            self._pool = None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
