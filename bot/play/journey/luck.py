"""Spending luck points on an open Journey check. Each spend has a check, which also decides its button."""

from collections.abc import Sequence

from bot.play.audience import Audience, Visibility
from bot.play.characters import sheets
from bot.play.journey.rolls import result_of
from bot.play.journey.sheets import sheet_of
from bot.play.rolls import settling
from bot.play.transaction import Transaction
from bot.rules.journey import effects
from bot.rules.journey.events import DamageOwed
from bot.rules.journey.roll import JourneyRoll
from bot.rules.refusal import Refusal
from bot.store.events import AnyEvent, Settled
from bot.store.records import Character, Roll
from bot.views.journey import RollDetail

MOST_LUCK_DICE = 30


def _luck(tx: Transaction, character: Character, audience: Audience | None = None) -> int:
    """To an audience from which it is concealed, they may have all of it."""
    known = audience is None or audience.knows_all_of(character)
    return (effects.left if known else effects.maximum)(sheet_of(character), "luck", tx.settings.journey)


def _may_answer(tx: Transaction, roll: Roll, audience: Audience) -> bool:
    target = tx.get(Character, result_of(roll).request.target)
    return bool(target and not target.deleted and not roll.void and audience.may_act_for(target))


def roll_detail(tx: Transaction, roll: Roll, audience: Audience, _: Sequence[AnyEvent]) -> RollDetail:
    result, house, roller = result_of(roll), tx.settings.journey, tx.get(Character, roll.character)
    if audience.sees(roll) < Visibility.ALL:
        result = result.but(request=result.request.but(tn=None))
    target = tx.get(Character, result.request.target)
    if not roller or not settling.is_open(tx, roll):
        # Nothing redraws a closed roll when its target comes or goes, so its public card ignores that.
        offered = _may_answer(tx, roll, audience) if audience.member else not roll.void
        return RollDetail(result, house, {roll.id: roll.owed} if roll.owed and offered else {})
    closed = [each for event in roll.preface if isinstance(event, Settled) for each in event.effects]
    earlier = [tx.get(Roll, each.roll) for each in closed if isinstance(each, DamageOwed)]
    owed = {each.id: each.owed for each in earlier if each and each.owed and _may_answer(tx, each, audience)}
    can_help = not result.success or result.harms == "ego" or bool(result.request.composite)
    luck = _luck(tx, roller, audience) if can_help and audience.may_act_for(roller) else 0
    return RollDetail(
        result,
        house,
        owed,
        luck=_luck(tx, roller, audience),
        lucky=luck > 0 and len(result.luck) < MOST_LUCK_DICE,
        rerollable=luck >= house["luck_reroll"] and not result.breakthrough,
        defender=target.name
        if target
        and _may_answer(tx, roll, audience)
        and _can_defend(roll, target, _luck(tx, target, audience))
        else "",
    )


def check(tx: Transaction, roll: Roll, roller: Character, points: int) -> JourneyRoll:
    if points < 1:
        raise Refusal("Spend 1 luck point or more.")
    if points > (left := _luck(tx, roller)):
        most = effects.maximum(sheet_of(roller), "luck", tx.settings.journey)
        raise Refusal(f"{roller.name} has Luck {left}/{most}, too little for {points}. A rest refills it.")
    return result_of(roll)


def _pay(tx: Transaction, roll: Roll, payer: Character, points: int) -> JourneyRoll:
    result = check(tx, roll, payer, points)
    sheets.save(tx, payer, effects.gain(sheet_of(payer), "luck", -points, tx.settings.journey))
    return result


def spend(tx: Transaction, roll: Roll, roller: Character, points: int) -> Roll:
    result = _pay(tx, roll, roller, points)
    if len(result.luck) + points > MOST_LUCK_DICE:
        raise Refusal(f"One roll takes {MOST_LUCK_DICE} luck dice at most.")
    lucky = result.lucky(points, tx.settings.journey["luck_die"], tx)
    return settling.record(tx, tx.put(roll.but(result=lucky)), "luck", points)


def reroll(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    points = tx.settings.journey["luck_reroll"]
    rerolled = _pay(tx, roll, roller, points).rerolled(tx)
    return settling.record(tx, tx.put(roll.but(result=rerolled)), "luck reroll", points)


def _can_defend(roll: Roll, target: Character, luck: int) -> bool:
    """A player's character whom this roll is beating can spend luck against it."""
    result = result_of(roll)
    has_room = bool(result.opposition and len(result.opposition.luck) < MOST_LUCK_DICE)
    return has_room and bool(result.success and target.owner and luck) and not roll.hidden


def defend(tx: Transaction, roll: Roll, target: Character) -> Roll:
    result, sides = result_of(roll), tx.settings.journey["luck_die"]
    if not result.opposition or not _can_defend(roll, target, _luck(tx, target)):
        raise Refusal(f"{target.name} has no luck left, or no need of it.")
    _pay(tx, roll, target, 1)
    opposition = result.opposition.but(luck=(*result.opposition.luck, (sides, tx.randint(1, sides))))
    return settling.record(
        tx, tx.put(roll.but(result=result.but(opposition=opposition))), "defended", by=target.name
    )
