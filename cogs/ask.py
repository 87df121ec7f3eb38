"""`/ask`, and the buttons on a call."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.call import look_card
from bot.cards.card import Card
from bot.play.audience import the_caller
from bot.play.characters import cast
from bot.play.rolls import actions, asking, calls, settling, showing
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.refusal import Refusal
from bot.store.records import Intent, Roll
from cogs import cards, options, rolls
from cogs.answers import does


@options.suggesting
def _requests(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [(text, text) for text in asking.suggest(tx, typed)]


class Calls(commands.Cog):
    @app_commands.command(description="Narrator: call for a roll that each player answers with one tap")
    @app_commands.describe(
        request="sneak, cost 2 · Ash, Lark climb or jump 3 · awareness 1 blind · perception, secret tn 6",
        member="One player; the party if left out",
    )
    @app_commands.autocomplete(request=_requests)
    async def ask(self, interaction: Interaction, request: options.Line, member: User | None = None) -> None:
        await answer(
            interaction,
            lambda tx: call_for(tx, Intent(verb="ask", text=request, member=member.id if member else None)),
        )


@does("ask", noted=True)
def call_for(tx: Transaction, intent: Intent) -> Card:
    return cards.new_call_card(tx, asking.ask(tx, intent.text, intent.member))


def _respond(tx: Transaction, intent: Intent) -> Card:
    outcome = actions.attempt(tx, intent)
    if isinstance(outcome, Roll) and not (
        outcome.result.request.secrecy == "secret" and outcome.owner == tx.member
    ):
        return cards.call_card(tx, calls.by_id(tx, intent.call))
    return cards.outcome_card(tx, outcome)


@handles(presses.AnswerCall)
def respond(tx: Transaction, press: presses.AnswerCall) -> Card:
    return _respond(tx, Intent(call=press.call, text=press.skill))


@handles(presses.JoinCall)
def join_in(tx: Transaction, press: presses.JoinCall) -> Card:
    return _respond(tx, Intent(call=press.call))


@handles(presses.AnswerFor)
def respond_for(tx: Transaction, press: presses.AnswerFor) -> Card:
    return _respond(tx, Intent(call=press.call, character=press.character))


@handles(presses.Skip)
def skip(tx: Transaction, press: presses.Skip) -> Card:
    return cards.call_card(tx, calls.skip(tx, calls.by_id(tx, press.call), cast.by_id(tx, press.character)))


@handles(presses.OpenAnswer)
def open_answer(tx: Transaction, press: presses.OpenAnswer) -> Card:
    return cards.roll_card(tx, rolls.visible(tx, press.roll), private=True)


@handles(presses.OpenOwn)
def open_own(tx: Transaction, press: presses.OpenOwn) -> Card:
    own = [each for each in calls.answers(tx, calls.by_id(tx, press.call)) if each.owner == tx.member]
    if not own:
        raise Refusal("You have not rolled for that call. Others' rolls are under More.")
    return open_answer(
        tx, presses.OpenAnswer(press.call, max(reversed(own), key=lambda each: settling.is_open(tx, each)).id)
    )


@handles(presses.LookAtCall)
def look(tx: Transaction, press: presses.LookAtCall) -> Card:
    return look_card(showing.call(tx, calls.by_id(tx, press.call), the_caller(tx)))


@handles(presses.RevealCall)
def reveal(tx: Transaction, press: presses.RevealCall) -> Card:
    return cards.call_card(tx, calls.reveal(tx, calls.by_id(tx, press.call)))


@handles(presses.CloseCall)
def close(tx: Transaction, press: presses.CloseCall) -> Card:
    return cards.call_card(tx, calls.close(tx, calls.by_id(tx, press.call)))


@handles(presses.PostCall)
def post(tx: Transaction, press: presses.PostCall) -> Card:
    tx.require_narrator("post a call")
    return cards.call_card(tx, calls.by_id(tx, press.call))


@handles(presses.ApplyStakes)
def apply_stakes(tx: Transaction, press: presses.ApplyStakes) -> Card:
    return cards.call_card(tx, calls.apply_stakes(tx, calls.by_id(tx, press.call)))
