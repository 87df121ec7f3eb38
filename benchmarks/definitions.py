"""The commands and options that the bot registered with Discord."""

from tests.loopback.inputs import GROUP, OPTION_TYPES, SUBCOMMAND

LONGEST_OPTION = 6000


def commands(definitions, prefix=""):
    """The options of each command, by its path and then by name."""
    found = {}
    for each in definitions:
        path, options = prefix + each["name"], each.get("options", [])
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            found |= commands(options, f"{path} ")
        else:
            found[path] = {option["name"]: option for option in options}
    return found


def is_typed(option):
    return option["type"] == OPTION_TYPES[str] and not option.get("choices")


def longest(option):
    return option.get("max_length") or LONGEST_OPTION
