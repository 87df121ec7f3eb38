"""A sheet as labelled figures, so that any change can be told as `Energy 10 → 7`."""

from typing import assert_never

from bot.rules.drifter.advance import money
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.journey import effects
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.ladder import pool_at
from bot.rules.journey.sheet import JourneySheet
from bot.rules.profile import Sheet
from bot.rules.values import title
from bot.rules.wording import number
from bot.store.records import Character, TableSettings

GAUGE_LABELS = {"hp": "HP", "ego": "Ego", "luck": "Luck"}


def drifter_states(sheet: DrifterSheet) -> list[str]:
    return (
        ["unconscious"] if sheet.unconscious else ["must save to stay conscious"] if sheet.owes_save else []
    )


def states(sheet: Sheet, settings: TableSettings) -> list[str]:
    return drifter_states(sheet) if sheet.game == "drifter" else effects.states(sheet, settings.journey)


def gauge(sheet: JourneySheet, name: effects.Gauge, house: JourneyHouse) -> str:
    return f"{GAUGE_LABELS[name]} {effects.left(sheet, name, house)}/{effects.maximum(sheet, name, house)}"


def energy(sheet: DrifterSheet) -> str:
    return f"Energy {number(sheet.energy)}/{sheet.max_energy}"


def resources(sheet: Sheet, settings: TableSettings) -> list[str]:
    match sheet:
        case DrifterSheet():
            shown = [energy(sheet), f"Health {sheet.health}/{sheet.max_health}"]
        case JourneySheet():
            shown = [gauge(sheet, name, settings.journey) for name in effects.GAUGES]
            shown += [
                f"{title(scar)} {count}" for scar in ("wounds", "disgrace") if (count := getattr(sheet, scar))
            ]
        case _:
            assert_never(sheet)
    return shown + states(sheet, settings)


def _drifter(sheet: DrifterSheet) -> dict[str, object]:
    plain = ["energy", "max_energy", "health", "max_health", "grit", "nerve", "species", "weapon", "shield"]
    plain += ["components", "ingredients", "advancements", "dashes"]
    figures = {name.replace("_", " ").capitalize(): getattr(sheet, name) for name in plain}
    figures |= {title(name): value for name, value in (sheet.abilities | sheet.disciplines).items()}
    return figures | {
        "Class": title(sheet.calling),
        "Knack": title(sheet.knack or ""),
        "Armor": sheet.armor,
        "Money": money(sheet.pieces),
        "Specializations": "/".join(map(title, sheet.specializations)),
        "Traits": "/".join(sheet.traits),
        "Written works": "/".join(sheet.works),
    }


def _journey(sheet: JourneySheet, house: JourneyHouse) -> dict[str, object]:
    figures: dict[str, object] = {"Race": title(sheet.race), "Potential": sheet.potential, "XP": sheet.xp}
    for key in [*BOOK.attributes, *BOOK.traits, *sheet.skills]:
        name = house.label(key) + (" dice" if key in GAUGE_LABELS else "")
        if key in sheet.skills:
            name += f" ({house.short(sheet.skills[key].attribute)})"
        figures[name] = str(sheet.feature(key).pool)
        if sheet.feature(key).xp:
            figures[f"{house.label(key)} XP"] = sheet.feature(key).xp
    figures |= {
        f"{house.label(key)} decay marks": each.marks for key, each in sheet.skills.items() if each.marks
    }
    figures |= {GAUGE_LABELS[name]: effects.left(sheet, name, house) for name in effects.GAUGES}
    weapon = str(pool_at(sheet.weapon_rank)) if sheet.weapon_rank else ""
    return figures | {
        "Wounds": sheet.wounds,
        "Disgrace": sheet.disgrace,
        "Weapon": weapon,
        "Armor": sheet.armor,
    }


def differences(before: Sheet, after: Sheet, settings: TableSettings) -> str:
    old, new = (
        (_drifter(sheet) if sheet.game == "drifter" else _journey(sheet, settings.journey))
        | {"State": " and ".join(states(sheet, settings)) or "well"}
        for sheet in (before, after)
    )

    def shown(value: object) -> str:
        return number(value) if isinstance(value, int) else str(value or "none")

    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return ", ".join(f"{name} {shown(old.get(name))} → {shown(new.get(name))}" for name in changed)


def condition(left: int, most: int) -> str:
    """What players see in place of an adversary's exact numbers."""
    return "down" if not left else "unhurt" if left >= most else "hurt" if 2 * left > most else "badly hurt"


def shown_resources(character: Character, settings: TableSettings, exact: bool) -> str:
    sheet, house = character.sheet, settings.journey
    if character.owner or exact:
        return " · ".join(resources(sheet, settings))
    if sheet.game == "drifter":
        return " · ".join([condition(sheet.health, sheet.max_health), *states(sheet, settings)])
    body, ego = (
        condition(effects.left(sheet, name, house), effects.maximum(sheet, name, house))
        for name in ("hp", "ego")
    )
    return body if ego == "unhurt" else f"{body} · Ego {ego}"
