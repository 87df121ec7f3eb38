"""Reads requests and stats: any case, order or separator, and unique prefixes. It never guesses."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from bot.rules.refusal import Refusal, Unclear
from bot.rules.typed import fold
from bot.rules.wording import listed, quoted

_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"""(?:-\ ?)?\d*d\d+(?!{_LETTER})      # dice; a plus before them says nothing
      | (?:[+-]\ ?)?\d+(?:\.\d+)?(?!\d*d\d)  # a number
      | {_LETTER}+(?:'{_LETTER}+)*           # a word
      | [^\s+\-:=."'()\[\]!?_]             # a comma, or a character that may be part of a name""",
    re.VERBOSE,
)
_LONGEST_PHRASE = 8
_MOST_READINGS = 10


class Word(NamedTuple):
    """What a phrase means to the parser that listed it."""

    kind: str
    key: str
    label: str


Lexicon = Mapping[str, Word]


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text).replace(";", ","))


@lru_cache(maxsize=2048)
def phrase(name: str) -> str:
    """A name as it is looked up."""
    return " ".join(token for token in tokens(name) if token != ",")


def lexicon(kind: str, keys: Iterable[str]) -> dict[str, Word]:
    return {phrase(key): Word(kind, key, key) for key in keys}


def named(kind: str, names: Mapping[str, str]) -> dict[str, Word]:
    """A lexicon of things that have an id apart from their name."""
    return {phrase(name): Word(kind, key, name) for key, name in names.items()}


def aliases(kind: str, meanings: Mapping[str, str]) -> dict[str, Word]:
    return {phrase(alias): Word(kind, key, key) for alias, key in meanings.items()}


class Reader:
    """A cursor over typed text."""

    def __init__(self, text: str, *lexicons: Lexicon, hint: str = "") -> None:
        self.tokens = tokens(text)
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
        if "." in token or not least <= int(token) <= most:
            raise Refusal(
                f"{what.capitalize()} must be a whole number from {least:,} to {most:,}, not {quoted(token)}."
            )
        return int(token)

    def amount(self, what: str, least: int, most: int) -> int:
        """A value to set. With a sign it would read as a change."""
        if self.at_signed():
            raise Refusal(f"This sets {what}, so it takes no sign. To add or take away, use /adjust.")
        return self.number(what, least, most)

    def word(self, *lexicons: Lexicon) -> Word:
        """The longest phrase here that is a name, or else begins exactly one."""
        if not self.peek():
            raise Refusal(f"Something is missing at the end. {self.hint}")
        lexicons = lexicons or self.lexicons
        runs = self._runs()
        for length, run in runs:
            for words in lexicons:
                if run in words:
                    self.at += length
                    return words[run]
        for length, run in runs:
            begun = {word for words in lexicons for name, word in words.items() if name.startswith(run)}
            if len(begun) == 1 and len(run) > 1:
                self.at += length
                return begun.pop()
            if begun:
                labels = sorted({word.label for word in begun})[:_MOST_READINGS]
                raise self._unclear(f"{quoted(run)} could be {listed(labels)}.", labels, length)
        raise self._unknown(lexicons)

    def _runs(self) -> list[tuple[int, str]]:
        runs = []
        run = ""
        for length, token in enumerate(self.tokens[self.at : self.at + _LONGEST_PHRASE], 1):
            if token == ",":
                break
            run = f"{run} {token}" if run else token
            runs.append((length, run))
        return runs[::-1]

    def _unknown(self, lexicons: Iterable[Lexicon]) -> Refusal:
        known = {name: word.label for words in lexicons for name, word in words.items()}
        matches = [
            (score, length, run, known[name])
            for length, run in self._runs()[-2:]
            for name, score, _ in process.extract(
                run, list(known), scorer=fuzz.ratio, score_cutoff=65, limit=3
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
        return self.ask(message, {label: phrase(label) for label in labels}, self.at, length)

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

    def put(self, what: str, value: object) -> None:
        if self.setdefault(what, value) != value:
            raise Refusal(f"That gives {what.replace('_', ' ')} twice: {self[what]} and {value}. Keep one.")
