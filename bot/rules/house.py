"""House numbers: our rulings where a game's text is silent, which each table may change."""

import tomllib
from dataclasses import field
from importlib.resources import files
from typing import Annotated, Any, ClassVar

from pydantic import Field

from bot.rules.values import GameTag, Source, Value


def read_book(game: GameTag) -> dict[str, Any]:
    return tomllib.loads(files("data").joinpath(f"{game}.toml").read_text(encoding="utf-8"))


class Number(Value):
    default: int
    least: int
    most: int
    means: str


class Ruling(Value):
    """A sentence of the rules in our own words. `{name}` stands for a house number."""

    text: str
    source: Source


class House(Value):
    """The numbers that a table has changed. Indexing gives the one in force."""

    NUMBERS: ClassVar[dict[str, Number]]
    changed: dict[str, Annotated[int, Field(ge=-(10**15), le=10**15)]] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash(frozenset(self.changed.items()))

    def __getitem__(self, name: str) -> int:
        """A number that was stored before its range narrowed counts as the nearest one in range."""
        number = self.NUMBERS[name]
        if name not in self.changed:
            return number.default
        return min(max(self.changed[name], number.least), number.most)

    def fill(self, text: str) -> str:
        """Put the table's numbers in a ruling."""
        return text.format_map({name: self[name] for name in self.NUMBERS})

    def faulty_extras(self) -> list[str]:
        """The table's own skills and races that name something which the game lacks."""
        return []

    def check(self) -> None:
        """Refuse numbers that do not go together."""
