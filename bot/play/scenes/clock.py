"""The one way in which an encounter's state is stored, so that someone always has the turn."""

from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store.events import AnyEvent
from bot.store.records import Character, Encounter, State

NEWS_KEPT = 4


def current(tx: Transaction) -> Encounter:
    if encounter := tx.encounter:
        return encounter
    raise Refusal("No encounter is running. The narrator starts one with /encounter start.")


def save(tx: Transaction, state: State) -> None:
    state = game_of(state.game).keep_time(tx, state)
    if state != current(tx).state:
        tx.put(current(tx).but(state=state))


def actor(tx: Transaction, state: State) -> Character | None:
    """Whose turn it is, unless it is the adversaries'."""
    return tx.get(Character, game_of(state.game).actor(tx, state))


def report(tx: Transaction, event: AnyEvent) -> None:
    """Put news on the tracker."""
    encounter = current(tx)
    tx.put(encounter.but(news=(*encounter.news, event)[-NEWS_KEPT:]))


def announce(tx: Transaction, event: AnyEvent, *about: Character) -> None:
    tx.record(event, *about)
    report(tx, event)


def turn_passed(tx: Transaction) -> bool:
    """Whether a committed transaction has begun a turn."""
    place, encounter = (Encounter.KIND, ""), tx.encounter
    if place not in tx.replaced or encounter is None:
        return False
    before = tx.replaced[place]
    if not isinstance(before, Encounter):
        return True
    return before.state.acting is not None and before.state.moment != encounter.state.moment
