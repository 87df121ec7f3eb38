"""Charts of chances, as PNG.

They are drawn at twice a phone's width, on a background of their own so that the theme does not matter.
"""

import math
from collections.abc import Sequence
from functools import cache

from anyascii import anyascii
from PIL import Image, ImageDraw

from bot.cards.canvas import INK, PAPER, TEXT_SIZE, Canvas, Colour, font
from bot.rules.wording import percent

WIDTH, HEIGHT = 720, 440
MARGIN = 20
LEFT, RIGHT, BOTTOM = 100, WIDTH - MARGIN, HEIGHT - 56
TITLE_SIZE = 30
WIDEST_BAR, HATCH = 120, 16

GRID: Colour = (78, 81, 92)
# Each series has a hatching as well as a colour.
FILLS: Sequence[tuple[Colour, str]] = (
    ((110, 190, 255), ""),
    ((245, 195, 80), "/"),
    ((235, 120, 110), "x"),
    ((190, 160, 240), "-"),
)

# Pillow's bundled font has little beyond ASCII.
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "x", "÷": "/", "≥": ">=", "≤": "<=", "→": "->"})


def bar_chart(
    title: str,
    labels: Sequence[str],
    values: Sequence[float],
    highlight: int | range | None = None,
    key: str = "",
) -> bytes:
    """Chances from 0 to 1. Bars from index `highlight` on, or in that range, are solid and the rest hollow.

    `key` says what the solid bars mean.
    """
    if not isinstance(highlight, range):
        highlight = range(highlight or 0, len(values))
    chart = _Chart(title, labels, max(values, default=0), [key] if key else [])
    for index, value in enumerate(values):
        chart.bar(index, 0, value, 0 if index in highlight else None)
    figures = [percent(value).removesuffix("%") for value in values]
    if all(_width(figure) + 4 <= chart.pitch for figure in figures):
        for index, value in enumerate(values):
            chart.write(chart.centre(index), chart.height(value) - 6, figures[index], "ms")
    return chart.png()


def stacked_chart(title: str, labels: Sequence[str], series: Sequence[tuple[str, Sequence[float]]]) -> bytes:
    """Up to four named series of chances, each with a value for every label. The first is at the bottom."""
    columns = list(zip(*(values for _, values in series), strict=True))
    chart = _Chart(title, labels, max(map(sum, columns), default=0), [name for name, _ in series])
    for index, column in enumerate(columns):
        for fill, value in enumerate(column):
            below = sum(column[:fill])
            chart.bar(index, below, below + value, fill)
    return chart.png()


def _drawable(text: str) -> str:
    """Any script in Latin letters. What has no such spelling is left out."""
    letters = (each if each in "·…" else anyascii(each) for each in text.translate(_PLAIN_SIGNS))
    return " ".join("".join(letters).split())


def _width(text: str, size: int = TEXT_SIZE) -> float:
    return font(size).getlength(_drawable(text))


def _fitted(text: str, room: float, size: int) -> str:
    text = _drawable(text)
    while len(text) > 1 and (width := _width(text, size)) > room:
        text = text[: max(min(int(len(text) * room / width), len(text) - 2), 0)] + "…"
    return text


@cache
def _hatching(pattern: str) -> Image.Image:
    """A mask for a bar of any size."""
    sheet = Image.new("1", (WIDEST_BAR + HATCH, HEIGHT))
    draw = ImageDraw.Draw(sheet)
    for offset in range(-HEIGHT, HEIGHT, HATCH):
        if pattern in ("/", "x"):
            draw.line((offset, HEIGHT, offset + HEIGHT, 0), 1, 2)
        if pattern == "x":
            draw.line((offset, 0, offset + HEIGHT, HEIGHT), 1, 2)
        if pattern == "-":
            draw.line((0, offset, WIDTH, offset), 1, 2)
    return sheet


class _Chart(Canvas):
    """A title, a key, a percentage axis and labelled places for bars."""

    def __init__(self, title: str, labels: Sequence[str], tallest: float, key: Sequence[str]) -> None:
        super().__init__(WIDTH, HEIGHT)
        self.pitch = (RIGHT - LEFT) / max(len(labels), 1)
        self.top = 128 if key else 92
        steps = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
        step = next((step for step in steps if tallest <= 4 * step), 0.25)
        # Chances that add up to 1 can overshoot it by a rounding error.
        lines = max(math.ceil(tallest / step - 1e-9), 1)
        self.scale = (BOTTOM - self.top) / (lines * step)

        self.write(MARGIN, 44, _fitted(title, WIDTH - 2 * MARGIN, TITLE_SIZE), "ls", TITLE_SIZE)
        self._key(key)
        for line in range(lines + 1):
            y = self.height(line * step)
            self.draw.line((LEFT, y, RIGHT, y), self.colour(GRID), 2)
            self.write(LEFT - 10, y, f"{line * step * 100:g}%", "rm")
        self._labels(labels)

    def _key(self, names: Sequence[str]) -> None:
        x = MARGIN
        for fill, name in enumerate(names):
            name = _fitted(name, (WIDTH - 2 * MARGIN) / len(names) - 56, TEXT_SIZE)
            self._fill((x, 62, x + 32, 92), fill)
            self.write(x + 40, 77, name, "lm")
            x += 64 + round(_width(name))

    def _labels(self, labels: Sequence[str]) -> None:
        widest = _width(max(labels, key=len, default=""))
        for index in range(0, len(labels), math.ceil((widest + 14) / self.pitch)):
            x = self.centre(index)
            if widest / 2 <= x <= WIDTH - widest / 2:
                self.draw.line((x, BOTTOM, x, BOTTOM + 8), self.colour(INK), 2)
                self.write(x, BOTTOM + 36, labels[index], "ms")

    def centre(self, index: int) -> float:
        return LEFT + (index + 0.5) * self.pitch

    def height(self, value: float) -> int:
        return round(BOTTOM - value * self.scale)

    def write(self, x: float, y: float, text: str, anchor: str, size: int = TEXT_SIZE) -> None:
        super().write(x, y, _drawable(text), anchor, size)

    def bar(self, index: int, low: float, high: float, fill: int | None) -> None:
        if high <= low:
            return
        half = min(self.pitch * 0.42, WIDEST_BAR / 2)
        left, bottom = round(self.centre(index) - half), self.height(low)
        box = (left, min(self.height(high), bottom - 2), left + max(round(2 * half), 2), bottom)
        if fill is None:
            inside, outline = self.colour(PAPER), self.colour(FILLS[0][0])
            self.draw.rectangle((box[0], box[1], box[2] - 1, box[3] - 1), inside, outline, 2)
        else:
            self._fill(box, fill)

    def _fill(self, box: tuple[int, int, int, int], fill: int) -> None:
        colour, pattern = FILLS[fill]
        self.image.paste(self.colour(colour), box)
        if pattern:
            left, top, right, bottom = box
            lines = _hatching(pattern).crop((left % HATCH, top, left % HATCH + right - left, bottom))
            self.image.paste(self.colour(PAPER), box, lines)
