"""Options and autocompletes that several commands share."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from discord import Interaction, InteractionResponseType, app_commands

from bot.cards.card import Suggestions
from bot.play.characters import cast as characters
from bot.play.rolls import previews
from bot.play.rolls.requests import PREVIEW_MARK
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.rules.refusal import Refusal
from bot.rules.values import NAME_LENGTH, Game

Name = app_commands.Range[str, 1, NAME_LENGTH]
Line = app_commands.Range[str, 1, 200]
Stats = app_commands.Range[str, 1, 1000]
Offering = Callable[[Transaction, str, Interaction], Sequence[tuple[str, str]]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

WHOSE = "Another of your characters, or one that you narrate"
GAMES = [
    app_commands.Choice(name="Drifter", value="drifter"),
    app_commands.Choice(name="Journey", value="journey"),
]


def game_of(choice: str) -> Game:
    return "drifter" if choice == "drifter" else "journey"


def suggesting(offering: Offering) -> Autocomplete:
    """An autocomplete that is answered through the dispatcher, like everything else."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        await answer(interaction, lambda tx: Suggestions(offering(tx, typed[:200], interaction)))
        # The dispatcher has answered, and this stops discord.py from answering again.
        interaction.response._response_type = InteractionResponseType.autocomplete_result
        return []

    return autocomplete


@suggesting
def own_character(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    return [(characters.label(each), each.id) for each in characters.pickable(tx, typed)]


@suggesting
def any_character(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    return [(characters.label(each), each.id) for each in characters.pickable(tx, typed, anyone=True)]


@suggesting
def request(tx: Transaction, typed: str, interaction: Interaction) -> list[tuple[str, str]]:
    try:
        character = characters.chosen(tx, interaction.namespace.character or "")
    except Refusal:
        character = None
    found = previews.suggest(tx, character, typed)
    return [(f"{text}{PREVIEW_MARK}{outlook}" if outlook else text, text) for text, outlook in found]
