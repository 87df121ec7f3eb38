"""A Drifter character's numbers."""

from typing import Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.refusal import Refusal
from bot.rules.values import Count, Id, Label, Name, Small, Value, one_of, title
from bot.rules.wording import listed

DASHES = 2
SPECIALIZATIONS = 3
PIECES_IN_A_BIT = 4
MOST = 999
MOST_SCORE = 20


class Deflector(Value):
    absorbs: Small
    backlash: Small = 0


class DrifterSheet(Value):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    game: Literal["drifter"] = "drifter"
    calling: Annotated[Id, one_of(BOOK.classes), Field(alias="class")]
    species: Label = ""
    traits: Annotated[tuple[Name, ...], Field(max_length=8)] = ()
    knack: Annotated[Id, one_of(BOOK.knacks)] | None = None
    abilities: dict[Id, Annotated[int, Field(ge=-MOST_SCORE, le=MOST_SCORE)]]
    grit: Annotated[int, Field(ge=0, le=MOST_SCORE)]
    nerve: Annotated[int, Field(ge=0, le=MOST_SCORE)]
    energy: Annotated[int, Field(ge=-9999, le=9999)]
    max_energy: Annotated[int, Field(ge=1, le=MOST)]
    health: Annotated[int, Field(ge=0, le=MOST)]
    max_health: Annotated[int, Field(ge=1, le=MOST)]
    disciplines: dict[Id, Annotated[int, Field(ge=9, le=30)]]
    specializations: Annotated[tuple[Id, ...], Field(max_length=SPECIALIZATIONS)] = ()
    armor: Annotated[Id, one_of(BOOK.armor)] = "none"
    weapon: Small
    shield: Small
    pieces: Count = 0
    components: Count = 0
    ingredients: Count = 0
    works: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    advancements: Small = 0
    unconscious: bool = False
    owes_save: bool = False
    dashes: Small = DASHES
    rerolls_used: Small = 0
    healing_used: Small = 0
    # The damage added to each of the next attacks.
    enhanced: Annotated[tuple[Annotated[int, Field(ge=-9, le=9)], ...], Field(max_length=9)] = ()
    deflector: Deflector | None = None
    hastened: Small = 0
    mirrors: Small = 0

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if self.abilities.keys() != BOOK.abilities.keys():
            raise ValueError(f"the abilities are {listed(BOOK.abilities, 'and')}")
        if self.disciplines.keys() != _RATINGS[self.calling].keys():
            names = listed(_RATINGS[self.calling], "and")
            raise ValueError(f"a {title(self.calling)}'s Disciplines are {names}")
        if self.health > self.max_health:
            raise ValueError(f"Health {self.health} is over its maximum of {self.max_health}")
        if self.works and (self.knack != "academics" or len(self.works) > self.nerve):
            raise ValueError("written works need the Academics knack, and number no more than Nerve")
        return self

    def boost_score(self, ability: str) -> int:
        """Grit or Nerve, whichever covers the ability."""
        return self.grit if BOOK.abilities[ability] == "grit" else self.nerve

    def rating(self, discipline: str) -> int:
        if discipline not in self.disciplines:
            only = title(BOOK.disciplines[discipline].only)
            raise Refusal(f"Only a {only} has {title(discipline)} skills. Pick another skill.")
        return self.disciplines[discipline]

    @property
    def healing_left(self) -> int:
        return max(self.grit - self.healing_used, 0) if self.knack == "healing" else 0


_RATINGS = {
    calling: {name: each.start for name, each in BOOK.disciplines.items() if each.only in ("", calling)}
    for calling in BOOK.classes
}


def usable_skills(sheet: DrifterSheet, house: DrifterHouse) -> list[str]:
    return sorted(key for key, skill in house.skills.items() if skill.discipline in sheet.disciplines)


def new_sheet(calling: str, house: DrifterHouse) -> DrifterSheet:
    numbers = BOOK.classes[calling]
    return DrifterSheet.model_validate(
        {
            "calling": calling,
            "abilities": dict.fromkeys(BOOK.abilities, 0),
            "grit": numbers.grit + numbers.spare,
            "nerve": numbers.nerve,
            "energy": numbers.energy,
            "max_energy": numbers.energy,
            "health": numbers.health,
            "max_health": numbers.health,
            "disciplines": _RATINGS[calling],
            "weapon": house["weapon_damage"],
            "shield": house["shield_defense"],
        }
    )


def with_defaults(given: dict[str, Any], house: DrifterHouse) -> dict[str, Any]:
    """A sheet from a file, with whatever it leaves out as a new character of its class has it."""
    calling = str(given.get("class")).strip().lower()
    if calling not in BOOK.classes:
        raise Refusal(f"character › sheet › class: must be {listed(BOOK.classes)}")
    defaults = new_sheet(calling, house).model_dump()
    for gauge in ("energy", "health"):
        defaults[gauge] = given.get(f"max_{gauge}", defaults[gauge])
    merged = defaults | given
    for group in ("abilities", "disciplines"):
        if isinstance(merged[group], dict):
            merged[group] = defaults[group] | merged[group]
    return merged
