"""A Drifter sheet, in short lines that suit a phone."""

from bot.cards.text import bar, escape
from bot.rules.drifter.advance import money
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.values import title
from bot.rules.wording import counted, number, signed


def kind(sheet: DrifterSheet) -> str:
    return f"{escape(sheet.species)} {title(sheet.calling)}".strip()


def lines(sheet: DrifterSheet, house: DrifterHouse) -> list[str]:
    return [
        f"`{bar(sheet.energy, sheet.max_energy)}` **Energy** {number(sheet.energy)}/{sheet.max_energy}",
        f"`{bar(sheet.health, sheet.max_health)}` **Health** {sheet.health}/{sheet.max_health}",
        "",
        *_abilities(sheet, "grit"),
        *_abilities(sheet, "nerve"),
        "",
        "**Disciplines** (Fortune at)",
        *_disciplines(sheet),
        "",
        *_training(sheet, house),
        *_gear(sheet),
    ]


def _abilities(sheet: DrifterSheet, score: str) -> list[str]:
    covered = [
        f"{title(name)} {number(sheet.abilities[name])}"
        for name, over in BOOK.abilities.items()
        if over == score
    ]
    return [f"**{title(score)} {getattr(sheet, score)}**", " · ".join(covered)]


def _disciplines(sheet: DrifterSheet) -> list[str]:
    armor = BOOK.armor[sheet.armor].threshold
    shown = [
        f"{title(name)} {sheet.disciplines[name]}"
        + (f" + {armor} armor" if armor and name == "exploration" else "")
        for name in BOOK.disciplines
        if name in sheet.disciplines
    ]
    return [" · ".join(shown[start : start + 2]) for start in range(0, len(shown), 2)]


def _training(sheet: DrifterSheet, house: DrifterHouse) -> list[str]:
    found = []
    if sheet.specializations:
        rerolls = counted(max(house["free_rerolls"] - sheet.rerolls_used, 0), "free reroll")
        found.append(f"**Specialized** {escape(', '.join(map(title, sheet.specializations)))} ({rerolls})")
    if sheet.knack:
        left = f" ({sheet.healing_left} left)" if sheet.knack == "healing" else ""
        found.append(f"**Knack** {title(sheet.knack)}{left}")
    if sheet.traits:
        found.append(f"**Traits** {escape(', '.join(sheet.traits))}")
    if sheet.works:
        found.append(f"**Written works** {counted(len(sheet.works), 'title')}, under Gear")
    return [*found, f"**Feature** {title(BOOK.classes[sheet.calling].feature)} · **Dashes** {sheet.dashes}"]


def _gear(sheet: DrifterSheet) -> list[str]:
    stops = BOOK.armor[sheet.armor].stops
    armor = f"{sheet.armor}, stops {stops}" if stops else "none"
    effects = [
        f"next attacks {', '.join(map(signed, sheet.enhanced))}" if sheet.enhanced else "",
        f"Deflector {sheet.deflector.absorbs}" if sheet.deflector else "",
        f"next action −{sheet.hastened}" if sheet.hastened else "",
        counted(sheet.mirrors, "Mirror Image") if sheet.mirrors else "",
    ]
    purse = [
        money(sheet.pieces),
        counted(sheet.components, "component"),
        counted(sheet.ingredients, "ingredient"),
    ]
    return [
        f"**Weapon** {sheet.weapon} · **Shield** {sheet.shield} · **Armor** {armor}",
        " · ".join(purse),
        *([f"**Advancements** {sheet.advancements}"] if sheet.advancements else []),
        *([f"**Active** {' · '.join(filter(None, effects))}"] if any(effects) else []),
    ]
