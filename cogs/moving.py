"""`/table export` and `import`, and claiming an imported character."""

from functools import partial

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card, notice
from bot.cards.events import worded
from bot.cards.moving import approval_card, claims_card, export_card, preview_card
from bot.cards.text import escape
from bot.play.campaign import checking, exporting, moving, table_file
from bot.play.characters import cast
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import After, Answer, InWorker
from bot.rules.refusal import Refusal
from bot.store import importing
from bot.store.batch import Statement
from cogs import cards


class Moving(commands.Cog):
    @app_commands.command(name="export", description="Narrator: download the whole campaign as one file")
    async def export_table(self, interaction: Interaction) -> None:
        await answer(interaction, lambda tx: export(tx, presses.ExportPart(0, 1)))

    @app_commands.command(name="import", description="Narrator: fill an empty table from an exported file")
    @app_commands.describe(file="A file from /table export")
    async def import_table(self, interaction: Interaction, file: Attachment) -> None:
        def check(tx: Transaction, content: bytes) -> Answer:
            job = partial(checking.read, content, tx.caller.interaction, worded)
            return InWorker(job, lambda tx, checked: preview_card(*moving.hold(tx, checked)))

        def work(tx: Transaction) -> Answer:
            moving.require_empty(tx)
            if file.size > 2 * table_file.MOST_BYTES:
                raise Refusal(f"That file has {file.size:,} bytes, and a table's may have 20 MB.")
            return After(file.read, check)

        await answer(interaction, work)


@handles(presses.ExportPart)
def export(tx: Transaction, press: presses.ExportPart) -> Answer:
    tx.require_narrator("export the table")
    job = partial(exporting.write, tx.store.path, tx.table, tx.number, press.export, press.part)
    return InWorker(job, lambda _, made: export_card(press.part, *made))


@handles(presses.ImportTable)
def confirm(tx: Transaction, press: presses.ImportTable) -> Answer:
    checked, table = moving.begin(tx, press.file), tx.table

    def announce(tx: Transaction, _: None) -> Card:
        moving.note_import(tx, checked)
        return show_claims(tx, presses.ShowClaims())

    def finish(tx: Transaction, left: list[Statement]) -> Answer:
        tx.move_to(table)
        if moving.finish(tx, checked, left):
            return After(tx.store.settle, announce)
        return notice("Someone began to play here meanwhile, so nothing was imported.")

    return After(partial(importing.write, tx.store, table, tx.caller.interaction, checked.packed), finish)


@handles(presses.ShowClaims)
def show_claims(tx: Transaction, _: presses.ShowClaims) -> Card:
    card = claims_card(cast.distinct_names(moving.unclaimed(tx)))
    card.fresh = True
    return card


@handles(presses.ClaimMine)
def claim_own(tx: Transaction, _: presses.ClaimMine) -> Card:
    moving.claim_own(tx)
    card = claims_card(cast.distinct_names(moving.unclaimed(tx)))
    card.fresh, card.asides = False, [escape(worded(each)) for each in tx.events]
    return card


@handles(presses.AskToClaim)
def ask_to_claim(tx: Transaction, press: presses.AskToClaim) -> Card:
    character = moving.waiting(tx, press.character)
    if not (tx.narrator or moving.is_theirs(tx, character)):
        return approval_card(character.id, character.name, tx.member)
    moving.grant(tx, character, tx.member)
    return cards.change_card(tx)


@handles(presses.ApproveClaim)
def approve(tx: Transaction, press: presses.ApproveClaim) -> Card:
    tx.require_narrator("approve a claim")
    moving.grant(tx, moving.waiting(tx, press.character), press.member)
    card = cards.change_card(tx)
    card.fresh = False
    return card
