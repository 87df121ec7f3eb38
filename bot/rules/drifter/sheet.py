"""A Drifter character's numbers."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, field_validator

from bot.rules.drifter.book import BOOK, DrifterHouse, Skill
from bot.rules.refusal import Refusal
from bot.rules.values import Choice, Count, Id, Label, Name, Small, Value, one_of, title
from bot.rules.wording import listed, number, quoted

DASHES = 2
SPECIALIZATIONS = 3
PIECES_IN_A_BIT = 4
MOST = 999
MOST_SCORE = 20
# What a Safe Respite gives over the maximum.
RESPITE_ENERGY = 3
_IDS = ("class", "knack", "armor")


class Deflector(Value):
    absorbs: Small
    backlash: Small = 0


class DrifterSheet(Value):
    __pydantic_config__ = Value.__pydantic_config__ | ConfigDict(
        validate_by_name=True, serialize_by_alias=True
    )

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
    specializations: Annotated[tuple[Choice, ...], Field(max_length=SPECIALIZATIONS)] = ()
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

    @field_validator("abilities")
    @classmethod
    def _every_ability(cls, scores: dict[str, int]) -> dict[str, int]:
        """One that joined the game after the sheet was stored scores 0."""
        return dict.fromkeys(BOOK.abilities, 0) | scores

    def boost_score(self, ability: str) -> int:
        """Grit or Nerve, whichever covers the ability."""
        return self.grit if BOOK.abilities[ability] == "grit" else self.nerve

    def rating(self, discipline: str) -> int:
        if discipline not in _RATINGS[self.calling]:
            only = title(BOOK.disciplines[discipline].only)
            raise Refusal(f"Only a {only} has {title(discipline)} skills. Pick another skill.")
        return self.disciplines.get(discipline, _RATINGS[self.calling][discipline])

    def can_use(self, skill: Skill) -> bool:
        return skill.discipline in _RATINGS[self.calling]

    @property
    def healing_left(self) -> int:
        return max(self.grit - self.healing_used, 0) if self.knack == "healing" else 0


_RATINGS = {
    calling: {name: each.start for name, each in BOOK.disciplines.items() if each.only in ("", calling)}
    for calling in BOOK.classes
}


def usable_skills(sheet: DrifterSheet, house: DrifterHouse) -> list[str]:
    return sorted(key for key, skill in house.skills.items() if sheet.can_use(skill))


def new_sheet(calling: str, house: DrifterHouse) -> DrifterSheet:
    numbers = BOOK.classes[calling]
    return DrifterSheet.from_fields(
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
    defaults = new_sheet(calling, house).as_fields()
    for gauge in ("energy", "health"):
        defaults[gauge] = given.get(f"max_{gauge}", defaults[gauge])
    merged = defaults | given | {key: str(given[key]).strip().lower() for key in _IDS if given.get(key)}
    for group in ("abilities", "disciplines"):
        if isinstance(merged[group], dict):
            merged[group] = defaults[group] | merged[group]
    return merged


def fitted(sheet: DrifterSheet, house: DrifterHouse) -> tuple[DrifterSheet, list[str]]:
    """The one check of a sheet on its way in: the nearest that these rules allow, and each thing wrong."""
    faults = []

    def within(name: str, value: int, least: int, most: int) -> int:
        if not least <= value <= most:
            faults.append(f"{title(name)} {number(value)} is outside {number(least)} to {most}")
        return min(max(value, least), most)

    ratings, usable = _RATINGS[sheet.calling], usable_skills(sheet, house)
    faults += [f"{quoted(key)} is no ability" for key in sheet.abilities if key not in BOOK.abilities][:3]
    unknown = [key for key in sheet.disciplines if key not in ratings]
    faults += [f"a {title(sheet.calling)} has no Discipline {quoted(key)}" for key in unknown[:3]]
    skills = list(dict.fromkeys(sheet.specializations))
    faults += [f"{quoted(key)} is listed twice" for key in skills if sheet.specializations.count(key) > 1]
    faults += [
        f"{quoted(key)} is not a skill of a {title(sheet.calling)} here"
        for key in skills
        if key not in usable
    ]
    works = sheet.nerve if sheet.knack == "academics" else 0
    if len(sheet.works) > works:
        faults.append("written works need the Academics knack, and number no more than Nerve")
    scores = (house["lowest_score"], house["highest_score"])
    fit = sheet.but(
        abilities={key: within(key, sheet.abilities[key], *scores) for key in BOOK.abilities},
        disciplines={key: within(key, sheet.rating(key), house["lowest_rating"], 30) for key in ratings},
        specializations=[key for key in skills if key in usable],
        works=sheet.works[:works],
        health=within("health", sheet.health, 0, sheet.max_health),
    )
    if sheet.energy > sheet.max_energy + RESPITE_ENERGY:
        fit = fit.but(energy=within("energy", sheet.energy, 0, sheet.max_energy))
    return fit, faults
