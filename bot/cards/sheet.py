"""`/sheet`, with its controls and further pages."""

import textwrap
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from bot.cards import presses
from bot.cards.card import MENU_LENGTH, Button, Card, Menu, Row
from bot.cards.games import presenter
from bot.cards.status import counter_lines, gauge_bar, status_line
from bot.cards.text import escape, pages
from bot.rules.profile import NOTES_LENGTH
from bot.views.characters import Rollable, SheetView


def stat_lines(view: SheetView) -> list[str]:
    sheet = view.profile.sheet
    counters = counter_lines(view.profile.journal.counters)
    return [*map(gauge_bar, view.status.gauges), *counters, *presenter(sheet.game).sheet_lines(sheet, view)]


def _section(heading: str, lines: Sequence[str]) -> list[str]:
    return [f"**{heading}**", *map(escape, lines)] if lines else []


def _journal_lines(view: SheetView) -> list[str]:
    journal, sheet = view.profile.journal, view.profile.sheet
    items = [
        item.name
        + (f" × {item.count}" if item.count > 1 else "")
        + (f", weight {item.weight:g}" if item.weight else "")
        + (f": {item.description}" if item.description else "")
        for item in journal.items
    ]
    talents = [
        talent.name
        + (" (Path)" if talent.path else "")
        + (f" {talent.effect}" if talent.modifier else "")
        + (f": {talent.note}" if talent.note else "")
        for talent in journal.talents
    ]
    sections = {
        "Items": items,
        "Talents": talents,
        **presenter(sheet.game).possessions(sheet),
        "Saved actions": [f"{action.name} → {action.request}" for action in journal.actions],
        "Notes": [
            part for line in journal.notes.splitlines() for part in textwrap.wrap(line, NOTES_LENGTH) or [""]
        ],
    }
    return [line for heading, lines in sections.items() for line in _section(heading, lines)]


def _roll_menus(view: SheetView) -> list[Row]:
    """A group stays in one menu if it fits."""
    filled: list[list[Rollable]] = [[]]
    for _, each in groupby(view.rollable, key=attrgetter("group")):
        group = list(each)
        if len(filled[-1]) + len(group) > MENU_LENGTH >= len(group):
            filled.append([])
        for one in group:
            filled += [[]] * (len(filled[-1]) == MENU_LENGTH)
            filled[-1].append(one)
    return [
        Menu(
            f"Roll: {', '.join(dict.fromkeys(each.group for each in menu))}",
            [(each.label, presses.RollFromSheet(view.id, each.request)) for each in menu],
        )
        for menu in filled[:4]
    ]


def sheet_card(view: SheetView, page: int = 0, *, public: bool = False, gear: bool = False) -> Card:
    profile, key = view.profile, view.id
    stats = pages(stat_lines(view))
    empty = (
        "Nothing here yet. See /character item, talent, action and notes." if view.own else "Nothing carried."
    )
    book = [*stats, *pages(_journal_lines(view) or [empty])]
    page = len(stats) if gear else page % len(book)
    following = (page + 1) % len(book)
    label = "Sheet" if not following else "Gear" if following == len(stats) else "Next page"
    controls = [Button(label, presses.TurnPage(key, following))]
    rows: list[Row] = []
    if view.own and page < len(stats):
        rows = _roll_menus(view)
        controls += [Button("Adjust", presses.AskAdjustment(key))] * view.editable
        controls.append(Button("Advance", presses.ShowPrices(key)))
    elif view.own:
        controls.append(Button("Edit notes", presses.EditNotes(key)))
    kind, more = presenter(profile.sheet.game).kind(profile.sheet)
    headline = " · ".join([f"**{escape(profile.name)}**", escape(kind), status_line(view.status), *more])
    return Card(
        headline, book[page], [*rows, controls], private=not public, thumbnail=profile.journal.portrait
    )
