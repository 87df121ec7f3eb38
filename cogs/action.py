"""`/action`."""

from discord import Interaction, app_commands

from bot.cards.card import Card
from bot.cards.question import question_card
from bot.cards.roll import new_roll_card
from bot.play.rolls import actions
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.store.records import Intent, Question, Roll
from cogs import options


def outcome_card(tx: Transaction, outcome: Roll | Question) -> Card:
    return new_roll_card(tx, outcome) if isinstance(outcome, Roll) else question_card(outcome)


def act(tx: Transaction, intent: Intent) -> Card:
    return outcome_card(tx, actions.attempt(tx, intent))


@app_commands.command(description="Attempt an action, check or save")
@app_commands.describe(request="lift, vigor, cost 2 · reflex save · open lock, tn 9", character=options.WHOSE)
@app_commands.autocomplete(request=options.request, character=options.own_character)
async def action(interaction: Interaction, request: options.Line, character: str = "") -> None:
    await answer(interaction, lambda tx: act(tx, Intent(text=request, character=character)))


@press("sheet-roll")
def roll_from_sheet(tx: Transaction, character: str, text: str) -> Card:
    return act(tx, Intent(text=text, character=character))


@press("try")
def try_example(tx: Transaction, text: str) -> Card:
    return act(tx, Intent(text=text))
