"""`/adjust`: signed changes, damage and named counters, for some characters or the party."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.play.characters import cast, conditions, edits, sheets
from bot.play.games import game_of
from bot.play.questions import Asking
from bot.play.rolls import requests
from bot.play.scenes import clock
from bot.play.things import holdings
from bot.play.transaction import Transaction
from bot.rules.journey.ladder import Pool, read_pool
from bot.rules.profile import Counter
from bot.rules.refusal import Refusal, Unclear
from bot.rules.things import held, is_money
from bot.rules.values import GAMES, MOST_COUNT, title
from bot.rules.wording import listed, quoted
from bot.rules.words import Lexicon, Reader, Word, aliases, lexicon, phrase
from bot.store.events import Change, Damaged, Reason, SheetChanged
from bot.store.records import Character, Intent

HINT = "Changes are signed, as in “energy -2, health +1”, “party xp +10” or “gold +10”. Or try “damage 3”."
PARTY = "The party"


class Tally(NamedTuple):
    """A change to a named counter: by an amount, to a value out of a most, or with neither its removal."""

    name: str
    by: int | None = None
    to: tuple[int, int] | None = None


class Changes(NamedTuple):
    # Damage may be dice, which are thrown for each one whom it hits.
    signed: list[tuple[str, int | Pool]]
    tallies: list[Tally]
    # Flags, and the ids of those who are named.
    words: list[str]
    # Other ways to read a word that is taken for a new counter.
    readings: list[tuple[str, str]]


@cache
def _words() -> Lexicon:
    return (
        lexicon("counter", [counter for game in GAMES for counter in game_of(game).COUNTERS])
        | aliases("counter", {"bit": "bits", "wound": "wounds", "piece": "pieces", "core": "cores"})
        | aliases("counter", dict.fromkeys(["points", "point", "ip", "intervention points"], "points"))
        | lexicon("damage", ["damage"])
        | lexicon("flag", ["party", "wake", "and", "&"])
        | lexicon("remove", ["remove"])
    )


def _new_word(reader: Reader, found: Changes) -> Word:
    """A word that is not known is a new counter's name, if a change follows it. A name is one word."""
    at = reader.at
    try:
        return reader.word()
    except Refusal as refusal:
        token = reader.peek()
        reader.at += 1
        follows = reader.at_signed() or reader.tokens[reader.at + 1 : reader.at + 2] == ["/"]
        if not (token[:1].isalpha() and (follows or (at and reader.tokens[at - 1][-1].isdecimal()))):
            raise
        found.readings.extend(refusal.readings if isinstance(refusal, Unclear) else ())
        return Word("tally", token, token)


def _kin(tx: Transaction, reader: Reader, counters: Sequence[Counter]) -> list[Word]:
    """A plural that could be a counter is one."""
    at, kin = reader.at, conditions.kin(tx, reader)
    if kin and any(held([each], " ".join(reader.tokens[at : reader.at])) for each in counters):
        reader.at = at
        return []
    if kin and kin[0].kind == "foe":
        raise _not_here(kin[0].label)
    return kin


def _not_here(foe: str) -> Refusal:
    return Refusal(f"An adversary's numbers are changed with /encounter set, as in “{foe} health -3”.")


def _name(found: Changes, words: list[Word], reader: Reader) -> None:
    if (
        words[0].kind == "character"
        and (found.signed or found.tallies)
        and set(found.words) - {"wake"}
        and reader.peek()
    ):
        raise Refusal("Put all the names first. For different changes, use /adjust once for each.")
    found.words.extend(each.key for each in words)


