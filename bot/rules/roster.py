"""Groups of adversaries as typed: how many, what they are called, and their stats."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from rapidfuzz import process

from bot.rules.refusal import Refusal
from bot.rules.typed import one_line
from bot.rules.values import NAME_LENGTH, Dice
from bot.rules.wording import listed, quoted
from bot.rules.words import phrase

_COUNT = re.compile(r"(?i)(?=d?\d)(\d{0,9})(?:d([1-9]\d{0,2})(?: ?\+ ?(\d{1,2}))?)?(?: ?[x×])? ")
# More dice than this cannot roll a count that any encounter holds.
_MOST_DICE = 100
_MOST_LISTED = 6


class Bestiary(Protocol):
    """A table's own adversaries of one game."""

    def find(self, name: str, /) -> tuple[str, str] | None:
        """Its own spelling of the name, and its stats as they were typed."""

    def names(self) -> list[str]: ...
    def remember(self, name: str, stats: str, /) -> None: ...


class _NoBestiary:
    def find(self, _: str, /) -> None: ...
    def remember(self, _: str, __: str, /) -> None: ...
    def names(self) -> list[str]:
        return []


NO_BESTIARY = _NoBestiary()


def unknown(name: str, known: Sequence[str]) -> str:
    """The start of a refusal, with the nearest names first."""
    matches = process.extract(name[:NAME_LENGTH], known, processor=phrase, limit=_MOST_LISTED)
    nearest = [each for each, _, _ in matches]
    others = ["another in /prep list"] * (len(known) > _MOST_LISTED)
    return f"{quoted(name)} is not {listed(nearest + others) if known else 'in the bestiary'}"


def read_group(text: str, stat_words: Sequence[str], hint: str, dice: Dice) -> tuple[int, str, str]:
    """The name runs to the first comma, or to the first stat that has a value. A count in dice is rolled."""
    text = one_line(text).strip('"“” .')
    text = re.sub(r"(?i)^an? ", "", re.sub(r"(?i)^([^,\d]+) [x×] ?(\d+)\b", r"\2 \1", text))
    count = 1
    if counted := _COUNT.match(text):
        many, sides, more = (int(each or 0) for each in counted.groups())
        count, text = many + more, text[counted.end() :]
        if sides:
            count = sum(dice.randint(1, sides) for _ in range(min(many or 1, _MOST_DICE))) + more
    stat = "|".join(map(re.escape, stat_words))
    name, *stats = re.split(rf"(?i),| (?=(?:{stat})[ :=]*+[-+−d]?\d)", text, maxsplit=1)
    if not phrase(name) or count < 1:
        raise Refusal(f"Name the adversary, and at least one of it. {hint}")
    if " and " in name.lower():
        raise Refusal(f"Is {quoted(name)} one kind or two? Put ; between groups, or & within one name.")
    return count, name.strip(), "".join(stats)


def numbered(kind: str, count: int, taken: Iterable[str]) -> list[str]:
    """Names for newcomers. One alone keeps the plain name."""
    used = set(map(phrase, taken))
    if count == 1 and not used & {phrase(kind), phrase(f"{kind} 1")}:
        return [kind]
    first = 2 if phrase(kind) in used else 1
    # A name at the limit gives up its last letters for its number.
    names = (f"{kind[: NAME_LENGTH - 1 - len(str(at))].rstrip()} {at}" for at in itertools.count(first))
    return list(itertools.islice((name for name in names if phrase(name) not in used), count))


def numbered_among(
    kind: str, count: int, groups: Iterable[tuple[int, str]], taken: Iterable[str]
) -> list[str]:
    """Names for one of several groups that arrive together. It is not alone if another is of its kind."""
    in_all = sum(each for each, other in groups if phrase(other) == phrase(kind))
    return numbered(kind, in_all, taken)[:count]
