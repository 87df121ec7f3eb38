"""Shares something that does one job at a time, so that no table can crowd out another."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Turns:
    """Each table has one place in the queue, however many jobs it has waiting."""

    def __init__(self) -> None:
        self._tables: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def take(self, table: int) -> AsyncIterator[None]:
        own = self._tables.setdefault(table, asyncio.Lock())
        async with own, self._queue:
            yield
