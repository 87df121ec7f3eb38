"""`/log`."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card
from bot.cards.log import PAGE, dice_card, file_card, page_card, search_card
from bot.play.campaign import history
from bot.play.characters import cast
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer, InWorker, from_log
from cogs import options


class Log(commands.Cog):
    @app_commands.command(description="Read, search or download the table's record, and check its dice")
    @app_commands.describe(character="Only entries about this character", find="Words to look for")
    @app_commands.autocomplete(character=options.any_character)
    async def log(
        self, interaction: Interaction, character: options.Who = "", find: options.Name = ""
    ) -> None:
        def work(tx: Transaction) -> Answer:
            key = character and cast.find(tx, character).id
            return search(tx, presses.SearchLog(key, 0, find)) if find else page(tx, presses.LogPage(key))

        await answer(interaction, work)


@handles(presses.SearchLog)
def search(tx: Transaction, press: presses.SearchLog) -> Answer:
    job = partial(search_card, character=press.character, text=press.text)
    return from_log(tx, history.reading(tx, press.character, press.before), job, lambda _, card: card)


@handles(presses.LogPage)
def page(tx: Transaction, press: presses.LogPage) -> Card | InWorker:
    reading = history.reading(tx, press.character, press.before)
    near = history.page(tx, reading, PAGE + 1)
    return (
        InWorker(partial(page_card, reading, press.character))
        if near is None
        else page_card(near, press.character)
    )


@handles(presses.LogFile)
def download(tx: Transaction, press: presses.LogFile) -> InWorker:
    tx.store.flush()
    return InWorker(
        partial(file_card, history.reading(tx, press.character, press.before), press.character, press.kind)
    )


@handles(presses.CheckDice)
def check_dice(tx: Transaction, press: presses.CheckDice) -> Answer:
    return from_log(tx, history.reading(tx, press.character, None), dice_card, lambda _, card: card)
