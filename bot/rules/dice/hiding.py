"""Tells a word that asks for a secret roll from one that only describes the scene."""

import re

from bot.rules.dice.limits import check_length
from bot.rules.dice.source import Source
from bot.rules.dice.tree import Notation
from bot.rules.refusal import Unclear
from bot.rules.typed import fold, one_line
from bot.rules.wording import quoted

HIDING_WORD = r"\b(?:secret(?:ly)?|hidden|private(?:ly)?|blind)\b"
_HIDING = re.compile(HIDING_WORD)
_LAST_EXPLOSION = re.compile(r" (?=![!o]?$)", re.IGNORECASE)
_WORD = re.compile(r"\w[^\s,.:]*")


def hiding_words(request: Notation) -> set[str]:
    """Those that stand straight after the dice, or close a comment of up to two words."""
    found = set()
    for remark in request.remarks:
        if remark.kind == "comment":
            words = _WORD.findall(fold(remark.words))
            for word in words if len(words) <= 2 else words[:1]:
                if match := _HIDING.match(word):
                    found.add(match[0])
    return found


def doubt(text: str, request: Notation) -> Unclear | None:
    """The question to ask about a hiding word anywhere else before a #. Each reading puts it after one."""
    found = [(remark, match) for remark in request.remarks if (match := _HIDING.search(fold(remark.words)))]
    if not found:
        return None
    doubtful = {remark for remark, _ in found}
    moved = [remark for remark in request.remarks if remark.kind != "label" or remark in doubtful]
    dice = Source(text).typed[: request.note_start]
    for remark in reversed(moved):
        dice = f"{dice[: remark.start]} {remark.target} {dice[remark.end :]}"
    # With words after it, a spaced ! would start a comment instead of exploding.
    dice = _LAST_EXPLOSION.sub("", one_line(dice).strip(" ;"))
    note = "; ".join(filter(None, [*(remark.words for remark in moved), request.note]))
    secretly = f"{dice} secret # {note}"
    check_length(secretly)
    return Unclear(
        f"Does {quoted(found[0][1][0])} mean that only you and the narrator should see this roll?",
        [("Roll in secret", secretly), ("Roll openly", f"{dice} # {note}")],
    )
