"""Changing an open Drifter roll. Each change has a check, which is also what decides its button."""

import math
from collections.abc import Sequence
from itertools import islice

from bot.play.audience import Audience, everyone
from bot.play.characters import cast, edits, sheets
from bot.play.drifter.board import fight_of
from bot.play.drifter.rolls import result_of
from bot.play.drifter.sheets import SPENT, sheet_of
from bot.play.rolls import calls, settling, showing
from bot.play.scenes import clock
from bot.play.transaction import Stale, Transaction
from bot.rules.drifter import condition
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.cost import Price
from bot.rules.drifter.events import Threatened
from bot.rules.drifter.roll import DrifterRoll, Outcome, boost_rate, can_help, has_free_reroll
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import number
from bot.store.events import AnyEvent, Step
from bot.store.records import Character, Roll
from bot.views.characters import Gauge
from bot.views.drifter import HelpView, RollDetail


def _is_able(sheet: DrifterSheet, result: DrifterRoll) -> bool:
    """Only the save that knocked them out can be bettered by someone unconscious, and not at 0 Health."""
    return not sheet.unconscious or (result.stay_conscious and sheet.health > 0)


def _require_able(character: Character, result: DrifterRoll) -> DrifterSheet:
    if not _is_able(sheet := sheet_of(character), result):
        raise Refusal(f"{character.name} is unconscious, and cannot change the roll. Nothing is spent.")
    return sheet


def _boosts(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll, energy: float) -> dict[Outcome, int]:
    rate = boost_rate(sheet, result, tx.settings.drifter)
    cheapest = result.cheapest_boosts(rate) if rate and _is_able(sheet, result) else {}
    return {outcome: spent for outcome, spent in cheapest.items() if spent <= energy}


def _reroll_price(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll) -> int | None:
    """In Intervention Points, or None if the roll has had its rerolls."""
    house = tx.settings.drifter
    if len(result.dice) > house["rerolls_per_roll"]:
        return None
    return 0 if has_free_reroll(sheet, result, house) else 1


def _healing_left(sheet: DrifterSheet, result: DrifterRoll) -> int:
    return sheet.healing_left if result.request.skill == "heal" else 0


def _may_amend(tx: Transaction, roll: Roll, *, narrator: bool) -> bool:
    """Once an outcome has done something to the table, only undoing it can change the roll."""
    is_open = settling.is_open(tx, roll)
    if not result_of(roll).price or roll.void or (roll.aftermath and not is_open):
        return False
    return narrator or (is_open and not roll.call)


def _has_helper(tx: Transaction, roll: Roll, result: DrifterRoll) -> bool:
    """An ally whose energy is concealed counts, since leaving them out would say how much they have."""
    if roll.hidden or not (calling := BOOK.disciplines[result.discipline].ally):
        return False
    able = (
        each
        for each in tx.all(Character)
        if isinstance(each.sheet, DrifterSheet)
        and each.sheet.calling == calling
        and can_help(each.sheet, result)
        and each.owner
        and each.id != roll.character
        if _boosts(tx, each.sheet, result, math.inf if each.concealed else each.sheet.energy)
    )
    return any(cast.active(tx, each.owner) is each for each in islice(able, cast.MOST_AT_ONCE))


def roll_detail(tx: Transaction, roll: Roll, audience: Audience, if_kept: Sequence[AnyEvent]) -> RollDetail:
    result, house, roller = result_of(roll), tx.settings.drifter, tx.get(Character, roll.character)
    if roller is None or roller.deleted or roll.void:
        return RollDetail(result, house)
    sheet, is_open, may_act = sheet_of(roller), roller.open_roll == roll.id, audience.may_act_for(roller)
    owes_save = sheet.owes_save and not sheet.unconscious and (is_open or roller.last_roll == roll.id)
    amendable = may_act and _may_amend(tx, roll, narrator=audience.narrator)
    if not is_open:
        return RollDetail(result, house, owes_save=owes_save and may_act, amendable=amendable)
    # A save that is spared its hit has nothing left to win.
    spared = not result.request.move and any(
        isinstance(each, Threatened) and each.spared_by for each in if_kept
    )
    outcome = result.outcome
    can_better = outcome is not Outcome.FORTUNE and not spared
    able, exact = may_act and _is_able(sheet, result), audience.knows_all_of(roller)
    energy = sheet.energy if exact or sheet.owes_save else math.inf
    price = _reroll_price(tx, sheet, result) if able and can_better else None
    return RollDetail(
        result,
        house,
        owes_save=owes_save and may_act,
        amendable=amendable,
        boosts=_boosts(tx, sheet, result, energy) if able and can_better else {},
        boostable=able and energy > 0 and bool(boost_rate(sheet, result, house)),
        reroll=(price, tx.party.points) if price is not None and price <= tx.party.points else None,
        healing_left=_healing_left(sheet, result) if able and can_better else 0,
        helpable=can_better and _has_helper(tx, roll, result),
        lowerable=may_act and bool(outcome),
        components_left=sheet.components if roller.owner or exact else None,
    )


