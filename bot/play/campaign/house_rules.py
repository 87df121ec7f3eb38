"""A table's house rules: its numbers, and its extra skills and races."""

import re
from collections.abc import Container

from bot.play.transaction import Transaction
from bot.rules.drifter import book as drifter
from bot.rules.drifter.request import WORDS as DRIFTER_WORDS
from bot.rules.journey import book as journey
from bot.rules.journey.ladder import rank_of, read_pool
from bot.rules.journey.request import WORDS as JOURNEY_WORDS
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.values import title
from bot.rules.wording import listed, quoted
from bot.rules.words import Once, Reader, lexicon, phrase
from bot.store.records import TableSettings

HINT = (
    "Try “scene energy 4”, “skill hacking, manipulate, insight”, “skill cooking, int” or “race Orc, str d6”."
)
EDITS = "narrator_edits_only"
NUMBERS = {
    **{name: ("drifter", number) for name, number in drifter.BOOK.house.items()},
    **{name: ("journey", number) for name, number in journey.BOOK.house.items()},
}
_WORDS = lexicon("number", [*NUMBERS, EDITS])
_EXTRA = re.compile(r"(remove )?(skill|race):? (?!(?:base|step)\b)([^,]+),?(.*)")


def change(tx: Transaction, text: str) -> None:
    tx.require_narrator("change house rules")
    if extra := _EXTRA.fullmatch(fold(text).strip('".')):
        remove, kind, name, rest = extra.groups()
        edit = _remove if remove else _add_skill if kind == "skill" else _add_race
        settings, told = edit(tx.settings, phrase(name), kind if remove else rest)
        tx.tell(told)
    else:
        settings = _set_numbers(tx, text)
    tx.put(settings)


def _set_numbers(tx: Transaction, text: str) -> TableSettings:
    reader, settings = Reader(text, _WORDS, hint=HINT), tx.settings
    changed = {"drifter": dict(settings.drifter.changed), "journey": dict(settings.journey.changed)}
    while True:
        name = reader.word().key
        label = name.replace("_", " ")
        if name == EDITS:
            value = _read_value(reader, label, 0, 0, 1)
            tx.tell(f"House rule: {label} {int(settings.narrator_edits_only)} → {value}.")
            settings = settings.but(narrator_edits_only=bool(value))
        else:
            game, number = NUMBERS[name]
            value = _read_value(reader, label, number.default, number.least, number.most)
            tx.tell(f"House rule: {label} {changed[game].pop(name, number.default)} → {value}.")
            if value != number.default:
                changed[game][name] = value
        if not reader.peek():
            return settings.but(
                **{game: getattr(settings, game).but(changed=each) for game, each in changed.items()}
            )


def _read_value(reader: Reader, label: str, default: int, least: int, most: int) -> int:
    words = {"default": default}
    if (least, most) == (0, 1):
        words |= {"on": 1, "yes": 1, "off": 0, "no": 0}
    if label.endswith(" die"):
        words |= {f"d{sides}": sides for sides in range(least, most + 1)}
    word = reader.peek()
    return words[word] if reader.take(*words) else reader.number(label, least, most)


def _check_new(name: str, *taken: Container[str]) -> None:
    if not name[:1].isalpha() or any(name in words for words in taken):
        raise Refusal(f"{quoted(name)} is taken, or does not start with a letter. Pick another name.")


def _add_skill(settings: TableSettings, name: str, rest: str) -> tuple[TableSettings, str]:
    """A Discipline makes it a Drifter skill; an attribute alone, a Journey one."""
    disciplines = lexicon("discipline", drifter.BOOK.disciplines)
    if any(word in disciplines for word in phrase(rest).split()):
        reader, said = (
            Reader(rest, disciplines, lexicon("ability", drifter.BOOK.abilities), hint=HINT),
            Once(),
        )
        while reader.peek():
            word = reader.word()
            said.put(word.kind, word.key)
        if "ability" not in said:
            raise Refusal(f"A Drifter skill needs an ability too: {listed(drifter.BOOK.abilities)}.")
        _check_new(name, DRIFTER_WORDS)
        skills = settings.drifter.extra_skills | {name: drifter.Skill(**said)}
        return settings.but(
            drifter=settings.drifter.but(extra_skills=skills)
        ), f"New Drifter skill: {title(name)}."
    if phrase(rest) not in journey.ATTRIBUTE_NAMES:
        raise Refusal(
            f"After the name and a comma, give a Discipline and ability, or a Journey attribute. {HINT}"
        )
    _check_new(name, JOURNEY_WORDS, journey.ATTRIBUTE_NAMES, journey.BOOK.traits, journey.BOOK.skills)
    extra = settings.journey.extra_skills | {name: journey.ATTRIBUTE_NAMES[phrase(rest)]}
    return settings.but(
        journey=settings.journey.but(extra_skills=extra)
    ), f"New Journey skill: {title(name)}."


def _add_race(settings: TableSettings, name: str, rest: str) -> tuple[TableSettings, str]:
    _check_new(name, journey.BOOK.races, journey.ATTRIBUTE_NAMES, journey.BOOK.traits, journey.BOOK.skills)
    if re.search(r"\bd\d", name):
        raise Refusal("Put a comma after the race's name, as in “race Orc, str d6”.")
    reader, ranks = Reader(rest, journey.ATTRIBUTE_WORDS, hint=HINT), Once()
    while reader.peek():
        attribute, pool = reader.word().key, read_pool(reader)
        if pool.modifier or not pool.sides:
            raise Refusal("A race sets starting dice only, as in “race Orc, str d6, int d2”.")
        ranks.put(attribute, rank_of(pool))
    races = settings.journey.extra_races | {name: dict(ranks)}
    return settings.but(journey=settings.journey.but(extra_races=races)), f"New Journey race: {title(name)}."


def _remove(settings: TableSettings, name: str, kind: str) -> tuple[TableSettings, str]:
    field, changed = f"extra_{kind}s", settings
    for game in ("drifter", "journey"):
        house = getattr(settings, game)
        if name in (held := getattr(house, field, {})):
            changed = changed.but(
                **{game: house.but(**{field: {key: held[key] for key in held if key != name}})}
            )
    if changed is settings:
        raise Refusal(f"This table has added no {kind} called {quoted(name)}.")
    return changed, f"The {kind} {title(name)} was removed."
