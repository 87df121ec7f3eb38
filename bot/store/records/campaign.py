"""What a campaign gathers: prep, loot, posts and notes."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.rules.profile import Portrait
from bot.rules.things import Thing
from bot.rules.values import GameTag, Name, Value
from bot.store.records.base import Record

NOTE_LENGTH = 1000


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
    # What each got of it.
    share: int = 0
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
    # For one that came in a table's file: a digest of who wrote it, by which erasure finds it.
    author: str = ""
