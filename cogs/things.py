"""`/give` and `/loot`."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card, aside
from bot.cards.events import worded
from bot.cards.text import escape
from bot.cards.things import loot_card
from bot.play.characters import cast
from bot.play.things import giving, loot
from bot.play.transaction import Stale, Transaction
from bot.replies.dispatcher import answer, dispatcher_of
from bot.replies.router import handles
from bot.rules.words import phrase
from bot.store.events import Transferred
from cogs import cards, options


async def _things(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    giver = str(getattr(interaction.namespace, "from") or "")[:100]
    return await dispatcher_of(interaction).suggest(
        interaction, lambda tx: giving.suggest(tx, typed[:200], giver)
    )


def _holders(*, anyone: bool) -> options.Autocomplete:
    def offering(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
        stash = [("The party's stash", giving.STASH)] * (phrase(typed) in "the party's stash")
        return stash + [(cast.label(each), each.id) for each in cast.pickable(tx, typed, anyone=anyone)[:24]]

    return options.suggesting(offering)


class Things(commands.Cog):
    @app_commands.command(description="Hand over items, bits or a counter, or use the party's stash")
    @app_commands.describe(
        what="rope · all bits · 5 gold, lantern",
        to="A character, or stash",
        giver="Another of your characters, or stash",
    )
    @app_commands.rename(giver="from")
    @app_commands.autocomplete(what=_things, to=_holders(anyone=True), giver=_holders(anyone=False))
    async def give(
        self, interaction: Interaction, what: options.Line, to: options.Who, giver: options.Who = ""
    ) -> None:
        def work(tx: Transaction) -> Card:
            armor = giving.give(tx, what, to, giver)
            card = cards.change_card(tx)
            card.lines = [
                *card.lines,
                *(aside(f"To put it on: /character set {escape(each)}") for each in armor[:1]),
            ]
            return card

        await answer(interaction, work)

    @app_commands.command(
        name="loot", description="Narrator: treasure to take with one tap, or with prices a shop"
    )
    @app_commands.describe(
        what="1 lantern (burns blue), 3 stimpack, 6 bits · heavy armor for 6 bits # the smith"
    )
    async def offer(self, interaction: Interaction, what: options.Stats) -> None:
        await answer(interaction, lambda tx: loot_card(loot.view(tx, loot.offer(tx, what))))


@handles(presses.TakeLoot)
def take(tx: Transaction, press: presses.TakeLoot) -> Card:
    found = loot.by_id(tx, press.loot)
    try:
        card = loot_card(loot.view(tx, loot.take(tx, found, press.lot, press.taken)))
    except Stale as stale:
        return cards.unspent(loot_card(loot.view(tx, found)), stale)
    card.asides = [escape(worded(each)) for each in tx.events if isinstance(each, Transferred) and each.off]
    return card


@handles(presses.CloseLoot)
def close(tx: Transaction, press: presses.CloseLoot) -> Card:
    return loot_card(loot.view(tx, loot.close(tx, loot.by_id(tx, press.loot))))