def _read(tx: Transaction, text: str) -> Changes:
    names = cast.names(tx)
    groups = [tx.party.counters, *(each.journal.counters for each in cast.known(tx))]
    counters = [each for group in groups for each in group]
    tallies = lexicon("tally", {each.name for each in counters})
    reader, found = Reader(text, _words(), names, tallies, hint=HINT), Changes([], [], [], [])
    while reader.peek():
        if kin := _kin(tx, reader, counters):
            _name(found, kin, reader)
            continue
        signed = reader.at_signed()
        leading = (
            reader.number("a change", -9999, 9999)
            if reader.at_number() and not reader.at_name(names)
            else None
        )
        dice = (
            read_pool(reader) if leading is None and reader.at_dice() and not reader.at_name(names) else None
        )
        word = _new_word(reader, found)
        if word.kind == "damage" and (dice or (leading is None and reader.at_dice())):
            found.signed.append(("damage", dice or read_pool(reader)))
        elif dice or (word.kind == "counter" and reader.at_dice() and not reader.at_name(names)):
            raise Refusal("Only damage takes dice, as in “damage d6”.")
        elif word.kind == "damage":
            amount = reader.number("the damage", -9999, 9999) if leading is None else leading
            found.signed.append(("damage", abs(amount)))
        elif (
            word.kind == "tally" and leading is None and reader.tokens[reader.at + 1 : reader.at + 2] == ["/"]
        ):
            value = reader.number(word.key, 0, MOST_COUNT)
            reader.take("/")
            found.tallies.append(
                Tally(word.key, to=(value, reader.number("the most", max(value, 1), MOST_COUNT)))
            )
        elif word.kind in ("counter", "tally"):
            if not (reader.at_signed() if leading is None else signed):
                setting = "use /character set" if word.kind == "counter" else f"write “{word.key} 2/4”"
                raise Refusal(f"Give {word.key} a sign: + to add, - to take. To set a value, {setting}.")
            amount = reader.number("a change", -9999, 9999) if leading is None else leading
            if word.kind == "counter":
                found.signed.append((word.key, amount))
            else:
                found.tallies.append(Tally(word.key, amount))
        elif leading is not None:
            raise Refusal(f"Say what the number changes. {HINT}")
        elif word.kind == "remove":
            found.tallies.append(Tally(reader.word(tallies).key))
        elif word.key not in ("and", "&"):
            _name(found, [word], reader)
    if not (found.signed or found.tallies or "wake" in found.words):
        raise Refusal(f"Say what changes. {HINT}")
    return found


def adjust(tx: Transaction, intent: Intent) -> None:
    cast.require_editing(tx)
    text, reason = requests.split_note(intent.text)
    encounter = clock.knowable(tx)
    for name, _ in game_of(encounter.state.game).bearers(encounter.state).values() if encounter else ():
        if phrase(text).startswith(f"{phrase(name)} "):
            raise _not_here(name)
    found = _read(tx, text)
    keys = list(dict.fromkeys(key for key in found.words if key not in ("party", "wake")))
    wake, whole = "wake" in found.words, "party" in found.words
    for counter, amount in found.signed:
        if counter == "points" and isinstance(amount, int):
            edits.award_points(tx, amount)
    signed = [each for each in found.signed if each[0] != "points"]
    if wake:
        tx.require_narrator("wake a character")
    if whole + bool(intent.member) + bool(intent.character) + bool(keys) > 1 and keys != [intent.character]:
        raise Refusal("Name the party, a member or characters, but only one of them.")
    unnamed = not (keys or intent.member or intent.character)
    shared = [each for each in found.tallies if whole or (unnamed and _is_the_partys(tx, each.name))]
    own = [each for each in found.tallies if each not in shared]
    if shared:
        tx.require_narrator("change the party's counters")
    for tally in shared:
        if pile := held(holdings.stashed_counters(tx), tally.name):
            holdings.add(tx, None, pile.unchecked(count=0))
    if keys and not (signed or wake or own):
        raise Refusal("Intervention Points are the whole table's. Leave out the name.")
    targets = _targets(tx, intent, keys, whole=whole) if signed or wake or own else []
    _ask_if_new(
        intent,
        found,
        [(PARTY, tx.party.counters, shared), *((each.name, each.journal.counters, own) for each in targets)],
    )
    if shared:
        counters, changes = _tallied(PARTY, tx.party.counters, shared)
        tx.put(tx.party.but(counters=counters))
        tx.record(SheetChanged(name=PARTY, changes=changes))
    for counter, _ in signed:
        if counter != "damage" and not any(counter in game_of(each.sheet.game).COUNTERS for each in targets):
            tag = targets[0].sheet.game
            raise Refusal(f"A {title(tag)} character has no {counter}. Try {listed(game_of(tag).COUNTERS)}.")
    if len(signed + own) * len(targets) > 4 * cast.MOST_AT_ONCE:
        raise Refusal("That is too many changes for a party of this size. Make them a few at a time.")
    for each in cast.unknown_first(targets):
        _apply(tx, cast.by_id(tx, each.id), signed, own, wake=wake)
    if reason:
        told = any(each.owner for each in targets) or not targets
        tx.record(
            Reason(text=reason, seen="whole" if told and tx.events[0].seen != "not at all" else "not at all")
        )


