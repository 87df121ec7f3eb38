"""Typed text to a syntax tree, or to a refusal that says where it went wrong."""

import re
from functools import lru_cache
from typing import cast

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from bot.rules.dice.comments import Comment, read_comment, unreadable
from bot.rules.dice.comparisons import late_bonus, read_comparison, ties
from bot.rules.dice.grammar import parser
from bot.rules.dice.limits import MOST_BRACKETS, MOST_REPEATS, check_limits
from bot.rules.dice.modifiers import Piece, read_pool
from bot.rules.dice.source import Source
from bot.rules.dice.tree import (
    Bracketed,
    Chain,
    Check,
    Expression,
    Group,
    Labelled,
    Negated,
    Node,
    Notation,
    Remark,
    Selection,
)
from bot.rules.refusal import Refusal, Unclear
from bot.rules.wording import quoted

Branch = Tree[Token]
_SIGNED_DIE = re.compile(r"(?:([0-9]+) )?([-+])d([0-9]+|%)")


def parse(text: str) -> Notation:
    """Raises `Refusal`, or `Unclear` with readings that each replace the whole text."""
    try:
        return read(text)
    except Unclear as unclear:
        refusals = [_refusal(replacement) for _, replacement in unclear.readings]
        usable = [each for each, refusal in zip(unclear.readings, refusals, strict=True) if not refusal]
        if not usable:
            raise refusals[0] or unclear from None
        raise Unclear(str(unclear), usable) from None


def _refusal(text: str) -> Refusal | None:
    """Why a reading is not worth a button. One that leads to a further question still is."""
    try:
        read(text)
    except Unclear:
        pass
    except Refusal as refusal:
        return refusal
    return None


@lru_cache(maxsize=1024)
def read(text: str) -> Notation:
    """As `parse`, but quicker to fail: it does not try the readings of an `Unclear`."""
    source = Source(text)
    if not source.folded:
        raise Refusal("There is nothing to roll. Type some dice, such as d20+5 or 4d6kh3.")
    try:
        parts = parser().parse(source.folded).children
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            missing = "Close the bracket" if "CLOSE" in error.expected else "Finish it with dice or a number"
            raise Refusal(f"The roll stops short at {source.quote(-20)}. {missing}.") from None
        raise unreadable(source, error.pos_in_stream or 0) from None
    rolls, remarks = [], []
    note, note_start = "", None
    for part in parts:
        if isinstance(part, Token):
            note_start = _piece(part).start
            note = source.typed[note_start + 1 :].strip()
        else:
            reader = _RollReader(source, part)
            rolls.append(reader.read())
            remarks += sorted(reader.remarks, key=lambda remark: remark.start)
    request = Notation(tuple(rolls), tuple(remarks), note, note_start)
    check_limits(request)
    return request


def _piece(part: Branch | Token) -> Piece:
    token = cast(Token, part)
    return Piece(token.value, token.start_pos or 0, token.end_pos or 0)


def _edge(part: Branch | Token, end: int) -> Piece:
    """The first (0) or last (-1) token of a branch."""
    while isinstance(part, Tree):
        part = part.children[end]
    return _piece(part)


def _total(node: Node, target: str) -> Node:
    """What a target is set against, which cannot be a comparison already."""
    if isinstance(node, Check):
        raise Refusal(f"{quoted(target)} is a second target for one roll. Leave one out.")
    return node


