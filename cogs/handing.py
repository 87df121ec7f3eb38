"""`/character away` and `give`."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card
from bot.cards.characters import offer_card
from bot.play.characters import cast, handing, transfer
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.refusal import Refusal
from cogs import cards, options


class Handing(commands.Cog):
    @app_commands.command(description="Leave a character out of calls and new fights, until they next act")
    @app_commands.describe(character=options.WHOSE)
    @options.whose
    async def away(self, interaction: Interaction, character: options.Who = "") -> None:
        def work(tx: Transaction) -> Card:
            handing.toggle_away(tx, cast.chosen(tx, character))
            return cards.change_card(tx)

        await answer(interaction, work)

    @app_commands.command(description="Hand a character to another member, once they accept")
    @app_commands.describe(member="Who will play them", character=options.WHOSE, lend="Only for now")
    @options.whose
    async def give(
        self, interaction: Interaction, member: User, character: options.Who = "", *, lend: bool = False
    ) -> None:
        def work(tx: Transaction) -> Card:
            if member.bot or not tx.caller.guild:
                raise Refusal("Name a person, in a server where you both play.")
            offered = handing.offer(tx, cast.chosen(tx, character), member.id, lend=lend)
            assert offered.offer
            return offer_card(offered.id, offered.name, offered.offer)

        await answer(interaction, work)


@handles(presses.Accept, presses.Decline)
def answer_offer(tx: Transaction, press: presses.OnCharacter) -> Card:
    character = cast.by_id(tx, press.character)
    if isinstance(press, presses.Accept):
        handing.accept(tx, character, lend=press.terms == "loan")
    else:
        handing.decline(tx, character)
    card = cards.change_card(tx)
    card.fresh = False
    return card


@handles(presses.EndLoan)
def end_loan(tx: Transaction, press: presses.EndLoan) -> Card:
    handing.end_loan(tx, cast.by_id(tx, press.character))
    return cards.change_card(tx)


@handles(presses.Bring)
def bring(tx: Transaction, press: presses.Bring) -> Card:
    transfer.bring(tx, int(press.table), press.character)
    return cards.change_card(tx)
