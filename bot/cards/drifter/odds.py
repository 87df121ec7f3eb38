"""Exact chances of a Drifter action."""

from bot.cards.card import Card, File
from bot.cards.drifter.roll import cost_line
from bot.cards.text import escape
from bot.rules.drifter.roll import Outcome, needs_die
from bot.rules.refusal import Refusal
from bot.rules.wording import percent, signed
from bot.views.drifter import Odds
lazy from bot.cards.charts import stacked_chart

MOST_HELD = 10


def outlook(odds: Odds) -> str:
    result = odds.result
    cost = f"pay {result.price.pay}" if result.price else "free"
    if not needs_die(result.request):
        return f"{cost}, no roll"
    return f"{cost}{f', {signed(result.bonus)}' if result.bonus else ''} · {_outcomes(result.chances())}"


def _outcomes(chances: list[float]) -> str:
    return ", ".join(f"{outcome.label} {percent(chances[outcome])}" for outcome in reversed(Outcome))


def odds_card(odds: Odds) -> Card:
    name, result, rate, spare, partial = odds
    if not needs_die(result.request):
        raise Refusal(f"{result.name} needs no roll, so it has no odds.")
    columns = [result.chances()]
    while rate and len(columns) <= min(spare, MOST_HELD) and columns[-1][Outcome.FORTUNE] < 1:
        columns.append(result.chances(len(columns) * rate))
    lines = [cost_line(result), f"d20 {signed(result.bonus)}, and Fortune at {result.threshold}."]
    lines += [f"That counts {escape(name)} {signed(amount)}." for name, amount in result.conditions]
    lines += ["This leaves out any Difficulty, which only the narrator knows."] * partial
    if len(columns) > 1:
        lines.append(f"With energy held back to boost, at +{rate} each (the rest is Temperance):")
        lines += (
            f"Hold **{held}** · Fortune {percent(fortune)}, Judgment {percent(judgment)}"
            for held, (judgment, _, fortune) in enumerate(columns)
        )
    elif columns[0][Outcome.FORTUNE] < 1:
        lines.append("No boost would be possible.")
    series = [(outcome.label, [column[outcome] for column in columns]) for outcome in reversed(Outcome)]
    chart = stacked_chart("Outcome by energy held back", [str(held) for held in range(len(columns))], series)
    file = File("odds.png", chart, f"Chances by energy held back. With none: {_outcomes(columns[0])}.")
    headline = f"**{escape(name)}** · {escape(result.request.name)} · {_outcomes(columns[0])}"
    return Card(headline, lines, private=True, file=file)
