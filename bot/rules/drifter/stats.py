"""Typed Drifter stats: absolute values, and signed changes."""

import re
from typing import Any

from bot.rules.drifter.advance import money
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.condition import gain_energy, gain_health, with_energy, with_health
from bot.rules.drifter.sheet import (
    MOST,
    MOST_SCORE,
    PIECES_IN_A_BIT,
    SPECIALIZATIONS,
    DrifterSheet,
    new_sheet,
)
from bot.rules.refusal import Refusal, Unclear
from bot.rules.typed import fold
from bot.rules.values import MOST_COUNT, title
from bot.rules.wording import listed, quoted
from bot.rules.words import Once, Reader, aliases, lexicon

HINT = "Stats look like “warrior, vigor 4, presence -1, energy 7, specialize lift”."

# These are often written with a plus, as in `shield +1`.
_RATED = {"grit": MOST_SCORE, "nerve": MOST_SCORE, "weapon": 99, "shield": 99}
# The most that a sheet holds of each.
_PLAIN = _RATED | {"components": MOST_COUNT, "ingredients": MOST_COUNT, "advancements": 99, "dashes": 99}
_PIECES = {"pieces": 1, "bits": PIECES_IN_A_BIT, "cores": PIECES_IN_A_BIT**2}
_WORDS = (
    lexicon("class", BOOK.classes)
    | lexicon("ability", BOOK.abilities)
    | lexicon("discipline", BOOK.disciplines)
    | lexicon("plain", _PLAIN)
    | lexicon("gauge", ["energy", "health"])
    | lexicon("maximum", ["max energy", "max health"])
    | lexicon("money", _PIECES)
    | lexicon("knack", BOOK.knacks)
    | aliases("armor", {"armor": "armor", "armour": "armor"})
    | lexicon("worn", [armor for armor in BOOK.armor if armor != "none"])
    | aliases("specialize", dict.fromkeys(["specialize", "specialise", "specializations"], "specialize"))
    | lexicon("unspecialize", ["unspecialize"])
    | lexicon("filler", ["class", "knack", "and"])
)
_FREE_TEXT = re.compile(r"(?:^|[,;\n])[^\S\n]*+(species|trait|work|drop)\b[\s:=]*+([^,;\n]*)", re.IGNORECASE)

# What can change hands: the number on the sheet that each word means, and how many of it.
SUPPLIES = {word: ("pieces", worth) for word, worth in _PIECES.items()} | {
    word: (word, 1) for word in ("components", "ingredients")
}
# What `/adjust` can change: the counters above, and a restorative drunk.
COUNTERS = ["energy", "health", "restorative", "components", "ingredients", "dashes", *_PIECES]


def create(text: str, house: DrifterHouse) -> DrifterSheet:
    said = _read(text, house, {})
    if "class" not in said:
        raise Refusal(f"Name a class: {listed(BOOK.classes)}. {HINT}")
    sheet = new_sheet(said["class"], house)
    numbers = BOOK.classes[sheet.calling]
    # The spare point goes to whichever of the two the text does not hold down.
    if said.get("nerve", 0) > numbers.nerve or said.get("grit", MOST) <= numbers.grit:
        sheet = sheet.but(grit=numbers.grit, nerve=numbers.nerve + numbers.spare)
    for gauge in ("energy", "health"):
        if f"max {gauge}" in said:
            said.setdefault(gauge, said[f"max {gauge}"])
    return _apply(sheet, said, text, house)


def edit(sheet: DrifterSheet, text: str, house: DrifterHouse) -> DrifterSheet:
    scores = sheet.abilities | {key: getattr(sheet, key) for key in _RATED}
    try:
        return _apply(sheet, _read(text, house, scores), text, house)
    except Unclear as unclear:
        free = "".join(f", {key} {value}" for key, value in _FREE_TEXT.findall(text))
        raise Unclear(str(unclear), [(label, each + free) for label, each in unclear.readings]) from None


def _read(text: str, house: DrifterHouse, scores: dict[str, int]) -> Once:
    """`scores` are those that the sheet has now."""
    reader = Reader(_FREE_TEXT.sub(",", text), _WORDS, hint=HINT)
    skills = lexicon("skill", house.skills)
    said = Once()
    listing = ""
    while reader.peek():
        word = reader.word(_WORDS, skills) if listing else reader.word()
        match word.kind:
            case "skill":
                said.setdefault(listing, []).append(word.key)
            case "specialize" | "unspecialize":
                listing = word.kind
                said.setdefault(listing, []).append(reader.word(skills).key)
            case "class" | "knack":
                said.put(word.kind, word.key)
            case "armor":
                said.put("armor", reader.word(lexicon("armor", BOOK.armor)).key)
            case "worn":
                said.put("armor", word.key)
                reader.take("armor", "armour")
            case "ability":
                least, most = house["lowest_score"], house["highest_score"]
                said.put(word.key, reader.score(word.key, least, most, scores.get(word.key, 0)))
            case "discipline":
                said.put(word.key, reader.number(word.key, house["lowest_rating"], 30))
            case "gauge":
                said.put(word.key, reader.amount(word.key, 0, MOST))
                if reader.take("/"):
                    said.put(f"max {word.key}", reader.number(f"max {word.key}", 1, MOST))
            case "plain" if word.key in _RATED:
                said.put(word.key, reader.score(word.key, 0, _RATED[word.key], scores.get(word.key, 0)))
            case "maximum":
                said.put(word.key, reader.amount(word.key, 1, MOST))
            case "plain" | "money":
                said.put(word.key, reader.amount(word.key, 0, _PLAIN.get(word.key, 9999)))
    return said


