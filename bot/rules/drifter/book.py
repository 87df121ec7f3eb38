"""Drifter's names and numbers, read from data/drifter.toml."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.rules.house import House, Number, Ruling, read_book
from bot.rules.refusal import Refusal
from bot.rules.values import Id, Source, Value
from bot.rules.wording import quoted


class Discipline(Value):
    start: int
    ally: str = ""
    only: str = ""


class Skill(Value):
    discipline: str
    ability: str
    source: Source = "house"
    shielded: bool = False


class Class(Value):
    health: int
    energy: int
    grit: int
    nerve: int
    feature: str
    spare: int = 0


class Armor(Value):
    bits: int
    stops: int
    energy: int
    threshold: int


class Mix(Value):
    health: int
    energy: int


class Retaliation(Value):
    name: str
    most: Mix
    usual: Mix


class StatBlock(Value):
    level: int
    health: int
    attacks: dict[str, tuple[str, ...]]


class Result(Value):
    weapon: int = 0
    ability: int = 0
    flat: int = 0
    retaliation: bool = False
    steps: int = 0
    pushes: bool = False
    blocks: int = 0
    enhances: tuple[int, ...] = ()
    absorbs: int = 0
    backlash: int = 0
    hastens: int = 0
    mirrors: int = 0
    # The house number that says how much Health it restores.
    heals: str = ""
    vanguard: bool = False
    respite: bool = False
    # The condition that it ends.
    ends: str = ""


class Move(Value):
    means: str
    also: tuple[str, ...] = ()
    skill: str = ""
    # If only some can be used with it.
    abilities: tuple[str, ...] = ()
    cost: int | None = None
    rolled: bool = True
    aims: Literal["", "foe", "foes", "tile", "shared", "ally", "allies"] = ""
    reach: int | None = None
    charges: bool = False
    # Whether it is the ordinary way to cross the board.
    walks: bool = False
    power: str = ""
    components: int = 0
    # The item that it uses up, if one is carried.
    uses: str = ""
    dash: bool = False
    reaction: bool = False
    feature: bool = False
    only: str = ""
    results: tuple[Result, ...] = (Result(),)

    @property
    def hostile(self) -> bool:
        return self.aims in ("foe", "foes", "tile", "shared")

    @property
    def fortune(self) -> Result:
        """The most that it does."""
        return self.results[-1]


class Book(Value):
    species: tuple[str, ...]
    abilities: dict[str, str]
    disciplines: dict[str, Discipline]
    skills: dict[str, Skill]
    synonyms: dict[str, tuple[str, ...]]
    classes: dict[str, Class]
    ready_made: dict[str, str]
    knacks: dict[str, str]
    armor: dict[str, Armor]
    retaliation: tuple[Retaliation, ...]
    adversaries: dict[str, StatBlock]
    moves: dict[str, Move]
    house: dict[str, Number]
    topics: dict[str, tuple[Ruling, ...]]


BOOK = Book.from_fields(read_book("drifter"))


class DrifterHouse(House):
    NUMBERS: ClassVar[dict[str, Number]] = BOOK.house
    extra_skills: Annotated[dict[Id, Skill], Field(max_length=19)] = field(default_factory=dict)

    def check(self) -> None:
        if not all(self["lowest_score"] <= score <= self["highest_score"] for score in self.builder_scores):
            raise Refusal("The builder's scores must lie between the lowest score and the highest score.")

    def faulty_extras(self) -> list[str]:
        return [
            key
            for key, each in self.extra_skills.items()
            if each.discipline not in BOOK.disciplines or each.ability not in BOOK.abilities
        ]

    @property
    def builder_scores(self) -> list[int]:
        return [self[f"{place}_score"] for place in ("best", "second", "third", "worst")]

    @property
    def skills(self) -> dict[str, Skill]:
        return BOOK.skills | self.extra_skills

    def skill(self, key: str) -> Skill:
        found = BOOK.skills.get(key) or self.extra_skills.get(key)
        if found is None:
            raise Refusal(f"This table no longer has the skill {quoted(key)}. See /table rules.")
        return found
