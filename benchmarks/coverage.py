"""Everything that a member can send, read from the product, and which of it an interaction is."""

import ast
from importlib.resources import files

import bot.client  # noqa: F401  (importing the cogs fills ROUTES)
from benchmarks.controls import parts
from bot.replies.router import ROUTES
from bot.rules.drifter.roll import STAY_CONSCIOUS_SKILLS
from tests.loopback.inputs import GROUP, SUBCOMMAND
from tests.loopback.interaction import AUTOCOMPLETE


class Uncovered(Exception):
    """The product holds something that the evening never does."""


def subject(interaction):
    data = interaction.data
    if "custom_id" in data:
        route, *arguments = parts(data["custom_id"])
        return f"[roll {arguments[-1].partition('-')[0]}]" if route == "roll" else f"[{route}]"
    path = f"/{data['name']}"
    while (options := data.get("options")) and options[0]["type"] in (SUBCOMMAND, GROUP):
        data = options[0]
        path += f" {data['name']}"
    if interaction.type == AUTOCOMPLETE:
        return f"{path} <{next(option['name'] for option in options if option.get('focused'))}>"
    return path


def _commands(definitions, prefix="/"):
    for each in definitions:
        path, options = prefix + each["name"], each.get("options", [])
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            yield from _commands(options, f"{path} ")
        else:
            yield path
            yield from (f"{path} <{option['name']}>" for option in options if option.get("autocomplete"))


def _roll_verbs():
    """No list of them exists, so they are read from each `offer(label, verb)` that makes a roll's button."""
    yield from STAY_CONSCIOUS_SKILLS
    sources = (file for package in ("bot.cards", "cogs") for file in files(package).iterdir())
    for source in (file for file in sources if file.name.endswith(".py")):
        for node in ast.walk(ast.parse(source.read_bytes())):
            match node:
                case ast.Call(ast.Name("offer") | ast.Attribute(attr="offer"), [_, verb, *_]):
                    start = verb.values[0] if isinstance(verb, ast.JoinedStr) else verb
                    if isinstance(start, ast.Constant):
                        yield start.value.partition("-")[0]


def require_all(discord, exercised):
    """The commands are the ones that the running bot registered."""
    wanted = {
        *_commands(discord.rest.commands[None]),
        *(f"[{route}]" for route in ROUTES if route != "roll"),
        *(f"[roll {verb}]" for verb in _roll_verbs()),
    }
    if missing := wanted - set(exercised):
        raise Uncovered(f"benchmarks/evening has no step for {', '.join(sorted(missing))}")
    return len(wanted)
