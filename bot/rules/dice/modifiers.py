"""Reads dice and their modifiers, each in the sense of the dialect that it comes from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.dice.limits import MOST_DICE, MOST_SIDES, TOO_MANY_DICE
from bot.rules.dice.source import Source
from bot.rules.dice.tree import ENDLESS, FUDGE_SIDES, Explosion, Group, Selection, shared
from bot.rules.dice.wording import faces_in_words
from bot.rules.refusal import Refusal, Unclear

_PARTS = re.compile(r"([a-z!]*) ?([<>=]*) ?([0-9]*)")
_STAGES = {
    name: stage
    for stage, names in {
        "reroll": ("r", "rr", "ro", "ir"),
        "explosion": ("!", "!!", "!o", "e", "ie"),
        "minimum": ("mi",),
        "maximum": ("ma",),
        "keep or drop": ("k", "kh", "kl", "d", "dh", "dl", "ph", "pl"),
        "target": ("t", "tl", ""),
        "failure": ("f",),
    }.items()
    for name in names
}
# Dice Maiden's bare numbers are thresholds.
_BARE_SIGNS = {"ir": "<=", "ie": ">=", "t": ">=", "tl": "<="}
# Only Roll20 has these, and its < and > include the number.
_INCLUSIVE = ("r", "!", "!!", "f")


class Piece(NamedTuple):
    """A token and where it stands."""

    text: str
    start: int
    end: int


class Modifier(NamedTuple):
    name: str
    sign: str
    number: int | None
    start: int
    end: int

    @property
    def stage(self) -> str:
        return _STAGES[self.name]


def matching(sign: str, number: int) -> range:
    match sign:
        case ">=" | ">":
            return range(number + (sign == ">"), ENDLESS)
        case "<=" | "<":
            return range(1, min(number + (sign == "<="), ENDLESS))
        case _:
            return range(number, number + 1)


def read_pool(source: Source, dice: Piece, pieces: Sequence[Piece]) -> Group:
    count, _, size = dice.text.partition("d")
    sides = FUDGE_SIDES if size == "f" else 100 if size == "%" else int(size)
    pool = Group(int(count or 1), sides, fudge=size == "f")
    if pool.dice > MOST_DICE:
        raise Refusal(TOO_MANY_DICE)
    if sides > MOST_SIDES:
        raise Refusal(f"The limit is {MOST_SIDES:,} sides on a die. Use a smaller die.")
    if not pool.dice or not sides:
        raise Refusal(
            f"{source.quote(dice.start, dice.end)} rolls nothing. Use at least one die and one side."
        )
    if not pieces:
        return pool
    modifiers = [_modifier(piece) for piece in pieces]
    _check_order(source, modifiers)
    for modifier in modifiers:
        pool = _modified(source, pool, modifier, modifiers)
    if problem := _problem(pool):
        raise Refusal(f"{source.quote(dice.start, pieces[-1].end)} {problem}.")
    return pool


def _modifier(piece: Piece) -> Modifier:
    name, sign, number = _PARTS.findall(piece.text)[0]
    return Modifier(name, sign, int(number) if number else None, piece.start, piece.end)


def _check_order(source: Source, modifiers: Sequence[Modifier]) -> None:
    """Avrae applies modifiers as written and Dice Maiden in a fixed order, so the two must coincide."""
    stages = [modifier.stage for modifier in modifiers]
    for index, modifier in enumerate(modifiers):
        if modifier.stage != "reroll" and modifier.stage in stages[:index]:
            raise Refusal(
                f"{source.quote(modifier.start, modifier.end)} is a second {modifier.stage} "
                "for the same dice. Leave one out."
            )
        early = modifier.stage in ("reroll", "explosion")
        if early and not {"minimum", "maximum", "keep or drop"}.isdisjoint(stages[:index]):
            moved = [modifier, *modifiers[:index]]
            raise source.unclear(
                modifiers[0].start,
                modifier.end,
                "is out of order: here dice are rerolled and exploded before anything else",
                (f"Do the {modifier.stage} first", "".join(source.folded[m.start : m.end] for m in moved)),
            )


def _modified(source: Source, pool: Group, modifier: Modifier, all_of: Sequence[Modifier]) -> Group:
    name, number = modifier.name, modifier.number
    if modifier.stage == "keep or drop":
        keeps = name[0] == "k"
        highest = name[1:] == "h" or name == "k"
        return pool._replace(selection=Selection(keeps, highest, 1 if number is None else number))
    if pool.fudge:
        raise Refusal("Fudge dice can only be kept or dropped. Use d3 for other modifiers.")
    if number is None:
        number = pool.sides if modifier.stage == "explosion" else 1
    if doubt := _doubt(source, pool, modifier, number):
        raise doubt
    sign = modifier.sign or _BARE_SIGNS.get(name, "=")
    if sign in ("<", ">") and name in _INCLUSIVE:
        sign += "="
    if name == "f" and not modifier.sign and any(other.name in ("t", "tl") for other in all_of):
        sign = "<="
    faces = matching(sign, number)
    compounded = modifier.stage in ("target", "failure") and any(other.name == "!!" for other in all_of)
    if not shared(faces, range(1, ENDLESS) if compounded else pool.faces):
        raise Refusal(
            f"{source.quote(modifier.start, modifier.end)} names no face of a d{pool.sides}. "
            "Change the number, or put the dice in brackets to compare their total."
        )
    match modifier.stage:
        case "reroll":
            return _with_reroll(pool, shared(faces, pool.faces), once=name == "ro")
        case "explosion":
            kind = {"!!": Explosion.COMPOUNDING, "!o": Explosion.ONCE}.get(name, Explosion.REPEATING)
            return pool._replace(explode=shared(faces, pool.faces), explosion=kind)
        case "minimum":
            return pool._replace(floor=number)
        case "maximum":
            return pool._replace(ceiling=number)
        case "target":
            return pool._replace(success=faces)
        case _:
            return pool._replace(failure=faces)


def _doubt(source: Source, pool: Group, modifier: Modifier, number: int) -> Unclear | None:
    """The readings of a modifier on which the dialects disagree."""
    name, sign, _, start, end = modifier

    def words(sign: str) -> str:
        return faces_in_words(matching(sign, number))

    if name == "r" and not sign:
        return source.unclear(
            start,
            end,
            "rerolls once in Dice Maiden, and again and again in Roll20",
            (f"Reroll {words('<=')} once", f"ro<={number}"),
            (f"Reroll {number} every time", f"rr{number}"),
        )
    # Avrae's players type e6 against the dice, and Dice Maiden's after a space.
    if name == "e" and not sign and (modifier.number != pool.sides or source.folded[start - 1] == " "):
        return source.unclear(
            start,
            end,
            "explodes again and again in Avrae, and once in Dice Maiden",
            (f"Explode {number} every time", f"!{number}"),
            (f"Explode {number if number == pool.sides else words('>=')} once", f"!o>={number}"),
        )
    # ro<3 is Avrae's stock phrase for rerolling 1s and 2s. Roll20's players type ro<2 for that.
    if sign in ("<", ">") and name in ("ro", "", "t", "!o") and (name, sign, number) != ("ro", "<", 3):
        verb = {"ro": "Reroll", "!o": "Explode"}.get(name, "Count")
        beyond = number + 1 if sign == ">" else number - 1
        return source.unclear(
            start,
            end,
            f"includes {number} in Roll20 but not in Avrae",
            (f"{verb} {words(sign + '=')}", f"{name}{sign}={number}"),
            (f"{verb} {words(sign)}", f"{name}{sign}={beyond}"),
        )
    if (name, sign) == ("!", "="):
        return source.unclear(
            start,
            end,
            "means “is not” in Avrae, and an explosion in Roll20",
            (f"Explode on {number}", f"!{number}"),
        )
    return None


def _with_reroll(pool: Group, faces: range, *, once: bool) -> Group:
    if earlier := pool.reroll:
        if once != pool.reroll_once or faces.start > earlier.stop or earlier.start > faces.stop:
            raise Refusal("Dice take one kind of reroll, on one run of faces. Write it like ro<=2 or rr<=2.")
        faces = range(min(earlier.start, faces.start), max(earlier.stop, faces.stop))
    return pool._replace(reroll=faces, reroll_once=once)


def _problem(pool: Group) -> str:
    if not pool.weight(pool.faces):
        return "would reroll for ever. Leave a face that stands"
    if pool.explosion is not Explosion.ONCE and pool.weight(pool.explode) == pool.weight(pool.faces):
        return "would explode for ever. Leave a face that does not explode"
    if pool.floor > pool.ceiling:
        return "has a minimum above its maximum. Swap them"
    if pool.failure and not pool.success:
        return "counts failures but has no target. Add one, as in 6d10t7f1"
    if shared(pool.success, pool.failure):
        return "counts one face as both a success and a failure. Change one of the numbers"
    if selection := pool.selection:
        if selection.dice == 0 if selection.keeps else selection.dice >= pool.dice:
            return "drops every die. Keep at least one, or put + between dice to add them"
        if selection.dice > pool.dice and (not pool.explode or pool.compounds):
            return "keeps more dice than it rolls. Keep fewer or roll more"
    return ""
