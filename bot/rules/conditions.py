"""Named conditions, and what they add to a roll. All of this is a house rule."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.rules.refusal import Refusal
from bot.rules.values import Label, Name, Value
from bot.rules.wording import counted, quoted, signed
from bot.rules.words import Lexicon, Once, Reader, aliases, lexicon, phrase

MOST_CONDITIONS = 10
MOST_MODIFIER = 20
HINT = "Try “Ash poisoned -2”, “Dirk 1 prone, 2 rounds”, “Mira bold +1 wis, scene” or “Ash remove prone”."
# Shortest first. Whatever ends one ends those before it.
Span = Literal["rounds", "scene", "rest", "ever"]
SPANS: tuple[Span, ...] = ("rounds", "scene", "rest", "ever")
# A name, and what it adds.
Applied = tuple[str, int]
_WORDS = (
    aliases("rounds", dict.fromkeys(["round", "rounds", "turn", "turns"], "rounds"))
    | aliases("span", {"scene": "scene", "rest": "rest", "removed": "ever"})
    | lexicon("filler", ["for", "until", "to", "on", "a", "the", "this", "next", "all", "rolls"])
)


class Modifying(Value):
    name: Name
    modifier: Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)] = 0
    # The skill, ability, Discipline or attribute that it is for. Empty for all rolls.
    on: Label = ""

    @property
    def effect(self) -> str:
        return f"{signed(self.modifier)} {self.on}".strip() if self.modifier else ""


class Condition(Modifying):
    lasts: Span = "ever"
    rounds: Annotated[int, Field(ge=0, le=99)] = 0

    @property
    def label(self) -> str:
        spans = {"rounds": counted(self.rounds, "round"), "scene": "this scene", "rest": "until a rest"}
        terms = ", ".join(filter(None, [self.effect, spans.get(self.lasts)]))
        return f"{self.name} ({terms})" if terms else self.name


Conditions = Annotated[tuple[Condition, ...], Field(max_length=MOST_CONDITIONS)]


def applying(sources: Iterable[Modifying], keys: Collection[str]) -> tuple[Applied, ...]:
    """`keys` are all that the roll is made with."""
    return tuple(
        (each.name, each.modifier) for each in sources if each.modifier and (not each.on or each.on in keys)
    )


def has(held: Iterable[Condition], name: str) -> bool:
    return any(phrase(each.name) == phrase(name) for each in held)


def without(held: Iterable[Condition], name: str) -> list[Condition]:
    return [each for each in held if phrase(each.name) != phrase(name)]


def after(held: Sequence[Condition], span: Span) -> list[Condition]:
    """Those that outlast the end of a scene, say."""
    return [each for each in held if SPANS.index(each.lasts) > SPANS.index(span)]


def ticked(held: Sequence[Condition]) -> list[Condition]:
    """Those that are left after one more round."""
    return [
        each.but(rounds=each.rounds - 1) if each.lasts == "rounds" else each
        for each in held
        if each.lasts != "rounds" or each.rounds > 1
    ]


def read_name(reader: Reader) -> str:
    """Up to a comma, a number or a word for how long it lasts."""
    words: list[str] = []
    reader.take("is", "are")
    while (
        (token := reader.peek()) and not reader.at_number() and token not in ("for", "until", "scene", "rest")
    ):
        if words and reader.tokens[reader.at - 1] == ",":
            break
        words.append(token)
        reader.at += 1
    if not words and reader.at_number() and not reader.at_signed():
        raise Refusal(f"No one here has the number {reader.peek()} after that name. See the tracker.")
    if not words or not words[0][0].isalpha():
        raise Refusal(f"Name the condition. {HINT}")
    return " ".join(words)


def read_terms(reader: Reader, name: str, scopes: Lexicon) -> Condition:
    said = Once()
    while reader.peek():
        if reader.at_signed():
            said.put("modifier", reader.number("a modifier", -MOST_MODIFIER, MOST_MODIFIER))
        elif reader.at_number():
            count = reader.number("the rounds", 1, 99)
            if not reader.take(*(key for key, word in _WORDS.items() if word.kind == "rounds")):
                raise Refusal(
                    f"Is {count} a modifier or a time? Write -{count}, +{count} or “{count} rounds”."
                )
            said.put("lasts", "rounds")
            said.put("rounds", count)
        elif (word := reader.word(_WORDS, scopes)).kind == "rounds":
            said.put("lasts", "rounds")
            said.put("rounds", 1)
        elif word.kind != "filler":
            said.put("lasts" if word.kind == "span" else "on", word.key)
    if "on" in said and not said.get("modifier"):
        raise Refusal(f"Say what it does to {quoted(said['on'])}, as in “{name} -2 {said['on']}”.")
    return Condition(name=name, **said)
