"""The buttons that only Journey's cards have."""

from bot.cards.card import Card
from bot.cards.journey import presses
from bot.play.characters import cast
from bot.play.journey import luck, track
from bot.play.journey.rolls import accept_damage, result_of
from bot.play.rolls import settling
from bot.play.scenes import encounters
from bot.play.transaction import Transaction
from bot.replies.router import handles
from bot.store.records import Character, Roll
from cogs import cards, rolls
from cogs.encounter import on_tracker


@rolls.spends(presses.AddDice)
def add_dice(tx: Transaction, _: presses.AddDice, roll: Roll, roller: Character) -> Roll:
    return luck.spend(tx, roll, roller, tx.settings.journey["luck_reroll"])


@rolls.spends(presses.Defend, lambda tx, roll: cast.chosen(tx, result_of(roll).request.target))
def defend(tx: Transaction, _: presses.Defend, roll: Roll, target: Character) -> Roll:
    return luck.defend(tx, roll, target)


@handles(presses.AcceptDamage)
def accept(tx: Transaction, press: presses.AcceptDamage) -> Card:
    return cards.home_card(tx, accept_damage(tx, settling.by_id(tx, press.roll)), press.home)


@on_tracker(presses.TakeTime)
def take_time(tx: Transaction, press: presses.TakeTime) -> None:
    track.take_time(tx, encounters.acting(tx), press.length)
