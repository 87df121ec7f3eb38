"""The text of a request, kept so that a refusal can quote it and a reading can rewrite it."""

import re
import unicodedata

from bot.rules.dice.limits import check_length
from bot.rules.refusal import Unclear
from bot.rules.typed import fold, one_line
from bot.rules.wording import quoted

_ARITHMETIC = {"×": "*", "✕": "*", "✖": "*", "÷": "/", "➗": "/", "➕": "+", "➖": "-"}
_TWO_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})
_SURROGATE = re.compile("[\ud800-\udfff]")
_QUOTED = re.compile(r"""(["'`]{1,3}) ?(.*?)\.? ?\1\.?""")
_COMMAND = re.compile(r"[/!]?r(?:oll)? (?:dice: ?)?")


class Source:
    """`typed` and `folded` line up character for character, so labels and comments keep their case."""

    __slots__ = ("folded", "typed")

    def __init__(self, text: str) -> None:
        check_length(text)
        if text.isascii():
            typed = one_line(text)
            folded = typed.lower()
        else:
            visible = (each for each in _SURROGATE.sub("", text) if each.isspace() or fold(each))
            typed = one_line("".join(visible).translate(_TWO_SIGNS))
            folded = "".join(map(_fold_character, typed))
        start, end = match.span(2) if (match := _QUOTED.fullmatch(folded)) else (0, len(folded))
        if match := _COMMAND.match(folded, start, end):
            start = match.end()
        self.typed = typed[start:end]
        self.folded = folded[start:end]

    def quote(self, start: int, end: int | None = None) -> str:
        return quoted(self.typed[start:end].strip())

    def unclear(self, start: int, end: int, why: str, *readings: tuple[str, str]) -> Unclear:
        """Each reading is a label and what to put in place of the text from `start` to `end`."""
        return Unclear(
            f"{self.quote(start, end)} {why}. Choose what you meant.",
            [(label, self.typed[:start] + text + self.typed[end:]) for label, text in readings],
        )


def _fold_character(character: str) -> str:
    folded = fold(character)
    # Folding a superscript would turn d6² into d62.
    if len(folded) != 1 or unicodedata.category(character) == "No":
        return character
    return _ARITHMETIC.get(folded, folded)
