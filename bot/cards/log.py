"""The log: a page of it, and downloads. All but `undo_card` may run in the worker process."""

import csv
import io
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bot.cards.card import Card, File, Style, button
from bot.cards.dice.roll import fairness_lines
from bot.cards.text import clip, escape
from bot.store import log
from bot.store.entries import Entry

PAGE = 8
# Under Discord's 10 MiB, with room for the entry that crosses the line.
MOST_BYTES = 8_000_000
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


class Reading(NamedTuple):
    """Who is reading which part of a table's log."""

    path: Path
    table: int
    guild: int | None
    member: int
    narrator: bool
    character: str
    before: int

    def told(self, entry: Entry) -> str:
        return entry.told(self.member, self.narrator)

    def link(self, entry: Entry) -> str:
        place = f"https://discord.com/channels/{self.guild or '@me'}/{entry.channel}"
        return "" if not entry.channel else f"{place}/{entry.message}" if entry.message else place

    def entries(self) -> Iterable[Entry]:
        return log.whole(self.path, self.table, self.before, self.character)


def page_card(reading: Reading, entries: Iterable[Entry] | None = None) -> Card:
    shown = list(islice(reading.entries() if entries is None else entries, PAGE + 1))
    lines = []
    for entry in shown[:PAGE]:
        number = f"[#{entry.number}]({link})" if (link := reading.link(entry)) else f"#{entry.number}"
        # A character's own roll says who made it.
        by = f" · <@{entry.member}>" if entry.member and not (entry.dice and entry.characters) else ""
        text = escape(clip(reading.told(entry).replace("\n", " "), 170))
        lines.append(f"**{number}** · <t:{int(entry.at)}:f>{by}\n{text}")
    key = reading.character
    paging = [button("Newest", "log", key, "")]
    if len(shown) > PAGE:
        paging.append(button("Older", "log", key, shown[PAGE - 1].number))
    files = [button("Markdown", "log-file", key, "", "md"), button("CSV", "log-file", key, "", "csv")]
    headline = (
        f"Log · entries {shown[:PAGE][-1].number} to {shown[0].number}" if shown else "Nothing is logged yet."
    )
    return Card(headline, lines, [paging, [*files, button("Dice", "log-dice", key)]], private=True)


def _cell(text: str) -> str:
    """A spreadsheet reads a cell that starts with an apostrophe as text."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _csv_row(cells: Iterable[object]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerow(cells)
    return buffer.getvalue()


def _row(reading: Reading, entry: Entry, kind: str) -> str:
    time = f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}"
    names, told, link = ", ".join(entry.characters.values()), reading.told(entry), reading.link(entry)
    if kind == "csv":
        # Excel splits on semicolons in some locales, whatever the quotes say.
        names, told = (";".join(map(_cell, text.split(";"))) for text in (names, told.replace("\n", " ")))
        return _csv_row([entry.number, time, f"<@{entry.member}>" if entry.member else "", names, told, link])
    head = " · ".join(
        filter(None, [f"**{entry.number}**", f"{time} UTC", escape(names), link and f"[message]({link})"])
    )
    return f"- {head}  \n  {escape(told.replace(chr(10), ' ')).replace('&', '&amp;')}\n"


def file_card(reading: Reading, kind: str) -> Card:
    """The newest entries that fit in one file, oldest first."""
    rows: list[bytes] = []
    used, oldest, buttons = 0, 0, []
    for entry in reading.entries():
        if used > MOST_BYTES:
            buttons.append(button("Earlier entries", "log-file", reading.character, oldest, kind))
            break
        rows.append(_row(reading, entry, kind).encode())
        used, oldest = used + len(rows[-1]), entry.number
    # The byte order mark tells Excel that the file is UTF-8.
    head = "\ufeff" + _csv_row(["number", "time (UTC)", "member", "characters", "entry", "link"])
    content = (head if kind == "csv" else "# Waystone log\n\n").encode() + b"".join(reversed(rows))
    file = File(f"waystone-log.{kind}", content)
    return Card(
        f"Log entries in this file: {len(rows):,}", rows=[buttons], private=True, fresh=True, file=file
    )


def dice_card(reading: Reading) -> Card:
    lines = fairness_lines(log.dice_seen(reading.path, reading.table, reading.character))
    return Card(
        "The dice, as seen against expected. Hidden rolls are left out.", lines, private=True, fresh=True
    )


def undo_card(chain: list[Entry], effects: list[str], route: str, *arguments: object) -> Card:
    lines = [f"**#{entry.number}** {escape(clip(entry.text.replace(chr(10), ' '), 400))}" for entry in chain]
    lines += ["", "**This will change**", *(escape(clip(line, 400)) for line in effects)] if effects else []
    rows = [[button("Take it back", route, *arguments, style=Style.DANGER), button("Cancel", "dismiss")]]
    return Card(f"Undo entry {chain[-1].number}?", lines, rows, private=True, fresh=True)
