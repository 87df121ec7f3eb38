"""What a request would cost and how it might go, for autocomplete and `/odds`. Nothing here is committed."""

import re
from contextlib import suppress
from typing import Any

from bot.play import questions
from bot.play.audience import the_caller
from bot.play.characters import keeping
from bot.play.games import game_of
from bot.play.rolls import requests
from bot.play.transaction import Transaction
from bot.rules.refusal import Incomplete, Refusal
from bot.rules.typed import fold, unaccented
from bot.rules.words import GONE, phrase
from bot.store import log
from bot.store.records import Character, Intent

MOST_SUGGESTIONS = 8
# Each is read in full, which among many names takes a while.
_MOST_TRIED = 16
_OPENING_KINDS = ("skill", "attribute", "trait", "move")
_USUAL_COSTS = (1, 2, 3, 4)


def odds(tx: Transaction, character: Character, intent: Intent) -> Any:
    """The game's own view of them, from what the caller may know."""
    request, _ = requests.read_for(tx, character, intent)
    return game_of(request.game).odds(tx, character, request, the_caller(tx))


def leads_on(tx: Transaction, character: Character, text: str) -> bool:
    """Whether a request would lead to a roll or a further question, rather than a refusal."""
    try:
        odds(tx, character, Intent(text=text))
    except Refusal as refusal:
        return isinstance(refusal, questions.DOUBTS)
    return True


def suggest(tx: Transaction, character: Character | None, typed: str) -> list[tuple[str, Any]]:
    """Whole requests that `typed` may be heading for, each with its odds if there is a character."""
    if character is None:
        return [(text, None) for each in keeping.stand_ins() for text, _ in suggest(tx, each, typed)]
    found: dict[str, Any] = {}
    for text in _candidates(tx, character, typed)[:_MOST_TRIED]:
        found |= _with_odds(tx, character, text, _USUAL_COSTS[1:2] if found else _USUAL_COSTS)
        if len(found) >= MOST_SUGGESTIONS:
            break
    return list(found.items())


def _with_odds(
    tx: Transaction, character: Character, text: str, costs: tuple[int, ...]
) -> list[tuple[str, Any]]:
    with suppress(Refusal):
        try:
            return [(text, odds(tx, character, Intent(text=text)))]
        except Incomplete:
            body, note = requests.split_note(text)
            body, note = body.rstrip(" ,"), f" # {note}" if note else ""
            texts = [f"{body}, cost {cost}{note}" for cost in costs]
            return [(each, odds(tx, character, Intent(text=each))) for each in texts]
    return []


def _candidates(tx: Transaction, character: Character, typed: str) -> list[str]:
    typed = typed.partition(requests.PREVIEW_MARK)[0].strip()
    wanted, tag = unaccented(fold(typed)), character.sheet.game
    saved = [action.name for action in character.journal.actions if phrase(action.name).startswith(wanted)]
    if not wanted:
        recent = log.recent_requests(tx.store, tx.table, character.id) if character.id else []
        return list(dict.fromkeys([*recent[:4], *saved, *recent[4:], *game_of(tag).EXAMPLES]))
    # A suggestion holds 100 characters, so a longer request has none.
    if "#" in wanted or len(wanted) > 100:
        return [typed] if len(typed) <= 100 else []
    words = requests.vocabulary(tx, character.sheet)
    starts = [0, *(gap.end() for gap in re.finditer("[ ,]+", wanted))]
    if len(starts) > 1:
        targets = requests.targets(tx, tag).values()
        words |= {phrase(word.label): "target" for word in targets if word.kind != GONE}
    # A name may be several words long, so each of the last few is tried as its start.
    completed = [
        (wanted[:start] + word, kind)
        for start in starts[-3:]
        if wanted[start:][:1].isalpha()
        for word, kind in words.items()
        if word.startswith(wanted[start:]) and (start or kind in _OPENING_KINDS)
    ]
    head, tail = wanted[: starts[-1]], wanted[starts[-1] :]
    if head and "cost".startswith(tail):
        completed.insert(0, (head, "cost"))
    completed.sort(key=lambda each: (each[0] != wanted, each[1] == "move"))
    return [*saved, *(text for text, _ in completed)] if completed else [*saved, typed]
