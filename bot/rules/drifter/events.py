"""What Drifter's rules do."""

from typing import Literal

from bot.rules.drifter.book import Mix
from bot.rules.drifter.fight import Hit
from bot.rules.events import Event


class PointEarned(Event):
    kind: Literal["point earned"] = "point earned"
    # The die that was kept, or 0 for an outcome lowered by choice.
    natural: int


class Gained(Event):
    """What a roll leaves for later."""

    kind: Literal["gained"] = "gained"
    what: Literal["enhanced", "deflector", "hastened", "mirrors", "ingredients", "steps", "respite"]
    amounts: tuple[int, ...] = ()


class Healed(Event):
    kind: Literal["healed"] = "healed"
    name: str
    health: int
    wakes: bool


class Struck(Event):
    kind: Literal["struck"] = "struck"
    # Empty outside a fight.
    name: str
    damage: int
    falls: bool = False
    # Whether no adversary is left standing.
    last: bool = False
    pushed_to: str = ""


class Moved(Event):
    kind: Literal["moved"] = "moved"
    # Empty for the roller.
    name: str = ""
    tile: str
    tiles: int = 1
    whole_kind: bool = False


class VanguardFormed(Event):
    kind: Literal["vanguard formed"] = "vanguard formed"
    names: tuple[str, ...]


class Threatened(Event):
    kind: Literal["threatened"] = "threatened"
    hit: Hit
    spared_by: Literal["", "vanguard", "mirror image"] = ""


class Defenceless(Event):
    kind: Literal["defenceless"] = "defenceless"
    name: str
    attack: str


class Blocked(Event):
    kind: Literal["blocked"] = "blocked"
    name: str
    # Empty if the hit had already landed.
    source: str = ""
    # None if it stops the whole hit, energy damage included.
    health: int | None = None


class HitEnded(Event):
    kind: Literal["hit ended"] = "hit ended"
    name: str
    hit: Hit
    # None if it was dropped.
    mix: Mix | None = None
    blocked: int = 0
    armor: int = 0
    deflected: int = 0
    backlash: int = 0


class ClassKept(Event):
    """A change of class leaves Health, energy, Grit and Nerve as they were."""

    kind: Literal["class kept"] = "class kept"
    calling: str


DrifterEvent = (
    PointEarned
    | Gained
    | Healed
    | Struck
    | Moved
    | VanguardFormed
    | Threatened
    | Defenceless
    | Blocked
    | HitEnded
    | ClassKept
)
