"""What the attributes do: carrying, Speed, HP, vision, luck, Ego and decay."""

from typing import Literal

from bot.rules.journey.advance import rank_prices
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.events import Decayed
from bot.rules.journey.ladder import Pool, pool_at
from bot.rules.journey.sheet import JourneySheet

Gauge = Literal["hp", "ego", "luck"]
GAUGES: dict[Gauge, str] = {"hp": "hp_lost", "ego": "ego_lost", "luck": "luck_spent"}


def capacity(sheet: JourneySheet) -> int:
    return max(sheet.trait_pool("endurance").maximum, 0)


def speed(sheet: JourneySheet, carried: float, house: JourneyHouse) -> int:
    unburdened = max(sheet.trait_pool("speed").average, 0)
    return unburdened // house["overload_divisor"] if carried and carried > capacity(sheet) else unburdened


def sight(sheet: JourneySheet, house: JourneyHouse) -> int:
    return max(sheet.pool("perception").maximum, 0) * house["sight_feet"]


def maximum(sheet: JourneySheet, gauge: Gauge, house: JourneyHouse) -> int:
    if gauge == "luck":
        return sheet.feature("luck").rank * house["luck_per_rank"]
    return max(sheet.trait_pool("stamina" if gauge == "hp" else "ego").maximum, house["least_maximum"])


def left(sheet: JourneySheet, gauge: Gauge, house: JourneyHouse) -> int:
    return max(maximum(sheet, gauge, house) - int(getattr(sheet, GAUGES[gauge])), 0)


def gain(sheet: JourneySheet, gauge: Gauge, amount: int, house: JourneyHouse) -> JourneySheet:
    most = maximum(sheet, gauge, house)
    return sheet.but(**{GAUGES[gauge]: most - max(min(left(sheet, gauge, house) + amount, most), 0)})


def fatal_wounds(sheet: JourneySheet) -> int:
    return max(sheet.trait_pool("stamina").average, 1)


def take_hit(sheet: JourneySheet, gauge: Gauge, damage: int, house: JourneyHouse) -> JourneySheet:
    """One hit of half the maximum or more leaves a Wound, or on Ego a Disgrace."""
    if 2 * damage >= maximum(sheet, gauge, house):
        scar = "wounds" if gauge == "hp" else "disgrace"
        sheet = sheet.but(**{scar: min(getattr(sheet, scar) + 1, 99)})
    return gain(sheet, gauge, -damage, house)


def states(sheet: JourneySheet, house: JourneyHouse) -> list[str]:
    """What the bot reports and leaves to the narrator."""
    found = {
        "at 0 HP": not left(sheet, "hp", house),
        "fatally wounded": sheet.wounds >= fatal_wounds(sheet),
        "concedes": not left(sheet, "ego", house),
    }
    return [state for state, holds in found.items() if holds]


def damage_pool(sheet: JourneySheet, skill: str) -> Pool:
    weapon = pool_at(sheet.weapon_rank)
    return weapon + sheet.pool("strength") if skill == "melee" else weapon


def rest(sheet: JourneySheet, house: JourneyHouse, *, respite: bool) -> JourneySheet:
    """A Safe Respite is Drifter's, and does nothing more here."""
    return sheet.but(luck_spent=0, hp_lost=0, ego_lost=0) if house["rest_heals"] else sheet.but(luck_spent=0)


def marks_borne(sheet: JourneySheet, house: JourneyHouse) -> int:
    return max(sheet.feature("wisdom").rank * house["marks_per_wisdom"], 1)


def at_risk(sheet: JourneySheet, key: str, house: JourneyHouse) -> bool:
    """Ranked above Intelligence, and not maintained by XP of its own."""
    skill = sheet.skills[key]
    return skill.rank > sheet.feature("intelligence").rank and skill.xp < rank_prices(key, house)[0]


def cycle(sheet: JourneySheet, name: str, house: JourneyHouse) -> tuple[JourneySheet, list[Decayed]]:
    borne, marked = marks_borne(sheet, house), {}
    for key, skill in sheet.skills.items():
        if at_risk(sheet, key, house):
            decays = skill.marks + 1 >= borne
            marked[key] = (
                skill.but(rank=skill.rank - 1, marks=0) if decays else skill.but(marks=skill.marks + 1)
            )
    after = sheet.but(skills=sheet.skills | marked) if marked else sheet
    return after, [
        Decayed(
            name=name,
            skill=key,
            before=sheet.skills[key].pool,
            after=skill.pool,
            at_risk=at_risk(after, key, house),
            marks=skill.marks,
            marks_borne=borne,
            upkeep=rank_prices(key, house)[0],
        )
        for key, skill in marked.items()
    ]


def damaged(sheet: JourneySheet, amount: int, house: JourneyHouse) -> tuple[JourneySheet, int]:
    """The sheet after one hit of that much, and how much of it armor stopped."""
    stopped = min(sheet.armor, amount)
    return take_hit(sheet, "hp", amount - stopped, house), stopped
