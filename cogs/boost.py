"""`/boost`, and every button on a roll."""

from discord import Interaction, app_commands

from bot.cards import live
from bot.cards.card import Blank, Card, Form, Reply, Style, address, aside
from bot.cards.roll import CALL, EXPLAINED, LATER, OWN, TRACKER, RollView, help_card, roll_card
from bot.play.campaign import posts
from bot.play.characters import cast as characters
from bot.play.drifter import boosts as drifter_boosts
from bot.play.journey import luck as journey_luck
from bot.play.rolls import actions
from bot.play.rolls import settling as rolls
from bot.play.sight import Sight, own_sight
from bot.play.transaction import Stale, Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.drifter.request import MOST_COST
from bot.rules.drifter.roll import STAY_CONSCIOUS_SKILLS, Outcome
from bot.rules.refusal import Refusal
from bot.rules.words import read_number
from bot.store.records import Character, Intent, Roll
from cogs import action, options, undo


def _spend(tx: Transaction, roll: Roll, roller: Character, amount: int) -> Roll:
    if roll.result.game == "drifter":
        return drifter_boosts.boost(tx, roll, roller, amount)
    return journey_luck.add_dice(tx, roll, roller, amount)


def _boost(tx: Transaction, amount: int | None, name: str) -> Card:
    roller = characters.chosen(tx, name)
    roll = rolls.open_roll(tx, roller)
    if roll is None:
        raise Refusal(f"{roller.name} has no open roll to boost. Roll first, with /action.")
    if amount is None:
        return roll_card(tx, roll, private=True)
    house = tx.settings.journey
    if roll.result.game == "journey" and amount == house["luck_reroll"]:
        journey_luck.check(tx, roll, roller, amount)
        view = RollView(tx, roll, own_sight(tx, roll))
        both = [
            view.offer(f"Add {amount}d{house['luck_die']}", "dice", Style.PRIMARY),
            view.offer("Reroll", "reroll"),
        ]
        return Card(
            f"{amount} luck buys dice or a reroll. Nothing is spent yet.", [view.headline()], [both], True
        )
    return roll_card(tx, _spend(tx, roll, roller, amount))


@app_commands.command(description="Spend energy, or luck points in Journey, on your open roll")
@app_commands.describe(energy="How much; leave it out to see the choices", character=options.WHOSE)
@app_commands.autocomplete(character=options.own_character)
async def boost(interaction: Interaction, energy: int | None = None, character: str = "") -> None:
    await answer(interaction, lambda tx: _boost(tx, energy, character))


def redraw(tx: Transaction, roll: Roll, home: str) -> Card:
    if home == CALL or (home == TRACKER and tx.encounter):
        return live.draw(tx, roll.call if home == CALL else posts.TRACKER)
    card = roll_card(tx, roll, explained=home == EXPLAINED)
    card.fresh = home == LATER
    return card


def unspent(card: Card, why: Refusal) -> Card:
    card.lines = [aside(str(why)), *card.lines]
    return card


@press("roll")
def on_roll(tx: Transaction, key: str, revision: str, home: str, verb: str) -> Reply:
    roll = rolls.by_id(tx, key)
    if verb in ("more", "less", "look"):
        return _show(tx, roll, home, verb)
    if verb == "void":
        return undo.offer_void(tx, roll)
    if verb in ("reveal", "accept"):
        return redraw(tx, (rolls.reveal if verb == "reveal" else rolls.accept_damage)(tx, roll), home)
    actor = _spender(tx, roll, verb)
    if verb == "amend":
        price = drifter_boosts.result_of(roll).price
        cost = str(price.cost) if price else ""
        return Form(
            "Amend the cost", address("amend", key, home), [Blank("The right cost. The die stays.", cost, 4)]
        )
    try:
        if verb in STAY_CONSCIOUS_SKILLS:
            return _save(tx, actor, verb)
        # Keep spends nothing, so it also works on a card that /boost has left behind.
        if verb != "keep":
            tx.expect(roll, revision)
        if not rolls.is_open(tx, roll):
            raise Stale("That roll is closed, so nothing was spent.")
    except Stale as stale:
        return unspent(redraw(tx, roll, home), stale)
    if verb == "help":
        return help_card(tx, roll, actor)
    return redraw(tx, _change(tx, roll, actor, verb), home)


def _spender(tx: Transaction, roll: Roll, verb: str) -> Character:
    """Whose resources a button would use. The caller must control them."""
    if verb == "help" or verb.startswith("aid-"):
        return drifter_boosts.helper(tx, roll)
    request = roll.result.request
    return characters.chosen(
        tx, request.target if verb == "defend" and request.game == "journey" else roll.character
    )


def _show(tx: Transaction, roll: Roll, home: str, verb: str) -> Card:
    """Only the roller and narrators unfold the shared card; anyone else reads a copy."""
    if own_sight(tx, roll) is Sight.NOTHING:
        raise Refusal("That roll is hidden from you until it is revealed.")
    in_place = home in (OWN, EXPLAINED) and (roll.owner == tx.member or tx.narrator)
    return roll_card(tx, roll, verb == "more", private=not in_place or tx.caller.in_private)


def _save(tx: Transaction, roller: Character, skill: str) -> Card:
    if roller.sheet.game != "drifter" or not roller.sheet.owes_save:
        raise Stale("That save was already made.")
    return action.outcome_card(tx, actions.attempt(tx, Intent(text=f"{skill} save", character=roller.id)))


def _change(tx: Transaction, roll: Roll, actor: Character, verb: str) -> Roll:
    match verb.split("-"):
        case ["keep"]:
            return rolls.keep(tx, roll)
        case ["one"]:
            return _spend(tx, roll, actor, 1)
        case ["dice"]:
            return _spend(tx, roll, actor, tx.settings.journey["luck_reroll"])
        case ["to" | "aid", outcome]:
            return drifter_boosts.boost(tx, roll, actor, Outcome(int(outcome)))
        case ["reroll"]:
            reroll = drifter_boosts.reroll if roll.result.game == "drifter" else journey_luck.reroll
            return reroll(tx, roll, actor)
        case ["defend"]:
            return journey_luck.defend(tx, roll, actor)
        case ["healing"]:
            return drifter_boosts.add_healing(tx, roll, actor)
        case ["lower"]:
            return drifter_boosts.lower(tx, roll)
    raise Refusal("That button is from another version of Waystone. Use /boost.")


@press("amend")
def amend(tx: Transaction, key: str, home: str, cost: str) -> Card:
    roll = drifter_boosts.amend(tx, rolls.by_id(tx, key), read_number(cost, "the cost", 0, MOST_COST))
    return redraw(tx, roll, OWN if home == EXPLAINED else home)
