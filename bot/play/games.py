"""What shared code may ask of a game. Each game answers in the `game` module of its own folder."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Protocol, assert_never

from bot.play.audience import Audience
from bot.play.transaction import Transaction
from bot.rules.conditions import Condition
from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll
from bot.rules.journey.sheet import JourneySheet
from bot.rules.journey.ticks import Track
from bot.rules.steps import Builder, Offer
from bot.rules.values import GameTag
from bot.rules.words import Lexicon, Reader
from bot.store.events import AnyEvent, Change
from bot.store.records import Call, Character, Intent, Roll
from bot.views.characters import Rollable, Status
lazy from bot.play.drifter import game as drifter
lazy from bot.play.journey import game as journey


class Sheets[Sheet, House](Protocol):
    # Typed stats by name; what `/adjust` changes; and the label of the gauge that boosts draw on.
    READY_MADE: dict[str, str]
    COUNTERS: list[str]
    SPENT: str
    # What can change hands: for each word, one of the COUNTERS and how many of it.
    SUPPLIES: dict[str, tuple[str, int]]

    def create(self, text: str, house: House, /) -> Sheet: ...
    def build(self, house: House, /) -> Builder[Sheet]: ...
    def with_defaults(self, given: dict[str, Any], house: House, /) -> dict[str, Any]: ...
    def edit(self, sheet: Sheet, text: str, house: House, /) -> Sheet: ...
    def adjust(self, sheet: Sheet, counter: str, amount: int, house: House, /) -> Sheet: ...
    def fitted(self, sheet: Sheet, house: House, /) -> tuple[Sheet, list[str]]: ...
    def damaged(self, sheet: Sheet, amount: int, house: House, /) -> tuple[Sheet, int]: ...
    def wearing(self, sheet: Sheet, name: str, /) -> tuple[Sheet, str] | None: ...
    def unworn(self, sheet: Sheet, /) -> tuple[Sheet, str]:
        """The sheet out of any armor that can change hands, and what that is called."""

    def scopes(self, sheet: Sheet | None, house: House, /) -> Lexicon:
        """What a modifier can be for. With no sheet, it is an adversary's."""

    def owes_save(self, sheet: Sheet, /) -> bool: ...
    def woken(self, sheet: Sheet, /) -> Sheet: ...
    def new_scene(self, sheet: Sheet, house: House, /) -> Sheet: ...
    def rest(self, sheet: Sheet, house: House, /, *, respite: bool) -> Sheet: ...
    def status(self, sheet: Sheet, house: House, /) -> Status: ...
    def outline(self, sheet: Sheet, house: House, /) -> list[str]:
        """What players may know of a narrator-run character, in words."""

    def differences(self, before: Sheet, after: Sheet, house: House, /) -> list[Change]: ...
    def rollable(self, sheet: Sheet, house: House, /) -> list[Rollable]: ...
    def offers(self, sheet: Sheet, house: House, /) -> list[Offer]: ...
    def buy(self, tx: Transaction, character: Character, text: str, note: str, /) -> Character: ...
    def after_edit(self, tx: Transaction, before: Character, after: Sheet, /) -> None: ...
    def welcome(self, tx: Transaction, member: int, /) -> None:
        """A member's character has joined the table."""

    def with_extra(self, house: House, what: str, name: str, text: str, /) -> House | None:
        """With a table's own skill or race. None if the text describes none of this game's."""


