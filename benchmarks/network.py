"""A network between a bot and the loopback Discord, with delay, an idle limit and connections that die."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass

# A new connection takes one round trip for TCP and one for TLS 1.3.
SET_UP_TRIPS = 2
# After a pause TCP sends ten packets, and twice as many for each round trip after that.
FIRST_WINDOW = 14_600
# Cloudflare's, in seconds.
IDLE_LIMIT = 400


@dataclass(eq=False)
class Link:
    bot: asyncio.StreamWriter
    used: float
    gateway: bool = False
    # Bytes from the bot since Discord last answered.
    sent: int = 0
    # How it meets the bot's next bytes, if it has died: with a "reset", or with "silence".
    death: str = ""


class Network:
    """Start the bot with `port=network.port`."""

    def __init__(self, discord, round_trip=0):
        self._discord, self.round_trip = discord, round_trip
        self._links, self._tasks, self._skipped = set(), set(), 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self._discord.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for link in self._links:
            link.bot.transport.abort()
        await asyncio.gather(*self._tasks)

    @property
    def kept(self):
        """The living connections for calls."""
        return [link for link in self._links if not (link.gateway or link.death)]

    def skip(self, seconds):
        self._skipped += seconds
        for link in self.kept:
            if self._skipped - link.used >= IDLE_LIMIT:
                link.bot.close()

    async def _carry(self, from_bot, to_bot):
        link, ready = Link(to_bot, self._skipped), time.monotonic() + SET_UP_TRIPS * self.round_trip
        self._links.add(link)
        self._tasks.add(asyncio.current_task())
        from_discord, to_discord = await asyncio.open_connection("127.0.0.1", self._discord.port)

        def upward(data):
            link.gateway |= data.startswith(b"GET /gateway")
            link.used, link.sent = self._skipped, link.sent + len(data)
            if link.death == "reset":
                to_bot.transport.abort()
            trips = 0.5 + int(math.log2(1 + link.sent / FIRST_WINDOW))
            return None if link.death else max(time.monotonic(), ready) + trips * self.round_trip

        def downward(_):
            link.sent = 0
            return time.monotonic() + self.round_trip / 2

        await asyncio.gather(_relay(from_bot, to_discord, upward), _relay(from_discord, to_bot, downward))
        self._links.remove(link)


async def _relay(reader, writer, arrival):
    """`arrival` says when bytes reach the other end, if they do."""
    under_way = asyncio.Queue()

    async def deliver():
        while each := await under_way.get():
            await asyncio.sleep(each[0] - time.monotonic())
            if not writer.is_closing():
                writer.write(each[1])
        writer.close()

    delivering = asyncio.create_task(deliver())
    with suppress(ConnectionError):
        while data := await reader.read(2**16):
            if at := arrival(data):
                under_way.put_nowait((at, data))
    under_way.put_nowait(None)
    await delivering
