"""`/recap`: the log's notable events, gathered into beats. It runs in the worker process."""

import heapq
import math
import re
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.play.audience import reading_log, the_caller
from bot.play.campaign import history
from bot.play.transaction import Transaction
from bot.rules.drifter.events import Struck
from bot.rules.journey.events import Harmed
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.store import events as kinds
from bot.store import log
from bot.store.entries import Entry
from bot.store.events import AnyEvent
from bot.views.story import Arrivals, Battle, Beat, Haul, Recap, Trial

SESSION_GAP = 6 * 3600
MOST_ENTRIES = 100_000
# For one session, and for longer.
SHORT, LONG = 12, 28
# A session with fewer notable events, such as one that has just begun, is taken with the one before.
_LEAST_EVENTS = 4
_MOST_HELD = 500
_MOST_NAMES = 40
_UNITS = {
    "session": 0,
    "hour": 3600,
    "day": 86_400,
    "week": 7 * 86_400,
    "month": 30 * 86_400,
    "year": 365 * 86_400,
}
_SPAN = re.compile(rf"(?:the )?(?:last |past )?(\d{{1,4}}|an?)? ?({'|'.join(_UNITS)})s?(?: ago)?")


class Span(NamedTuple):
    sessions: float = math.inf
    after: float = -math.inf


def read_span(text: str, now: float) -> Span:
    if fold(text) in ("all", "everything", "ever", "start", "the start"):
        return Span()
    if not (found := _SPAN.fullmatch(fold(text).replace("yesterday", "2 days") or "session")):
        raise Refusal("Say how far back, as in “3 sessions”, “2 weeks” or “all”.")
    count = int(found[1]) if (found[1] or "").isdecimal() else 1
    return Span(after=now - count * _UNITS[found[2]]) if _UNITS[found[2]] else Span(sessions=count)


def reading(tx: Transaction, before: int) -> history.Reading:
    """What any player who can read the caller's channels may know, since a recap is made to be posted."""
    audience = reading_log(tx, the_caller(tx)._replace(narrator=False, own=()))._replace(member=0)
    return history.Reading(tx.store.path, tx.table, tx.caller.guild, audience, "", before or tx.number)


def _weight(event: AnyEvent) -> int:
    """How much it matters to the story. Bookkeeping is 0."""
    match event:
        case kinds.Rolled():
            told = event.step == "made" and bool(event.outcome or event.breakthrough)
            return told * (4 * (event.breakthrough or event.d20 in (1, 20)) + 2 * bool(event.note))
        case kinds.Noted():
            return 9 if event.text else 0
        case kinds.EncounterChanged(what="began" | "began socially"):
            return 8
        case kinds.SceneChanged(what="new"):
            return 7 if event.name else 0
        case kinds.Advanced():
            return 5
        case kinds.Transferred(what="took" | "wears"):
            return 5 if event.name else 0
        case kinds.CharacterChanged(what="joined") | kinds.CastChanged():
            return 3
        case kinds.CallChanged(what="made"):
            return 6 if event.note and not event.names else 0
        case kinds.SceneChanged(what="rest" | "respite"):
            return 1
        case _:
            return 0


def first_entry(part: history.Reading, span: Span) -> int:
    first, later, sessions, notable = part.before, math.inf, 0, 0
    with closing(log.Reader(part.source, part.table)) as reader:
        for count, (number, at, entry) in enumerate(reader.times(part.before)):
            if later - at >= SESSION_GAP and notable >= _LEAST_EVENTS:
                sessions, notable = sessions + 1, 0
            if sessions >= span.sessions or at < span.after or count == MOST_ENTRIES:
                break
            first, later = number, at
            if span.sessions < math.inf and notable < _LEAST_EVENTS:
                notable += sum(bool(_weight(each)) for each in part.audience.events_of(entry()))
    return first


class _Told(NamedTuple):
    weight: int
    beat: Beat
    scene: tuple[int, Beat] | None


