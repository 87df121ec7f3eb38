"""Storing a changed sheet, and saying what differs."""

from collections.abc import Mapping

from bot.play.games import game_of
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal
from bot.store.events import Change, SheetChanged
from bot.store.records import Character, TableSettings


def save(tx: Transaction, character: Character, sheet: Sheet) -> Character:
    """A sheet says who can act, so a change may pass the turn on."""
    if sheet is not character.sheet:
        # A round that ended on the way here may have changed their conditions.
        character = tx.put((tx.get(Character, character.id) or character).unchecked(sheet=sheet))
        if (encounter := tx.encounter_of(character.cast)) and character.id in encounter.state.fighters:
            with tx.among(character.cast):
                clock.save(tx, encounter.state)
            return tx.get(Character, character.id) or character
    return character


def changes_between(before: Mapping[str, int | str], after: Mapping[str, int | str]) -> list[Change]:
    changes = (Change(label, before.get(label, ""), after.get(label, "")) for label in {**before, **after})
    return [each for each in changes if each.before != each.after]


def changed(tx: Transaction, character: Character, sheet: Sheet) -> SheetChanged:
    """A narrator-run character's numbers are for narrators, and a concealed gauge for its player too."""
    game = game_of(sheet.game)
    changes = game.differences(character.sheet, sheet, tx.settings.house(sheet.game))
    event = SheetChanged(name=character.name, changes=tuple(changes))
    # That a change did nothing would say that the gauge is empty or full.
    telling = not changes or game.SPENT in (each.label for each in changes)
    if character.owner and not (character.concealed and telling):
        return event
    return event.but(seen="in outline", about=character.id, concealed=[game.SPENT] if character.owner else [])


def change(tx: Transaction, character: Character, sheet: Sheet) -> Character:
    tx.record(changed(tx, character, sheet), character)
    return save(tx, character, sheet)


def fitted(settings: TableSettings, sheet: Sheet) -> tuple[Sheet, list[str]]:
    return game_of(sheet.game).fitted(sheet, settings.house(sheet.game))


def checked(settings: TableSettings, sheet: Sheet, before: Sheet | None = None) -> Sheet:
    """What was wrong before an edit does not stop it, since house rules change under a sheet."""
    if faults := fitted(settings, sheet)[1]:
        earlier = fitted(settings, before)[1] if before else []
        for fault in faults:
            if fault not in earlier:
                raise Refusal(f"{fault[0].upper()}{fault[1:]}. Nothing was changed.")
    return sheet
