"""Journey's topics for `/rules`, and the other words that lead to them."""

from collections.abc import Iterator

from bot.cards.games import Topic
from bot.cards.glossary import contents, leading, ruling
from bot.rules.journey.advance import rank_prices
from bot.rules.journey.book import ATTRIBUTE_NAMES, BOOK, JourneyHouse
from bot.rules.journey.builder import starting_dice
from bot.rules.values import title
from bot.rules.wording import listed

OTHER_WORDS = {
    **leading(
        {
            "advancement": "advance, prices, level up",
            "attacks": "damage, melee damage, defence, defense, hit",
            "attributes": "ability, abilities, stats, aspect, facet",
            "armor": "armour",
            "checks": "breakthrough, tn, target number, difficulty, opposed, pool, untrained, average, "
            "minimum, total, tie, success, failure",
            "constitution": "hp, hit points, health, wounds, death, dying",
            "decay": "skill decay, cycle, marks, at risk, maintained",
            "diplomacy": "persuade, persuasion",
            "extended tasks": "composite tn",
            "ladder": "dice, rank",
            "luck": "luck points, boost, boosting, reroll",
            "perception": "vision, sight, dim sight, search, notice, spot",
            "races": "species",
            "recovery": "rest, healing",
            "spirit": "disgrace, concede",
            "strength": "carrying, capacity, load, overloaded, weight, encumbrance",
            "ticks": "encounters, turn, actions, length, pass",
            "xp": "experience, own xp, free xp",
        }
    ),
    **{word: "attributes" for each in BOOK.attributes.values() for word in (each.aspect, each.facet)},
    **dict.fromkeys(BOOK.lengths, "ticks"),
    **ATTRIBUTE_NAMES,
}
# Journey's rules are filed under its attributes. These topics gather them by what a player would look up.
_GATHERED = {
    **dict.fromkeys(["attacks", "weapons", "armor"], ("strength",)),
    "recovery": ("constitution", "luck"),
    "social": ("charisma", "spirit"),
    "decay": ("intelligence", "wisdom"),
    **dict.fromkeys(["initiative", "combat"], ("ticks",)),
}


def topics(house: JourneyHouse) -> Iterator[Topic]:
    for key, each in BOOK.attributes.items():
        names = listed(title(name) for name, meant in ATTRIBUTE_NAMES.items() if meant == key)
        yield key, [ruling("page", f"{title(each.aspect)} {title(each.facet)}, written {names}.")]
    yield from BOOK.topics.items()
    yield "skills", [contents("wiki", BOOK.skills)]
    yield "traits", [contents("wiki", BOOK.traits)]
    yield "races", [contents("wiki", BOOK.races)]
    yield from ((key, BOOK.topics[each]) for key, parts in _GATHERED.items() for each in parts)
    for key, attribute in (house.skills | BOOK.traits).items():
        base, step = rank_prices(key, house)
        ours = key in house.extra_skills or key in ("initiative", "endurance")
        yield (
            key,
            [
                ruling(
                    "house" if ours else "wiki",
                    f"A {'trait' if key in BOOK.traits else 'skill'}, pooled with {house.label(attribute)}.",
                ),
                ruling(
                    "wiki" if key in BOOK.prices else "house",
                    f"A rank costs {base} + {step} × ranks held.",
                ),
                *(BOOK.topics[attribute][1:] if key in BOOK.traits else ()),
            ],
        )
    for key, ranks in house.races.items():
        yield (
            key,
            [ruling("wiki" if key in BOOK.races else "house", f"Starts with {starting_dice(ranks, house)}.")],
        )
