"""A recap in words: what happened, and nothing else."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.cards import presses
from bot.cards.card import Button, Card, Style, small
from bot.cards.events import thing_words
from bot.cards.text import clip, escape
from bot.rules.things import Thing
from bot.rules.wording import counted, listed
from bot.store import events as kinds
from bot.views.story import Arrivals, Battle, Beat, Haul, Recap, Trial

_WENT = {
    "Fortune": "succeeded",
    "Success": "succeeded",
    "Temperance": "succeeded at a cost",
    "Judgment": "failed",
    "Failure": "failed",
}
_MOST_NAMED = 6


def _names(names: Iterable[str]) -> str:
    """Dirk 1 and Dirk 2 are Dirk × 2."""
    each = list(dict.fromkeys(names))
    kinds_of = Counter(re.sub(r" \d+$", "", name) for name in each)
    shown = [
        f"{kind} × {count}" if count > 1 else next(name for name in each if name.startswith(kind))
        for kind, count in kinds_of.items()
    ]
    more = len(shown) - _MOST_NAMED
    return listed([*shown[:_MOST_NAMED], counted(more, "other")] if more > 0 else shown, "and")


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, key in pairs:
        groups[key].append(name)
    return groups


def _battle(battle: Battle) -> str:
    side = _names(battle.fighters) if battle.fighters else "The party"
    verb, won, lost = (
        ("argued with", "won over", "gave way") if battle.social else ("fought", "felled", "went down")
    )
    said = [
        f"{side} {verb} {_names(battle.foes)}."
        if battle.foes
        else f"{side} {'argued' if battle.social else 'fought'}."
    ]
    for by, names in _grouped(battle.fallen.items()).items():
        all_foes = len(names) > 1 and set(names) == set(battle.foes)
        whom = ("both" if len(names) == 2 else "them all") if all_foes else _names(names)
        said.append(f"{by} {won} {whom}." if by else f"{_names(names)} {lost}.")
    return " ".join(said + ["It is not over yet."] * (not battle.over))


def _things(things: Sequence[Thing]) -> str:
    totals: dict[tuple[str, str], Thing] = {}
    for each in things:
        earlier = totals.get((each.kind, each.name))
        totals[each.kind, each.name] = each.unchecked(count=each.count + (earlier.count if earlier else 0))
    return listed(map(_thing, totals.values()), "and")


def _thing(thing: Thing) -> str:
    single = thing.kind == "item" and thing.count == 1 and not thing.name[-1].isdecimal()
    return "the " * single + thing_words(thing)


def _lead(note: str) -> str:
    """A roll's or a call's note, to go before how it went."""
    note = note[:1].upper() + note[1:].rstrip(".:")
    return note if note.endswith(("?", "!")) else f"{note}:"


def _roll(roll: kinds.Rolled) -> str:
    luck = "a Breakthrough" if roll.breakthrough else f"a natural {roll.d20}" if roll.d20 in (1, 20) else ""
    went = _WENT.get(roll.outcome, "")
    if roll.note:
        return f"{_lead(roll.note)} {roll.name} {went or 'rolled'}" + f", with {luck}" * bool(luck) + "."
    return f"{roll.name} rolled {luck} on {roll.action}."


def _worded(beat: Beat) -> str:
    match beat:
        case Battle():
            return _battle(beat)
        case Haul():
            groups = _grouped((name, _things(things)) for name, things in beat.things.items())
            verb = "bought" if beat.bought else "came away with"
            return " ".join(
                f"{_names(names)}{' each' * (len(names) > 1)} {verb} {what}."
                for what, names in groups.items()
            )
        case Arrivals():
            return f"{_names(beat.names)} joined the story."
        case Trial():
            groups = _grouped((name, _WENT.get(outcome, outcome)) for name, outcome in beat.outcomes.items())
            went = "; ".join(f"{_names(names)} {how}" for how, names in groups.items())
            return f"{_lead(beat.note)} {went}."
        case kinds.Rolled():
            return _roll(beat)
        case kinds.Noted():
            return "Done: " * (beat.what == "ticked off") + f"“{clip(' '.join(beat.text.split()), 200)}”"
        case kinds.Advanced():
            return f"{beat.name} grew: {beat.bought}."
        case kinds.CastChanged():
            return _names(beat.names or ["They"]) + (
                " went their own way." if beat.what == "split" else " came back."
            )
        case _:
            return "The party rested."


def recap_card(recap: Recap, table: str, still_open: Sequence[str], post: presses.PostRecap | None) -> Card:
    """With nothing to post, it is the posted one."""
    lines: list[str] = []
    for beat in recap.beats:
        if isinstance(beat, kinds.Noted) and beat.text in still_open:
            continue
        if not (isinstance(beat, kinds.SceneChanged) and beat.what == "new"):
            lines.append(f"- {escape(clip(_worded(beat), 400))}")
        elif beat.name or lines[-1:] not in ([], ["**Later**"]):
            lines.append(f"**{escape(beat.name or 'Later')}**")
    lines = [line for line, _ in groupby(lines)]
    lines = lines[:-1] if lines[-1:] == ["**Later**"] else lines
    if still_open:
        lines += [
            "**Still open**",
            *(f"- {escape(clip(' '.join(each.split()), 200))}" for each in still_open),
        ]
    if not lines:
        return Card("Nothing notable has happened in that time. /log has every entry.", private=True)
    foot = [f"Since <t:{int(recap.since)}:D>"] * bool(recap.since)
    foot += [f"{recap.left_out} lesser moments are in /log"] * (recap.left_out > 1)
    foot += ["play from before Waystone's upgrade is only in /log"] * recap.reaches_sentences
    lines += [small(" · ".join(foot))] * bool(foot)
    # Without a blank line, a heading or the foot would be part of the list before it.
    lines = [f"\n{line}" if at and not line.startswith("- ") else line for at, line in enumerate(lines)]
    rows = [[Button("Post", post, Style.GO)]] if post else []
    headline = f"**Previously, in {escape(table)}**" if table else "**Previously**"
    return Card(headline, lines, rows, private=bool(post), fresh=True)
