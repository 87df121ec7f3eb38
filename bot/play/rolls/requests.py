"""From typed text to a request in the character's game: notes, saved actions and targets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import cast as cast_to

from bot.play.characters import cast, keeping
from bot.play.games import game_of
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.profile import SavedAction, Sheet
from bot.rules.refusal import Incomplete, Refusal
from bot.rules.typed import fold, one_line, unaccented
from bot.rules.values import GameTag
from bot.rules.wording import quoted
from bot.rules.words import GONE, THEN, Lexicon, named, phrase, tokens
from bot.store.records import Character, Intent, Request

# Parts an autocomplete label's request from its preview. Discord sometimes sends the label back as the value.
PREVIEW_MARK = " ▸ "
_NOTE_MARK = re.compile("[#＃]")


def split_note(text: str) -> tuple[str, str]:
    body, *note = _NOTE_MARK.split(text.partition(PREVIEW_MARK)[0], 1)
    if not note:
        return body, ""
    closing = '"”' if fold(body).startswith('"') else ""
    return body, one_line(note[0]).rstrip(closing)


def targets(tx: Transaction, game: GameTag) -> Lexicon:
    """All that the caller can name in a request: those in the encounter, and then the rest of the table."""
    key = (targets, game, tx.cast)
    if key not in tx.memo:
        encounter = clock.knowable(tx)
        fighters = encounter.state.fighters if encounter else {}
        others = [
            each
            for each in cast.known(tx)
            if each.sheet.game == game and (each.id in fighters or not each.extra)
        ]
        names = cast.distinct_names(sorted(others, key=lambda each: each.id not in fighters))
        gone = named(GONE, {name: name for name in encounter.gone} if encounter else {})
        more = game_of(game).other_targets(tx) if encounter else {}
        # The living come last, since they win a name that they share with the fallen.
        tx.memo[key] = {**gone, **more, **named("target", names)} | {
            name: word for name, word in more.items() if word.kind != GONE and word.key.isdecimal()
        }
    found: Lexicon = tx.memo[key]
    return found


def read(tx: Transaction, sheet: Sheet, text: str) -> Request:
    game, house = game_of(sheet.game), tx.settings.house(sheet.game)
    # Most requests name no one, and listing a large table's names would cost more than the rest of the roll.
    if not tx.encounter:
        with suppress(Refusal):
            return cast_to(Request, game.read(text, sheet, house, {}))
    return cast_to(Request, game.read(text, sheet, house, targets(tx, sheet.game)))


def expand(character: Character, text: str) -> tuple[str, str, str]:
    """The request with any saved action at its start spelled out; its note; and that action's name."""
    body, note = split_note(text)
    if character.journal.actions:
        typed = tokens(body)
        plain = list(map(unaccented, typed))
        for action in sorted(character.journal.actions, key=lambda action: -len(action.name)):
            name = phrase(action.name).split()
            if name and plain[: len(name)] == name:
                saved, saved_note = split_note(action.request)
                spelled_out = " ".join([f"{saved}, {THEN}", *typed[len(name) :]])
                return spelled_out, note or saved_note or action.name, action.name
    return body, note, ""


def read_for(tx: Transaction, character: Character, intent: Intent) -> tuple[Request, str]:
    body, note, saved = expand(character, intent.text)
    if intent.request and intent.request.game == character.sheet.game:
        return intent.request, note
    try:
        return read(tx, character.sheet, body), note
    except Refusal as refusal:
        if saved:
            refusal.args = (f"In the saved action {saved}: {refusal}",)
        raise


def lexicons(tx: Transaction, sheet: Sheet) -> list[Lexicon]:
    return game_of(sheet.game).vocabulary(sheet, tx.settings.house(sheet.game))


def vocabulary(tx: Transaction, sheet: Sheet) -> dict[str, str]:
    """Every phrase that a request may use, and its kind."""
    return {name: word.kind for words in lexicons(tx, sheet) for name, word in words.items()}


def likeliest(tx: Transaction, sheets: Sequence[Sheet], text: str) -> list[Sheet]:
    """Those that know the most of these words in full: `str` is Journey's Strength before it is a Strike."""
    typed = set(phrase(text).split())
    scores = [len(typed.intersection(" ".join(vocabulary(tx, sheet)).split())) for sheet in sheets]
    return [sheet for sheet, score in zip(sheets, scores, strict=True) if score == max(scores)]


def likeliest_games(tx: Transaction, text: str) -> list[GameTag]:
    sheets = [each.sheet for each in keeping.stand_ins()]
    return [sheet.game for sheet in likeliest(tx, sheets, split_note(text)[0])]


def check_saved(tx: Transaction, character: Character, action: SavedAction) -> None:
    """A saved action may leave its cost to be asked, but must otherwise read, and must hide no game word."""
    name, sheet, body = phrase(action.name), character.sheet, split_note(action.request)[0]
    if not name[:1].isalpha() or any(f"{word} ".startswith(f"{name} ") for word in vocabulary(tx, sheet)):
        raise Refusal(
            f"{quoted(action.name)} cannot name an action: start with a letter, and avoid game words."
        )
    with suppress(Incomplete):
        read(tx, sheet, body)
