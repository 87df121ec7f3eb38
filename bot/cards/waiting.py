"""Whose move it is, in words."""

from collections.abc import Sequence

from bot.cards.card import Card
from bot.cards.text import escape
from bot.rules.wording import listed
from bot.views.scenes import WaitView

_MOST_NAMED = 6
_MOST_PINGED = 50
_WHAT = {
    "call": "a roll",
    "turn": "their turn",
    "hit": "a hit to apply",
    "save": "a save to stay conscious",
    "damage": "damage to accept",
    None: "their move",
}


def wait_line(view: WaitView) -> str:
    names = [*view.names[:_MOST_NAMED], *["others"] * (len(view.names) > _MOST_NAMED)]
    who = listed([*names, "the narrator"], "or") if view.on_narrators else listed(names, "and")
    what = escape(view.subject) or _WHAT[view.what]
    return f"{escape(who) if names else 'The narrator'} · [{what}]({view.link}) · <t:{int(view.since)}:R>"


def _pinging(said: str, members: Sequence[int], lines: Sequence[str]) -> Card:
    pings = list(dict.fromkeys(members))[:_MOST_PINGED]
    return Card(f"{said} {' '.join(f'<@{each}>' for each in pings)}".strip(), lines, pings=pings, fresh=True)


def nudge_card(views: Sequence[WaitView], besides: int = 0) -> Card:
    members = [member for each in views for member in each.members if member != besides]
    return _pinging("Play is waiting for you.", members, [wait_line(each) for each in views])


def summons_card(view: WaitView, narrators: Sequence[int]) -> Card:
    done = view.what == "call" and not view.subject
    return _pinging(
        "Over to you.", narrators, [f"[All have rolled.]({view.link})" if done else wait_line(view)]
    )
