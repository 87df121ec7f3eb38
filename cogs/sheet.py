"""`/sheet` and `/adjust`."""

from discord import Interaction, User, app_commands

from bot.cards.card import Blank, Card, Form, address
from bot.cards.question import change_card
from bot.cards.sheet import sheet_card
from bot.play.characters import cast as characters
from bot.play.characters import edits
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.refusal import Refusal
from bot.store.records import Character
from cogs import options


def _readable(tx: Transaction, character: Character) -> Character:
    if not character.owner:
        tx.require_narrator("see a narrator-run character's sheet")
    return character


@app_commands.command(description="Show a character sheet")
@app_commands.describe(
    member="Whose; yours if left out", public="Show it to the channel", character="A character by name"
)
@app_commands.autocomplete(character=options.any_character)
async def sheet(
    interaction: Interaction, member: User | None = None, public: bool = False, character: str = ""
) -> None:
    def show(tx: Transaction) -> Card:
        if member and character:
            raise Refusal("Name a member or a character, but not both.")
        found = (
            characters.find(tx, character)
            if character
            else characters.of_member(tx, (member or interaction.user).id)
        )
        return sheet_card(tx, _readable(tx, found), public=public)

    await answer(interaction, show)


@press("sheet")
def turn_page(tx: Transaction, key: str, page: str) -> Card:
    return sheet_card(tx, _readable(tx, characters.by_id(tx, key)), int(page))


def _adjust(tx: Transaction, change: str, member: int | None, name: str) -> Card:
    edits.adjust(tx, change, member, name)
    return change_card(tx)


@app_commands.command(description="Add to or take from energy, Health, HP, XP and other counters")
@app_commands.describe(
    change="Signed: energy -2, health +1 · party xp +10 · wake",
    member="Whose; the narrator may name anyone",
    character=options.WHOSE,
)
@app_commands.autocomplete(character=options.own_character)
async def adjust(
    interaction: Interaction, change: options.Line, member: User | None = None, character: str = ""
) -> None:
    await answer(interaction, lambda tx: _adjust(tx, change, member.id if member else None, character))


@press("adjust-form")
def adjust_form(tx: Transaction, key: str) -> Form:
    """With no character, it is for the party."""
    if not key:
        tx.require_narrator("adjust the whole party")
        return Form(
            "Adjust the party", address("adjust", key), [Blank("Change, such as energy +2, xp +10", most=200)]
        )
    character = characters.chosen(tx, key)
    example = "energy -2, health +1" if character.sheet.game == "drifter" else "hp -3, xp +5"
    return Form(
        f"Adjust {character.name}", address("adjust", key), [Blank(f"Change, such as {example}", most=200)]
    )


@press("adjust")
def adjust_from_form(tx: Transaction, key: str, change: str) -> Card:
    return _adjust(tx, change if key else f"party {change}", None, key)
