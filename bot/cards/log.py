"""The log: a page of it, and downloads. These may run in the worker process."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

from bot.cards import presses
from bot.cards.card import Button, Card, File
from bot.cards.dice.roll import fairness_lines
from bot.cards.events import in_one_line
from bot.cards.text import clip, escape
from bot.views.log import LogLine

PAGE = 8
# Under Discord's 10 MiB, with room for the entry that crosses the line.
MOST_BYTES = 8_000_000
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


def page_card(log: Iterable[LogLine], character: str) -> Card:
    shown = list(islice(log, PAGE + 1))
    lines = []
    for line in shown[:PAGE]:
        number = f"[#{line.number}]({line.link})" if line.link else f"#{line.number}"
        by = f" · <@{line.member}>" if line.member and not line.by_character else ""
        lines.append(
            f"**{number}** · <t:{int(line.at)}:f>{by}\n{escape(clip(in_one_line(line.events, 170), 170))}"
        )
    paging = [Button("Newest", presses.LogPage(character))]
    if len(shown) > PAGE:
        paging.append(Button("Older", presses.LogPage(character, shown[PAGE - 1].number)))
    files = [
        Button("Markdown", presses.LogFile(character, 0, "md")),
        Button("CSV", presses.LogFile(character, 0, "csv")),
    ]
    headline = (
        f"Log · entries {shown[:PAGE][-1].number} to {shown[0].number}" if shown else "Nothing is logged yet."
    )
    return Card(
        headline, lines, [paging, [*files, Button("Dice", presses.CheckDice(character))]], private=True
    )


def _cell(text: str) -> str:
    """A spreadsheet reads a cell that starts with an apostrophe as text."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _csv_row(cells: Iterable[object]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerow(cells)
    return buffer.getvalue()


def _row(line: LogLine, kind: str) -> str:
    time = f"{datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M:%S}"
    names, told, link = ", ".join(line.names), in_one_line(line.events), line.link
    if kind == "csv":
        # Excel splits on semicolons in some locales, whatever the quotes say.
        names, told = (";".join(map(_cell, text.split(";"))) for text in (names, told))
        return _csv_row([line.number, time, f"<@{line.member}>" if line.member else "", names, told, link])
    head = " · ".join(
        filter(None, [f"**{line.number}**", f"{time} UTC", escape(names), link and f"[message]({link})"])
    )
    return f"- {head}  \n  {escape(told).replace('&', '&amp;')}\n"


def file_card(log: Iterable[LogLine], character: str, kind: Literal["md", "csv"]) -> Card:
    """The newest entries that fit in one file, oldest first."""
    rows: list[bytes] = []
    used, oldest, buttons = 0, 0, []
    for line in log:
        if used > MOST_BYTES:
            buttons.append(Button("Earlier entries", presses.LogFile(character, oldest, kind)))
            break
        rows.append(_row(line, kind).encode())
        used, oldest = used + len(rows[-1]), line.number
    # The byte order mark tells Excel that the file is UTF-8.
    head = "\ufeff" + _csv_row(["number", "time (UTC)", "member", "characters", "entry", "link"])
    content = (head if kind == "csv" else "# Waystone log\n\n").encode() + b"".join(reversed(rows))
    file = File(f"waystone-log.{kind}", content)
    return Card(
        f"Log entries in this file: {len(rows):,}", rows=[buttons], private=True, fresh=True, file=file
    )


def dice_card(counts: Callable[[], Mapping[tuple[int, int], int]]) -> Card:
    headline = "The dice, as seen against expected. Hidden rolls are left out."
    return Card(headline, fairness_lines(counts()), private=True, fresh=True)