class Rolls[Sheet, House, Request, Result](Protocol):
    EXAMPLES: list[str]

    def vocabulary(self, sheet: Sheet, house: House, /) -> list[Lexicon]: ...
    def read(self, text: str, sheet: Sheet, house: House, names: Lexicon, /) -> Request: ...
    def other_targets(self, tx: Transaction, /) -> Lexicon:
        """Whatever a request can name besides characters."""

    def attack(self, tx: Transaction, character: Character, action: str, target: str, /) -> Request:
        """An action that was picked from the tracker, perhaps with no target."""

    def odds(self, tx: Transaction, character: Character, request: Request, audience: Audience, /) -> Any: ...
    def start(self, tx: Transaction, character: Character, request: Request, intent: Intent, /) -> Result:
        """Check, pay and throw."""

    def summary(self, result: Result, /) -> dict[str, Any]:
        """Its fields of a `Rolled` event."""

    def settle(self, tx: Transaction, roll: Roll, /) -> list[AnyEvent]:
        """Apply a closed roll's results. It refuses nothing, since anything may close a roll."""

    def foreseen(self, effects: Sequence[AnyEvent], /) -> list[AnyEvent]:
        """As much of those results as may be known before they happen."""

    def roll_detail(
        self, tx: Transaction, roll: Roll, audience: Audience, if_kept: Sequence[AnyEvent], /
    ) -> Any: ...
    def spend(self, tx: Transaction, roll: Roll, roller: Character, amount: int, /) -> Roll: ...
    def reroll(self, tx: Transaction, roll: Roll, roller: Character, /) -> Roll: ...
    def called(self, tx: Transaction, request: Request, /) -> Request:
        """A request as a narrator's call makes it."""

    def subject(self, request: Request, house: House, /) -> str: ...
    def can_answer(self, sheet: Sheet, request: Request, house: House, /) -> bool: ...
    def answer(self, tx: Transaction, call: Call, character: Character, skill: str, /) -> Request: ...
    def progress(self, call: Call, made: Sequence[Roll], /) -> tuple[int, int] | None:
        """How far an extended task has come, and its goal."""

    def stake(self, tx: Transaction, roll: Roll, /) -> list[AnyEvent]:
        """Apply its call's stakes to a closed roll."""

    def skip(self, tx: Transaction, call: Call, character: Character, /) -> None: ...


class Encounters[State](Protocol):
    MOST_FIGHTERS: int
    ADVERSARIES: list[str]
    # Whether it has encounters that are fought with words.
    SOCIAL: bool

    def new_state(self, *, social: bool) -> State: ...
    def join(self, tx: Transaction, state: State, character: Character, /) -> None: ...
    def add_adversaries(self, tx: Transaction, state: State, text: str, /) -> list[str]: ...
    def override_names(self, state: State, /) -> Mapping[str, str]:
        """What an override can name besides characters."""

    def override(self, tx: Transaction, state: State, key: str, reader: Reader, /) -> None:
        """Read as far as the words for a sheet, if there are any."""

    def keep_time(self, tx: Transaction, state: State, /) -> State:
        """The state once whoever is next has the turn."""

    def actor(self, tx: Transaction, state: State, /) -> str:
        """The id of the character whose turn it is, if it is a character's."""

    def end_turn(self, tx: Transaction, state: State, /) -> None: ...
    def finish(self, tx: Transaction, intent: Intent, /) -> None:
        """Settle or ask about all that is still waiting, as the encounter ends."""

    def bearers(self, state: State, /) -> Mapping[str, tuple[str, Sequence[Condition]]]:
        """The name and conditions of each adversary that is not a character."""

    def with_conditions(self, state: State, key: str, held: Sequence[Condition], /) -> State: ...
    def ambush(self, tx: Transaction, state: State, name: str, /) -> None:
        """Give a newcomer the turn at once."""

    def victims(self, state: State, /) -> list[str]:
        """The ids of those on whom a hit waits."""

    def won(self, tx: Transaction, state: State, /) -> bool: ...
    def tracker_detail(self, tx: Transaction, state: State, audience: Audience, /) -> Any: ...


class Game[Sheet, House, Request, Result, State](
    Sheets[Sheet, House], Rolls[Sheet, House, Request, Result], Encounters[State], Protocol
): ...


@cache
def game_of(tag: GameTag) -> Game[Any, Any, Any, Any, Any]:
    """The games are built on shared code, so they are imported lazily."""
    match tag:
        case "drifter":
            checked: Game[DrifterSheet, DrifterHouse, DrifterRequest, DrifterRoll, Fight] = drifter
            return checked
        case "journey":
            also_checked: Game[JourneySheet, JourneyHouse, JourneyRequest, JourneyRoll, Track] = journey
            return also_checked
        case _:
            assert_never(tag)
