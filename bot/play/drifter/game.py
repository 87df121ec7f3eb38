"""Drifter's answers to `bot.play.games.Game`."""

from bot.play.drifter.boosts import reroll, roll_detail, spend
from bot.play.drifter.calls import answer, called, can_answer, progress, skip, stake, subject
from bot.play.drifter.fights import actor, end_turn, join, keep_time, new_state, won
from bot.play.drifter.hits import finish, victims
from bot.play.drifter.rolls import EXAMPLES, attack, foreseen, odds, read, settle, start, summary, vocabulary
from bot.play.drifter.roster import (
    ADVERSARIES,
    add_adversaries,
    ambush,
    bearers,
    override,
    override_names,
    with_conditions,
)
from bot.play.drifter.sheets import (
    SPENT,
    after_edit,
    buy,
    differences,
    outline,
    owes_save,
    rollable,
    scopes,
    status,
    unworn,
    welcome,
    with_extra,
)
from bot.play.drifter.targets import other_targets
from bot.play.drifter.tracker import tracker_detail
from bot.rules.drifter.advance import offers
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.builder import build
from bot.rules.drifter.condition import damaged, new_scene, rest, wearing, woken
from bot.rules.drifter.fight import MOST_FIGHTERS
from bot.rules.drifter.sheet import fitted, with_defaults
from bot.rules.drifter.stats import COUNTERS, SUPPLIES, adjust, create, edit

READY_MADE = BOOK.ready_made
SOCIAL = False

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
