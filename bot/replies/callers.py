"""Who an interaction is from and where, in terms that play understands."""

from functools import lru_cache, partial

import discord

from bot.play.transaction import Caller
from bot.rules.refusal import Refusal

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_FOR_ONE = (
    "action", "boost", "sheet", "character", "adjust", "condition", "undo",
    "roll", "odds", "rules", "help", "privacy",
)  # fmt: skip
_MANAGES_SERVER = discord.Permissions(manage_guild=True, administrator=True).value
_MANAGES_CHANNEL = discord.Permissions(manage_channels=True, administrator=True).value


def names_of(permissions: discord.Permissions) -> tuple[str, ...]:
    """As Discord's settings show them. discord.py lists View Channel by its old name."""
    held = (name.replace("read_messages", "view_channel") for name, value in permissions if value)
    return tuple(name.replace("_", " ").title().replace(" In ", " in ") for name in held)


@lru_cache(maxsize=64)
def _lacking(held: int, *, in_thread: bool) -> tuple[str, ...]:
    lacking = PERMISSIONS & ~discord.Permissions(held)
    lacking.update(**{"send_messages" if in_thread else "send_messages_in_threads": False})
    return names_of(lacking)


def _readable(member: discord.Member | discord.User) -> set[int]:
    """Discord does not say who is in a private thread, so none counts."""
    if not isinstance(member, discord.Member):
        return set()
    channels = {each.id for each in member.guild.channels if each.permissions_for(member).view_channel}
    return channels | {
        each.id for each in member.guild.threads if each.parent_id in channels and not each.is_private()
    }


def _is_guest(interaction: discord.Interaction) -> bool:
    """Whether the bot is here only through a member's own install, and so has nothing but this reply."""
    if interaction.is_guild_integration() or interaction.context.dm_channel:
        return False
    origin = interaction.message and interaction.message.interaction_metadata
    return interaction.is_user_integration() or bool(origin and origin.is_user_integration())


def check_guest(interaction: discord.Interaction) -> None:
    if not interaction.is_user_integration():
        raise Refusal("That card is from another member's own Waystone, so only they can use it.")
    command = interaction.command
    if command and command.qualified_name.partition(" ")[0] not in _FOR_ONE:
        raise Refusal(
            "That needs a shared table, and here you play from your own. Someone with Manage Server can add "
            "Waystone to this server: tap its name, and then Add App."
        )


def caller_of(interaction: discord.Interaction) -> Caller:
    channel, pressed, permissions = interaction.channel, interaction.message, interaction.permissions.value
    here = home = place = interaction.channel_id or 0
    if isinstance(channel, discord.Thread):
        home, place = channel.parent_id, here if channel.is_private() else channel.parent_id
    if _is_guest(interaction):
        return Caller(
            interaction.id,
            interaction.user.id,
            None,
            here,
            home,
            place,
            message=pressed.id if pressed else None,
            in_private=bool(pressed and pressed.flags.ephemeral),
            name=interaction.user.display_name,
            lacking=names_of(PERMISSIONS),
            guest=True,
        )
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.guild_id,
        here,
        home,
        place,
        manages_server=bool(permissions & _MANAGES_SERVER),
        manages_channel=bool(permissions & _MANAGES_CHANNEL),
        message=pressed.id if pressed else None,
        in_private=bool(pressed and pressed.flags.ephemeral),
        name=interaction.user.display_name,
        lacking=_lacking(interaction.app_permissions.value, in_thread=home != here)
        if interaction.guild_id
        else (),
        readable=partial(_readable, interaction.user),
    )
