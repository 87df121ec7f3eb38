"""The one card that a group plays an encounter from."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards import phone, presses, roll
from bot.cards.card import ROW_WIDTH, Button, Card, Follows, Option, Style, menus, small
from bot.cards.events import worded
from bot.cards.games import presenter
from bot.cards.text import DESCRIPTION_LIMIT, clip, escape, fit, size
from bot.views.scenes import Elsewhere, TrackerView

_NEWS_SHOWN = 3


def tracker_card(view: TrackerView[Any]) -> Card:
    """The fullest that fits a phone. One that must scroll in any case keeps its news and its steps."""
    *usual, bare = _layouts(view)
    fitting = (card for card in usual if phone.height(card) <= phone.IN_VIEW)
    return next(fitting, None) or (bare if phone.height(bare) <= phone.SCREEN else usual[-1])


def _layouts(view: TrackerView[Any]) -> Iterator[Card]:
    parts = presenter(view.game).tracker_parts(view)
    whose = f"{escape(parts.turn)}'s turn" if parts.turn else "no one can act; see /encounter add"
    pings = [view.actor.owner] if view.actor and view.actor.owner else []
    headline = " · ".join([f"**{parts.time}**", whose, *(f"<@{member}>" for member in pings)])
    news = [small(escape(clip(worded(each), 200))) for each in view.news[-_NEWS_SHOWN:]]
    foot, picture, follows = list(parts.waiting), parts.picture, Follows("encounter", view.id)
    spends: list[Button] = []
    if isinstance(view.roll, Elsewhere):
        foot.append(f"{escape(parts.turn)} has an open roll in <#{view.roll.place}>.")
    elif view.roll:
        headline += f"\n{roll.headline(view.roll)}"
        # The board would come between the roll and its buttons.
        picture, news = None, []
        offered = roll.buttons(view.roll, presses.TRACKER)
        main, key = roll.main_row(view.roll, offered, presses.TRACKER)
        foot += ["", *roll.lines(view.roll), *key]
        spends = [*offered.urgent, *main, *offered.aid]
    foot += ["**No adversary is left standing.**"] * view.won
    spends, steer = _steering(view, spends, [*parts.spare])

    def layout(order: list[str], told: list[str], steps: Sequence[Button]) -> Card:
        below = fit([*told, *foot], DESCRIPTION_LIMIT // 3)
        lines = [text for text in (fit(order, DESCRIPTION_LIMIT - size(below) - 2), below) if text]
        rows = [spends, *parts.rows, steps, steer]
        return Card(headline, lines, rows, picture=picture, pings=pings, follows=follows)

    for order in parts.orders:
        for oldest in range(len(news) or 1):
            yield layout(order, news[oldest:], parts.steps)
    # An open roll hides the board, and Keep brings the steps back with it.
    yield layout(parts.orders[-1], [], parts.steps if picture else ())


def _steering(
    view: TrackerView[Any], spends: list[Button], spare: list[Button]
) -> tuple[list[Button], list[Button]]:
    """A card has five rows, so spends that overflow their own go in the last, where Repost gives way."""
    steer = [
        Button("End turn", presses.EndTurn(view.revision), Style.GO),
        *[Button("End encounter", presses.EndEncounter(view.revision), Style.PRIMARY)] * view.won,
        *spare,
    ]
    narrator, kept = Button("Narrator", presses.NarrateTracker()), min(len(spends), ROW_WIDTH)
    if kept == len(spends) and phone.wraps(spends):
        kept -= 1
    steer = [*steer, *spends[kept:]][: ROW_WIDTH - 1]
    whole = [*steer, Button("Repost", presses.Repost()), narrator]
    crowded = len(whole) > ROW_WIDTH or (phone.wraps(whole) and not phone.wraps([*steer, narrator]))
    return spends[:kept], [*steer, narrator] if crowded else whole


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
        *presenter(view.game).tracker_parts(view).orders[0],
        *(f"**Hidden** {escape(text)}" for text in view.hidden),
    ]
    return Card(escape(clip(said, 900)), lines, [*rows, *menus("Hidden", options)], private=True)
