"""Gauges and states in a line."""

from collections.abc import Sequence

from bot.cards.text import bar, escape
from bot.rules.profile import Counter
from bot.rules.values import title
from bot.rules.wording import number
from bot.views.characters import Gauge, Status


def _left(shown: Gauge) -> str:
    return f"{'?' if shown.left is None else number(shown.left)}/{shown.most}"


def gauge(shown: Gauge) -> str:
    return f"{shown.label} {_left(shown)}"


def gauge_bar(shown: Gauge) -> str:
    blocks = "?" * 10 if shown.left is None else bar(shown.left, shown.most)
    return f"**{shown.label}** {_left(shown)} `{blocks}`"


def status_line(status: Status) -> str:
    return " · ".join([*map(gauge, status.gauges), *map(escape, status.states)])


def brief_status(status: Status) -> str:
    """Without the maximums."""
    return " · ".join(
        [*(gauge(each).partition("/")[0] for each in status.gauges), *map(escape, status.states)]
    )


def counter_lines(counters: Sequence[Counter]) -> list[str]:
    return (
        [" · ".join(f"**{escape(title(each.name))}** {each.reading}" for each in counters)]
        if counters
        else []
    )
