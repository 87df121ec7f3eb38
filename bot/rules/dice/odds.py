"""Exact odds from a syntax tree. This loads icepool and is slow, so it runs off the event loop."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import icepool  # type: ignore[import-untyped, unused-ignore]

from bot.rules.dice.tree import (
    OPERATIONS,
    Check,
    Explosion,
    Expression,
    Group,
    Node,
    Notation,
    evaluate,
    pools,
)
from bot.rules.dice.workload import check_size, explosion_depth, keeps_one_of_a_kind, selects_among_explosions

type Die = icepool.Die


@dataclass(frozen=True, slots=True)
class Distribution:
    """The odds of one roll. A check's totals are its left side, less its right side if that has dice too."""

    roll: Expression
    # In how many ways each total comes up, from the lowest total.
    weights: Mapping[int, int]
    # For a check, the sign and number that a total must satisfy.
    goal: tuple[str, int] | None = None

    @property
    def ways(self) -> int:
        return sum(self.weights.values())

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * weight for total, weight in self.weights.items()), self.ways)

    def chance(self, sign: str, number: int) -> Fraction:
        """The chance that the total is `>=`, `<=`, `>`, `<` or `=` the number."""
        holds = OPERATIONS[sign]
        return Fraction(
            sum(weight for total, weight in self.weights.items() if holds(total, number)), self.ways
        )


def distributions(request: Notation) -> tuple[Distribution, ...]:
    """One for each roll; repeats share theirs. Raises `Refusal` if the request is too large."""
    check_size(request)
    try:
        return tuple(map(_distribution, request.rolls))
    finally:
        # icepool would otherwise hold every pool that it has seen for the life of the process.
        icepool.Pool.clear_cache()


def _distribution(roll: Expression) -> Distribution:
    node = roll.node
    if not isinstance(node, Check):
        return Distribution(roll, dict(_die(node).items()))
    left, right = _die(node.left), _die(node.right)
    if pools(node.right):
        return Distribution(roll, dict(_combined(left, "-", right).items()), (node.sign, 0))
    return Distribution(roll, dict(left.items()), (node.sign, right.min_outcome()))


def _die(node: Node) -> Die:
    return evaluate(node, _leaf, _combined)


def _combined(left: Die, sign: str, right: Die) -> Die:
    combined = left.binary_operator(right, OPERATIONS[sign])
    return combined.unary_operator(int) if isinstance(combined.min_outcome(), bool) else combined


def _added(left: Die, right: Die) -> Die:
    return _combined(left, "+", right)


def _leaf(pool: int | Group) -> Die:
    if isinstance(pool, int):
        return icepool.Die([pool])
    weights = {face: pool.weight(range(face, face + 1)) for face in pool.faces}
    faces = icepool.Die({face: weight for face, weight in weights.items() if weight})
    if selects_among_explosions(pool):
        return _mixed([(_selected(pool, dice), ways) for dice, ways in _exploded_pools(pool, faces)])
    if pool.explode and not pool.compounds:
        each = _exploded(pool, faces, {face: pool.score(pool.value(face)) for face in faces})
    else:
        whole = _exploded(pool, faces, {face: face for face in faces})
        if pool.selection:
            return _selected(pool, [(whole, pool.dice)])
        each = whole.unary_operator(lambda face: pool.score(pool.value(face)))
    # icepool's own sum recurses once for each die, which overflows the stack.
    return reduce(_added, [each] * pool.dice)


def _exploded(pool: Group, faces: Die, worth: Mapping[int, int]) -> Die:
    """What one die is worth with the dice that it sets off. The last die followed does not explode."""
    run = faces.unary_operator(worth.__getitem__)
    for _ in range(explosion_depth(pool)):
        longer: Counter[int] = Counter()
        for face, weight in faces.items():
            if face in pool.explode:
                for rest, ways in run.items():
                    longer[worth[face] + rest] += weight * ways
            else:
                longer[worth[face]] += weight * run.denominator()
        run = icepool.Die(longer)
    return run


def _exploded_pools(pool: Group, faces: Die) -> Iterator[tuple[list[tuple[Die, int]], int]]:
    """For each number of explosions: the dice on the table, and the weight of that number."""
    bursting = icepool.Die({face: ways for face, ways in faces.items() if face in pool.explode})
    quiet = icepool.Die({face: ways for face, ways in faces.items() if face not in pool.explode})
    bursts, rests, depth = bursting.denominator(), quiet.denominator(), explosion_depth(pool)
    for extra in range(depth + 1):
        if pool.explosion is Explosion.ONCE:
            dice = [(bursting, extra), (quiet, pool.dice - extra), (faces, extra)]
            ways = math.comb(pool.dice, extra) * bursts**extra * rests ** (pool.dice - extra)
        else:
            # Every run of explosions ends on one quiet die.
            dice = [(bursting, extra), (quiet, pool.dice)]
            ways = (
                math.comb(pool.dice + extra - 1, extra) * bursts**extra * (bursts + rests) ** (depth - extra)
            )
        if ways:
            yield dice, ways


def _selected(pool: Group, dice: list[tuple[Die, int]]) -> Die:
    table = [each for die, count in dice if count for each in [die.unary_operator(pool.value)] * count]
    assert pool.selection
    kept = pool.selection.kept(len(table))
    if keeps_one_of_a_kind(pool):
        best = table[0].highest(len(table)) if kept.start else table[0].lowest(len(table))
        return best.unary_operator(pool.score)
    # A bare sum() would go through a shared evaluator, whose cache is never emptied.
    return icepool.Pool(table)[kept].sum(pool.score)


def _mixed(cases: list[tuple[Die, int]]) -> Die:
    return icepool.Die([die for die, _ in cases], times=[ways for _, ways in cases])
