"""A Journey sheet at the table: how it reads, buys and decays, and a table's own skills and races."""

import re

from bot.play.campaign.house_rules import HINT, check_new
from bot.play.characters import advancement, cast, sheets
from bot.play.scenes import recovery
from bot.play.transaction import Transaction
from bot.rules.journey import advance, effects
from bot.rules.journey.advance import feature_words
from bot.rules.journey.book import ATTRIBUTE_NAMES, ATTRIBUTE_WORDS, BOOK, JourneyHouse
from bot.rules.journey.events import Decayed
from bot.rules.journey.ladder import pool_at, rank_of, read_pool
from bot.rules.journey.request import WORDS
from bot.rules.journey.sheet import JourneySheet, new_sheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import hurt_in_words
from bot.rules.words import Lexicon, Once, Reader, phrase
from bot.store.events import Change, SceneChanged
from bot.store.records import Character
from bot.views.characters import Gauge, Rollable, Status

SPENT = "Luck"
_GAUGE_LABELS = {"hp": "HP", "ego": "Ego", "luck": SPENT}
# A cycle logs each skill that it marks, so it stops once it has logged about this many.
_MOST_MARKS = 400


def sheet_of(character: Character) -> JourneySheet:
    if not isinstance(character.sheet, JourneySheet):
        raise Refusal(f"{character.name} is not a Journey character. Change with /character switch.")
    return character.sheet


def unchanged(sheet: JourneySheet, _: JourneyHouse | None = None) -> JourneySheet:
    """Journey has no waking, and its scenes restore nothing."""
    return sheet


def unworn(sheet: JourneySheet) -> tuple[JourneySheet, str]:
    """Journey's armor is a number that the table sets, so as a thing it is called `armor 2`."""
    return (sheet.but(armor=0), f"armor {sheet.armor}") if sheet.armor else (sheet, "")


def wearing(sheet: JourneySheet, name: str) -> tuple[JourneySheet, str] | None:
    found = re.fullmatch("armou?r ([1-9][0-9]?)", phrase(name))
    return (sheet.but(armor=int(found[1])), unworn(sheet)[1]) if found else None


def nothing(*_: object) -> None:
    """For what only Drifter does."""


def status(sheet: JourneySheet, house: JourneyHouse) -> Status:
    gauges = [
        Gauge(_GAUGE_LABELS[name], effects.left(sheet, name, house), effects.maximum(sheet, name, house))
        for name in effects.GAUGES
    ]
    scars = [f"{title(scar)} {count}" for scar in ("wounds", "disgrace") if (count := getattr(sheet, scar))]
    return Status(gauges, [*scars, *effects.states(sheet, house)])


def outline(sheet: JourneySheet, house: JourneyHouse) -> list[str]:
    body, ego, _ = (hurt_in_words(each.left or 0, each.most) for each in status(sheet, house).gauges)
    return [body] if ego == "unhurt" else [body, f"Ego {ego}"]


def _values(sheet: JourneySheet, features: list[str], house: JourneyHouse) -> dict[str, int | str]:
    values: dict[str, int | str] = {"Race": title(sheet.race), "Potential": sheet.potential, "XP": sheet.xp}
    for key in features:
        label, skill, feature = house.label(key), sheet.skills.get(key), sheet.feature(key)
        if skill:
            values |= {
                f"{label} ({house.short(skill.attribute)})": str(skill.pool),
                f"{label} decay marks": skill.marks or "",
            }
        elif key in BOOK.attributes or key in BOOK.traits:
            values[label + " dice" * (key in _GAUGE_LABELS)] = str(feature.pool)
        values[f"{label} XP"] = feature.xp or ""
    values |= {_GAUGE_LABELS[name]: effects.left(sheet, name, house) for name in effects.GAUGES}
    return values | {
        "Wounds": sheet.wounds,
        "Disgrace": sheet.disgrace,
        "Weapon": str(pool_at(sheet.weapon_rank)) if sheet.weapon_rank else "",
        "Armor": sheet.armor,
        "State": " and ".join(effects.states(sheet, house)) or "well",
    }


def differences(before: JourneySheet, after: JourneySheet, house: JourneyHouse) -> list[Change]:
    old, new = ({**each.attributes, **each.traits, **each.skills} for each in (before, after))
    features = [key for key in old | new if old.get(key) is not new.get(key)]
    return sheets.changes_between(_values(before, features, house), _values(after, features, house))


def rollable(sheet: JourneySheet, house: JourneyHouse) -> list[Rollable]:
    found = [
        Rollable("attributes", key, f"{house.label(key)} · {sheet.pool(key)}") for key in BOOK.attributes
    ]
    untrained = [key for key in house.skills if key not in sheet.skills]
    for group, keys in (
        ("skills", sorted(sheet.skills)),
        ("traits", BOOK.traits),
        ("untrained skills", untrained),
    ):
        found += [
            Rollable(group, key, f"{house.label(key)} · {sheet.pool(key, sheet.attribute_for(key, house))}")
            for key in keys
        ]
    return found


def buy(tx: Transaction, character: Character, text: str, _: str) -> Character:
    before = sheet_of(character)
    sheet, bought = advance.buy(before, text, tx.settings.journey)
    return advancement.advance(
        tx, character, sheet, bought, sheet.xp, own=bought.price - (before.xp - sheet.xp)
    )


def cycle(tx: Transaction) -> None:
    tx.require_narrator("end a cycle")
    house = tx.settings.journey
    if not any(isinstance(each.sheet, JourneySheet) for each in cast.living(tx)):
        raise Refusal("Cycles decay Journey skills, and this table has no Journey character.")
    for character in recovery.begin(tx, SceneChanged(what="cycle", days=house["cycle_days"])):
        if not isinstance(character.sheet, JourneySheet):
            continue
        if len(tx.events) > _MOST_MARKS:
            tx.events[0] = tx.events[0].but(partly=True)
            return
        sheet, marks = effects.cycle(character.sheet, character.name, house)
        for event in marks or [Decayed(name=character.name)] * bool(character.owner):
            tx.record(event if character.owner else event.but(seen="not at all"))
        sheets.save(tx, character, sheet)


def with_extra(house: JourneyHouse, what: str, name: str, text: str) -> JourneyHouse | None:
    """An attribute alone makes it a Journey skill, and only Journey has races."""
    taken = (ATTRIBUTE_NAMES, BOOK.traits, BOOK.skills)
    if what == "skill":
        if phrase(text) not in ATTRIBUTE_NAMES:
            return None
        check_new(name, WORDS, *taken)
        return house.but(extra_skills=house.extra_skills | {name: ATTRIBUTE_NAMES[phrase(text)]})
    check_new(name, BOOK.races, *taken)
    if re.search(r"\bd\d", name):
        raise Refusal("Put a comma after the race's name, as in “race Orc, str d6”.")
    reader, ranks = Reader(text, ATTRIBUTE_WORDS, hint=HINT), Once()
    while reader.peek():
        attribute, pool = reader.word().key, read_pool(reader)
        if pool.modifier or not pool.sides:
            raise Refusal("A race sets starting dice only, as in “race Orc, str d6, int d2”.")
        ranks.put(attribute, rank_of(pool))
    return house.but(extra_races=house.extra_races | {name: dict(ranks)})


def owes_save(_: JourneySheet) -> bool:
    return False


def scopes(sheet: JourneySheet | None, house: JourneyHouse) -> Lexicon:
    usual, own = feature_words(sheet or new_sheet("human", house), house)
    return {**usual, **own}
