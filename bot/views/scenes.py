"""The party and its encounter as an audience may know them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.rules.profile import Counter
from bot.rules.things import Thing
from bot.rules.values import GameTag
from bot.store.events import Rolled, Told
from bot.store.records import Waited
from bot.views.characters import Person
from bot.views.rolls import RollView


class Elsewhere(NamedTuple):
    """An open roll that was made in a place which the audience may not be able to read."""

    place: int


class WaitView(NamedTuple):
    # None if it is in a place which the audience may not be able to read.
    what: Waited | None
    subject: str
    names: Sequence[str]
    on_narrators: bool
    # Whom to ping.
    members: Sequence[int]
    since: float
    link: str


class PartyView(NamedTuple):
    name: str
    players: int
    shown: Sequence[tuple[Person, Rolled | Elsewhere | None]]
    # None if no one plays a game that has them.
    points: int | None
    respite: bool
    cast: str
    counters: Sequence[Counter]
    stash: Sequence[Thing]
    away: Collection[str]
    # The names in each other cast, by its channel. The main cast has none.
    others: Mapping[str, Sequence[str]]
    waits: Sequence[WaitView]
    # Whether imported characters are waiting for their players.
    unclaimed: bool = False


@dataclass(frozen=True, slots=True)
class TrackerView[Detail]:
    id: str
    revision: str
    game: GameTag
    # The game's own part.
    detail: Detail
    # The character whose turn it is, and their open roll.
    actor: Person | None
    roll: RollView[Any] | Elsewhere | None
    news: Sequence[Told]
    # Whether it had adversaries, and none is left.
    won: bool
    # For narrators: the adversaries who are yet to be revealed.
    hidden: Sequence[str] = ()
