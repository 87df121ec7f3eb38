"""What a member has begun and not yet settled."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules.profile import Profile
from bot.rules.values import GameTag, Name, Value
from bot.store.records.base import Record
from bot.store.records.play import Request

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
    profile: Profile | None = None
    npc: bool = False
    faults: Literal["ask", "fit", "keep"] = "ask"
    # For the end of an encounter or a scene: whether the hits or stakes that are waiting land.
    lands: bool = False
    # A post, and which of its brackets holds the request. With none, all of it is words.
    words: str = ""
    bracket: int | None = None
    # A character of the member's at another table, to be copied here first.
    bring: tuple[int, str] | None = None

    def agrees(self, terms: object) -> bool:
        return self.confirmed and self.terms in ("", str(terms))

    def agreeing(self, terms: object) -> Intent:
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
