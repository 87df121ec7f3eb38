"""Answers to the bot's questions."""

from bot.cards.card import Blank, Card, Form, address, notice
from bot.cards.characters import draft_card, joined_card
from bot.play import questions
from bot.play.characters import drafts, transfer
from bot.play.transaction import Transaction
from bot.replies.router import press
from bot.replies.work import Answer
from bot.rules.values import NAME_LENGTH
from cogs import action, advance, ask, dice, options


@press("answer")
def choose(tx: Transaction, key: str, index: str) -> Answer:
    question = questions.take(tx, key)
    intent = question.answers[int(index)][1]
    if question.profile:
        return joined_card(tx, transfer.settle_import(tx, question.profile, intent))
    if intent.verb == "action":
        return action.act(tx, intent)
    if intent.verb == "ask":
        return ask.call_for(tx, intent)
    if intent.verb == "advance":
        return advance.buy(tx, intent)
    return dice.throw(tx, intent) if intent.verb == "dice" else dice.work_out_odds(tx, intent)


@press("cancel")
def cancel(tx: Transaction, key: str) -> Card:
    questions.take(tx, key)
    return dismiss(tx)


@press("dismiss")
def dismiss(_: Transaction) -> Card:
    return notice("Cancelled. Nothing changed.", fresh=False)


@press("build")
def ask_for_name(_: Transaction, key: str, game: str) -> Form:
    return Form("Your character", address("build-named", key, game), [Blank("Name", most=NAME_LENGTH)])


@press("build-named")
def build(tx: Transaction, key: str, game: str, name: str) -> Card:
    intent = questions.take(tx, key).answers[0][1].but(ready_made="")
    return draft_card(tx, drafts.start(tx, options.game_of(game), name, then=intent))
