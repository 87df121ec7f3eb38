"""The odds of free dice, as a card. This loads icepool and Pillow, so it runs off the event loop."""

import math
from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from bot.cards.card import Card, File
from bot.cards.charts import bar_chart
from bot.cards.text import clip, escape
from bot.rules.dice.odds import Distribution, distributions
from bot.rules.dice.tree import OPERATIONS, Check, Explosion, Notation, pools
from bot.rules.dice.wording import explanations, pool_name
from bot.rules.dice.workload import explosion_depth, selects_among_explosions
from bot.rules.wording import number

MOST_BARS = 41
MOST_ROWS = 21
# The totals at either end that are together rarer than 1 in this many are folded into one band.
RARE = 2_000
EXPRESSION_ROOM = 300


class Band(NamedTuple):
    """Neighbouring totals that share a bar or a row."""

    low: int
    high: int
    weight: int

    @property
    def label(self) -> str:
        return number(self.low) if self.low == self.high else f"{number(self.low)} to {number(self.high)}"


def odds_card(request: Notation) -> Card:
    """Raises `Refusal` if the request is too large. Of several rolls, only the first is charted."""
    found = distributions(request)
    names = [escape(clip(odds.roll.text, EXPRESSION_ROOM // len(found))) for odds in found]
    headline = " · ".join(f"**{name}** · {_answer(odds)}" for name, odds in zip(names, found, strict=True))
    lines = [*explanations(request), *_cut_offs(request)]
    if any(roll.repeats > 1 for roll in request.rolls):
        lines.append("These are the odds for each repeat.")
    if len(found) == 1:
        lines.append(_spread(found[0]))
    else:
        lines += [f"**{name}** · {_spread(odds)}" for name, odds in zip(names, found, strict=True)]
        lines.append(f"Totals of **{names[0]}**:")
    first = found[0]
    alt = f"Bar chart of the chances for {clip(first.roll.text, 100)}. {_spread(first)}"
    return Card(headline, [*lines, *_rows(first)], private=True, file=File("odds.png", _chart(first), alt))


def _percent(chance: Fraction) -> str:
    """Finer than the bot's usual whole percentages, since one total of many is often below 1%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance * 1000 < 1:
        return "<0.1%"
    return ">99.9%" if chance * 1000 > 999 else f"{float(chance):.1%}"


def _average(odds: Distribution) -> str:
    return f"{float(round(odds.mean, 2)):.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _answer(odds: Distribution) -> str:
    return f"**{_percent(odds.chance(*odds.goal))}**" if odds.goal else f"average **{_average(odds)}**"


def _is_margin(odds: Distribution) -> bool:
    return isinstance(odds.roll.node, Check) and bool(pools(odds.roll.node.right))


def _spread(odds: Distribution) -> str:
    totals = list(odds.weights)
    median = totals[bisect_left(list(accumulate(odds.weights.values())), Fraction(odds.ways, 2))]
    subject = "Left side minus right: from" if _is_margin(odds) else "From"
    ends = f"{number(totals[0])} to {number(totals[-1])}"
    return f"{subject} {ends}, average {_average(odds)}, median {number(median)}."


def _cut_offs(request: Notation) -> list[str]:
    return list(
        dict.fromkeys(
            f"{pool_name(pool)}: explosions are cut off after {explosion_depth(pool)} "
            f"{'in all' if selects_among_explosions(pool) else 'in a row'}; "
            "more come up in at most 1 roll in a million."
            for roll in request.rolls
            for pool in pools(roll.node)
            if pool.weight(pool.explode) and pool.explosion is not Explosion.ONCE
        )
    )


def _bands(odds: Distribution, most: int) -> list[Band]:
    """About `most` bands of one width. None straddles the goal, and the end ones take in the rare totals."""
    totals = list(odds.weights)
    running = list(accumulate(odds.weights.values()))
    low, high = totals[0], totals[-1]
    if high - low >= most:
        rare = running[-1] // RARE
        low, high = (totals[bisect_left(running, weight)] for weight in (rare, running[-1] - rare))
    stride = math.gcd(*(total - low for total in totals)) or 1
    width = stride * math.ceil(((high - low) // stride + 1) / most)
    start = low
    if odds.goal and width > stride:
        sign, goal = odds.goal
        start = goal + (sign in (">", "<="))
    first, last = (low - start) // width, (high - start) // width
    inside: list[list[int]] = [[] for _ in range(first, last + 1)]
    for total in totals:
        inside[min(max((total - start) // width, first), last) - first].append(total)
    edges = range(start + first * width, start + (last + 1) * width, width)
    return [
        Band(each[0], each[-1], sum(odds.weights[total] for total in each)) if each else Band(edge, edge, 0)
        for each, edge in zip(inside, edges, strict=True)
    ]


def _rows(odds: Distribution) -> list[str]:
    rows = []
    ways = left = odds.ways
    for band in _bands(odds, MOST_ROWS):
        if band.weight:
            chance, at_least = _percent(Fraction(band.weight, ways)), _percent(Fraction(left, ways))
            rows.append(f"**{band.label}** · {chance} · at least {number(band.low)}: {at_least}")
            left -= band.weight
    return rows


def _chart(odds: Distribution) -> bytes:
    bands, ways = _bands(odds, MOST_BARS), odds.ways
    highlight, key = None, ""
    if odds.goal:
        sign, goal = odds.goal
        holds = OPERATIONS[sign]
        met = [index for index, band in enumerate(bands) if holds(band.low, goal) and holds(band.high, goal)]
        if met:
            highlight, key = range(met[0], met[-1] + 1), f"Success: {_percent(odds.chance(sign, goal))}"
        else:
            highlight = range(0)
    title = odds.roll.text + (", by margin" if _is_margin(odds) else "")
    labels = [number(band.low) for band in bands]
    if len(bands) > 2 and bands[0].low < bands[0].high:
        labels[0] = f"<{number(bands[1].low)}"
    if any(band.low < band.high for band in bands[1:-1]):
        title += ", in bands"
    return bar_chart(title, labels, [band.weight / ways for band in bands], highlight, key)
