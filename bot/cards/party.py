"""The party board."""

from collections.abc import Mapping, Sequence

from bot.cards import presses, roll
from bot.cards.card import Button, Card, Follows, Menu, Option, aside
from bot.cards.events import summary, thing_words
from bot.cards.status import counter_lines, status_line
from bot.cards.text import DESCRIPTION_LIMIT, clip, escape, fit, size
from bot.cards.waiting import wait_line
from bot.rules.wording import counted, listed
from bot.views.scenes import Elsewhere, PartyView


def party_card(view: PartyView) -> Card:
    lines = []
    for person, open_roll in view.shown:
        lines.append(
            f"**{escape(person.name)}** · {status_line(person.status)}" + " · away" * (person.id in view.away)
        )
        if open_roll:
            shown = (
                f"a roll in <#{open_roll.place}>"
                if isinstance(open_roll, Elsewhere)
                else escape(summary(open_roll))
            )
            lines.append(aside(f"Open: {shown}"))
    headline = [f"**{escape(view.name or 'The party')}**", counted(view.players, "player")]
    if view.points is not None:
        headline.append(f"Intervention Points {view.points}")
    if len(view.shown) < view.players:
        lines.insert(0, f"The {len(view.shown)} who have played most recently:")
    if view.respite:
        lines.append("The next rest is a Safe Respite.")
    lines += counter_lines(view.counters)
    if view.stash:
        lines.append(f"**Stash** {escape(clip(', '.join(map(thing_words, view.stash)), 600))}")
    for channel, names in view.others.items():
        lines.append(
            f"{f'In <#{channel}>' if channel else 'Elsewhere'}: {escape(clip(listed(names, 'and'), 200))}"
        )
    lines = lines or ["No one has a character yet. /action offers ready-made ones."]
    row = [Button("Refresh", presses.RefreshParty()), Button("Narrator", presses.NarrateParty())]
    row += [Button("Claim a character", presses.ShowClaims())] * view.unclaimed
    foot = [aside("Updates itself for an hour.")]
    if view.waits:
        row.append(Button("Nudge", presses.Nudge()))
        foot = [fit(["**Waiting on**", *map(wait_line, view.waits)], DESCRIPTION_LIMIT // 2)]
    lines = [fit(lines, DESCRIPTION_LIMIT - size(foot[0]) - 2), *foot]
    return Card(" · ".join(headline), lines, [row], follows=Follows("party", view.cast))


def split_card(candidates: Mapping[str, str]) -> Card:
    options: list[Option] = [(name, presses.Split(key)) for key, name in candidates.items()]
    return Card(
        "Who plays here, apart from the rest?", rows=[Menu("Pick them", options, several=True)], private=True
    )


def narrator_card(hidden: Sequence[roll.View]) -> Card:
    """The narrator's private controls, with the hidden rolls that are still open."""
    rows = [
        [
            Button("New scene", presses.NewScene()),
            Button("Rest", presses.Rest()),
            Button("Close rolls", presses.CloseRolls()),
        ],
        [Button("Award a point", presses.AwardPoint()), Button("Adjust party", presses.AskAdjustment(""))],
    ]
    lines = ["**Open hidden rolls**", *map(roll.headline, hidden)] if hidden else []
    return Card("Narrator's controls", lines, rows, private=True, fresh=True)
