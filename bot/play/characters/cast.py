"""Finding characters, and who may act for them."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from bot.play.audience import the_caller
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.values import title
from bot.rules.wording import listed, quoted
from bot.rules.words import Lexicon, Reader, begins, named, phrase
from bot.store.records import Character, Seat

NARRATORS = 0
# How many characters one command changes or shows. A server's default table may hold ten times as many.
MOST_AT_ONCE = 100
_ID = re.compile("[0-9a-f]{18}")


def living(tx: Transaction) -> list[Character]:
    return sorted((each for each in tx.all(Character) if not each.deleted), key=lambda each: each.id)


def together(tx: Transaction) -> list[Character]:
    """Everyone in this cast."""
    return [each for each in living(tx) if each.cast == tx.cast]


def known(tx: Transaction) -> list[Character]:
    """Those whom the caller may know of."""
    return list(filter(the_caller(tx).knows, living(tx)))


def most_recent(tx: Transaction, characters: list[Character], most: int = MOST_AT_ONCE) -> list[Character]:
    """Those that changed last, in their order."""
    kept = {each.id for each in heapq.nlargest(most, characters, key=tx.changed_by)}
    return [each for each in characters if each.id in kept]


def unknown_first(characters: Iterable[Character]) -> list[Character]:
    """A reply is private if its first event is, and a command that names a stranger must not be read."""
    return sorted(characters, key=lambda each: not each.unknown)


def label(character: Character) -> str:
    return f"{character.name} ({title(character.sheet.game)})"


def controls(tx: Transaction, character: Character) -> bool:
    return character.owner == tx.member or tx.narrator


def require_control(tx: Transaction, character: Character) -> Character:
    if not controls(tx, character):
        whose = "That" if character.unknown else character.name
        raise Refusal(f"{whose} is not your character. Only their player or a narrator can do that.")
    if character.owner != tx.member:
        tx.needs = "narrating"
    return character


def may_edit(tx: Transaction) -> bool:
    return tx.narrator or not tx.settings.narrator_edits_only


def require_editing(tx: Transaction) -> None:
    if not may_edit(tx):
        tx.require_narrator("edit sheets by hand, by this table's rules")
    tx.needs = tx.needs or "editing"


def by_id(tx: Transaction, key: str) -> Character:
    character = tx.get(Character, key)
    if character is None:
        raise Refusal("That character is gone from this table. See /character list.")
    if character.deleted:
        raise Refusal(f"{character.name} was deleted. Their player can restore them from /character list.")
    return character


def active(tx: Transaction, member: int) -> Character | None:
    """The member's chosen character, or else their newest."""
    seat = tx.get(Seat, str(member))
    chosen = tx.get(Character, seat.character) if seat else None
    if (
        chosen
        and not chosen.deleted
        and (chosen.owner == member or (not chosen.owner and member == tx.member and tx.narrator))
    ):
        return chosen
    return next((each for each in reversed(living(tx)) if each.owner == member), None)


def players(tx: Transaction) -> list[Character]:
    """Each player's active character, and any that are lent to them."""
    played = [each for each in living(tx) if each.owner]
    newest = {each.owner: each for each in played if not each.loan}
    for seat in tx.all(Seat):
        chosen = tx.get(Character, seat.character)
        if chosen and str(chosen.owner) == seat.id and not (chosen.deleted or chosen.loan):
            newest[chosen.owner] = chosen
    return [*newest.values(), *(each for each in played if each.loan)]


def party(tx: Transaction) -> list[Character]:
    return [each for each in players(tx) if each.cast == tx.cast]


def present(tx: Transaction) -> list[Character]:
    """Those whom calls and new encounters reach."""
    return [each for each in party(tx) if not each.away]


def names_first(tx: Transaction, reader: Reader) -> list[Character]:
    """Reads any names that are next, which its lexicons must give as the kind `character`."""
    keys: list[str] = []
    end = reader.at
    with suppress(Refusal):
        while reader.peek():
            if keys and reader.take("and", "&"):
                continue
            if (word := reader.word()).kind != "character":
                break
            keys, end = [*keys, word.key], reader.at
    reader.at = end
    return [by_id(tx, key) for key in dict.fromkeys(keys)]


def names(tx: Transaction) -> Lexicon:
    """Of all whom the caller may know. Where two share one, it is the caller's own, or this cast's."""
    ranked = sorted(known(tx), key=lambda each: (each.owner != tx.member, each.cast != tx.cast))
    return named("character", distinct_names(ranked))


def find(tx: Transaction, text: str) -> Character:
    """By id, by the label that autocomplete showed, or by name or its start; one's own comes first."""
    if _ID.fullmatch(text) and (
        (found := tx.get(Character, text)) is None or not found.unknown or tx.narrator
    ):
        return by_id(tx, text)
    wanted, everyone = phrase(text), known(tx)
    labels = distinct_names(everyone)
    matches = [
        each
        for each in everyone
        if wanted in (phrase(each.name), phrase(labels[each.id]), f"{phrase(each.name)} {each.sheet.game}")
    ] or [each for each in everyone if wanted and begins(phrase(each.name), wanted)]
    matches = [each for each in matches if each.owner == tx.member] or matches
    if len(matches) > 1:
        matches = [each for each in matches[:50] if fold(each.name) == fold(text)] or matches
    if not matches:
        raise Refusal(f"No character here is called {quoted(text)}. See /party or /character list.")
    if len(matches) > 1:
        choices = listed(each.name for each in matches[:8])
        raise Refusal(f"{quoted(text)} could be {choices}. Pick one from the list that appears as you type.")
    return matches[0]


def of_member(tx: Transaction, member: int) -> Character:
    if character := active(tx, member):
        return character
    if member == tx.member:
        raise Refusal("You have no character at this table. Make one with /character create, or try /action.")
    raise Refusal("That member has no character at this table yet.")


def chosen(tx: Transaction, text: str = "") -> Character:
    """The character that a command is about, which the caller must control. Play goes on in their cast."""
    character = require_control(tx, find(tx, text) if text else of_member(tx, tx.member))
    tx.cast = character.cast
    return character


def pickable(tx: Transaction, typed: str, *, anyone: bool = False) -> list[Character]:
    """One's own first, and then the most recently changed."""
    wanted, audience = phrase(typed), the_caller(tx)
    found = [
        each
        for each in living(tx)
        if (audience.controls(each) or (anyone and each.owner))
        and wanted in f"{phrase(each.name)} {each.sheet.game}"
    ]
    return sorted(found, key=lambda each: (each.owner != tx.member, -tx.changed_by(each)))


def distinct_names(characters: Iterable[Character]) -> dict[str, str]:
    """Two members may use one name, so the later is numbered wherever either can be a target."""
    names: dict[str, str] = {}
    taken = {""}
    counts: Counter[str] = Counter()
    for character in characters:
        name, stem = character.name, phrase(character.name)
        while phrase(name) in taken:
            counts[stem] += 1
            name = f"{character.name} {counts[stem] + 1}"
        taken.add(phrase(name))
        names[character.id] = name
    return names
