"""Who may see what of a roll, and the plain words for it."""

from enum import IntEnum

from bot.play.transaction import Transaction
from bot.rules.journey.roll import JourneyRoll
from bot.rules.wording import number
from bot.store.records import Roll


class Sight(IntEnum):
    NOTHING = 0
    # The dice and the total, but not a secret TN or the outcome that would betray it.
    DICE = 1
    ALL = 2


def public_sight(roll: Roll) -> Sight:
    if not roll.hidden:
        return Sight.ALL
    return Sight.DICE if roll.result.request.secrecy == "open" else Sight.NOTHING


def own_sight(tx: Transaction, roll: Roll) -> Sight:
    if tx.narrator:
        return Sight.ALL
    request = roll.result.request
    if roll.hidden and request.secrecy == "secret" and roll.owner == tx.member:
        return Sight.DICE if request.game == "journey" and request.secret_tn else Sight.ALL
    return public_sight(roll)


def action_name(roll: Roll) -> str:
    result = roll.result
    return result.request.name if result.game == "drifter" else result.name


def journey_outcome(result: JourneyRoll, sight: Sight) -> list[str]:
    words = ["Breakthrough"] if result.breakthrough else []
    if result.success is not None and sight is Sight.ALL:
        words.insert(0, "Success" if result.success else "Failure")
    return words


def summary(roll: Roll, sight: Sight) -> str:
    result, name = roll.result, f"{roll.name}: {action_name(roll)}"
    if sight is Sight.NOTHING:
        return f"{name}, rolled {'blind' if result.request.secrecy == 'blind' else 'in secret'}"
    if result.game == "drifter":
        if not result.dice:
            return name
        return f"{name} {number(result.total)}, {result.outcome.label} (d20 {result.dice[-1]})"
    against = ""
    if result.opposition:
        against = f" against {number(result.opposition.total)}"
    elif result.request.tn is not None:
        against = f" against TN {result.request.tn}" if sight is Sight.ALL else " against a secret TN"
    return ", ".join([f"{name} {number(result.total)}{against}", *journey_outcome(result, sight)])


def tell_roll(tx: Transaction, roll: Roll, doing: str) -> None:
    """Log where a roll stands, covered for those who may not see it."""
    cover = ""
    if roll.hidden:
        seen, request = public_sight(roll), roll.result.request
        cover = f"{summary(roll, seen)}{doing if seen else ''}."
        if request.secrecy == "secret" and not (request.game == "journey" and request.secret_tn):
            tx.witness = roll.owner
    tx.about = {roll.character: roll.name} | tx.about
    tx.tell(f"{summary(roll, Sight.ALL)}{doing}.", cover=cover)
