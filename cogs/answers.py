"""Doing what a member means, asking where that is in doubt, and taking their answers."""

from collections.abc import Callable

from bot.cards import presses
from bot.cards.card import Blank, Card, Form, notice
from bot.cards.characters import draft_card
from bot.cards.press import Press
from bot.cards.question import question_card
from bot.play import questions
from bot.play.characters import drafts, showing
from bot.play.rolls import requests
from bot.play.transaction import Transaction
from bot.replies.router import handles
from bot.replies.work import Answer
from bot.rules.values import NAME_LENGTH
from bot.store.records import Intent, Verb

Doing = Callable[[Transaction, Intent], Answer]
_DOING: dict[Verb, Doing] = {}


def does(verb: Verb, *, noted: bool = False) -> Callable[[Doing], Doing]:
    """A doubt becomes a question, whose answer comes back here. If `noted`, a # in the text starts a note."""

    def register(doing: Doing) -> Doing:
        def or_ask(tx: Transaction, intent: Intent) -> Answer:
            mark = tx.mark()
            try:
                return doing(tx, intent)
            except questions.DOUBTS as doubt:
                tx.rewind(mark)
                note = requests.split_note(intent.text)[1] if noted else ""
                return question_card(questions.about(tx, doubt, intent, note))

        _DOING[verb] = or_ask
        return or_ask

    return register


@handles(presses.Answer)
def choose(tx: Transaction, press: presses.Answer) -> Answer:
    question = questions.take(tx, press.question)
    intent = question.answers[press.index][1]
    return _DOING[intent.verb](tx, intent.but(profile=question.profile) if question.profile else intent)


@handles(presses.Cancel, presses.Dismiss)
def cancel(tx: Transaction, press: Press) -> Card:
    if isinstance(press, presses.Cancel):
        questions.take(tx, press.question)
    return notice("Cancelled. Nothing changed.", fresh=False)


@handles(presses.BuildOwn)
def ask_for_name(_: Transaction, press: presses.BuildOwn) -> Form:
    return Form(
        "Your character", presses.NameOwn(press.question, press.game), [Blank("Name", most=NAME_LENGTH)]
    )


@handles(presses.NameOwn)
def build(tx: Transaction, press: presses.NameOwn) -> Card:
    intent = questions.take(tx, press.question).answers[0][1].but(ready_made="", bring=None)
    return draft_card(showing.draft(tx, drafts.start(tx, press.game, press.name, then=intent), resumed=True))
