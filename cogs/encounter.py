"""`/encounter`, and the tracker's buttons that both games have."""

from collections.abc import Callable

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Blank, Card, Form
from bot.cards.events import in_one_line, worded
from bot.cards.question import question_card
from bot.cards.roll import buttons
from bot.cards.tracker import narrator_card
from bot.play import questions
from bot.play.audience import the_caller
from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.rolls import actions, requests, settling
from bot.play.rolls import showing as rolls
from bot.play.scenes import casts, clock, encounters, prep, roster, showing
from bot.play.transaction import Stale, Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import Answer
from bot.rules.words import GONE, phrase
from bot.store.records import Character, Intent, Request, Roll
from cogs import cards, options
from cogs.answers import does

type Handler[OnTracker] = Callable[[Transaction, OnTracker], Answer | None]


@options.suggesting
def _newcomers(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return roster.newcomers(tx, typed)


@options.suggesting
def _prepared(tx: Transaction, typed: str, _: str) -> list[tuple[str, str]]:
    return [
        (each.name, each.id)
        for each in prep.everything(tx)
        if each.what == "fight" and phrase(typed) in phrase(each.name)
    ]


class Encounters(
    commands.GroupCog, group_name="encounter", group_description="Run a fight or a social encounter"
):
    @app_commands.command(description="Narrator: roll Initiative for the party and post the tracker")
    @app_commands.describe(
        game="Needed only when the party plays both",
        social="A Journey encounter fought against Ego",
        prepared="A line-up from /prep fight",
    )
    @app_commands.choices(game=options.GAME_CHOICES)
    @app_commands.autocomplete(prepared=_prepared)
    async def start(
        self, interaction: Interaction, prepared: options.Who = "", game: str = "", *, social: bool = False
    ) -> None:
        def work(tx: Transaction) -> Card:
            if prepared:
                prep.start(tx, prepared, social=social)
                return _narrators_view(tx, "The tracker is posted. If it did not appear, tap Repost.")
            encounters.start(tx, options.game_named(game) if game else None, social=social)
            return cards.tracker_card(tx, fresh=True)

        await answer(interaction, work)

    @app_commands.command(description="Narrator: add adversaries or a character")
    @app_commands.describe(
        who="2 dirks · Warden, level 3, health 20, attack Slam defend, hidden · 2 Bandit, melee d6"
    )
    @app_commands.autocomplete(who=_newcomers)
    async def add(self, interaction: Interaction, who: options.Line) -> None:
        await answer(interaction, lambda tx: add_newcomers(tx, presses.AddNewcomers(who)))

    @app_commands.command(
        name="set", description="Narrator: override any number on the tracker, or remove someone"
    )
    @app_commands.describe(change="Dirk 1 health 3 · Ash north, initiative 14 · Mira tick 12 · Dirk 2 remove")
    async def set_numbers(self, interaction: Interaction, change: options.Line) -> None:
        await answer(interaction, lambda tx: override(tx, presses.Override(change)))

    @app_commands.command(description="Post the tracker again, at the foot of the channel")
    async def show(self, interaction: Interaction) -> None:
        await answer(interaction, lambda tx: repost(tx, presses.Repost()))

    @app_commands.command(description="Narrator: end the encounter")
    async def end(self, interaction: Interaction) -> None:
        await answer(interaction, lambda tx: end_encounter(tx, Intent(verb="end")))


def _narrators_view(tx: Transaction, *said: str) -> Card:
    return narrator_card(showing.tracker(tx, clock.current(tx), the_caller(tx)), *said)


@handles(presses.AddNewcomers)
def add_newcomers(tx: Transaction, press: presses.AddNewcomers) -> Card:
    """The reply is private because the command holds numbers that players should not see."""
    roster.add(tx, press.text)
    return _narrators_view(tx, worded(tx.events[-1]))


@handles(presses.Override)
def override(tx: Transaction, press: presses.Override) -> Card:
    roster.override(tx, press.text)
    return _narrators_view(tx, in_one_line(tx.events, 900))


@handles(presses.Unhide)
def unhide(tx: Transaction, press: presses.Unhide) -> Card:
    tx.require_narrator("reveal adversaries")
    if [presses.mark(each) for each in clock.current(tx).hidden[press.place :][:1]] != [press.mark]:
        return cards.unspent(_narrators_view(tx), Stale())
    roster.unhide(tx, press.place, press.how)
    return _narrators_view(tx, worded(tx.events[-1]))


@handles(presses.NarrateTracker)
def narrate(tx: Transaction, _: presses.NarrateTracker) -> Card:
    tx.require_narrator("see the adversaries' numbers")
    return _narrators_view(tx)


@handles(presses.AskNewcomers)
def newcomers_form(tx: Transaction, _: presses.AskNewcomers) -> Form:
    tx.require_narrator("change the encounter")
    return Form("Add", presses.AddNewcomers(), [Blank("Who, such as 2 dirks", most=200)])


@handles(presses.AskOverride)
def override_form(tx: Transaction, _: presses.AskOverride) -> Form:
    tx.require_narrator("change the encounter")
    return Form("Override", presses.Override(), [Blank("Who and what, such as Dirk 1 health 3", most=200)])


@handles(presses.Repost)
def repost(tx: Transaction, _: presses.Repost) -> Card:
    """It is no new turn, so it pings no one."""
    encounters.meant(tx)
    card = cards.tracker_card(tx, fresh=True)
    card.pings = ()
    return card


@handles(presses.MoveTracker)
def move(tx: Transaction, press: presses.MoveTracker) -> Card:
    casts.move_tracker(tx, press.encounter)
    return cards.tracker_card(tx, fresh=True)


@does("end")
def end_encounter(tx: Transaction, intent: Intent) -> Card:
    encounters.end(tx, intent)
    return cards.change_card(tx)


def on_tracker[OnTracker: presses.OnTracker](kind: type[OnTracker]) -> Callable[[Handler[OnTracker]], None]:
    """A late tap only redraws the tracker, and so does a handler that returns nothing."""

    def register(handler: Handler[OnTracker]) -> None:
        @handles(kind)
        def checked(tx: Transaction, press: OnTracker) -> Answer:
            if tx.revision(clock.current(tx)) != press.revision:
                return cards.unspent(cards.tracker_card(tx), Stale())
            return handler(tx, press) or cards.tracker_card(tx)

    return register


def attempt(tx: Transaction, character: Character, request: Request) -> Card | None:
    """The tracker shows the open roll of whoever's turn it is. Any other that needs a tap gets a card."""
    outcome = actions.attempt(tx, Intent(request=request, character=character.id))
    if isinstance(outcome, Roll):
        view, actor = rolls.roll(tx, outcome, the_caller(tx)), clock.actor(tx, clock.current(tx).state)
        if (actor and actor.id == character.id) if view.open else not buttons(view, presses.TRACKER).urgent:
            return None
    return cards.outcome_card(tx, outcome)


@on_tracker(presses.Act)
def act(tx: Transaction, press: presses.Act) -> Card | None:
    character = encounters.acting(tx)
    return attempt(tx, character, game_of(character.sheet.game).attack(tx, character, press.action, ""))


@on_tracker(presses.Attack)
def attack(tx: Transaction, press: presses.Attack) -> Card | None:
    character = encounters.acting(tx)
    tag = character.sheet.game
    if earlier := settling.open_roll(tx, character):
        settling.keep_in_passing(tx, earlier)
        # That may have felled this target, and then the redrawn tracker says so.
        if not any(
            word.key == press.target and word.kind != GONE for word in requests.targets(tx, tag).values()
        ):
            return None
    return attempt(tx, character, game_of(tag).attack(tx, character, press.action, press.target))


@on_tracker(presses.EndTurn)
def end_turn(tx: Transaction, _: presses.EndTurn) -> Card:
    return _pass_turn(tx)


@handles(presses.EndTurnAfter)
def end_turn_after(tx: Transaction, press: presses.EndTurnAfter) -> Card:
    """The roll closes with the turn, so a second tap ends no other."""
    roll = settling.by_id(tx, press.roll)
    roller = cast.chosen(tx, roll.character)
    if not (settling.is_open(tx, roll) and clock.has_turn(tx, roller.id)):
        return cards.unspent(cards.home_card(tx, roll, press.home), Stale("That turn has already ended."))
    return _pass_turn(tx)


def _pass_turn(tx: Transaction) -> Card:
    mark = tx.mark()
    try:
        encounters.end_turn(tx)
    except questions.Asking as doubt:
        tx.rewind(mark)
        return question_card(questions.about(tx, doubt, Intent()))
    return cards.tracker_card(tx, fresh=True)


@on_tracker(presses.EndEncounter)
def tap_end(tx: Transaction, _: presses.EndEncounter) -> Answer:
    return end_encounter(tx, Intent(verb="end"))
