"""`/character advance`."""

from discord import Interaction, app_commands

from bot.cards.card import Blank, Card, Form, Reply, address, button
from bot.cards.characters import prices_card
from bot.cards.question import change_card, question_card
from bot.play import questions
from bot.play.characters import advancement
from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.drifter.advance import WRITTEN
from bot.rules.refusal import Unclear
from bot.rules.typed import fold
from bot.rules.values import NAME_LENGTH, title
from bot.store.records import Intent
from cogs import options
from cogs.character import group


def buy(tx: Transaction, intent: Intent) -> Card:
    character = characters.chosen(tx, intent.character)
    try:
        advancement.buy(tx, character, intent.text)
    except Unclear as unclear:
        return question_card(questions.clarify(tx, unclear, intent.but(character=character.id)))
    return change_card(tx, [[button("Buy more", "prices", character.id)]])


@options.suggesting
def _on_offer(tx: Transaction, typed: str, interaction: Interaction) -> list[tuple[str, str]]:
    character = characters.chosen(tx, interaction.namespace.character or "")
    return [
        (f"{offer.label} · {advancement.price(character, offer)}", offer.what)
        for offer in advancement.offers(tx, character)
        if not offer.obstacle and offer.what.startswith(fold(typed))
    ]


@group.command(description="Buy an advancement, or see the prices")
@app_commands.describe(what="vigor · talent Second Wind · str modifier · melee die", character=options.WHOSE)
@app_commands.autocomplete(what=_on_offer, character=options.own_character)
async def advance(interaction: Interaction, what: options.Line = "", character: str = "") -> None:
    def work(tx: Transaction) -> Card:
        if not what:
            return prices(tx, character)
        return buy(
            tx, Intent(verb="advance", text=advancement.meant(tx, character, what), character=character)
        )

    await answer(interaction, work)


@press("prices")
def prices(tx: Transaction, key: str) -> Card:
    return prices_card(tx, characters.chosen(tx, key))


@press("buy")
def buy_by_tap(tx: Transaction, key: str, revision: str, what: str, name: str = "", note: str = "") -> Reply:
    """The list stays in place for the next purchase; the log has the record."""
    character = characters.chosen(tx, key)
    if tx.revision(character) != revision:
        card = prices_card(tx, character)
        card.headline += " · The sheet had changed, so nothing was bought."
        return card
    if what in WRITTEN and not name:
        blanks = [
            Blank("Name", most=NAME_LENGTH),
            Blank("What it does", most=200, required=False, paragraph=True),
        ]
        return Form(f"Your {title(what)}", address("buy", key, revision, what), blanks)
    card = prices_card(tx, advancement.buy(tx, character, f"{what} {name}", note))
    card.headline = change_card(tx).headline
    return card
