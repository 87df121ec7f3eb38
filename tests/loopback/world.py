"""Guilds, channels, members and files, and the payloads that describe them to a bot."""

import mimetypes
import time
from dataclasses import dataclass, field, replace
from functools import cached_property

from discord import Permissions

TOKEN = "loopback.not-a-real.token"
APPLICATION_ID = "1100000000000000001"
DISCORD_EPOCH_MS = 1_420_070_400_000
LONG_AGO = "2024-01-01T00:00:00+00:00"
TEXT, DM, THREAD = 0, 1, 11
EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
).value

_last_id = 0


def snowflake():
    """A rising id that carries the real time, as Discord's do."""
    global _last_id
    _last_id = max(_last_id + 1, (time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS) << 22)
    return _last_id


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name.lower(),
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
    }


BOT_USER = user_payload(APPLICATION_ID, "Waystone") | {"bot": True}
MEMBERSHIP = {"roles": [], "joined_at": LONG_AGO, "nick": None, "flags": 0, "deaf": False, "mute": False}


class Guild:
    def __init__(self, name, guild_id=None):
        self.id, self.name = guild_id or snowflake(), name
        self.available = True
        self.channels = []
        self.general = self.channel("general")

    def channel(self, name, parent=None, **app_permissions):
        """Add a text channel, or a thread of `parent`. Keywords change what the bot may do there."""
        granted = Permissions(parent.app_permissions if parent else EVERYDAY)
        granted.update(**app_permissions)
        # Without View Channel, Discord grants nothing else.
        self.channels.append(Channel(snowflake(), name, self, parent, granted.value * granted.view_channel))
        return self.channels[-1]

    @property
    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYDAY), "position": 0}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": "1",
            "member_count": 2,
            "preferred_locale": "en-US",
            "features": [],
            "roles": [everyone],
            "members": [MEMBERSHIP | {"user": BOT_USER}],
            "channels": [channel.payload for channel in self.channels if not channel.parent],
            "threads": [channel.payload for channel in self.channels if channel.parent],
        }


@dataclass(eq=False)
class Channel:
    id: int
    name: str
    guild: Guild | None = None
    parent: Channel | None = None
    app_permissions: int = EVERYDAY

    @cached_property
    def payload(self):
        if not self.guild:
            return {"id": str(self.id), "type": DM}
        shared = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name, "flags": 0}
        if not self.parent:
            return shared | {"type": TEXT, "position": 0, "parent_id": None, "permission_overwrites": []}
        return shared | {
            "type": THREAD,
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "locked": False,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


@dataclass(frozen=True)
class Member:
    """A person in one channel, with the permissions that they have there."""

    id: int
    name: str
    channel: Channel
    permissions: int = EVERYDAY

    def at(self, place):
        """The same person in another channel, or in a guild's first one."""
        return replace(self, channel=place.general if isinstance(place, Guild) else place)

    def in_dm(self):
        # Derived, so that each person always has the same DM.
        return self.at(Channel(self.id ^ 1 << 21, self.name))

    def allowed(self, **flags):
        """The same person with permissions changed, named as in discord.Permissions."""
        permissions = Permissions(self.permissions)
        for name, value in flags.items():
            setattr(permissions, name, value)
        return replace(self, permissions=permissions.value)

    @cached_property
    def user(self):
        return user_payload(self.id, self.name)

    @cached_property
    def membership(self):
        return MEMBERSHIP | {"permissions": str(self.permissions)}

    @cached_property
    def origin(self):
        """The part of an interaction that says who sent it, and from where."""
        guild = self.channel.guild
        shared = {
            "application_id": APPLICATION_ID,
            "version": 1,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload,
            "app_permissions": str(self.channel.app_permissions),
            "locale": "en-US",
            "entitlements": [],
            "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
        }
        if not guild:
            channel = self.channel.payload | {"recipients": [self.user]}
            return shared | {"context": 1, "user": self.user, "channel": channel}
        return shared | {
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
            "guild_locale": "en-US",
            "member": self.membership | {"user": self.user},
        }


@dataclass(eq=False)
class Upload:
    """A file, from a member or from the bot."""

    filename: str
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)

    def payload(self, server_url):
        url = f"{server_url}/cdn/attachments/{self.id}"
        return {
            "id": str(self.id),
            "filename": self.filename,
            "size": len(self.data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(self.filename)[0] or "application/octet-stream",
        }
