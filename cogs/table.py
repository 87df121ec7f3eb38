"""`/table`."""

from functools import partial

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Card, Form
from bot.cards.question import confirmation
from bot.cards.table import closing_card, house_card, narrators_card, opened_card
from bot.play.campaign import house_rules, tables
from bot.play.characters import transfer
from bot.play.questions import Asking
from bot.play.transaction import Transaction, default_table
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import After, Answer
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.wording import quoted
from bot.store import erasure
from bot.store.records import Intent
from cogs import cards, options
from cogs.answers import does
from cogs.moving import Moving


@options.suggesting
def _numbers(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    wanted = fold(typed)
    settings = (
        f"{name.replace('_', ' ')} {tx.settings.house(game)[name]}"
        for name, (game, _) in house_rules.NUMBERS.items()
    )
    shared = (f"{name.replace('_', ' ')} {int(getattr(tx.settings, name))}" for name in house_rules.SHARED)
    return [(each, each) for each in (*shared, *settings) if wanted in each]


@options.suggesting
def _linkable(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [(name, str(table)) for table, name in tables.linkable(tx).items() if fold(typed) in fold(name)]


class Tables(
    Moving, commands.GroupCog, group_name="table", group_description="Campaigns, narrators and house rules"
):
    @app_commands.command(name="open", description="Make this channel and its threads a campaign of its own")
    @app_commands.describe(name="What to call it")
    async def open_table(self, interaction: Interaction, name: options.Name = "") -> None:
        await answer(interaction, lambda tx: _open(tx, Intent(verb="open", text=name)))

    @app_commands.command(description="Add this channel and its threads to a table that you narrate")
    @app_commands.describe(table="Which", remove="Take this channel out of its table instead")
    @app_commands.autocomplete(table=_linkable)
    async def link(self, interaction: Interaction, table: options.Who = "", *, remove: bool = False) -> None:
        def work(tx: Transaction) -> Answer:
            if not remove:
                return _link(tx, Intent(verb="link", text=table))
            tables.unlink(tx)
            return cards.change_card(tx)

        await answer(interaction, work)

    @app_commands.command(description="See who narrates, or appoint someone")
    @app_commands.describe(member="Whom to appoint", remove="Remove them instead")
    async def narrator(
        self, interaction: Interaction, member: User | None = None, *, remove: bool = False
    ) -> None:
        def work(tx: Transaction) -> Card:
            if member is None:
                is_default = tx.table == default_table(tx.caller)
                return narrators_card(
                    tx.settings.narrators, in_dm=not tx.caller.guild, default_table=is_default
                )
            if member.bot and not remove:
                raise Refusal("A bot cannot narrate. Name a person.")
            tables.appoint(tx, member.id, remove=remove)
            return Card(f"<@{member.id}> {'no longer narrates' if remove else 'now narrates'} at this table.")

        await answer(interaction, work)

    @app_commands.command(description="See or change the house rules")
    @app_commands.describe(
        change="scene energy 4 · skill cooking, int · race Orc, str d6 · remove skill cooking"
    )
    @app_commands.autocomplete(change=_numbers)
    async def rules(self, interaction: Interaction, change: options.Line = "") -> None:
        def work(tx: Transaction) -> Card:
            if change:
                return change_rules(tx, presses.ChangeHouseRule(change))
            return show_rules(tx, presses.ShowHouseRules(tables.game_in_play(tx)))

        await answer(interaction, work)

    @app_commands.command(
        description="Close this channel's table. Nothing is lost unless you choose to erase it"
    )
    async def close(self, interaction: Interaction) -> None:
        def work(tx: Transaction) -> Card:
            tables.require_closable(tx)
            return closing_card()

        await answer(interaction, work)


@does("open")
def _open(tx: Transaction, intent: Intent) -> Card:
    name = intent.text
    if name and not intent.confirmed and tx.table == default_table(tx.caller) and tables.called(tx, name):
        answers = [
            ("Link this channel to it", intent.but(verb="link")),
            ("Open another", intent.but(confirmed=True)),
        ]
        raise Asking(f"You narrate a table called {quoted(name)} in this server already.", answers)
    reopened = tables.open_here(tx, name)
    return opened_card(tx.settings.name, tx.member, reopened=reopened)


@does("link")
def _link(tx: Transaction, intent: Intent) -> Card:
    tables.link(tx, intent.text)
    return cards.change_card(tx)


@handles(presses.BringCharacters)
def bring(tx: Transaction, _: presses.BringCharacters) -> Card:
    transfer.bring_along(tx)
    return cards.change_card(tx)


@handles(presses.ShowHouseRules)
def show_rules(tx: Transaction, press: presses.ShowHouseRules) -> Card:
    return house_card(tx.settings, press.game, changeable=tx.narrator)


@handles(presses.AskHouseRule)
def rules_form(tx: Transaction, _: presses.AskHouseRule) -> Form:
    tx.require_narrator("change house rules")
    return Form("House rules", presses.ChangeHouseRule(), [Blank("Change, such as scene energy 4", most=200)])


@handles(presses.ChangeHouseRule)
def change_rules(tx: Transaction, press: presses.ChangeHouseRule) -> Card:
    house_rules.change(tx, press.change)
    return cards.change_card(tx)


@handles(presses.CloseTable)
def confirm_close(tx: Transaction, _: presses.CloseTable) -> Card:
    tables.close(tx)
    return Card("This channel's table is closed, and kept. /table open brings it back.")


@handles(presses.AskToEraseTable)
def ask_to_erase(tx: Transaction, _: presses.AskToEraseTable) -> Card:
    tables.require_closable(tx)
    question = "Erase every character, roll and log entry of this table? This cannot be undone."
    return confirmation(question, "Erase everything", presses.EraseTable(tx.revision(tx.settings)))


@handles(presses.EraseTable)
def confirm_erase(tx: Transaction, press: presses.EraseTable) -> Answer:
    tables.require_closable(tx)
    tx.expect(tx.settings, press.revision)
    table = tx.table

    def finish(tx: Transaction, reached: erasure.Reached) -> Card:
        tx.move_to(table)
        tables.wipe(tx, reached)
        return Card("This channel's table is closed and erased.")

    return After(partial(erasure.sweep, tx.store, table, erasure.of_table(table)), finish)
