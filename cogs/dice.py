"""`/roll` and `/odds`."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Button, Card
from bot.cards.dice.roll import odds_card, roll_card
from bot.cards.games import presenter
from bot.play.characters import cast
from bot.play.rolls import free_dice, previews
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer, InThread, InWorker
from bot.rules.dice.notation import parse
from bot.rules.dice.workload import check_size, estimate
from bot.store.records import Intent
from cogs import options
from cogs.answers import does

Notation = app_commands.Range[str, 1, 500]
# Odds of dice that are estimated at up to this many microseconds take about as long as their chart.
_QUICK = 10_000


class Dice(commands.Cog):
    @app_commands.command(description="Roll any dice")
    @app_commands.describe(
        dice="d20+5 · 4d6kh3 · 6x 3d6! · 2d6 # a comment", secret="Only you and the narrator's /log see it"
    )
    async def roll(self, interaction: Interaction, dice: Notation, *, secret: bool = False) -> None:
        await answer(interaction, lambda tx: throw(tx, Intent(verb="dice", text=dice, secret=secret)))

    @app_commands.command(description="Exact chances of an action or of any dice")
    @app_commands.describe(
        request="lift, cost 2 · open lock, tn 9 · melee vs d8+2 · 4d6kh3", character=options.WHOSE
    )
    @app_commands.autocomplete(request=options.request, character=options.own_character)
    async def odds(self, interaction: Interaction, request: Notation, character: options.Who = "") -> None:
        await answer(
            interaction, lambda tx: work_out_odds(tx, Intent(verb="odds", text=request, character=character))
        )


@does("dice")
def throw(tx: Transaction, intent: Intent) -> Card:
    secret = free_dice.hides(intent.text) or intent.secret
    card = roll_card(tx.caller.name, free_dice.throw(tx, intent.text, secret=secret))
    card.rows = [[Button("Again", presses.RollAgain(tx.number))]]
    card.private, card.fresh = secret, True
    return card


@handles(presses.RollAgain)
def again(tx: Transaction, press: presses.RollAgain) -> Answer:
    text, secret = free_dice.earlier(tx, press.entry)
    return throw(tx, Intent(verb="dice", text=text, secret=secret))


@does("odds")
def work_out_odds(tx: Transaction, intent: Intent) -> Answer:
    if free_dice.looks_like_dice(intent.text):
        notation = parse(intent.text)
        check_size(notation)
        return (InThread if estimate(notation) <= _QUICK else InWorker)(partial(odds_card, notation))
    character = cast.chosen(tx, intent.character)
    return InThread(partial(presenter(character.sheet.game).odds_card, previews.odds(tx, character, intent)))
