"""The log: a page of it, and downloads. These may run in the worker process."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import Literal, Protocol

from bot.cards import presses
from bot.cards.card import Button, Card, File
from bot.cards.dice.roll import fairness_lines
from bot.cards.events import in_one_line
from bot.cards.games import presenter
from bot.cards.text import clip, escape
from bot.rules.typed import fold, unaccented
from bot.rules.wording import quoted
from bot.store.events import SceneChanged
from bot.views.log import LogLine

PAGE = 8
# Under Discord's 10 MiB, with room for the entry that crosses the line.
MOST_BYTES = 8_000_000
# The most that a scene's name adds to a row.
_SCENE_BYTES = 190
MOST_SEARCHED = 20_000
_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")


class Thrown(Protocol):
    def dice(self) -> Mapping[tuple[int, int], int]: ...


def _shown(line: LogLine, around: str = "") -> str:
    """A long entry is cut so as to show what was looked for."""
    number = f"[#{line.number}]({line.link})" if line.link else f"#{line.number}"
    by = f" · <@{line.member}>" if line.member and not line.by_character else ""
    told = in_one_line(line.events, None if around else 170)
    if around and (at := _plain(told).find(around)) > 100:
        told = "…" + told[at - 60 :]
    return f"**{number}** · <t:{int(line.at)}:f>{by}{' · undone' * line.undone}\n{escape(clip(told, 170))}"


def _plain(text: str) -> str:
    return unaccented(text.casefold().replace("’", "'"))


def search_card(log: Iterable[LogLine], character: str, text: str) -> Card:
    """Entries that hold all the words, in any order."""
    words, reached = _plain(fold(text)).strip('"').split(), 0
    found: list[str] = []
    for count, line in enumerate(log):
        if len(found) == PAGE or count == MOST_SEARCHED:
            reached = line.number + 1
            break
        told = _plain(in_one_line(line.events))
        found += [_shown(line, "".join(words[:1]))] if all(word in told for word in words) else []
    older = [Button("Look further back", presses.SearchLog(character, reached, text))] if reached else []
    nothing = f"Nothing back to entry {reached} holds" if reached else "Nothing in the log holds"
    return Card(
        escape(f"{'Entries that hold' if found else nothing} {quoted(text)}"), found, [older], private=True
    )


def page_card(log: Iterable[LogLine], character: str) -> Card:
    shown = list(islice(log, PAGE + 1))
    lines = [_shown(line) for line in shown[:PAGE]]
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
    """A CSV row lacks its last cell, the scene."""
    time = datetime.fromtimestamp(line.at, UTC).isoformat(" ", "seconds").removesuffix("+00:00")
    names, told, link = ", ".join(line.names), in_one_line(line.events), line.link
    clock = f"{presenter(line.clock[0]).TIME} {line.clock[1]}" if line.clock else ""
    by = "the narrator" if line.by_narrator else "".join(line.names[:1])
    if kind == "csv":
        member, undone = f"<@{line.member}>" if line.member else "", "undone" * line.undone
        return _csv_row(
            [line.number, time, member, _cells(names), _cells(told), link, _cells(by), clock, undone]
        )[:-2]
    parts = [f"**{line.number}**", f"{time} UTC", clock, escape(names), "by the narrator" * line.by_narrator]
    head = " · ".join(filter(None, [*parts, "**undone**" * line.undone, link and f"[message]({link})"]))
    told = escape(told).replace("&", "&amp;")
    return f"- {head}  \n  {f'~~{told}~~' if line.undone else told}\n"


def _cells(text: str) -> str:
    """Excel splits on semicolons in some locales, whatever the quotes say."""
    return ";".join(map(_cell, text.split(";")))


def _scene(line: LogLine) -> str:
    first = line.events[0]
    starts = isinstance(first, SceneChanged) and first.what == "new" and not line.undone
    return clip(first.name, 60) or "A new scene" if starts and isinstance(first, SceneChanged) else ""


def _under_scenes(rows: Iterable[tuple[bytes, str]], kind: str) -> Iterator[bytes]:
    cell = b',""\r\n'
    for row, scene in rows:
        if scene and kind == "csv":
            cell = b"," + _csv_row([_cells(scene)]).encode()
        elif scene:
            yield f"\n## {escape(scene).replace('&', '&amp;')}\n\n".encode()
        yield row + cell if kind == "csv" else row


def file_card(log: Iterable[LogLine], character: str, kind: Literal["md", "csv"]) -> Card:
    """The newest entries that fit in one file, oldest first."""
    rows: list[tuple[bytes, str]] = []
    used, oldest, buttons = 0, 0, []
    for line in log:
        if used > MOST_BYTES:
            buttons.append(Button("Earlier entries", presses.LogFile(character, oldest, kind)))
            break
        rows.append((_row(line, kind).encode(), _scene(line)))
        used, oldest = (
            used + len(rows[-1][0]) + _SCENE_BYTES * (kind == "csv" or bool(rows[-1][1])),
            line.number,
        )
    # The byte order mark tells Excel that the file is UTF-8.
    head = "\ufeff" + _csv_row(
        [
            "number",
            "time (UTC)",
            "member",
            "characters",
            "entry",
            "link",
            "by",
            "round or tick",
            "undone",
            "scene",
        ]
    )
    content = (head if kind == "csv" else "# Waystone log\n\n").encode() + b"".join(
        _under_scenes(reversed(rows), kind)
    )
    file = File(f"waystone-log.{kind}", content)
    return Card(
        f"Log entries in this file: {len(rows):,}", rows=[buttons], private=True, fresh=True, file=file
    )


def dice_card(log: Thrown) -> Card:
    headline = "The dice, as seen against expected. Hidden rolls are left out."
    return Card(headline, fairness_lines(log.dice()), private=True, fresh=True)
