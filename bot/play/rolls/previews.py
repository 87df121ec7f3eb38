"""What a request would cost and how it might go, for autocomplete and `/odds`. Nothing here is committed."""

import re
from contextlib import suppress

from bot.play.characters import cast as characters
from bot.play.drifter import rolls as drifter_rolls
from bot.play.journey import rolls as journey_rolls
from bot.play.rolls import requests
from bot.play.transaction import Transaction
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.request import CostMissing
from bot.rules.drifter.roll import DrifterRoll, needs_die
from bot.rules.journey.roll import JourneyRoll
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.wording import percent, signed
from bot.rules.words import phrase
from bot.store import log
from bot.store.records import Character

MOST_SUGGESTIONS = 8
_OPENING_KINDS = ("skill", "attribute", "trait", "move")
_EXAMPLES = {
    "drifter": ["lift, cost 2", "sneak, cost 2", "awareness, cost 1", "reflex save"],
    "journey": ["strength", "perception, tn 3", "melee vs 5"],
}


def preview(tx: Transaction, character: Character, text: str) -> DrifterRoll | JourneyRoll:
    request, _ = requests.read_for(tx, character, text)
    if request.game == "drifter":
        return drifter_rolls.preview(tx, character, request, text)
    return journey_rolls.preview(tx, character, request)


def outlook(result: DrifterRoll | JourneyRoll) -> str:
    if result.game == "journey":
        chance = result.chance()
        return f"{result.pool}, " + (
            f"average {result.pool.average}" if chance is None else f"{percent(chance)} success"
        )
    cost = f"pay {result.price.pay}" if result.price else "free"
    if not needs_die(result.request):
        return f"{cost}, no roll"
    judgment, temperance, fortune = map(percent, result.chances())
    bonus = f", {signed(result.bonus)}" if result.bonus else ""
    return f"{cost}{bonus} · Fortune {fortune}, Temperance {temperance}, Judgment {judgment}"


def stand_in(profile: Profile) -> Character:
    return Character(owner=0, **profile.__dict__)


def suggest(
    tx: Transaction, character: Character | None, typed: str, previews: bool = True
) -> list[tuple[str, str]]:
    """Whole requests that `typed` may be heading for, each with its outlook."""
    if character is None:
        sheets = characters.stand_ins()
        return [each for sheet in sheets for each in suggest(tx, stand_in(sheet), typed, previews=False)]
    found: dict[str, str] = {}
    for text in _candidates(tx, character, typed):
        for each in _priced(tx, character, text, len(found)):
            found.setdefault(each[0], outlook(each[1]) if previews else "")
        if len(found) >= MOST_SUGGESTIONS:
            break
    return list(found.items())


def _priced(
    tx: Transaction, character: Character, text: str, found: int
) -> list[tuple[str, DrifterRoll | JourneyRoll]]:
    try:
        return [(text, preview(tx, character, text))]
    except CostMissing:
        body, note = requests.split_note(text)
        body, note = body.rstrip(" ,"), f" # {note}" if note else ""
        texts = [f"{body}, cost {cost}{note}" for cost in ((2,) if found else (1, 2, 3, 4))]
        with suppress(Refusal):
            return [(each, preview(tx, character, each)) for each in texts]
    except Refusal:
        pass
    return []


def _candidates(tx: Transaction, character: Character, typed: str) -> list[str]:
    typed = typed.partition(requests.PREVIEW_MARK)[0].strip()
    wanted = fold(typed)
    saved = [action.name for action in character.journal.actions if fold(action.name).startswith(wanted)]
    if not wanted:
        recent = log.recent_requests(tx.store, tx.table, character.id) if character.id else []
        return list(dict.fromkeys([*recent[:4], *saved, *recent[4:], *_EXAMPLES[character.sheet.game]]))
    if "#" in wanted:
        return [typed]
    words = requests.vocabulary(tx, character.sheet)
    starts = [0, *(gap.end() for gap in re.finditer("[ ,]+", wanted))]
    if len(starts) > 1:
        words |= dict.fromkeys(map(phrase, requests.target_names(tx, character.sheet).values()), "target")
    # A name may be several words long, so each of the last few is tried as its start.
    completed = [
        wanted[:start] + word
        for start in starts[-3:]
        for word, kind in words.items()
        if wanted[start:][:1].isalpha()
        and word.startswith(wanted[start:])
        and (start or kind in _OPENING_KINDS)
    ]
    head, tail = wanted[: starts[-1]], wanted[starts[-1] :]
    if head and "cost".startswith(tail):
        completed.insert(0, head)
    completed.sort(key=lambda text: (text != wanted, text in BOOK.moves))
    return [*saved, *completed] if completed else [*saved, typed]
