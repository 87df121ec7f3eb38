"""A table's house rules and narrators."""

from bot.cards.card import Card, Style, button
from bot.cards.text import escape
from bot.play.campaign.house_rules import EDITS
from bot.play.transaction import Transaction, default_table
from bot.rules.journey.builder import starting_dice
from bot.rules.values import Game, title
from bot.store.records import TableSettings


def _number_line(name: str, value: int, default: int, means: str) -> str:
    changed = f" (default {default})" if value != default else ""
    return f"**{name.replace('_', ' ')}: {value}**{changed}\n{means}"


def house_card(settings: TableSettings, game: Game) -> Card:
    house = settings.drifter if game == "drifter" else settings.journey
    lines = [_number_line(EDITS, int(settings.narrator_edits_only), 0, "1 reserves hand edits for narrators")]
    if game == "drifter":
        extras = [
            f"Skill {title(key)}: {title(each.discipline)}, {title(each.ability)}"
            for key, each in settings.drifter.extra_skills.items()
        ]
    else:
        journey = settings.journey
        extras = [f"Skill {title(key)}: {journey.label(each)}" for key, each in journey.extra_skills.items()]
        extras += [
            f"Race {title(key)}: {starting_dice(ranks, journey)}"
            for key, ranks in journey.extra_races.items()
        ]
    lines += [
        _number_line(name, house[name], each.default, each.means) for name, each in house.NUMBERS.items()
    ]
    other = "journey" if game == "drifter" else "drifter"
    rows = [[button(title(other), "house", other), button("Change", "house-form")]]
    return Card(
        f"House rules · {title(game)} · each is at its default unless marked",
        [*lines, *map(escape, extras)],
        rows,
        private=True,
    )


def narrators_card(tx: Transaction) -> Card:
    names = [f"<@{member}>" for member in tx.settings.narrators]
    if not tx.caller.guild:
        names = ["you"]
    elif tx.table == default_table(tx.caller):
        names.append("anyone with Manage Server")
    return Card(
        f"Narrators here: {', '.join(names) or 'none; a member with Manage Channels can appoint one'}.",
        private=True,
    )


def opened_card(tx: Transaction, reopened: bool) -> Card:
    name = escape(tx.settings.name or "This channel")
    lines = [
        "Its characters, rolls and log are back as they were."
        if reopened
        else "It has its own characters, log and house rules, and its threads share them.",
        "Players can copy in their characters from the server's default table.",
    ]
    return Card(
        f"**{name}** is a table of its own, and <@{tx.member}> narrates.",
        lines,
        [[button("Bring my characters", "bring", style=Style.GO)]],
    )


def closing_card() -> Card:
    lines = [
        "The channel goes back to the server's default table.",
        "Closing keeps everything, and /table open brings it back. Erasing cannot be undone.",
    ]
    rows = [
        [
            button("Close and keep", "table-close", style=Style.PRIMARY),
            button("Erase…", "table-erase-ask"),
            button("Cancel", "dismiss"),
        ]
    ]
    return Card("Close this table?", lines, rows, private=True)
