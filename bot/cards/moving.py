"""A table's file: its download, its preview, and the characters who wait for their players."""

from collections.abc import Mapping, Sequence

from bot.cards import presses
from bot.cards.card import MENU_LENGTH, Button, Card, File, Option, Style, menus, small
from bot.cards.text import clip, escape
from bot.rules.wording import counted, listed
from bot.views.story import Contents, Part


def _lines(contents: Contents) -> list[str]:
    players = f": {escape(clip(listed(contents.players, 'and'), 500))}" if contents.players else ""
    cut = ". The log was too long, so its oldest or largest entries are left out" * contents.cut
    return [
        f"{counted(len(contents.players), 'player character')}{players}",
        f"{contents.narrator_run} narrator-run · {contents.prepared} prepared · "
        f"{counted(contents.notes, 'note')}",
        f"House rules, the stash, and {contents.entries:,} in the log{cut}.",
    ]


def export_card(asked: int, content: bytes, contents: Contents, part: Part) -> Card:
    name = "waystone-table" + f"-{part.number}-of-{part.of}" * (part.of > 1)
    headline = "/table import fills an empty table from this, in any server."
    if part.of > 1:
        headline = f"Part {part.number} of {part.of}. Save each, since /table import needs them all."
    lines = [
        *["The table has changed since the earlier parts, so this starts again."] * (part.number != asked),
        *_lines(contents),
        small("It holds the narrators' secrets. A running encounter and open rolls are not in it."),
    ]
    onwards = [Button("Next part", presses.ExportPart(part.export, part.number + 1), Style.GO)]
    file = File(f"{name}.json" + ".gz" * (not content.startswith(b"{")), content)
    return Card(headline, lines, [onwards] * (part.number < part.of), private=True, fresh=True, file=file)


def preview_card(contents: Contents, key: int, missing: Sequence[int]) -> Card:
    if missing:
        parts = f"part{'s' * (len(missing) > 1)} {listed(map(str, missing), 'and')}"
        return Card(
            f"That part is sound. Now run /table import with {parts} of the same export.", private=True
        )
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