def _is_the_partys(tx: Transaction, name: str) -> bool:
    own = cast.active(tx, tx.member)
    return bool(held(tx.party.counters, name) or held(holdings.stashed_counters(tx), name)) and not (
        own and (is_money(name) or held(own.journal.counters, name))
    )


def _ask_if_new(
    intent: Intent, found: Changes, owners: list[tuple[str, Sequence[Counter], list[Tally]]]
) -> None:
    new = [
        (who, each.name)
        for who, counters, tallies in owners
        for each in tallies
        if (each.by is not None or each.to) and not held(counters, each.name)
    ]
    if new and not intent.agrees(terms := sorted(new)):
        who = listed(dict.fromkeys(who for who, _ in new), "and")
        names = listed(dict.fromkeys(quoted(name) for _, name in new))
        note = "".join(f" # {each}" for each in requests.split_note(intent.text)[1:] if each)
        others = [(label, intent.but(text=text + note)) for label, text in found.readings[:3]]
        doubt = f" Did you mean {listed(label for label, _ in others)}?" if others else ""
        raise Asking(
            f"{who}: there is no counter called {names} yet.{doubt}",
            [*others, ("Make it", intent.agreeing(terms))],
        )


def _tallied(
    who: str, counters: Sequence[Counter], tallies: list[Tally]
) -> tuple[list[Counter], tuple[Change, ...]]:
    """A gain stops at the most, if there is one."""
    now, changes = list(counters), []
    for name, by, to in tallies:
        before = held(now, name)
        after = before or Counter(name=name)
        if to:
            after = after.but(value=to[0], most=to[1])
        elif by is not None:
            if after.value + by < 0:
                raise Refusal(f"{who}: that would take {name} below 0, from {after.value}.")
            after = after.but(value=min(after.value + by, after.most or MOST_COUNT))
        elif not before:
            raise Refusal(f"{who}: there is no counter called {quoted(name)}.")
        kept = [after] if to or by is not None else []
        place = now.index(before) if before else len(now)
        now[place : place + 1] = kept
        changes.append(
            Change(title(after.name), before.reading if before else "", after.reading if kept else "")
        )
    return now, tuple(changes)


def _targets(tx: Transaction, intent: Intent, keys: list[str], *, whole: bool) -> list[Character]:
    if intent.member:
        return [cast.require_control(tx, cast.of_member(tx, intent.member))]
    if not whole:
        return [cast.chosen(tx, key) for key in keys or [intent.character]]
    tx.require_narrator("adjust the whole party")
    everyone = cast.party(tx)
    if not everyone:
        raise Refusal("No one here has a character yet.")
    if len(everyone) > cast.MOST_AT_ONCE:
        raise Refusal(
            f"One change reaches {cast.MOST_AT_ONCE} players. Name one, or give the group a /table open."
        )
    return everyone


def _thrown(tx: Transaction, given: int | Pool) -> tuple[int, str]:
    if isinstance(given, int):
        return given, ""
    faces = given.throw(tx)
    return max(sum(faces) + given.modifier, 0), given.shown(faces)


def _apply(
    tx: Transaction,
    character: Character,
    signed: list[tuple[str, int | Pool]],
    tallies: list[Tally],
    *,
    wake: bool,
) -> None:
    sheet, game = character.sheet, game_of(character.sheet.game)
    house, seen = tx.settings.house(sheet.game), "whole" if character.owner else "in outline"
    fitting = [each for each in signed if each[0] in ("damage", *game.COUNTERS)]
    try:
        for counter, given in fitting:
            amount, dice = _thrown(tx, given)
            if counter == "damage":
                sheet, stopped = game.damaged(sheet, amount, house)
                tx.record(
                    Damaged(name=character.name, damage=amount, stopped=stopped, dice=dice).but(seen=seen),
                    character,
                )
            else:
                sheet = game.adjust(sheet, counter, amount, house)
    except Refusal as refusal:
        raise Refusal(f"{character.name}: {refusal}") from None
    if fitting or wake:
        character = sheets.change(tx, character, game.woken(sheet) if wake else sheet)
    if tallies:
        counters, changes = _tallied(character.name, character.journal.counters, tallies)
        tx.put(character.but(journal=character.journal.but(counters=counters)))
        tx.record(SheetChanged(name=character.name, changes=changes).but(seen=seen), character)
