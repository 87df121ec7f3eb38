"""A narrator's call: what is asked, who has answered, and who is still to roll."""

from collections import Counter

from bot.cards import presses, roll
from bot.cards.card import (
    MENU_LENGTH,
    Button,
    Card,
    Follows,
    Option,
    Row,
    Style,
    aside,
    in_rows,
    menus,
    small,
)
from bot.cards.games import presenter
from bot.cards.text import bar, escape
from bot.rules.wording import listed, signed
from bot.views.rolls import CallView

# Past this many answers each is only its headline.
_MOST_IN_FULL = 8
# Past this many players, or buttons for their answers, each player opens their own.
_MOST_SPENDS = 4


def _terms(view: CallView) -> list[str]:
    request = view.request
    terms = [f"**{escape(view.subject)}**", *presenter(request.game).call_terms(view)]
    return (
        terms
        + [signed(request.modifier)] * bool(request.modifier)
        + [request.secrecy] * (request.secrecy != "open")
    )


def call_card(view: CallView) -> Card:
    lines, terms = [aside(escape(view.note))] if view.note else [], _terms(view)
    if view.progress:
        reached, goal = view.progress
        terms.append(f"{reached}/{goal}{', done' if reached >= goal else ''}")
        lines.append(f"Each result that meets the TN adds to the total. `{bar(reached, goal)}`")
    for each in view.rolls:
        lines.append(roll.headline(each))
        if len(view.rolls) <= _MOST_IN_FULL:
            paid = [f"paid {amount} energy" for amount in each.stands.amounts if amount]
            lines += map(
                small, filter(None, [" · ".join([*roll.arithmetic(each), *paid]), *roll.stakes(each)])
            )
    lines += [f"{escape(name)} is skipped." for name in view.skipped]
    outcomes = Counter(each.stands.outcome for each in view.rolls if each.stands.outcome)
    if view.montage and outcomes and not view.waiting:
        lines.append(f"**Tally:** {', '.join(f'{count} {name}' for name, count in outcomes.most_common())}")
    if view.waiting:
        lines.append(f"**Still to roll:** {escape(listed((each.name for each in view.waiting), 'and'))}")
    if view.lapsed:
        lines.append("This attack lapses, since one of them is out of the fight.")
    pings = [each.owner for each in view.waiting if each.owner]
    state = "closed" if view.closed else "all rolled" if view.rolls and not view.waiting else ""
    headline = " · ".join(filter(None, [*terms, " ".join(f"<@{member}>" for member in pings) or state]))
    return Card(headline, lines, _controls(view), pings=pings, follows=Follows("call", view.id))


def _controls(view: CallView) -> list[Row]:
    key, first = view.id, []
    options: list[Option] = [
        (f"{each.stands.name}'s roll: boost, reroll, keep", presses.OpenAnswer(key, each.id))
        for each in view.rolls
        if each.open or (each.stands.secrecy == "secret" and not view.closed)
    ]
    if view.waiting or (view.party and not view.finished and not view.rolls):
        answers = view.choices or {"": "Pick a skill" if view.montage else "Roll"}
        first += [Button(label, presses.AnswerCall(key, pick), Style.GO) for pick, label in answers.items()]
    elif view.party and not view.finished:
        options.append(("Join in, and roll", presses.JoinCall(key)))
    if view.hidden:
        first += [Button("Look", presses.LookAtCall(key)), Button("Reveal", presses.RevealCall(key))]
    elif any(each.staked for each in view.rolls):
        first.append(Button("Apply stakes", presses.ApplyStakes(key), Style.DANGER))
    spends = []
    for each in reversed(view.rolls):
        offered = roll.buttons(each, presses.CALL)
        named = [*offered.urgent, *offered.boosts]
        if each is view.rolls[-1] and each.keepable and not (view.party or view.hidden):
            named.append(Button("Keep", presses.Keep(each.id, each.revision, presses.CALL)))
        spends += [
            one if one.whose else one._replace(label=f"{each.stands.name}: {one.label}") for one in named
        ]
    players = {each.stands.name for each in view.rolls} | {each.name for each in view.waiting}
    if spends and max(len(spends), len(players)) > _MOST_SPENDS:
        first.append(Button("Boost or keep my roll", presses.OpenOwn(key), Style.PRIMARY))
        spends = []
    if not view.closed:
        first.append(Button("Close", presses.CloseCall(key)))
    options += [(f"Narrator: roll for {each.name}", presses.AnswerFor(key, each.id)) for each in view.waiting]
    options += [(f"Narrator: skip {each.name}", presses.Skip(key, each.id)) for each in view.waiting]
    more, top = menus("More", options[: 2 * MENU_LENGTH]), in_rows(first)
    return [*top, spends, *more]


def look_card(view: CallView) -> Card:
    """The call as one member may see it."""
    lines = [line for each in view.rolls for line in (roll.headline(each), *roll.arithmetic(each))]
    return Card(" · ".join(_terms(view)), lines or ["No one has rolled yet."], private=True, fresh=True)


def receipt_card(own: CallView, public: CallView) -> Card:
    """Anyone can read the command behind a public reply, so a call with a secret TN is posted apart."""
    lines = ["The call is posted without its TN. If it did not appear, tap Post."]
    rows = [[Button("Post", presses.PostCall(own.id))]]
    return Card(
        " · ".join(_terms(own)), lines, rows, private=True, fresh=True, announcement=call_card(public)
    )
