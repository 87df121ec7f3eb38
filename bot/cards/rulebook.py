"""`/rules`: any rule, skill, class or attribute in a few lines, with the table's numbers and house marks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from bot.cards.card import Card, aside
from bot.cards.games import presenter
from bot.cards.glossary import BOT_TOPICS, BOT_WORDS
from bot.cards.text import escape
from bot.rules.house import House, Ruling
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, GameTag, Source, title
from bot.rules.wording import listed, quoted
from bot.rules.words import phrase
from bot.store.records import TableSettings

_DEFAULTS = TableSettings()
_MARKS: dict[Source, str] = {"page": "rulebook", "codex": "codex", "wiki": "wiki", "house": "**house rule**"}
_MOST_SUGGESTIONS = 6
_PLURAL = re.compile(r"(?:(?<=sh)es|(?<=ss)es|(?<=\w\w[^s])s)$")


def _book(game: GameTag, house: House) -> dict[str, list[Ruling]]:
    book: dict[str, list[Ruling]] = {}
    for key, rulings in presenter(game).topics(house):
        book.setdefault(key, []).extend(rulings)
    return book


@cache
def _default_book(game: GameTag) -> dict[str, list[Ruling]]:
    return _book(game, _DEFAULTS.house(game))


def _books(settings: TableSettings) -> dict[GameTag, dict[str, list[Ruling]]]:
    return {
        game: _default_book(game)
        if settings.house(game) == _DEFAULTS.house(game)
        else _book(game, settings.house(game))
        for game in GAMES
    }


def topics(settings: TableSettings) -> list[str]:
    """Every name that `/rules` knows."""
    names = [key for book in _books(settings).values() for key in book]
    others = [word for game in GAMES for word in presenter(game).OTHER_WORDS]
    return list(dict.fromkeys([*names, *BOT_TOPICS, *others, *BOT_WORDS]))


def rules_card(settings: TableSettings, text: str, *, first: GameTag = GAMES[0]) -> Card:
    """A word that both games use is explained for both, under a heading each, the table's game `first`."""
    known = _books(settings)
    name = _named(text, topics(settings))
    sections = []
    for game in sorted(known, key=lambda game: game != first):
        if key := _topic(name, known[game], presenter(game).OTHER_WORDS):
            house = settings.house(game)
            rulings = [
                f"{escape(house.fill(each.text))} ({_MARKS[each.source]})" for each in known[game][key]
            ]
            sections.append((title(game), key, rulings))
    if key := _topic(name, BOT_TOPICS, BOT_WORDS):
        sections.append(("Waystone", key, [escape(BOT_TOPICS[key])]))
    subject = sections[0][1]
    lines = []
    for heading, key, rulings in sections:
        lines += [f"**{heading}**" + ("" if key == subject else f" · {escape(_label(key))}"), *rulings]
    return Card(
        f"**{escape(_label(subject))}**", [*lines, aside("Unofficial, and in our own words.")], private=True
    )


def _label(key: str) -> str:
    return "XP" if key == "xp" else title(key)


@lru_cache(maxsize=2048)
def _stem(name: str) -> str:
    """A name as it is compared, the same in the singular and the plural."""
    return _PLURAL.sub("", phrase(name))


def _topic(name: str, keys: Iterable[str], other_words: Mapping[str, str]) -> str | None:
    meanings = {_stem(word): key for word, key in other_words.items()} | {_stem(key): key for key in keys}
    return meanings.get(name)


def _named(text: str, names: Sequence[str]) -> str:
    """The stem of the one name that the text is or begins. A near miss is only suggested."""
    stems = {_stem(name): name for name in reversed(names)}
    wanted = _stem(text)
    if wanted in stems:
        return wanted
    begun = sorted(stem for stem, name in stems.items() if len(wanted) > 1 and name.startswith(wanted))
    if begun and all(stem.startswith(begun[0]) for stem in begun):
        return begun[0]
    words = f" {' '.join(map(_stem, phrase(text).split()))} "
    # One slip of the finger, or two in a long word. Short words are too easily one slip from another.
    slips = (len(wanted) > 4) + (len(wanted) > 8)
    near = begun or [
        stem
        for stem in stems
        if f" {stem} " in words or OSA.distance(wanted, stem, score_cutoff=slips) <= slips
    ]
    hint = "Pick a topic from the list as you type."
    if near:
        hint = f"Did you mean {listed(sorted(stems[stem] for stem in near)[:_MOST_SUGGESTIONS])}?"
    raise Refusal(f"I have no topic {quoted(text)}. {hint}")
