"""Journey's answers to `bot.cards.games.Presenter`."""

from bot.cards.journey.events import foretold, worded
from bot.cards.journey.odds import odds_card, outlook
from bot.cards.journey.roll import (
    arithmetic,
    at_stake,
    boost_choice,
    call_terms,
    colour,
    explanation,
    roll_buttons,
    roll_lines,
)
from bot.cards.journey.sheet import extras, kind, possessions, price_list, purse, sheet_lines
from bot.cards.journey.topics import OTHER_WORDS, topics
from bot.cards.journey.tracker import tracker_parts

EXAMPLE = "str, tn 4"
ADJUSTMENT = "hp -3, xp +5"
TIME = "Tick"
CURRENCY = "XP"

# fmt: off
__all__ = [
    "ADJUSTMENT", "CURRENCY", "EXAMPLE", "OTHER_WORDS", "TIME", "arithmetic", "at_stake", "boost_choice",
    "call_terms", "colour", "explanation", "extras", "foretold", "kind", "odds_card", "outlook",
    "possessions", "price_list", "purse", "roll_buttons", "roll_lines", "sheet_lines", "topics",
    "tracker_parts", "worded",
]
# fmt: on
