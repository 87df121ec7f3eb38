"""Reads a Journey request such as `open lock, dex, tn 9` or `melee vs Bandit`."""

from typing import Literal

from bot.rules.journey.advance import feature_words
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.ladder import MOST_MODIFIER, Pool, read_pool
from bot.rules.journey.sheet import JourneySheet
from bot.rules.refusal import Refusal, Unclear
from bot.rules.secrecy import SECRECY_WORDS, Secrecy
from bot.rules.values import Value, title
from bot.rules.wording import listed
from bot.rules.words import THEN, Lexicon, Once, Reader, Word, aliases, lexicon

HINT = "Try “str”, “open lock, tn 9” or “melee vs 7”. A note goes after #."
MOST_TN = 999
ATTACK_SKILLS = ("melee", "ranged", "firearms")
_FEATURES = ("attribute", "skill", "trait")

WORDS = (
    aliases(
        "tn", {"tn": "tn", "dc": "tn", "target": "tn", "secret tn": "secret tn", "hidden tn": "secret tn"}
    )
    | aliases("vs", dict.fromkeys(["vs", "versus", "against"], "vs"))
    | aliases("composite", dict.fromkeys(["total", "composite"], "total"))
    | aliases("take", {"minimum": "minimum", "min": "minimum", "average": "average", "avg": "average"})
    | aliases("skill", {"attack": "melee", "shoot": "ranged", "sway": "diplomacy"})
    | lexicon("damage", ["damage"])
    | lexicon("resisting", ["resisting"])
    | lexicon("length", BOOK.lengths)
    | lexicon("filler", ["take", "roll", "/", "check", "with", "action", "at"])
    | SECRECY_WORDS
)


class JourneyRequest(Value):
    game: Literal["journey"] = "journey"
    # A skill or a trait; nothing for an attribute alone.
    skill: str = ""
    attribute: str
    # Whether the attribute was left unsaid, so that each roller uses their own for the skill.
    usual_attribute: bool = False
    modifier: int = 0
    tn: int | None = None
    secret_tn: bool = False
    composite: int | None = None
    # The opposition: a total (a pool with no dice), a pool, or a character and how they defend.
    versus: Pool | None = None
    target: str = ""
    defence: str = ""
    take: Literal["", "minimum", "average"] = ""
    length: str = "medium"
    secrecy: Secrecy = "open"
    # What a narrator says that failing costs.
    damage: Pool | None = None

    @property
    def staked(self) -> bool:
        return self.damage is not None

    @property
    def hides(self) -> bool:
        return self.secrecy != "open" or self.secret_tn

    def in_the_open(self) -> JourneyRequest:
        return self.but(secrecy="open", secret_tn=False)

    @property
    def feature(self) -> str:
        return self.skill or self.attribute


def read_request(text: str, sheet: JourneySheet, house: JourneyHouse, names: Lexicon) -> JourneyRequest:
    reader = Reader(text, *feature_words(sheet, house), WORDS, names, hint=HINT)
    said = Once()
    modifier = 0
    while reader.peek():
        if reader.take(THEN):
            said.allow_changes()
        elif reader.at_signed():
            modifier += reader.number("a modifier", -MOST_MODIFIER, MOST_MODIFIER)
        elif reader.at_number():
            raise _bare_number(reader)
        elif reader.at_dice():
            raise Refusal(
                "The sheet supplies your dice. For an opponent's, write “vs d8+2”; for any dice, /roll."
            )
        else:
            at, word = reader.at, reader.word()
            if word.kind in _FEATURES and "target" in said and said.keys() & {"skill", "attribute"}:
                _after_target(word, at, reader, said)
            else:
                _hear(word, reader, said, names)
    if "defence" in said and "target" not in said:
        raise Refusal("Say who resists, as in “diplomacy vs Duke resisting with wisdom”.")
    if said.get("skill") in ATTACK_SKILLS and said.get("defence", BOOK.defences[0]) not in BOOK.defences:
        raise Refusal(f"An attack is met by {listed(map(title, BOOK.defences))}.")
    if "attribute" not in said:
        if "skill" not in said:
            raise Refusal(f"Name an attribute or a skill. {HINT}")
        said.update(attribute=sheet.attribute_for(said["skill"], house), usual_attribute=True)
    if len(said.keys() & {"tn", "versus", "target"}) > 1:
        raise Refusal("A roll is against a TN or an opponent, not both. Keep one.")
    if "damage" in said and not said.keys() & {"tn", "versus", "target"}:
        raise Refusal("Damage is for failing, so it needs a TN or an opponent: “dex, tn 7, damage d6”.")
    if "composite" in said and "tn" not in said:
        raise Refusal("An extended task needs a base TN too, as in “tailor, tn 5, total 30”.")
    return JourneyRequest(**said, modifier=modifier)


def _hear(word: Word, reader: Reader, said: Once, names: Lexicon) -> None:
    match word.kind:
        case "tn":
            said.put("tn", reader.number("the TN", 0, MOST_TN))
            said["secret_tn"] = word.key == "secret tn" or said.get("secret_tn", False)
        case "damage" if reader.at_dice():
            said.put("damage", read_pool(reader))
        case "damage":
            said.put("damage", Pool(modifier=reader.number("the damage", 1, MOST_TN)))
        case "composite":
            said.put("composite", reader.number("the total", 1, 9999))
        case "vs" if reader.at_name(names):
            said.put("target", reader.word(names).key)
        case "vs" if reader.at_dice():
            said.put("versus", read_pool(reader))
        case "vs" if reader.at_number():
            said.put("versus", Pool(modifier=reader.number("the opposing total", -MOST_TN, MOST_TN)))
        case "vs" if reader.peek() != "tn":
            said.put("target", reader.word(names).key)
        case "resisting":
            reader.take("with")
            if (feature := reader.word()).kind not in _FEATURES:
                raise Refusal("After “resisting”, name an attribute, a skill or a trait.")
            said.put("defence", feature.key)
        case "skill" | "trait":
            said.put("skill", word.key)
        case "attribute" | "target" | "take" | "length" | "secrecy":
            said.put(word.kind, word.key)


def _after_target(word: Word, at: int, reader: Reader, said: Once) -> None:
    """In `acrobatics vs Duke perception`, Perception may be either side's."""
    slot = "attribute" if word.kind == "attribute" else "skill"
    if slot in said or word.key in BOOK.defences:
        said.put("defence", word.key)
    elif "defence" in said or said.get("skill") in ATTACK_SKILLS:
        said.put(slot, word.key)
    else:
        name, rest = title(word.key), " ".join(reader.tokens[:at] + reader.tokens[reader.at :])
        raise Unclear(
            f"Whose is {name}?",
            [
                (f"They resist with {name}", f"{rest}, resisting {word.key}"),
                (f"The roller uses {name}", f"{word.key}, {rest}"),
            ],
        )


def _bare_number(reader: Reader) -> Unclear:
    number = reader.number("a number", 0, MOST_TN)
    readings = {f"TN {number}": "tn ", f"Opposed by {number}": "vs ", f"Add {number}": "+"}
    return reader.ask(
        f"Is {number} a target number, an opponent's total or a modifier?",
        {label: f"{prefix}{number}" for label, prefix in readings.items()},
        reader.at - 1,
    )
