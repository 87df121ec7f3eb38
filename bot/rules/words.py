"""Reads requests and stats: any case, order or separator, and unique prefixes. It never guesses."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from bot.rules.refusal import Refusal, Unclear
from bot.rules.typed import fold, unaccented
from bot.rules.values import NAME_LENGTH, title
from bot.rules.wording import listed, quoted

# Anything beyond ASCII may be part of a word, since many scripts write their vowels as marks.
_LETTER = r"[^\x00-\x60\x7b-\x7f\d]"
_TOKEN = re.compile(
    rf"""(?:-\ ?)?\d*d\d+(?!{_LETTER})      # dice; a plus before them says nothing
      | (?:[+-]\ ?)?\d+(?:\.\d+)?(?!\d*d\d)  # a number
      | {_LETTER}+(?:'{_LETTER}+)*           # a word
      | [^\s+\-:=."'()\[\]!?_]             # a comma, or a character that may be part of a name""",
    re.VERBOSE,
)
# The kind of a name that is known only so that a refusal can say that its bearer has gone.
GONE = "gone"
# Parts a saved action from the words typed after it, which may change what it says.
THEN = "|"
_MOST_READINGS = 10
_NEAR_MISS = 72
# Trying every run of this many is quicker than finding how long a name can be.
_FEW_TOKENS = 12


class Word(NamedTuple):
    """What a phrase means to the parser that listed it."""

    kind: str
    key: str
    label: str


Lexicon = Mapping[str, Word]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text).replace(";", ","))


def spelled(name: str) -> str:
    """A name as a request would write it."""
    return " ".join(token for token in tokens(name) if token != ",")


def phrase(name: str) -> str:
    """A name as it is looked up: in any script, and blind to case, accents and punctuation."""
    return _short_phrase(name) if len(name) <= 2 * NAME_LENGTH else _long_phrase(name)


def _phrase(name: str) -> str:
    return " ".join(map(unaccented, spelled(name).split()))


# Long texts would fill the memory, so only enough are kept to compare one with each of a table's names.
_short_phrase, _long_phrase = lru_cache(maxsize=4096)(_phrase), lru_cache(maxsize=8)(_phrase)


def begins(name: str, start: str) -> bool:
    """Both are phrases. A number is never the start of another: Rat 1 is not Rat 10."""
    return name.startswith(start) and not (start[-1:].isdecimal() and name[len(start) :][:1].isdecimal())


def lexicon(kind: str, keys: Iterable[str]) -> dict[str, Word]:
    return {phrase(key): Word(kind, key, key.replace("_", " ")) for key in keys}


def named(kind: str, names: Mapping[str, str]) -> dict[str, Word]:
    """A lexicon of things that have an id apart from their name."""
    return {phrase(name): Word(kind, key, name) for key, name in names.items()}


def aliases(kind: str, meanings: Mapping[str, str]) -> dict[str, Word]:
    return {phrase(alias): Word(kind, key, key) for alias, key in meanings.items()}


