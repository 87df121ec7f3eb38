"""Reads a Drifter request such as `lift, vigor, cost 2` or `strike dirk`."""

from functools import lru_cache
from typing import Literal

from bot.rules.drifter.board import TILES
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.refusal import Incomplete, Refusal, Unclear
from bot.rules.secrecy import SECRECY_WORDS, Secrecy
from bot.rules.values import Value, title
from bot.rules.wording import listed, quoted
from bot.rules.words import GONE, THEN, Lexicon, Once, Reader, Word, aliases, lexicon, phrase, spelled

MOST_COST = 99
MOST_MODIFIER = 99
_MOST_NAMED = 9
HINT = "Try “lift, vigor, cost 2” or “reflex save”. A note goes after #."

WORDS = (
    lexicon("skill", BOOK.skills)
    | lexicon("ability", BOOK.abilities)
    | lexicon("move", BOOK.moves)
    | aliases("move", {alias: key for key, move in BOOK.moves.items() for alias in move.also})
    | aliases("cost", {"cost": "cost", "costs": "cost"})
    | lexicon("stake", ["level", "difficulty"])
    | aliases("vs", {"vs": "vs", "against": "vs"})
    | lexicon("flag", ["save", "hindered", "service"])
    | lexicon("filler", ["check", "roll", "/", "energy", "with", "at", "on", "and", "to", "the", "for"])
    | lexicon("attack", ["attack"])
    | SECRECY_WORDS
)
_STAKES = {"level": (1, len(BOOK.retaliation)), "difficulty": (-10, 10)}
_SYNONYMS = {word: skill for skill, words in BOOK.synonyms.items() for word in words}


class DrifterRequest(Value):
    game: Literal["drifter"] = "drifter"
    skill: str = ""
    ability: str = ""
    move: str = ""
    cost: int | None = None
    modifier: int = 0
    save: bool = False
    hindered: bool = False
    # Awaken the Ancients, for a service rather than damage.
    service: bool = False
    secrecy: Secrecy = "open"
    targets: tuple[str, ...] = ()
    # The key of the waiting hit that a reaction answers.
    hit: str = ""
    # The stakes that a narrator names.
    level: int = 0
    difficulty: int = 0

    @property
    def hides(self) -> bool:
        return self.secrecy != "open"

    def in_the_open(self) -> DrifterRequest:
        return self.but(secrecy="open")

    @property
    def staked(self) -> bool:
        return bool(self.level)

    @property
    def secret_tn(self) -> bool:
        return False

    @property
    def name(self) -> str:
        return title(self.move or self.skill) + (" save" if self.save and not self.move else "")


def read_request(text: str, house: DrifterHouse, names: Lexicon) -> DrifterRequest:
    """`names` holds whoever and wherever can be a target."""
    reader = Reader(text, WORDS, lexicon("skill", house.extra_skills), names, hint=HINT)
    said = Once()
    modifier = 0
    targets = []
    unlabelled: dict[int, int] = {}
    while reader.peek():
        if reader.take(THEN):
            _take_costs(reader, said, unlabelled, names)
            said.allow_changes()
        elif reader.at_signed():
            if not unlabelled:
                _check_dash(reader, said)
            modifier += reader.number("a modifier", -MOST_MODIFIER, MOST_MODIFIER)
        elif reader.at_number() and not reader.at_name(names):
            at = reader.at
            unlabelled[at] = reader.number("the cost", 0, MOST_COST)
        else:
            word = reader.exact() or _inexact(reader)
            if word.kind == "cost":
                said.put("cost", reader.number("the cost", 0, MOST_COST))
            elif word.kind == "stake":
                said.put(word.key, reader.number(f"the {word.key}", *_STAKES[word.key]))
            elif word.kind == "attack":
                kinds = {"Strike": "strike", "Blast": "blast"}
                raise reader.ask("Strike on your own tile, or Blast from afar?", kinds, reader.at - 1)
            elif word.kind == "flag":
                said[word.key] = True
            elif word.kind in ("vs", "target"):
                targets.append(_target(reader, reader.word(names) if word.kind == "vs" else word, said))
            elif word.kind != "filler":
                said.put(word.kind, word.key)
    _take_costs(reader, said, unlabelled, names)
    _settle(said, text, house)
    return DrifterRequest(**said, modifier=modifier, targets=tuple(dict.fromkeys(targets)))


@lru_cache(maxsize=256)
def move_request(key: str, house: DrifterHouse, *targets: str) -> DrifterRequest:
    """A named action at its usual cost."""
    said = Once(move=key)
    _settle(said, key, house)
    return DrifterRequest(**said, targets=targets)


def save_request(skill: str, house: DrifterHouse) -> DrifterRequest:
    return DrifterRequest(skill=skill, ability=house.skill(skill).ability, save=True)


