"""What players write themselves: items, talents, saved actions, notes and a portrait."""

from collections.abc import Sequence
from typing import TypeVar

from bot.play.characters.cast import with_journal
from bot.play.rolls import requests
from bot.play.transaction import Transaction
from bot.rules.profile import Item, SavedAction, Talent
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.wording import quoted
from bot.store.records import Character

Line = TypeVar("Line", bound=Item | Talent | SavedAction)


def _held(lines: Sequence[Line], name: str) -> Line | None:
    return next((line for line in lines if fold(line.name) == fold(name)), None)


def _rewritten(lines: Sequence[Line], name: str, line: Line | None) -> list[Line]:
    held = _held(lines, name)
    if held is None and line is None:
        raise Refusal(f"There is no {quoted(name)} to remove. See /sheet.")
    rewritten = [line if each is held else each for each in lines] if held else [*lines, line]
    return [each for each in rewritten if each]


def _write(tx: Transaction, character: Character, told: str, **changes: object) -> Character:
    tx.tell(
        f"{character.name} {told}.", character, cover="" if character.owner else "The narrator took notes."
    )
    return with_journal(tx, character, character.journal.but(**changes))


def set_item(tx: Transaction, character: Character, name: str, count: int, weight: float | None) -> Character:
    items = character.journal.items
    held = _held(items, name)
    weight = (held.weight if held else 0) if weight is None else weight
    item = Item(name=name, count=count, weight=weight) if count else None
    told = f"carries {count} × {item.name}" if item else f"no longer carries {held and held.name}"
    return _write(tx, character, told, items=_rewritten(items, name, item))


def set_talent(tx: Transaction, character: Character, name: str, note: str, path: bool = False) -> Character:
    talents = character.journal.talents
    held = _held(talents, name)
    talent = Talent(
        name=name, note=note or (held.note if held else ""), path=path or bool(held and held.path)
    )
    told = f"has the {'Path' if talent.path else 'talent'} {talent.name}"
    return _write(tx, character, told, talents=_rewritten(talents, name, talent))


def drop_talent(tx: Transaction, character: Character, name: str) -> Character:
    journal = character.journal
    actions = [action for action in journal.actions if fold(action.name) != fold(name)]
    told = f"no longer has the talent {quoted(name)}"
    return _write(tx, character, told, talents=_rewritten(journal.talents, name, None), actions=actions)


def set_action(tx: Transaction, character: Character, name: str, request: str) -> Character:
    action = SavedAction(name=name, request=request) if request else None
    if action:
        requests.check_saved(tx, character, action)
    told = "saved an action" if action else "removed a saved action"
    return _write(tx, character, told, actions=_rewritten(character.journal.actions, name, action))


def set_notes(tx: Transaction, character: Character, notes: str) -> Character:
    return _write(tx, character, "updated their notes", notes=notes)


def set_portrait(tx: Transaction, character: Character, link: str) -> Character:
    return _write(tx, character, "has a new portrait" if link else "has no portrait now", portrait=link)
