"""`/rules`, `/help` and `/privacy`."""

from functools import partial

from discord import Interaction, app_commands

from bot.cards import guide, rulebook
from bot.cards.card import Card, notice
from bot.cards.characters import confirmation
from bot.play.campaign import privacy as own_data
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.replies.work import InWorker
from bot.rules.typed import fold
from bot.rules.values import title
from bot.rules.wording import counted
from cogs import options


@options.suggesting
def _topics(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    wanted = fold(typed)
    found = sorted(
        (key for key in rulebook.topics(tx.settings) if wanted in key), key=lambda key: key.find(wanted)
    )
    return [(title(key), key) for key in found[:25]]


@app_commands.command(description="A rule, skill, class or attribute in a few lines")
@app_commands.describe(topic="boosting · lift · warrior · wisdom")
@app_commands.autocomplete(topic=_topics)
async def rules(interaction: Interaction, topic: options.Line) -> None:
    await answer(interaction, lambda tx: rulebook.rules_card(tx.settings, topic))


@app_commands.command(name="help", description="How to make a first roll, or a first call")
async def get_help(interaction: Interaction) -> None:
    await answer(interaction, lambda _: guide.help_card())


@app_commands.command(description="See what is stored about you, and download or erase it")
async def privacy(interaction: Interaction) -> None:
    await answer(interaction, lambda _: guide.privacy_card())


@press("my-data")
def download(tx: Transaction) -> InWorker:
    return InWorker(partial(guide.data_card, tx.store.path, tx.member, own_data.holdings(tx)))


@press("forget-ask")
def ask_to_erase(_: Transaction) -> Card:
    question = "Erase all your characters, rolls and log entries, in every server? This cannot be undone."
    return confirmation(question, "Erase my data", "forget")


@press("forget")
def erase(tx: Transaction) -> Card:
    return notice(f"Your data is erased, including {counted(own_data.erase(tx), 'character')}.", fresh=False)
