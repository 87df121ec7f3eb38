"""Whatever can change hands, and how members name it."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Protocol

from pydantic import Field

from bot.rules.drifter.advance import money
from bot.rules.refusal import Refusal
from bot.rules.typed import fold, one_line
from bot.rules.values import MOST_COUNT, Name, Remark, Value
from bot.rules.wording import counted, quoted
from bot.rules.words import phrase

# Journey has no currency of its own, so these are counters.
MONEY = ("gold", "silver", "copper", "coin", "credit", "gp", "sp", "cp")
# The most of one thing on a card, and the stock of a shop that names none.
MOST_STOCK = 99
# A comma in brackets or within a number parts nothing.
_PART = re.compile(r"(?:\([^()]*\)|(?<=\d),(?=\d{3})|[^,;])+")
_LEADING = re.compile(r"(?i)(?:(\d{1,9}) ?[x×]? |(\d{1,9})(?=[a-z])|an? |the )")
_TRAILING = re.compile(r"(?i) [x×] ?(\d{1,9})$")
_PRICE = re.compile(r"(?i) (?:for|at) (\d.*?)(?: each)?$")
_DESCRIPTION = re.compile(r" ?\(([^()]*)\)")
# How plurals end, and their singulars. The first that fits is taken.
_ENDINGS = {"nives": "nife", "lves": "lf", "oaves": "oaf", "taves": "taff", "leaves": "leaf"}
_ENDINGS |= {"oxes": "ox", "ches": "ch", "shes": "sh", "sses": "ss", "ss": "ss", "us": "us"}
_ENDINGS |= {"pies": "pie", "kies": "kie", "ies": "y", "s": ""}


class Thing(Value):
    # A supply is a number on a sheet, and its name is that number's.
    kind: Literal["supply", "counter", "item"] = "item"
    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_COUNT)] = 1
    weight: float = 0
    description: Remark = ""

    @property
    def is_currency(self) -> bool:
        return (self.kind, self.name) == ("supply", "pieces")

    @property
    def amount(self) -> str:
        """With its count first, and in a sheet's own units."""
        if self.kind != "supply":
            return f"{self.count} {self.name}"
        return money(self.count) if self.is_currency else counted(self.count, self.name.removesuffix("s"))


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


def stem(name: str) -> str:
    """The same for one and for several. Names are compared by this, and it is never shown."""
    words = re.sub(r"(?<=\w[^\Ws])s\b", "", phrase(name).replace("armour", "armor"))
    words = re.sub(r"(?:(?<=[sxo])|(?<=[cs]h))e\b", "", words)
    return re.sub(r"(?:[vf]e|ff)\b", "f", re.sub(r"ie\b", "y", words))


def singular(name: str) -> str:
    """To show a name that was typed after a count: potions of healing is potion of healing."""
    head, of, rest = name.partition(" of ")
    for many, one in _ENDINGS.items():
        if head.endswith(many) and len(head) > 3:
            return head.removesuffix(many) + one + of + rest
    return name


def is_money(name: str) -> bool:
    return stem(name) in map(stem, MONEY)


def held[Named: _HasName](things: Iterable[Named], name: str) -> Named | None:
    """The one of that name, or else the only one that differs in accents, punctuation or number."""
    things = list(things)
    for spelling in (fold, phrase, stem) if things else ():
        if (wanted := spelling(name)) and (
            alike := [each for each in things if spelling(each.name) == wanted]
        ):
            return alike[0] if spelling is fold or len(alike) == 1 else None
    return None


def read_thing(text: str, count: int = 1) -> Thing:
    text = one_line(text).strip('"“” .')
    if text[:1] in ("-", "−") or re.match(r"\d+\.\d", text):
        raise Refusal(f"{quoted(text)} needs a whole number from 1 up.")
    if found := _LEADING.match(text):
        text, count = text[found.end() :], int(found[1] or found[2] or 1)
    elif found := _TRAILING.search(text):
        text, count = text[: found.start()], int(found[1])
    if not phrase(text) or text.isdecimal():
        raise Refusal("Name the thing, as in “2 bits” or “rope”.")
    return Thing(name=text, count=count)


def read_things(text: str) -> list[tuple[Thing, Thing | None]]:
    """Each thing, and its price if it has one: `2 lantern (burns blue) for 3 bits`."""
    found: list[tuple[Thing, Thing | None]] = []
    for part in filter(None, map(str.strip, _PART.findall(one_line(text)))):
        description = "; ".join(_DESCRIPTION.findall(part))
        part = _DESCRIPTION.sub("", part).replace(",", "").removeprefix("and ")
        price = _PRICE.search(part)
        for each in re.split(r" and (?=\d|an? )", part[: price.start()] if price else part):
            found.append(
                (
                    read_thing(each, MOST_STOCK if price else 1).but(description=description),
                    read_thing(price[1]) if price else None,
                )
            )
    if not found:
        raise Refusal("Name the thing, as in “2 bits” or “rope”.")
    return found
