"""Tells a comment from a mistake in the dice."""

import re
from typing import NamedTuple

from bot.rules.dice.source import Source
from bot.rules.refusal import Refusal

VERSUS = r"(?:vs\.?|versus|against) ?"
TARGET_NAME = rf"(?:{VERSUS})?(?:tn|dc|ac) ?[:=]? ?"

_LEAD = re.compile(r"[.,:?! ]*")
# The dialects' modifiers, whether or not they are rolled here.
_MODIFIER = r"(?: k[hlm]? | [dp][hl] | r[orag]? | m[ia] | i(?:e|rg?)? | tl? | c[sf] | ds | [bef] )"
_FLAG = r"(?: [a-z] | s[ad] | ul | nr | km | rg | irg | cpr | gbs? | hs[hkn] | mnm | ww )"
_OPENS_AS_NOTATION = re.compile(
    rf"""
      [-+*/^%=<>)\[\]{{}}|&\\~] | \(\W*\d
    | (?!\d*d\d) [a-z]{{1,3}}\d | d\d+$
    | (?: [kdp][hl]? | r[ora]? | m[ia] | i[er] | [ftx] | min | max )\ \d
    | (?:keep|drop)\ (?:the\ )?(?:high|low|best|worst) | explod(?:e|ing)$
    | (?: [kd][hl] | p[hl] | i[er] ) \b
    | {_FLAG} (?: \ ?! | $ | \ (?:{_FLAG}$|{_MODIFIER}\d) )
    """,
    re.VERBOSE,
)
_HOLDS_NOTATION = re.compile(
    rf"""
      (?<![a-z]) (?: \d{{0,4}}d[\d%] | \d{{1,4}}df )
    | [-+*/^=<>]\ ?\(?\d | !\d
    | (?<![a-z])(?:
          (?:dis)?adv(?:antage)?(?![a-z]) | dis(?![a-z])
        | {_MODIFIER}\d | (?:k[hl]|d[hl])\b | [kx]\ ?\d
        | (?:plus|minus|times|divided\ by|keep|drop|reroll)\ \d
        | (?:keep|drop)\ (?:the\ )?(?:highest|lowest|best|worst)
        | (?:vs\.?|versus|against)\ ?\d+\W*$
    )
    """,
    re.VERBOSE,
)
_TARGET = re.compile(rf"\b{TARGET_NAME}([0-9]+)\b(?![.,][0-9])")


class Comment(NamedTuple):
    words: str
    # A number to meet that was named among the words, as in `stealth dc 15`, and how it was typed.
    target: int | None = None
    target_text: str = ""


def read_comment(source: Source, start: int, end: int) -> Comment:
    """The words left after a roll, unless they could have been meant to change it."""
    text = source.folded[start:end].rstrip()
    lead = match.group() if (match := _LEAD.match(text)) else ""
    words, first = text[len(lead) :], start + len(lead)
    if not words:
        return Comment("")
    spaced = source.folded[start - 1] == " "
    if not (spaced or " " in lead) or (words[0].isnumeric() and "!" not in lead):
        raise unreadable(source, start)
    if _OPENS_AS_NOTATION.match(words):
        raise unreadable(source, first)
    typed = source.typed[first:end].strip()
    # Dice Maiden's mark: whatever follows is a comment.
    if spaced and lead.startswith("!"):
        return Comment(typed)
    targets = list(_TARGET.finditer(words))
    if len(targets) > 1:
        raise unreadable(source, first + targets[1].start())
    if match := _HOLDS_NOTATION.search(_TARGET.sub(lambda target: " " * len(target[0]), words)):
        raise unreadable(source, first + match.start())
    if not targets:
        return Comment(typed)
    before, after = targets[0].span()
    rest = f"{typed[:before].rstrip(' ,')} {typed[after:].lstrip()}".replace("( )", "").strip(" ,.")
    return Comment(rest, int(targets[0][1]), typed[before:after])


def unreadable(source: Source, place: int) -> Refusal:
    if not source.folded[:place].strip():
        return Refusal(f"{source.quote(0)} is not a roll. Start with dice, such as d20+5 or 4d6kh3.")
    before = source.typed[:place].rstrip()
    if len(before) > 20:
        before = "…" + before[-20:]
    return Refusal(
        f"I cannot read {source.quote(place)} after “{before}”. Join dice and numbers with + - * or /, "
        "put modifiers such as kh3 or adv right after their dice, separate rolls with ; "
        "and put # before a comment."
    )
