"""What shared cards may ask of a game. Each game answers in the `presenter` module of its own folder."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, assert_never

from bot.cards.card import Button, Card, Colour, Picture, Row
from bot.cards.presses import Home
from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.events import DrifterEvent
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.house import Ruling
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.events import JourneyEvent
from bot.rules.journey.sheet import JourneySheet
from bot.rules.steps import Offer
from bot.rules.values import GameTag
from bot.views import drifter, journey
from bot.views.characters import SheetView
from bot.views.rolls import CallView, RollView
from bot.views.scenes import TrackerView
lazy from bot.cards.drifter import presenter as drifter_cards
lazy from bot.cards.journey import presenter as journey_cards

Topic = tuple[str, Sequence[Ruling]]


class RollButtons(NamedTuple):
    # The spends that can better a roll; what the rules now demand of someone; and what others can do.
    boosts: Sequence[Button] = ()
    reroll: Sequence[Button] = ()
    urgent: Sequence[Button] = ()
    aid: Sequence[Button] = ()
    # Shown once the card is unfolded.
    further: Sequence[Button] = ()


class TrackerParts(NamedTuple):
    time: str
    # The name of whoever acts.
    turn: str
    # The order of turns in full, and then ever more briefly.
    orders: Sequence[list[str]]
    rows: list[Row]
    waiting: Sequence[str] = ()
    picture: Picture | None = None
    # The buttons that go with the picture, and those that go beside End turn.
    steps: Sequence[Button] = ()
    spare: Sequence[Button] = ()


class Presenter[Sheet, House, Event, Roll, Odds, Turns](Protocol):
    # A request and an adjustment to show a newcomer; what prices are in; and other words for its topics.
    EXAMPLE: str
    # What its encounters count.
    TIME: str
    ADJUSTMENT: str
    CURRENCY: str
    OTHER_WORDS: dict[str, str]

    def worded(self, event: Event, /) -> str: ...
    def foretold(self, event: Event, /) -> str:
        """An effect of closing a roll, to follow “If kept”."""

    def arithmetic(self, detail: Roll, /) -> list[str]: ...
    def roll_lines(self, view: RollView[Roll], detail: Roll, /) -> tuple[list[str], list[str], list[str]]:
        """What it comes to; the small print after its arithmetic; and what can be done about it."""

    def roll_buttons(self, view: RollView[Roll], detail: Roll, home: Home, /) -> RollButtons: ...
    def boost_choice(self, view: RollView[Roll], amount: int, /) -> Card | None:
        """A question, if spending that much could mean two things."""

    def at_stake(self, detail: Roll, /) -> str:
        """What its call's stakes come to as it stands, or nothing."""

    def explanation(self, detail: Roll, /) -> list[str]: ...
    def colour(self, detail: Roll, /) -> Colour: ...
    def call_terms(self, view: CallView, /) -> list[str]: ...
    def outlook(self, odds: Odds, /) -> str: ...
    def odds_card(self, odds: Odds, /) -> Card:
        """It draws a chart, so it runs off the event loop."""

    def tracker_parts(self, view: TrackerView[Turns], /) -> TrackerParts: ...
    def kind(self, sheet: Sheet, /) -> tuple[str, list[str]]:
        """What a sheet's headline says before its gauges, and after them."""

    def sheet_lines(self, sheet: Sheet, view: SheetView, /) -> list[str]: ...
    def possessions(self, sheet: Sheet, /) -> Mapping[str, Sequence[str]]: ...
    def purse(self, amount: int, /) -> str: ...
    def price_list(self, sheet: Sheet, offers: Sequence[Offer], /) -> tuple[int, list[str]]:
        """What the character has to spend, and the lines of the list."""

    def extras(self, house: House, /) -> list[str]:
        """A table's own skills and races."""

    def topics(self, house: House, /) -> Iterator[Topic]: ...


@cache
def presenter(tag: GameTag) -> Presenter[Any, Any, Any, Any, Any, Any]:
    """The presenters are built on shared cards, so they are imported lazily."""
    match tag:
        case "drifter":
            checked: Presenter[
                DrifterSheet,
                DrifterHouse,
                DrifterEvent,
                drifter.RollDetail,
                drifter.Odds,
                drifter.FightDetail,
            ]
            checked = drifter_cards
            return checked
        case "journey":
            also_checked: Presenter[
                JourneySheet,
                JourneyHouse,
                JourneyEvent,
                journey.RollDetail,
                journey.Odds,
                journey.TrackDetail,
            ]
            also_checked = journey_cards
            return also_checked
        case _:
            assert_never(tag)


def game_of_event(event: DrifterEvent | JourneyEvent) -> GameTag:
    if isinstance(event, DrifterEvent):
        return "drifter"
    if isinstance(event, JourneyEvent):
        return "journey"
    assert_never(event)
