"""`/action`, `/boost`, and the buttons that rolls of both games have."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card
from bot.cards.games import presenter
from bot.play.audience import Visibility, the_caller
from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.rolls import actions, requests, settling, showing
from bot.play.transaction import Stale, Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.rules.refusal import Refusal
from bot.store.records import Character, Intent, Roll
from cogs import cards, options
from cogs.answers import does

type Spend[OnRoll] = Callable[[Transaction, OnRoll, Roll, Character], Roll]


class Rolls(commands.Cog):
    @app_commands.command(description="Attempt an action, check or save")
    @app_commands.describe(
        request="lift, vigor, cost 2 · reflex save · open lock, tn 9", character=options.WHOSE
    )
    @app_commands.autocomplete(request=options.request, character=options.own_character)
    async def action(
        self, interaction: Interaction, request: options.Line, character: options.Who = ""
    ) -> None:
        await answer(interaction, lambda tx: act(tx, Intent(text=request, character=character)))

    @app_commands.command(description="Spend energy, or luck points in Journey, on your open roll")
    @app_commands.describe(energy="How much; leave it out to see the choices", character=options.WHOSE)
    @options.whose
    async def boost(
        self, interaction: Interaction, energy: int | None = None, character: options.Who = ""
    ) -> None:
        await answer(interaction, lambda tx: _boost(tx, energy, character))


def act(tx: Transaction, intent: Intent) -> Card:
    return cards.outcome_card(tx, actions.attempt(tx, intent))


does("action")(act)


def _boost(tx: Transaction, amount: int | None, name: str) -> Card:
    roller = cast.chosen(tx, name)
    roll = settling.open_roll(tx, roller)
    if roll is None:
        raise Refusal(f"{roller.name} has no open roll to boost. Roll first, with /action.")
    if amount is None:
        return cards.roll_card(tx, roll, private=True)
    tag = roll.result.game
    question = presenter(tag).boost_choice(showing.roll(tx, roll, the_caller(tx)), amount)
    return question or cards.roll_card(tx, game_of(tag).spend(tx, roll, roller, amount))


@handles(presses.RollFromSheet)
def roll_from_sheet(tx: Transaction, press: presses.RollFromSheet) -> Card:
    return act(tx, Intent(text=press.name, character=press.character))


@handles(presses.TryExample)
def try_example(tx: Transaction, press: presses.TryExample) -> Card:
    return act(tx, Intent(text=press.text, game=requests.likeliest_games(tx, press.text)[0]))


def roller_of(tx: Transaction, roll: Roll) -> Character:
    return cast.chosen(tx, roll.character)


def require_current(tx: Transaction, roll: Roll, revision: str | None) -> None:
    if revision is not None:
        tx.expect(roll, revision)
    if not settling.is_open(tx, roll):
        raise Stale("That roll is closed, so nothing was spent.")


def spends[OnRoll: presses.OnRoll](
    kind: type[OnRoll], spender: Callable[[Transaction, Roll], Character] = roller_of
) -> Callable[[Spend[OnRoll]], None]:
    """For a button that changes an open roll. Rights come first, and a late tap only redraws its card."""

    def register(change: Spend[OnRoll]) -> None:
        @handles(kind)
        def checked(tx: Transaction, press: OnRoll) -> Card:
            roll = settling.by_id(tx, press.roll)
            character = spender(tx, roll)
            try:
                # Keep spends nothing, so it also works on a card that has fallen behind.
                require_current(tx, roll, None if kind is presses.Keep else press.revision)
                changed = change(tx, press, roll, character)
            except Stale as stale:
                return cards.unspent(cards.home_card(tx, roll, press.home), stale)
            return cards.home_card(tx, changed, press.home)

    return register


@spends(presses.Keep)
def keep(tx: Transaction, _: presses.Keep, roll: Roll, __: Character) -> Roll:
    return settling.keep(tx, roll)


@spends(presses.BoostOne)
def boost_one(tx: Transaction, _: presses.BoostOne, roll: Roll, roller: Character) -> Roll:
    return game_of(roll.result.game).spend(tx, roll, roller, 1)


@spends(presses.Reroll)
def reroll(tx: Transaction, _: presses.Reroll, roll: Roll, roller: Character) -> Roll:
    return game_of(roll.result.game).reroll(tx, roll, roller)


def visible(tx: Transaction, key: str) -> Roll:
    roll = settling.by_id(tx, key)
    if the_caller(tx).sees(roll) is Visibility.NOTHING:
        raise Refusal("That roll is hidden from you until it is revealed.")
    return roll


@handles(presses.Unfold, presses.Fold, presses.Look)
def show(tx: Transaction, press: presses.OnRoll) -> Card:
    """Only a player unfolds their own shared card. Anyone else reads a copy, with their own buttons."""
    roll, unfolded = visible(tx, press.roll), isinstance(press, presses.Unfold)
    theirs = (
        roll.owner == tx.member and not tx.narrator if unfolded else roll.owner == tx.member or tx.narrator
    )
    in_place = theirs and press.home in (presses.OWN, presses.UNFOLDED) and not tx.caller.in_private
    return cards.roll_card(tx, roll, unfolded=unfolded, private=not in_place)


@handles(presses.Reveal)
def reveal(tx: Transaction, press: presses.Reveal) -> Card:
    return cards.home_card(tx, settling.reveal(tx, settling.by_id(tx, press.roll)), press.home)


@handles(presses.PostRoll)
def post(tx: Transaction, press: presses.PostRoll) -> Card:
    roll = settling.by_id(tx, press.roll)
    roller_of(tx, roll)
    return cards.stub_card(tx, roll)