class _RollReader:
    def __init__(self, source: Source, roll: Branch) -> None:
        self.source = source
        self.roll = roll
        self.remarks: list[Remark] = []
        self.has_dice = False
        self.depth = 0
        self.advantages = self._place_advantages() if "adv" in source.folded or "dis" in source.folded else {}

    def read(self) -> Expression:
        source = self.source
        expression = next(part for part in self.roll.children if isinstance(part, Tree))
        start, end = _edge(expression, 0).start, _edge(expression, -1).end
        repeats, prefix, comment = 0, "", Comment("")
        for part in self.roll.children:
            if isinstance(part, Tree):
                continue
            piece = _piece(part)
            if part.type == "LEFTOVER":
                comment = read_comment(source, piece.start, piece.end)
                self.remarks.append(
                    Remark("comment", comment.words, piece.start, piece.end, comment.target_text)
                )
            elif part.type in ("TITLE", "HIDING"):
                words = source.typed[piece.start : piece.end].strip("(),: ")
                self.remarks.append(Remark("title", words, piece.start, piece.end))
            elif part.type == "ADVANTAGE":
                prefix += f"{piece.text} "
            elif repeats:
                raise unreadable(source, piece.start)
            else:
                repeats = self._repeats(piece, start)
        self._check_leading_sign(start, repeated=bool(repeats))
        node = self._node(expression)
        if not self.has_dice:
            if isinstance(node, int) and node > 1:
                raise source.unclear(start, end, "has no dice", (f"Roll a d{node}", f"d{node}"))
            raise Refusal(f"{source.quote(start, end)} has no dice. Add some, as in d20+5.")
        text = prefix + source.typed[start:end]
        if comment.target is not None:
            node = Check(_total(node, comment.target_text), ">=", comment.target)
            text += f" {comment.target_text}"
        return Expression(text, node, repeats or 1)

    def _repeats(self, piece: Piece, start: int) -> int:
        count = int(piece.text.rstrip("x#* "))
        mark, following = piece.text.lstrip("0123456789"), self.source.folded[start]
        if not count:
            raise Refusal("0 repeats would roll nothing. Ask for at least one.")
        if mark in ("* ", " x") or (mark == " " and not following.isdigit()):
            other = ("Multiply", f"{count}*")
            if mark == " " and following == "d":
                other = (f"One roll of {count} dice", str(count))
            raise self.source.unclear(
                piece.start, start, "may or may not be a repeat", (f"Roll {count} times", f"{count}x "), other
            )
        return count

    def _check_leading_sign(self, start: int, *, repeated: bool) -> None:
        found = _SIGNED_DIE.match(self.source.folded, start)
        if not found:
            return
        count, sign, size = found.groups()
        if count and (repeated or not 2 <= int(count) <= MOST_REPEATS):
            return
        name = "Advantage" if sign == "+" else "Disadvantage"
        if size == "%":
            # Percentile games roll under, so the lower tens die is the better.
            twice = f"((2d10{'kl1' if sign == '+' else 'kh1'}-1)*10+d10)"
        else:
            twice = f"2d{size}{'kh1' if sign == '+' else 'kl1'}"
        if count:
            why = f"is {count} rolls with {name.lower()} in Dice Maiden, and a sum elsewhere"
            readings = (f"{name}, {count} times", f"{count}x {twice}"), ("A sum", f"{count}{sign}d{size}")
        else:
            why = f"is {name.lower()} in Dice Maiden, and one signed die elsewhere"
            readings = (name, twice), ("One die", f"d{size}" if sign == "+" else f"0-d{size}")
        raise self.source.unclear(start, found.end(), why, *readings)

    def _place_advantages(self) -> dict[int, Piece]:
        """Each `adv` or `dis`, by where its die starts: the nearest lone d20, or else the only die."""
        tokens = list(self.roll.scan_values(lambda _: True))
        dice = [_piece(token) for token in tokens if token.type == "DICE"]
        lone = [die for die in dice if die.text in ("d20", "1d20")]
        if not lone and len(dice) == 1 and dice[0].text.startswith(("d", "1d")):
            lone = dice
        placed: dict[int, Piece] = {}
        for word in (_piece(token) for token in tokens if token.type == "ADVANTAGE"):
            nearest = [die for die in lone if die.start < word.start][-1:] or lone
            if not nearest or nearest[0].start in placed:
                raise self._misplaced(word)
            placed[nearest[0].start] = word
        return placed

    def _misplaced(self, word: Piece) -> Refusal:
        return Refusal(
            f"{self.source.quote(word.start, word.end)} needs a single die of its own, as in d20+5 adv. "
            "For other dice, say which to keep, as in 3d20kh1."
        )

    def _node(self, part: Branch | Token) -> Node:
        if isinstance(part, Token):
            return int(part)
        parts = part.children
        match part.data:
            case "term":
                return self._term(parts)
            case "pool":
                return self._pool(parts)
            case "bracketed":
                self.depth += 1
                if self.depth > MOST_BRACKETS:
                    raise Refusal(f"The limit is {MOST_BRACKETS} levels of brackets. Take some out.")
                inner = self._node(parts[1])
                self.depth -= 1
                return Bracketed(inner)
            case "check":
                left, right = self._node(parts[0]), self._node(parts[2])
                return read_comparison(self.source, _edge(part, 0).start, left, _piece(parts[1]), right)
            case "goal":
                return self._goal(part)
            case _:
                first = self._node(parts[0])
                pairs = zip(parts[1::2], parts[2::2], strict=True)
                return Chain(first, tuple((str(sign)[0], self._node(operand)) for sign, operand in pairs))

    def _goal(self, goal: Branch) -> Check:
        dice, word, target = goal.children
        start, name, end = _edge(goal, 0).start, _piece(word), _edge(goal, -1).end
        left = _total(self._node(dice), self.source.typed[name.start : end].lstrip(", "))
        right = self._node(target)
        if cast(Token, word).type == "VERSUS":
            raise ties(self.source, start, name, end)
        if isinstance(right, Chain) and isinstance(right.first, int):
            raise late_bonus(self.source, start, name, _edge(target, 0), end)
        return Check(left, ">=", right)

    def _term(self, parts: list[Branch | Token]) -> Node:
        signed = isinstance(parts[0], Token) and parts[0].type == "ADD"
        node = self._node(parts[signed])
        pieces = [_piece(part) for part in parts[signed + 1 :] if cast(Token, part).type == "LABEL"]
        labels = [
            Remark("label", self.source.typed[start + 1 : end - 1], start, end) for _, start, end in pieces
        ]
        if labels:
            self.remarks += labels
            node = Labelled(node, ", ".join(label.words for label in labels))
        return Negated(node) if signed and parts[0] == "-" else node

    def _pool(self, parts: list[Branch | Token]) -> Group:
        self.has_dice = True
        dice, *modifiers = map(_piece, parts)
        pool = read_pool(self.source, dice, modifiers)
        if word := self.advantages.get(dice.start):
            if pool.selection or (pool.explode and not pool.compounds):
                raise self._misplaced(word)
            return pool._replace(dice=2, selection=Selection(True, word.text.startswith("adv"), 1))
        return pool