class Reader:
    """A cursor over typed text."""

    def __init__(self, text: str, *lexicons: Lexicon, hint: str = "") -> None:
        self.tokens = tokens(text)
        self._plain = list(map(unaccented, self.tokens))
        self.lexicons = lexicons
        self.hint = hint
        self.at = 0

    def peek(self) -> str:
        """The next token after any commas, or nothing at the end."""
        while self.at < len(self.tokens):
            if self.tokens[self.at] != ",":
                return self.tokens[self.at]
            self.at += 1
        return ""

    def take(self, *spellings: str) -> bool:
        found = self.peek() in spellings
        self.at += found
        return found

    def at_number(self) -> bool:
        token = self.peek()
        return token[-1:].isdecimal() and "d" not in token

    def at_name(self, names: Lexicon) -> bool:
        """Whether a name such as 7 of 9 is next, where a number or dice could be read."""
        return any(
            run in names and not run.isdecimal() and not comma for _, run, comma in self._runs([names])
        )

    def at_signed(self) -> bool:
        return self.at_number() and self.peek()[0] in "+-"

    def at_dice(self) -> bool:
        token = self.peek()
        return token[-1:].isdecimal() and "d" in token

    def dice(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1]

    def number(self, what: str, least: int, most: int) -> int:
        if not self.at_number():
            raise Refusal(f"{what.capitalize()} needs a number after it. {self.hint}")
        token = self.tokens[self.at].replace(" ", "")
        self.at += 1
        if "." in token or len(token) > 20 or not least <= int(token) <= most:
            raise Refusal(
                f"{what.capitalize()} must be a whole number from {least:,} to {most:,}, not {quoted(token)}."
            )
        return int(token)

    def score(self, what: str, least: int, most: int, now: int) -> int:
        """A value to set, which is often written with a plus. Unless it is 0 now, that may be a change."""
        plus, at = self.peek().startswith("+"), self.at
        value = self.number(what, least, most)
        if plus and now:
            readings = {f"{title(what)} {each}": str(each) for each in (value, now + value)}
            question = f"{title(what)} is {now}. Set it to {value}, or raise it to {now + value}?"
            raise self.ask(question, readings, at)
        return value

    def amount(self, what: str, least: int, most: int) -> int:
        """A value to set. With a sign it would read as a change."""
        if self.at_signed():
            raise Refusal(f"This sets {what}, so it takes no sign. To add or take away, use /adjust.")
        return self.number(what, least, most)

    def exact(self, *lexicons: Lexicon) -> Word | None:
        """The longest phrase here that is a name in full, if there is one."""
        lexicons = lexicons or self.lexicons
        for length, run, has_comma in reversed(self._runs(lexicons)):
            for words in lexicons:
                if (word := words.get(run)) and (not has_comma or "," in word.label):
                    return self._taken(word, length)
        return None

    def word(self, *lexicons: Lexicon) -> Word:
        """The longest phrase here that is a name, or else begins exactly one."""
        if not self.peek():
            raise Refusal(f"Something is missing at the end. {self.hint}")
        lexicons = lexicons or self.lexicons
        if word := self.exact(*lexicons):
            return word
        names, length, start = [each for words in lexicons for each in words.items()], 0, ""
        for count, run, has_comma in self._runs(lexicons):
            if has_comma or not (begun := [each for each in names if begins(each[0], run)]):
                break
            names, length, start = begun, count, run
        if not length:
            raise self._unknown(lexicons)
        following = "".join(self.tokens[self.at + length :][:1])
        if following.isdecimal() and all(name[-1].isdecimal() for name, _ in names):
            raise Refusal(f"No one called {quoted(f'{start} {following}')} is here. Nothing is spent.")
        words = {word for _, word in names if word.kind != GONE} or {names[0][1]}
        if len(words) == 1 and (len(start) > 1 or not start.isascii()):
            return self._taken(words.pop(), length)
        labels = sorted({word.label for word in words})[:_MOST_READINGS]
        raise self._unclear(f"{quoted(start)} could be {listed(labels)}.", labels, length)

    def _taken(self, word: Word, length: int) -> Word:
        if word.kind == GONE:
            raise Refusal(f"{word.label} has fallen or left the encounter, and is gone. Nothing is spent.")
        self.at += length
        return word

    def _runs(self, lexicons: Iterable[Lexicon]) -> list[tuple[int, str, bool]]:
        """Each phrase that starts here and could be a name: its tokens, itself, and if it spans a comma."""
        self.peek()
        longest = math.inf
        if len(self.tokens) - self.at > _FEW_TOKENS:
            longest = max((max(map(len, words), default=0) for words in lexicons), default=0)
        runs: list[tuple[int, str, bool]] = []
        run, has_comma = "", False
        for length, token in enumerate(self._plain[self.at :], 1):
            if len(run) > longest:
                break
            if token == ",":
                has_comma = True
            else:
                run = f"{run} {token}" if run else token
                runs.append((length, run, has_comma))
        return runs

    def _unknown(self, lexicons: Iterable[Lexicon]) -> Refusal:
        known = {name: word.label for words in lexicons for name, word in words.items() if word.kind != GONE}
        matches = [
            (score, length, run, known[name])
            for length, run, has_comma in self._runs(lexicons)[:2]
            if not has_comma
            for name, score, _ in process.extract(
                run, list(known), scorer=fuzz.ratio, score_cutoff=_NEAR_MISS, limit=3
            )
        ]
        if not matches:
            return Refusal(f"I don't know {quoted(self.peek())} here. {self.hint}")
        _, length, run, _ = max(matches)
        labels = list(
            dict.fromkeys(match[3] for match in sorted(matches, reverse=True) if match[1] == length)
        )
        return self._unclear(f"I don't know {quoted(run)}. Did you mean {listed(labels)}?", labels, length)

    def _unclear(self, message: str, labels: list[str], length: int) -> Unclear:
        return self.ask(message, {label: spelled(label) for label in labels}, self.at, length)

    def ask(self, message: str, readings: Mapping[str, str], at: int, length: int = 1) -> Unclear:
        """Each reading is a label, and what to put in place of `length` tokens from `at`."""
        before, after = self.tokens[:at], self.tokens[at + length :]
        texts = (" ".join([*before, text, *after]).replace(" ,", ",") for text in readings.values())
        return Unclear(message, list(zip(readings, texts, strict=True)))


def read_number(text: str, what: str, least: int, most: int) -> int:
    """A number that stands alone, as in a form."""
    reader = Reader(text)
    if len(reader.tokens) != 1 or not reader.at_number():
        raise Refusal(f"{what.capitalize()} must be a number, not {quoted(text)}.")
    return reader.number(what, least, most)


class Once(dict[str, Any]):
    """Collects what a request says, and refuses to let it say one thing two ways."""

    _changeable: frozenset[str] = frozenset()

    def allow_changes(self) -> None:
        """All that is said so far may be said once more, another way."""
        self._changeable = frozenset(self)

    def put(self, what: str, value: object) -> None:
        if what in self._changeable:
            self._changeable -= {what}
            self[what] = value
        if self.setdefault(what, value) != value:
            raise Refusal(f"That gives {what.replace('_', ' ')} twice: {self[what]} and {value}. Keep one.")
