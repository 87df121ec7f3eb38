"""A split party. Each cast has a thread or channel of its own, and the main cast plays everywhere else."""

from collections.abc import Sequence

from bot.play.characters import cast
from bot.play.questions import Asking
from bot.play.rolls import settling
from bot.play.scenes import clock, encounters
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.wording import listed
from bot.rules.words import Reader, lexicon
from bot.store.events import CastChanged
from bot.store.records import Cast, Character, Encounter, Intent

MOST_CASTS = 10
MOST_SPLIT = 25


def _names(characters: Sequence[Character]) -> str:
    return listed((each.name for each in characters), "and")


def _record(tx: Transaction, what: str, characters: Sequence[Character]) -> None:
    names = [each.name for each in characters if not (each.unknown or each.extra)][:MOST_SPLIT]
    tx.record(CastChanged.from_fields({"what": what, "names": names}))


def candidates(tx: Transaction) -> list[Character]:
    tx.require_narrator("split the party")
    found = [each for each in cast.players(tx) if each.cast != str(tx.caller.channel)]
    if not found:
        raise Refusal("No player's character is left to bring here. See /party.")
    return cast.most_recent(tx, found, MOST_SPLIT)


def _read(tx: Transaction, text: str) -> list[Character]:
    """Names, or the ids that a menu sends."""
    if all(tx.get(Character, key) for key in text.split()):
        return [cast.by_id(tx, key) for key in text.split()]
    reader = Reader(
        text, cast.names(tx), lexicon("filler", ["and", "&"]), hint="Name characters: “Ash, Sable”."
    )
    keys = []
    while reader.peek():
        keys += [word.key] if (word := reader.word()).kind == "character" else []
    return [cast.by_id(tx, key) for key in dict.fromkeys(keys)]


def _fighters(tx: Transaction, encounter: Encounter) -> list[Character]:
    return [each for key in encounter.state.fighters if (each := tx.get(Character, key))]


def _carried(tx: Transaction, keys: set[str], here: str) -> Encounter | None:
    """An encounter comes along if its tracker is here already, or if all of its players do."""
    running = tx.all(Encounter)
    if any(each.cast == here for each in running):
        return None
    for encounter in sorted(running, key=lambda each: each.spot.channel != tx.caller.channel):
        players = {each.id for each in _fighters(tx, encounter) if each.owner}
        if encounter.spot.channel == tx.caller.channel:
            if not players & keys:
                raise Refusal("Others are in an encounter here. Split in another thread, or end it first.")
            return encounter
        if players and players <= keys:
            return encounter
    return None


def split(tx: Transaction, intent: Intent) -> None:
    tx.require_narrator("split the party")
    if not tx.caller.guild:
        raise Refusal("A DM is one place, so its party cannot split.")
    here, named = str(tx.caller.channel), _read(tx, intent.text)
    moving = [each for each in named if each.cast != here]
    if not moving:
        raise Refusal(f"{_names(named)} already play here." if named else "Name characters: “Ash, Sable”.")
    if extras := [each for each in moving if each.extra]:
        raise Refusal(f"{_names(extras)} cannot leave their encounter. Move it with /encounter show.")
    if len(moving) > MOST_SPLIT:
        raise Refusal(f"Split off up to {MOST_SPLIT} characters at a time.")
    _check_room(tx)
    keys = {each.id for each in moving}
    carried = _carried(tx, keys, here)
    leaving = [
        each
        for encounter in tx.all(Encounter)
        for each in _fighters(tx, encounter)
        if (each.owner and each.id not in keys if encounter is carried else each.id in keys)
    ]
    if leaving and not intent.agrees(terms := sorted(each.id for each in leaving)):
        question = f"That takes {_names(leaving)} out of an encounter, and drops any hit that waits for them."
        raise Asking(question, [("Split anyway", intent.agreeing(terms))])
    if strangers := [each for each in moving if each.unknown]:
        tx.record(CastChanged(what="split", names=tuple(each.name for each in strangers)), *strangers)
    if len(strangers) < len(moving):
        _record(tx, "split", moving)
    for each in leaving:
        with tx.among(each.cast):
            settling.close_for(tx, cast.by_id(tx, each.id))
            encounters.withdraw(tx, each.id)
            clock.report(tx, encounters.event(tx, "left", [each.name]))
    _gather(tx, keys, carried)


