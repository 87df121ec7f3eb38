"""Exact chances of a Journey check."""

from bot.cards.card import Card, File
from bot.cards.text import escape
from bot.rules.journey.ladder import Pool
from bot.rules.wording import number, percent
from bot.views.journey import Odds
lazy from bot.cards.charts import bar_chart


def outlook(odds: Odds) -> str:
    pool, chance = odds.result.pool, odds.result.chance()
    return f"{pool}, " + (f"average {pool.average}" if chance is None else f"{percent(chance)} success")


def odds_card(odds: Odds) -> Card:
    name, result, partial = odds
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
    lines += ["This leaves out the opponent, whose dice only the narrator knows."] * partial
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
