"""Rolls a syntax tree with the dice that it is given."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice.limits import MOST_DICE, TOO_MANY_DICE
from bot.rules.dice.tree import Check, Explosion, Expression, Group, Node, Notation, calculate, evaluate
from bot.rules.refusal import Refusal
from bot.rules.values import Dice
from bot.rules.wording import number

SUMMARY_LENGTH = 300


class Die(NamedTuple):
    """One die as it fell. It has several faces only when it compounded, and is not kept if rerolled."""

    faces: tuple[int, ...]
    value: int
    kept: bool = True
    exploded: bool = False


class Result(NamedTuple):
    """One repeat of a roll. For a check, `total` is its left side and `passed` is the answer."""

    total: int
    passed: bool | None
    pools: tuple[tuple[Die, ...], ...]


@dataclass(frozen=True, slots=True)
class Rolled:
    request: Notation
    # For each roll of the request, its repeats.
    results: tuple[tuple[Result, ...], ...]
    # Every (sides, face) drawn. A Fudge die is a d3.
    faces: tuple[tuple[int, int], ...]

    def totals(self, room: int) -> list[tuple[str, list[str]]]:
        """Each roll's expression and totals, with the expressions shortened to share `room` characters."""
        each = max(room // len(self.results), 2)
        return [
            (
                ("" if roll.repeats == 1 else f"{roll.repeats}× ") + _shortened(roll.text, each),
                [total_in_words(roll, result) for result in results],
            )
            for roll, results in zip(self.request.rolls, self.results, strict=True)
        ]

    @property
    def summary(self) -> str:
        line = "; ".join(f"{text} → {', '.join(totals)}" for text, totals in self.totals(100))
        return _shortened(line, SUMMARY_LENGTH)


def _shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def total_in_words(roll: Expression, result: Result) -> str:
    total = number(result.total)
    if result.passed is not None:
        return f"{total} ({'success' if result.passed else 'failure'})"
    if isinstance(roll.node, Group) and roll.node.success:
        return f"{total} {'success' if result.total == 1 else 'successes'}"
    return total


def roll(request: Notation, dice: Dice) -> Rolled:
    """Raises `Refusal` if explosions and rerolls run past the limit on dice."""
    hand = _Hand(dice)
    results = tuple(tuple(hand.result(each.node) for _ in range(each.repeats)) for each in request.rolls)
    return Rolled(request, results, tuple(hand.faces))


class _Hand:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.faces: list[tuple[int, int]] = []
        self.pools: list[tuple[Die, ...]] = []

    def result(self, node: Node) -> Result:
        self.pools = []
        total = evaluate(node.left if isinstance(node, Check) else node, self._total, calculate)
        passed = None
        if isinstance(node, Check):
            passed = bool(calculate(total, node.sign, evaluate(node.right, self._total, calculate)))
        return Result(total, passed, tuple(self.pools))

    def _total(self, pool: int | Group) -> int:
        if isinstance(pool, int):
            return pool
        fallen: list[Die] = []
        for _ in range(pool.dice):
            self._throw(pool, fallen)
        if pool.selection:
            ranked = sorted((die.value, index) for index, die in enumerate(fallen) if die.kept)
            del ranked[pool.selection.kept(len(ranked))]
            for _, index in ranked:
                fallen[index] = fallen[index]._replace(kept=False)
        self.pools.append(tuple(fallen))
        return sum([pool.score(die.value) for die in fallen if die.kept])

    def _throw(self, pool: Group, fallen: list[Die]) -> None:
        """One die, and all that its rerolls and explosions add."""
        faces: tuple[int, ...] = (self._standing_face(pool, fallen),)
        while faces[-1] in pool.explode:
            if not pool.compounds:
                fallen.append(Die(faces, pool.value(faces[-1]), exploded=True))
                faces = ()
            faces += (self._standing_face(pool, fallen),)
            if pool.explosion is Explosion.ONCE:
                break
        fallen.append(Die(faces, pool.value(sum(faces))))

    def _standing_face(self, pool: Group, fallen: list[Die]) -> int:
        face = self._draw(pool.sides)
        while face in pool.reroll:
            fallen.append(Die((face,), face, kept=False))
            face = self._draw(pool.sides)
            if pool.reroll_once:
                break
        return face

    def _draw(self, sides: int) -> int:
        if len(self.faces) == MOST_DICE:
            raise Refusal(f"That roll ran on too long, so nothing counts. {TOO_MANY_DICE}")
        face = self.dice.randint(1, sides)
        self.faces.append((sides, face))
        return face
