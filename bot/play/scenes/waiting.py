"""Whose move it is: what play waits for, since when, and when to say so."""

from collections.abc import Iterator
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from bot.play.audience import Audience, the_caller
from bot.play.games import game_of
from bot.play.rolls import calls
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.wording import link
from bot.store import log, posts
from bot.store.batch import Followed
from bot.store.events import SceneChanged
from bot.store.records import Call, Character, Encounter, Record, Roll, Spot, Wait, Waited
from bot.views.scenes import WaitView

HOUR = 3600
NARRATOR_SECONDS = 600
# Of each kind. An older one is forgotten.
MOST_WAITS = 10
_SHOWN_AS: dict[Waited, Followed] = {
    "call": "call",
    "turn": "encounter",
    "hit": "encounter",
    "damage": "roll",
}


class Pending(NamedTuple):
    characters: list[Character]
    # Whether a narrator must move, for a character or for the adversaries.
    on_narrators: bool
    subject: str = ""
    moment: str = ""


def _on(characters: list[Character], subject: str = "", moment: str = "") -> Pending | None:
    unplayed = all(each.away or not each.owner for each in characters)
    return Pending(characters, unplayed, subject, moment) if characters else None


def _staked(tx: Transaction, call: Call) -> list[Roll]:
    made = calls.answers(tx, call) if call.request.staked else []
    return [
        each for each in made if each.staked and (by := tx.get(Character, each.character)) and not by.deleted
    ]


def stakes(tx: Transaction) -> list[tuple[Call, list[Roll]]]:
    """This cast's calls whose stakes are yet to be applied, and to which rolls."""
    held = (
        tx.get(Call, each.key)
        for each in sorted(tx.all(Wait), key=lambda each: each.id)
        if each.what == "call" and not each.lapsed and tx.cast_at(each.spot.channel) == tx.cast
    )
    return [(call, rolls) for call in held if call and (rolls := _staked(tx, call))]


def _pending(tx: Transaction, what: Waited, key: str) -> Pending | None:
    """None once the wait is over."""
    match what:
        case "call":
            call = tx.get(Call, key)
            if call is None:
                return None
            unrolled = _on(calls.waiting(tx, call), calls.subject(tx, call))
            if unrolled or not _staked(tx, call):
                return unrolled
            return Pending([], on_narrators=True, subject="stakes to apply")
        case "save":
            saver = tx.get(Character, key)
            owes = saver and not saver.deleted and game_of(saver.sheet.game).owes_save(saver.sheet)
            return _on([saver]) if saver and owes else None
        case "damage":
            roll = tx.get(Roll, key)
            target = tx.get(Character, getattr(roll.result.request, "target", "")) if roll else None
            return (
                _on([target])
                if roll and roll.owed and not roll.void and target and not target.deleted
                else None
            )
        case "turn" | "hit":
            if not (stored := tx.get(Encounter, key)):
                return None
            with tx.among(stored.cast):
                state = clock.current(tx).state
                if what == "hit":
                    hit = [tx.get(Character, each) for each in game_of(state.game).victims(state)]
                    return Pending(list(filter(None, hit)), on_narrators=True) if hit else None
                actor, moment = clock.actor(tx, state), f"{stored.key} {state.moment}"
            return _on([actor], moment=moment) if actor else Pending([], on_narrators=True, moment=moment)


def _touched(record: Record | None) -> Iterator[tuple[Waited, str]]:
    if isinstance(record, Character):
        if game_of(record.sheet.game).owes_save(record.sheet):
            yield "save", record.id
    elif isinstance(record, Roll):
        if record.owed:
            yield "damage", record.id
        if record.call and record.void:
            yield "call", record.call
    elif isinstance(record, Call):
        yield "call", record.id
    elif isinstance(record, Encounter):
        yield from (("turn", record.id), ("hit", record.id))


def keep(tx: Transaction) -> None:
    """Bring the waits up to date with a change that is about to be committed."""
    touched = [each for record in tx.changes.values() for each in _touched(record)]
    if not (touched or tx.all(Wait)):
        return
    _lapse(tx)
    held = {(each.what, each.key): each for each in tx.all(Wait)}
    forgotten = sorted({key for what, key in (*held, *touched) if what == "call"})[:-MOST_WAITS]
    for what, key in dict.fromkeys([*held, *touched]):
        before = held.get((what, key))
        if what == "call" and key in forgotten:
            if before:
                tx.remove(before)
        elif before and before.lapsed and (what, key) not in touched:
            continue
        elif (pending := _pending(tx, what, key)) and (
            before or what == "call" or sum(each == what for each, _ in held) <= MOST_WAITS
        ):
            wait = _wait(tx, what, key, pending, before)
            if wait != before:
                tx.put(wait)
            if pending.on_narrators and not (before and before.since == wait.since):
                _summon(tx, wait)
        elif before:
            tx.remove(before)
            if what == "call" and tx.get(Call, key) and not tx.undoes:
                _summon(tx, before)


