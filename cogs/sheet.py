"""`/sheet`, `/adjust` and `/condition`."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Card, Form
from bot.cards.games import presenter
from bot.cards.sheet import sheet_card
from bot.play.characters import adjusting, cast, conditions, showing
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer
from bot.rules.refusal import Refusal
from bot.store.records import Intent
from cogs import cards, options
from cogs.answers import does


@options.suggesting
def _conditions(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [(text, text) for text in conditions.suggest(tx, typed)]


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
        change="energy -2, health +1 · Ash, Sable damage 3 # rocks · gold +10 · party alarm 0/4 · wake",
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
        def work(tx: Transaction) -> Answer:
            whose = character and cast.find(tx, character).id
            return _adjust(
                tx, Intent(verb="adjust", text=change, member=member.id if member else None, character=whose)
            )

        await answer(interaction, work)

    @app_commands.command(description="Put a named condition on a character or adversary, or take one off")
    @app_commands.describe(
        change="Ash poisoned -2 · Dirk 1 prone, 2 rounds · Sable inspired +1 social, scene · Ash remove prone"
    )
    @app_commands.autocomplete(change=_conditions)
    async def condition(self, interaction: Interaction, change: options.Line) -> None:
        await answer(interaction, lambda tx: _condition(tx, Intent(verb="condition", text=change)))


@does("adjust", noted=True)
def _adjust(tx: Transaction, intent: Intent) -> Card:
    adjusting.adjust(tx, intent)
    return cards.change_card(tx)


@does("condition", noted=True)
def _condition(tx: Transaction, intent: Intent) -> Card:
    conditions.change(tx, intent.text)
    return cards.change_card(tx)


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
def adjust_from_form(tx: Transaction, press: presses.Adjust) -> Answer:
    text = press.change if press.character else f"party {press.change}"
    return _adjust(tx, Intent(verb="adjust", text=text, character=press.character))
