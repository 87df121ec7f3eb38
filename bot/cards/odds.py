"""Exact chances of an action. These run in the worker process, the only one that loads Pillow."""

from bot.cards.card import Card, File
from bot.cards.drifter.roll import cost_line
from bot.cards.text import escape
from bot.rules.dice.tree import Notation
from bot.rules.drifter.roll import DrifterRoll, Outcome
from bot.rules.journey.ladder import Pool
from bot.rules.journey.roll import JourneyRoll
from bot.rules.wording import number, percent, signed

MOST_HELD = 10


def dice_odds(request: Notation) -> Card:
    from bot.cards.dice.odds import odds_card

    return odds_card(request)


def _outcomes(chances: list[float]) -> str:
    return ", ".join(f"{outcome.label} {percent(chances[outcome])}" for outcome in reversed(Outcome))


def drifter_odds(name: str, result: DrifterRoll, rate: int, spare: int) -> Card:
    """`spare` is the energy left after paying, and `rate` what each point of it adds."""
    from bot.cards.charts import stacked_chart

    columns = [result.chances()]
    while rate and len(columns) <= min(spare, MOST_HELD) and columns[-1][Outcome.FORTUNE] < 1:
        columns.append(result.chances(len(columns) * rate))
    lines = [cost_line(result), f"d20 {signed(result.bonus)}, and Fortune at {result.threshold}."]
    if len(columns) > 1:
        lines += [
            f"With energy held back to boost, at +{rate} each:",
            "**Held** · Fortune / Temperance / Judgment",
        ]
        lines += [
            f"**{held}** · {' / '.join(map(percent, reversed(chances)))}"
            for held, chances in enumerate(columns)
        ]
    elif columns[0][Outcome.FORTUNE] < 1:
        lines.append("No boost would be possible.")
    series = [(outcome.label, [column[outcome] for column in columns]) for outcome in reversed(Outcome)]
    chart = stacked_chart("Outcome by energy held back", [str(held) for held in range(len(columns))], series)
    file = File("odds.png", chart, f"Chances by energy held back. With none: {_outcomes(columns[0])}.")
    headline = f"**{escape(name)}** · {escape(result.request.name)} · {_outcomes(columns[0])}"
    return Card(headline, lines, private=True, file=file)


def journey_odds(name: str, result: JourneyRoll) -> Card:
    from bot.cards.charts import bar_chart

    pool, chance = result.pool, result.chance()
    rolled = Pool(modifier=result.natural) if result.request.take else pool
    ways = rolled.ways()
    totals, everything = list(ways), sum(ways.values())
    needs, against = result.request.tn, f"TN {result.request.tn}"
    if opposition := result.opposition:
        needs, against = None if opposition.pool.sides else opposition.pool.modifier + 1, str(opposition.pool)
    verdict = (
        f"average {number(pool.average)}" if chance is None else f"**{percent(chance)}** against {against}"
    )
    lines = [f"{escape(', '.join(result.parts))}: from {number(totals[0])} to {number(totals[-1])}."]
    if rolled.sides:
        lines.append(f"Breakthrough: 1 in {everything:,}.")
    lines += [
        f"At least **{number(total)}** · {percent(rolled.chance(total))}"
        for total in totals[:: -(-len(totals) // 20)]
    ]
    met = None if needs is None else range(max(needs - totals[0], 0), len(totals))
    key = f"Success: {percent(chance)}" if met and chance else ""
    chart = bar_chart(
        str(pool), list(map(number, totals)), [count / everything for count in ways.values()], met, key
    )
    file = File("odds.png", chart, f"The chance of each total of {pool}.")
    return Card(
        f"**{escape(name)}** · {escape(result.name)} {pool} · {verdict}", lines, private=True, file=file
    )
