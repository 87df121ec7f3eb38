"""Everything that a member can send, listed by the product, and which of it an interaction is."""

from itertools import chain

import bot.client  # noqa: F401  (importing the cogs fills PRESSES)
from benchmarks import definitions
from bot.cards.press import PRESSES
from bot.replies.router import press_in
from tests.loopback.inputs import GROUP, SUBCOMMAND
from tests.loopback.interaction import AUTOCOMPLETE


class Uncovered(Exception):
    """The product holds something that the evening never does."""


def subject(interaction):
    data = interaction.data
    if "custom_id" in data:
        return f"[{type(press_in(data)).__name__}]"
    path = f"/{data['name']}"
    while (options := data.get("options")) and options[0]["type"] in (SUBCOMMAND, GROUP):
        data = options[0]
        path += f" {data['name']}"
    if interaction.type == AUTOCOMPLETE:
        return f"{path} <{next(option['name'] for option in options if option.get('focused'))}>"
    return path


def commands(discord):
    """The command tree that the running bot registered, and its autocompletes."""
    found = set()
    for path, options in definitions.commands(discord.rest.commands[None]).items():
        completed = (name for name, option in options.items() if option.get("autocomplete"))
        found |= {f"/{path}", *(f"/{path} <{name}>" for name in completed)}
    return found


def require_all(discord, exercised):
    wanted = commands(discord) | {f"[{kind.__name__}]" for kind in chain(*PRESSES.values())}
    if missing := wanted - set(exercised):
        raise Uncovered(f"benchmarks/evening has no step for {', '.join(sorted(missing))}")
    return len(wanted)
