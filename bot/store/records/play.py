"""What play is in the middle of: rolls, calls, encounters and waits."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll
from bot.rules.journey.ticks import Track
from bot.store.events import AnyEvent, Told
from bot.store.records.base import Record, Spot

Request = Annotated[DrifterRequest | JourneyRequest, Field(discriminator="game")]
Result = Annotated[DrifterRoll | JourneyRoll, Field(discriminator="game")]
State = Annotated[Fight | Track, Field(discriminator="game")]


class Roll(Record):
    KIND = "roll"
    RESIDENT = False
    character: str
    name: str
    owner: int
    result: Result
    note: str = ""
    call: str = ""
    # The encounter and round that it was made in.
    encounter: str = ""
    round: int = 0
    revealed: bool = False
    void: bool = False
    # What closing it did.
    aftermath: tuple[Told, ...] = ()
    # What happened on the way to it.
    preface: tuple[AnyEvent, ...] = ()
    # The channel or private thread whose readers may read it.
    place: int = 0
    # Damage that waits for its target's consent.
    owed: int = 0
    portrait: str = ""
    # The post that it was rolled in.
    speech: str = ""
    # Whether its call's stakes have yet to be applied.
    staked: bool = False

    @property
    def hidden(self) -> bool:
        """Whether any part of it is kept from some of the table."""
        return not self.revealed and self.result.request.hides


class Call(Record):
    """The narrator's request for rolls."""

    KIND = "call"
    RESIDENT = False
    request: Request
    note: str = ""
    # The characters asked. Anyone of the right game may answer a call to the party.
    asked: tuple[str, ...]
    party: bool
    skipped: tuple[str, ...] = ()
    rolls: tuple[str, ...] = ()
    # Skills that a player may pick from: a choice of saves, or none listed for a montage's any.
    choices: tuple[str, ...] = ()
    # The requests to pick from, if it offers a choice. They differ only in what is rolled.
    options: tuple[Request, ...] = ()
    spot: Spot = Spot()
    montage: bool = False
    closed: bool = False
    # Closed because its attacker or its target has gone.
    lapsed: bool = False
    revealed: bool = False

    @property
    def hidden(self) -> bool:
        return not self.revealed and self.request.hides


class Encounter(Record):
    """Each cast has at most one."""

    KIND = "encounter"
    # Tells this encounter's rolls and buttons from an earlier one's.
    key: str
    state: State
    # The last few things that happened.
    news: tuple[Told, ...] = ()
    cast: str = ""
    # Adversaries who are yet to be revealed, as the narrator typed them.
    hidden: Annotated[tuple[str, ...], Field(max_length=10)] = ()
    # Where its tracker is.
    spot: Spot = Spot()
    # The names of those who were last removed from it.
    gone: tuple[str, ...] = ()
    # Adversaries' calls for saves. Those that have been answered are dropped at the next attack.
    attacks: tuple[str, ...] = ()


Waited = Literal["call", "turn", "hit", "save", "damage"]


class Wait(Record):
    """Since when play has waited for something. Who it waits for is worked out when it is needed."""

    KIND = "wait"
    LOGGED = False
    what: Waited
    # The id of its call, encounter, character or roll.
    key: str
    # Changes when it becomes a wait for something else, such as the next turn.
    moment: str = ""
    # For a call, the entry of the scene or rest at which play moved on from it.
    lapsed: int = 0
    spot: Spot
    since: float
    # The narrator who set it going, since those who narrate by Manage Server are not known by id.
    narrator: int = 0
    nudged: float = 0
    reminded: bool = False
    # When to remind. An index finds those that are due.
    due: float | None = None
