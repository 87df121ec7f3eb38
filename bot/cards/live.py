"""Draws a self-updating card by its name. One whose subject is over comes back without `live`."""

from bot.cards.call import call_card
from bot.cards.card import Card
from bot.cards.party import party_card
from bot.cards.tracker import tracker_card
from bot.play.campaign.posts import BOARD, TRACKER
from bot.play.transaction import Transaction
from bot.store.records import Call


def draw(tx: Transaction, name: str) -> Card:
    if name == TRACKER:
        return tracker_card(tx)
    if name == BOARD:
        return party_card(tx)
    call = tx.get(Call, name)
    return call_card(tx, call) if call else Card("This call was taken back.")
