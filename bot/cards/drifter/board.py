"""The nine-tile board as a picture. Pillow is loaded when the first one is drawn."""

import hashlib
from collections.abc import Iterable
from functools import cache, partial
from string import digits
from typing import NamedTuple

from anyascii import anyascii

from bot.cards.card import Picture
from bot.rules.drifter.board import TILES, compass
from bot.rules.values import title
lazy from bot.cards.canvas import Canvas

# Half a tile's width and height. The board is wide and low, so that it leaves room on a phone.
ACROSS, DOWN = 120, 60
WIDTH, HEIGHT = 6 * ACROSS + 6, 6 * DOWN + 6
# The key fills the corners, three to each: how far apart its rows are, and how many go on a side.
PITCH, SIDE = 36, 6
TILE, HEAT, EDGE = "#383b45", "#6b3a2e", "#8d919e"
PLAYER, FOE = "#8fd0ff", "#ffb3a7"


class Token(NamedTuple):
    """Players are circles and adversaries squares, so colour is not needed to tell them."""

    mark: str
    name: str
    tile: str
    # Of its Health, from 0 to 3.
    thirds: int
    foe: bool = False


def board_picture(tokens: list[Token]) -> Picture:
    occupied = {tile: [token.name for token in tokens if token.tile == tile] for tile in TILES}
    alt = " ".join(f"{title(tile)}: {', '.join(names)}." for tile, names in occupied.items() if names)
    digest = hashlib.blake2s(repr(tokens).encode(), digest_size=8).hexdigest()
    return Picture(f"board-{digest}.png", f"The nine-tile board. {alt}", partial(draw_board, tokens))


def draw_board(tokens: list[Token]) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    draw, paint = canvas.draw, canvas.colour

    def stamp(token: Token, x: int, y: int, radius: int) -> None:
        box = (x - radius, y - radius, x + radius, y + radius)
        if token.foe:
            draw.rectangle(box, paint(FOE))
        else:
            draw.ellipse(box, paint(PLAYER))
        canvas.write(x, y, token.mark, "mm", round(radius * 2.4 / len(token.mark)))

    for tile, (across, down) in TILES.items():
        x, y = WIDTH // 2 + across * ACROSS, HEIGHT // 2 + down * DOWN
        corners = [(x, y - DOWN), (x + ACROSS, y), (x, y + DOWN), (x - ACROSS, y)]
        draw.polygon(corners, paint(HEAT if tile == "heat" else TILE))
        draw.line([*corners, corners[0]], paint(EDGE), 3)
        here = [each for each in tokens if each.tile == tile]
        spots = _spots(len(here))
        if not any(dy for _, dy, _ in spots):
            canvas.write(x, y - 34 * bool(here), compass(tile), "mm", 24)
        for token, (dx, dy, radius) in zip(here, spots, strict=True):
            stamp(token, x + dx, y + dy, radius)
    # Adversaries start on the right if that leaves no one out.
    players = sum(not each.foe for each in tokens)
    gap = max(min(SIDE - players, 2 * SIDE - len(tokens)), 0)
    names = [anyascii(each.name) for each in tokens]
    for at, token in enumerate(tokens[: 2 * SIDE]):
        right, row = divmod(at + gap * token.foe, SIDE)
        y = PITCH * row + PITCH // 2 + 2 + (HEIGHT - PITCH * SIDE - 4) * (2 * row >= SIDE)
        edge, inward = (WIDTH, -1) if right else (0, 1)
        stamp(token, edge + inward * 20, y, 16)
        name = short_name(names[at], 18 - 5 * min(row, SIDE - 1 - row), names)
        canvas.write(edge + inward * 42, y - 5, name, "rm" if right else "lm", 24)
        for third in range(3):
            x = (WIDTH - 138 if right else 42) + 33 * third
            colour = (FOE if token.foe else PLAYER) if third < token.thirds else TILE
            draw.rectangle((x, y + 10, x + 29, y + 14), paint(colour))
    return canvas.png()


def short_name(name: str, most: int, everyone: Iterable[str]) -> str:
    """What tells it from the others is kept: a number, or the last word of a name that starts like theirs."""
    if len(name) <= most:
        return name
    count = name.removeprefix(name.rstrip(digits))[-2:]
    start = name[: most - 1 - len(count)].rstrip()
    if not count and any(each != name and each.startswith(start) for each in everyone):
        return name.split()[-1][-most:]
    return f"{start}…{count}"


@cache
def _spots(count: int) -> list[tuple[int, int, int]]:
    """Centres and a radius for the largest tokens of which `count` fit inside a tile."""
    for pitch in range(44, 8, -2):
        for across, down in ((0.0 if count % 2 else 0.5, 0.0), (0.5, 0.5)):
            grid = [
                ((column + across) * pitch, (row + down) * pitch)
                for row in range(-6, 6)
                for column in range(-6, 6)
            ]
            inside = [
                (x, y)
                for x, y in grid
                if (abs(x) + pitch * 0.4) / ACROSS + (abs(y) + pitch * 0.4) / DOWN <= 1
            ]
            if len(inside) >= count:
                nearest = sorted(inside, key=lambda spot: (abs(spot[1]), abs(spot[0])))[:count]
                return [
                    (round(x), round(y), pitch // 2 - 2)
                    for x, y in sorted(nearest, key=lambda spot: spot[::-1])
                ]
    raise ValueError(f"{count} tokens do not fit on a tile")
