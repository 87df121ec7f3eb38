"""From typed text to a request in the character's game: notes, saved actions and targets."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.rules.drifter import request as drifter
from bot.rules.drifter.board import tile_words
from bot.rules.journey import request as journey
from bot.rules.journey.advance import feature_words
from bot.rules.profile import SavedAction, Sheet
from bot.rules.refusal import Refusal
from bot.rules.typed import fold, one_line
from bot.rules.wording import quoted
from bot.rules.words import Lexicon, lexicon, named, phrase, tokens
from bot.store.records import Character, Request

# Parts an autocomplete label's request from its preview. Discord sometimes sends the label back as the value.
PREVIEW_MARK = " ▸ "
_NOTE_MARK = re.compile("[#＃]")


def split_note(text: str) -> tuple[str, str]:
    body, *note = _NOTE_MARK.split(text.partition(PREVIEW_MARK)[0], 1)
    if not note:
        return body, ""
    closing = '"”' if fold(body).startswith('"') else ""
    return body, one_line(note[0]).rstrip(closing)


def aimed_at(name: str) -> str:
    """How a button names a target: after `vs`, even one called Heal or North is read as a name."""
    return f"vs {phrase(name)}" if name else ""


def target_names(tx: Transaction, sheet: Sheet) -> dict[str, str]:
    """Everyone who can be named in a request: those in the encounter, and then the rest of the table."""
    encounter = tx.encounter
    fighters = encounter.state.fighters if encounter else {}
    others = [each for each in characters.living(tx) if each.sheet.game == sheet.game]
    names = characters.distinct_names(sorted(others, key=lambda each: each.id not in fighters))
    if encounter and encounter.state.game == "drifter" == sheet.game:
        names |= {key: foe.name for key, foe in encounter.state.standing.items()}
    return names


def read(tx: Transaction, sheet: Sheet, text: str) -> Request:
    def against(names: Lexicon) -> Request:
        if sheet.game == "drifter":
            return drifter.read_request(text, tx.settings.drifter, names)
        return journey.read_request(text, sheet, tx.settings.journey, names)

    # Most requests name no one, and listing a large table's names would cost more than the rest of the roll.
    if not tx.encounter:
        with suppress(Refusal):
            return against({})
    places = tile_words("target") if tx.encounter and sheet.game == "drifter" else {}
    return against({**places, **named("target", target_names(tx, sheet))})


def expand(character: Character, text: str) -> tuple[str, str, str]:
    """The request with any saved action at its start spelled out; its note; and that action's name."""
    body, note = split_note(text)
    if character.journal.actions:
        typed = tokens(body)
        for action in sorted(character.journal.actions, key=lambda action: -len(action.name)):
            name = phrase(action.name).split()
            if name and typed[: len(name)] == name:
                saved, saved_note = split_note(action.request)
                return (
                    " ".join([f"{saved},", *typed[len(name) :]]),
                    note or saved_note or action.name,
                    action.name,
                )
    return body, note, ""


def read_for(tx: Transaction, character: Character, text: str) -> tuple[Request, str]:
    body, note, saved = expand(character, text)
    try:
        return read(tx, character.sheet, body), note
    except Refusal as refusal:
        if saved:
            refusal.args = (f"In the saved action {saved}: {refusal}",)
        raise


def vocabulary(tx: Transaction, sheet: Sheet) -> dict[str, str]:
    """Every phrase that a request may use, and its kind."""
    lexicons: list[Lexicon]
    if sheet.game == "drifter":
        lexicons = [drifter.WORDS, lexicon("skill", tx.settings.drifter.extra_skills)]
    else:
        lexicons = [journey.WORDS, *feature_words(sheet, tx.settings.journey)]
    return {name: word.kind for words in lexicons for name, word in words.items()}


def likeliest(tx: Transaction, sheets: Sequence[Sheet], text: str) -> list[Sheet]:
    """Those that know the most of these words in full: `str` is Journey's Strength before it is a Strike."""
    typed = set(tokens(text))
    scores = [len(typed.intersection(" ".join(vocabulary(tx, sheet)).split())) for sheet in sheets]
    return [sheet for sheet, score in zip(sheets, scores, strict=True) if score == max(scores)]


def check_saved(tx: Transaction, character: Character, action: SavedAction) -> None:
    """A saved action may leave its cost to be asked, but must otherwise read, and must hide no game word."""
    name = phrase(action.name)
    if not name[:1].isalpha() or any(
        f"{word} ".startswith(f"{name} ") for word in vocabulary(tx, character.sheet)
    ):
        raise Refusal(
            f"{quoted(action.name)} cannot name an action: start with a letter, and avoid game words."
        )
    with suppress(drifter.CostMissing):
        read(tx, character.sheet, split_note(action.request)[0])
