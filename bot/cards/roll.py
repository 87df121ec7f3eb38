"""A roll's card, and the parts of it that calls and the tracker show."""

from typing import Any

from bot.cards import presses
from bot.cards.card import Button, Card, Colour, Follows, Style, aside, in_rows, small
from bot.cards.events import outcomes, worded
from bot.cards.games import RollButtons, presenter
from bot.cards.presses import OWN, UNFOLDED, Home
from bot.cards.status import gauge
from bot.cards.text import escape
from bot.rules.wording import listed, number
from bot.store.events import ConditionChanged
from bot.views.rolls import RollView

View = RollView[Any]
_NO_BUTTONS = RollButtons()


def headline(view: View) -> str:
    stands = view.stands
    parts = [f"**{escape(stands.name)}**", escape(stands.action)]
    if view.detail is None:
        parts.append("rolled blind" if stands.secrecy == "blind" else "rolled in secret")
    elif stands.total is not None:
        parts[1] += f" **{number(stands.total)}**"
        parts += outcomes(stands)
    if view.void:
        return f"~~{' · '.join(parts)}~~ · void"
    return " · ".join([*parts, gauge(view.gauge)] if view.gauge else parts)


def arithmetic(view: View) -> list[str]:
    return [] if view.detail is None else presenter(view.game).arithmetic(view.detail)


def stakes(view: View) -> list[str]:
    """What closing the roll would do, or has done."""
    coming = [
        f"ends {each.condition.name}"
        if isinstance(each, ConditionChanged)
        else presenter(view.game).foretold(each)
        for each in view.if_kept
    ]
    coming = list(filter(None, coming))
    staked = presenter(view.game).at_stake(view.detail) if view.staked and view.detail else ""
    told = [
        *map(worded, view.aftermath),
        f"If kept: {listed(coming, 'and')}." * bool(coming),
        staked and f"At stake: {staked}.",
    ]
    return [escape(each) for each in told if each]


def lines(view: View) -> list[str]:
    if view.detail is None:
        return []
    verdict, details, after = presenter(view.game).roll_lines(view, view.detail)
    note = [aside(escape(view.note))] if view.note else []
    doubts = (f"⚠ {escape(doubt)}" for doubt in view.detail.result.doubts)
    return [*note, *verdict, *doubts, *stakes(view), *map(small, [*arithmetic(view), *details]), *after]


def buttons(view: View, home: Home) -> RollButtons:
    return _NO_BUTTONS if view.detail is None else presenter(view.game).roll_buttons(view, view.detail, home)


def on_own_card(view: View) -> tuple[str, str, Home]:
    return view.id, view.revision, OWN


def main_row(view: View, offered: RollButtons, home: Home) -> list[Button]:
    on = (view.id, view.revision, home)
    keep = [Button("Keep", presses.Keep(*on))] if view.keepable else []
    more = Button("Less", presses.Fold(*on)) if home == UNFOLDED else Button("More", presses.Unfold(*on))
    return [*offered.boosts, *offered.reroll, *keep, more]


def roll_card(view: View, *, unfolded: bool = False, private: bool = False) -> Card:
    home: Home = UNFOLDED if unfolded else OWN
    on, follows = (view.id, view.revision, home), None if private else Follows("roll", view.id, unfolded)
    reveal = [Button("Reveal", presses.Reveal(*on))] if view.revealable else []
    if view.detail is None:
        if private:
            return Card(
                headline(view), ["Only a narrator can see the result."], private=True, colour=Colour.MUTED
            )
        return Card(headline(view), rows=[[Button("Look", presses.Look(*on)), *reveal]], follows=follows)
    game, offered, shown = presenter(view.game), buttons(view, home), lines(view)
    second = [*offered.urgent, *offered.aid, *reveal]
    second += [Button("Keep, and end turn", presses.EndTurnAfter(*on), Style.GO)] * (
        view.on_turn and not private
    )
    if not view.open and not view.void and view.stands.total is not None:
        shown.append(small("This roll is closed."))
    shown += [small(escape(worded(each))) for each in view.preface]
    if unfolded:
        shown += ["", *game.explanation(view.detail)]
        second += [*offered.further, *[Button("Void", presses.Void(*on), Style.DANGER)] * view.voidable]
    if view.speech and not private:
        shown = [escape(view.speech.text), "", *shown] if view.speech.text else shown
        second.append(Button("Edit", presses.AskSpeech(view.speech.id)))
    colour = Colour.MUTED if view.void else game.colour(view.detail)
    rows = [main_row(view, offered, home), *in_rows(second, 4)]
    return Card(
        headline(view), shown, rows, private=private, colour=colour, follows=follows, thumbnail=view.portrait
    )
