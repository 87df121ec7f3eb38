"""The limits that the manual states, and the sizes of table that are tried."""

from typing import NamedTuple

CHARACTERS_A_MEMBER = 25
FIGHTERS, FOES = 12, 30
CALLED = 25
EXTRA_SKILLS, EXTRA_RACES = 19, 12
FILE_BYTES = 256 * 1024
TABLE_BYTES, UNPACKED_BYTES = 10_000_000, 64_000_000
PREPARED, LOTS, CONDITIONS, POST = 100, 20, 10, 1800
NAME, LINE, NOTES = 32, 200, 1000
ITEMS, TALENTS, SAVED_ACTIONS, SKILLS = 50, 20, 25, 40


class Size(NamedTuple):
    label: str
    characters: int
    entries: int
    undo_reach: int
    # Rolls of 1,000 dice in a log of nothing else.
    handfuls: int


# A usual table has 5 players and 1,000 entries. Here one player has 25 characters, and foes count too.
TENFOLD = Size("10x usual", 50 + CHARACTERS_A_MEMBER - 1 + FOES, 10_000, 50, 30)
SMALLEST = Size("smallest", CALLED + CHARACTERS_A_MEMBER + 2, 300, 3, 2)
LIMIT = Size("at the limit", 1000, 100_000, 500, 3000)
