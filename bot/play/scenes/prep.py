"""`/prep`. What is saved is checked by adding it to an encounter, in a rehearsal."""

from itertools import islice
from typing import Literal

from bot.play.campaign import tables
from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.scenes import bestiary, encounters, roster
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.typed import one_line
from bot.rules.values import GAMES, GameTag, title
from bot.rules.wording import quoted
from bot.rules.words import phrase
from bot.store.events import Prepared
from bot.store.records import Character, Encounter, Prep

_SCRATCH = "rehearsal"
_MOST_CHECKED = 10


def _rehearsed(
    tx: Transaction, game: GameTag, text: str, *, forgetting: bool = False
) -> list[Prep] | Refusal:
    """The adversaries that it gives in full, or why it cannot be played."""
    trial = tx.rehearsal()
    for extra in [each for each in trial.all(Character) if each.extra]:
        trial.remove(extra)
    for each in [*trial.all(Encounter), *(bestiary.saved(trial, "adversary") if forgetting else ())]:
        trial.remove(each)
    trial.put(Encounter(key=_SCRATCH, cast=trial.cast, state=game_of(game).new_state(social=False)))
    try:
        roster.add(trial, text)
    except Refusal as refusal:
        return refusal
    return [each for each in trial.all(Prep) if not tx.get(Prep, each.id)]


def _tried(tx: Transaction, text: str, *, forgetting: bool) -> tuple[GameTag, list[Prep]]:
    """The game that reads it. If none does, each that the table may be playing says why."""
    usual, causes = tables.game_in_play(tx), {}
    playing = {each.sheet.game for each in cast.players(tx)} or set(GAMES)
    for game in sorted(GAMES, key=lambda each: each != usual):
        if not isinstance(found := _rehearsed(tx, game, text, forgetting=forgetting), Refusal):
            return game, found
        if game in playing:
            causes[str(found)] = game
    raise Refusal("\n".join(f"For {title(game)}: " * (len(causes) > 1) + why for why, game in causes.items()))


def _save(tx: Transaction, what: Literal["adversary", "fight"], game: GameTag, name: str, text: str) -> None:
    earlier = bestiary.named(tx, what, name, game if what == "adversary" else None)
    if not (earlier or bestiary.make_room(tx, what)):
        raise Refusal(f"A table keeps {bestiary.MOST_SAVED} of those. Remove one from /prep list.")
    made = tx.put(Prep(id=earlier.id if earlier else tx.new_id(), what=what, game=game, name=name, text=text))
    tx.record(Prepared(what=what, name=made.name, seen="not at all"))


def adversary(tx: Transaction, text: str) -> None:
    tx.require_narrator("prepare")
    game, found = _tried(tx, text, forgetting=True)
    if not found:
        raise Refusal("That name is known already. Give the adversary one of its own, and then its stats.")
    for each in found:
        _save(tx, "adversary", game, each.name, each.text)


def fight(tx: Transaction, name: str, text: str) -> None:
    tx.require_narrator("prepare")
    if bestiary.named(tx, "fight", text) and not bestiary.named(tx, "adversary", text):
        raise Refusal("That is another fight's name. List who is in this one.")
    _save(tx, "fight", _tried(tx, text, forgetting=False)[0], name, one_line(text))


def by_id(tx: Transaction, key: str) -> Prep:
    tx.require_narrator("see what is prepared")
    if found := tx.get(Prep, key):
        return found
    raise Refusal("That was removed. See /prep list.")


def remove(tx: Transaction, held: Prep) -> None:
    tx.remove(held)
    tx.record(Prepared(what=held.what, name=held.name, removed=True, seen="not at all"))


def edit(tx: Transaction, held: Prep, name: str, text: str) -> None:
    tx.remove(held)
    if held.what == "fight":
        fight(tx, name, text)
    else:
        adversary(tx, f"{name}, {text}")


def stranded(tx: Transaction, gone: Prep) -> list[str]:
    """Some of the fights that cannot start, now that an adversary was removed or renamed."""
    naming = (
        each for _, fights in bestiary.mentioning(tx, [gone] * (gone.what == "adversary")) for each in fights
    )
    return [
        each.name
        for each in islice(naming, _MOST_CHECKED)
        if isinstance(_rehearsed(tx, each.game, each.text), Refusal)
    ]


def everything(tx: Transaction) -> list[Prep]:
    tx.require_narrator("see what is prepared")
    return sorted(tx.all(Prep), key=lambda each: (each.what != "fight", phrase(each.name)))


def start(tx: Transaction, name: str, *, social: bool) -> None:
    tx.require_narrator("start an encounter")
    found = tx.get(Prep, name) or bestiary.named(tx, "fight", name)
    if not found or found.what != "fight":
        raise Refusal(f"No fight called {quoted(name)} is prepared. See /prep list.")
    if tx.encounter:
        raise Refusal(f"An encounter is running. To bring them into it, use /encounter add {found.name}.")
    encounters.start(tx, found.game, social=social)
    roster.add(tx, found.text)
