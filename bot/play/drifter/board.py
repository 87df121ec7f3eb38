"""Finding the fight that is running."""

from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.drifter.fight import Fight
from bot.rules.refusal import Refusal


def fight_of(tx: Transaction, character: str) -> Fight | None:
    encounter = tx.encounter
    if encounter and isinstance(encounter.state, Fight) and character in encounter.state.fighters:
        return encounter.state
    return None


def current(tx: Transaction) -> Fight:
    state = clock.current(tx).state
    if not isinstance(state, Fight):
        raise Refusal("The running encounter is not a Drifter fight.")
    return state
