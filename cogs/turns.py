"""The tracker's buttons. Each carries the encounter's revision, so a late tap only redraws it."""

from collections.abc import Callable

from bot.cards.call import new_call_card
from bot.cards.card import Blank, Card, Form, Reply, address
from bot.cards.tracker import tracker_card
from bot.play.characters import cast as characters
from bot.play.drifter import fights as drifter_fights
from bot.play.journey import rolls as journey_rolls
from bot.play.rolls import actions, requests
from bot.play.rolls import settling as rolls
from bot.play.scenes import encounters
from bot.play.transaction import Stale, Transaction
from bot.replies.router import press
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import counted
from bot.rules.words import read_number
from bot.store.records import Character, Intent, Roll
from cogs import action
from cogs.boost import unspent


def on_tracker(route: str) -> Callable[[Callable[..., Reply | None]], None]:
    """A handler that returns nothing has the tracker redrawn."""

    def register(handler: Callable[..., Reply | None]) -> None:
        @press(route)
        def checked(tx: Transaction, revision: str, *arguments: str) -> Reply:
            if tx.revision(encounters.current(tx)) != revision:
                return unspent(tracker_card(tx), Stale())
            return handler(tx, *arguments) or tracker_card(tx)

    return register


def _attempt(tx: Transaction, character: Character, text: str) -> Card | None:
    """The tracker shows the roll of whoever's turn it is. Any other roll, or a question, gets a card."""
    outcome = actions.attempt(tx, Intent(text=text, character=character.id))
    if isinstance(outcome, Roll):
        actor, sheet = (
            encounters.actor(tx, encounters.current(tx)),
            characters.by_id(tx, character.id).sheet,
        )
        open_roll = characters.by_id(tx, character.id).open_roll
        if (
            (actor and actor.id == character.id)
            if open_roll
            else not (sheet.game == "drifter" and sheet.owes_save)
        ):
            return None
    return action.outcome_card(tx, outcome)


@on_tracker("act")
def act(tx: Transaction, choice: str) -> Card | None:
    character = encounters.acting(tx)
    move, _, target = choice.partition(":")
    if target and (earlier := rolls.open_roll(tx, character)):
        rolls.keep(tx, earlier)
    names = requests.target_names(tx, character.sheet)
    # Closing the earlier roll may have felled this target, and then the redrawn tracker says so.
    if target and target not in names:
        return None
    return _attempt(tx, character, f"{move} {requests.aimed_at(names.get(target, ''))}".strip())


@on_tracker("step")
def step(tx: Transaction, tile: str) -> Card | None:
    character = encounters.acting(tx)
    if not drifter_fights.current(tx).fighters[character.id].steps:
        return _attempt(tx, character, f"reposition {tile}")
    drifter_fights.step(tx, character, tile)
    return None


@on_tracker("ticks")
def take_time(tx: Transaction, length: str) -> None:
    character = encounters.acting(tx)
    cost = counted(journey_rolls.spend_ticks(tx, character, length), "tick")
    encounters.announce(tx, f"{character.name}'s {length} action takes {cost}.", character)


@on_tracker("end-turn")
def end_turn(tx: Transaction) -> Card:
    encounters.end_turn(tx)
    return tracker_card(tx, ping=True)


@on_tracker("foe-attack")
def foe_attack(tx: Transaction, choice: str) -> Card | None:
    foe, index, target = choice.split(":")
    call = drifter_fights.attack(tx, foe, int(index), characters.by_id(tx, target))
    return new_call_card(tx, call) if call else None


@on_tracker("foe-move")
def foe_move(tx: Transaction, choice: str) -> None:
    drifter_fights.move_foes(tx, *choice.split(":"))


@on_tracker("hit")
def hit(tx: Transaction) -> None:
    drifter_fights.land_hit(tx)


@on_tracker("hit-form")
def hit_form(tx: Transaction) -> Form:
    waiting = drifter_fights.next_hit(tx)
    most = BOOK.retaliation[waiting.level - 1].most
    blanks = [
        Blank(f"Health damage (up to {most.health} at this level)", str(waiting.usual.health), 3),
        Blank(f"Energy damage (up to {most.energy} at this level)", str(waiting.usual.energy), 3),
        Blank("Level", str(waiting.level), 3),
    ]
    return Form("Retaliation", address("hit-mix", tx.revision(encounters.current(tx))), blanks)


@on_tracker("hit-mix")
def hit_with_mix(tx: Transaction, health: str, energy: str, level: str) -> None:
    mix = Mix(
        health=read_number(health, "health damage", 0, 99), energy=read_number(energy, "energy damage", 0, 99)
    )
    drifter_fights.land_hit(tx, read_number(level, "the level", 1, len(BOOK.retaliation)), mix)


@on_tracker("react")
def react(tx: Transaction, move: str) -> Card | None:
    """A narrator's tap is for their own character if that one can react, and otherwise for anyone's."""
    possible = drifter_fights.reactions(tx, drifter_fights.current(tx), move)
    own = [each for each in possible if each[0].owner == tx.member] or [
        each for each in possible if characters.controls(tx, each[0])
    ]
    if not own:
        needs = (
            "a hit waiting for them"
            if move == "last second"
            else "to be a Warrior, with an ally's hit waiting"
        )
        raise Refusal(f"For {title(move)}, your character needs a dash and {needs}. Nothing is spent.")
    reactor, victim = own[0]
    whom = "" if victim == reactor.id else requests.target_names(tx, reactor.sheet)[victim]
    return _attempt(tx, reactor, f"{move} {requests.aimed_at(whom)}".strip())