def _apply(sheet: DrifterSheet, said: Once, text: str, house: DrifterHouse) -> DrifterSheet:
    calling = said.get("class", sheet.calling)
    ratings = new_sheet(calling, house).disciplines
    for name in BOOK.disciplines.keys() & said.keys() - ratings.keys():
        raise Refusal(f"Only a {title(BOOK.disciplines[name].only)} has {title(name)}.")
    fields: dict[str, Any] = {key: said[key] for key in [*_PLAIN, "knack", "armor"] if key in said}
    most = {gauge: said.get(f"max {gauge}", getattr(sheet, f"max_{gauge}")) for gauge in ("energy", "health")}
    for gauge, limit in most.items():
        if said.get(gauge, 0) > limit:
            value = said[gauge]
            raise Refusal(
                f"{title(gauge)} {value} is over the maximum of {limit}. To raise both: “{gauge} "
                f"{value}/{value}”."
            )
        if f"max {gauge}" in said:
            fields[f"max_{gauge}"] = limit
            fields[gauge] = min(getattr(sheet, gauge), limit)
    sheet = sheet.but(
        calling=calling,
        abilities={name: said.get(name, score) for name, score in sheet.abilities.items()},
        disciplines={name: said.get(name, sheet.disciplines.get(name, ratings[name])) for name in ratings},
        pieces=_pieces(sheet, said),
        specializations=_specializations(sheet, said),
        **fields,
        **_free_text(sheet, text),
    )
    for skill in said.get("specialize", []):
        sheet.rating(house.skill(skill).discipline)
    if "energy" in said:
        sheet = with_energy(sheet, said["energy"])
    return with_health(sheet, said["health"]) if "health" in said else sheet


def _pieces(sheet: DrifterSheet, said: Once) -> int:
    """The sheet shows bits and loose pieces, so naming one leaves the other alone."""
    bits, loose = divmod(sheet.pieces, PIECES_IN_A_BIT)
    if "bits" in said or "cores" in said:
        bits = said.get("bits", 0) + said.get("cores", 0) * PIECES_IN_A_BIT
    return int(bits * PIECES_IN_A_BIT + said.get("pieces", loose))


def _specializations(sheet: DrifterSheet, said: Once) -> list[str]:
    kept = [skill for skill in sheet.specializations if skill not in said.get("unspecialize", [])]
    skills = list(dict.fromkeys(kept + said.get("specialize", [])))
    if len(skills) > SPECIALIZATIONS:
        raise Refusal(
            f"That makes {len(skills)} specializations, and a character has {SPECIALIZATIONS}. "
            f"Drop one in the same line: “unspecialize {skills[0]}”."
        )
    return skills


def _free_text(sheet: DrifterSheet, text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {"traits": sheet.traits, "works": sheet.works}
    for key, value in _FREE_TEXT.findall(text):
        key, value = key.lower(), value.strip(' ."“”')
        if key == "species":
            fields[key] = next((name for name in BOOK.species if fold(name) == fold(value)), value)
            continue
        if key == "drop" and fold(value) not in map(fold, [*fields["traits"], *fields["works"]]):
            raise Refusal(f"The sheet has no trait or written work called {quoted(value)}.")
        for group in ("traits", "works"):
            if key in ("drop", group[:-1]):
                others = [held for held in fields[group] if fold(held) != fold(value)]
                fields[group] = others if key == "drop" else [*others, value]
    return fields


def adjust(sheet: DrifterSheet, counter: str, amount: int, _: DrifterHouse) -> DrifterSheet:
    if counter == "health":
        return gain_health(sheet, amount)
    if counter == "energy":
        return gain_energy(sheet, amount)
    if counter == "restorative":
        if amount < 0:
            raise Refusal("A restorative gives energy, as in “restorative +3”.")
        return gain_energy(sheet, amount + sheet.grit * (sheet.knack == "brewing"))
    field = "pieces" if counter in _PIECES else counter
    value = getattr(sheet, field) + amount * _PIECES.get(counter, 1)
    if value < 0:
        held = money(sheet.pieces) if counter in _PIECES else getattr(sheet, field)
        raise Refusal(f"That would take {counter} below 0: the sheet has {held}.")
    return sheet.but(**{field: value})
