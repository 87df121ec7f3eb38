"""`/undo`, and voiding a roll."""

from discord import Interaction, app_commands

from bot.cards.card import Card
from bot.cards.log import undo_card
from bot.cards.question import change_card
from bot.cards.text import clip, escape
from bot.cards.tracker import tracker_card
from bot.play.campaign import undo as taking_back
from bot.play.rolls import settling as rolls
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.store.entries import Entry
from bot.store.records import Roll


@press("undo")
def offer(tx: Transaction, number: str) -> Card:
    chain = taking_back.pick(tx, int(number or 0))
    return undo_card(chain, taking_back.preview(tx, chain), "undo-now", chain[0].number)


def offer_void(tx: Transaction, roll: Roll) -> Card:
    chain = taking_back.of_roll(tx, roll)
    return undo_card(chain, taking_back.preview(tx, chain), "void-now", roll.id, tx.revision(roll))


def _take_back(tx: Transaction, chain: list[Entry]) -> Card:
    running = tx.encounter
    effects = taking_back.take_back(tx, chain)
    card = change_card(tx)
    if tx.encounter and not running:
        card.announcement = tracker_card(tx, ping=True)
    card.lines = [*card.lines, *(escape(clip(line, 400)) for line in effects)]
    return card


@press("undo-now")
def confirm(tx: Transaction, number: str) -> Card:
    return _take_back(tx, taking_back.pick(tx, int(number)))


@press("void-now")
def confirm_void(tx: Transaction, key: str, revision: str) -> Card:
    roll = rolls.by_id(tx, key)
    chain = taking_back.of_roll(tx, roll)
    tx.expect(roll, revision)
    return _take_back(tx, chain)


@app_commands.command(description="Take back a change. It shows what will change first")
@app_commands.describe(entry="Its number in /log; the latest if left out")
async def undo(interaction: Interaction, entry: app_commands.Range[int, 1] | None = None) -> None:
    await answer(interaction, lambda tx: offer(tx, str(entry or "")))
