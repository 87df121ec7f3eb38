"""Dice that belong to no action."""

import re

from bot.play.audience import the_caller
from bot.play.transaction import Transaction
from bot.rules.dice.hiding import doubt, hiding_words
from bot.rules.dice.notation import parse, read
from bot.rules.dice.roller import Rolled, roll
from bot.rules.dice.source import Source
from bot.rules.refusal import Refusal, Unclear
from bot.store import log
from bot.store.events import DiceRolled

# An action starts with a word, and dice with a die, perhaps after a count, a sum or a word for advantage.
# The repeat is possessive: `disadv` can be split in two ways, and trying both for each is exponential.
_DICE = re.compile(r"(?:adv(?:antage)?|dis|[^a-z]|x)*+d(?:\d|%|f\b)")


def looks_like_dice(text: str) -> bool:
    return bool(_DICE.match(Source(text).folded))


def hides(text: str) -> bool:
    """Whether the text plainly asks for secrecy. In any doubt, `throw` asks and rolls nothing."""
    try:
        words = hiding_words(read(text))
    except Unclear:
        return False
    if "blind" in words:
        raise Refusal("/roll cannot hide dice from their roller. Write “secret”, or put # before a comment.")
    return bool(words)


def throw(tx: Transaction, text: str, *, secret: bool) -> Rolled:
    notation = parse(text)
    if not secret and (unclear := doubt(text, notation)):
        raise unclear
    rolled = roll(notation, tx)
    tx.request, tx.witness = text, tx.member
    tx.record(DiceRolled(summary=rolled.summary, seen="in outline" if secret else "whole"))
    return rolled


def earlier(tx: Transaction, number: int) -> tuple[str, bool]:
    """The text of a logged roll, and whether it was secret."""
    entry = next(log.recent(tx.store, tx.table, number + 1, 1), None)
    if (
        not entry
        or not entry.request
        or entry.characters
        or the_caller(tx).events_of(entry) != [*entry.events]
    ):
        raise Refusal("That roll is not in this table's log. Type it again with /roll.")
    return entry.request, entry.events[0].seen != "whole"
