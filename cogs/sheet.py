"""`/sheet` and `/adjust`."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Card, Form
from bot.cards.games import presenter
from bot.cards.sheet import sheet_card
from bot.play.characters import cast, edits, showing
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.refusal import Refusal
from cogs import cards, options


class Sheets(commands.Cog):
    @app_commands.command(description="Show a character sheet")
    @app_commands.describe(
        member="Whose; yours if left out", public="Show it to the channel", character="A character by name"
    )
    @app_commands.autocomplete(character=options.any_character)
    async def sheet(
        self,
        interaction: Interaction,
        member: User | None = None,
        *,
        public: bool = False,
        character: options.Who = "",
    ) -> None:
        def show(tx: Transaction) -> Card:
            if member and character:
                raise Refusal("Name a member or a character, but not both.")
            found = (
                cast.find(tx, character) if character else cast.of_member(tx, (member or interaction.user).id)
            )
            return sheet_card(showing.sheet(tx, found, public=public), public=public)

        await answer(interaction, show)

    @app_commands.command(description="Add to or take from energy, Health, HP, XP and other counters")
    @app_commands.describe(
        change="Signed: energy -2, health +1 · party xp +10 · wake",
        member="Whose; the narrator may name anyone",
        character=options.WHOSE,
    )
    @options.whose
    async def adjust(
        self,
        interaction: Interaction,
        change: options.Line,
        member: User | None = None,
        character: options.Who = "",
    ) -> None:
        def work(tx: Transaction) -> Card:
            edits.adjust(tx, change, member.id if member else None, character)
            return cards.change_card(tx)

        await answer(interaction, work)


@handles(presses.TurnPage)
def turn_page(tx: Transaction, press: presses.TurnPage) -> Card:
    return sheet_card(showing.sheet(tx, cast.by_id(tx, press.character)), press.page)


@handles(presses.AskAdjustment)
def adjust_form(tx: Transaction, press: presses.AskAdjustment) -> Form:
    """With no character, it is for the party."""
    if press.character:
        character = cast.chosen(tx, press.character)
        whom, example = character.name, presenter(character.sheet.game).ADJUSTMENT
    else:
        tx.require_narrator("adjust the whole party")
        whom, example = "the party", "energy +2, xp +10"
    return Form(
        f"Adjust {whom}", presses.Adjust(press.character), [Blank(f"Change, such as {example}", most=200)]
    )


@handles(presses.Adjust)
def adjust_from_form(tx: Transaction, press: presses.Adjust) -> Card:
    edits.adjust(tx, press.change, name=press.character, party=not press.character)
    return cards.change_card(tx)
