"""Estimates what exact odds would cost, without loading the library that works them out."""

import math
from typing import NamedTuple

from bot.rules.dice.limits import MOST_DICE, Bounds, combined_bounds, pool_bounds
from bot.rules.dice.tree import Check, Explosion, Group, Notation, evaluate
from bot.rules.refusal import Refusal

# Runs of explosions are followed until what is left is rarer than this.
NEGLECTED = 1e-6

# Costs in microseconds, about twice those timed with icepool 2.1, to allow for a busy host.
BUDGET = 800_000
_PAIR = 0.2
_OUTCOME = 2.5
_STEP = 30.0
_STATE = 0.6
# Weights are whole numbers, which get slower to multiply as they get longer.
_BITS_TO_DOUBLE = 1_500
# To select dice, icepool recurses once for each value that a die can show.
_MOST_VALUES = 500


def selects_among_explosions(pool: Group) -> bool:
    """Whether the dice to keep are chosen from a pool of varying size."""
    return bool(pool.selection and pool.explode and not pool.compounds)


def keeps_one_of_a_kind(pool: Group) -> bool:
    """Whether the pool keeps just one of several like dice, for which there is a formula."""
    return not selects_among_explosions(pool) and pool.staying(pool.dice) == 1


def explosion_depth(pool: Group) -> int:
    """How many extra dice the odds follow: in all if the pool selects among them, or else for each die."""
    if not pool.explode:
        return 0
    together = selects_among_explosions(pool)
    if pool.explosion is Explosion.ONCE:
        return pool.dice if together else 1
    chance, depth = pool.explosion_chance, 0
    if not together:
        return max(math.ceil(math.log(NEGLECTED / pool.dice, chance)) - 1, 1) if chance else 0
    exactly = covered = (1 - chance) ** pool.dice
    while (1 - covered > NEGLECTED or not depth) and depth < MOST_DICE:
        depth += 1
        exactly *= chance * (pool.dice + depth - 1) / depth
        covered += exactly
    return depth


def check_size(request: Notation) -> None:
    """Refuse odds that would take more than about a second."""
    if estimate(request) > BUDGET:
        raise Refusal(
            "That is too large for exact odds within a second. "
            "Ask about fewer dice, smaller dice or fewer explosions."
        )


class _Size(NamedTuple):
    bounds: Bounds
    outcomes: int
    bits: float
    cost: float


def estimate(request: Notation) -> float:
    """Microseconds to work out the odds and put them on a card. Past the budget, it may fall short."""
    cost = 0.0
    for roll in request.rolls:
        node = roll.node
        if isinstance(node, Check):
            left, right = (evaluate(side, _leaf, _combined) for side in (node.left, node.right))
            size = _paired(
                left, right, Bounds(left.bounds.low - right.bounds.high, left.bounds.high - right.bounds.low)
            )
        else:
            size = evaluate(node, _leaf, _combined)
        cost += size.cost + size.outcomes * _OUTCOME * _slowdown(size.bits)
    return cost


def _slowdown(bits: float) -> float:
    return 1 + bits / _BITS_TO_DOUBLE


def _combined(left: _Size, sign: str, right: _Size) -> _Size:
    return _paired(left, right, combined_bounds(left.bounds, sign, right.bounds))


def _paired(left: _Size, right: _Size, bounds: Bounds) -> _Size:
    pairs = left.outcomes * right.outcomes
    outcomes = min(pairs, bounds.high - bounds.low + 1)
    work = pairs * _PAIR * _slowdown(left.bits) * _slowdown(right.bits) + outcomes * _OUTCOME + _STEP
    return _Size(bounds, outcomes, left.bits + right.bits, left.cost + right.cost + work)


def _leaf(pool: int | Group) -> _Size:
    if isinstance(pool, int):
        return _Size(Bounds(pool, pool), 1, 0, _STEP)
    depth = explosion_depth(pool)
    together = selects_among_explosions(pool)
    extra = depth if together else depth * pool.dice
    bounds = pool_bounds(pool, min(extra, MOST_DICE))
    face_bits = math.log2(pool.weight(pool.faces))
    bits = face_bits * (pool.dice + extra)
    cost = 4 * pool.sides * _OUTCOME + 4 * _STEP

    values = pool.sides
    if not together:
        values *= depth + 1
        cost += depth * (values * (_OUTCOME + _PAIR * len(pool.explode)) + 2 * _STEP)
    scores = values
    if pool.success:
        scores = (2 if pool.failure else 1) * (1 if together or pool.compounds else depth + 1) + 1

    if pool.selection and keeps_one_of_a_kind(pool):
        outcomes = scores
        cost += values * 4 * _OUTCOME * _slowdown(bits) ** 2
    elif pool.selection:
        # A die that has exploded once can match any other, which multiplies the cases.
        overlap = 1 + pool.dice / 3 if together and pool.explosion is Explosion.ONCE else 1
        for rolled in range(pool.dice, pool.dice + (depth if together else 0) + 1):
            cost += _selection_cost(rolled, pool.staying(rolled), values, scores) * _slowdown(bits) * overlap
            if cost > BUDGET:
                break
        outcomes = scores * pool.staying(pool.dice + (depth if together else 0))
    else:
        outcomes = (scores - 1) * pool.dice + 1
        per_outcome = scores * _PAIR * _slowdown(bits / 2) * _slowdown(bits / pool.dice) + _OUTCOME
        cost += (pool.dice - 1) * ((outcomes + scores) / 2 * per_outcome + _STEP)
    return _Size(bounds, outcomes, bits, cost)


def _selection_cost(rolled: int, kept: int, values: int, scores: int) -> float:
    """icepool visits each value, each count of dice left, each running total and each count on that value."""
    if values > _MOST_VALUES:
        return math.inf
    totals = 1 + (kept - 1) * scores / 6
    visits = values * (kept + 1) * (_STEP + rolled * _OUTCOME + (kept + 1) * totals * _STATE)
    # It also copies the die for each value that it takes off, and tabulates binomial coefficients.
    return visits + (7 * values**2 + min(values, 30) * rolled**2 / 2) * _PAIR
