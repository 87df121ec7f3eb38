"""A roll's card, and the parts of it that calls and the tracker show."""

from typing import Any

from bot.cards import presses
from bot.cards.card import Button, Card, Colour, Follows, Style, aside, in_rows, small
from bot.cards.events import outcomes, worded
from bot.cards.games import RollButtons, presenter
from bot.cards.phone import wraps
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
    if not (view.if_kept or view.aftermath or view.staked):
        return []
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


def main_row(
    view: View, offered: RollButtons, home: Home, *, private: bool = False
) -> tuple[list[Button], list[str]]:
    """The buttons, and a line for what their labels lose by fitting a phone."""
    on, row = (view.id, view.revision, home), [*offered.boosts, *offered.reroll]
    # On its own public card, Keep waits under More unless it would settle something.
    if view.keepable and (view.if_kept or private or home != OWN):
        row.append(Button("Keep", presses.Keep(*on)))
    if home == UNFOLDED:
        return [*row, Button("Less", presses.Fold(*on))], []
    row.append(Button("More", presses.Unfold(*on)))
    if not wraps(row):
        return row, []
    return _shortened(row, offered)


def _shortened(row: list[Button], offered: RollButtons) -> tuple[list[Button], list[str]]:
    short = [each._replace(label=each.label.partition(" → ")[0].partition(" for ")[0]) for each in row]
    return short, [small(" · ".join(each.label for each in offered.boosts))] * bool(offered.boosts)


def _turn_row(row: list[Button], offered: RollButtons, end: Button) -> tuple[list[Button], list[str]] | None:
    """One row with End turn in it. What does not fit waits under More, and is on the tracker too."""
    *spends, more = row
    always = len(offered.boosts) + len(offered.reroll)
    optional = [*offered.aid, *spends[always:]]
    for shown in range(len(optional), -1, -1):
        fitted = [*offered.boosts, *offered.reroll, *optional[:shown], end, more]
        fitted, key = _shortened(fitted, offered) if wraps(fitted) else (fitted, [])
        if not wraps(fitted):
            rest = listed((each.label for each in optional[shown:]), "and") if optional[shown:] else ""
            return fitted, key + [small(f"Under More: {rest}.")] * bool(rest)
    return None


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
    first, key = main_row(view, offered, home, private=private)
    second = [*offered.urgent, *offered.aid, *reveal]
    if view.on_turn and not private:
        end = Button("End turn", presses.EndTurnAfter(*on), Style.GO)
        if not unfolded and (fitted := _turn_row(first, offered, end)):
            (first, key), second = fitted, [*offered.urgent, *reveal]
        else:
            second.append(end)
    if not view.open and not view.void and view.stands.total is not None:
        shown.append(small("This roll is closed."))
    shown += [small(escape(worded(each))) for each in view.preface]
    shown += key
    if unfolded:
        shown += ["", *game.explanation(view.detail)]
        second += [*offered.further, *[Button("Void", presses.Void(*on), Style.DANGER)] * view.voidable]
    if view.speech and not private:
        shown = [escape(view.speech.text), "", *shown] if view.speech.text else shown
        second.append(Button("Edit", presses.AskSpeech(view.speech.id)))
    colour = Colour.MUTED if view.void else game.colour(view.detail)
    if second and not unfolded and wraps(first):
        second.append(first.pop())
    rows = [first, *in_rows(second, 4)]
    return Card(
        headline(view), shown, rows, private=private, colour=colour, follows=follows, thumbnail=view.portrait
    )
