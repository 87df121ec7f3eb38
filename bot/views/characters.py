"""Characters as an audience may know them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.profile import Profile
from bot.rules.steps import Offer, Step
from bot.rules.values import GameTag
from bot.store.directory import Found
from bot.store.records import TableSettings


class Gauge(NamedTuple):
    label: str
    # None while it is concealed.
    left: int | None
    most: int


class Status(NamedTuple):
    gauges: Sequence[Gauge]
    states: Sequence[str]


class Person(NamedTuple):
    id: str
    name: str
    # 0 for a narrator-run character.
    owner: int
    status: Status


class Rollable(NamedTuple):
    group: str
    request: str
    label: str


class SheetView(NamedTuple):
    id: str
    # Without notes and saved actions, unless it is the reader's `own`.
    profile: Profile
    status: Status
    settings: TableSettings
    own: bool = False
    editable: bool = False
    # Whether what has been spent from it is kept from the reader.
    concealed: bool = False
    rollable: Sequence[Rollable] = ()


class DraftView(NamedTuple):
    member: int
    revision: str
    name: str
    reached: Step | SheetView
    begun: bool
    resumed: bool


class Listed(NamedTuple):
    id: str
    name: str
    game: GameTag
    active: bool
    narrator_run: bool
    deleted: bool
    away: bool
    lent: bool
    playable: bool


class KeptView(NamedTuple):
    here: Sequence[Listed]
    # At the member's other tables.
    elsewhere: Sequence[Found]


class PricesView(NamedTuple):
    id: str
    revision: str
    profile: Profile
    offers: Sequence[Offer]
