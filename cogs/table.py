"""`/table`."""

from discord import Interaction, User, app_commands

from bot.cards import table as cards
from bot.cards.card import Blank, Card, Form
from bot.cards.characters import confirmation
from bot.cards.question import change_card
from bot.play.campaign import house_rules, tables
from bot.play.characters import cast as characters
from bot.play.characters import transfer
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from cogs import options

group = app_commands.Group(name="table", description="Campaigns, narrators and house rules")


@group.command(name="open", description="Make this channel and its threads a campaign of its own")
@app_commands.describe(name="What to call it")
async def open_table(interaction: Interaction, name: options.Name = "") -> None:
    await answer(interaction, lambda tx: cards.opened_card(tx, tables.open_here(tx, name)))


@press("bring")
def bring(tx: Transaction) -> Card:
    transfer.bring_along(tx)
    return change_card(tx)


@group.command(description="See who narrates, or appoint someone")
@app_commands.describe(member="Whom to appoint", remove="Remove them instead")
async def narrator(interaction: Interaction, member: User | None = None, remove: bool = False) -> None:
    def work(tx: Transaction) -> Card:
        if member is None:
            return cards.narrators_card(tx)
        if member.bot and not remove:
            raise Refusal("A bot cannot narrate. Name a person.")
        tables.appoint(tx, member.id, remove)
        return Card(f"<@{member.id}> {'no longer narrates' if remove else 'now narrates'} at this table.")

    await answer(interaction, work)


@options.suggesting
def _numbers(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    houses = {"drifter": tx.settings.drifter, "journey": tx.settings.journey}
    settings = [
        f"{name.replace('_', ' ')} {houses[game][name]}" for name, (game, _) in house_rules.NUMBERS.items()
    ]
    return [(each, each) for each in settings if fold(typed) in each]


@group.command(description="See or change the house rules")
@app_commands.describe(change="scene energy 4 · skill cooking, int · race Orc, str d6 · remove skill cooking")
@app_commands.autocomplete(change=_numbers)
async def rules(interaction: Interaction, change: options.Line = "") -> None:
    def work(tx: Transaction) -> Card:
        if change:
            return change_rules(tx, change)
        playing = characters.active(tx, tx.member)
        return show_rules(tx, playing.sheet.game if playing else "drifter")

    await answer(interaction, work)


@press("house")
def show_rules(tx: Transaction, game: str) -> Card:
    return cards.house_card(tx.settings, options.game_of(game))


@press("house-form")
def rules_form(tx: Transaction) -> Form:
    tx.require_narrator("change house rules")
    return Form("House rules", "house-change", [Blank("Change, such as scene energy 4", most=200)])


@press("house-change")
def change_rules(tx: Transaction, change: str) -> Card:
    house_rules.change(tx, change)
    return change_card(tx)


@group.command(description="Close this channel's table. Nothing is lost unless you choose to erase it")
async def close(interaction: Interaction) -> None:
    def work(tx: Transaction) -> Card:
        tables.require_closable(tx)
        return cards.closing_card()

    await answer(interaction, work)


@press("table-close")
def confirm_close(tx: Transaction) -> Card:
    tables.close(tx)
    return Card("This channel's table is closed, and kept. /table open brings it back.")


@press("table-erase-ask")
def ask_to_erase(tx: Transaction) -> Card:
    tables.require_closable(tx)
    question = "Erase every character, roll and log entry of this table? This cannot be undone."
    return confirmation(question, "Erase everything", "table-erase", tx.revision(tx.settings))


@press("table-erase")
def confirm_erase(tx: Transaction, revision: str) -> Card:
    tables.require_closable(tx)
    tx.expect(tx.settings, revision)
    tables.erase(tx)
    return Card("This channel's table is closed and erased.")
