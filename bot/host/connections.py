"""Keeps a connection to Discord open, so that a reply after a pause does not wait for TCP and TLS."""

import asyncio
from contextlib import suppress

import aiohttp
import discord

from bot.replies.response import SEND_ERRORS

# Cloudflare closes a connection after 400 idle seconds, and routers forget one sooner without a word.
# aiohttp uses its oldest connection first, so with a longer time each call would keep a different one open.
KEEP_SECONDS = 60
CALL_SECONDS = 45
_PATIENCE = 10


def connector() -> aiohttp.TCPConnector:
    """As discord.py's own, which closes a connection after 15 idle seconds."""
    return aiohttp.TCPConnector(limit=0, keepalive_timeout=KEEP_SECONDS)


async def keep_warm(client: discord.AutoShardedClient) -> None:
    """Get Gateway Bot is a small read, and spends no login."""
    await client.wait_until_ready()
    while True:
        with suppress(discord.GatewayNotFound, *SEND_ERRORS):
            async with asyncio.timeout(_PATIENCE):
                await client.fetch_session_start_limits()
        await asyncio.sleep(CALL_SECONDS)
