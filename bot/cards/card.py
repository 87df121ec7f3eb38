"""What the bot can answer with, and the parts that cards are built from."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from bot.cards.press import Press
from bot.cards.text import clip, escape

ROW_WIDTH = 5
MENU_LENGTH = 25


class Colour(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x2E9E5B
    MIXED = 0xE0A100
    BAD = 0xD64545
    MUTED = 0x80848E


class Style(IntEnum):
    PRIMARY = 1
    QUIET = 2
    GO = 3
    DANGER = 4


class File(NamedTuple):
    name: str
    content: bytes
    alt: str = ""


class Picture(NamedTuple):
    """An image to be drawn off the event loop. `name` changes whenever the image does."""

    name: str
    alt: str
    draw: Callable[[], bytes]


class Button(NamedTuple):
    label: str
    press: Press
    style: Style = Style.QUIET
    # Whether its label already says whose it is.
    whose: bool = False


# A label, and what choosing it sends. A menu's options all share the start of their ids.
Option = tuple[str, Press]


class Menu(NamedTuple):
    hint: str
    options: Sequence[Option]
    # Whether several can be picked at once. Their values then arrive with spaces between.
    several: bool = False


Row = Sequence[Button] | Menu


class Follows(NamedTuple):
    """What a public card is redrawn from when the table changes under it."""

    kind: Literal["roll", "call", "encounter", "party", "loot", "speech"]
    key: str = ""
    unfolded: bool = False


@dataclass(slots=True)
class Card:
    """One message. The headline is plain content, so it shows in notifications and with embeds off."""

    headline: str
    lines: Sequence[str] = ()
    rows: Sequence[Row] = ()
    _: KW_ONLY
    private: bool = False
    colour: Colour = Colour.PLAIN
    thumbnail: str = ""
    picture: Picture | None = None
    file: File | None = None
    # Whom it mentions. Only a new message notifies them.
    pings: Sequence[int] = ()
    # A press rewrites the card that it came from, unless this is set or their privacy differs.
    fresh: bool = False
    follows: Follows | None = None
    # Posted in the channel after a private card, where no one can inspect the command behind it.
    announcement: Card | None = None
    # Whether that command holds nothing that this announcement leaves out.
    tells_all: bool = False
    # Private words for the member, after a public card.
    asides: Sequence[str] = ()

    def digest(self) -> int:
        """Changes with what it shows, and is never 0."""
        shown = [self.headline, *self.lines, self.picture.name if self.picture else ""]
        for row in self.rows:
            shown += [f"{each[0]} {each[1].id}" for each in (row.options if isinstance(row, Menu) else row)]
        return zlib.crc32("\n".join(shown).encode()) + 1


class Blank(NamedTuple):
    """A text box in a form."""

    label: str
    value: str = ""
    most: int = 100
    required: bool = True
    paragraph: bool = False


class Form(NamedTuple):
    """A modal. What is typed fills the fields of `press` in the order of `blanks`."""

    title: str
    press: Press
    blanks: Sequence[Blank]


Reply = Card | Form


def notice(text: str, rows: Sequence[Row] = (), *, fresh: bool = True) -> Card:
    """A private message of plain text. Unless told otherwise, it leaves the pressed card in place."""
    return Card(escape(clip(text, 1000)), rows=rows, private=True, fresh=fresh)


def menus(hint: str, options: Sequence[Option]) -> list[Row]:
    """As many as the options need."""
    chunks = [options[start : start + MENU_LENGTH] for start in range(0, len(options), MENU_LENGTH)]
    if len(chunks) == 1:
        return [Menu(hint, options)]
    return [Menu(f"{hint}: {_lead(chunk[0][0])} to {_lead(chunk[-1][0])}", chunk) for chunk in chunks]


def _lead(label: str) -> str:
    return label.removeprefix("★ ").partition(" ")[0]


def in_rows(buttons: Sequence[Button], width: int = ROW_WIDTH) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def choices(options: Sequence[Option], hint: str, width: int) -> list[Row]:
    """Buttons if they fit in four rows, or else menus."""
    if len(options) > 4 * ROW_WIDTH:
        return menus(hint, options)
    return in_rows([Button(*each) for each in options], max(width, -(-len(options) // 4)))


def aside(text: str) -> str:
    return f"*{text}*"


def small(text: str) -> str:
    return f"-# {text}"
