"""What players write themselves: items, talents, saved actions, notes and a portrait."""

from collections.abc import Sequence

from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.rolls import requests
from bot.play.transaction import Transaction
from bot.rules.conditions import read_terms
from bot.rules.profile import Item, SavedAction, Sheet, Talent, lasting
from bot.rules.refusal import Refusal
from bot.rules.things import held
from bot.rules.typed import one_line
from bot.rules.wording import quoted
from bot.rules.words import Reader
from bot.store.events import JournalChanged
from bot.store.records import Character


def _rewritten[Line: Item | Talent | SavedAction](
    lines: Sequence[Line], name: str, line: Line | None
) -> list[Line]:
    old = held(lines, name)
    if old is None and line is None:
        raise Refusal(f"There is no {quoted(name)} to remove. See /sheet.")
    rewritten = [line if each is old else each for each in lines] if old else [*lines, line]
    return [each for each in rewritten if each]


def _write(tx: Transaction, character: Character, event: JournalChanged, **changes: object) -> Character:
    tx.record(event if character.owner else event.but(seen="in outline"), character)
    return tx.put(character.but(journal=character.journal.but(**changes)))


def set_item(
    tx: Transaction,
    character: Character,
    name: str,
    count: int | None,
    weight: float | None,
    description: str = "",
) -> Character:
    """What is left out is kept."""
    items = character.journal.items
    old = held(items, name) or Item(name=name)
    count, weight = old.count if count is None else count, old.weight if weight is None else weight
    item = (
        Item(name=name, count=count, weight=weight, description=description or old.description)
        if count
        else None
    )
    event = JournalChanged(what="item", name=character.name, thing=(item or old).name, count=count)
    return _write(tx, character, event, items=_rewritten(items, name, item))


def change_armor(tx: Transaction, before: Character, after: Sheet) -> None:
    """An edit swaps what is worn for armor that is carried, or for none. Any other is a correction."""
    off, on = (game_of(each.game).unworn(each)[1] for each in (before.sheet, after))
    if off == on or (on and not held(before.journal.items, on)):
        return
    for name, by in ((on, -1), (off, 1)):
        if name:
            character = cast.by_id(tx, before.id)
            item = held(character.journal.items, name)
            set_item(tx, character, item.name if item else name, by + (item.count if item else 0), None)


def set_talent(
    tx: Transaction, character: Character, name: str, note: str, modifier: str = "", *, path: bool = False
) -> Character:
    talents = character.journal.talents
    old = held(talents, name) or Talent(name=name)
    talent = old.but(name=name, note=note or old.note, path=path or old.path)
    if modifier:
        cast.require_editing(tx)
        sheet, reader = (
            character.sheet,
            Reader("+0" if modifier.strip() == "0" else modifier, hint="Try “+1” or “+2 sneak”."),
        )
        terms = read_terms(reader, name, game_of(sheet.game).scopes(sheet, tx.settings.house(sheet.game)))
        if terms.lasts != "ever":
            raise Refusal("A talent's modifier is for good. For one that ends, use /condition.")
        talent = talent.but(modifier=terms.modifier, on=terms.on)
    event = JournalChanged(what="path" if talent.path else "talent", name=character.name, thing=talent.name)
    return _write(tx, character, event, talents=_rewritten(talents, name, talent))


def drop_talent(tx: Transaction, character: Character, name: str) -> Character:
    journal = character.journal
    actions = [action for action in journal.actions if action is not held(journal.actions, name)]
    event = JournalChanged(what="talent", name=character.name, thing=one_line(name), count=0)
    return _write(tx, character, event, talents=_rewritten(journal.talents, name, None), actions=actions)


def set_action(tx: Transaction, character: Character, name: str, request: str) -> Character:
    action = SavedAction(name=name, request=request) if request else None
    if action:
        requests.check_saved(tx, character, action)
    event = JournalChanged(what="action", name=character.name, count=int(bool(action)))
    return _write(tx, character, event, actions=_rewritten(character.journal.actions, name, action))


def set_notes(tx: Transaction, character: Character, notes: str) -> Character:
    return _write(tx, character, JournalChanged(what="notes", name=character.name), notes=notes)


def set_portrait(tx: Transaction, character: Character, link: str) -> Character:
    event = JournalChanged(what="portrait", name=character.name, count=int(bool(link)))
    return _write(tx, character, event, portrait=lasting(link))
