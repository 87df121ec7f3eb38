"""The nine-tile board as a picture. Pillow is loaded when the first one is drawn."""

import hashlib
import io
import math
from functools import cache, partial
from string import digits
from typing import NamedTuple

from anyascii import anyascii

from bot.cards.card import Picture
from bot.rules.drifter.board import TILES, compass
from bot.rules.values import title

SIZE = 486
HALF_TILE = 80
# The key beside the board: its width, and how many tokens it names.
KEY, MOST_KEYED = 234, 12
PAPER, TILE, HEAT, EDGE, INK = "#23252b", "#383b45", "#6b3a2e", "#8d919e", "#f2f3f5"
PLAYER, FOE = "#8fd0ff", "#ffb3a7"


class Token(NamedTuple):
    """Players are lettered circles and adversaries numbered squares, so colour is not needed to tell them."""

    mark: str
    name: str
    tile: str
    # Of its Health, from 0 to 3.
    thirds: int


def board_picture(tokens: list[Token]) -> Picture:
    occupied = {tile: [token.name for token in tokens if token.tile == tile] for tile in TILES}
    alt = " ".join(f"{title(tile)}: {', '.join(names)}." for tile, names in occupied.items() if names)
    digest = hashlib.blake2s(repr(tokens).encode(), digest_size=8).hexdigest()
    return Picture(f"board-{digest}.png", f"The nine-tile board. {alt}", partial(draw_board, tokens))


def draw_board(tokens: list[Token]) -> bytes:
    from PIL import Image, ImageDraw

    from bot.cards.charts import font

    image = Image.new("RGB", (SIZE + KEY, SIZE), PAPER)
    draw = ImageDraw.Draw(image)

    def stamp(mark: str, x: int, y: int, radius: int) -> None:
        box = (x - radius, y - radius, x + radius, y + radius)
        if mark.isdigit():
            draw.rectangle(box, FOE)
        else:
            draw.ellipse(box, PLAYER)
        draw.text((x, y), mark, PAPER, font(round(radius * (1.45 if len(mark) < 2 else 1.2))), "mm")

    for tile, (across, down) in TILES.items():
        x, y = SIZE // 2 + across * HALF_TILE, SIZE // 2 + down * HALF_TILE
        corners = [(x, y - HALF_TILE), (x + HALF_TILE, y), (x, y + HALF_TILE), (x - HALF_TILE, y)]
        draw.polygon(corners, HEAT if tile == "heat" else TILE)
        draw.line([*corners, corners[0]], EDGE, 3)
        marks = [each.mark for each in tokens if each.tile == tile]
        if len(marks) < 3:
            draw.text((x, y - 42 * bool(marks)), compass(tile), INK, font(24), "mm")
        for mark, (dx, dy, radius) in zip(marks, _spots(len(marks)), strict=False):
            stamp(mark, x + dx, y + dy, radius)
    pitch = SIZE // max(min(len(tokens), MOST_KEYED), 8)
    for row, token in enumerate(tokens[:MOST_KEYED]):
        x, y = SIZE + 50, row * pitch + pitch // 2
        stamp(token.mark, SIZE + 22, y, 19)
        draw.text((x, y - 6), _short(anyascii(token.name)), INK, font(26), "lm")
        for third in range(3):
            colour = (FOE if token.mark.isdigit() else PLAYER) if third < token.thirds else TILE
            draw.rectangle((x + 56 * third, y + 11, x + 56 * third + 50, y + 17), colour)
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def _short(name: str) -> str:
    """The number that tells adversaries of a kind apart is kept."""
    count = name.removeprefix(name.rstrip(digits))[-2:]
    return name if len(name) < 14 else f"{name[: 11 - len(count)].rstrip()}…{count}"


@cache
def _spots(count: int) -> list[tuple[int, int, int]]:
    """Centres and a radius for the largest tokens of which `count` fit inside a tile."""
    for pitch in range(52, 8, -2):
        for across, down in ((0.0, 0.0), (0.5, 0.0), (0.5, 0.5)):
            grid = [
                ((column + across) * pitch, (row + down) * pitch)
                for row in range(-6, 6)
                for column in range(-6, 6)
            ]
            inside = [(x, y) for x, y in grid if abs(x) + abs(y) + pitch * 0.8 <= HALF_TILE]
            if len(inside) >= count:
                nearest = sorted(inside, key=lambda spot: (round(math.hypot(*spot)), abs(spot[1])))[:count]
                return [
                    (round(x), round(y), pitch // 2 - 2)
                    for x, y in sorted(nearest, key=lambda spot: spot[::-1])
                ]
    raise ValueError(f"{count} tokens do not fit on a tile")