@dataclass
class _Teller:
    """Takes events oldest first."""

    # Each beat by its place in time.
    beats: dict[int, _Told] = field(default_factory=dict)
    # The scene under way, after its place in time.
    scene: tuple[int, Beat] | None = None
    count: int = 0
    # The battles under way, by channel.
    battles: dict[int, Battle] = field(default_factory=dict)
    # What later events of this scene may add to, by what identifies it.
    open: dict[object, int] = field(default_factory=dict)

    def add(self, weight: int, beat: Beat, key: object = None) -> None:
        self.count += 1
        self.beats[self.count], self.open[key] = _Told(weight, beat, self.scene), self.count
        if len(self.beats) > _MOST_HELD:
            self.beats = dict(self.best(_MOST_HELD // 2))
            self.open = {key: at for key, at in self.open.items() if at in self.beats}

    def best(self, most: int) -> list[tuple[int, _Told]]:
        """Of equal weights, the later."""
        return sorted(heapq.nlargest(most, self.beats.items(), key=lambda each: (each[1].weight, each[0])))

    def held(self, key: object) -> Beat | None:
        return self.beats[self.open[key]].beat if key in self.open else None

    def hear(self, entry: Entry, event: AnyEvent, by: str = "") -> None:
        weight = _weight(event)
        if battle := self.battles.get(entry.channel) or next(reversed(self.battles.values()), None):
            _in_battle(battle, event, by)
        match event:
            case kinds.Rolled():
                self._roll(event, weight)
            case kinds.Settled():
                for effect in event.effects:
                    self.hear(entry, effect, event.name)
            case kinds.EncounterChanged() if weight:
                self.battles[entry.channel] = Battle(social=event.what != "began")
                self.add(weight, self.battles[entry.channel])
            case kinds.CallChanged() if weight:
                self.add(weight, Trial(event.note), ("call", event.note))
            case kinds.Transferred() if weight:
                if not isinstance(haul := self.held(key := ("haul", bool(event.price))), Haul):
                    self.add(weight, haul := Haul(bool(event.price)), key)
                if sum(map(len, haul.things.values())) < _MOST_NAMES:
                    haul.things.setdefault(event.name, []).extend(event.things)
            case kinds.CharacterChanged() if weight:
                if not isinstance(arrivals := self.held("joined"), Arrivals):
                    self.add(weight, arrivals := Arrivals(), "joined")
                arrivals.names += [event.name][: _MOST_NAMES - len(arrivals.names)]
            case kinds.SceneChanged(what="new"):
                self.count += 1
                self.open, self.scene = {}, (self.count, event)
            case kinds.Noted(what="ticked off"):
                for at, each in self.beats.items():
                    if isinstance(each.beat, kinds.Noted) and each.beat.note == event.note:
                        self.beats[at] = each._replace(beat=each.beat.but(what=event.what))
            case _ if weight:
                self.add(weight, event)

    def _roll(self, event: kinds.Rolled, weight: int) -> None:
        """A boost or a reroll changes how a roll came out."""
        earlier, trial = self.held(event.roll), self.held(("call", event.note)) if event.note else None
        if isinstance(trial, Trial) and event.outcome:
            self.open[event.roll], earlier = self.open["call", event.note], trial
        if isinstance(earlier, Trial) and event.outcome:
            earlier.outcomes[event.name] = event.outcome
        elif isinstance(earlier, kinds.Rolled) and event.outcome:
            now = event.but(step="made", note=earlier.note)
            self.beats[self.open[event.roll]] = _Told(_weight(now), now, self.scene)
        elif weight:
            self.add(weight, event, event.roll)


def _in_battle(battle: Battle, event: AnyEvent, by: str) -> None:
    match event:
        case kinds.InitiativeRolled():
            battle.fighters += [event.name][: _MOST_NAMES - len(battle.fighters)]
        case kinds.EncounterChanged(what="joined"):
            battle.foes += [each for each in event.names if each not in battle.fighters][
                : _MOST_NAMES - len(battle.foes)
            ]
        case kinds.EncounterChanged(what="ended"):
            battle.over = True
        case Struck(falls=True):
            battle.fallen[event.name] = by
        case Harmed(down=True):
            battle.fallen[event.name] = by
        case kinds.SheetChanged() if any(
            each.label in ("Health", "HP") and each.after == 0 for each in event.changes
        ):
            battle.fallen[event.name] = ""


def recap(part: history.Reading, first: int, most: int) -> Recap:
    teller, since, sentences = _Teller(), 0.0, False
    with closing(log.Reader(part.source, part.table)) as reader:
        for entry in reader.onwards(first, part.before):
            since, sentences = since or entry.at, sentences or isinstance(entry.events[0], kinds.Text)
            for event in part.audience.events_of(entry):
                teller.hear(entry, event)
            # What an encounter's end settles comes after it, in the same entry.
            teller.battles = {key: each for key, each in teller.battles.items() if not each.over}
    teller.beats = {
        at: each for at, each in teller.beats.items() if each.weight and getattr(each.beat, "outcomes", True)
    }
    best = teller.best(most)
    # A scene is named if anything in it is told, or if it is where play left off.
    scenes = filter(None, [*(each.scene for _, each in best), teller.scene])
    beats = {at: each.beat for at, each in best} | dict(scenes)
    return Recap(first, since, [beats[at] for at in sorted(beats)], len(teller.beats) - len(best), sentences)


def recap_of(part: history.Reading, span: Span, most: int) -> Recap:
    return recap(part, first_entry(part, span), most)
