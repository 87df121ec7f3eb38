"""`/undo`, and voiding a roll."""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card
from bot.cards.changes import blocked, reversal_lines, undo_card
from bot.play.audience import everyone, the_caller
from bot.play.campaign import undo as taking_back
from bot.play.rolls import settling
from bot.play.transaction import Stale, Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.refusal import Refusal
from bot.store.entries import Entry
from bot.store.events import Text
from cogs import cards


class Undo(commands.Cog):
    @app_commands.command(description="Take back a change. It shows what will change first")
    @app_commands.describe(entry="Its number in /log; the latest if left out")
    async def undo(self, interaction: Interaction, entry: app_commands.Range[int, 1] | None = None) -> None:
        await answer(interaction, lambda tx: offer(tx, presses.AskToUndo(entry or 0)))


@contextmanager
def _naming_any_blocker() -> Iterator[None]:
    try:
        yield
    except taking_back.Blocked as error:
        raise Refusal(blocked(error.number, error.blocker, may_adjust=error.may_adjust)) from None


def _take_back(tx: Transaction, chain: list[Entry]) -> Card:
    before = taking_back.take_back(tx, chain)
    card = cards.change_card(tx)
    reversal = taking_back.reversal(tx, before, the_caller(tx) if card.private else everyone(tx))
    card.lines = [*card.lines, *reversal_lines(reversal)]
    return card


@handles(presses.AskToUndo)
@_naming_any_blocker()
def offer(tx: Transaction, press: presses.AskToUndo) -> Card:
    chain = taking_back.pick(tx, press.entry)
    view = taking_back.preview(tx, chain)
    return undo_card(view, presses.Undo(chain[0].number, view.terms))


@handles(presses.Undo)
@_naming_any_blocker()
def confirm(tx: Transaction, press: presses.Undo) -> Card:
    chain = taking_back.pick(tx, press.entry)
    if taking_back.terms(chain) != press.terms:
        raise Stale("That entry is not the one that was previewed, so nothing was undone. Use /undo again.")
    return _take_back(tx, chain)


@handles(presses.UndoByNumber)
@_naming_any_blocker()
def confirm_by_number(tx: Transaction, press: presses.UndoByNumber) -> Card:
    """Only an entry of the same age and channel can be the one that it previewed."""
    chain = taking_back.pick(tx, press.entry)
    if isinstance(chain[0].events[0], Text) and chain[0].channel == tx.caller.channel:
        return _take_back(tx, chain)
    return offer(tx, presses.AskToUndo(press.entry))


@handles(presses.Void)
@_naming_any_blocker()
def offer_void(tx: Transaction, press: presses.Void) -> Card:
    roll = settling.by_id(tx, press.roll)
    view = taking_back.preview(tx, taking_back.of_roll(tx, roll))
    return undo_card(view, presses.ConfirmVoid(roll.id, f"{tx.revision(roll)}/{view.terms}"))


@handles(presses.ConfirmVoid)
@_naming_any_blocker()
def confirm_void(tx: Transaction, press: presses.ConfirmVoid) -> Card:
    roll = settling.by_id(tx, press.roll)
    chain = taking_back.of_roll(tx, roll)
    revision, _, terms = press.revision.partition("/")
    tx.expect(roll, revision)
    if terms and terms != taking_back.terms(chain):
        raise Stale("That roll has moved on since the preview, so nothing was undone. Tap Void again.")
    return _take_back(tx, chain)
