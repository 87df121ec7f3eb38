"""Spending luck points on an open Journey check."""

from bot.play.characters import cast as characters
from bot.play.figures import gauge
from bot.play.journey.rolls import sheet_of
from bot.play.sight import tell_roll
from bot.play.transaction import Transaction
from bot.rules.journey import effects
from bot.rules.journey.roll import JourneyRoll
from bot.rules.refusal import Refusal
from bot.rules.wording import counted
from bot.store.records import Character, Roll

MOST_LUCK_DICE = 30


def check(tx: Transaction, roll: Roll, roller: Character, points: int) -> JourneyRoll:
    house, sheet = tx.settings.journey, sheet_of(roller)
    if roll.result.game != "journey" or roll.result.request.take:
        raise Refusal("Luck follows a roll, and nothing was rolled.")
    if points < 1:
        raise Refusal("Spend 1 luck point or more.")
    if points > effects.left(sheet, "luck", house):
        raise Refusal(
            f"{roller.name} has {gauge(sheet, 'luck', house)}, too little for {points}. A rest refills it."
        )
    return roll.result


def _spend(tx: Transaction, roll: Roll, roller: Character, points: int) -> JourneyRoll:
    result = check(tx, roll, roller, points)
    characters.with_sheet(tx, roller, effects.gain(sheet_of(roller), "luck", -points, tx.settings.journey))
    return result


def add_dice(tx: Transaction, roll: Roll, roller: Character, points: int) -> Roll:
    result = _spend(tx, roll, roller, points)
    if len(result.luck) + points > MOST_LUCK_DICE:
        raise Refusal(f"One roll takes {MOST_LUCK_DICE} luck dice at most.")
    roll = tx.put(roll.but(result=result.lucky(points, tx.settings.journey["luck_die"], tx)))
    tell_roll(tx, roll, f"; spent {counted(points, 'luck point')}")
    return roll


def reroll(tx: Transaction, roll: Roll, roller: Character) -> Roll:
    points = tx.settings.journey["luck_reroll"]
    roll = tx.put(roll.but(result=_spend(tx, roll, roller, points).rerolled(tx)))
    tell_roll(tx, roll, f"; rerolled for {counted(points, 'luck point')}")
    return roll


def defender(tx: Transaction, roll: Roll) -> Character | None:
    """The player's character whom this roll is beating, if they have luck to spend against it."""
    result = roll.result
    if result.game != "journey" or not result.opposition or roll.hidden or not result.success:
        return None
    target = tx.get(Character, result.request.target)
    if not target or not target.owner or target.deleted or len(result.opposition.luck) >= MOST_LUCK_DICE:
        return None
    return target if effects.left(sheet_of(target), "luck", tx.settings.journey) else None


def defend(tx: Transaction, roll: Roll, target: Character) -> Roll:
    result, house = roll.result, tx.settings.journey
    if result.game != "journey" or not result.opposition or not defender(tx, roll):
        raise Refusal(f"{target.name} has no luck left, or no need of it.")
    characters.with_sheet(tx, target, effects.gain(sheet_of(target), "luck", -1, house))
    die = (house["luck_die"], tx.randint(1, house["luck_die"]))
    opposition = result.opposition.but(luck=(*result.opposition.luck, die))
    roll = tx.put(roll.but(result=result.but(opposition=opposition)))
    tell_roll(tx, roll, f"; {target.name} spent a luck point to defend")
    return roll
