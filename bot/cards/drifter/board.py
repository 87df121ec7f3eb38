"""The nine-tile board as a picture. Pillow is loaded when the first one is drawn."""

import hashlib
import io
import math
from functools import partial
from typing import NamedTuple

from bot.cards.card import Picture
from bot.rules.drifter.board import TILES, compass
from bot.rules.values import title

SIZE = 630
HALF_TILE = 102
PAPER, TILE, HEAT, EDGE, INK = "#23252b", "#383b45", "#6b3a2e", "#8d919e", "#f2f3f5"
PLAYER, FOE = "#8fd0ff", "#ffb3a7"


class Token(NamedTuple):
    """Players are lettered circles and adversaries numbered squares, so colour is not needed to tell them."""

    mark: str
    name: str
    tile: str


def board_picture(tokens: list[Token]) -> Picture:
    places = [(token.mark, token.tile) for token in tokens]
    occupied = {tile: [token.name for token in tokens if token.tile == tile] for tile in TILES}
    alt = " ".join(f"{title(tile)}: {', '.join(names)}." for tile, names in occupied.items() if names)
    digest = hashlib.blake2s(repr(places).encode(), digest_size=8).hexdigest()
    return Picture(f"board-{digest}.png", f"The nine-tile board. {alt}", partial(draw_board, places))


def draw_board(places: list[tuple[str, str]]) -> bytes:
    from PIL import Image, ImageDraw

    from bot.cards.charts import font

    image = Image.new("RGB", (SIZE, SIZE), PAPER)
    draw = ImageDraw.Draw(image)
    for tile, (across, down) in TILES.items():
        x, y = SIZE // 2 + across * HALF_TILE, SIZE // 2 + down * HALF_TILE
        corners = [(x, y - HALF_TILE), (x + HALF_TILE, y), (x, y + HALF_TILE), (x - HALF_TILE, y)]
        draw.polygon(corners, HEAT if tile == "heat" else TILE)
        draw.line([*corners, corners[0]], EDGE, 3)
        draw.text((x, y - HALF_TILE + (40 if tile == "heat" else 32)), compass(tile), INK, font(22), "mm")
        marks = [mark for mark, place in places if place == tile]
        for mark, (dx, dy, radius) in zip(marks, _spots(len(marks)), strict=False):
            box = (x + dx - radius, y + dy - radius, x + dx + radius, y + dy + radius)
            if mark.isdigit():
                draw.rectangle(box, FOE)
            else:
                draw.ellipse(box, PLAYER)
            draw.text((x + dx, y + dy), mark, PAPER, font(round(radius * 1.45)), "mm")
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def _spots(count: int) -> list[tuple[int, int, int]]:
    """Centres and a radius for the largest tokens of which `count` fit inside a tile, under its label."""
    for pitch in range(50, 10, -2):
        for shift in (0.0, 0.5):
            grid = [
                ((column + shift) * pitch, (row + shift) * pitch)
                for row in range(-6, 6)
                for column in range(-6, 6)
            ]
            inside = [
                (x, y) for x, y in grid if abs(x) + abs(y) + pitch <= HALF_TILE and y - pitch / 2 >= -52
            ]
            if len(inside) >= count:
                nearest = sorted(inside, key=lambda spot: (round(math.hypot(*spot)), abs(spot[1])))[:count]
                return [
                    (round(x), round(y), pitch // 2 - 2)
                    for x, y in sorted(nearest, key=lambda spot: spot[::-1])
                ]
    raise ValueError(f"{count} tokens do not fit on a tile")
