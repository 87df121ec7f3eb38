"""A Journey sheet: the attributes, and what follows from them."""

from collections.abc import Mapping, Sequence

from bot.cards.card import small
from bot.cards.text import escape
from bot.rules.journey import effects
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.builder import starting_dice
from bot.rules.journey.ladder import pool_at
from bot.rules.journey.sheet import JourneySheet
from bot.rules.steps import Offer
from bot.rules.values import title
from bot.rules.wording import listed
from bot.views.characters import SheetView


def kind(sheet: JourneySheet) -> tuple[str, list[str]]:
    return title(sheet.race), [purse(sheet.xp)]


def purse(xp: int) -> str:
    return f"XP {xp}"


def possessions(_: JourneySheet) -> Mapping[str, Sequence[str]]:
    return {}


def price_list(sheet: JourneySheet, offers: Sequence[Offer]) -> tuple[int, list[str]]:
    """Features whose next steps cost the same share a line."""
    steps: dict[str, list[str]] = {}
    for offer in offers:
        steps.setdefault(offer.name, []).append(f"{offer.step}: {offer.price}")
    names: dict[str, list[str]] = {}
    for name, each in steps.items():
        names.setdefault(" · ".join(each), []).append(name)
    lines = [f"**{escape(', '.join(each))}**\n{prices}" for prices, each in names.items()]
    return sheet.xp, [f"Prices in XP. Potential {sheet.potential} caps each modifier.", *lines]


def extras(house: JourneyHouse) -> list[str]:
    skills = [f"Skill {title(key)}: {house.label(each)}" for key, each in house.extra_skills.items()]
    return skills + [
        f"Race {title(key)}: {starting_dice(ranks, house)}" for key, ranks in house.extra_races.items()
    ]


def sheet_lines(sheet: JourneySheet, view: SheetView) -> list[str]:
    carried, house = view.profile.journal.carried, view.settings.journey
    capacity = effects.capacity(sheet)
    earned = [
        f"{house.short(key)} {sheet.feature(key).xp}" for key in BOOK.attributes if sheet.feature(key).xp
    ]
    return [
        *_attributes(sheet, house),
        small(f"Each in the order {listed(map(title, BOOK.grid), 'and')}."),
        "",
        f"**Potential {sheet.potential}** · **XP {sheet.xp}**",
        *([f"Own XP: {', '.join(earned)}"] if earned else []),
        f"**Speed** {effects.speed(sheet, carried, house)} · **Dim sight** {effects.sight(sheet, house)} ft",
        f"**Load** {carried:g}/{capacity}{', overloaded' if carried > capacity else ''}",
        f"**Wounds** {sheet.wounds}/{effects.fatal_wounds(sheet)} · **Disgrace** {sheet.disgrace}",
        f"**Weapon** {pool_at(sheet.weapon_rank) if sheet.weapon_rank else 'none'} · **Armor** {sheet.armor}",
        f"**Melee damage** {effects.damage_pool(sheet, 'melee')}",
        *(["", "**Traits**"] if sheet.traits else []),
        *(_feature(sheet, key, house) for key in sheet.traits if key in BOOK.traits),
        *(["", "**Skills**"] if sheet.skills else []),
        *(_feature(sheet, key, house) for key in sorted(sheet.skills)),
    ]


def _attributes(sheet: JourneySheet, house: JourneyHouse) -> list[str]:
    """An aspect to a line."""
    return [
        f"**{title(aspect)}**\n"
        + " · ".join(f"{house.short(key)} {str(sheet.pool(key)).replace(' ', '')}" for key in keys)
        for aspect, *keys in zip(BOOK.aspects, *BOOK.grid.values(), strict=True)
    ]


def _feature(sheet: JourneySheet, key: str, house: JourneyHouse) -> str:
    feature, skill = sheet.feature(key), sheet.skills.get(key)
    pool = feature.pool if feature.rank or feature.modifier else "untrained"
    parts = [f"{escape(title(key))} {pool} ({house.short(sheet.attribute_for(key, house))})"]
    if feature.xp:
        parts.append(f"{feature.xp} XP")
    if skill and effects.at_risk(sheet, key, house):
        parts.append(f"at risk {skill.marks}/{effects.marks_borne(sheet, house)}")
    return " · ".join(parts)
