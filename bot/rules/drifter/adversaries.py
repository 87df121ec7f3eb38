"""Adversaries as the narrator types them: `2 dirks`, or `Warden, level 3, health 20, combat +2`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.rules.drifter.board import TILES, tile_words
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import MOST_FOES, Fight, Foe
from bot.rules.refusal import Refusal
from bot.rules.roster import NO_BESTIARY, Bestiary, numbered_among, read_group, unknown
from bot.rules.things import stem
from bot.rules.typed import one_line
from bot.rules.values import NAME_LENGTH, Dice, title
from bot.rules.wording import listed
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
    | aliases("attack", {"attack": "attack", "attacks": "attack"})
)
MOST_ATTACKS = 5
_SAVES = ("defend", "reflex", "fortitude", "resolve")
_LAST_ATTACK = re.compile(r"(?i)\battacks?\b[^,]*$")
_STAT_WORDS = ["hp", *_RANGES, *BOOK.disciplines]
_JOINT = re.compile(r"(?i)(, ?and |,| and )")
_COUNTED = re.compile(r"(?i) ?(?:d?\d|an? )")
# Without a stat block to name the save, the player picks either.
_UNLISTED_ATTACKS = {"Attack": ("defend", "reflex")}


def read_stats(reader: Reader, health: int = 0) -> dict[str, Any]:
    """A signed Health is a change from `health`."""
    said, difficulty, attacks = Once(), Once(), Once()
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
        elif word.kind == "attack":
            attacks.put(*_read_attack(reader))
    if len(attacks) > MOST_ATTACKS:
        raise Refusal(f"An adversary has at most {MOST_ATTACKS} attacks.")
    return said | {name: each for name, each in (("difficulty", difficulty), ("attacks", attacks)) if each}


def _read_attack(reader: Reader) -> tuple[str, tuple[str, ...]]:
    """`Venom Bite fortitude or resolve, range 1`. Its range is part of its name, as in the codex."""
    words: list[str] = []
    while (token := reader.peek()) and token not in (*_SAVES, "range", "attack"):
        if words and reader.tokens[reader.at - 1] == ",":
            break
        words.append(token)
        reader.at += 1
    name, saves, reach = title(" ".join(words)), [], ""
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal(
            f"An attack needs a name of up to {NAME_LENGTH} characters: “attack Venom Bite fortitude”."
        )
    while reader.take(*_SAVES, "or", "and", "/", "save", "range"):
        if (token := reader.tokens[reader.at - 1]) == "range":
            reach = f" (range {reader.number('the range', 0, 4)})"
        saves += [token] * (token in _SAVES and token not in saves)
    return name + reach, tuple(saves) or _UNLISTED_ATTACKS["Attack"]


def _shipped(name: str) -> str | None:
    return next((key for key in BOOK.adversaries if stem(key) == stem(name)), None)


def _groups(text: str, bestiary: Bestiary) -> Iterator[str]:
    """After a comma or “and”, a count starts a group. So does any name, once the one before it is whole."""
    for line in one_line(text).split(";"):
        group, *rest = _JOINT.split(line)
        for joint, piece in zip(rest[::2], rest[1::2], strict=True):
            words = [
                word for word in phrase(group).split() if word.isalpha() and word not in ("a", "an", "x")
            ]
            known = _shipped(" ".join(words)) or bestiary.find(" ".join(words))
            whole = known or not STATS.keys().isdisjoint(words[1:])
            first = next(iter(phrase(piece).split()), "")
            is_stat = any(stat.startswith(first) for stat in STATS) or first in (*_SAVES, "range")
            if (
                joint == " and "
                and _LAST_ATTACK.search(group)
                and not _COUNTED.match(piece)
                and words[-1] not in _SAVES
            ):
                group += joint + piece
            elif _COUNTED.match(piece) or (
                whole and not is_stat and ("and" in joint or not piece[-1].isdecimal())
            ):
                yield group
                group = piece
            else:
                group += ("," if whole else joint) + piece
        yield group


def add_foes(
    fight: Fight, text: str, dice: Dice, taken: Sequence[str] = (), bestiary: Bestiary = NO_BESTIARY
) -> tuple[Fight, list[str]]:
    """The fight with the groups in `text` added, and the new adversaries' names, none of them `taken`."""
    added, groups = [], list[tuple[int, Foe]]()
    for group in _groups(text, bestiary):
        count, name, stats = read_group(group, _STAT_WORDS, HINT, dice)
        if len(fight.foes) + count + sum(each for each, _ in groups) > MOST_FOES:
            raise Refusal(f"A fight holds {MOST_FOES} adversaries. Remove some with /encounter set first.")
        groups.append((count, _template(name, stats, bestiary)))
    kinds = [(count, foe.kind) for count, foe in groups]
    for count, foe in groups:
        kin = [other for other in fight.foes.values() if phrase(other.kind) == phrase(foe.kind)]
        if kin:
            foe = foe.but(kind=kin[0].kind, initiative=kin[0].initiative, acted=kin[0].acted)
        used = [*taken, *TILES, *(other.name for other in fight.foes.values())]
        for each in numbered_among(foe.kind, count, kinds, used):
            token = fight.tokens + 1
            fight = fight.but(tokens=token, foes=fight.foes | {str(token): foe.but(name=each)})
            added.append(each)
    return fight, added


def _template(name: str, text: str, bestiary: Bestiary) -> Foe:
    """What is typed overrides what is known of that name."""
    start, _, last = name.rpartition(" ")
    if (
        phrase(last) in tile_words("tile")
        and not bestiary.find(name)
        and (_shipped(start) or bestiary.find(start))
    ):
        name, text = start, f"{last}, {text}"
    stats = read_stats(Reader(text, hint=HINT))
    if saved := bestiary.find(name):
        name, stats = saved[0], read_stats(Reader(saved[1])) | stats
    elif shipped := _shipped(name):
        name, stats = title(shipped), BOOK.adversaries[shipped].as_fields() | stats
    elif missing := [stat for stat in ("level", "health") if stat not in stats]:
        known = [*bestiary.names(), *map(title, BOOK.adversaries)]
        raise Refusal(f"{unknown(name, known)}, so give its {listed(missing, 'and')}. {HINT}")
    else:
        bestiary.remember(name, text)
    if not stats["health"]:
        raise Refusal("A new adversary needs at least 1 Health.")
    defaults = {"attacks": _UNLISTED_ATTACKS, "initiative": INITIATIVE_BASE + stats["level"]}
    return Foe.from_fields(defaults | stats | {"name": name, "kind": name, "max_health": stats["health"]})
