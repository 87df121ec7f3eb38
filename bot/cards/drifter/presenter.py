"""Drifter's answers to `bot.cards.games.Presenter`."""

from bot.cards.drifter.events import foretold, worded
from bot.cards.drifter.odds import odds_card, outlook
from bot.cards.drifter.roll import (
    arithmetic,
    at_stake,
    boost_choice,
    call_terms,
    colour,
    explanation,
    roll_buttons,
    roll_lines,
)
from bot.cards.drifter.sheet import extras, kind, possessions, price_list, sheet_lines
from bot.cards.drifter.topics import OTHER_WORDS, topics
from bot.cards.drifter.tracker import tracker_parts
from bot.rules.drifter.advance import money

EXAMPLE = "lift, cost 2"
ADJUSTMENT = "energy -2, health +1"
TIME = "Round"
CURRENCY = "bits"
purse = money

# fmt: off
__all__ = [
    "ADJUSTMENT", "CURRENCY", "EXAMPLE", "OTHER_WORDS", "TIME", "arithmetic", "at_stake", "boost_choice",
    "call_terms", "colour", "explanation", "extras", "foretold", "kind", "odds_card", "outlook",
    "possessions", "price_list", "purse", "roll_buttons", "roll_lines", "sheet_lines", "topics",
    "tracker_parts", "worded",
]
# fmt: on
