"""What a change was, and what taking one back does."""

from collections.abc import Sequence

from bot.cards import presses
from bot.cards.card import Button, Card, Row, Style
from bot.cards.events import changed, in_one_line, worded
from bot.cards.press import Press
from bot.cards.text import CONTENT_LIMIT, clip, escape, fit
from bot.views.log import LogLine, Report, Reversal, UndoView

# More lines than this do not fit a card.
_MOST_LINES = 200


def change_card(report: Report, rows: Sequence[Row] = ()) -> Card:
    first, *rest = [escape(clip(worded(event), 950)) for event in report.events[:_MOST_LINES]]
    undo = [Button("Undo", presses.AskToUndo(report.number))] if report.number else []
    asides = [escape(clip(worded(event), 950)) for event in report.aside[:_MOST_LINES]]
    return Card(
        fit([first], CONTENT_LIMIT), rest, [*rows, undo], private=report.private, fresh=True, asides=asides
    )


def reversal_lines(reversal: Reversal) -> list[str]:
    lines = [changed(name, changes) for name, changes in reversal.changed]
    lines += [f"{name} leaves the table." for name in reversal.leaving]
    lines += ["The encounter is as it was before."] * reversal.encounter
    lines += ["Intervention Points {} → {}.".format(*reversal.points)] if reversal.points else []
    lines += [f"{name}'s roll is void, and stays in the log." for name in reversal.voided]
    return [escape(clip(line, 400)) for line in lines]


def undo_card(view: UndoView, press: Press) -> Card:
    lines = [f"**#{line.number}** {escape(clip(in_one_line(line.events, 400), 400))}" for line in view.lines]
    lines += ["", "**This will change**", *effects] if (effects := reversal_lines(view.reversal)) else []
    rows = [[Button("Take it back", press, Style.DANGER), Button("Cancel", presses.Dismiss())]]
    return Card(f"Undo entry {view.lines[-1].number}?", lines, rows, private=True, fresh=True)


def blocked(number: int, blocker: LogLine, *, may_adjust: bool) -> str:
    told = f": {clip(in_one_line(blocker.events[:1]), 400)}" if blocker.events else "."
    instead = ", or use /adjust" if may_adjust else ""
    cause = f"Entry {number} cannot be undone, because entry {blocker.number} depends on it{told}"
    return f"{cause} Undo that first{instead}."
