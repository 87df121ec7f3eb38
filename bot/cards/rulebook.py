"""`/rules`: any rule, skill, class or attribute in a few lines, with the table's numbers and house marks."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from bot.cards.card import Card, aside
from bot.cards.glossary import BOT_TOPICS, BOT_WORDS, DRIFTER_WORDS, JOURNEY_WORDS
from bot.cards.text import escape
from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.drifter.book import Skill
from bot.rules.house import Ruling
from bot.rules.journey.advance import rank_prices
from bot.rules.journey.book import ATTRIBUTE_NAMES
from bot.rules.journey.book import BOOK as JOURNEY
from bot.rules.journey.builder import starting_dice
from bot.rules.refusal import Refusal
from bot.rules.values import Game, Source, title
from bot.rules.wording import listed, quoted
from bot.rules.words import phrase
from bot.store.records import TableSettings

Topic = tuple[str, Sequence[Ruling]]
_MARKS: dict[Source, str] = {"page": "rulebook", "codex": "codex", "wiki": "wiki", "house": "**house rule**"}
_OTHER_WORDS: dict[Game, dict[str, str]] = {"drifter": DRIFTER_WORDS, "journey": JOURNEY_WORDS}
_MOST_SUGGESTIONS = 6
_PLURAL = re.compile(r"(?:(?<=sh)es|(?<=ss)es|(?<=\w\w[^s])s)$")
# Journey's rules are filed under its attributes. These topics gather them by what a player would look up.
_JOURNEY_GATHERED = {
    **dict.fromkeys(["attacks", "weapons", "armor"], ("strength",)),
    "recovery": ("constitution", "luck"),
    "social": ("charisma", "spirit"),
    "decay": ("intelligence", "wisdom"),
    **dict.fromkeys(["initiative", "combat"], ("ticks",)),
}


def _ruling(source: Source, text: str) -> Ruling:
    return Ruling(source=source, text=text)


def _list(source: Source, keys: Iterable[str]) -> Ruling:
    return _ruling(source, f"{listed(map(title, keys), 'and')}. Each has a topic of its own.")


def _drifter_skill(key: str, skill: Skill) -> Topic:
    return key, [
        _ruling(
            skill.source, f"{title(skill.discipline)} skill, usually rolled with {title(skill.ability)}."
        ),
        _ruling("codex", f"Your {title(skill.discipline)} rating is its number for Fortune."),
    ]


def _drifter_topics() -> Iterator[Topic]:
    yield from DRIFTER.topics.items()
    yield from (("attacks", DRIFTER.topics[key]) for key in ("weapons", "retaliation"))
    yield from (_drifter_skill(key, skill) for key, skill in DRIFTER.skills.items())
    for key, score in DRIFTER.abilities.items():
        usual = listed((title(name) for name, skill in DRIFTER.skills.items() if skill.ability == key), "and")
        yield (
            key,
            [
                _ruling("page", f"Comes off an action's cost; {title(score)} boosts it."),
                _ruling("house", f"Usual for {usual}."),
            ],
        )
    for key in DRIFTER.disciplines:
        skills = listed(
            (title(name) for name, skill in DRIFTER.skills.items() if skill.discipline == key), "and"
        )
        yield (
            key,
            [
                _ruling("codex", "A Discipline: its rating is the number for Fortune."),
                _ruling("house", f"It covers {skills}."),
            ],
        )
    for key, each in DRIFTER.classes.items():
        spare = ", and one more point in either" if each.spare else ""
        numbers = f"Health {each.health}, Energy {each.energy}, Grit {each.grit}, Nerve {each.nerve}{spare}."
        moves = [(name, move) for name, move in DRIFTER.moves.items() if move.only == key]
        yield (
            key,
            [
                _ruling("codex", numbers),
                *(_ruling("codex", f"{title(name)}: {move.means}") for name, move in moves),
            ],
        )
    for key, move in DRIFTER.moves.items():
        terms = [
            f"Cost {move.cost}." if move.cost else "",
            f"Uses {title(move.skill)}." if move.skill else "",
            f"Needs {move.components} components." if move.components else "",
            "Takes a dash." if move.dash else "Takes an Intervention Point." if move.feature else "",
            f"{title(move.only)} only." if move.only else "",
        ]
        yield key, [_ruling("codex", " ".join(filter(None, [*terms, move.means])))]
    for key, means in DRIFTER.knacks.items():
        yield from ((name, [_ruling("codex", f"{title(key)}: {means}")]) for name in (key, "knacks"))
    for key, worn in DRIFTER.armor.items():
        text = (
            f"{title(key)}, {worn.bits} bits: stops {worn.stops} Health damage, adds {worn.energy} "
            f"energy to Swiftness actions and {worn.threshold} to Exploration."
        )
        yield "armor", [_ruling("codex", text)] if worn.bits else []
    for level, hit in enumerate(DRIFTER.retaliation, 1):
        text = (
            f"{level} {hit.name}: up to {hit.most.health} Health and {hit.most.energy} energy; usually "
            f"{hit.usual.health} and {hit.usual.energy}."
        )
        yield "retaliation", [_ruling("codex", text)]
    for key, foe in DRIFTER.adversaries.items():
        attacks = (
            f"{name} is met by a {listed(map(title, saves))} save." for name, saves in foe.attacks.items()
        )
        yield key, [_ruling("codex", " ".join([f"Level {foe.level}, Health {foe.health}.", *attacks]))]
    yield "adversaries", [_list("codex", DRIFTER.adversaries)]
    yield "classes", [_list("codex", DRIFTER.classes)]
    yield "skills", [_list("codex", DRIFTER.skills)]


def _journey_topics(settings: TableSettings) -> Iterator[Topic]:
    house = settings.journey
    for key, each in JOURNEY.attributes.items():
        names = listed(title(name) for name, meant in ATTRIBUTE_NAMES.items() if meant == key)
        yield key, [_ruling("page", f"{title(each.aspect)} {title(each.facet)}, written {names}.")]
    yield from JOURNEY.topics.items()
    yield "skills", [_list("wiki", JOURNEY.skills)]
    yield "traits", [_list("wiki", JOURNEY.traits)]
    yield "races", [_list("wiki", JOURNEY.races)]
    yield from ((key, JOURNEY.topics[each]) for key, parts in _JOURNEY_GATHERED.items() for each in parts)
    for key, attribute in (house.skills | JOURNEY.traits).items():
        base, step = rank_prices(key, house)
        ours = key in house.extra_skills or key in ("initiative", "endurance")
        yield (
            key,
            [
                _ruling(
                    "house" if ours else "wiki",
                    f"A {'trait' if key in JOURNEY.traits else 'skill'}, pooled with "
                    f"{house.label(attribute)}.",
                ),
                _ruling(
                    "wiki" if key in JOURNEY.prices else "house",
                    f"A rank costs {base} + {step} × ranks held.",
                ),
                *(JOURNEY.topics[attribute][1:] if key in JOURNEY.traits else ()),
            ],
        )
    for key, ranks in house.races.items():
        yield (
            key,
            [
                _ruling(
                    "wiki" if key in JOURNEY.races else "house", f"Starts with {starting_dice(ranks, house)}."
                )
            ],
        )


def _gathered(topics: Iterator[Topic]) -> dict[str, list[Ruling]]:
    book: dict[str, list[Ruling]] = {}
    for key, rulings in topics:
        book.setdefault(key, []).extend(rulings)
    return book


@cache
def _default_books() -> dict[Game, dict[str, list[Ruling]]]:
    return {"drifter": _gathered(_drifter_topics()), "journey": _gathered(_journey_topics(TableSettings()))}


def books(settings: TableSettings) -> dict[Game, dict[str, list[Ruling]]]:
    extra = _gathered(_drifter_skill(key, skill) for key, skill in settings.drifter.extra_skills.items())
    default = _default_books()
    journey = (
        default["journey"]
        if settings.journey == TableSettings().journey
        else _gathered(_journey_topics(settings))
    )
    return {"drifter": default["drifter"] | extra, "journey": journey}


def topics(settings: TableSettings) -> list[str]:
    """Every name that `/rules` knows."""
    names = [key for book in books(settings).values() for key in book]
    return list(dict.fromkeys([*names, *BOT_TOPICS, *DRIFTER_WORDS, *JOURNEY_WORDS, *BOT_WORDS]))


def rules_card(settings: TableSettings, text: str, *, first: Game = "drifter") -> Card:
    """A word that both games use is explained for both, under a heading each, the table's game `first`."""
    known = books(settings)
    name = _named(text, topics(settings))
    sections = []
    for game in sorted(known, key=lambda game: game != first):
        if key := _topic(name, known[game], _OTHER_WORDS[game]):
            house = settings.drifter if game == "drifter" else settings.journey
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
