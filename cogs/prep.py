"""`/prep`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card, Form
from bot.cards.events import in_one_line
from bot.cards.prep import LONGEST, prep_card, prep_form
from bot.play.scenes import prep, roster
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.values import GAMES
from bot.store.records import Prep
from cogs import options

Text = app_commands.Range[str, 1, LONGEST]


@options.suggesting
def _kinds(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    tx.require_narrator("prepare")
    return [(text, text) for text in roster.kinds(tx, typed, GAMES)]


class Preparing(
    commands.GroupCog, group_name="prep", group_description="Narrator: adversaries and fights, in private"
):
    @app_commands.command(description="Narrator: save an adversary to the table's bestiary")
    @app_commands.describe(
        stats="Shard Spider, level 2, health 9, attack Venom Bite fortitude · Wolf, melee d6, weapon d4"
    )
    async def adversary(self, interaction: Interaction, stats: Text) -> None:
        def work(tx: Transaction) -> Card:
            prep.adversary(tx, stats)
            return _listed(tx)

        await answer(interaction, work)

    @app_commands.command(description="Narrator: save a line-up for /encounter start")
    @app_commands.describe(name="What to call it", who="2 Shard Spider; dirk north; Warden, hidden")
    @app_commands.autocomplete(who=_kinds)
    async def fight(self, interaction: Interaction, name: options.Name, who: Text) -> None:
        def work(tx: Transaction) -> Card:
            prep.fight(tx, name, who)
            return _listed(tx)

        await answer(interaction, work)

    @app_commands.command(name="list", description="Narrator: see, edit and remove what is prepared")
    async def list_all(self, interaction: Interaction) -> None:
        await answer(interaction, _listed)


def _listed(tx: Transaction, page: int = 0, gone: Prep | None = None) -> Card:
    stranded = prep.stranded(tx, gone) if gone else []
    return prep_card(prep.everything(tx), page, in_one_line(tx.events, 500), stranded)


@handles(presses.ListPrep)
def turn_page(tx: Transaction, press: presses.ListPrep) -> Card:
    return _listed(tx, press.page)


@handles(presses.AskPrep)
def ask(tx: Transaction, press: presses.AskPrep) -> Form:
    return prep_form(prep.by_id(tx, press.prep))


@handles(presses.EditPrep)
def edit(tx: Transaction, press: presses.EditPrep) -> Card:
    prep.edit(tx, held := prep.by_id(tx, press.prep), press.name, press.text)
    return _listed(tx, gone=held)


@handles(presses.RemovePrep)
def remove(tx: Transaction, press: presses.RemovePrep) -> Card:
    prep.remove(tx, held := prep.by_id(tx, press.prep))
    return _listed(tx, gone=held)
