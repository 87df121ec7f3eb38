"""`/scene` and `/party`."""

from collections.abc import Callable

from discord import Interaction, app_commands

from bot.cards.call import new_call_card
from bot.cards.card import Card
from bot.cards.party import narrator_card, party_card
from bot.cards.question import change_card
from bot.play.characters import cast as characters
from bot.play.characters import edits
from bot.play.rolls import calls
from bot.play.rolls import settling as rolls
from bot.play.scenes import recovery as scenes
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.rules.drifter.request import MOST_COST
from bot.rules.typed import one_line
from cogs import options

group = app_commands.Group(name="scene", description="Narrator: recovery and the passing of time")
_CONTROLS: dict[str, Callable[[Transaction], None]] = {
    "new": scenes.new_scene,
    "rest": scenes.rest,
    "cycle": scenes.cycle,
    "close": scenes.close_rolls,
    "point": lambda tx: edits.adjust(tx, "points +1"),
}


@press("scene")
def control(tx: Transaction, verb: str) -> Card:
    _CONTROLS[verb](tx)
    return change_card(tx)


@group.command(description="Start a scene: close open rolls, refill dashes and rerolls, restore some energy")
@app_commands.describe(name="What to call it in the log")
async def new(interaction: Interaction, name: options.Line = "") -> None:
    def work(tx: Transaction) -> Card:
        scenes.new_scene(tx, one_line(name))
        return change_card(tx)

    await answer(interaction, work)


@group.command(description="Rest: restore energy and Health, or luck, HP and Ego")
async def rest(interaction: Interaction) -> None:
    await answer(interaction, lambda tx: control(tx, "rest"))


@group.command(description="End a Journey cycle, and report which skills decay")
async def cycle(interaction: Interaction) -> None:
    await answer(interaction, lambda tx: control(tx, "cycle"))


@group.command(description="A Drifter montage: each player picks a skill, pays and rolls")
@app_commands.describe(
    goal="What the party is after", cost="The energy cost", consequences="What is at stake"
)
async def montage(
    interaction: Interaction,
    goal: options.Line,
    cost: app_commands.Range[int, 0, MOST_COST],
    consequences: options.Line = "",
) -> None:
    await answer(
        interaction,
        lambda tx: new_call_card(tx, calls.montage(tx, one_line(goal), cost, one_line(consequences))),
    )


@app_commands.command(description="Everyone's resources and open rolls")
async def party(interaction: Interaction) -> None:
    await answer(interaction, party_card)


press("party")(party_card)


@press("narrate")
def narrate(tx: Transaction) -> Card:
    tx.require_narrator("use these controls")
    still_open = (rolls.open_roll(tx, character) for character in characters.living(tx))
    return narrator_card(tx, [roll for roll in still_open if roll and roll.hidden])
