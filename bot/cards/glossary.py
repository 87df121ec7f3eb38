"""The words that lead to a topic of `/rules`, and the topics that are about the bot rather than a game."""

from collections.abc import Mapping

from bot.rules.drifter.board import TILES
from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.journey.book import ATTRIBUTE_NAMES
from bot.rules.journey.book import BOOK as JOURNEY


def _leading(words: Mapping[str, str]) -> dict[str, str]:
    """From each topic's other names, separated by commas, to the topic of each name."""
    return {word: topic for topic, names in words.items() for word in names.split(", ")}


DRIFTER_WORDS = {
    **_leading(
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
            "aim": "shoot",
            "awareness": "perception, search, notice, spot, listen",
            "heal": "medicine, first aid",
            "influence": "persuade, persuasion, deceive, deception, bluff",
            "intimidate": "intimidation",
            "maneuver": "manoeuvre",
            "reflex": "dodge",
            "sneak": "stealth, hide",
        }
    ),
    **dict.fromkeys(TILES, "combat"),
    **{name.lower(): "species" for name in DRIFTER.species},
    **{hit.name.lower(): "retaliation" for hit in DRIFTER.retaliation},
    **{f"{key} armor": "armor" for key, worn in DRIFTER.armor.items() if worn.bits},
    **{name: key for key, move in DRIFTER.moves.items() for name in move.also},
    **{
        attack.lower().partition(" (")[0]: key
        for key, foe in reversed(DRIFTER.adversaries.items())
        for attack in foe.attacks
    },
}

JOURNEY_WORDS = {
    **_leading(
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
    **{word: "attributes" for each in JOURNEY.attributes.values() for word in (each.aspect, each.facet)},
    **dict.fromkeys(JOURNEY.lengths, "ticks"),
    **ATTRIBUTE_NAMES,
}

BOT_TOPICS = {
    "free dice": "/roll throws any dice, such as d20+5, 4d6kh3 or 6x 3d6!. Put # before a comment.",
    "odds": "/odds gives the exact chances of an action or of any dice, and rolls nothing.",
    "keep": "Keep closes a roll, as rolling again does. Damage, crafting, XP and points are settled then.",
    "amend": "For a wrong cost, tap More and then Amend cost. The die stays and the difference is settled.",
    "undo": "/undo shows your last change and takes it back. A narrator can Void a roll, under More.",
    "secrets": "The roller and the narrators see a secret roll, and only narrators a blind one, until "
    "Reveal. Look shows you what you may see.",
    "calls": "A narrator calls for rolls with /ask, and each player taps Roll. Close ends the call.",
    "narrator": "Members with Manage Server narrate, and /table narrator appoints others.",
    "house rules": "Our own rulings, where a game's text is silent. /table rules lists their numbers.",
    "gear": "A sheet's Gear page lists items, talents, saved actions and notes. /character changes them.",
    "log": "/log is the table's record of rolls and changes.",
    "party": "/party shows the table's characters at a glance.",
}
BOT_WORDS = _leading(
    {
        "free dice": "dice, roll",
        "odds": "chances",
        "keep": "open roll, if kept, closed",
        "amend": "amend cost",
        "undo": "void",
        "secrets": "hidden, blind, reveal, look",
        "calls": "ask",
        "narrator": "gm, dm",
        "gear": "items, inventory, notes, saved actions, sheet",
    }
)
