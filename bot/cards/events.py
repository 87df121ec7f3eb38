"""Events in words. They are plain text, to be escaped where they are shown."""

from collections.abc import Iterable, Sequence

from bot.cards.games import game_of_event, presenter
from bot.rules.things import Thing
from bot.rules.values import title
from bot.rules.wording import counted, listed, number, term
from bot.store import events as kinds
from bot.store.events import Change, Rolled, Told

_WITHHELD = {
    "sheet": "{name}'s sheet changed.",
    "override": "The narrator changed {name}.",
    "dice": "Rolled dice in secret.",
    "erased": "Erased at a member's request.",
    "unreadable": "This entry cannot be read. The bot's host can see why.",
}
_CHARACTER = {
    "joined": "{name} ({game}) joins the table.",
    "switched": "Switched to {name}.",
    "renamed": "{former} is now called {name}.",
    "deleted": "{name} was deleted.",
    "restored": "{name} was restored.",
    "erased": "{name} was erased for good.",
    "replaced": "{name} was replaced from a file.",
    "away": "{name} is away, and is left out of calls and new encounters until they next act.",
    "claimed": "{name} has a player again.",
    "back": "{name} is back.",
    "offered": "{name} is offered to another player.",
    "declined": "{name} stays with their player.",
    "given": "{name} has a new player.",
    "lent": "{name} is lent to another player.",
    "returned": "{name} is back with their own player.",
}
# With it, and without it.
_JOURNAL = {
    "item": ("carries {count} × {thing}", "no longer carries {thing}"),
    "talent": ("has the talent {thing}", "no longer has the talent {thing}"),
    "path": ("has the Path {thing}", ""),
    "action": ("saved an action", "removed a saved action"),
    "notes": ("updated their notes", ""),
    "portrait": ("has a new portrait", "has no portrait now"),
}
_TABLE = {
    "opened": "The table was opened.",
    "reopened": "The table was reopened.",
    "closed": "The table was closed.",
    "appointed": "A narrator was appointed.",
    "stepped down": "A narrator stepped down.",
    "imported": "A campaign was imported.",
    "linked": "This channel and its threads now play at the table.",
    "unlinked": "This channel has left the table, and is back at the server's default one.",
}
_SCENE = {
    "new": "A new scene{name}.",
    "rest": "The party rests.",
    "respite": "The party rests, in a Safe Respite.",
    "cycle": "A cycle of {days} days ends.",
    "rolls closed": "All open rolls are closed.",
}
_CALL = {
    "made": "The narrator calls on {whom}: {subject}{note}.",
    "skipped": "{whom} is skipped for {subject}.",
    "applied": "The stakes of {subject} are applied.",
    "closed": "The call for {subject} is closed.",
    "revealed": "The call for {subject} is revealed.",
    "lapsed": "{whom}'s {subject}{note} lapses: one of them is out of the fight.",
}
_ENCOUNTER = {
    "began": "A {game} encounter begins.",
    "began socially": "A social encounter begins.",
    "joined": "{names} {join} the encounter.",
    "turn ended": "{whose} turn ends.",
    "ended": "The encounter ends.",
    "moved": "The tracker has moved here.",
    "left": "{names} has left the encounter.",
}


def summary(event: Rolled) -> str:
    """A roll's action and result, without its roller."""
    if event.total is None:
        hiding = {"open": "", "secret": ", rolled in secret", "blind": ", rolled blind"}
        return event.action + hiding[event.secrecy]
    against = ""
    if event.against is not None:
        against = f" against {number(event.against)}"
    elif event.tn is not None or event.secret_tn:
        against = " against a secret TN" if event.tn is None else f" against TN {event.tn}"
    words = [f"{event.action} {number(event.total)}{against}", *outcomes(event)]
    return ", ".join(words) + (f" (d20 {event.d20})" if event.d20 else "")


def outcomes(event: Rolled) -> list[str]:
    return [*filter(None, [event.outcome]), *["Breakthrough"] * event.breakthrough]


def _step(event: Rolled) -> str:
    amount, by = event.amounts[0] if event.amounts else 0, event.by or event.name
    match event.step:
        case "stands":
            return ""
        case "made":
            return (f"; paid {amount} energy" if amount else "") + (f" ({event.note})" if event.note else "")
        case "boosted":
            return f"; {by} boosted for {amount} energy"
        case "rerolled":
            return f"; rerolled {'for an Intervention Point' if amount else 'free, as a specialization'}"
        case "healing":
            return "; +1 from the Healing knack"
        case "lowered":
            return "; lowered by choice"
        case "amended":
            return "; cost amended from {} to {}, so {} energy is paid instead of {}".format(*event.amounts)
        case "luck" | "luck reroll":
            return f"; {'spent' if event.step == 'luck' else 'rerolled for'} {counted(amount, 'luck point')}"
        case "defended":
            return f"; {by} spent a luck point to defend"
        case "kept" | "revealed":
            return f"; {event.step}"


def changed(name: str, changes: Sequence[Change]) -> str:
    def shown(value: int | str) -> str:
        return number(value) if isinstance(value, int) else value or "none"

    each = ", ".join(f"{label} {shown(old)} → {shown(new)}" for label, old, new in changes)
    return f"{name}: {each or 'no change'}."


def _initiative(event: kinds.InitiativeRolled) -> str:
    thrown = " ".join([" + ".join(f"d{sides} ({face})" for sides, face in event.dice), term(event.modifier)])
    total = sum(face for _, face in event.dice) + event.modifier
    tick = "" if event.tick is None else f", so tick {number(event.tick)}"
    return f"{event.name}'s Initiative: {thrown} = {number(total)}{tick}."


