"""`/character advance`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Button, Card, Form, Reply
from bot.cards.characters import priced, prices_card
from bot.cards.events import worded
from bot.cards.text import escape
from bot.play.characters import advancement, cast, showing
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer
from bot.rules.typed import fold
from bot.rules.values import NAME_LENGTH, REMARK_LENGTH, title
from bot.store.records import Intent
from cogs import cards, options
from cogs.answers import does


@options.suggesting
def _on_offer(tx: Transaction, typed: str, whose: str) -> list[tuple[str, str]]:
    character, wanted = cast.chosen(tx, whose), fold(typed)
    offers = (
        offer
        for offer in advancement.offers(tx, character)
        if not offer.obstacle and offer.what.startswith(wanted)
    )
    return [(priced(offer, character.sheet.game), offer.what) for offer in offers]


class Advancing(commands.Cog):
    @app_commands.command(description="Buy an advancement, or see the prices")
    @app_commands.describe(
        what="vigor · talent Second Wind · str modifier · melee die", character=options.WHOSE
    )
    @app_commands.autocomplete(what=_on_offer, character=options.own_character)
    async def advance(
        self, interaction: Interaction, what: options.Line = "", character: options.Who = ""
    ) -> None:
        def work(tx: Transaction) -> Answer:
            found = cast.chosen(tx, character)
            if not what:
                return prices_card(showing.prices(tx, found))
            return buy(
                tx, Intent(verb="advance", text=advancement.meant(tx, found, what), character=found.id)
            )

        await answer(interaction, work)


@does("advance")
def buy(tx: Transaction, intent: Intent) -> Card:
    character = advancement.buy(tx, cast.chosen(tx, intent.character), intent.text)
    more = any(not offer.obstacle for offer in advancement.offers(tx, character))
    return cards.change_card(tx, [[Button("Buy more", presses.ShowPrices(character.id))] * more])


@handles(presses.ShowPrices)
def prices(tx: Transaction, press: presses.ShowPrices) -> Card:
    return prices_card(showing.prices(tx, cast.chosen(tx, press.character)))


@handles(presses.Buy)
def buy_by_tap(tx: Transaction, press: presses.Buy) -> Reply:
    """The list stays in place for the next purchase; the log has the record."""
    character = cast.chosen(tx, press.character)
    view = showing.prices(tx, character)
    if view.revision != press.revision:
        card = prices_card(view)
        card.headline += " · The sheet had changed, so nothing was bought."
        return card
    if not press.name and any(offer.written and offer.what == press.what for offer in view.offers):
        blanks = [
            Blank("Name", most=NAME_LENGTH),
            Blank("What it does", most=REMARK_LENGTH, required=False, paragraph=True),
        ]
        return Form(f"Your {title(press.what)}", press, blanks)
    card = prices_card(
        showing.prices(tx, advancement.buy(tx, character, f"{press.what} {press.name}", press.note))
    )
    card.headline = escape(worded(tx.events[0]))
    return card
