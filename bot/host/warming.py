"""Builds at start-up what the first command would otherwise hold the event loop for."""

from pydantic import BaseModel

from bot.cards import rulebook
from bot.play.characters import keeping
from bot.rules.dice.grammar import parser
from bot.rules.values import Value
from bot.store.records import TableSettings


def _build(model: type[BaseModel]) -> None:
    for each in model.__subclasses__():
        each.model_rebuild()
        _build(each)


def warm_up() -> None:
    """Models are built on first use, so that the worker process builds only those that it needs."""
    keeping.stand_ins()
    rulebook.topics(TableSettings())
    parser()
    _build(Value)
