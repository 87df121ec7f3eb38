"""`/rules`, `/help` and `/privacy`."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import guide, presses, rulebook
from bot.cards.card import Card, notice
from bot.cards.question import confirmation
from bot.play.campaign import privacy as own_data
from bot.play.campaign import tables
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer, dispatcher_of
from bot.replies.router import handles
from bot.replies.work import After, Answer, InWorker
from bot.rules.typed import fold
from bot.rules.values import GAMES, title
from bot.rules.wording import counted
from bot.store import erasure
from cogs import options


@options.suggesting
def _topics(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    wanted = fold(typed)
    found = sorted(
        (key for key in rulebook.topics(tx.settings) if wanted in key), key=lambda key: key.find(wanted)
    )
    return [(title(key), key) for key in found[:25]]


class Guide(commands.Cog):
    @app_commands.command(description="A rule, skill, class or attribute in a few lines")
    @app_commands.describe(topic="boosting · lift · warrior · wisdom")
    @app_commands.autocomplete(topic=_topics)
    async def rules(self, interaction: Interaction, topic: options.Line) -> None:
        await answer(
            interaction, lambda tx: rulebook.rules_card(tx.settings, topic, first=tables.game_in_play(tx))
        )

    @app_commands.command(name="help", description="The commands for your role and game, each one clickable")
    async def get_help(self, interaction: Interaction) -> None:
        def work(tx: Transaction) -> Card:
            games = sorted(GAMES, key=tables.game_in_play(tx).__ne__)
            return guide.help_card(
                games, dispatcher_of(interaction).command_ids, narrator=tx.narrator and bool(tx.caller.guild)
            )

        await answer(interaction, work)

    @app_commands.command(description="See what is stored about you, and download or erase it")
    async def privacy(self, interaction: Interaction) -> None:
        await answer(interaction, lambda _: guide.privacy_card())


@handles(presses.DownloadData)
def download(tx: Transaction, _: presses.DownloadData) -> InWorker:
    holdings = own_data.Holdings(tx.store.path, tx.member, erasure.tables_of(tx.store, tx.member))
    return InWorker(partial(guide.data_card, tx.member, holdings))


@handles(presses.AskToForget)
def ask_to_erase(_: Transaction, __: presses.AskToForget) -> Card:
    question = "Erase all your characters, rolls and log entries, in every server? This cannot be undone."
    return confirmation(question, "Erase my data", presses.Forget())


@handles(presses.Forget)
def erase(tx: Transaction, _: presses.Forget) -> Answer:
    return _erase_next(tx, list(erasure.tables_of(tx.store, tx.member)), 0)


def _erase_next(tx: Transaction, left: list[int], erased: int) -> Answer:
    """One table at a time, so that no other has to wait for all of them."""
    if not left:
        return notice(f"Your data is erased, including {counted(erased, 'character')}.", fresh=False)

    def finish(tx: Transaction, reached: erasure.Reached) -> Answer:
        tx.move_to(left[0])
        count = len(own_data.own_characters(tx))
        own_data.leave(tx, reached)
        return _erase_next(tx, left[1:], erased + count)

    return After(partial(erasure.sweep, tx.store, left[0], own_data.erasing(tx.elsewhere(left[0]))), finish)
