"""`/ask`, and the buttons on a call."""

from discord import Interaction, User, app_commands

from bot.cards.call import call_card, look_card, new_call_card
from bot.cards.card import Card
from bot.cards.question import question_card
from bot.cards.roll import roll_card
from bot.play import questions
from bot.play.characters import cast as characters
from bot.play.rolls import actions, calls, previews, requests
from bot.play.rolls import settling as rolls
from bot.play.sight import Sight, own_sight
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.refusal import Refusal, Unclear
from bot.store.records import Intent, Roll
from cogs import action, options


def call_for(tx: Transaction, intent: Intent) -> Card:
    try:
        return new_call_card(tx, calls.ask(tx, intent.text, intent.member))
    except Unclear as unclear:
        return question_card(questions.clarify(tx, unclear, intent, requests.split_note(intent.text)[1]))


@options.suggesting
def _requests(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    return [(text, text) for text, _ in previews.suggest(tx, None, typed)]


@app_commands.command(description="Narrator: call for a roll that each player answers with one tap")
@app_commands.describe(
    request="sneak, cost 2 · awareness 1 blind · perception, secret tn 6",
    member="One player; the party if left out",
)
@app_commands.autocomplete(request=_requests)
async def ask(interaction: Interaction, request: options.Line, member: User | None = None) -> None:
    await answer(
        interaction,
        lambda tx: call_for(tx, Intent(verb="ask", text=request, member=member.id if member else None)),
    )


@press("call")
def respond(tx: Transaction, key: str, skill: str, character: str = "") -> Card:
    outcome = actions.attempt(tx, Intent(call=key, text=skill, character=character))
    if isinstance(outcome, Roll):
        secret = outcome.result.request.secrecy == "secret" and outcome.owner == tx.member
        if not secret:
            return call_card(tx, calls.by_id(tx, key))
    return action.outcome_card(tx, outcome)


@press("call-menu")
def choose(tx: Transaction, key: str, choice: str) -> Card:
    verb, target = choice.split()
    if verb == "for":
        return respond(tx, key, "", target)
    if verb == "skip":
        return call_card(tx, calls.skip(tx, calls.by_id(tx, key), characters.by_id(tx, target)))
    roll = rolls.by_id(tx, target)
    if own_sight(tx, roll) is Sight.NOTHING:
        raise Refusal("That roll is hidden from you until it is revealed.")
    return roll_card(tx, roll, private=True)


@press("call-look")
def look(tx: Transaction, key: str) -> Card:
    return look_card(tx, calls.by_id(tx, key))


@press("call-reveal")
def reveal(tx: Transaction, key: str) -> Card:
    return call_card(tx, calls.reveal(tx, calls.by_id(tx, key)))


@press("call-close")
def close(tx: Transaction, key: str) -> Card:
    return call_card(tx, calls.close(tx, calls.by_id(tx, key)))


@press("call-post")
def post(tx: Transaction, key: str) -> Card:
    tx.require_narrator("post a call")
    return call_card(tx, calls.by_id(tx, key))
