"""A table's house rules: its numbers, and its extra skills and races."""

import re
from collections.abc import Container
from typing import Literal

from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.house import House
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.values import GAMES, GameTag
from bot.rules.wording import quoted
from bot.rules.words import Reader, lexicon, phrase, spelled
from bot.store.events import ListChanged, NumberChanged
from bot.store.records import TableSettings

HINT = (
    "Try “scene energy 4”, “skill hacking, manipulate, insight”, “skill cooking, int” or “race Orc, str d6”."
)
# The settings of both games, and the most that each can be.
SHARED = {"narrator_edits_only": 1, "reminder_hours": 720}
NUMBERS = {name: (game, each) for game in GAMES for name, each in TableSettings().house(game).NUMBERS.items()}
_WORDS = lexicon("number", [*NUMBERS, *SHARED])
_EXTRA = re.compile(r"(remove )?(skill|race):? (?!(?:base|step)\b)([^,]+),?(.*)")


def change(tx: Transaction, text: str) -> None:
    tx.require_narrator("change house rules")
    if extra := _EXTRA.fullmatch(fold(text).strip('".')):
        remove, kind, name, rest = extra.groups()
        what: Literal["skill", "race"] = "skill" if kind == "skill" else "race"
        if remove:
            _remove(tx, what, name)
        else:
            _add(tx, what, spelled(name), rest)
    else:
        _set_numbers(tx, text)


def _put(tx: Transaction, game: GameTag, house: House) -> None:
    tx.put(tx.settings.but(**{game: house}))


def _set_numbers(tx: Transaction, text: str) -> None:
    reader = Reader(text, _WORDS, hint=HINT)
    while True:
        _, name, label = reader.word()
        if name in SHARED:
            before, value = int(getattr(tx.settings, name)), _read_value(reader, label, 0, 0, SHARED[name])
            tx.put(tx.settings.but(**{name: value}))
        else:
            game, number = NUMBERS[name]
            house = tx.settings.house(game)
            before, value = house[name], _read_value(reader, label, number.default, number.least, number.most)
            changed = {key: each for key, each in house.changed.items() if key != name}
            _put(tx, game, house.but(changed=changed if value == number.default else changed | {name: value}))
        tx.record(NumberChanged(name=name, before=before, after=value))
        if not reader.peek():
            break
    for game in GAMES:
        tx.settings.house(game).check()


def _read_value(reader: Reader, label: str, default: int, least: int, most: int) -> int:
    words = {"default": default}
    if (least, most) == (0, 1):
        words |= {"on": 1, "yes": 1, "off": 0, "no": 0}
    if label.endswith(" hours"):
        words["off"] = 0
    if label.endswith(" die"):
        words |= {f"d{sides}": sides for sides in range(least, most + 1)}
    word = reader.peek()
    return words[word] if reader.take(*words) else reader.number(label, least, most)


def check_new(name: str, *taken: Container[str]) -> None:
    if not name[:1].isalpha() or any(phrase(name) in words for words in taken):
        raise Refusal(f"{quoted(name)} is taken, or does not start with a letter. Pick another name.")


def _add(tx: Transaction, what: Literal["skill", "race"], name: str, rest: str) -> None:
    """It goes to the game whose words describe it."""
    for game in GAMES:
        if house := game_of(game).with_extra(tx.settings.house(game), what, name, rest):
            tx.record(ListChanged(what=what, name=name, game=game))
            return _put(tx, game, house)
    raise Refusal(
        f"After the name and a comma, give a Discipline and ability, or a Journey attribute. {HINT}"
    )


def _remove(tx: Transaction, what: Literal["skill", "race"], name: str) -> None:
    field = f"extra_{what}s"
    for game in GAMES:
        house = tx.settings.house(game)
        held = getattr(house, field, {})
        for key in [key for key in held if phrase(key) == phrase(name)]:
            _put(tx, game, house.but(**{field: {other: held[other] for other in held if other != key}}))
            tx.record(ListChanged(what=what, name=key, game=game, removed=True))
    if not tx.events:
        raise Refusal(f"This table has added no {what} called {quoted(name)}.")