def thing_words(thing: Thing) -> str:
    if thing.kind == "item":
        return thing.name if thing.count == 1 else f"{thing.name} × {thing.count}"
    return thing.amount


def _transferred(event: kinds.Transferred) -> str:
    things = listed(map(thing_words, event.things), "and")
    match event.what:
        case "gave" if not event.name:
            return f"{event.to} takes {things} from the stash."
        case "gave":
            return f"{event.name} gives {things} to {event.to or 'the stash'}."
        case "took" | "wears":
            price = f" for {event.price.amount}" if event.price else ""
            deed = "buys" if price else "gets"
            worn = ", and wears it" * (event.what == "wears")
            off = event.off and f" Their {event.off} is now carried."
            return f"{event.name or 'The stash'} {deed} {things}{price}{worn}.{off}"
        case "offered":
            return f"On offer: {things}."
        case "closed":
            return "What was left on offer is withdrawn."


def _prepared(event: kinds.Prepared) -> str:
    if event.what in ("hidden", "dropped"):
        return f"{'Hidden' if event.what == 'hidden' else 'Dropped unseen'}: {event.name}."
    return f"The {event.what} {event.name} is {'removed' if event.removed else 'saved'}."


def worded(event: Told) -> str:
    match event:
        case str():
            return event
        case kinds.Text():
            return event.text
        case kinds.Withheld():
            return _WITHHELD[event.what].format(name=event.name)
        case kinds.CharacterChanged():
            return _CHARACTER[event.what].format(name=event.name, game=title(event.game), former=event.former)
        case kinds.JournalChanged():
            deed = _JOURNAL[event.what][not event.count].format(count=event.count, thing=event.thing)
            return f"{event.name} {deed}."
        case kinds.SheetChanged():
            return changed(event.name, event.changes)
        case kinds.Advanced():
            game, own = (
                presenter(event.game),
                f" ({event.own} of it the feature's own XP)" if event.own else "",
            )
            price = f"{event.price} {game.CURRENCY}{own}"
            return f"{event.name} advances: {event.bought} for {price}, leaving {game.purse(event.left)}."
        case kinds.PointsChanged():
            return f"Intervention Points {event.before} → {event.after}."
        case kinds.TableChanged():
            return _TABLE[event.what]
        case kinds.NumberChanged():
            return f"House rule: {event.name.replace('_', ' ')} {event.before} → {event.after}."
        case kinds.ListChanged() if event.removed:
            return f"The {event.what} {title(event.name)} was removed."
        case kinds.ListChanged():
            return f"New {title(event.game)} {event.what}: {title(event.name)}."
        case kinds.SceneChanged():
            partly = " It reaches only the characters who have played most recently." * event.partly
            return _SCENE[event.what].format(name=event.name and f": {event.name}", days=event.days) + partly
        case kinds.CastChanged():
            who, s = listed(event.names or ["The cast"], "and"), "s" * (len(event.names) < 2)
            apart = f"{who} now play{s} here, apart from the rest."
            return apart if event.what == "split" else f"{who} rejoin{s} the rest."
        case kinds.Said():
            deed = "edited a post" if event.edited else "posted"
            return f"{event.name}: “{event.text}”" if event.text else f"{event.name} {deed}."
        case kinds.Noted():
            return f"Note: {event.text}" if event.text else f"A note was {event.what}."
        case kinds.Prepared():
            return _prepared(event)
        case kinds.ConditionChanged():
            held = event.condition
            return (
                f"{event.name} is no longer {held.name}." if event.ended else f"{event.name} is {held.label}."
            )
        case kinds.Damaged():
            stopped = f", of which {event.stopped} is stopped" if event.stopped else ""
            return f"{event.name} is hit for {event.dice and f'{event.dice} = '}{event.damage}{stopped}."
        case kinds.Reason():
            return f"Reason: {event.text}"
        case kinds.Transferred():
            return _transferred(event)
        case kinds.CallChanged():
            whom, note = listed(event.names or ["the party"], "and"), event.note and f" ({event.note})"
            return _CALL[event.what].format(whom=whom, subject=event.subject, note=note)
        case kinds.EncounterChanged():
            names, join = listed(event.names, "and"), "joins" if len(event.names) == 1 else "join"
            whose = f"{names}'s" if event.names else "The adversaries'"
            return _ENCOUNTER[event.what].format(game=title(event.game), names=names, join=join, whose=whose)
        case kinds.InitiativeRolled():
            return _initiative(event)
        case kinds.Overridden():
            return f"Override: {event.name} {event.change}."
        case Rolled():
            return f"{event.name}: {summary(event)}{_step(event)}."
        case kinds.DiceRolled():
            return f"Rolled {event.summary}"
        case kinds.Settled() if event.effects and isinstance(event.effects[0], Rolled):
            return in_one_line(event.effects)
        case kinds.Settled():
            return f"{event.name}'s {event.action}: {in_one_line(event.effects)}"
        case kinds.Undone():
            return f"Undid entry {event.number}" + (f": {in_one_line(event.events)}" if event.events else ".")
        case _:
            return presenter(game_of_event(event)).worded(event)


def in_one_line(events: Iterable[Told], most: int | None = None) -> str:
    """With `most`, it stops once it has that many characters."""
    line = ""
    for event in events:
        line = f"{line} {worded(event)}" if line else worded(event)
        if most and len(line) > most:
            break
    return line.replace("\n", " ")
