"""Rolls and calls as an audience may know them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.rules.values import GameTag
from bot.store.events import AnyEvent, Rolled, Told
from bot.store.records import Request, Speech, TableSettings
from bot.views.characters import Gauge


@dataclass(slots=True)
class RollView[Detail]:
    id: str
    revision: str
    game: GameTag
    stands: Rolled
    # The game's own part: the result, and the spends that would be taken. None if the dice are hidden.
    detail: Detail | None
    gauge: Gauge | None
    open: bool
    void: bool
    note: str = ""
    preface: Sequence[AnyEvent] = ()
    aftermath: Sequence[Told] = ()
    if_kept: Sequence[AnyEvent] = ()
    # Whether it is open, and made in the turn that is under way.
    on_turn: bool = False
    portrait: str = ""
    # The post that it was rolled in.
    speech: Speech | None = None
    # Whether its call's stakes have yet to be applied.
    staked: bool = False
    # What someone in the audience may do.
    keepable: bool = False
    revealable: bool = False
    voidable: bool = False


class Awaited(NamedTuple):
    id: str
    name: str
    owner: int


class CallView(NamedTuple):
    id: str
    subject: str
    # Without a TN that is secret.
    request: Request
    # The name of whoever opposes it.
    opponent: str
    settings: TableSettings
    note: str
    rolls: Sequence[RollView[Any]]
    waiting: Sequence[Awaited]
    skipped: Sequence[str]
    # How far an extended task has come, and its goal.
    progress: tuple[int, int] | None
    # What a player picks between: what each sends, and its label.
    choices: Mapping[str, str]
    montage: bool
    party: bool
    hidden: bool
    closed: bool
    lapsed: bool
    finished: bool
