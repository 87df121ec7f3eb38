"""What Journey's rules do."""

from typing import Literal

from bot.rules.events import Event
from bot.rules.journey.ladder import Pool


class XpEarned(Event):
    kind: Literal["xp earned"] = "xp earned"
    feature: str
    xp: int


class DamageDealt(Event):
    kind: Literal["damage dealt"] = "damage dealt"
    # None for a social attack, whose damage is its margin.
    pool: Pool | None = None
    faces: tuple[int, ...] = ()
    armor: int = 0
    damage: int


class DamageOwed(Event):
    kind: Literal["damage owed"] = "damage owed"
    # Empty for a narrator-run character.
    name: str
    damage: int
    roll: str


class Harmed(Event):
    kind: Literal["harmed"] = "harmed"
    name: str
    gauge: Literal["hp", "ego"]
    damage: int
    scarred: bool
    states: tuple[str, ...]
    # Whether it emptied that gauge.
    down: bool = False


class TookTime(Event):
    kind: Literal["took time"] = "took time"
    name: str
    length: str
    ticks: int


class Decayed(Event):
    """A cycle's mark on a skill. With no skill, nothing of theirs was at risk."""

    kind: Literal["decayed"] = "decayed"
    name: str
    skill: str = ""
    before: Pool = Pool()
    after: Pool = Pool()
    at_risk: bool = False
    marks: int = 0
    marks_borne: int = 0
    upkeep: int = 0


JourneyEvent = XpEarned | DamageDealt | DamageOwed | Harmed | TookTime | Decayed
