"""`/condition`, and conditions coming to an end."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.rolls import requests
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules import conditions as rules
from bot.rules.conditions import HINT, Condition, Span
from bot.rules.refusal import Refusal
from bot.rules.things import stem
from bot.rules.values import NAME_LENGTH
from bot.rules.wording import listed, quoted
from bot.rules.words import Lexicon, Reader, Word, lexicon, named, phrase
from bot.store.events import AnyEvent, ConditionChanged, Reason
from bot.store.records import Character

# More than Discord shows, since one that is too long for it is left out.
_MOST_SUGGESTED = 100
_USUAL = ("poisoned -2", "prone", "hindered", "inspired +1, scene", "stunned, 1 round")
_MOST_BEARERS = 25


def _write(tx: Transaction, character: Character, held: Sequence[Condition]) -> Character:
    return tx.put(character.but(journal=character.journal.but(conditions=held)))


def left(
    tx: Transaction, name: str, before: Sequence[Condition], now: list[Condition], *whose: Character
) -> list[Condition]:
    """Says which have ended."""
    for each in before:
        if not rules.has(now, each.name):
            tx.record(ConditionChanged(name=name, condition=each, ended=True), *whose)
    return now


def tick(tx: Transaction, keys: Iterable[str]) -> None:
    for character in (cast.by_id(tx, key) for key in keys):
        if (now := rules.ticked(held := character.journal.conditions)) != list(held):
            _write(tx, character, left(tx, character.name, held, now, character))


def expire(tx: Transaction, character: Character, span: Span) -> Character:
    if len(now := rules.after(held := character.journal.conditions, span)) == len(held):
        return character
    return _write(tx, character, left(tx, character.name, held, now, character))


def end(tx: Transaction, character: Character, name: str) -> list[AnyEvent]:
    """As an effect of a roll."""
    held = character.journal.conditions
    if rules.has(held, name):
        _write(tx, character, rules.without(held, name))
    return [
        ConditionChanged(name=character.name, condition=each, ended=True)
        for each in held
        if rules.has([each], name)
    ]


def _foes(tx: Transaction) -> dict[str, tuple[str, Sequence[Condition]]]:
    encounter = clock.knowable(tx)
    return dict(game_of(encounter.state.game).bearers(encounter.state)) if encounter else {}


def _names(tx: Transaction) -> Lexicon:
    foes = named("foe", {key: name for key, (name, _) in _foes(tx).items()})
    return {**lexicon("group", ["party", "me"]), **cast.names(tx), **foes}


def kin(tx: Transaction, reader: Reader) -> list[Word]:
    """All the adversaries of a kind, if its plural is next: `shard spiders`."""
    reader.peek()
    ahead = reader.tokens[reader.at :][: NAME_LENGTH // 2]
    start = next((at for at, token in enumerate(ahead) if token not in ("all", "the")), 0)
    everyone = [Word("foe", key, name) for key, (name, _) in _foes(tx).items()]
    everyone += [
        Word("character", each.id, each.name)
        for each in cast.known(tx)
        if each.extra and each.cast == tx.cast
    ]
    if not everyone:
        return []
    kinds: dict[str, list[Word]] = {}
    for each in everyone:
        kinds.setdefault(phrase(re.sub(r" \d+$", "", each.label)), []).append(each)
    stems = {stem(kind): group for kind, group in kinds.items()}
    for end in range(len(ahead), start, -1):
        typed = phrase(" ".join(ahead[start:end]))
        if ahead[end - 1] == ",":
            continue
        if any(typed in names for names in reader.lexicons):
            break
        if (group := stems.get(stem(typed))) and (start or typed not in kinds):
            reader.at += end
            return group
    return []


def _read_bearers(tx: Transaction, reader: Reader) -> tuple[list[Character], list[str]]:
    words = kin(tx, reader) or [reader.word()]
    while True:
        joined = reader.take("and", "&")
        if not (more := kin(tx, reader) or list(filter(None, [reader.word() if joined else reader.exact()]))):
            break
        words += more
    keys = [word.key for word in words if word.kind == "character"]
    if any(word.key == "me" for word in words):
        keys.append(cast.of_member(tx, tx.member).id)
    if any(word.key == "party" for word in words):
        tx.require_narrator("put a condition on the whole party")
        keys += [each.id for each in cast.present(tx)]
    foes = list(dict.fromkeys(word.key for word in words if word.kind == "foe"))
    if foes:
        tx.require_narrator("put a condition on an adversary")
    if not 0 < len(set(keys)) + len(foes) <= _MOST_BEARERS:
        raise Refusal(f"A condition goes on 1 to {_MOST_BEARERS} at once. {HINT}")
    return [cast.require_control(tx, cast.by_id(tx, key)) for key in dict.fromkeys(keys)], foes


def change(tx: Transaction, text: str) -> None:
    cast.require_editing(tx)
    text, reason = requests.split_note(text)
    reader = Reader(re.sub(r"(?i)^\s*remove (.+) from (.+)", r"\2 remove \1", text), _names(tx), hint=HINT)
    removing = reader.take("remove")
    characters, foes = _read_bearers(tx, reader)
    removing = reader.take("remove", "not", "end", "ends", "clear") or removing
    name = rules.read_name(reader)
    if name.endswith(" remove"):
        name, removing = name.removesuffix(" remove"), True
    if removing and reader.peek():
        raise Refusal(f"To remove one, give only its name. {HINT}")
    start = reader.at

    def changed(who: str, held: Sequence[Condition], scopes: Lexicon, *whose: Character) -> list[Condition]:
        others, reader.at = rules.without(held, name), start
        if removing:
            return left(tx, who, held, others, *whose)
        if len(others) >= rules.MOST_CONDITIONS:
            raise Refusal(f"{who} has {rules.MOST_CONDITIONS} conditions, which is the limit. Remove one.")
        condition = rules.read_terms(reader, name, scopes)
        tx.record(ConditionChanged(name=who, condition=condition), *whose)
        return [*others, condition]

    for each in cast.unknown_first(characters):
        scopes = game_of(each.sheet.game).scopes(each.sheet, tx.settings.house(each.sheet.game))
        _write(tx, each, changed(each.name, each.journal.conditions, scopes, each))
    for key in foes:
        state = clock.current(tx).state
        game = game_of(state.game)
        held = changed(*_foes(tx)[key], game.scopes(None, tx.settings.house(state.game)))
        clock.save(tx, game.with_conditions(state, key, held))
    if not tx.events:
        who = listed([*(each.name for each in characters), *(_foes(tx)[key][0] for key in foes)])
        raise Refusal(f"There is no {quoted(name)} on {who}.")
    if reason:
        tx.record(Reason(text=reason, seen=tx.events[0].seen))


def suggest(tx: Transaction, typed: str) -> list[str]:
    """Whole changes: each condition's removal, and then some usual ones."""
    bearers: list[tuple[str, Sequence[Condition]]] = [
        (each.name, each.journal.conditions) for each in cast.pickable(tx, "")[:50] if each.cast == tx.cast
    ]
    bearers += _foes(tx).values() if tx.narrator else []
    changes = [(name, f"remove {each.name}") for name, held in bearers for each in held]
    changes += [(name, usual) for usual in _USUAL for name, _ in bearers]
    words = phrase(typed).split()[:10]
    fitting = (
        f"{name} {change}"
        for name, change in changes
        if all(word in phrase(name) or word in phrase(change) for word in words)
    )
    return list(islice(fitting, _MOST_SUGGESTED))
