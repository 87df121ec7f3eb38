"""Decides whether `>=` and its kin count dice, as in Roll20, or compare the total, as in Avrae."""

import re

from bot.rules.dice.modifiers import Piece, matching
from bot.rules.dice.source import Source
from bot.rules.dice.tree import ENDLESS, Bracketed, Chain, Check, Group, Labelled, Negated, Node
from bot.rules.dice.wording import faces_in_words
from bot.rules.refusal import Unclear

_TRAILING_LABELS = re.compile(r"(.+?)((?: ?\[[^\[\]]+\])*)$")


def read_comparison(source: Source, start: int, left: Node, piece: Piece, right: Node) -> Node:
    """`left` begins at `start` in the text, and `piece` is the sign."""
    sign = "=" if piece.text == "==" else piece.text
    number = _edge(right, 0)
    # Brackets, or dice on the right, rule out Roll20's reading.
    if isinstance(left, Bracketed) or not isinstance(number, int):
        return Check(left, sign, right)
    last = _edge(left, -1)
    pool = last if isinstance(last, Group) and _countable(last, number) else None
    strict = sign in ("<", ">")
    if not strict:
        if pool is None:
            return Check(left, sign, right)
        kept = pool.staying(pool.dice)
        # No one asks whether three dice together reach a number that one die can show.
        if left is pool and right is number and (kept >= 3 if sign == ">=" else number < kept):
            return pool._replace(success=matching(sign, number))

    before = source.typed[start : piece.start].rstrip()
    signs = [sign + "=", sign] if strict else [sign]
    readings = []
    if pool is not None:
        readings = [
            (f"Count dice showing {faces_in_words(matching(each, number))}", _counting(before, each, number))
            for each in signs
            if matching(each, number)
        ]
    totals = {">=": "at least", "<=": "at most", ">": "over", "<": "under", "=": "exactly"}
    target = str(number) if right is number else "the right side"
    readings += [(f"Is the total {totals[each]} {target}?", f"({before}){each}{number}") for each in signs]
    if pool is None:
        why = f"includes {number} in Roll20 but not in Avrae"
    else:
        why = "counts dice in Roll20, and compares the total in Avrae"
    rest = source.folded[piece.end :].lstrip()
    end = len(source.folded) - len(rest.removeprefix("+").lstrip().lstrip("0123456789"))
    raise source.unclear(start, end, why, *readings)


def ties(source: Source, start: int, versus: Piece, end: int) -> Unclear:
    """`vs` does not say who wins a tie. The comparison runs from `start` to `end`."""
    left, right = source.typed[start : versus.start].rstrip(), source.typed[versus.end : end]
    readings = [("A tie succeeds", f"({left}) >= {right}"), ("A tie fails", f"({left}) > {right}")]
    # Words may follow, as in `d20 vs 2 goblins`.
    if source.folded[end:].lstrip()[:1].isalpha():
        readings.append(("It is a comment", f"{left} ! {source.typed[versus.start : end].lstrip(', ')}"))
    return source.unclear(start, end, "does not say whether a tie succeeds", *readings)


def late_bonus(source: Source, start: int, name: Piece, target: Piece, end: int) -> Unclear:
    """In `d20 dc 15 +2`, the 2 could belong to either side."""
    left, bonus = source.typed[start : name.start].rstrip(), source.typed[target.end : end].strip()
    return source.unclear(
        start,
        end,
        f"has {source.quote(target.end, end)} after its target",
        ("It changes the roll", f"(({left}){bonus}) >= {target.text}"),
        ("It changes the target", f"({left}) >= {target.text}{bonus}"),
    )


def _countable(pool: Group, number: int) -> bool:
    on_the_die = number in (range(1, ENDLESS) if pool.compounds else pool.faces)
    return on_the_die and pool.staying(pool.dice) > 1 and not (pool.success or pool.fudge)


def _counting(before: str, sign: str, number: int) -> str:
    if sign in ("<", ">"):
        sign, number = sign + "=", number + 1 if sign == ">" else number - 1
    dice, labels = _TRAILING_LABELS.findall(before)[0]
    # After a bare modifier such as dl, a t would read as part of a word.
    gap = " " if dice[-1].isalpha() else ""
    return f"{dice}{gap}t{sign.removeprefix('>=')}{number}{labels}"


def _edge(node: Node, end: int) -> Node:
    """The first (0) or last (-1) term of an expression."""
    match node:
        case Chain(first, rest):
            return _edge(rest[-1][1] if end else first, end)
        case Labelled(inner):
            return _edge(inner, end)
        case Negated(inner) if end:
            return _edge(inner, end)
        case _:
            return node
