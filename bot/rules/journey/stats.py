"""Typed Journey stats: absolute values, and signed changes."""

from typing import Any

from bot.rules.journey.advance import feature_words
from bot.rules.journey.book import ATTRIBUTE_WORDS, BOOK, JourneyHouse
from bot.rules.journey.effects import GAUGES, gain, left, maximum, take_hit
from bot.rules.journey.ladder import rank_of, read_pool
from bot.rules.journey.sheet import JourneySheet, Skill, new_sheet, starting_attributes
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import quoted, signed
from bot.rules.words import Once, Reader, lexicon

HINT = "Stats look like “str d8+1, melee d6, potential 2, xp 20”. Add a skill with “skill cooking int d4”."
_PLAIN = ["potential", "xp", "armor", "wounds", "disgrace"]
_WORDS = (
    lexicon("plain", _PLAIN)
    | lexicon("gauge", ["hp"])
    | lexicon("verb", ["weapon", "skill", "drop"])
    | lexicon("filler", ["race", "and"])
)
_RAISING = {
    "hp": "That is the most that Stamina + Constitution can roll: “stamina d12, con d8” makes it 20.",
    "ego": "That is the most that Ego + Spirit can roll: “ego d12, spirit d8” makes it 20.",
    "luck": "That follows Luck's dice, as in “luck d8”.",
}

# What `/adjust` can change.
COUNTERS = [*GAUGES, *_PLAIN]


def create(text: str, house: JourneyHouse) -> JourneySheet:
    sheet = new_sheet("human", house)
    said, features = _read(sheet, text, house)
    sheet = sheet.but(attributes=starting_attributes(said.get("race", "human"), house))
    return _apply(sheet, said, features, house)


def edit(sheet: JourneySheet, text: str, house: JourneyHouse) -> JourneySheet:
    return _apply(sheet, *_read(sheet, text, house), house)


def _read(sheet: JourneySheet, text: str, house: JourneyHouse) -> tuple[Once, dict[str, Once]]:
    reader = Reader(text, _WORDS, *feature_words(sheet, house), lexicon("race", house.races), hint=HINT)
    said = Once()
    features: dict[str, Once] = {}
    while reader.peek():
        kind, key, _ = reader.word()
        if kind == "race":
            said.put("race", key)
        elif kind == "plain":
            said.put(key, reader.amount(key, 0, 99_999 if key == "xp" else 99))
        elif key in GAUGES and (kind == "gauge" or (reader.at_number() and not reader.at_signed())):
            said.put(key, reader.amount(key, 0, 9999))
        elif (kind, key) == ("verb", "weapon"):
            said.put("weapon_rank", _read_weapon(reader))
        elif (kind, key) == ("verb", "drop"):
            said.setdefault("drop", []).append(reader.word(lexicon("skill", sheet.skills)).key)
        elif (kind, key) == ("verb", "skill"):
            name, attribute = read_new_skill(reader)
            features.setdefault(name, Once())["attribute"] = attribute
            if reader.at_dice() or reader.at_signed():
                _read_feature(reader, name, features[name])
        elif kind != "filler":
            _read_feature(reader, key, features.setdefault(key, Once()), sheet.feature(key).modifier)
    return said, features


def _read_weapon(reader: Reader) -> int:
    if reader.take("none"):
        return 0
    pool = read_pool(reader)
    if pool.modifier or not pool.sides:
        raise Refusal("A weapon is dice alone, as in “weapon d8”, or “weapon none”.")
    return rank_of(pool)


def read_new_skill(reader: Reader) -> tuple[str, str]:
    """A name of the player's choosing, up to the attribute that it is rolled with."""
    name: list[str] = []
    while (token := reader.peek()) and not reader.at_dice():
        reader.take(token)
        if name and token in ATTRIBUTE_WORDS and not _within_name(token, name[-1], reader):
            return " ".join(name), ATTRIBUTE_WORDS[token].key
        name.append(token)
    raise Refusal("A new skill needs a name and then its attribute, as in “skill cooking int”.")


def _within_name(attribute: str, before: str, reader: Reader) -> bool:
    """In `feats of strength str`, the first attribute is part of the name. A short one never is."""
    following = "".join(reader.tokens[reader.at :][:1])
    in_full = len(attribute) > 3
    return in_full and (following in ATTRIBUTE_WORDS or (before == "of" and following.isalpha()))


def _read_feature(reader: Reader, key: str, said: Once, now: int = 0) -> None:
    """`now` is the modifier that the sheet has. Unless it is 0, a plus alone may be a change."""
    if reader.take("xp"):
        said.put("xp", reader.amount("xp", 0, 99_999))
    elif reader.take("none"):
        said.put("rank", 0)
    elif (exactly := reader.take("to")) or reader.at_dice() or reader.at_signed():
        at, pool = reader.at, read_pool(reader)
        if now and pool.modifier > 0 and not pool.sides and not exactly:
            ends = [signed(pool.modifier), signed(now + pool.modifier)]
            question = (
                f"{title(key)}'s modifier is {signed(now)}. Set it to {ends[0]}, or raise it to {ends[1]}?"
            )
            raise reader.ask(question, {f"{title(key)} {each}": f"to {each}" for each in ends}, at)
        # Dice alone leave the modifier as it is.
        if reader.tokens[reader.at - 1][0] in "+-":
            said.put("modifier", pool.modifier)
        if pool.sides:
            said.put("rank", rank_of(pool))
    else:
        raise Refusal(f"{quoted(key)} needs dice or a signed modifier, as in “{key} d6+1” or “{key} +1”.")


def _apply(sheet: JourneySheet, said: Once, features: dict[str, Once], house: JourneyHouse) -> JourneySheet:
    groups: dict[str, dict[str, Any]] = {
        "attributes": dict(sheet.attributes),
        "traits": dict(sheet.traits),
        "skills": {key: skill for key, skill in sheet.skills.items() if key not in said.get("drop", [])},
    }
    for key, changes in features.items():
        if "attribute" in changes or key not in BOOK.attributes | BOOK.traits:
            held = sheet.skills.get(key) or Skill(attribute=changes.get("attribute") or house.skills[key])
            groups["skills"][key] = held.but(**changes)
        else:
            groups["attributes" if key in BOOK.attributes else "traits"][key] = sheet.feature(key).but(
                **changes
            )
    sheet = sheet.but(**groups, **{key: said[key] for key in [*_PLAIN, "race", "weapon_rank"] if key in said})
    for gauge in GAUGES.keys() & said.keys():
        if said[gauge] > (most := maximum(sheet, gauge, house)):
            raise Refusal(f"{said[gauge]} is over the {gauge} maximum of {most}. {_RAISING[gauge]}")
        sheet = gain(sheet, gauge, said[gauge] - left(sheet, gauge, house), house)
    return sheet


def adjust(sheet: JourneySheet, counter: str, amount: int, house: JourneyHouse) -> JourneySheet:
    """A loss of HP or Ego counts as one hit."""
    for gauge in GAUGES.keys() & {counter}:
        if amount < 0 and gauge != "luck":
            return take_hit(sheet, gauge, -amount, house)
        return gain(sheet, gauge, amount, house)
    value = getattr(sheet, counter) + amount
    if value < 0:
        raise Refusal(f"That would take {counter} below 0: the sheet has {getattr(sheet, counter)}.")
    if counter == "potential" and amount < 0:
        for key, feature in {**sheet.attributes, **sheet.traits, **sheet.skills}.items():
            if feature.modifier > value:
                raise Refusal(f"{title(key)} {signed(feature.modifier)} would be over Potential {value}.")
    return sheet.but(**{counter: value})
