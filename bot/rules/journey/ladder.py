"""The dice ladder, and pools of dice."""

from collections import Counter
from functools import lru_cache

from bot.rules.refusal import Refusal
from bot.rules.values import Dice, Value
from bot.rules.wording import number, quoted, term
from bot.rules.words import Reader

TOP_RANK = 60
MOST_MODIFIER = 99


def dice_at(rank: int) -> tuple[int, ...]:
    """The sides of each die at a rank: d2, d4 and so on to d12, then d12 + d2."""
    twelves, rest = divmod(rank, 6)
    return (12,) * twelves + ((2 * rest,) if rest else ())


class Pool(Value):
    sides: tuple[int, ...] = ()
    modifier: int = 0

    def __add__(self, other: Pool) -> Pool:
        return Pool(
            sides=tuple(sorted(self.sides + other.sides, reverse=True)),
            modifier=self.modifier + other.modifier,
        )

    def __str__(self) -> str:
        dice = " + ".join(
            f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(self.sides).items()
        )
        if not dice:
            return number(self.modifier)
        return f"{dice} {term(self.modifier)}" if self.modifier else dice

    @property
    def minimum(self) -> int:
        return len(self.sides) + self.modifier

    @property
    def maximum(self) -> int:
        return sum(self.sides) + self.modifier

    @property
    def average(self) -> int:
        return (self.minimum + self.maximum) // 2

    def throw(self, dice: Dice) -> tuple[int, ...]:
        return tuple(dice.randint(1, sides) for sides in self.sides)

    def shown(self, faces: tuple[int, ...]) -> str:
        """A throw in full: `d8 (5) + d6 (2) + 6`."""
        dice = " + ".join(f"d{sides} ({face})" for sides, face in zip(self.sides, faces, strict=True))
        if not dice:
            return number(self.modifier)
        return f"{dice} {term(self.modifier)}" if self.modifier else dice

    def ways(self) -> dict[int, int]:
        """How many throws give each total."""
        return dict(enumerate(_ways(self.sides), self.minimum))

    def chance(self, target: int) -> float:
        ways = self.ways()
        return sum(count for total, count in ways.items() if total >= target) / sum(ways.values())

    def chance_against(self, defender: Pool) -> float:
        """Dice are symmetric: subtracting a pool is adding it, less its maximum and minimum."""
        return (self + defender).chance(defender.minimum + defender.maximum + 1)


@lru_cache(maxsize=2048)
def pool_of(ranks: tuple[int, ...], modifier: int = 0) -> Pool:
    """The dice of each rank are pooled; the ranks themselves are never added."""
    return Pool(
        sides=tuple(sorted((die for rank in ranks for die in dice_at(rank)), reverse=True)), modifier=modifier
    )


@lru_cache(maxsize=256)
def _ways(sides: tuple[int, ...]) -> tuple[int, ...]:
    if not sides:
        return (1,)
    fewer, die = _ways(sides[:-1]), sides[-1]
    return tuple(sum(fewer[max(index - die + 1, 0) : index + 1]) for index in range(len(fewer) + die - 1))


def pool_at(rank: int) -> Pool:
    return pool_of((rank,))


def read_pool(reader: Reader) -> Pool:
    """Dice and a modifier as typed: `d8+6`, `2d12 + d4`, or a signed number alone."""
    sides: list[int] = []
    while reader.at_dice():
        token = reader.dice()
        count, _, die = token.partition("d")
        if token[0] == "-" or not 0 < int(count or 1) <= 20 - len(sides) or int(die) not in range(2, 13, 2):
            raise Refusal(
                f"{quoted(token)} does not fit a pool, which adds up to 20 of d2, d4, d6, d8, d10 or d12."
            )
        sides += [int(die)] * int(count or 1)
    # After dice, a comma ends the pool.
    adjoining = reader.at_signed() and not (sides and reader.tokens[reader.at - 1] == ",")
    modifier = reader.number("a modifier", -MOST_MODIFIER, MOST_MODIFIER) if adjoining else 0
    return Pool(sides=tuple(sorted(sides, reverse=True)), modifier=modifier)


def rank_of(pool: Pool) -> int:
    rank = sum(pool.sides) // 2
    if dice_at(rank) != pool.sides or rank > TOP_RANK:
        raise Refusal(
            f"{Pool(sides=pool.sides)} is not on the ladder: d2, d4, d6, d8, d10, d12, d12+d2 "
            "and on to 10d12."
        )
    return rank
