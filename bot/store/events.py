"""What can happen at a table of either game. These are stored, in the log and in some records."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.conditions import Condition
from bot.rules.drifter.events import DrifterEvent
from bot.rules.events import Event
from bot.rules.journey.events import JourneyEvent
from bot.rules.secrecy import Secrecy
from bot.rules.things import Thing
from bot.rules.values import GameTag


class Text(Event):
    """An entry of format 1, which held sentences. `cover` is its outline."""

    kind: Literal["text"] = "text"
    text: str
    cover: str = ""


class Withheld(Event):
    """Stands for something that a reader cannot have."""

    kind: Literal["withheld"] = "withheld"
    what: Literal["sheet", "override", "dice", "erased", "unreadable"]
    name: str = ""


class CharacterChanged(Event):
    kind: Literal["character"] = "character"
    what: Literal[
        "joined", "switched", "renamed", "deleted", "restored", "erased", "replaced",
        "away", "back", "offered", "declined", "given", "lent", "returned", "claimed",
    ]  # fmt: skip
    name: str
    game: GameTag
    former: str = ""


class JournalChanged(Event):
    kind: Literal["journal"] = "journal"
    what: Literal["item", "talent", "path", "action", "notes", "portrait"]
    name: str
    thing: str = ""
    # 0 if it was removed.
    count: int = 1


class Change(NamedTuple):
    """One of a sheet's values, under the name that the sheet gives it."""

    label: str
    before: int | str
    after: int | str


class SheetChanged(Event):
    kind: Literal["sheet"] = "sheet"
    name: str
    changes: tuple[Change, ...]
    # The labels that an outline leaves out. With none, it leaves out all.
    concealed: tuple[str, ...] = ()


class Advanced(Event):
    kind: Literal["advanced"] = "advanced"
    name: str
    bought: str
    price: int
    game: GameTag
    # In pieces or free XP.
    left: int
    # How much of the price was the feature's own XP.
    own: int = 0


class PointsChanged(Event):
    kind: Literal["points"] = "points"
    before: int
    after: int


class TableChanged(Event):
    kind: Literal["table"] = "table"
    what: Literal[
        "opened", "reopened", "closed", "appointed", "stepped down", "linked", "unlinked", "imported"
    ]


class NumberChanged(Event):
    kind: Literal["house number"] = "house number"
    name: str
    before: int
    after: int


class ListChanged(Event):
    """A table's own skill or race."""

    kind: Literal["house list"] = "house list"
    what: Literal["skill", "race"]
    name: str
    game: GameTag
    removed: bool = False


class SceneChanged(Event):
    kind: Literal["scene"] = "scene"
    what: Literal["new", "rest", "respite", "cycle", "rolls closed"]
    name: str = ""
    days: int = 0
    # Whether the table has more characters than a scene reaches.
    partly: bool = False


class CastChanged(Event):
    kind: Literal["cast"] = "cast"
    what: Literal["split", "joined"]
    names: tuple[str, ...]


class Prepared(Event):
    kind: Literal["prepared"] = "prepared"
    what: Literal["adversary", "fight", "hidden", "dropped"]
    name: str
    removed: bool = False


class ConditionChanged(Event):
    kind: Literal["condition"] = "condition"
    name: str
    condition: Condition
    ended: bool = False


class Damaged(Event):
    kind: Literal["damaged"] = "damaged"
    name: str
    damage: int
    stopped: int
    # The throw, if it was dice.
    dice: str = ""


class Reason(Event):
    kind: Literal["reason"] = "reason"
    text: str


class Transferred(Event):
    """An empty name is the party's stash."""

    kind: Literal["transferred"] = "transferred"
    what: Literal["gave", "took", "wears", "offered", "closed"]
    name: str = ""
    to: str = ""
    things: tuple[Thing, ...] = ()
    price: Thing | None = None
    # The armor that came off for it.
    off: str = ""


class Said(Event):
    kind: Literal["said"] = "said"
    name: str
    text: str
    edited: bool = False
    # The post whose words, as they now stand, are shown in place of these.
    speech: str = ""
    # As for a note.
    author: str = ""


class Noted(Event):
    kind: Literal["noted"] = "noted"
    what: Literal["written", "ticked off", "removed"]
    note: str
    # Only when it is written, so that the words are in their author's entry alone.
    text: str = ""
    author: str = ""


class CallChanged(Event):
    kind: Literal["call"] = "call"
    what: Literal["made", "skipped", "closed", "revealed", "lapsed", "applied"]
    call: str
    subject: str
    names: tuple[str, ...] = ()
    note: str = ""


class EncounterChanged(Event):
    kind: Literal["encounter"] = "encounter"
    what: Literal["began", "began socially", "joined", "turn ended", "ended", "moved", "left"]
    game: GameTag
    names: tuple[str, ...] = ()


class InitiativeRolled(Event):
    kind: Literal["initiative"] = "initiative"
    name: str
    dice: tuple[tuple[int, int], ...]
    modifier: int
    tick: int | None = None


class Overridden(Event):
    kind: Literal["override"] = "override"
    name: str
    # As the narrator typed it.
    change: str


Step = Literal[
    "stands", "made", "kept", "revealed",
    "boosted", "rerolled", "healing", "lowered", "amended",
    "luck", "luck reroll", "defended",
]  # fmt: skip


class Rolled(Event):
    """Where a roll stood after one step of its life."""

    kind: Literal["rolled"] = "rolled"
    step: Step
    roll: str
    name: str
    action: str
    # Both are as they were then, so a revealed roll is open.
    secrecy: Secrecy = "open"
    secret_tn: bool = False
    total: int | None = None
    outcome: str = ""
    breakthrough: bool = False
    d20: int | None = None
    against: int | None = None
    tn: int | None = None
    # Who took the step if not the roller, and what it cost.
    by: str = ""
    amounts: tuple[int, ...] = ()
    note: str = ""


class DiceRolled(Event):
    kind: Literal["dice"] = "dice"
    # The notation and its totals.
    summary: str


class Settled(Event):
    """What closing a roll did."""

    kind: Literal["settled"] = "settled"
    name: str
    action: str
    effects: tuple[AnyEvent, ...]


class Undone(Event):
    kind: Literal["undone"] = "undone"
    number: int
    events: tuple[AnyEvent, ...] = ()

    def wordless(self) -> Undone:
        """It does not repeat the post or note that it took back."""
        return self.but(
            events=[each.but(text="") if isinstance(each, Said | Noted) else each for each in self.events]
        )


SharedEvent = (
    Text
    | Withheld
    | CharacterChanged
    | JournalChanged
    | SheetChanged
    | Advanced
    | PointsChanged
    | TableChanged
    | NumberChanged
    | ListChanged
    | SceneChanged
    | CastChanged
    | Prepared
    | ConditionChanged
    | Damaged
    | Reason
    | Transferred
    | Said
    | Noted
    | CallChanged
    | EncounterChanged
    | InitiativeRolled
    | Overridden
    | Rolled
    | DiceRolled
    | Settled
    | Undone
)
AnyEvent = Annotated[SharedEvent | DrifterEvent | JourneyEvent, Field(discriminator="kind")]
# Records of format 1 hold sentences in these places, and its log's edits put them back.
Told = AnyEvent | str
