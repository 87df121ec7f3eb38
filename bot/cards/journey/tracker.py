"""The Journey half of the tracker: the tick track, and each turn's menus."""

from bot.cards import presses as shared
from bot.cards.card import Option, menus, small
from bot.cards.games import TrackerParts
from bot.cards.journey import presses
from bot.cards.phone import short_names
from bot.cards.status import status_line
from bot.cards.text import escape
from bot.rules.values import title
from bot.rules.wording import counted, number
from bot.views.journey import TrackDetail
from bot.views.scenes import TrackerView


def tracker_parts(view: TrackerView[TrackDetail]) -> TrackerParts:
    track, revision, lines, brief = view.detail, view.revision, [], []
    short = short_names(each.person.name for each in track.places if each.person.owner)
    for person, tick, spent in track.places:
        lead = "▶ " if view.actor and person.id == view.actor.id else ""
        when = "out" if tick is None else number(tick) + f" + {spent}" * bool(spent)
        head, status = f"{lead}{when} · **{escape(person.name)}**", status_line(person.status)
        lines.append(f"{head}\n{small(status)}" if person.status.gauges else f"{head} · {status}")
        name = escape(short.get(person.name, person.name))
        brief.append(lines[-1] if lead else small(f"{when} · **{name}** · {status}"))
    if not view.actor:
        return TrackerParts("Encounter", "", [lines, brief], [])
    ticks = {length: counted(cost, "tick") for length, cost in track.ticks.items()}
    attacks: list[Option] = [
        (f"{title(skill)} vs {name} · {ticks['medium']}", shared.Attack(revision, skill, target))
        for skill, target, name in track.attacks
    ]
    lengths: list[Option] = [
        (f"{title(length)} action · {cost}", presses.TakeTime(revision, length))
        for length, cost in ticks.items()
    ]
    rows = [*menus("Attack", attacks), *menus("Something else", lengths)]
    return TrackerParts(f"Tick {number(track.places[0].tick or 0)}", view.actor.name, [lines, brief], rows)
