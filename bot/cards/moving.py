"""A table's file: its download, its preview, and the characters who wait for their players."""

from collections.abc import Mapping

from bot.cards import presses
from bot.cards.card import MENU_LENGTH, Button, Card, File, Option, Style, menus
from bot.cards.text import clip, escape
from bot.rules.wording import counted, listed
from bot.views.story import Contents


def _lines(contents: Contents) -> list[str]:
    players = f": {escape(clip(listed(contents.players, 'and'), 500))}" if contents.players else ""
    cut = ". The log was too long for one file, so its oldest entries are left out" * contents.cut
    return [
        f"{counted(len(contents.players), 'player character')}{players}",
        f"{contents.narrator_run} narrator-run · {contents.prepared} prepared · "
        f"{counted(contents.notes, 'note')}",
        f"House rules, the stash, and {contents.entries:,} in the log{cut}.",
    ]


def export_card(content: bytes, contents: Contents) -> Card:
    file = File("waystone-table.json" + ".gz" * (not content.startswith(b"{")), content)
    lines = [
        *_lines(contents),
        "-# It holds the narrators' secrets. A running encounter and open rolls are not in it.",
    ]
    return Card(
        "/table import fills an empty table from this, in any server.", lines, private=True, file=file
    )


def preview_card(contents: Contents, key: int) -> Card:
    rows = [[Button("Import", presses.ImportTable(key), Style.GO), Button("Cancel", presses.Dismiss())]]
    return Card(
        f"Import **{escape(contents.name or 'this table')}** here? Nothing is changed yet.",
        _lines(contents),
        rows,
        private=True,
    )


def claims_card(waiting: Mapping[str, str]) -> Card:
    if not waiting:
        return Card("The campaign is here, and no character is waiting for a player.", fresh=True)
    options: list[Option] = [(name, presses.AskToClaim(key)) for key, name in waiting.items()]
    rows = [
        [Button("Claim mine", presses.ClaimMine(), Style.GO)],
        *menus("Ask for another", options[: 4 * MENU_LENGTH]),
    ]
    lines = [escape(clip(listed(waiting.values(), "and"), 1500))]
    return Card("The campaign is here. These characters are waiting for their players.", lines, rows)


def approval_card(key: str, name: str, member: int) -> Card:
    rows = [[Button("Narrator: approve", presses.ApproveClaim(key, member), Style.GO)]]
    return Card(f"<@{member}> asks to play **{escape(name)}**.", rows=rows, fresh=True)
