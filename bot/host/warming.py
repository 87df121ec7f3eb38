"""Builds at start-up what the first command or picture would otherwise wait for."""

from functools import cache
from typing import Any

from pydantic.dataclasses import rebuild_dataclass

from bot.cards import rulebook
from bot.cards.charts import stacked_chart
from bot.cards.dice.odds import odds_card
from bot.play.characters import keeping
from bot.rules.dice.notation import parse
from bot.rules.values import Value
from bot.store.records import TableSettings


def _build(model: type[Any]) -> None:
    for each in model.__subclasses__():
        rebuild_dataclass(each)
        _build(each)


@cache
def warm_up() -> None:
    """Models are built on first use, so that the worker process builds only those that it needs."""
    keeping.stand_ins()
    rulebook.topics(TableSettings())
    odds_card(parse("2d6kh1"))
    stacked_chart("", ["0"], [("", [0.25])] * 3)
    _build(Value)
