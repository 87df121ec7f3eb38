"""What the running bot does by the clock: reminders, backups, and purging servers that removed it."""

import asyncio
import logging

from bot.client import Waystone
from bot.replies.reminders import remind
from bot.store import backups, retention
from bot.store.database import Unusable

log = logging.getLogger(__name__)

HOUR = 3600
FLUSH_SECONDS = 10


async def keep_house(client: Waystone) -> None:
    await client.wait_until_ready()
    while True:
        for chore in (back_up, purge_departed):
            try:
                await chore(client)
            except Exception:
                log.exception("Housekeeping failed, and will be tried again in an hour")
        for _ in range(HOUR // FLUSH_SECONDS):
            await asyncio.sleep(FLUSH_SECONDS)
            client.worker.retire_if_idle()
            if client.store:
                client.store.flush()
            try:
                # A courier is kept until the tasks that have used it end, and this one never does.
                await asyncio.create_task(send_reminders(client))
            except Exception:
                log.exception("Reminders could not be sent")


async def send_reminders(client: Waystone) -> None:
    if client.store:
        await remind(client, client.store, client.dispatcher.begin, client.clock())


async def back_up(client: Waystone) -> None:
    try:
        await asyncio.to_thread(backups.rotate, client.database)
    except (Unusable, OSError) as error:
        log.error("No backup was made: %s", error)


async def purge_departed(client: Waystone) -> None:
    """Also catches removals that happened while the bot was down.

    discord.py's own list keeps a server that left between two gateway sessions, so Discord is asked. It does
    not promise to list a server that is in an outage, so those are taken from the gateway.
    """
    if client.store is None:
        return
    absences = client.dispatcher.absences
    known = await asyncio.to_thread(retention.guilds_with_data, client.database)
    if not known and not absences.guilds:
        return
    present = {guild.id async for guild in client.fetch_guilds(limit=None, with_counts=False)}
    present |= {guild.id for guild in client.guilds if guild.unavailable}
    for guild in known - present - absences.guilds.keys():
        absences.note_departure(guild, client.clock())
        log.warning("Server %d no longer has the bot. Its data goes in %d days", guild, retention.PURGE_DAYS)
    for guild in list(absences.guilds):
        if guild in present:
            absences.note_return(guild)
        elif (
            (absence := absences.guilds.get(guild))
            and absence.is_over(client.clock())
            and await absences.purge(guild)
        ):
            log.info("Purged server %d, which has been without the bot and unused for too long", guild)
    await client.store.settle()
