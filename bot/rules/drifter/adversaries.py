"""Adversaries as the narrator types them: `2 dirks`, or `Warden, level 3, health 20, combat +2`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.rules.drifter.board import TILES, tile_words
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import MOST_FOES, Fight, Foe
from bot.rules.refusal import Refusal
from bot.rules.roster import numbered, read_group
from bot.rules.typed import one_line
from bot.rules.values import Dice, title
from bot.rules.wording import listed, quoted
from bot.rules.words import Once, Reader, aliases, lexicon, phrase

HINT = "Try “2 dirks” or “Warden, level 3, health 20, combat +2”."
INITIATIVE_BASE = 9
_RANGES = {"level": (1, len(BOOK.retaliation)), "health": (0, 999), "initiative": (-20, 99)}
STATS = (
    lexicon("number", _RANGES)
    | aliases("number", {"hp": "health"})
    | lexicon("difficulty", BOOK.disciplines)
    | tile_words("tile")
    | lexicon("filler", ["tile", "to", "at"])
)
_STAT_WORDS = ["hp", *_RANGES, *BOOK.disciplines]
_JOINT = re.compile(r"(?i)(, ?and |,| and )")
_COUNTED = re.compile(r"(?i) ?(?:d?\d|an? )")
# Without a stat block to name the save, the player picks either.
_UNLISTED_ATTACKS = {"Attack": ("defend", "reflex")}


def read_stats(reader: Reader, health: int = 0) -> dict[str, Any]:
    """A signed Health is a change from `health`."""
    said, difficulty = Once(), Once()
    while reader.peek():
        word = reader.word(STATS)
        if word.key == "health" and reader.at_signed():
            said.put("health", max(min(health + reader.number("a change", -999, 999), 999), 0))
        elif word.kind == "number":
            said.put(word.key, reader.number(word.key, *_RANGES[word.key]))
        elif word.kind == "difficulty":
            difficulty.put(word.key, reader.number(word.key, -10, 10))
        elif word.kind == "tile":
            said.put("tile", word.key)
    return said | ({"difficulty": difficulty} if difficulty else {})


def _shipped(name: str) -> str | None:
    return next((key for key in BOOK.adversaries if phrase(name) in (key, f"{key}s")), None)


def _groups(text: str) -> Iterator[str]:
    """After a comma or “and”, a count starts a group. So does any name, once the one before it is whole."""
    for line in one_line(text).split(";"):
        group, *rest = _JOINT.split(line)
        for joint, piece in zip(rest[::2], rest[1::2], strict=True):
            words = [
                word for word in phrase(group).split() if word.isalpha() and word not in ("a", "an", "x")
            ]
            whole = _shipped(" ".join(words)) or not STATS.keys().isdisjoint(words[1:])
            first = next(iter(phrase(piece).split()), "")
            is_stat = any(stat.startswith(first) for stat in STATS)
            if _COUNTED.match(piece) or (
                whole and not is_stat and ("and" in joint or not piece[-1].isdecimal())
            ):
                yield group
                group = piece
            else:
                group += ("," if whole else joint) + piece
        yield group


def add_foes(fight: Fight, text: str, dice: Dice, taken: Sequence[str] = ()) -> tuple[Fight, list[str]]:
    """The fight with the groups in `text` added, and the new adversaries' names, none of them `taken`."""
    added = []
    for group in _groups(text):
        count, name, stats = read_group(group, _STAT_WORDS, HINT, dice)
        if len(fight.foes) + count > MOST_FOES:
            raise Refusal(f"A fight holds {MOST_FOES} adversaries. Remove some with /encounter set first.")
        foe = _template(name, read_stats(Reader(stats, hint=HINT)))
        kin = [other for other in fight.foes.values() if phrase(other.kind) == phrase(foe.kind)]
        if kin:
            foe = foe.but(kind=kin[0].kind, initiative=kin[0].initiative, acted=kin[0].acted)
        for each in numbered(
            foe.kind, count, [*taken, *TILES, *(other.name for other in fight.foes.values())]
        ):
            token = fight.tokens + 1
            fight = fight.but(tokens=token, foes=fight.foes | {str(token): foe.but(name=each)})
            added.append(each)
    return fight, added


def _template(name: str, stats: dict[str, Any]) -> Foe:
    if shipped := _shipped(name):
        name, stats = title(shipped), BOOK.adversaries[shipped].model_dump() | stats
    elif missing := [stat for stat in ("level", "health") if stat not in stats]:
        raise Refusal(
            f"{quoted(name)} is not {listed(map(title, BOOK.adversaries))}, "
            f"so give its {listed(missing, 'and')}. {HINT}"
        )
    if not stats["health"]:
        raise Refusal("A new adversary needs at least 1 Health.")
    defaults = {"attacks": _UNLISTED_ATTACKS, "initiative": INITIATIVE_BASE + stats["level"]}
    return Foe.model_validate(defaults | stats | {"name": name, "kind": name, "max_health": stats["health"]})
