"""A table's settings, and what its players share."""

from typing import Annotated, Any

from pydantic import Field

from bot.rules.drifter.book import DrifterHouse
from bot.rules.journey.book import JourneyHouse
from bot.rules.profile import Counters
from bot.rules.things import Thing
from bot.rules.values import Count, GameTag, Label
from bot.store.records.base import Record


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


class Link(Record):
    """Kept under a channel's own id. It counts only while the table that it names lists the channel."""

    KIND = "link"
    LOGGED = False
    table: int


class Cast(Record):
    """Characters who are split off from the rest. Its id is that of their thread or channel."""

    KIND = "cast"
    respite: bool = False


class Advice(Record):
    """A channel whose narrator has been told which permissions the bot lacks there."""

    KIND = "advice"
    LOGGED = False
