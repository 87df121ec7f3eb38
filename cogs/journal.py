"""`/character item`, `talent`, `action`, `notes` and `portrait`."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Card, Form, aside
from bot.cards.sheet import sheet_card
from bot.cards.text import size
from bot.play.characters import cast, journal, showing
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.profile import NOTES_LENGTH
from bot.rules.refusal import Refusal
from bot.store.records import Character
from cogs import options

_SHOWN_ON_ROLLS = "When you roll it, the table sees its # note."
_LONGEST_BOX = 4000


async def _write(
    interaction: Interaction,
    name: str,
    change: Callable[[Transaction, Character], Character],
    *,
    gear: bool = True,
    noted: bool = False,
) -> None:
    def work(tx: Transaction) -> Card:
        card = sheet_card(showing.sheet(tx, change(tx, cast.chosen(tx, name))), gear=gear)
        card.headline += f"\n{aside(_SHOWN_ON_ROLLS)}" * noted
        return card

    await answer(interaction, work)


class Journal(commands.Cog):
    @app_commands.command(description="Add, change or remove something that you carry")
    @app_commands.describe(
        name="The item",
        count="How many you now have; 0 removes it",
        weight="Of each one",
        description="What it is, or does",
        character=options.WHOSE,
    )
    @options.whose
    async def item(
        self,
        interaction: Interaction,
        name: options.Name,
        count: app_commands.Range[int, 0, 9999] | None = None,
        weight: app_commands.Range[float, 0, 9999] | None = None,
        character: options.Who = "",
        description: options.Line = "",
    ) -> None:
        await _write(
            interaction,
            character,
            lambda tx, found: journal.set_item(tx, found, name, count, weight, description),
        )

    @app_commands.command(description="Write down or remove a talent")
    @app_commands.describe(
        name="The talent",
        note="What it does",
        request="An action that /action runs by this name",
        remove="Remove it",
        modifier="What it adds to rolls: +1 · +2 sneak · 0",
        character=options.WHOSE,
    )
    @options.whose
    async def talent(
        self,
        interaction: Interaction,
        name: options.Name,
        note: options.Line = "",
        request: options.Line = "",
        *,
        remove: bool = False,
        character: options.Who = "",
        modifier: options.Name = "",
    ) -> None:
        def change(tx: Transaction, found: Character) -> Character:
            if remove:
                return journal.drop_talent(tx, found, name)
            found = journal.set_talent(tx, found, name, note, modifier)
            return journal.set_action(tx, found, name, request) if request else found

        await _write(interaction, character, change, noted="#" in request and not remove)

    @app_commands.command(description="Save an action under a name, for /action to run")
    @app_commands.describe(
        name="Such as pry",
        request="Such as lift vigor 3; leave it out to remove the action",
        character=options.WHOSE,
    )
    @options.whose
    async def action(
        self,
        interaction: Interaction,
        name: options.Name,
        request: options.Line = "",
        character: options.Who = "",
    ) -> None:
        await _write(
            interaction,
            character,
            lambda tx, found: journal.set_action(tx, found, name, request),
            noted="#" in request,
        )

    @app_commands.command(description="Set or remove the picture on a sheet")
    @app_commands.describe(
        link="An image's web address; leave it out to remove the picture", character=options.WHOSE
    )
    @options.whose
    async def portrait(
        self,
        interaction: Interaction,
        link: app_commands.Range[str, 1, 512] = "",
        character: options.Who = "",
    ) -> None:
        await _write(
            interaction, character, lambda tx, found: journal.set_portrait(tx, found, link), gear=False
        )

    @app_commands.command(description="Edit a character's notes")
    @app_commands.describe(character=options.WHOSE)
    @options.whose
    async def notes(self, interaction: Interaction, character: options.Who = "") -> None:
        await answer(interaction, lambda tx: notes_form(tx, presses.EditNotes(character)))


@handles(presses.EditNotes)
def notes_form(tx: Transaction, press: presses.EditNotes) -> Form:
    found = cast.chosen(tx, press.character)
    if size(found.journal.notes) > _LONGEST_BOX:
        raise Refusal(
            "These notes are too long for a form. Use /character export, edit the file and import it."
        )
    blank = Blank(
        "Notes, for you and the narrator", found.journal.notes, NOTES_LENGTH, required=False, paragraph=True
    )
    return Form(found.name, presses.SaveNotes(found.id), [blank])


@handles(presses.SaveNotes)
def save_notes(tx: Transaction, press: presses.SaveNotes) -> Card:
    return sheet_card(
        showing.sheet(tx, journal.set_notes(tx, cast.chosen(tx, press.character), press.text)), gear=True
    )
