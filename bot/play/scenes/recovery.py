"""Recovery and the passing of time, for everyone at the table."""

from bot.play.characters import cast as characters
from bot.play.characters.edits import change_sheet
from bot.play.figures import differences
from bot.play.rolls import settling as rolls
from bot.play.transaction import Transaction
from bot.rules.drifter import condition
from bot.rules.journey import effects
from bot.rules.journey.advance import rank_prices
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.sheet import JourneySheet
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.store.records import Character


def _recover(tx: Transaction, character: Character, sheet: Sheet) -> None:
    if sheet == character.sheet:
        return
    if character.owner and differences(character.sheet, sheet, tx.settings):
        change_sheet(tx, character, sheet)
    else:
        characters.with_sheet(tx, character, sheet)


def new_scene(tx: Transaction, name: str = "") -> None:
    tx.require_narrator("start a scene")
    tx.tell(f"A new scene: {name}." if name else "A new scene.")
    rolls.close_all(tx)
    for character in characters.living(tx):
        if character.sheet.game == "drifter":
            _recover(tx, character, condition.new_scene(character.sheet, tx.settings.drifter))


def rest(tx: Transaction) -> None:
    tx.require_narrator("call a rest")
    respite = tx.party.respite
    tx.tell("The party rests, in a Safe Respite." if respite else "The party rests.")
    rolls.close_all(tx)
    if respite:
        tx.put(tx.party.but(respite=False))
    for character in characters.living(tx):
        sheet = character.sheet
        if sheet.game == "drifter":
            _recover(tx, character, condition.rest(sheet, respite))
        else:
            _recover(tx, character, effects.rest(sheet, tx.settings.journey))


def cycle(tx: Transaction) -> None:
    tx.require_narrator("end a cycle")
    house = tx.settings.journey
    if not any(each.sheet.game == "journey" for each in characters.living(tx)):
        raise Refusal("Cycles decay Journey skills, and this table has no Journey character.")
    tx.tell(f"A cycle of {house['cycle_days']} days ends.")
    rolls.close_all(tx)
    for character in characters.living(tx):
        if character.sheet.game == "journey":
            sheet, report = effects.cycle(character.sheet, house)
            if report:
                characters.with_sheet(tx, character, sheet)
            if character.owner:
                for line in [_decay(sheet, each, house) for each in report] or ["nothing is at risk"]:
                    tx.tell(f"{character.name}: {line}.")


def _decay(sheet: JourneySheet, decay: effects.Decay, house: JourneyHouse) -> str:
    key, before, after = decay
    if after.rank < before.rank:
        still = ", and is still at risk" if effects.at_risk(sheet, key, house) else ""
        return f"{title(key)} decayed, {before.pool} → {after.pool}{still}"
    marks = f"{after.marks} of {effects.marks_borne(sheet, house)} marks"
    return (
        f"{title(key)} is at risk, with {marks}; {rank_prices(key, house)[0]} XP of its own would maintain it"
    )


def close_rolls(tx: Transaction) -> None:
    tx.require_narrator("close everyone's rolls")
    tx.tell("All open rolls are closed.")
    rolls.close_all(tx)
