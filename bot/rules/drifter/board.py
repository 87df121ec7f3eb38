"""The nine-tile diamond: a 3 x 3 grid stood on its corner."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import chain, product
from string import ascii_lowercase
from typing import Annotated

from anyascii import anyascii

from bot.rules.values import one_of
from bot.rules.words import Word, aliases, lexicon

# Each tile's centre, in half-tiles east and south of the Heat.
TILES = {
    "north": (0, -2),
    "northwest": (-1, -1),
    "northeast": (1, -1),
    "west": (-2, 0),
    "heat": (0, 0),
    "east": (2, 0),
    "southwest": (-1, 1),
    "southeast": (1, 1),
    "south": (0, 2),
}
Tile = Annotated[str, one_of(TILES)]
_SPARE_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, "ab"))]


def compass(tile: str) -> str:
    return "".join(way[0] for way in ("north", "south", "east", "west") if way in tile).upper() or "Heat"


@cache
def tile_words(kind: str) -> dict[str, Word]:
    """Tiles by name, and the four between the points also as NW or “north west”."""
    corners = {compass(tile): tile for tile in TILES if len(compass(tile)) == 2}
    spaced = {f"{tile[:5]} {tile[5:]}": tile for tile in corners.values()}
    return lexicon(kind, TILES) | aliases(kind, corners | spaced)


def distance(start: str, end: str) -> int:
    """Steps between tiles, each across a shared edge."""
    (x, y), (to_x, to_y) = TILES[start], TILES[end]
    return max(abs(to_x - x), abs(to_y - y))


def adjacent(tile: str) -> list[str]:
    return [other for other in TILES if distance(tile, other) == 1]


def pushed(tile: str, away_from: str) -> str:
    return max(adjacent(tile), key=lambda other: distance(away_from, other))


def marks(names: Mapping[str, str]) -> dict[str, str]:
    """What each one's token shows: the start of its name and any number in it, and never a tile's letters."""
    tiles, marked = {compass(tile).title() for tile in TILES}, dict[str, str]()
    for key, name in names.items():
        first, *rest = re.findall("[a-z]", anyascii(name).lower()) or ["p"]
        count = "".join(re.findall(r" ([0-9]{1,3})$", name))
        starts = (first.upper() + each for each in chain([""] * bool(count), rest, _SPARE_LETTERS))
        marked[key] = next(
            start + count for start in starts if start not in tiles and start + count not in marked.values()
        )
    return marked
