"""Drifter's part of each view."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.fight import Hit
from bot.rules.drifter.roll import DrifterRoll, Outcome
from bot.store.events import Rolled
from bot.views.characters import Gauge, Person
from bot.views.rolls import RollView


class RollDetail(NamedTuple):
    result: DrifterRoll
    house: DrifterHouse
    owes_save: bool = False
    amendable: bool = False
    # The rest is for an open roll. First, the energy that reaches each better outcome.
    boosts: Mapping[Outcome, int] = {}
    boostable: bool = False
    # A reroll's price in Intervention Points, and how many the table has.
    reroll: tuple[int, int] | None = None
    healing_left: int = 0
    helpable: bool = False
    lowerable: bool = False
    components_left: int | None = None


class HelpView(NamedTuple):
    """An ally's side of a roll."""

    roll: RollView[RollDetail]
    name: str
    gauge: Gauge
    boosts: Mapping[Outcome, int]


class Odds(NamedTuple):
    name: str
    result: DrifterRoll
    # What each point of energy adds, and how much is left after paying.
    rate: int
    spare: int
    # Whether an adversary's Difficulty is left out.
    partial: bool


class FighterView(NamedTuple):
    person: Person
    tile: str
    dashes: int
    vanguard: bool


class FoeView(NamedTuple):
    key: str
    name: str
    tile: str
    level: int
    conditions: Sequence[str]
    # How hurt it is in words, unless the audience may know its numbers.
    health: str | tuple[int, int]
    difficulty: Mapping[str, int]


class TurnView(NamedTuple):
    initiative: int
    now: bool
    fighter: FighterView | None
    kind: str
    foes: Sequence[FoeView]


class WaitingHit(NamedTuple):
    name: str
    hit: Hit
    guards: Sequence[Rolled]


class MoveOption(NamedTuple):
    move: str
    # None for a class feature, and where the price would give away a narrator-run character's scores.
    energy: int | None
    target: str = ""
    target_name: str = ""


class AttackOption(NamedTuple):
    foe: FoeView
    number: int
    attack: str
    target: str
    target_name: str
    away: int


class FightDetail(NamedTuple):
    round: int
    turns: Sequence[TurnView]
    fighters: Sequence[FighterView]
    fallen: int
    hits: Sequence[WaitingHit]
    # Each attack that is waiting for a save: its target, and the attack.
    saves: Sequence[tuple[str, str]]
    unlisted: int
    reactions: Sequence[str]
    moves: Sequence[MoveOption]
    # The tiles that the actor can step to, and the energy that a step takes.
    steps: Sequence[tuple[str, int | None]]
    attacks: Sequence[AttackOption]
    # What each token shows, by its character's id or its adversary's key.
    marks: Mapping[str, str]
