"""What a table holds. Each record is stored whole, as JSON, under its kind and id."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, StringConstraints

from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll
from bot.rules.journey.ticks import Track
from bot.rules.profile import Counters, Portrait, Profile
from bot.rules.things import Thing
from bot.rules.values import Count, GameTag, Label, Name, Value
from bot.store.events import AnyEvent, Told

NOTE_LENGTH = 1000
Request = Annotated[DrifterRequest | JourneyRequest, Field(discriminator="game")]
Result = Annotated[DrifterRoll | JourneyRoll, Field(discriminator="game")]
State = Annotated[Fight | Track, Field(discriminator="game")]


class Record(Value):
    KIND: ClassVar[str]
    # Whether it is loaded with its table. Rolls and calls pile up, so they are read one at a time.
    RESIDENT: ClassVar[bool] = True
    # Whether its changes are logged, and so undone.
    LOGGED: ClassVar[bool] = True
    # Empty for the kinds that a table has one of.
    id: str = ""


class Spot(Value):
    """Where something is played. Format 1 did not say, which leaves all of it 0."""

    guild: int = 0
    channel: int = 0
    # As for a `Caller`.
    home: int = 0
    place: int = 0

    @property
    def secluded(self) -> bool:
        """Whether it is a private thread."""
        return self.place != self.home


class TableSettings(Record):
    KIND = "settings"
    name: Label = ""
    # Only a channel's table is ever open; a server's default table needs no opening.
    open: bool = False
    narrators: Annotated[tuple[int, ...], Field(max_length=20)] = ()
    narrator_edits_only: bool = False
    reminder_hours: int = 0
    # The other channels that play here.
    linked: Annotated[tuple[int, ...], Field(max_length=25)] = ()
    drifter: DrifterHouse = DrifterHouse()
    journey: JourneyHouse = JourneyHouse()

    def house(self, game: GameTag) -> Any:
        """That game's own kind of house rules, for its own code to read."""
        return getattr(self, game)


class Party(Record):
    """What the table shares."""

    KIND = "party"
    points: Count = 0
    # Members who have brought their starting Intervention Point.
    players: tuple[int, ...] = ()
    # Starting points of members who have erased their data. The next to join bring none.
    left_behind: int = 0
    respite: bool = False
    counters: Counters = ()
    stash: Annotated[tuple[Thing, ...], Field(max_length=100)] = ()


class Prep(Record):
    """An adversary or a line-up, as a narrator typed it."""

    KIND = "prep"
    what: Literal["adversary", "fight"]
    game: GameTag
    name: Name
    text: str
    # Whether it was kept from a fight, and so may make room for a newer one.
    typed: bool = False


class Lot(Value):
    thing: Thing
    # Of each one.
    price: Thing | None = None
    # Whether it is money, which one tap splits.
    shared: bool = False
    # Who took each one, in order.
    takers: tuple[str, ...] = ()

    @property
    def left(self) -> int:
        return self.thing.count * (not self.takers) if self.shared else self.thing.count - len(self.takers)


class Loot(Record):
    """Treasure, or with prices a shop."""

    KIND = "loot"
    RESIDENT = False
    lots: tuple[Lot, ...]
    note: str = ""
    closed: bool = False


class Speech(Record):
    """A post in character."""

    KIND = "speech"
    RESIDENT = False
    owner: int
    name: str
    portrait: str = ""
    text: str
    roll: str = ""


class Speaker(Record):
    """A narrator's voice that has a portrait and no sheet."""

    KIND = "speaker"
    name: Name
    portrait: Portrait


class Note(Record):
    KIND = "note"
    RESIDENT = False
    owner: int
    readers: Literal["table", "narrators", "author"]
    text: Annotated[str, StringConstraints(min_length=1, max_length=NOTE_LENGTH)]
    at: float
    # As for a log entry.
    place: int = 0
    open: bool = False


class Link(Record):
    """Kept under a channel's own id. It counts only while the table that it names lists the channel."""

    KIND = "link"
    LOGGED = False
    table: int


class Cast(Record):
    """Characters who are split off from the rest. Its id is that of their thread or channel."""

    KIND = "cast"
    respite: bool = False


class Handover(Value):
    member: int
    lend: bool


class Loan(Value):
    """Whose a lent character is, or 0 for the narrators', and the notes that they keep back."""

    member: int
    notes: str


class Character(Profile, Record):
    KIND = "character"
    # 0 for a character that the narrators run.
    owner: int
    deleted: bool = False
    # Made for one encounter, and gone when it ends.
    extra: bool = False
    open_roll: str = ""
    # Their newest roll, open or not. Its card is the one that shows what they have left.
    last_roll: str = ""
    # Secret rolls that they may have spent on. While there are any, outsiders cannot read what is left.
    concealed: tuple[str, ...] = ()
    # Whether a narrator-run character has acted in the open.
    known: bool = False
    # Empty for the main cast.
    cast: str = ""
    away: bool = False
    offer: Handover | None = None
    loan: Loan | None = None
    # For one that came in a table's file and has no player yet: a digest of whose it was.
    claim: str = ""

    @property
    def keeper(self) -> int:
        """Whose data they are, whoever plays them."""
        return self.loan.member if self.loan else self.owner

    @property
    def unknown(self) -> bool:
        return not (self.owner or self.known)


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


Verb = Literal[
    "action", "ask", "advance", "dice", "odds", "import", "set", "scene", "rest", "end",
    "split", "join", "open", "link", "adjust", "condition", "say",
]  # fmt: skip


class Intent(Value):
    """Something that a member means to do, kept while the bot asks about it."""

    verb: Verb = "action"
    text: str = ""
    character: str = ""
    member: int | None = None
    call: str = ""
    ready_made: str = ""
    confirmed: bool = False
    # The terms that were confirmed. If they have changed since, the bot asks again.
    terms: str = ""
    secret: bool = False
    # What a button or an answer has settled, in place of the text's request.
    request: Request | None = None
    # The game that an example is for.
    game: GameTag | None = None
    # For a file: what it holds, whether that is for the narrators to run, and what to do if it breaks the
    # table's rules. A question keeps the first once for all of its answers.
    profile: Annotated[Profile | None, Field(exclude=True)] = None
    npc: bool = False
    faults: Literal["ask", "fit", "keep"] = "ask"
    # For the end of an encounter: whether the hits that are waiting land.
    lands: bool = False
    # A post, and which of its brackets holds the request. With none, all of it is words.
    words: str = ""
    bracket: int | None = None
    # A character of the member's at another table, to be copied here first.
    bring: tuple[int, str] | None = None

    def agrees(self, terms: object) -> bool:
        return self.confirmed and self.terms in ("", str(terms))

    def agreeing(self, terms: object) -> "Intent":
        return self.but(confirmed=True, terms=str(terms))


class Draft(Record):
    """A member's answers to the builder so far."""

    KIND = "draft"
    LOGGED = False
    game: GameTag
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
    # The games whose builder it also offers.
    builds: tuple[GameTag, ...] = ()


class Advice(Record):
    """A channel whose narrator has been told which permissions the bot lacks there."""

    KIND = "advice"
    LOGGED = False


KINDS: dict[str, type[Record]] = {kind.KIND: kind for kind in Record.__subclasses__()}
