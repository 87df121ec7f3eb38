"""What topics of `/rules` are made of, and those that are about the bot rather than a game."""

from collections.abc import Iterable, Mapping

from bot.rules.house import Ruling
from bot.rules.values import Source, title
from bot.rules.wording import listed


def ruling(source: Source, text: str) -> Ruling:
    return Ruling(source=source, text=text)


def contents(source: Source, keys: Iterable[str]) -> Ruling:
    return ruling(source, f"{listed(map(title, keys), 'and')}. Each has a topic of its own.")


def leading(words: Mapping[str, str]) -> dict[str, str]:
    """From each topic's other names, separated by commas, to the topic of each name."""
    return {word: topic for topic, names in words.items() for word in names.split(", ")}


BOT_TOPICS = {
    "free dice": "/roll throws any dice, such as d20+5, 4d6kh3 or 6x 3d6!. Put # before a comment.",
    "odds": "/odds gives the exact chances of an action or of any dice, and rolls nothing.",
    "keep": "Keep closes a roll, as rolling again does. Damage, crafting, XP and points are settled then.",
    "amend": "For a wrong cost, tap More and then Amend cost. The die stays and the difference is settled.",
    "undo": "/undo shows your last change and takes it back. A narrator can Void a roll, under More.",
    "secrets": "The roller and the narrators see a secret roll, and only narrators a blind one, until "
    "Reveal. Look shows you what you may see.",
    "calls": "A narrator calls for rolls with /ask, and each player taps Roll. Close ends the call.",
    "narrator": "Members with Manage Server narrate, and /table narrator appoints others.",
    "house rules": "Our own rulings, where a game's text is silent. /table rules lists their numbers.",
    "gear": "A sheet's Gear page lists items, talents, saved actions and notes. /character changes them.",
    "log": "/log is the table's record of rolls and changes.",
    "party": "/party shows the table's characters at a glance.",
}
BOT_WORDS = leading(
    {
        "free dice": "dice, roll",
        "odds": "chances",
        "keep": "open roll, if kept, closed",
        "amend": "amend cost",
        "undo": "void",
        "secrets": "hidden, blind, reveal, look",
        "calls": "ask",
        "narrator": "gm, dm",
        "gear": "items, inventory, notes, saved actions, sheet",
    }
)
