"""`/roll` and `/odds`."""

from functools import partial

from discord import Interaction, app_commands

from bot.cards import odds as odds_cards
from bot.cards.card import Card, button
from bot.cards.dice.roll import roll_card
from bot.cards.question import question_card
from bot.play import questions
from bot.play.characters import cast as characters
from bot.play.drifter.rolls import sheet_of
from bot.play.rolls import free_dice, previews
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.replies.work import InWorker
from bot.rules.dice.notation import parse
from bot.rules.dice.workload import check_size
from bot.rules.drifter.roll import boost_rate, needs_die
from bot.rules.refusal import Refusal, Unclear
from bot.store.records import Intent
from cogs import options

Dice = app_commands.Range[str, 1, 500]


def throw(tx: Transaction, intent: Intent) -> Card:
    secret = free_dice.hides(intent.text) or intent.secret
    try:
        rolled = free_dice.throw(tx, intent.text, secret)
    except Unclear as unclear:
        return question_card(questions.clarify(tx, unclear, intent))
    card = roll_card(tx.caller.name, rolled)
    card.rows = [[button("Again", "again", tx.number)]]
    card.private, card.fresh = secret, True
    return card


@app_commands.command(description="Roll any dice")
@app_commands.describe(
    dice="d20+5 · 4d6kh3 · 6x 3d6! · 2d6 # a comment", secret="Only you and the narrator's /log see it"
)
async def roll(interaction: Interaction, dice: Dice, secret: bool = False) -> None:
    await answer(interaction, lambda tx: throw(tx, Intent(verb="dice", text=dice, secret=secret)))


@press("again")
def again(tx: Transaction, number: str) -> Card:
    text, secret = free_dice.earlier(tx, int(number))
    return throw(tx, Intent(verb="dice", text=text, secret=secret))


def work_out_odds(tx: Transaction, intent: Intent) -> Card | InWorker:
    try:
        if free_dice.looks_like_dice(intent.text):
            request = parse(free_dice.as_comparison(intent.text))
            check_size(request)
            return InWorker(partial(odds_cards.dice_odds, request))
        character = characters.chosen(tx, intent.character)
        result = previews.preview(tx, character, intent.text)
    except Unclear as unclear:
        return question_card(questions.clarify(tx, unclear, intent))
    if result.game == "journey":
        return InWorker(partial(odds_cards.journey_odds, character.name, result))
    if not needs_die(result.request):
        raise Refusal(f"{result.request.name} needs no roll, so it has no odds.")
    sheet = sheet_of(character)
    rate, spare = (
        boost_rate(sheet, result, tx.settings.drifter),
        sheet.energy - (result.price.pay if result.price else 0),
    )
    return InWorker(partial(odds_cards.drifter_odds, character.name, result, rate, spare))


@app_commands.command(description="Exact chances of an action or of any dice")
@app_commands.describe(
    request="lift, cost 2 · open lock, tn 9 · melee vs d8+2 · 4d6kh3", character=options.WHOSE
)
@app_commands.autocomplete(request=options.request, character=options.own_character)
async def odds(interaction: Interaction, request: Dice, character: str = "") -> None:
    await answer(
        interaction,
        lambda tx: work_out_odds(tx, Intent(verb="odds", text=request, character=character)),
    )
