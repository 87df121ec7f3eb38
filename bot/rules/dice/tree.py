"""The syntax tree that rolling and odds share."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

NO_FACES = range(0)
# The end of "7 or more". A compounding die can pass its own highest face, so the sides cannot serve.
ENDLESS = 10**12
FUDGE_SIDES = 3

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}


def calculate(left: int, sign: str, right: int) -> int:
    return int(OPERATIONS[sign](left, right))


def shared(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))


class Explosion(Enum):
    REPEATING = auto()
    ONCE = auto()
    COMPOUNDING = auto()


class Selection(NamedTuple):
    """Keep or drop some dice from one end. Explosions vary the pool, so one is not the other reversed."""

    keeps: bool
    highest: bool
    dice: int

    def kept(self, rolled: int) -> slice:
        """Which of that many dice stay, counting from the lowest."""
        staying = min(self.dice, rolled) if self.keeps else rolled - self.dice
        return slice(rolled - staying, rolled) if self.keeps == self.highest else slice(0, staying)


class Group(NamedTuple):
    """Like dice. They are rerolled, exploded, held to a floor and ceiling, selected and counted, in order."""

    dice: int
    sides: int
    fudge: bool = False
    reroll: range = NO_FACES
    reroll_once: bool = False
    explode: range = NO_FACES
    explosion: Explosion = Explosion.REPEATING
    floor: int = 0
    ceiling: int = ENDLESS
    selection: Selection | None = None
    success: range = NO_FACES
    failure: range = NO_FACES

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    @property
    def compounds(self) -> bool:
        return self.explosion is Explosion.COMPOUNDING

    def staying(self, rolled: int) -> int:
        """How many of that many dice count towards the total."""
        return len(range(rolled)[self.selection.kept(rolled)]) if self.selection else rolled

    def value(self, face: int) -> int:
        return face - 2 if self.fudge else min(max(face, self.floor), self.ceiling)

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return (value in self.success) - (value in self.failure) if self.success else value

    def weight(self, faces: range) -> int:
        """In how many ways a die ends on one of these faces, after its rerolls."""
        faces = shared(faces, self.faces)
        standing = len(faces) - len(shared(faces, self.reroll))
        if not self.reroll_once:
            return standing
        return standing * self.sides + len(shared(self.reroll, self.faces)) * len(faces)

    @property
    def explosion_chance(self) -> float:
        return self.weight(self.explode) / self.weight(self.faces)


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, left to right. It is flat so that a long sum is not a deep tree."""

    first: Node
    rest: tuple[tuple[str, Node], ...]


@dataclass(frozen=True, slots=True)
class Check:
    """A comparison of totals, worth 1 when it holds and otherwise 0."""

    left: Node
    sign: str
    right: Node


@dataclass(frozen=True, slots=True)
class Negated:
    inner: Node


@dataclass(frozen=True, slots=True)
class Bracketed:
    inner: Node


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: Node
    label: str


Node = int | Group | Chain | Check | Negated | Bracketed | Labelled


class Expression(NamedTuple):
    """One expression. `text` is how it was typed, without its repeats and comment."""

    text: str
    node: Node
    repeats: int = 1


class Remark(NamedTuple):
    """Words before any #, and where they stand with their brackets or leading punctuation."""

    kind: Literal["title", "label", "comment"]
    words: str
    start: int
    end: int
    # The part of a comment that belongs to the roll, such as `dc 15`.
    target: str = ""


@dataclass(frozen=True, slots=True)
class Notation:
    rolls: tuple[Expression, ...]
    remarks: tuple[Remark, ...] = ()
    # What follows a #, and where the # stands.
    note: str = ""
    note_start: int | None = None

    @property
    def comment(self) -> str:
        parts = [remark.words for remark in self.remarks if remark.kind != "label"]
        return "; ".join(filter(None, [*parts, self.note]))


def walk(node: Node) -> Iterator[Node]:
    """A node and all those inside it, in the order typed."""
    yield node
    match node:
        case Chain(first, rest):
            yield from walk(first)
            for _, operand in rest:
                yield from walk(operand)
        case Check(left, _, right):
            yield from walk(left)
            yield from walk(right)
        case Negated(inner) | Bracketed(inner) | Labelled(inner):
            yield from walk(inner)


def pools(node: Node) -> list[Group]:
    return [part for part in walk(node) if isinstance(part, Group)]


def evaluate[Total](
    node: Node, leaf: Callable[[int | Group], Total], combine: Callable[[Total, str, Total], Total]
) -> Total:
    """Work through the arithmetic with any kind of total: a number rolled, a distribution or an estimate."""
    match node:
        case int() | Group():
            return leaf(node)
        case Chain(first, rest):
            total = evaluate(first, leaf, combine)
            for sign, operand in rest:
                total = combine(total, sign, evaluate(operand, leaf, combine))
            return total
        case Check(left, sign, right):
            return combine(evaluate(left, leaf, combine), sign, evaluate(right, leaf, combine))
        case Negated(inner):
            return combine(leaf(0), "-", evaluate(inner, leaf, combine))
        case Bracketed(inner) | Labelled(inner):
            return evaluate(inner, leaf, combine)
