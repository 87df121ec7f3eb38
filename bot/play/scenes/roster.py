"""The narrator's hand on an encounter: adding to it, and overriding any of its numbers."""

import re
from collections.abc import Collection

from bot.play.characters import adjusting, cast, conditions, edits
from bot.play.games import game_of
from bot.play.rolls import settling
from bot.play.scenes import bestiary, clock, encounters
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.values import GameTag
from bot.rules.words import GONE, Reader, named, phrase
from bot.store.events import Overridden, Prepared
from bot.store.records import Character, Intent, Prep

OVERRIDE_HINT = (
    "Name who, then what: “Dirk 1 health 3”, “Ash north, initiative 14”, “Mira tick 12”, “Dirk 2 remove”."
)
# What an override calls the clock, in a game that counts rounds.
ROUND = "round"
_HIDDEN = re.compile(r"(?i)(?:, ?| )hidden(?=,|\.?$)")
_MOST_GROUPS = 30
_FIGHTS_OFFERED = 5


def kinds(tx: Transaction, typed: str, games: Collection[GameTag]) -> list[str]:
    """Completes the last group's name from the bestiary, the newest first, and from the games' own."""
    head, gap, last = typed.rpartition(";")
    count = "".join(re.findall(r"^ ?\d+ ", last))
    saved = [each.name for each in reversed(bestiary.saved(tx, "adversary")) if each.game in games]
    return [
        f"{head}{gap} {count.lstrip()}{name}".strip()
        for name in [*saved, *(name for game in games for name in game_of(game).ADVERSARIES)]
        if phrase(last.removeprefix(count)) in phrase(name)
    ]


def newcomers(tx: Transaction, typed: str) -> list[tuple[str, str]]:
    """Whom `add` would take: each name, and the text that adds them."""
    tx.require_narrator("add to an encounter")
    state = clock.current(tx).state
    absent = [
        (each.name, each.id)
        for each in cast.pickable(tx, typed)
        if each.sheet.game == state.game and each.id not in state.fighters and not each.extra
    ]
    fights = [
        (f"{each.name} (prepared fight)", each.name)
        for each in bestiary.saved(tx, "fight")
        if each.game == state.game and phrase(typed) in phrase(each.name)
    ]
    return fights[-_FIGHTS_OFFERED:] + [(text, text) for text in kinds(tx, typed, [state.game])] + absent


def add(tx: Transaction, text: str) -> None:
    """Characters by name, and adversaries. A group that is marked hidden waits to be revealed."""
    tx.require_narrator("add to an encounter")
    if prepared := bestiary.named(tx, "fight", text, clock.current(tx).state.game):
        text = text if bestiary.named(tx, "adversary", text) else prepared.text
    shown, groups = [], [each.strip() for each in text.split(";") if each.strip()]
    if not 0 < len(groups) <= _MOST_GROUPS:
        raise Refusal(f"Name 1 to {_MOST_GROUPS} groups, with ; between them.")
    for group in groups:
        if not _HIDDEN.search(group):
            shown.append(group)
            continue
        group, trial = _HIDDEN.sub("", group), tx.rehearsal()
        _add(trial, [*shown, group])
        for each in trial.all(Prep):
            if not tx.get(Prep, each.id):
                bestiary.TableBestiary(tx, each.game).remember(each.name, each.text)
        tx.put(clock.current(tx).but(hidden=(*clock.current(tx).hidden, group)))
        tx.record(Prepared(what="hidden", name=group, seen="not at all"))
    if added := _add(tx, shown):
        clock.announce(tx, encounters.event(tx, "joined", added))


def _add(tx: Transaction, groups: list[str]) -> list[str]:
    """Adversaries are added together, so that those of one kind are numbered together."""
    state = clock.current(tx).state
    waiting = [each for each in cast.living(tx) if each.sheet.game == state.game]
    names = cast.distinct_names(sorted(waiting, key=lambda each: each.id in state.fighters))
    added, foes = [], []
    for text in groups:
        known = [each for each in waiting if text == each.id or phrase(text) == phrase(names[each.id])]
        if not known or known[0].extra:
            foes.append(text)
        else:
            encounters.join(tx, cast.by_id(tx, known[0].id))
            added.append(known[0].name)
    return added + (
        game_of(state.game).add_adversaries(tx, clock.current(tx).state, ";".join(foes)) if foes else []
    )


def unhide(tx: Transaction, place: int, how: str) -> None:
    """Reveal them, or have them act at once, or drop them unseen."""
    tx.require_narrator("reveal adversaries")
    hidden = list(clock.current(tx).hidden)
    group = hidden.pop(place)
    tx.put(clock.current(tx).but(hidden=hidden))
    if how == "drop":
        return tx.record(Prepared(what="dropped", name=group, seen="not at all"))
    added = _add(tx, [group])
    clock.announce(tx, encounters.event(tx, "joined", added))
    if how == "act":
        game_of((state := clock.current(tx).state).game).ambush(tx, state, added[0])
    return None


def override(tx: Transaction, text: str) -> None:
    tx.require_narrator("override the tracker")
    encounter = clock.current(tx)
    state = encounter.state
    names = cast.distinct_names(cast.by_id(tx, key) for key in sorted(state.fighters))
    names = {**names, **game_of(state.game).override_names(state)}
    gone = named(GONE, {name: name for name in encounter.gone})
    reader = Reader(text, gone | named("who", names), hint=OVERRIDE_HINT)
    named_here = [each for each in conditions.kin(tx, reader) if each.key in names]
    if not named_here:
        reader.at = 0
        named_here = [reader.word()]
    start = reader.at
    for _, key, name in named_here:
        reader.at = start
        _override(tx, key, name, reader)


def _override(tx: Transaction, key: str, name: str, reader: Reader) -> None:
    state = clock.current(tx).state
    if not reader.peek():
        raise Refusal(f"Say what changes for {name}. {OVERRIDE_HINT}")
    change = " ".join(reader.tokens[reader.at :]).replace(" ,", ",")
    tx.record(Overridden(name=name, change=change, seen="in outline"))
    if key != ROUND and reader.take("remove"):
        _remove(tx, key, name)
    else:
        game_of(state.game).override(tx, state, key, reader)
        if key in state.fighters and reader.peek():
            _override_sheet(tx, cast.by_id(tx, key), reader)
    if reader.peek():
        raise Refusal(f"Change one of them at a time. {OVERRIDE_HINT}")


def _remove(tx: Transaction, key: str, name: str) -> None:
    """Adversaries are gone for good. Other characters stay at the table."""
    character = tx.get(Character, key)
    if character:
        settling.close_for(tx, character)
    encounters.withdraw(tx, key, name if not character or character.extra else "")
    if character and character.extra:
        tx.remove(character)


def _override_sheet(tx: Transaction, character: Character, reader: Reader) -> None:
    rest = " ".join(reader.tokens[reader.at :])
    if reader.take(*game_of(character.sheet.game).COUNTERS) and reader.at_signed():
        adjusting.adjust(tx, Intent(text=rest, character=character.id))
    else:
        edits.set_stats(tx, character, rest)
    reader.at = len(reader.tokens)