def _check_room(tx: Transaction) -> None:
    if not tx.cast and len(tx.all(Cast)) >= MOST_CASTS:
        raise Refusal(f"A table splits into at most {MOST_CASTS} casts. See /scene join.")


def _gather(tx: Transaction, keys: set[str], carried: Encounter | None) -> None:
    """Add them to this place's cast, with the encounter and all who are in it."""
    here = str(tx.caller.channel)
    tx.put(tx.get(Cast, here) or Cast(id=here))
    if carried:
        with tx.among(carried.cast):
            keys.update(tx.put(clock.current(tx).but(cast=here, spot=tx.spot)).state.fighters)
    for key in sorted(keys):
        tx.put(cast.by_id(tx, key).but(cast=here))
    for other in tx.all(Cast):
        with tx.among(other.id):
            if other.id != here and not (tx.encounter or any(each.owner for each in cast.together(tx))):
                _dissolve(tx, other)
    tx.cast = here


def _dissolve(tx: Transaction, split_off: Cast) -> None:
    for character in tx.all(Character):
        if character.cast == split_off.id:
            tx.put(character.but(cast=""))
    if split_off.respite:
        tx.put(tx.party.but(respite=True))
    tx.remove(split_off)


def join(tx: Transaction, intent: Intent) -> None:
    """From any other place it asks which cast, so one whose thread is gone can still come back."""
    tx.require_narrator("join the party up")
    split_off = tx.get(Cast, intent.text or tx.cast)
    if split_off is None:
        answers = []
        for each in tx.all(Cast):
            with tx.among(each.id):
                answers.append((_names(cast.party(tx)) or "An empty cast", intent.but(text=each.id)))
        if not answers:
            raise Refusal("The party is not split. /scene split gives some of them a thread of their own.")
        raise Asking("No one is split off here. Who rejoins the rest?", answers)
    tx.cast, intent = split_off.id, intent.but(text=split_off.id)
    _record(tx, "joined", cast.together(tx))
    if tx.encounter and any(not each.cast for each in tx.all(Encounter)):
        if not intent.agrees(tx.encounter.key):
            question = (
                "They and the rest are each in an encounter. Joining ends theirs, and its waiting hits land."
            )
            raise Asking(question, [("End it, and join", intent.agreeing(tx.encounter.key))])
        encounters.end(tx, Intent(confirmed=True, lands=True))
    elif encounter := tx.encounter:
        tx.put(
            encounter.but(
                cast="",
                spot=encounter.spot if tx.cast_at(tx.caller.channel) not in ("", tx.cast) else tx.spot,
            )
        )
    _dissolve(tx, split_off)
    tx.cast = ""


def move_tracker(tx: Transaction, key: str) -> None:
    """A cast's encounter is played where the cast is, so they come too."""
    tx.require_narrator("move the tracker")
    encounter = next((each for each in tx.all(Encounter) if each.key == key), None)
    if encounter is None:
        raise Refusal("That encounter is over.")
    if encounter.cast == tx.cast:
        tx.put(encounter.but(spot=tx.spot))
        tx.record(encounters.event(tx, "moved"))
    elif tx.encounter:
        raise Refusal("Those who play here have an encounter of their own. End it first.")
    else:
        with tx.among(encounter.cast):
            others = cast.together(tx) if encounter.cast else []
            moving = {each.id: each for each in (*_fighters(tx, encounter), *others)}
            tx.record(encounters.event(tx, "moved"))
        _check_room(tx)
        if any(each.owner for each in moving.values()):
            _record(tx, "split", list(moving.values()))
        _gather(tx, set(moving), encounter)


def check_whole(tx: Transaction) -> None:
    """After an undo, everyone must be in a cast that exists, and each fighter with their fight."""
    casts, running = {"", *(each.id for each in tx.all(Cast))}, tx.all(Encounter)
    placed = {each.id: each.cast for each in cast.living(tx)}
    if (
        len({each.cast for each in running}) < len(running)
        or not casts >= {*placed.values(), *(each.cast for each in running)}
        or any(placed.get(key, each.cast) != each.cast for each in running for key in each.state.fighters)
    ):
        raise Refusal("The party has split or joined since, so that cannot be undone.")
