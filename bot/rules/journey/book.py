"""Journey's names and numbers, read from data/journey.toml."""

from dataclasses import field
from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from bot.rules.house import House, Number, Ruling, read_book
from bot.rules.journey.ladder import TOP_RANK
from bot.rules.values import Id, Value, title
from bot.rules.words import aliases


class Attribute(Value):
    aspect: str
    facet: str
    short: str
    alternate: str = ""
    alternate_short: str = ""


class Book(Value):
    aspects: tuple[str, str, str]
    pools: tuple[int, int, int]
    defences: tuple[str, ...]
    attributes: dict[str, Attribute]
    skills: dict[str, str]
    traits: dict[str, str]
    prices: dict[str, tuple[int, int]]
    races: dict[str, dict[str, int]]
    lengths: dict[str, int]
    ready_made: dict[str, str]
    house: dict[str, Number]
    topics: dict[str, tuple[Ruling, ...]]

    @property
    def grid(self) -> dict[str, list[str]]:
        """Each facet's attributes, in the order of the aspects."""
        at = {(each.facet, each.aspect): key for key, each in self.attributes.items()}
        return {facet: [at[facet, aspect] for aspect in self.aspects] for facet, _ in at}

    @model_validator(mode="after")
    def _grid_is_whole(self) -> Self:
        cells = {(each.facet, each.aspect) for each in self.attributes.values()}
        whole = {(facet, aspect) for facet, _ in cells for aspect in self.aspects}
        if cells != whole or len(cells) != len(self.attributes):
            raise ValueError("each facet needs exactly one attribute for each aspect")
        return self


BOOK = Book.from_fields(read_book("journey"))

ATTRIBUTE_NAMES = {
    name: key
    for key, each in BOOK.attributes.items()
    for name in (key, each.short, each.alternate, each.alternate_short)
    if name
}
ATTRIBUTE_WORDS = aliases("attribute", ATTRIBUTE_NAMES)


class JourneyHouse(House):
    NUMBERS: ClassVar[dict[str, Number]] = BOOK.house
    extra_skills: Annotated[dict[Id, str], Field(max_length=19)] = field(default_factory=dict)
    extra_races: Annotated[dict[Id, dict[str, int]], Field(max_length=12)] = field(default_factory=dict)

    @property
    def skills(self) -> dict[str, str]:
        return BOOK.skills | self.extra_skills

    @property
    def races(self) -> dict[str, dict[str, int]]:
        return BOOK.races | self.extra_races

    def faulty_extras(self) -> list[str]:
        return [key for key, attribute in self.extra_skills.items() if attribute not in BOOK.attributes] + [
            key
            for key, ranks in self.extra_races.items()
            if not all(name in BOOK.attributes and 0 <= rank <= TOP_RANK for name, rank in ranks.items())
        ]

    def label(self, key: str) -> str:
        """A feature's name, in the set of names that the table shows."""
        attribute = BOOK.attributes.get(key)
        return title((attribute and self["alternate_names"] and attribute.alternate) or key)

    def short(self, key: str) -> str:
        attribute = BOOK.attributes[key]
        return title((self["alternate_names"] and attribute.alternate_short) or attribute.short)
