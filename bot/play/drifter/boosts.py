"""Changing an open Drifter roll: boosts, rerolls, the Healing knack, a lowered outcome and a wrong cost."""

from bot.play.characters import cast as characters
from bot.play.characters.edits import move_points
from bot.play.drifter.rolls import fight_of, save_fight, sheet_of
from bot.play.figures import energy
from bot.play.rolls import settling as rolls
from bot.play.sight import tell_roll
from bot.play.transaction import Transaction
from bot.rules.drifter import condition
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.roll import DrifterRoll, Outcome, boost_rate, can_help, has_free_reroll
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.store.records import Character, Roll


def result_of(roll: Roll) -> DrifterRoll:
    if roll.result.game != "drifter":
        raise Refusal("That is for Drifter rolls only.")
    return roll.result


def affordable_boosts(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll) -> dict[Outcome, int]:
    rate = boost_rate(sheet, result, tx.settings.drifter)
    cheapest = result.cheapest_boosts(rate) if rate else {}
    return {outcome: spent for outcome, spent in cheapest.items() if spent <= sheet.energy}


def reroll_price(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll) -> int | None:
    """In Intervention Points, or None if the roll has had its rerolls."""
    house = tx.settings.drifter
    if len(result.dice) > house["rerolls_per_roll"]:
        return None
    return 0 if has_free_reroll(sheet, result, house) else 1


def helper(tx: Transaction, roll: Roll) -> Character:
    """The caller's character, if their class may boost this roll."""
    result = result_of(roll)
    ally = characters.active(tx, tx.member)
    if roll.hidden or not ally or ally.id == roll.character or ally.sheet.game != "drifter":
        raise Refusal(f"Only another Drifter character can help {roll.name}, and only on an open roll.")
    if not can_help(ally.sheet, result):
        calling = BOOK.disciplines[result.discipline].ally
        who = f"Only a conscious {title(calling)}" if calling else "No class"
        raise Refusal(f"{who} can boost an ally's {title(result.discipline)} roll.")
    return ally


def _store(tx: Transaction, roll: Roll, result: DrifterRoll, doing: str) -> Roll:
    roller = characters.by_id(tx, roll.character)
    characters.with_sheet(tx, roller, condition.after_save(sheet_of(roller), result))
    roll = tx.put(roll.but(result=result))
    tell_roll(tx, roll, doing)
    return roll


def boost(tx: Transaction, roll: Roll, booster: Character, amount: int | Outcome) -> Roll:
    """Spend an amount of energy, or the least that reaches an outcome."""
    result, sheet = result_of(roll), sheet_of(booster)
    rate = boost_rate(sheet, result, tx.settings.drifter)
    if sheet.unconscious and not result.stay_conscious:
        raise Refusal(f"{booster.name} is unconscious, and cannot boost.")
    if not rate:
        score, least = (
            title(BOOK.abilities[result.request.ability]),
            tx.settings.drifter["least_boost_score"],
        )
        raise Refusal(f"{booster.name} needs {score} {least} or more to boost this roll (house rule).")
    spent = result.cheapest_boosts(rate).get(amount, 0) if isinstance(amount, Outcome) else amount
    if spent < 1:
        raise Refusal("A boost spends 1 energy or more. To get energy back, use /undo.")
    if spent > sheet.energy:
        advice = f"Boost {sheet.energy} or less" if sheet.energy > 0 else "Keep the roll"
        raise Refusal(f"{booster.name} has {energy(sheet)}, too little to boost {spent}. {advice}.")
    characters.with_sheet(tx, booster, sheet.but(energy=sheet.energy - spent))
    ally = booster.name if booster.id != roll.character else ""
    doing = f"; {ally or roll.name} boosted for {spent} energy"
    return _store(tx, roll, result.boosted(spent, rate, ally), doing)


def reroll(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    result, sheet = result_of(roll), sheet_of(roller)
    price = reroll_price(tx, sheet, result)
    if price is None:
        raise Refusal("This roll has had all the rerolls that the table allows (house rule).")
    if price:
        move_points(tx, -price)
    else:
        characters.with_sheet(tx, roller, sheet.but(rerolls_used=sheet.rerolls_used + 1))
    paid = "for an Intervention Point" if price else "free, as a specialization"
    return _store(tx, roll, result.thrown(tx), f"; rerolled {paid}")


def add_healing(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    result, sheet = result_of(roll), sheet_of(roller)
    if result.request.skill != "heal" or not sheet.healing_left:
        raise Refusal("The Healing knack has no points for this roll. They refill each scene.")
    characters.with_sheet(tx, roller, sheet.but(healing_used=sheet.healing_used + 1))
    return _store(tx, roll, result.but(healing=result.healing + 1), "; +1 from the Healing knack")


def lower(tx: Transaction, roll: Roll) -> Roll:
    result = result_of(roll)
    if result.outcome is Outcome.JUDGMENT:
        raise Refusal("Judgment is already the lowest outcome.")
    return rolls.close(tx, _store(tx, roll, result.but(lowered=True), "; lowered by choice"))


def can_amend(tx: Transaction, roll: Roll) -> bool:
    """Once an outcome has done something to the table, only undoing it can change the roll."""
    return bool(result_of(roll).price) and not roll.void and (rolls.is_open(tx, roll) or not roll.aftermath)


def amend(tx: Transaction, roll: Roll, cost: int) -> Roll:
    """Keep the die, and settle the difference."""
    result, roller = result_of(roll), characters.chosen(tx, roll.character)
    if not result.price or not can_amend(tx, roll):
        raise Refusal("That roll has no cost, or its result is already applied. Try /undo or /adjust.")
    if roll.call or not rolls.is_open(tx, roll):
        tx.require_narrator("amend a cost that they called, or a closed roll's")
    old, new = result.price, result.price.but(cost=cost)
    sheet, refund = sheet_of(roller), old.pay - new.pay
    if refund >= 0:
        sheet = condition.gain_energy(sheet, refund)
    else:
        sheet = sheet.but(energy=sheet.energy + refund, owes_save=sheet.energy + refund < 0)
    characters.with_sheet(tx, roller, sheet)
    fight, encounter = fight_of(tx, roller.id), tx.encounter
    if fight and encounter and (encounter.key, fight.round) == (roll.encounter, roll.round):
        used = fight.fighters[roller.id].used
        used = used.but(discount=used.discount + new.discount - old.discount)
        save_fight(tx, fight.with_fighter(roller.id, used=used))
    doing = f"; cost amended from {old.cost} to {cost}, so {new.pay} energy is paid instead of {old.pay}"
    return _store(tx, roll, result.but(price=new), doing)
