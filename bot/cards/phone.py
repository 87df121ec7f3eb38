"""How much of a phone's screen a card takes, as measured in the simulator at 390 px."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.cards.card import Button, Card, Menu
from bot.cards.text import clip

# Its height, and what Discord's top bar and message box leave of that.
SCREEN, IN_VIEW = 844, 660
# In letters: the width of a row of buttons, less one to spare, and what each button takes besides its label.
_ROW, _PADDING = 41, 4
# The letters in a line, and its height.
_HEADLINE, _TEXT, _SMALL = (38, 22), (40, 19.3), (48, 16.5)
# Heights: the sender's lines with the embed's margins, a row of buttons, a menu, and the board.
_FRAME, _BUTTONS, _MENU, _PICTURE = 82, 42, 46, 150
# Markup, and as much of a mention's id as a usual name is shorter by.
_UNSEEN = re.compile(r"^-# |[*~\\]|(?<=<[@#]\d{12})\d+>")
_SHORT_NAME = 12


def wraps(row: Sequence[Button]) -> bool:
    return sum(len(each.label) + _PADDING for each in row) > _ROW


def _wrapped(widths: Iterable[int], room: int) -> int:
    lines = left = 0
    for width in widths:
        if width > left:
            lines, left = lines + 1, room
        left -= width
    return lines


@lru_cache(maxsize=128)
def _tall(line: str, font: tuple[int, float]) -> float:
    """A card's layouts share most of their lines."""
    return font[1] * _wrapped((len(word) + 1 for word in _UNSEEN.sub("", line).split()), font[0] + 1)


def height(card: Card) -> float:
    lines = "\n".join(card.lines).splitlines()
    return (
        _FRAME
        + sum(_tall(line, _HEADLINE) for line in card.headline.splitlines())
        + sum(_tall(line, _SMALL if line.startswith("-# ") else _TEXT) for line in lines)
        + _PICTURE * bool(card.picture)
        + sum(
            _MENU
            if isinstance(row, Menu)
            else _BUTTONS * _wrapped((len(each.label) + _PADDING for each in row), _ROW + 1)
            for row in card.rows
        )
    )


def short_names(names: Iterable[str]) -> dict[str, str]:
    """A long name is cut to its first word or two, unless that could be someone else."""
    starts = {
        name: clip(name[:5] + name[5:].partition(" ")[0], _SHORT_NAME) if len(name) > _SHORT_NAME else name
        for name in names
    }
    return {
        name: start if sum(other.startswith(start.rstrip("…")) for other in starts) == 1 else name
        for name, start in starts.items()
    }
