"""A table's house rules and narrators."""

from collections.abc import Sequence

from bot.cards import presses
from bot.cards.card import Button, Card, Style, small
from bot.cards.games import presenter
from bot.cards.text import escape
from bot.rules.values import GAMES, GameTag, title
from bot.rules.wording import listed
from bot.store.records import TableSettings


def _number_line(name: str, value: int, default: int, means: str) -> str:
    changed = f" (default {default})" if value != default else ""
    return f"**{name.replace('_', ' ')}: {value}**{changed}\n{small(means)}"


def house_card(settings: TableSettings, game: GameTag, *, changeable: bool) -> Card:
    house = settings.house(game)
    lines = [
        _number_line(
            "narrator edits only", int(settings.narrator_edits_only), 0, "1 reserves hand edits for narrators"
        ),
        _number_line(
            "reminder hours",
            settings.reminder_hours,
            0,
            "After this long, whoever is awaited is pinged once; 0 is off",
        ),
    ]
    numbers = {
        name: _number_line(name, house[name], each.default, each.means)
        for name, each in house.NUMBERS.items()
    }
    changed = [numbers.pop(name) for name in house.changed if name in numbers]
    row = [Button(title(other), presses.ShowHouseRules(other)) for other in GAMES if other != game]
    return Card(
        f"House rules · {title(game)} · each is at its default unless marked",
        [*changed, *map(escape, presenter(game).extras(house)), *lines, *numbers.values()],
        [row + [Button("Change", presses.AskHouseRule())] * changeable],
        private=True,
    )


def narrators_card(appointed: Sequence[int], *, in_dm: bool, default_table: bool) -> Card:
    names = (
        ["you"]
        if in_dm
        else [f"<@{member}>" for member in appointed] + ["anyone with Manage Server"] * default_table
    )
    return Card(
        f"Narrators here: {', '.join(names) or 'none; a member with Manage Channels can appoint one'}.",
        private=True,
    )


def opened_card(name: str, narrator: int, *, reopened: bool) -> Card:
    lines = [
        "Its characters, rolls and log are back as they were."
        if reopened
        else "It has its own characters, log and house rules, and its threads share them.",
        "Players can copy in their characters from the server's default table.",
    ]
    rows = [[Button("Bring my characters", presses.BringCharacters(), Style.GO)]]
    return Card(
        f"**{escape(name or 'This channel')}** is a table of its own, and <@{narrator}> narrates.",
        lines,
        rows,
    )


def closing_card() -> Card:
    lines = [
        "The channel goes back to the server's default table.",
        "Closing keeps everything, and /table open brings it back. Erasing cannot be undone.",
    ]
    rows = [
        [
            Button("Close and keep", presses.CloseTable(), Style.PRIMARY),
            Button("Erase…", presses.AskToEraseTable()),
            Button("Cancel", presses.Dismiss()),
        ]
    ]
    return Card("Close this table?", lines, rows, private=True)


def permissions_advice(lacking: Sequence[str]) -> str:
    return (
        f"I lack {listed(lacking, 'and')} here. Play works, but cards over 15 minutes old cannot "
        "update, and some "
        "cannot be posted. Grant those to my role or to me in this channel's settings. If I am not in "
        "the member "
        "list, add me with the invite link that the bot's host has."
    )
