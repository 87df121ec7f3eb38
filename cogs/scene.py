"""`/scene` and `/party`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card
from bot.cards.party import narrator_card, split_card
from bot.cards.waiting import nudge_card
from bot.play.audience import everyone
from bot.play.characters import cast, edits
from bot.play.drifter.calls import montage
from bot.play.journey.sheets import cycle
from bot.play.scenes import casts, recovery, showing, waiting
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer
from bot.rules.drifter.request import MOST_COST
from bot.rules.typed import one_line
from bot.store.records import Intent
from cogs import cards, options
from cogs.answers import does


class Scenes(
    commands.GroupCog,
    group_name="scene",
    group_description="Narrator: recovery, the passing of time, and splitting the party",
):
    @app_commands.command(
        description="Start a scene: close open rolls, refill dashes and rerolls, restore some energy"
    )
    @app_commands.describe(name="What to call it in the log")
    async def new(self, interaction: Interaction, name: options.Line = "") -> None:
        await answer(interaction, lambda tx: new_scene(tx, Intent(verb="scene", text=one_line(name))))

    @app_commands.command(description="Rest: restore energy and Health, or luck, HP and Ego")
    async def rest(self, interaction: Interaction) -> None:
        await answer(interaction, lambda tx: take_rest(tx, Intent(verb="rest")))

    @app_commands.command(
        description="Give some characters this thread or channel, with scenes and fights of their own"
    )
    @app_commands.describe(who="Ash, Sable; leave it out to pick from a menu")
    @app_commands.autocomplete(who=options.several_characters)
    async def split(self, interaction: Interaction, who: options.Line = "") -> None:
        def work(tx: Transaction) -> Answer:
            if who:
                return split_off(tx, Intent(verb="split", text=who))
            return split_card(cast.distinct_names(casts.candidates(tx)))

        await answer(interaction, work)

    @app_commands.command(description="Send those who play here back to the rest of the party")
    async def join(self, interaction: Interaction) -> None:
        await answer(interaction, lambda tx: rejoin(tx, Intent(verb="join")))

    @app_commands.command(name="cycle", description="End a Journey cycle, and report which skills decay")
    async def end_cycle(self, interaction: Interaction) -> None:
        def work(tx: Transaction) -> Card:
            cycle(tx)
            return cards.change_card(tx)

        await answer(interaction, work)

    @app_commands.command(
        name="montage", description="A Drifter montage: each player picks a skill, pays and rolls"
    )
    @app_commands.describe(
        goal="What the party is after", cost="The energy cost", consequences="What is at stake"
    )
    async def start_montage(
        self,
        interaction: Interaction,
        goal: options.Line,
        cost: app_commands.Range[int, 0, MOST_COST],
        consequences: options.Line = "",
    ) -> None:
        await answer(
            interaction,
            lambda tx: cards.new_call_card(tx, montage(tx, one_line(goal), cost, one_line(consequences))),
        )


class Party(commands.Cog):
    @app_commands.command(description="Everyone's resources and open rolls, and whose move it is")
    async def party(self, interaction: Interaction) -> None:
        await answer(interaction, cards.party_card)


@does("scene")
def new_scene(tx: Transaction, intent: Intent) -> Card:
    recovery.new_scene(tx, intent)
    return cards.change_card(tx)


@does("rest")
def take_rest(tx: Transaction, intent: Intent) -> Card:
    recovery.rest(tx, intent)
    return cards.change_card(tx)


@does("split")
def split_off(tx: Transaction, intent: Intent) -> Card:
    casts.split(tx, intent)
    return cards.change_card(tx)


@handles(presses.Split)
def pick_cast(tx: Transaction, press: presses.Split) -> Answer:
    return split_off(tx, Intent(verb="split", text=press.characters))


@does("join")
def rejoin(tx: Transaction, intent: Intent) -> Card:
    casts.join(tx, intent)
    return cards.change_card(tx)


@handles(presses.Nudge)
def nudge(tx: Transaction, _: presses.Nudge) -> Card:
    return nudge_card(waiting.nudge(tx, everyone(tx)), besides=tx.member)


@handles(presses.NewScene)
def tap_new_scene(tx: Transaction, _: presses.NewScene) -> Answer:
    return new_scene(tx, Intent(verb="scene"))


@handles(presses.Rest)
def tap_rest(tx: Transaction, _: presses.Rest) -> Answer:
    return take_rest(tx, Intent(verb="rest"))


@handles(presses.CloseRolls)
def close_rolls(tx: Transaction, _: presses.CloseRolls) -> Card:
    recovery.close_rolls(tx)
    return cards.change_card(tx)


@handles(presses.AwardPoint)
def award_point(tx: Transaction, _: presses.AwardPoint) -> Card:
    edits.award_points(tx, 1)
    return cards.change_card(tx)


@handles(presses.RefreshParty)
def refresh(tx: Transaction, _: presses.RefreshParty) -> Card:
    return cards.party_card(tx)


@handles(presses.NarrateParty)
def narrate(tx: Transaction, _: presses.NarrateParty) -> Card:
    return narrator_card(showing.hidden_rolls(tx))
