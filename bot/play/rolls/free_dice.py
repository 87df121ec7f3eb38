"""Dice that belong to no action."""

import re

from bot.play.transaction import Transaction
from bot.rules.dice.hiding import doubt, hiding_words
from bot.rules.dice.notation import parse, read
from bot.rules.dice.roller import Rolled, roll
from bot.rules.dice.source import Source
from bot.rules.refusal import Refusal, Unclear
from bot.store import log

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


def as_comparison(text: str) -> str:
    """The notation reads `tn 9` and `vs 9` itself."""
    return text


def throw(tx: Transaction, text: str, secret: bool) -> Rolled:
    request = parse(text)
    if not secret and (unclear := doubt(text, request)):
        raise unclear
    rolled = roll(request, tx)
    tx.request, tx.witness = text, tx.member
    tx.tell(f"Rolled {rolled.summary}", cover="Rolled dice in secret." if secret else "")
    return rolled


def earlier(tx: Transaction, number: int) -> tuple[str, bool]:
    """The text of a logged roll, and whether it was secret."""
    entry = next(log.recent(tx.store, tx.table, number + 1, 1), None)
    if not entry or not entry.request or entry.characters or entry.hidden_from(tx.member, tx.narrator):
        raise Refusal("That roll is not in this table's log. Type it again with /roll.")
    return entry.request, bool(entry.cover)
