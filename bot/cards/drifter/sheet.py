"""A Drifter sheet, in short lines that suit a phone."""

from collections.abc import Mapping, Sequence

from bot.cards.text import escape
from bot.rules.drifter.advance import PATHS_AT, PRICE, money
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.steps import Offer
from bot.rules.values import title
from bot.rules.wording import counted, number, signed
from bot.views.characters import SheetView


def kind(sheet: DrifterSheet) -> tuple[str, list[str]]:
    return f"{sheet.species} {title(sheet.calling)}".strip(), []


def possessions(sheet: DrifterSheet) -> Mapping[str, Sequence[str]]:
    return {"Written works": sheet.works}


def price_list(sheet: DrifterSheet, offers: Sequence[Offer]) -> tuple[int, list[str]]:
    lines = [f"Advancement {sheet.advancements + 1} costs {PRICE} bits. The 5th and 10th are Paths."]
    path_due = sheet.advancements + 1 in PATHS_AT
    coming = [offer.label for offer in offers if (offer.what == "path") == path_due]
    return sheet.pieces, lines if any(not offer.obstacle for offer in offers) else lines + coming


def extras(house: DrifterHouse) -> list[str]:
    return [
        f"Skill {title(key)}: {title(each.discipline)}, {title(each.ability)}"
        for key, each in house.extra_skills.items()
    ]


def sheet_lines(sheet: DrifterSheet, view: SheetView) -> list[str]:
    return [
        "",
        *_abilities(sheet, "grit"),
        *_abilities(sheet, "nerve"),
        "",
        "**Disciplines** (Fortune at)",
        *_disciplines(sheet),
        "",
        *_training(sheet, view.settings.drifter, concealed=view.concealed),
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


def _training(sheet: DrifterSheet, house: DrifterHouse, *, concealed: bool) -> list[str]:
    found = []
    if sheet.specializations:
        rerolls = counted(max(house["free_rerolls"] - sheet.rerolls_used, 0), "free reroll")
        rerolls = "? free rerolls" if concealed else rerolls
        found.append(f"**Specialized** {escape(', '.join(map(title, sheet.specializations)))} ({rerolls})")
    if sheet.knack:
        left = f" ({'?' if concealed else sheet.healing_left} left)" if sheet.knack == "healing" else ""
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
        *[counted(sheet.ingredients, "ingredient")] * bool(sheet.ingredients),
    ]
    return [
        f"**Weapon** {sheet.weapon} · **Shield** {sheet.shield} · **Armor** {armor}",
        " · ".join(purse),
        *([f"**Advancements** {sheet.advancements}"] if sheet.advancements else []),
        *([f"**Active** {' · '.join(filter(None, effects))}"] if any(effects) else []),
    ]
