"""The buttons that only Drifter's cards have."""

from bot.cards import presses as shared
from bot.cards.card import Card, Form
from bot.cards.drifter import presses
from bot.cards.drifter.roll import amend_form, helper_card
from bot.cards.drifter.tracker import mix_form
from bot.play.characters import cast
from bot.play.drifter import board, boosts, fights, hits
from bot.play.drifter.sheets import sheet_of
from bot.play.drifter.tracker import WALK
from bot.play.rolls import settling
from bot.play.scenes import encounters
from bot.play.transaction import Stale, Transaction
from bot.replies.router import handles
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.request import MOST_COST, move_request, save_request
from bot.rules.drifter.roll import Outcome
from bot.rules.words import read_number
from bot.store.records import Character, Intent, Roll
from cogs import cards, rolls
from cogs.encounter import attempt, on_tracker


@rolls.spends(presses.BoostTo)
def boost_to(tx: Transaction, press: presses.BoostTo, roll: Roll, roller: Character) -> Roll:
    return boosts.spend(tx, roll, roller, Outcome(press.outcome), quoted=press.quote[1:])


@rolls.spends(presses.AddHealing)
def add_healing(tx: Transaction, _: presses.AddHealing, roll: Roll, roller: Character) -> Roll:
    return boosts.add_healing(tx, roll, roller)


@rolls.spends(presses.Lower)
def lower(tx: Transaction, _: presses.Lower, roll: Roll, __: Character) -> Roll:
    return boosts.lower(tx, roll)


@handles(presses.OfferHelp, presses.HelpTo)
def help_with(tx: Transaction, press: shared.OnRoll) -> Card:
    """The helper has a private card of their own. The roll's cards follow it."""
    roll = settling.by_id(tx, press.roll)
    ally = boosts.helper(tx, roll)
    try:
        rolls.require_current(tx, roll, press.revision if isinstance(press, presses.HelpTo) else None)
        if isinstance(press, presses.HelpTo):
            roll = boosts.spend(tx, roll, ally, Outcome(press.outcome), quoted=press.quote[1:])
    except Stale as stale:
        return cards.unspent(helper_card(boosts.helping(tx, roll)), stale)
    card = helper_card(boosts.helping(tx, roll))
    card.fresh = isinstance(press, presses.OfferHelp)
    return card


@handles(presses.StayConscious)
def stay_conscious(tx: Transaction, press: presses.StayConscious) -> Card:
    roll = settling.by_id(tx, press.roll)
    roller = rolls.roller_of(tx, roll)
    if not sheet_of(roller).owes_save:
        return cards.unspent(cards.home_card(tx, roll, press.home), Stale("That save was already made."))
    return rolls.act(tx, Intent(request=save_request(press.skill, tx.settings.drifter), character=roller.id))


@handles(presses.AskCost)
def ask_cost(tx: Transaction, press: presses.AskCost) -> Form:
    return amend_form(press, boosts.amendable_cost(tx, settling.by_id(tx, press.roll)).cost)


@handles(presses.Amend)
def amend(tx: Transaction, press: presses.Amend) -> Card:
    roll = boosts.amend(tx, settling.by_id(tx, press.roll), read_number(press.cost, "the cost", 0, MOST_COST))
    return cards.home_card(tx, roll, shared.OWN if press.home == shared.UNFOLDED else press.home)


@on_tracker(presses.Step)
def step(tx: Transaction, press: presses.Step) -> Card | None:
    character = encounters.acting(tx)
    if not board.current(tx).fighters[character.id].steps:
        return attempt(tx, character, move_request(WALK, tx.settings.drifter, press.tile))
    fights.step(tx, character, press.tile)
    return None


@on_tracker(presses.FoeAttack)
def foe_attack(tx: Transaction, press: presses.FoeAttack) -> Card | None:
    call = fights.attack(tx, press.foe, press.number, cast.by_id(tx, press.target))
    return cards.new_call_card(tx, call) if call else None


@on_tracker(presses.FoeMove)
def foe_move(tx: Transaction, press: presses.FoeMove) -> None:
    fights.move_foes(tx, press.foe, press.tile)


@on_tracker(presses.LandHit)
def land_hit(tx: Transaction, _: presses.LandHit) -> None:
    hits.take(tx, own=False)


@on_tracker(presses.TakeOwnHit)
def take_own_hit(tx: Transaction, _: presses.TakeOwnHit) -> None:
    hits.take(tx, own=True)


@on_tracker(presses.AskMix)
def ask_mix(tx: Transaction, press: presses.AskMix) -> Form:
    return mix_form(hits.next_hit(tx), press.revision)


@on_tracker(presses.LandMix)
def land_mix(tx: Transaction, press: presses.LandMix) -> None:
    health, energy = (
        read_number(press.health, "health damage", 0, 99),
        read_number(press.energy, "energy damage", 0, 99),
    )
    hits.land(
        tx, read_number(press.level, "the level", 1, len(BOOK.retaliation)), Mix(health=health, energy=energy)
    )


@on_tracker(presses.React)
def react(tx: Transaction, press: presses.React) -> Card | None:
    return attempt(tx, hits.reactor(tx, press.move), move_request(press.move, tx.settings.drifter))
