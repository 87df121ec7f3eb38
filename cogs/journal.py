"""`/character item`, `talent`, `action`, `notes` and `portrait`."""

from collections.abc import Callable

from discord import Interaction, app_commands

from bot.cards.card import Blank, Card, Form, address
from bot.cards.sheet import sheet_card
from bot.play.characters import cast as characters
from bot.play.characters import journal
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.profile import NOTES_LENGTH
from bot.store.records import Character
from cogs import options
from cogs.character import group, whose


async def _write(
    interaction: Interaction,
    name: str,
    change: Callable[[Transaction, Character], Character],
    gear: bool = True,
) -> None:
    await answer(interaction, lambda tx: sheet_card(tx, change(tx, characters.chosen(tx, name)), gear=gear))


@group.command(description="Add, change or remove something that you carry")
@app_commands.describe(
    name="The item",
    count="How many you now have; 0 removes it",
    weight="Of each one",
    character=options.WHOSE,
)
@whose
async def item(
    interaction: Interaction,
    name: options.Name,
    count: app_commands.Range[int, 0, 9999] = 1,
    weight: app_commands.Range[float, 0, 9999] | None = None,
    character: str = "",
) -> None:
    await _write(interaction, character, lambda tx, found: journal.set_item(tx, found, name, count, weight))


@group.command(description="Write down or remove a talent")
@app_commands.describe(
    name="The talent",
    note="What it does",
    request="An action that /action runs by this name",
    remove="Remove it",
    character=options.WHOSE,
)
@whose
async def talent(
    interaction: Interaction,
    name: options.Name,
    note: options.Line = "",
    request: options.Line = "",
    remove: bool = False,
    character: str = "",
) -> None:
    def change(tx: Transaction, found: Character) -> Character:
        if remove:
            return journal.drop_talent(tx, found, name)
        found = journal.set_talent(tx, found, name, note)
        return journal.set_action(tx, found, name, request) if request else found

    await _write(interaction, character, change)


@group.command(description="Save an action under a name, for /action to run")
@app_commands.describe(
    name="Such as pry",
    request="Such as lift vigor 3; leave it out to remove the action",
    character=options.WHOSE,
)
@whose
async def action(
    interaction: Interaction, name: options.Name, request: options.Line = "", character: str = ""
) -> None:
    await _write(interaction, character, lambda tx, found: journal.set_action(tx, found, name, request))


@group.command(description="Set or remove the picture on a sheet")
@app_commands.describe(
    link="An image's web address; leave it out to remove the picture", character=options.WHOSE
)
@whose
async def portrait(
    interaction: Interaction, link: app_commands.Range[str, 1, 512] = "", character: str = ""
) -> None:
    await _write(interaction, character, lambda tx, found: journal.set_portrait(tx, found, link), gear=False)


@group.command(description="Edit a character's notes")
@app_commands.describe(character=options.WHOSE)
@whose
async def notes(interaction: Interaction, character: str = "") -> None:
    await answer(interaction, lambda tx: notes_form(tx, character))


@press("notes-form")
def notes_form(tx: Transaction, name: str) -> Form:
    found = characters.chosen(tx, name)
    blank = Blank(
        "Notes, for you and the narrator", found.journal.notes, NOTES_LENGTH, required=False, paragraph=True
    )
    return Form(found.name, address("notes", found.id), [blank])


@press("notes")
def save_notes(tx: Transaction, key: str, text: str) -> Card:
    return sheet_card(tx, journal.set_notes(tx, characters.chosen(tx, key), text), gear=True)
