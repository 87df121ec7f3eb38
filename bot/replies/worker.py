"""One more process, for large odds and downloads. A thread would hold the GIL against commands."""

import asyncio
import atexit
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from bot.replies.turns import Turns
from bot.replies.worker_main import serve
from bot.rules.refusal import Refusal

MOST_WAITING = 64
MOST_PER_MEMBER = 2
# For one job, in seconds.
DEADLINE = 20
IDLE_SECONDS = 900


def _exchange(connection: Connection, job: Callable[[], Any]) -> Any:
    connection.send(job)
    return connection.recv()


class Worker:
    """Starts on first use, and gives its memory back when it has been idle for a while."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._last_used, self._closed = 0.0, False
        self._waiting: list[int] = []
        self._turns = Turns()
        atexit.register(self.close)

    async def run[Made](self, member: int, table: int, job: Callable[[], Made]) -> Made:
        if self._waiting.count(member) >= MOST_PER_MEMBER or len(self._waiting) >= MOST_WAITING:
            raise Refusal("Other charts and downloads are still being made. Try again in a few seconds.")
        self._waiting.append(member)
        try:
            async with self._turns.take(table):
                try:
                    made: Made | Exception = await self._attempt(job)
                except EOFError, ConnectionError:
                    # A dead worker is only noticed by the next job. Jobs change nothing, so it runs again.
                    made = await self._attempt(job)
        finally:
            self._waiting.remove(member)
        if isinstance(made, Exception):
            raise made
        return made

    async def _attempt(self, job: Callable[[], Any]) -> Any:
        if self._closed:
            raise Refusal("Waystone is restarting. Try again in a minute.")
        if not self._running:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=serve, args=(theirs,))
                process.start()
            self._running = process, ours
        self._last_used = time.monotonic()
        try:
            async with asyncio.timeout(DEADLINE):
                return await asyncio.to_thread(_exchange, self._running[1], job)
        except BaseException as error:
            self._kill()
            if isinstance(error, TimeoutError):
                raise Refusal(
                    f"That took over {DEADLINE} seconds, so I stopped. Ask for less, or try again."
                ) from None
            raise

    def _kill(self) -> None:
        if self._running:
            self._running[0].kill()
            self._running = None

    def retire_if_idle(self) -> None:
        if time.monotonic() - self._last_used > IDLE_SECONDS:
            self._kill()

    def close(self) -> None:
        """Whoever is waiting is told of the restart."""
        self._closed = True
        self._kill()
