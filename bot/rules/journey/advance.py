"""Advancement: XP for one step of a die or a modifier."""

from bot.rules.journey.book import ATTRIBUTE_WORDS, BOOK, JourneyHouse
from bot.rules.journey.ladder import TOP_RANK, Pool, pool_at, read_pool
from bot.rules.journey.sheet import JourneySheet
from bot.rules.refusal import Refusal, Unclear
from bot.rules.steps import Offer
from bot.rules.wording import signed
from bot.rules.words import Lexicon, Once, Reader, aliases, lexicon

HINT = "Try “str modifier” or “melee die”."
_PARTS = aliases(
    "part", {"die": "die", "dice": "die", "rank": "die", "modifier": "modifier", "mod": "modifier"}
)
_FEATURES = ATTRIBUTE_WORDS | lexicon("trait", BOOK.traits) | lexicon("skill", BOOK.skills)


def feature_words(sheet: JourneySheet, house: JourneyHouse) -> tuple[Lexicon, Lexicon]:
    return _FEATURES, lexicon("skill", [*house.extra_skills, *sheet.skills])


def rank_prices(key: str, house: JourneyHouse) -> tuple[int, int]:
    """A and B, where a rank costs A + B x ranks held."""
    if key in BOOK.attributes:
        return BOOK.prices["attribute"]
    kind = "trait" if key in BOOK.traits else "skill"
    return BOOK.prices.get(key) or (house[f"{kind}_base"], house[f"{kind}_step"])


def modifier_price(key: str, modifier: int, house: JourneyHouse) -> int:
    """Twice the new modifier for an attribute; from a negative one, twice the size of the current one."""
    size = modifier + 1 if modifier >= 0 else -modifier
    return size * (2 if key in BOOK.attributes else house["modifier_price"])


def offer(sheet: JourneySheet, key: str, part: str, house: JourneyHouse) -> Offer:
    feature, name = sheet.feature(key), house.label(key)
    obstacle = ""
    if part == "die":
        base, step = rank_prices(key, house)
        price = base + step * feature.rank
        now = pool_at(feature.rank) if feature.rank else "untrained"
        change = f"{now} → {pool_at(feature.rank + 1)}"
        if feature.rank >= TOP_RANK:
            obstacle = f"{name} is at the bot's limit of rank {TOP_RANK}."
    else:
        price = modifier_price(key, feature.modifier, house)
        change = f"{signed(feature.modifier)} → {signed(feature.modifier + 1)}"
        if feature.modifier >= sheet.potential:
            obstacle = (
                f"Potential {sheet.potential} is the cap for {name}'s modifier. The narrator raises it."
            )
    missing = price - sheet.xp - feature.xp
    if missing > 0 and not obstacle:
        own = f" and {feature.xp} of its own" if feature.xp else ""
        obstacle = f"{name} {change} costs {price} XP. With XP {sheet.xp}{own}, {missing} XP is missing."
    return Offer(f"{key} {part}", name, change, price, obstacle)


def offers(sheet: JourneySheet, house: JourneyHouse) -> list[Offer]:
    held = [*BOOK.attributes, *sheet.skills, *BOOK.traits]
    return [
        *(offer(sheet, key, part, house) for key in held for part in ("die", "modifier")),
        *(offer(sheet, key, "die", house) for key in house.skills if key not in sheet.skills),
    ]


def buy(sheet: JourneySheet, text: str, house: JourneyHouse) -> tuple[JourneySheet, Offer]:
    reader = Reader(text, _PARTS, *feature_words(sheet, house), hint=HINT)
    said = Once()
    while reader.peek():
        if reader.at_dice() or reader.at_signed():
            pool = read_pool(reader)
            said.put("part", "die" if pool.sides else "modifier")
            said.put("goal", pool)
        else:
            word = reader.word()
            said.put("part" if word.kind == "part" else "feature", word.key)
    if "feature" not in said:
        raise Refusal(f"Name an attribute, skill or trait. {HINT}")
    key = said["feature"]
    if "part" not in said:
        both = [offer(sheet, key, part, house) for part in ("die", "modifier")]
        if all(each.obstacle for each in both):
            raise Refusal(" ".join(each.obstacle for each in both))
        raise Unclear(
            f"Raise {house.label(key)}'s die or its modifier?",
            [(f"{each.label} · {each.price} XP", each.what) for each in both if not each.obstacle],
        )
    bought = offer(sheet, key, said["part"], house)
    feature = sheet.feature(key)
    next_steps = (pool_at(feature.rank + 1), Pool(modifier=1), Pool(modifier=feature.modifier + 1))
    if said.get("goal", next_steps[0]) not in next_steps:
        raise Refusal(f"A purchase is one step, and the next is {bought.label}.")
    if bought.obstacle:
        raise Refusal(bought.obstacle)
    own = min(feature.xp, bought.price)
    step = {"rank": feature.rank + 1} if said["part"] == "die" else {"modifier": feature.modifier + 1}
    sheet = sheet.with_feature(key, house.skills.get(key, ""), xp=feature.xp - own, **step)
    return sheet.but(xp=sheet.xp - (bought.price - own)), bought
