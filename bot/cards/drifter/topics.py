"""Drifter's topics for `/rules`, and the other words that lead to them."""

from collections.abc import Iterator

from bot.cards.games import Topic
from bot.cards.glossary import contents, leading, ruling
from bot.rules.drifter.board import TILES
from bot.rules.drifter.book import BOOK, DrifterHouse, Skill
from bot.rules.values import title
from bot.rules.wording import listed

OTHER_WORDS = {
    **leading(
        {
            "abilities": "ability, ability score, attributes, stats",
            "adversaries": "adversary, enemy, enemies, foe, monster, level, fallen",
            "advancement": "advance, money, bits, pieces, cores, talents, paths, level up, xp, experience",
            "armor": "armour",
            "attacks": "damage, defence, defense, hit",
            "boosting": "boost, grit, nerve, help, ally",
            "classes": "class, feature, class feature",
            "combat": "board, heat, tiles, initiative, encounters, range",
            "components": "recipes",
            "cost": "surcharge, free",
            "disciplines": "rating",
            "energy": "health, hit points, hp, unconscious, conscious, death, dying",
            "intervention points": "reroll, ip, natural 1, natural 20, lower outcome",
            "outcomes": "fortune, temperance, judgment, judgement, consequence, checks, dice, d20, total, "
            "success, failure",
            "recovery": "rest, scene, new scene",
            "reposition": "hindered, movement",
            "retaliation": "waiting, mix",
            "rounds": "turn, actions",
            "saves": "reaction, saving throw",
            "specializations": "specialize, specialized, specialisations, free reroll",
            "species": "race, traits",
            "weapons": "shield, shield defense, weapon damage",
            "academics": "written works",
            "heal": "first aid",
        }
    ),
    **{word: skill for skill, words in BOOK.synonyms.items() for word in words},
    **dict.fromkeys(TILES, "combat"),
    **{name.lower(): "species" for name in BOOK.species},
    **{hit.name.lower(): "retaliation" for hit in BOOK.retaliation},
    **{f"{key} armor": "armor" for key, worn in BOOK.armor.items() if worn.bits},
    **{name: key for key, move in BOOK.moves.items() for name in move.also},
    **{
        attack.lower().partition(" (")[0]: key
        for key, foe in reversed(BOOK.adversaries.items())
        for attack in foe.attacks
    },
}


def _skill(key: str, skill: Skill) -> Topic:
    return key, [
        ruling(skill.source, f"{title(skill.discipline)} skill, usually rolled with {title(skill.ability)}."),
        ruling("codex", f"Your {title(skill.discipline)} rating is its number for Fortune."),
    ]


def topics(house: DrifterHouse) -> Iterator[Topic]:
    yield from BOOK.topics.items()
    yield from (("attacks", BOOK.topics[key]) for key in ("weapons", "retaliation"))
    yield from (_skill(key, skill) for key, skill in house.skills.items())
    for key, score in BOOK.abilities.items():
        usual = listed((title(name) for name, skill in BOOK.skills.items() if skill.ability == key), "and")
        yield (
            key,
            [
                ruling("page", f"Comes off an action's cost; {title(score)} boosts it."),
                ruling("house", f"Usual for {usual}."),
            ],
        )
    for key in BOOK.disciplines:
        skills = listed(
            (title(name) for name, skill in BOOK.skills.items() if skill.discipline == key), "and"
        )
        yield (
            key,
            [
                ruling("codex", "A Discipline: its rating is the number for Fortune."),
                ruling("house", f"It covers {skills}."),
            ],
        )
    for key, each in BOOK.classes.items():
        spare = ", and one more point in either" if each.spare else ""
        numbers = f"Health {each.health}, Energy {each.energy}, Grit {each.grit}, Nerve {each.nerve}{spare}."
        moves = [(name, move) for name, move in BOOK.moves.items() if move.only == key]
        yield (
            key,
            [
                ruling("codex", numbers),
                *(ruling("codex", f"{title(name)}: {move.means}") for name, move in moves),
            ],
        )
    for key, move in BOOK.moves.items():
        terms = [
            f"Cost {move.cost}." if move.cost else "",
            f"Uses {title(move.skill)}." if move.skill else "",
            f"Needs {move.components} components." if move.components else "",
            "Takes a dash." if move.dash else "Takes an Intervention Point." if move.feature else "",
            f"{title(move.only)} only." if move.only else "",
        ]
        yield key, [ruling("codex", " ".join(filter(None, [*terms, move.means])))]
    for key, means in BOOK.knacks.items():
        yield from ((name, [ruling("codex", f"{title(key)}: {means}")]) for name in (key, "knacks"))
    for key, worn in BOOK.armor.items():
        text = (
            f"{title(key)}, {worn.bits} bits: stops {worn.stops} Health damage, adds {worn.energy} "
            f"energy to Swiftness actions and {worn.threshold} to Exploration."
        )
        yield "armor", [ruling("codex", text)] if worn.bits else []
    for level, hit in enumerate(BOOK.retaliation, 1):
        text = (
            f"{level} {hit.name}: up to {hit.most.health} Health and {hit.most.energy} energy; usually "
            f"{hit.usual.health} and {hit.usual.energy}."
        )
        yield "retaliation", [ruling("codex", text)]
    for key, foe in BOOK.adversaries.items():
        attacks = (
            f"{name} is met by a {listed(map(title, saves))} save." for name, saves in foe.attacks.items()
        )
        yield key, [ruling("codex", " ".join([f"Level {foe.level}, Health {foe.health}.", *attacks]))]
    yield "adversaries", [contents("codex", BOOK.adversaries)]
    yield "classes", [contents("codex", BOOK.classes)]
    yield "skills", [contents("codex", BOOK.skills)]
