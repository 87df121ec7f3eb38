"""Seeded random texts and files for each parser, shared by the benchmark and tests/test_fuzz.py."""

import json
import re
from typing import NamedTuple

from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.journey.book import BOOK as JOURNEY

# Marks in falling order of class, which normalising has to sort.
MARKS = "\u0315\u0300"
# One character that NFKC makes 18.
EXPANDER = "\ufdfa"
# Arabic-Indic, Devanagari, full-width and mathematical.
ZEROS = "\u0660\u0966\uff10\U0001d7ce"
ODD = [
    *"#,;:/+-−.'\"“*_`@%()[]<>=!\\ \n\u200b\u202e\u0344\u09df٣²½⑳ßİǆ🐉▸",
    *(MARKS, EXPANDER, "2.5", "-0", "9" * 30),
]
NUMBERS = "0 1 2 3 7 +1 -2 +99 100 999 d6 d8+1 2d12 10d12+99 d0 0d4 d12+d2 1/9".split()  # noqa: SIM905
DICE_WORDS = "adv dis disadv advantage kh1 dl1 ro<2 rr1 !! e6 mi2 t7 f1 6x d% 4dF [fire] vs tn".split()  # noqa: SIM905
WORDS = [
    *DRIFTER.skills,
    *DRIFTER.abilities,
    *DRIFTER.classes,
    *DRIFTER.moves,
    *JOURNEY.attributes,
    *JOURNEY.skills,
    *JOURNEY.traits,
]
JSON_VALUES = [None, True, 0, -1, 4.0, 1e308, float("nan"), 10**30, "", "\ud800", "a\udfff", "\x00", [], {}]


class Parser(NamedTuple):
    """A command's option, and texts that it accepts in each game."""

    path: str
    option: str
    drifter: list[str]
    journey: list[str]
    completes: bool = False

    def options(self, game, text, number):
        others = {"game": game, "name": f"New {number}"} if self.path == "character create" else {}
        return others | {self.option: text}


# Each game's table has one character, Ash or Mira, in an encounter with these.
STATS = {
    "drifter": "warrior, vigor 4, energy 999/999, health 999/999, bits 999, components 9",
    "journey": "str d8+1, dex d6, melee d6, weapon d6, potential 7, xp 9000",
}
NAMES = {"drifter": "Ash", "journey": "Mira"}
FOES = {"drifter": "2 dirks, health 999", "journey": "2 Bandit, melee d6"}

_REQUESTS = (
    ["lift, vigor, cost 2", "reflex save +1", "sneak 1 # past the guards", "blast dirk 1", "climb 3 secret"],
    ["str", "open lock, dex, tn 9", "melee vs d8+2", "melee vs Bandit 1 parry", "perception +1 # a look"],
)
_DICE = ["d20+5 adv", "4d6kh3 # strength", "6x 3d6!", "(1d8+4)*2 >= 9", "6d10t7f1; d%", "2d6ro1[fire]"]
_STATS = (
    ["warrior, vigor 4, presence -1", "delver, energy 7/14, specialize lift", "warrior, trait Tall, bits 9"],
    ["str d8+1, potential 2, xp 20", "skill sea lore wis d4, weapon d6", "melee 2d12, melee xp 3"],
)
_HOUSE = ["scene energy 4, free rerolls default", "skill hacking, manipulate, insight", "race Orc, str d6"]
PARSERS = {
    "requests": Parser("action", "request", *_REQUESTS),
    "suggestions": Parser("action", "request", *_REQUESTS, completes=True),
    "calls": Parser("ask", "request", *_REQUESTS),
    "odds of actions": Parser("odds", "request", *_REQUESTS),
    "dice": Parser("roll", "dice", _DICE, _DICE),
    "odds of dice": Parser("odds", "request", _DICE, ["d8+d6 tn 9", "d8+d6 vs 2d6", "d20 dis", "3d6!"]),
    "new stats": Parser("character create", "stats", *_STATS),
    "stats": Parser("character set", "stats", *_STATS),
    "changes": Parser("adjust", "change", ["energy -2, health +1", "party bits +3"], ["Mira hp -1", "xp +5"]),
    "purchases": Parser("character advance", "what", ["grit", "talent Wind"], ["str modifier", "melee die"]),
    "rosters": Parser(
        "encounter add",
        "who",
        ["2 dirks and a bladebot", "Warden, level 3, health 20, combat +2"],
        ["2 Thug, str d6, melee d4", "Wolf x2, dex d8; Bear str d12"],
    ),
    "overrides": Parser(
        "encounter set",
        "change",
        ["Dirk 1 heat, health -2", "Ash north, initiative 14", "round 4"],
        ["Mira tick 12", "Bandit 1 tick 3, str d8"],
    ),
    "house rules": Parser("table rules", "change", _HOUSE, [*_HOUSE, "remove skill hacking"]),
    "topics": Parser("rules", "topic", ["boosting", "take a hit"], ["wisdom", "open lock"]),
    "names": Parser("sheet", "character", ["Ash", "Ash (Drifter)"], ["Mira", "Bandit 1"]),
}


