"""Journey's part of each view."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.roll import JourneyRoll
from bot.views.characters import Person


class RollDetail(NamedTuple):
    # Without a TN that is secret.
    result: JourneyRoll
    house: JourneyHouse
    # The damage that waits to be accepted, by roll: this one, and the one that it closed.
    owed: Mapping[str, int]
    # The luck that the roller is known to have, and whether a die or a reroll could help.
    luck: int = 0
    lucky: bool = False
    rerollable: bool = False
    # The name of a player's character who can spend luck against it.
    defender: str = ""


class Odds(NamedTuple):
    name: str
    result: JourneyRoll
    # Whether a narrator-run opponent's dice are left out.
    partial: bool


class PlaceView(NamedTuple):
    person: Person
    # None for someone who cannot act.
    tick: int | None
    spent: int


class AttackOption(NamedTuple):
    skill: str
    target: str
    target_name: str


class TrackDetail(NamedTuple):
    # Whoever acts is first.
    places: Sequence[PlaceView]
    attacks: Sequence[AttackOption]
    # What each length of action would take them.
    ticks: Mapping[str, int]
