"""The one way in which an encounter's state is stored, so that someone always has the turn."""

from bot.play.audience import the_caller
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store.events import AnyEvent
from bot.store.records import Character, Encounter, State

NEWS_KEPT = 4
NONE_RUNNING = "No encounter is running. The narrator starts one with /encounter start."


def current(tx: Transaction) -> Encounter:
    if encounter := tx.encounter:
        return encounter
    raise Refusal(NONE_RUNNING)


def is_in(tx: Transaction, encounter: Encounter) -> bool:
    return any(key in the_caller(tx).own for key in encounter.state.fighters)


def may_know(tx: Transaction, encounter: Encounter) -> bool:
    """A fight in a private thread is for those who are inside it, or in it."""
    return (
        not encounter.spot.secluded or the_caller(tx).can_read(encounter.spot.place) or is_in(tx, encounter)
    )


def knowable(tx: Transaction) -> Encounter | None:
    return tx.encounter if tx.encounter and may_know(tx, tx.encounter) else None


def save(tx: Transaction, state: State) -> None:
    state = game_of(state.game).keep_time(tx, state)
    if state != current(tx).state:
        tx.put(current(tx).but(state=state))


def actor(tx: Transaction, state: State) -> Character | None:
    """Whose turn it is, unless it is the adversaries'."""
    return tx.get(Character, game_of(state.game).actor(tx, state))


def has_turn(tx: Transaction, character: str) -> bool:
    encounter = tx.encounter
    return bool(encounter and game_of(encounter.state.game).actor(tx, encounter.state) == character)


def report(tx: Transaction, event: AnyEvent) -> None:
    """Put news on the tracker."""
    encounter = current(tx)
    tx.put(encounter.but(news=(*encounter.news, event)[-NEWS_KEPT:]))


def announce(tx: Transaction, event: AnyEvent, *about: Character) -> None:
    tx.record(event, *about)
    report(tx, event)


def turns_begun(tx: Transaction) -> list[Encounter]:
    """The encounters whose tracker a committed transaction has given a new turn, or a new place."""

    def is_new(before: object, now: Encounter) -> bool:
        if not isinstance(before, Encounter) or before.spot.channel not in (0, now.spot.channel):
            return True
        return before.state.acting is not None and before.state.moment != now.state.moment

    return [
        each
        for place, each in tx.changes.items()
        if isinstance(each, Encounter) and is_new(tx.replaced[place], each)
    ]
