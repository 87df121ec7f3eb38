"""`/say`: a post in character, and any action in its brackets."""

import re

from bot.play import questions
from bot.play.characters import cast, keeping
from bot.play.rolls import actions, calls, requests
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet, lasting
from bot.rules.refusal import Incomplete, Refusal, Unclear
from bot.rules.typed import printable
from bot.rules.wording import quoted
from bot.rules.words import Reader, phrase
from bot.store.events import Said
from bot.store.records import Character, Intent, Question, Roll, Speaker, Speech

LONGEST = 1800
MOST_SPEAKERS = 100
AS_WORDS = "Post it as words"
_MOST_BRACKETS = 20
_BRACKET = re.compile(r" ?[\[［]([^\[\]［］\n]{1,200})[\]］](?!\()")
_OPENING = ("skill", "attribute", "trait", "move", "ability")


def _tidy(text: str) -> str:
    text = re.sub(r"\n{3,}", "\n\n", printable(text.replace("\r\n", "\n")))
    if not 0 < len(text) <= LONGEST:
        raise Refusal(f"A post has 1 to {LONGEST:,} characters, and that has {len(text):,}.")
    return text


def _is_character(tx: Transaction, who: str) -> bool:
    typed = phrase(who)
    return bool(tx.get(Character, who)) or any(
        typed == phrase(each.name)
        or (typed.startswith(phrase(each.name)) and typed == phrase(cast.label(each)))
        for each in cast.living(tx)
    )


def speaker(tx: Transaction, who: str, portrait: str = "") -> Character | Speaker:
    """A narrator can speak under any name, so for them only a whole one means a character."""
    if not tx.narrator or (_is_character(tx, who) if who else cast.active(tx, tx.member)):
        if portrait:
            raise Refusal("A character's picture is set with /character portrait. Leave out “portrait”.")
        return cast.chosen(tx, who)
    name = who or "Narrator"
    known = next((each for each in tx.all(Speaker) if phrase(each.name) == phrase(name)), None)
    if not portrait:
        return known or Speaker(name=name, portrait="")
    if not known and len(tx.all(Speaker)) >= MOST_SPEAKERS:
        tx.remove(min(tx.all(Speaker), key=tx.changed_by))
    return tx.put(
        Speaker(id=known.id if known else tx.new_id(), name=name, portrait=lasting(portrait)), logged=False
    )


def _names_an_action(tx: Transaction, sheet: Sheet, text: str) -> bool:
    first = Reader(text, *requests.lexicons(tx, sheet)).exact()
    return bool(first and first.kind in _OPENING)


def _doubt(tx: Transaction, character: Character, text: str) -> Refusal | bool:
    """True for an action, False for words, and otherwise why it is nearly an action."""
    body, _, saved = requests.expand(character, text)
    named = bool(saved) or _names_an_action(tx, character.sheet, body)
    try:
        request, _ = requests.read_for(tx, character, Intent(text=text))
    except Incomplete as refusal:
        return named or refusal
    except Unclear as refusal:
        return refusal if named or any(len(label) > 2 for label, _ in refusal.readings) else False
    except Refusal as refusal:
        return refusal if named else False
    if request.hides:
        return Refusal("Anyone can read a post's command, so roll that with /action.")
    return named or Unclear("It may be an action, cut short.", [("Roll it", text)])


def _find_action(tx: Transaction, character: Character, intent: Intent) -> Intent:
    brackets = [found[1] for found in _BRACKET.finditer(intent.words)]
    if len(brackets) > _MOST_BRACKETS:
        raise questions.Asking(f"That has over {_MOST_BRACKETS} brackets, so none was read as an action.", [])
    doubts = {at: doubt for at, text in enumerate(brackets) if (doubt := _doubt(tx, character, text))}
    sure = [at for at, doubt in doubts.items() if doubt is True]
    if len(sure) == 1:
        return intent.but(text=brackets[sure[0]], bracket=sure[0])
    if sure:
        answers = [(f"Roll {brackets[at]}", intent.but(text=brackets[at], bracket=at)) for at in sure]
        raise questions.Asking("A post rolls one action. Which?", answers)
    for at, doubt in doubts.items():
        readings = doubt.readings if isinstance(doubt, Unclear) else ()
        answers = [(label, intent.but(text=text, bracket=at)) for label, text in readings[:15]]
        raise questions.Asking(f"Is {quoted(brackets[at])} an action? {doubt}", answers)
    return intent


def _ask(tx: Transaction, text: str, answers: list[tuple[str, Intent]], intent: Intent) -> Question:
    words = Intent(verb="say", words=intent.words, character=intent.character, confirmed=True, terms=AS_WORDS)
    return questions.ask(tx, text, [*answers[:19], (AS_WORDS, words)])


def say(tx: Transaction, intent: Intent, portrait: str = "") -> Speech | Question:
    who = speaker(tx, intent.character, portrait)
    intent, roll = intent.but(words=_tidy(intent.words)), None
    text, key = intent.words, tx.new_id()
    if isinstance(who, Character):
        intent, mark = intent.but(character=who.id), tx.mark()
        try:
            intent = (
                intent
                if intent.bracket is not None or intent.terms == AS_WORDS
                else _find_action(tx, who, intent)
            )
        except questions.Asking as doubt:
            return _ask(tx, str(doubt), list(doubt.answers), intent)
        if intent.bracket is not None:
            found = list(_BRACKET.finditer(text))[intent.bracket]
            text = (text[: found.start()] + text[found.end() :]).strip()
        calls.introduce(tx, who)
        tx.record(Said(name=who.name, text=text, speech=key), cast.by_id(tx, who.id))
        if intent.bracket is not None:
            outcome = actions.attempt(tx, intent)
            if isinstance(outcome, Question):
                tx.rewind(mark)
                return _ask(tx, outcome.text, list(outcome.answers), intent)
            roll = outcome
    else:
        tx.record(Said(name=who.name, text=text, speech=key))
    picture = who.journal.portrait if isinstance(who, Character) else who.portrait
    speech = Speech(
        id=key,
        owner=tx.member,
        name=who.name,
        portrait=picture,
        text=text,
        roll=roll.id if roll else "",
    )
    if roll:
        tx.put(roll.but(speech=speech.id))
    # A void roll keeps its words, as it keeps its dice.
    return tx.put(speech, logged=not roll)


def unrolled(tx: Transaction, text: str) -> str:
    """The first bracket of a post with no sheet behind it that a character would have rolled."""
    brackets = _BRACKET.findall(text)[:_MOST_BRACKETS]
    sheets = [each.sheet for each in keeping.stand_ins()] if brackets else []
    return next((each for each in brackets for sheet in sheets if _names_an_action(tx, sheet, each)), "")


def own(tx: Transaction, key: str) -> Speech:
    speech = tx.get(Speech, key)
    if speech is None:
        raise Refusal("That post was undone or erased.")
    if speech.owner != tx.member:
        raise Refusal("Only its author can edit a post.")
    return speech


def edit(tx: Transaction, speech: Speech, text: str) -> Speech:
    """Brackets are only words now."""
    speech = tx.put(speech.but(text=_tidy(text)))
    tx.record(Said(name=speech.name, text=speech.text, edited=True, speech=speech.id))
    return speech


def roll_of(tx: Transaction, speech: Speech) -> Roll | None:
    return tx.get(Roll, speech.roll)
