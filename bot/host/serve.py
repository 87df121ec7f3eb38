"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.client import Waystone, invite_link
from bot.host.connections import connector, keep_warm
from bot.host.couriers import WithCouriers
from bot.host.disks import temporary_disk
from bot.host.housekeeping import keep_house
from bot.replies.response import describe
from bot.replies.worker import Worker
from bot.rules.refusal import Refusal
from bot.settings import HostSettings
from bot.store.startup import claimed

log = logging.getLogger(__name__)

_REJECTED = "Discord rejected DISCORD_TOKEN. Reset the token in the Developer Portal, under Bot."
_AUTHENTICATION_FAILED = 4004
_JOB_SECONDS = 2


class DiscreetFormatter(logging.Formatter):
    """Gives an error's type and stack but not its text, which can quote what a member typed."""

    def formatException(self, ei: Any) -> str:
        lines: list[str] = []
        seen: list[BaseException] = []
        error: BaseException | None = ei[1]
        while error and error not in seen:
            seen.append(error)
            lines += ["Caused by:\n"] * bool(lines) + traceback.format_tb(error.__traceback__)
            # The worker's stack comes as the text of a cause.
            lines += re.findall(r'^  File ".+", line \d+, in \S+\n', str(error), re.MULTILINE)
            code = getattr(error, "sqlite_errorname", None) or getattr(error, "errno", None)
            if isinstance(error, discord.HTTPException):
                code = describe(error)
            lines.append(f"{type(error).__name__}{f' ({code})' if code else ''}\n")
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()


def token_of(settings: HostSettings) -> str:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise Refusal(
            "DISCORD_TOKEN is not set. Put your bot's token in it or in .env, or try: waystone demo"
            + (". Rename .env.txt to .env" if Path(".env.txt").exists() else "")
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise Refusal("DISCORD_TOKEN holds a space or a character that no token has. Paste it again.")
    return token


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(_REJECTED) from None
    except discord.GatewayNotFound:
        raise Refusal("Discord would not say where its gateway is. Try again in a few minutes.") from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise Refusal(_REJECTED) from None
        raise Refusal(f"Discord closed the connection for good, with code {error.code}.") from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord answered with an error: {error}") from None
    except aiohttp.ClientConnectorCertificateError as error:
        reason = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Refusal(
            f"Python does not trust the certificate offered for Discord ({reason}). On macOS, run "
            "Install Certificates.command in Python's folder under Applications. Elsewhere, install the "
            "system's ca-certificates. Also check the clock, and whether an antivirus or firewall inspects "
            "HTTPS; if so, point SSL_CERT_FILE at its certificate."
        ) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Refusal(f"Discord cannot be reached. Check the network. ({type(error).__name__})") from None


def serve(settings: HostSettings) -> None:
    """Everything that can be checked offline is checked before logging in."""
    token = token_of(settings)
    if not settings.disk_is_durable and (problem := temporary_disk(settings.database)):
        raise Refusal(problem)
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Never DEBUG: discord.py would log addresses that hold interaction tokens.
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if sys.platform == "win32":
        run = asyncio.run
    else:
        from uvloop import run
    with claimed(settings.database), plain_errors():
        run(_until_stopped(settings, token))


async def _until_stopped(settings: HostSettings, token: str) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.is_set() or loop.call_soon_threadsafe(stop.set))
    worker = Worker()
    async with WithCouriers(
        settings.database, worker, settings.burst, daily_mb=settings.daily_mb, connector=connector()
    ) as client:
        running = asyncio.create_task(_connect(client, token))
        chores = keep_house(client), keep_warm(client), client.keep_relieving(token)
        others = [asyncio.create_task(each) for each in (stop.wait(), *chores)]
        try:
            await asyncio.wait([running, others[0]], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            stop.set()
            for task in others:
                task.cancel()
            if not client.shards:
                # Still logging in, and so perhaps about to open the database.
                running.cancel()
                await asyncio.wait([running])
            # A job that is still running then may be hung, and its member is better told of the restart.
            loop.call_later(_JOB_SECONDS, worker.close)
            await client.finish()
            # discord.py swallows a cancellation while it reconnects, and carries on unless it is closed.
            await client.close()
            running.cancel()
            await asyncio.gather(running, *others, return_exceptions=True)
            worker.close()
    log.info("Stopped")


async def _connect(client: Waystone, token: str) -> None:
    await client.login(token)
    log.info("Database: %s", client.database)
    log.info("Invite the bot: %s", invite_link(client.application_id or 0))
    await client.spare_logins()
    # What start-up made lives for ever, so the collector need not keep looking at it.
    gc.freeze()
    # At the default of 2,000 it keeps examining commands that are only waiting for their commit, and a crowd
    # of those holds over 10,000 objects. The second number keeps the next generation, and its pause, small.
    gc.set_threshold(25_000, 3)
    # The loop waits this long for a thread that is drawing, and a commit for the loop. Python's own is 5 ms.
    sys.setswitchinterval(0.0005)
    await client.connect()