def _lapse(tx: Transaction) -> None:
    """A cast's calls are not waited for after its next scene or rest, unless that is undone."""
    moved_on = any(
        isinstance(each, SceneChanged) and each.what in ("new", "rest", "respite") for each in tx.events[:1]
    )
    for wait in tx.all(Wait):
        if wait.lapsed in tx.undoes:
            tx.put(wait.but(lapsed=0))
        elif (
            moved_on and wait.what == "call" and not wait.lapsed and tx.cast_at(wait.spot.channel) == tx.cast
        ):
            tx.put(wait.but(lapsed=tx.number, due=None))


def _wait(tx: Transaction, what: Waited, key: str, pending: Pending, before: Wait | None) -> Wait:
    source = (
        tx.get(Call, key) if what == "call" else tx.get(Encounter, key) if what in ("turn", "hit") else None
    )
    spot = source.spot if source and source.spot.channel else before.spot if before else tx.spot
    moment = f"{pending.moment} {pending.on_narrators}"
    if before and before.moment == moment:
        wait = before.but(spot=spot)
    else:
        known = [each.narrator for each in tx.all(Wait) if each.narrator]
        narrator = tx.member if tx.narrator and not tx.bulk else next(reversed(known), 0)
        wait = Wait(
            id=f"{what} {key}",
            what=what,
            key=key,
            moment=moment,
            lapsed=before.lapsed if before else 0,
            spot=spot,
            since=tx.now,
            narrator=narrator,
        )
    hours = tx.settings.reminder_hours
    return wait.but(due=wait.since + hours * HOUR if hours and not (wait.reminded or wait.lapsed) else None)


def _summon(tx: Transaction, wait: Wait) -> None:
    """The log says when a narrator last made a change, which memory does not after a restart."""
    recently = tx.now - NARRATOR_SECONDS
    if tx.narrator or tx.narrated > recently:
        return
    lately = takewhile(lambda entry: entry.at > recently, log.recent(tx.store, tx.table, tx.number, 100))
    if not any(entry.needs == "narrating" or entry.member in narrators(tx, wait) for entry in lately):
        tx.summons = wait


def narrators(tx: Transaction, wait: Wait) -> list[int]:
    """At a channel's own table, only those who are appointed now."""
    appointed = tx.settings.narrators
    return list(dict.fromkeys([*appointed, *[wait.narrator] * bool(wait.narrator and not tx.settings.open)]))


def view(tx: Transaction, wait: Wait, audience: Audience) -> WaitView:
    """Of one in a place that the audience may not be able to read, only who and where."""
    pending, spot = _pending(tx, wait.what, wait.key) or Pending([], on_narrators=True), wait.spot
    players = [each for each in pending.characters if each.owner and not each.away]
    shown = (
        posts.showing(tx.store, tx.table, _SHOWN_AS[wait.what], wait.key) if wait.what in _SHOWN_AS else []
    )
    message = next((post.message for post in shown[-1:] if post.channel == spot.channel), None)
    members = narrators(tx, wait) if pending.on_narrators else []
    return WaitView(
        wait.what if audience.can_read(spot.place) else None,
        pending.subject if audience.can_read(spot.place) else "",
        [each.name for each in players],
        pending.on_narrators,
        list(dict.fromkeys([*(each.owner for each in players), *members])),
        wait.since,
        link(spot.guild, spot.channel, message),
    )


def current(tx: Transaction, audience: Audience) -> list[Wait]:
    """Oldest first. What is played in a private thread is listed only there."""
    return [
        each
        for each in sorted(tx.all(Wait), key=lambda each: (each.since, each.id))
        if not each.lapsed
        and (not each.spot.secluded or audience.can_read(each.spot.place))
        and _pending(tx, each.what, each.key)
    ]


def nudge(tx: Transaction, audience: Audience) -> list[WaitView]:
    if not (tx.narrator or the_caller(tx).own):
        raise Refusal("Only those who play at this table can nudge. Make a character with /character create.")
    waits = [each for each in current(tx, audience) if set(view(tx, each, audience).members) - {tx.member}]
    if tx.spot.secluded:
        # Discord adds whoever is mentioned to a private thread.
        waits = [each for each in waits if each.spot.place == tx.spot.place]
    if not waits:
        raise Refusal(f"Play{' in this thread' * tx.spot.secluded} is not waiting for anyone else.")
    due = [each for each in waits if tx.now - each.nudged >= HOUR]
    if not due:
        minutes = ceil((min(each.nudged for each in waits) + HOUR - tx.now) / 60)
        raise Refusal(f"They were nudged within the hour. Try again in {minutes} min.")
    return [view(tx, tx.put(each.but(nudged=tx.now)), audience) for each in due]


def reminders(tx: Transaction) -> list[tuple[Wait, WaitView]]:
    """Those that are due, marked as sent. Those of a closed table or an unlinked channel are dropped."""
    due = [each for each in tx.all(Wait) if each.due is not None and each.due <= tx.now]
    for wait in due:
        tx.put(wait.but(due=None, reminded=True))
    return [
        (each, view(tx, each, Audience([each.spot.place])))
        for each in due
        if _is_at_table(tx, each.spot) and _pending(tx, each.what, each.key)
    ]


def _is_at_table(tx: Transaction, spot: Spot) -> bool:
    settings = tx.settings
    return tx.table < 0 or not spot.guild or (settings.open and spot.home in (tx.table, *settings.linked))