def repeated(piece, most, start="", end=""):
    return start + piece * ((most - len(start) - len(end)) // len(piece)) + end


def echoes(samples, most):
    """Each word alone, over and over, which is what makes a pattern backtrack. Chance would seldom try it."""
    words = dict.fromkeys([*" ".join(samples).split(), *DICE_WORDS])
    return [repeated(f"{word} ", most) for word in words]


def text(chance, samples, most):
    """A sample after a few changes, so that many texts get past their first word. Never a sample itself."""
    own = " ".join(samples).replace(",", "").split()
    made = chance.choice(samples)
    while made in samples or not made.strip():
        for _ in range(chance.choice([1, 1, 1, 2, 5])):
            piece = chance.choice(chance.choice([own, own, ODD, ODD, NUMBERS, DICE_WORDS, WORDS]))
            made = _changed(chance, made, piece, most)[:most]
    return made


def _changed(chance, made, piece, most):
    at = chance.choice([0, len(made), *(gap.start() for gap in re.finditer(r"\b", made))])
    before, after = made[:at], made[at:]
    room = chance.choice([most, chance.randint(0, most)])
    match chance.randrange(9):
        case 0:
            return f"{before} {piece} {after}"
        case 1:
            return before + piece + after[chance.randint(0, 4) :]
        case 2 | 3:
            return repeated(piece + chance.choice(["", " ", ", "]), room, before, after)
        case 4:
            return repeated(chance.choice([MARKS, EXPANDER]), room, before, after)
        case 5:
            return repeated(made + chance.choice([" ", ", ", "; ", "+"]), room, end=made)
        case 6:
            zero = ord(chance.choice(ZEROS))
            return made.translate({ord("0") + digit: zero + digit for digit in range(10)})
        case 7:
            return re.sub(r"\d+", lambda _: str(chance.choice([0, 1, 2, 3, 6, 12, 99, 1000])), made)
    return chance.choice([made.upper(), made.title(), f"“{made}”", f"{made} # {piece}"])


def file(chance, exported, most):
    """An exported character after a few changes to its values and keys, and sometimes to its bytes."""
    data = json.loads(exported)
    data["character"]["name"] = f"Copy {chance.randrange(10**6)}"
    room = max(most - len(exported), 8)
    for _ in range(chance.choice([1, 1, 2])):
        holder, key = chance.choice(list(_places(data)))
        size = chance.choice([8, room // 100, room // 4])
        match chance.randrange(6):
            case 0:
                holder[key] = chance.choice(JSON_VALUES)
            case 1:
                holder[key] = text(chance, [str(holder[key])[:32], "Kestrel"], size + 8)
            case 2:
                holder[key] = [chance.choice(JSON_VALUES)] * (size // 2)
            case 3 if isinstance(holder, dict):
                holder[chance.choice([text(chance, [key], size + 8), "\ud800"])] = holder.pop(key)
            case 4 if worded := [(each, at) for each, at in _places(data) if isinstance(each[at], str)]:
                holder, key = chance.choice(worded)
                holder[key] += repeated(chance.choice([MARKS, EXPANDER, " a"]), size)
            case _:
                del holder[key]
        if not data:
            break
    # A lone surrogate has no UTF-8, so it comes out as JSON's own escape.
    content = json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")
    if not chance.randrange(5):
        at = chance.randrange(len(content))
        noise = chance.choice([b"\xff", b"\xed\xa0\x80", b"\x00", b'"', b",", b"[" * room, b"9" * room])
        content = content[:at] + noise + content[at:]
    return content[:most]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(min(len(holder), 3)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
