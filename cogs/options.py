"""Options and autocompletes that several commands share."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from discord import Interaction, app_commands

from bot.cards.games import presenter
from bot.play.characters import cast
from bot.play.rolls import previews
from bot.play.rolls.requests import PREVIEW_MARK
from bot.play.transaction import Transaction
from bot.replies.dispatcher import dispatcher_of
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, NAME_LENGTH, GameTag, title
from bot.rules.words import phrase

Name = app_commands.Range[str, 1, NAME_LENGTH]
# An id, a name, or the label that autocomplete showed.
Who = app_commands.Range[str, 1, 100]
Line = app_commands.Range[str, 1, 200]
Stats = app_commands.Range[str, 1, 1000]
Offering = Callable[[Transaction, str, str], Sequence[tuple[str, str]]]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

WHOSE = "Another of your characters, or one that you narrate"
GAME_CHOICES = [app_commands.Choice[str](name=title(game), value=game) for game in GAMES]


def game_named(choice: str) -> GameTag:
    return next(game for game in GAMES if game == choice)


def suggesting(offering: Offering) -> Autocomplete:
    """It is given what is typed so far, and the option `character`. Discord limits the length of neither."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        whose = str(interaction.namespace.character or "")[:100]
        return await dispatcher_of(interaction).suggest(
            interaction, lambda tx: offering(tx, typed[:200], whose)
        )

    return autocomplete


@suggesting
def own_character(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [(cast.label(each), each.id) for each in cast.pickable(tx, typed)[:25]]


@suggesting
def any_character(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [(cast.label(each), each.id) for each in cast.pickable(tx, typed, anyone=True)[:25]]


@suggesting
def several_characters(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    """Completes the name after the last comma."""
    head, comma, last = typed.rpartition(",")
    names = (
        each.name
        for each in cast.pickable(tx, last, anyone=True)[:50]
        if phrase(each.name) not in phrase(head)
    )
    return [(text, text) for text in dict.fromkeys(f"{head}{comma} {name}".strip() for name in names)]


@suggesting
def request(tx: Transaction, typed: str, whose: str) -> list[tuple[str, str]]:
    try:
        character = cast.chosen(tx, whose)
    except Refusal:
        return [(text, text) for text, _ in previews.suggest(tx, None, typed)]
    outlook = presenter(character.sheet.game).outlook
    return [
        (f"{text}{PREVIEW_MARK}{outlook(odds)}", text)
        for text, odds in previews.suggest(tx, character, typed)
    ]


whose = app_commands.autocomplete(character=own_character)
