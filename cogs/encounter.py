"""`/encounter`: the narrator's commands and forms."""

from discord import Interaction, app_commands

from bot.cards.card import Blank, Card, Form, address
from bot.cards.question import change_card
from bot.cards.tracker import narrator_card, tracker_card
from bot.play.characters import cast as characters
from bot.play.scenes import encounters, roster
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.drifter.book import BOOK
from bot.rules.typed import fold
from bot.rules.values import title
from cogs import options

group = app_commands.Group(name="encounter", description="Run a fight or a social encounter")


@group.command(description="Narrator: roll Initiative for the party and post the tracker")
@app_commands.describe(
    game="Needed only when the party plays both", social="A Journey encounter fought against Ego"
)
@app_commands.choices(game=options.GAMES)
async def start(interaction: Interaction, game: str = "", social: bool = False) -> None:
    def work(tx: Transaction) -> Card:
        encounters.start(tx, options.game_of(game) if game else None, social)
        return tracker_card(tx, ping=True)

    await answer(interaction, work)


@press("roster")
def change_roster(tx: Transaction, verb: str, text: str) -> Card:
    """The reply is private because the command holds numbers that players should not see."""
    (roster.add if verb == "add" else roster.override)(tx, text)
    return narrator_card(tx, tx.told[-1][0])


@options.suggesting
def _newcomers(tx: Transaction, typed: str, _: Interaction) -> list[tuple[str, str]]:
    tx.require_narrator("add to an encounter")
    state = encounters.current(tx).state
    shipped = list(map(title, BOOK.adversaries)) if state.game == "drifter" else []
    absent = [
        each
        for each in characters.pickable(tx, typed)
        if each.sheet.game == state.game and each.id not in state.fighters
    ]
    return [(name, name) for name in shipped if fold(typed) in fold(name)] + [
        (each.name, each.id) for each in absent
    ]


@group.command(description="Narrator: add adversaries or a character")
@app_commands.describe(
    who="2 dirks · Warden, level 3, health 20, combat +2 · 2 Bandit, melee d6 · a character"
)
@app_commands.autocomplete(who=_newcomers)
async def add(interaction: Interaction, who: options.Line) -> None:
    await answer(interaction, lambda tx: change_roster(tx, "add", who))


@group.command(name="set", description="Narrator: override any number on the tracker, or remove someone")
@app_commands.describe(change="Dirk 1 health 3 · Ash north, initiative 14 · Mira tick 12 · Dirk 2 remove")
async def override(interaction: Interaction, change: options.Line) -> None:
    await answer(interaction, lambda tx: change_roster(tx, "set", change))


@press("repost")
def repost(tx: Transaction) -> Card:
    encounters.current(tx)
    card = tracker_card(tx)
    card.fresh = True
    return card


@group.command(description="Post the tracker again, at the foot of the channel")
async def show(interaction: Interaction) -> None:
    await answer(interaction, repost)


@group.command(description="Narrator: end the encounter")
async def end(interaction: Interaction) -> None:
    def work(tx: Transaction) -> Card:
        encounters.end(tx)
        return change_card(tx)

    await answer(interaction, work)


@press("tracker-narrate")
def narrate(tx: Transaction) -> Card:
    tx.require_narrator("see the adversaries' numbers")
    return narrator_card(tx)


@press("roster-form")
def roster_form(tx: Transaction, verb: str) -> Form:
    tx.require_narrator("change the encounter")
    label = "Who, such as 2 dirks" if verb == "add" else "Who and what, such as Dirk 1 health 3"
    return Form("Add" if verb == "add" else "Override", address("roster", verb), [Blank(label, most=200)])
