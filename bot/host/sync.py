"""Keeps Discord's list of commands the same as ours, whoever last changed it."""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from discord import app_commands

from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

Payload = Mapping[str, Any]
_SHARED = ("type", "name", "description", "options")


def _bare(value: Any) -> Any:
    """Discord leaves out some fields that are empty or false, and discord.py fills in others."""
    if isinstance(value, list):
        return [_bare(each) for each in value]
    if isinstance(value, dict):
        return {
            key: _bare(each)
            for key, each in value.items()
            if each is not False and each not in (None, [], {})
        }
    return value.strip() if isinstance(value, str) else value


def _same(ours: Payload, held: app_commands.AppCommand) -> bool:
    payload: Payload = held.to_dict()
    permissions = held.default_member_permissions
    # discord.py reads these lists as if they counted from 1. It shifts each number, and loses a 0.
    places = {"contexts": held.allowed_contexts, "integration_types": held.allowed_installs}
    return (
        all(_bare(ours[key]) == _bare(payload[key]) for key in _SHARED)
        and ours["nsfw"] == held.nsfw
        and ours["default_member_permissions"] == (None if permissions is None else permissions.value)
        and all(
            [number for number in ours[key] if number] == (flags.to_array(offset=1) if flags else [])
            for key, flags in places.items()
        )
    )


def _payloads(tree: app_commands.CommandTree[Any]) -> list[Payload]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def differences(tree: app_commands.CommandTree[Any], held: list[app_commands.AppCommand]) -> str:
    """How Discord's list departs from the tree, in words. Nothing if they are the same."""
    ours = {(each["name"], each["type"]): each for each in _payloads(tree)}
    theirs = {(each.name, each.type.value): each for each in held}
    kinds = {
        "missing": ours.keys() - theirs.keys(),
        "changed": {key for key in ours.keys() & theirs.keys() if not _same(ours[key], theirs[key])},
        "not Waystone's": theirs.keys() - ours.keys(),
    }
    return "; ".join(
        f"{kind}: {', '.join(f'/{name}' for name, _ in sorted(keys))}" for kind, keys in kinds.items() if keys
    )


def _faults(text: str, commands: list[Payload]) -> Iterator[str]:
    """Discord points at a field by position, as `In 3.options.0.description: Too long`."""
    for line in text.splitlines():
        if found := re.fullmatch(r"In (\d+(?:\.options\.\d+)*)\.?(\S*): (.*)", line):
            names, siblings = [], commands
            for index in map(int, found[1].split(".options.")):
                names.append(siblings[index]["name"])
                siblings = siblings[index].get("options", [])
            yield f"/{' '.join(names)}{found[2] and f', its {found[2]}'}: {found[3]}"
        else:
            yield line


async def sync(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Returns each command's id."""
    if difference := differences(tree, held := await tree.fetch_commands()):
        try:
            held = await tree.sync()
        except app_commands.CommandSyncFailure as error:
            faults = "\n  ".join(_faults(error.text, _payloads(tree)))
            raise Refusal(f"Discord rejected the commands, and keeps its old list. {faults}") from None
        log.info("Synced the commands (%s)", difference)
    return {each.name: each.id for each in held}
