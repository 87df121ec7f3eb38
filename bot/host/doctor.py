"""`waystone doctor`: checks an installation without changing it."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import discord
from discord import app_commands

from bot.client import Waystone, invite_link
from bot.host.disks import temporary_disk
from bot.host.serve import plain_errors, token_of
from bot.host.sync import differences
from bot.replies.callers import PERMISSIONS, names_of
from bot.replies.worker import Worker
from bot.rules.refusal import Refusal
from bot.settings import HostSettings
from bot.store import backups
from bot.store.database import Unusable, examine, migrations, parts, require_sqlite
from bot.store.reading import unreadable
from bot.store.startup import is_new

# A check yields a problem to carry on after it, and raises one to stop.
Finding = str | Refusal
SCOPES = ("applications.commands", "bot")


def _disk(settings: HostSettings) -> Iterator[str]:
    if not settings.disk_is_durable and (problem := temporary_disk(settings.database)):
        raise Refusal(problem)
    folder = next(each for each in settings.database.resolve().parents if each.exists())
    if not os.access(folder, os.W_OK):
        raise Refusal(f"{folder} cannot be written to. Point WAYSTONE_DATABASE elsewhere.")
    yield f"Settings are valid, and the database is {settings.database}."


def _require_private(files: list[Path]) -> None:
    for file in files:
        if sys.platform != "win32" and file.stat().st_mode & 0o077:
            raise Refusal(f"Other users can read {file}. Run: chmod 600 {file}")


def _database(settings: HostSettings) -> Iterator[str]:
    path = settings.database
    require_sqlite()
    if is_new(path):
        yield "There is no database yet; the first start makes it."
        return
    version = examine(path)
    _require_private(parts(path))
    yield f"The database is sound: format {version}, {path.stat().st_size / 1e6:.1f} MB."
    if version == len(migrations()) and (lost := list(unreadable(path))):
        raise Refusal(
            f"{len(lost)} record(s) cannot be read, and their tables play on without them: "
            f"{', '.join(lost[:20])}. "
            "If a rule file was edited, put it back. Otherwise a backup may hold them whole."
        )


def _backups(settings: HostSettings) -> Iterator[str]:
    found = backups.backups(settings.database)
    if not found and not settings.database.exists():
        yield "There is nothing to back up yet."
        return
    if not found or (age := backups.age(settings.database, found[-1])) > 2 * backups.DAY:
        raise Refusal("There is no backup from the last two days. Run: waystone backup")
    if age < -backups.DAY:
        raise Refusal("The newest backup is dated in the future. Check the clock, then run: waystone backup")
    examine(found[-1])
    _require_private(found)
    yield f"The newest of {len(found)} backup(s) is sound: {found[-1]}"


async def _application(token: str) -> tuple[discord.AppInfo, list[app_commands.AppCommand]]:
    """Not through Waystone's own client, whose login opens the database and syncs the commands."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        application = client.application or await client.application_info()
        return application, await app_commands.CommandTree(client).fetch_commands()


def _endpoint(application: discord.AppInfo) -> Finding:
    if application.interactions_endpoint_url:
        return Refusal(
            "An Interactions Endpoint URL is set, so no command reaches the bot. Clear it in the "
            "Developer Portal."
        )
    return "No Interactions Endpoint URL is set."


def _install(application: discord.AppInfo) -> Finding:
    """Discord's own Add App button asks for these, whatever our invite link does."""
    guild = application.guild_integration_config
    if application.user_integration_config and not guild:
        return Refusal(
            "No server can add the bot. Tick Guild Install under Installation in the Developer Portal."
        )
    defaults = (guild and guild.oauth2_install_params) or application.install_params
    if application.custom_install_url or not defaults:
        return "Discord's default install settings are not in use."
    lacking = [f"the scope {scope}" for scope in SCOPES if scope not in defaults.scopes]
    if not defaults.permissions.administrator:
        lacking += names_of(PERMISSIONS & ~defaults.permissions)
    if lacking:
        return Refusal(
            f"Add App would install the bot without {', '.join(lacking)}. In the Developer Portal, add them "
            "under Installation, Default Install Settings, Guild Install."
        )
    return "The default install settings have the scopes and permissions that the bot needs."


def _commands(
    settings: HostSettings, application: discord.AppInfo, held: list[app_commands.AppCommand]
) -> Finding:
    if not held and not settings.database.exists():
        return "Discord has no commands yet; the first start sends them."
    client = Waystone(settings.database, Worker(), settings.burst)
    asyncio.run(client.add_cogs())
    client.allow_installs(application)
    if difference := differences(client.tree, held):
        return Refusal(
            f"Discord's commands are not this version's ({difference}). Stop any other program that uses "
            "this token, and restart the bot."
        )
    return f"Discord has all {len(held)} commands."


def _discord(settings: HostSettings) -> Iterator[Finding]:
    with plain_errors():
        application, held = asyncio.run(_application(token_of(settings)))
    yield f"Discord accepts the token. Invite the bot: {invite_link(application.id)}"
    yield _endpoint(application)
    yield _install(application)
    yield _commands(settings, application, held)


def _findings(settings: HostSettings) -> Iterator[str | Exception]:
    checks: list[Callable[[HostSettings], Iterator[Finding]]] = [_disk, _database, _backups, _discord]
    for check in checks:
        try:
            yield from check(settings)
        except (Refusal, Unusable, OSError) as problem:
            yield problem


def diagnose(settings: HostSettings) -> bool:
    """Prints each finding, and returns whether all is well."""
    well = True
    for finding in _findings(settings):
        ok = isinstance(finding, str)
        print(f"{'ok' if ok else 'FAIL':6}{finding}")
        well &= ok
    return well
