"""What a table holds. Each record is stored whole, as JSON, under its kind and id."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll
from bot.rules.journey.ticks import Track
from bot.rules.profile import Profile
from bot.rules.values import Count, Game, Label, Name, Value

Request = Annotated[DrifterRequest | JourneyRequest, Field(discriminator="game")]


class Record(Value):
    KIND: ClassVar[str]
    # Whether it is loaded with its table. Rolls and calls pile up, so they are read one at a time.
    RESIDENT: ClassVar[bool] = True
    # Whether its changes are logged, and so undone.
    LOGGED: ClassVar[bool] = True
    # Empty for the kinds that a table has one of.
    id: str = ""


class TableSettings(Record):
    KIND = "settings"
    name: Label = ""
    # Only a channel's table is ever open; a server's default table needs no opening.
    open: bool = False
    narrators: Annotated[tuple[int, ...], Field(max_length=20)] = ()
    narrator_edits_only: bool = False
    drifter: DrifterHouse = DrifterHouse()
    journey: JourneyHouse = JourneyHouse()


class Party(Record):
    """What the table shares."""

    KIND = "party"
    points: Count = 0
    # Members who have brought their starting Intervention Point.
    players: tuple[int, ...] = ()
    respite: bool = False


class Character(Profile, Record):
    KIND = "character"
    # 0 for a character that the narrators run.
    owner: int
    deleted: bool = False
    # Made for one encounter, and gone when it ends.
    extra: bool = False
    open_roll: str = ""


class Seat(Record):
    """A member's active character."""

    KIND = "seat"
    character: str = ""


class Roll(Record):
    KIND = "roll"
    RESIDENT = False
    character: str
    name: str
    owner: int
    result: Annotated[DrifterRoll | JourneyRoll, Field(discriminator="game")]
    note: str = ""
    call: str = ""
    # The encounter and round that it was made in.
    encounter: str = ""
    round: int = 0
    revealed: bool = False
    void: bool = False
    # What closing it did.
    aftermath: tuple[str, ...] = ()
    # Damage that waits for its target's consent.
    owed: int = 0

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
    montage: bool = False
    closed: bool = False
    revealed: bool = False

    @property
    def hidden(self) -> bool:
        return not self.revealed and self.request.hides


class Encounter(Record):
    KIND = "encounter"
    # Tells this encounter's rolls and buttons from an earlier one's.
    key: str
    state: Annotated[Fight | Track, Field(discriminator="game")]
    # The last few things that happened.
    news: tuple[str, ...] = ()
    # Adversaries' calls for saves. Those that have been answered are dropped at the next attack.
    attacks: tuple[str, ...] = ()


class Intent(Value):
    """Something that a member means to do, kept while the bot asks about it."""

    verb: Literal["action", "ask", "advance", "dice", "odds", "import"] = "action"
    text: str = ""
    character: str = ""
    member: int | None = None
    call: str = ""
    ready_made: str = ""
    confirmed: bool = False
    secret: bool = False


class Draft(Record):
    """A member's answers to the builder so far."""

    KIND = "draft"
    LOGGED = False
    game: Game
    name: Name
    npc: bool = False
    answers: Annotated[tuple[str, ...], Field(max_length=200)] = ()
    # An action to carry on with once the character is made.
    then: Intent | None = None


class Question(Record):
    """One tap on an answer carries it out. A member's last few questions are kept."""

    KIND = "question"
    LOGGED = False
    member: int
    text: str
    answers: tuple[tuple[str, Intent], ...]
    profile: Profile | None = None


class Post(Record):
    """Where a card that redraws itself was last posted."""

    KIND = "post"
    LOGGED = False
    channel: int
    message: int
    at: float


KINDS: dict[str, type[Record]] = {
    kind.KIND: kind
    for kind in (TableSettings, Party, Character, Seat, Roll, Call, Encounter, Draft, Question, Post)
}