def _inexact(reader: Reader) -> Word:
    if skill := _SYNONYMS.get(reader.peek()):
        question = f"Drifter has no {quoted(reader.peek())}. Did you mean {title(skill)}?"
        raise reader.ask(question, {title(skill): skill}, reader.at)
    return reader.word()


def _take_costs(reader: Reader, said: Once, unlabelled: dict[int, int], names: Lexicon) -> None:
    """A number with no word before it is the cost."""
    for at, cost in unlabelled.items():
        if "move" in said and BOOK.moves[said["move"]].hostile:
            _check_token(reader, at, cost, names)
        said.put("cost", cost)
    unlabelled.clear()


def _target(reader: Reader, word: Word, said: Once) -> str:
    """In `strike dirk 1` the number is part of a name, even when that adversary has fallen."""
    typed = reader.tokens[reader.at - 1]
    following = "".join(reader.tokens[reader.at : reader.at + 1])
    if following.isdecimal() and ("move" in said or not phrase(word.label).endswith(typed)):
        raise Refusal(
            f"No one called {quoted(f'{typed} {following}')} is standing, so nothing is spent. "
            f"If {following} is the cost, write “cost {following}”."
        )
    return word.key


def _check_token(reader: Reader, at: int, number: int, names: Lexicon) -> None:
    """On the board, the 3 of `strike 3` may be that of Dirk 3."""
    labels = {word.key: word.label for word in names.values() if word.kind != GONE}
    if TILES.keys() & labels.keys():
        foes = [label for label in labels.values() if label.endswith(f" {number}")][:_MOST_NAMED]
        question = (
            f"Is {number} the cost, or {listed(foes)}?" if foes else f"No one numbered {number} is standing."
        )
        readings = {foe: f"vs {spelled(foe)}," for foe in foes}
        raise reader.ask(question, readings | {f"Cost {number}": f"cost {number}"}, at)


def _check_dash(reader: Reader, said: Once) -> None:
    """`lift - 2` may be a penalty, or a cost after a dash."""
    token, rest = reader.peek(), reader.tokens[reader.at + 1 :]
    priced = said.keys() & {"cost", "move", "save"} or any(
        each == "save" or each.isdecimal() for each in rest
    )
    if token.startswith("- ") and not priced:
        amount = token[2:]
        readings = {f"Cost {amount}": f"cost {amount}", f"A penalty of {amount}": f"-{amount}"}
        raise reader.ask(f"Is {amount} the cost, or a penalty?", readings, reader.at)


def _settle(said: Once, text: str, house: DrifterHouse) -> None:
    """Fill in what the skill or move implies, and ask for what only the narrator can say."""
    move = BOOK.moves.get(said.get("move", ""))
    if "service" in said and not (move and move.aims == "shared"):
        raise Refusal("Only a machine does a service. Leave out “service”, or put it after #.")
    if "level" in said and move:
        raise Refusal("A named action's level is its target's. Leave out “level”.")
    if "hindered" in said and not (move and move.skill and not move.rolled):
        raise Refusal("“Hindered” is for an action that usually needs no roll. For a penalty, write -2.")
    if move:
        if "skill" in said and said["skill"] != move.skill:
            raise Refusal(f"{title(said['move'])} and {title(said['skill'])} are two actions. Keep one.")
        if move.abilities and said.get("ability", move.abilities[0]) not in move.abilities:
            raise Refusal(f"{title(said['move'])} uses {listed(map(title, move.abilities))}.")
        if said.get("save") and not move.reaction:
            raise Refusal(f"{title(said['move'])} is an action, not a save. Leave out “save”.")
        said.update(skill=move.skill, save=move.reaction or move.feature)
        if not said["save"]:
            said.setdefault("cost", house["dash_cost"] if move.dash else move.cost)
    elif "skill" not in said:
        if "ability" not in said:
            raise Refusal(f"Name a skill. {HINT}")
        usual = [key for key, skill in house.skills.items() if skill.ability == said["ability"]][:15]
        raise Unclear(
            f"Name a skill too, since it sets the number for Fortune: {listed(map(title, usual))}.",
            [(title(key), f"{key}, {text}") for key in usual],
        )
    if said["skill"]:
        said.setdefault("ability", house.skill(said["skill"]).ability)
    if said.get("save"):
        if said.get("cost"):
            raise Refusal("That costs no energy. Leave out the cost.")
    elif said.get("cost") is None:
        readings = [(f"Cost {cost}", f"{text}, cost {cost}") for cost in range(7)]
        if "move" not in said:
            readings.append(("It's a save", f"{text}, save"))
        raise Incomplete(
            f"What does {title(said.get('move', said['skill']))} cost? The narrator names it.", readings
        )
