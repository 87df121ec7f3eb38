"""The one card that a group plays an encounter from."""

from typing import Any

from bot.cards import presses, roll
from bot.cards.card import ROW_WIDTH, Button, Card, Follows, Option, Style, menus, small
from bot.cards.events import worded
from bot.cards.games import presenter
from bot.cards.text import DESCRIPTION_LIMIT, clip, escape, fit, size
from bot.views.scenes import Elsewhere, TrackerView

_NEWS_SHOWN = 3


def tracker_card(view: TrackerView[Any]) -> Card:
    parts = presenter(view.game).tracker_parts(view)
    whose = f"{escape(parts.turn)}'s turn" if parts.turn else "no one can act; see /encounter add"
    pings = [view.actor.owner] if view.actor and view.actor.owner else []
    headline = " · ".join([f"**{parts.time}**", whose, *(f"<@{member}>" for member in pings)])
    # What waits takes the place of older news, so that the card stays within a phone's screen.
    news = view.news[-1:] if parts.waiting else view.news[-_NEWS_SHOWN:]
    foot = [*(small(escape(clip(worded(each), 200))) for each in news), *parts.waiting]
    spends: list[Button] = []
    if isinstance(view.roll, Elsewhere):
        foot.append(f"{escape(parts.turn)} has an open roll in <#{view.roll.place}>.")
    elif view.roll:
        headline += f"\n{roll.headline(view.roll)}"
        # The board would come between the roll and its buttons.
        parts = parts._replace(picture=None)
        offered = roll.buttons(view.roll, presses.TRACKER)
        main, key = roll.main_row(view.roll, offered, presses.TRACKER)
        foot = [*parts.waiting, "", *roll.lines(view.roll), *key]
        spends = [*offered.urgent, *main, *offered.aid]
    steer = [
        Button("End turn", presses.EndTurn(view.revision), Style.GO),
        Button("Repost", presses.Repost()),
        Button("Narrator", presses.NarrateTracker()),
    ]
    if view.won:
        foot.append("**No adversary is left standing.**")
        steer.append(Button("End encounter", presses.EndEncounter(view.revision), Style.PRIMARY))
    below = fit(foot, DESCRIPTION_LIMIT // 3)
    order = fit(parts.order, DESCRIPTION_LIMIT - size(below) - 2)
    # A card has five rows, so a spend that overflows its own takes the last free place.
    rows = [spends[:ROW_WIDTH], *parts.rows, (steer + spends[ROW_WIDTH:])[:ROW_WIDTH]]
    lines = [text for text in (order, below) if text]
    return Card(
        headline, lines, rows, picture=parts.picture, pings=pings, follows=Follows("encounter", view.id)
    )


def copy_card(view: TrackerView[Any], channel: int, move: presses.MoveTracker | None) -> Card:
    """For a member who is not where the encounter is played."""
    card = tracker_card(view)
    rows = [[Button("Move it here", move)]] if move else []
    lines = [f"It is played in <#{channel}>.", *card.lines]
    return Card(card.headline, lines, rows, private=True, picture=card.picture, fresh=True)


def narrator_card(view: TrackerView[Any], said: str = "The narrator's view") -> Card:
    rows = [
        [
            Button("Add", presses.AskNewcomers()),
            Button("Override", presses.AskOverride()),
            Button("Undo", presses.AskToUndo()),
            Button("Repost", presses.Repost()),
        ]
    ]
    ways: dict[presses.Unhiding, str] = {"reveal": "Reveal", "act": "Act now", "drop": "Drop"}
    options: list[Option] = [
        (f"{label}: {text}", presses.Unhide(at, presses.mark(text), how))
        for at, text in enumerate(view.hidden)
        for how, label in ways.items()
    ]
    lines = [
        *presenter(view.game).tracker_parts(view).order,
        *(f"**Hidden** {escape(text)}" for text in view.hidden),
    ]
    return Card(escape(clip(said, 900)), lines, [*rows, *menus("Hidden", options)], private=True)
