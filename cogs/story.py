"""`/say`, `/note` and `/recap`."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card, Form
from bot.cards.question import question_card
from bot.cards.recap import recap_card
from bot.cards.story import journal_card, no_sheet, speech_card, speech_form
from bot.cards.text import escape
from bot.play.campaign.history import Reading
from bot.play.characters import cast
from bot.play.story import notes, recap, speech
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer, from_log
from bot.rules.words import phrase
from bot.store.records import NOTE_LENGTH, Character, Intent, Question, Speaker, Speech
from bot.views.story import Recap
from cogs import cards, options
from cogs.answers import does

_MOST_OPEN = 6


@options.suggesting
def _speakers(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    voices = [each.name for each in tx.all(Speaker) if tx.narrator and phrase(typed) in phrase(each.name)]
    return [(cast.label(each), each.id) for each in cast.pickable(tx, typed)[:15]] + [
        (each, each) for each in voices
    ]


@options.suggesting
def _spans(_: Transaction, typed: str, __: str) -> list[tuple[str, str]]:
    count = typed.partition(" ")[0] if typed[:1].isdecimal() else "2"
    return [(each, each) for each in (f"{count} sessions", f"{count} days", f"{count} weeks", "all")]


class Story(commands.Cog):
    @app_commands.command(description="Post in character. An action in [brackets] is rolled")
    @app_commands.describe(
        text="I heave at the door [lift 2] · leave it out for a long post",
        character="Who speaks. A narrator can give any name",
        portrait="Narrator: a picture's web address, for a speaker with no sheet",
    )
    @app_commands.autocomplete(character=_speakers)
    async def say(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, speech.LONGEST] = "",
        character: options.Who = "",
        portrait: app_commands.Range[str, 1, 512] = "",
    ) -> None:
        def work(tx: Transaction) -> Answer:
            if text:
                return _post(tx, Intent(verb="say", words=text, character=character), portrait)
            who = speech.speaker(tx, character, portrait)
            return speech_form(
                who.name, presses.Say(who.id if isinstance(who, Character) else who.name), speech.LONGEST
            )

        await answer(interaction, work)

    @app_commands.command(description="Write in the table's journal, or read it")
    @app_commands.describe(
        text="Leave it out to read the journal",
        private="Only for you, or for all narrators if you are one",
        stays_open="Keep it in every recap until it is ticked off",
    )
    @app_commands.rename(stays_open="open")
    async def note(
        self,
        interaction: Interaction,
        text: app_commands.Range[str, 1, NOTE_LENGTH] = "",
        *,
        private: bool = False,
        stays_open: bool = False,
    ) -> None:
        def work(tx: Transaction) -> Card:
            if not text:
                return journal_card(notes.journal(tx, ""))
            note = notes.write(tx, text, private=private, stays_open=stays_open)
            card = cards.change_card(tx)
            card.headline = (
                "Noted"
                + (", in private" * private)
                + (", and open until it is ticked off." if stays_open else ".")
            )
            card.lines = [escape(note.text)]
            return card

        await answer(interaction, work)

    @app_commands.command(name="recap", description="What happened last time, ready to post")
    @app_commands.describe(since="3 sessions · 2 weeks · all; the last session if left out")
    @app_commands.autocomplete(since=_spans)
    async def previously(self, interaction: Interaction, since: options.Name = "") -> None:
        def work(tx: Transaction) -> Answer:
            part, span = recap.reading(tx, 0), recap.read_span(since, tx.now)
            most = recap.SHORT if span.sessions == 1 else recap.LONG

            def show(tx: Transaction, found: Recap) -> Card:
                return _recap(tx, found, part, presses.PostRecap(found.first, part.before, most))

            return from_log(tx, part, partial(recap.recap_of, span=span, most=most), show)

        await answer(interaction, work)


def _posted(tx: Transaction, outcome: Speech | Question) -> Card:
    if isinstance(outcome, Question):
        return question_card(outcome)
    roll = speech.roll_of(tx, outcome)
    return cards.roll_card(tx, roll) if roll else speech_card(outcome)


def _post(tx: Transaction, intent: Intent, portrait: str = "") -> Card:
    outcome = speech.say(tx, intent, portrait)
    card = _posted(tx, outcome)
    if isinstance(outcome, Speech) and not tx.about and (bracket := speech.unrolled(tx, outcome.text)):
        card.asides = [no_sheet(outcome.name, bracket)]
    return card


@does("say")
def _say(tx: Transaction, intent: Intent) -> Card:
    return _post(tx, intent)


@handles(presses.Say)
def say_from_form(tx: Transaction, press: presses.Say) -> Answer:
    return _say(tx, Intent(verb="say", words=press.text, character=press.who))


@handles(presses.AskSpeech)
def ask_speech(tx: Transaction, press: presses.AskSpeech) -> Form:
    held = speech.own(tx, press.speech)
    return speech_form(held.name, presses.EditSpeech(held.id), speech.LONGEST, held.text)


@handles(presses.EditSpeech)
def edit_speech(tx: Transaction, press: presses.EditSpeech) -> Card:
    return _posted(tx, speech.edit(tx, speech.own(tx, press.speech), press.text))


@handles(presses.ReadJournal)
def read_journal(tx: Transaction, press: presses.ReadJournal) -> Card:
    return journal_card(notes.journal(tx, press.before))


@handles(presses.TickOff, presses.RemoveNote)
def change_note(tx: Transaction, press: presses.OnNote) -> Card:
    notes.change(tx, press.note, remove=isinstance(press, presses.RemoveNote))
    return journal_card(notes.journal(tx, ""))


def _recap(tx: Transaction, found: Recap, part: Reading, post: presses.PostRecap | None) -> Card:
    still_open = [each.text for each in notes.readable(tx, part.audience) if each.open][:_MOST_OPEN]
    return recap_card(found, tx.settings.name, still_open, post)


@handles(presses.PostRecap)
def post_recap(tx: Transaction, press: presses.PostRecap) -> Answer:
    part = recap.reading(tx, press.before)
    job = partial(recap.recap, first=press.first, most=min(press.lines, recap.LONG))
    return from_log(tx, part, job, lambda tx, found: _recap(tx, found, part, None))
