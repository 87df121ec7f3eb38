"""`/log`."""

from functools import partial
from itertools import islice

from discord import Interaction, app_commands

from bot.cards.card import Card
from bot.cards.log import PAGE, Reading, dice_card, file_card, page_card
from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.replies.work import InWorker
from bot.store import log as stored
from cogs import options

# A page is looked for this far back on the event loop. One that is sparser is left to the worker.
NEAR = 1000


def _reading(tx: Transaction, character: str, before: str) -> Reading:
    start = int(before or tx.number)
    return Reading(tx.store.path, tx.table, tx.caller.guild, tx.member, tx.narrator, character, start)


@press("log")
def page(tx: Transaction, character: str, before: str) -> Card | InWorker:
    reading = _reading(tx, character, before)
    near = list(islice(stored.recent(tx.store, tx.table, reading.before, NEAR, character), PAGE + 1))
    if len(near) > PAGE or reading.before <= NEAR:
        return page_card(reading, near)
    return InWorker(partial(page_card, reading))


@press("log-file")
def download(tx: Transaction, character: str, before: str, kind: str) -> InWorker:
    tx.store.flush()
    return InWorker(partial(file_card, _reading(tx, character, before), kind))


@press("log-dice")
def dice(tx: Transaction, character: str) -> InWorker:
    return InWorker(partial(dice_card, _reading(tx, character, "")))


@app_commands.command(description="Read or download the table's record, and check its dice")
@app_commands.describe(character="Only entries about this character")
@app_commands.autocomplete(character=options.any_character)
async def log(interaction: Interaction, character: str = "") -> None:
    await answer(interaction, lambda tx: page(tx, character and characters.find(tx, character).id, ""))