def helper(tx: Transaction, roll: Roll) -> Character:
    """The caller's character, if their class may boost this roll."""
    result, ally = result_of(roll), cast.active(tx, tx.member)
    if roll.hidden or not ally or ally.id == roll.character or not isinstance(ally.sheet, DrifterSheet):
        raise Refusal(f"Only another Drifter character can help {roll.name}, and only on an open roll.")
    if ally.cast != cast.by_id(tx, roll.character).cast:
        raise Refusal(f"{ally.name} is not where {roll.name} is, and cannot help.")
    if not can_help(ally.sheet, result):
        calling = BOOK.disciplines[result.discipline].ally
        who = f"Only a conscious {title(calling)}" if calling else "No class"
        raise Refusal(f"{who} can boost an ally's {title(result.discipline)} roll.")
    return ally


def helping(tx: Transaction, roll: Roll) -> HelpView:
    ally = helper(tx, roll)
    sheet = sheet_of(ally)
    boosts = _boosts(tx, sheet, result_of(roll), sheet.energy) if settling.is_open(tx, roll) else {}
    return HelpView(
        showing.roll(tx, roll, everyone(tx)), ally.name, Gauge(SPENT, sheet.energy, sheet.max_energy), boosts
    )


def _store(tx: Transaction, roll: Roll, result: DrifterRoll, step: Step, *amounts: int, by: str = "") -> Roll:
    changed = settling.record(tx, tx.put(roll.but(result=result)), step, *amounts, by=by)
    if result.stay_conscious:
        roller = cast.by_id(tx, roll.character)
        sheets.save(tx, roller, condition.after_change(sheet_of(roller), result_of(roll), result))
    return changed


def spend(
    tx: Transaction, roll: Roll, booster: Character, amount: int | Outcome, *, quoted: str = ""
) -> Roll:
    """Spend an amount of energy, or the least that reaches an outcome if that is still what was quoted."""
    result, house = result_of(roll), tx.settings.drifter
    sheet = _require_able(booster, result)
    if not (rate := boost_rate(sheet, result, house)):
        score = title(BOOK.abilities[result.request.ability])
        raise Refusal(
            f"{booster.name} needs {score} {house['least_boost_score']} or more to boost this roll "
            "(house rule)."
        )
    spent = result.cheapest_boosts(rate).get(amount, 0) if isinstance(amount, Outcome) else amount
    if quoted and quoted != str(spent):
        raise Stale("That boost's price has changed since the card was drawn, so nothing was spent.")
    if spent < 1:
        raise Refusal("A boost spends 1 energy or more. To get energy back, use /undo.")
    if spent > sheet.energy:
        advice = f"Boost {sheet.energy} or less" if sheet.energy > 0 else "Keep the roll"
        raise Refusal(
            f"{booster.name} has Energy {number(sheet.energy)}/{sheet.max_energy}, too little to boost "
            f"{spent}. {advice}."
        )
    booster = sheets.save(tx, booster, sheet.but(energy=sheet.energy - spent))
    ally = booster.name if booster.id != roll.character else ""
    if ally:
        calls.introduce(tx, booster)
    return _store(tx, roll, result.boosted(spent, rate, ally), "boosted", spent, by=ally)


def reroll(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    result = result_of(roll)
    sheet = _require_able(roller, result)
    price = _reroll_price(tx, sheet, result)
    if price is None:
        raise Refusal("This roll has had all the rerolls that the table allows (house rule).")
    if price:
        edits.move_points(tx, -price)
    else:
        sheets.save(tx, roller, sheet.but(rerolls_used=sheet.rerolls_used + 1))
    return _store(tx, roll, result.thrown(tx), "rerolled", price)


def add_healing(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    result = result_of(roll)
    sheet = _require_able(roller, result)
    if not _healing_left(sheet, result):
        raise Refusal("The Healing knack has no points for this roll. They refill each scene.")
    sheets.save(tx, roller, sheet.but(healing_used=sheet.healing_used + 1))
    return _store(tx, roll, result.but(healing=result.healing + 1), "healing")


def lower(tx: Transaction, roll: Roll) -> Roll:
    result = result_of(roll)
    if result.outcome is Outcome.JUDGMENT:
        raise Refusal("Judgment is already the lowest outcome.")
    return settling.close(tx, _store(tx, roll, result.but(lowered=True), "lowered"))


def amendable_cost(tx: Transaction, roll: Roll) -> Price:
    price = result_of(roll).price
    cast.chosen(tx, roll.character)
    if not price or not _may_amend(tx, roll, narrator=True):
        raise Refusal("That roll has no cost, or its result is already applied. Try /undo.")
    if not _may_amend(tx, roll, narrator=False):
        tx.require_narrator("amend a cost that they called, or a closed roll's")
    return price


def amend(tx: Transaction, roll: Roll, cost: int) -> Roll:
    """Keep the die, and settle the difference."""
    old, result, roller = amendable_cost(tx, roll), result_of(roll), cast.by_id(tx, roll.character)
    new = old.but(cost=cost)
    sheets.save(tx, roller, condition.refunded(sheet_of(roller), result, old.pay - new.pay))
    fight, encounter = fight_of(tx, roller.id), tx.encounter
    if fight and encounter and (encounter.key, fight.round) == (roll.encounter, roll.round):
        used = fight.fighters[roller.id].used
        clock.save(
            tx,
            fight.with_fighter(
                roller.id, used=used.but(discount=used.discount + new.discount - old.discount)
            ),
        )
    return _store(tx, roll, result.but(price=new), "amended", old.cost, cost, new.pay, old.pay)
