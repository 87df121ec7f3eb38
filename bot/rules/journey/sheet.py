"""A Journey character's numbers."""

from collections import Counter
from dataclasses import field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from bot.rules.journey.book import ATTRIBUTE_NAMES, BOOK, JourneyHouse
from bot.rules.journey.ladder import MOST_MODIFIER, TOP_RANK, Pool, pool_of
from bot.rules.refusal import Refusal
from bot.rules.values import Choice, Count, Id, Small, Value, one_of, title
from bot.rules.wording import listed, quoted, signed
from bot.rules.words import phrase

MOST_SKILLS = 40
Rank = Annotated[int, Field(ge=0, le=TOP_RANK)]


class Feature(Value):
    """An attribute, skill or trait: they all follow the same rules."""

    rank: Rank = 0
    modifier: Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = 0
    xp: Count = 0

    @property
    def pool(self) -> Pool:
        return pool_of((self.rank,), self.modifier)


_UNTRAINED = Feature()
_HUMAN = Feature(rank=BOOK.house["starting_rank"].default)


def _attribute_id(name: object) -> object:
    return ATTRIBUTE_NAMES.get(name.strip().lower(), name) if isinstance(name, str) else name


class Skill(Feature):
    attribute: Annotated[str, one_of(BOOK.attributes), BeforeValidator(_attribute_id)]
    marks: Count = 0


class JourneySheet(Value):
    game: Literal["journey"] = "journey"
    race: Choice = "human"
    potential: Small
    xp: Count
    attributes: Annotated[dict[Id, Feature], Field(max_length=MOST_SKILLS)]
    traits: Annotated[dict[Id, Feature], Field(max_length=MOST_SKILLS)] = field(default_factory=dict)
    skills: Annotated[dict[Id, Skill], Field(max_length=MOST_SKILLS)] = field(default_factory=dict)
    weapon_rank: Rank = 0
    armor: Small = 0
    # Losses are stored rather than what is left, because the maximums follow the attributes.
    hp_lost: Count = 0
    ego_lost: Count = 0
    luck_spent: Count = 0
    wounds: Small = 0
    disgrace: Small = 0

    def feature(self, key: str) -> Feature:
        """What the sheet lacks is untrained, or for an attribute added to the game since, the human d4."""
        held = self.attributes.get(key) or self.skills.get(key) or self.traits.get(key)
        return held or (_HUMAN if key in BOOK.attributes else _UNTRAINED)

    def pool(self, key: str, other: str = "") -> Pool:
        one, two = self.feature(key), self.feature(other)
        return pool_of((one.rank, two.rank), one.modifier + two.modifier)

    def trait_pool(self, key: str) -> Pool:
        return self.pool(key, BOOK.traits[key])

    def attribute_for(self, key: str, house: JourneyHouse) -> str:
        """The attribute that a skill or trait is usually rolled with."""
        if key in self.skills:
            return self.skills[key].attribute
        attribute = BOOK.traits.get(key) or house.skills.get(key)
        if not attribute:
            raise Refusal(f"This table no longer has the skill {quoted(key)}. See /table rules.")
        return attribute

    def with_feature(self, key: str, attribute: str = "", /, **changes: int) -> JourneySheet:
        """`attribute` is needed only for a skill that the sheet does not have yet."""
        if key in BOOK.attributes:
            return self.but(attributes=self.attributes | {key: self.feature(key).but(**changes)})
        if key in BOOK.traits:
            return self.but(traits=self.traits | {key: self.feature(key).but(**changes)})
        skill = self.skills.get(key) or Skill(attribute=attribute)
        return self.but(skills=self.skills | {key: skill.but(**changes)})


def starting_attributes(race: str, house: JourneyHouse) -> dict[str, Feature]:
    ranks = house.races.get(race, {})
    return {key: Feature(rank=ranks.get(key, house["starting_rank"])) for key in BOOK.attributes}


def new_sheet(race: str, house: JourneyHouse) -> JourneySheet:
    return JourneySheet(
        race=race,
        potential=house["starting_potential"],
        xp=house["starting_xp"],
        attributes=starting_attributes(race, house),
    )


def with_defaults(given: dict[str, Any], house: JourneyHouse) -> dict[str, Any]:
    """A sheet from a file, with whatever it leaves out as a new character of its race has it."""
    race = str(given.get("race", "human")).strip().lower()
    defaults = new_sheet(race if race in house.races else "human", house).as_fields()
    merged = defaults | given
    if isinstance(written := given.get("attributes"), dict):
        named = {_attribute_id(name): feature for name, feature in written.items()}
        if len(named) < len(written):
            raise Refusal("character › sheet › attributes: one is given under two of its names")
        merged["attributes"] = defaults["attributes"] | {
            key: _over(defaults["attributes"].get(key, {}), feature) for key, feature in named.items()
        }
    if isinstance(written := given.get("skills"), dict):
        merged["skills"] = {
            key: _over({"attribute": house.skills[key]} if key in house.skills else {}, skill)
            for key, skill in written.items()
        }
    return merged


def fitted(sheet: JourneySheet, _: JourneyHouse) -> tuple[JourneySheet, list[str]]:
    """The one check of a sheet on its way in: the nearest that the rules allow, and each thing wrong."""
    names = Counter(map(phrase, [*sheet.skills, *ATTRIBUTE_NAMES, *BOOK.traits]))
    skills = [key for key in sheet.skills if phrase(key)[:1].isalpha() and names[phrase(key)] == 1]
    faults: list[str] = []
    groups: dict[str, dict[str, Feature]] = {}
    for group, known in (("attributes", BOOK.attributes), ("traits", BOOK.traits), ("skills", skills)):
        kept = groups[group] = {}
        for key, feature in getattr(sheet, group).items():
            if key not in known:
                why = "start with a letter, and use a new name" if known is skills else f"use {listed(known)}"
                faults.append(f"{quoted(key)} cannot be among the {group}: {why}")
            elif feature.modifier > sheet.potential:
                faults.append(
                    f"{title(key)} {signed(feature.modifier)} is over Potential {sheet.potential}, "
                    f"which caps every modifier; it needs “potential {feature.modifier}”"
                )
                kept[key] = feature.but(modifier=sheet.potential)
            else:
                kept[key] = feature
    return sheet.but(**groups), faults


def _over(defaults: dict[str, Any], given: object) -> object:
    return defaults | given if isinstance(given, dict) else given
