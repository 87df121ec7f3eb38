"""How much one request may ask for."""

from typing import NamedTuple

from bot.rules.dice.tree import Explosion, Group, Notation, calculate, evaluate, pools, shared
from bot.rules.refusal import Refusal

MOST_CHARACTERS = 500
MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_REPEATS = 20
MOST_BRACKETS = 20
MOST_TOTAL = 10**15

TOO_MANY_DICE = (
    f"The limit is {MOST_DICE:,} dice a roll, counting repeats, explosions and rerolls. Roll fewer."
)


class Bounds(NamedTuple):
    """No total lies outside these, though the ends may be out of reach."""

    low: int
    high: int


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"The limit is {MOST_CHARACTERS} characters, and that has {len(text):,}. Shorten it.")


def check_limits(request: Notation) -> None:
    if sum(roll.repeats for roll in request.rolls) > MOST_REPEATS:
        raise Refusal(f"The limit is {MOST_REPEATS} repeats or separate rolls at once. Ask for fewer.")
    needed = sum(roll.repeats * _usual_draws(pool) for roll in request.rolls for pool in pools(roll.node))
    if needed > MOST_DICE:
        raise Refusal(TOO_MANY_DICE)
    for roll in request.rolls:
        evaluate(roll.node, _leaf_bounds, combined_bounds)


def _usual_draws(pool: Group) -> float:
    if not (pool.reroll or pool.explode):
        return pool.dice
    rerolls = len(shared(pool.reroll, pool.faces)) / pool.sides
    return (
        pool.dice
        * _run_length(rerolls, once=pool.reroll_once)
        * _run_length(pool.explosion_chance, once=pool.explosion is Explosion.ONCE)
    )


def _run_length(chance: float, *, once: bool) -> float:
    return 1 + chance if once else 1 / (1 - chance)


def pool_bounds(pool: Group, extra: int) -> Bounds:
    """The bounds when explosions add no more than `extra` dice."""
    fewest = pool.staying(pool.dice)
    most = fewest if pool.compounds else pool.staying(pool.dice + extra)
    if pool.success:
        return Bounds(-most if pool.failure else 0, most)
    lowest = 1
    if 1 in pool.reroll and not pool.reroll_once:
        lowest = pool.reroll.stop
    compounded = extra * pool.sides if pool.compounds else 0
    return Bounds(fewest * pool.value(lowest), most * pool.value(pool.sides) + compounded)


def _leaf_bounds(leaf: int | Group) -> Bounds:
    if isinstance(leaf, int):
        return _within_limit(Bounds(leaf, leaf))
    return pool_bounds(leaf, MOST_DICE if leaf.explode else 0)


def combined_bounds(left: Bounds, sign: str, right: Bounds) -> Bounds:
    if sign not in ("+", "-", "*", "/"):
        return Bounds(0, 1)
    if sign == "/" and right.low <= 0 <= right.high:
        raise Refusal("That could divide by zero. Divide by something that stays above zero.")
    corners = [calculate(first, sign, second) for first in left for second in right]
    return _within_limit(Bounds(min(corners), max(corners)))


def _within_limit(bounds: Bounds) -> Bounds:
    if bounds.high > MOST_TOTAL or bounds.low < -MOST_TOTAL:
        raise Refusal(f"The limit on a total is {MOST_TOTAL:,}, and that could pass it. Use smaller numbers.")
    return bounds
