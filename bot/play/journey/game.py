"""Journey's answers to `bot.play.games.Game`."""

from bot.play.characters.journal import change_armor
from bot.play.journey.luck import reroll, roll_detail, spend
from bot.play.journey.rolls import (
    EXAMPLES,
    answer,
    attack,
    called,
    can_answer,
    foreseen,
    odds,
    other_targets,
    progress,
    settle,
    stake,
    start,
    subject,
    summary,
    vocabulary,
)
from bot.play.journey.sheets import (
    SPENT,
    buy,
    differences,
    nothing,
    outline,
    owes_save,
    rollable,
    scopes,
    status,
    unchanged,
    unworn,
    wearing,
    with_extra,
)
from bot.play.journey.track import (
    actor,
    add_adversaries,
    ambush,
    bearers,
    end_turn,
    join,
    keep_time,
    new_state,
    override,
    override_names,
    tracker_detail,
    victims,
    with_conditions,
    won,
)
from bot.rules.journey.advance import offers
from bot.rules.journey.book import BOOK
from bot.rules.journey.builder import build
from bot.rules.journey.effects import damaged, rest
from bot.rules.journey.request import read_request
from bot.rules.journey.sheet import fitted, with_defaults
from bot.rules.journey.stats import COUNTERS, adjust, create, edit
from bot.rules.journey.ticks import MOST_FIGHTERS

READY_MADE = BOOK.ready_made
ADVERSARIES = list[str]()
SOCIAL = True
SUPPLIES = dict[str, tuple[str, int]]()
read = read_request
new_scene = unchanged
woken = unchanged
after_edit = change_armor
finish = nothing
skip = nothing
welcome = nothing

# fmt: off
__all__ = [
    "ADVERSARIES", "COUNTERS", "EXAMPLES", "MOST_FIGHTERS", "READY_MADE", "SOCIAL", "SPENT", "SUPPLIES",
    "actor", "add_adversaries", "adjust", "after_edit", "ambush", "answer", "attack", "bearers", "build",
    "buy", "called", "can_answer", "create", "damaged", "differences", "edit", "end_turn", "finish", "fitted",
    "foreseen", "join", "keep_time", "new_scene", "new_state", "odds", "offers", "other_targets", "outline",
    "override", "override_names", "owes_save", "progress", "read", "reroll", "rest", "roll_detail",
    "rollable", "scopes", "settle", "skip", "spend", "stake", "start", "status", "subject", "summary",
    "tracker_detail", "unworn", "victims", "vocabulary", "wearing", "welcome", "with_conditions",
    "with_defaults", "with_extra", "woken", "won",
]
# fmt: on
