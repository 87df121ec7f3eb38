"""Presses on the party board, the tracker, prep and loot."""

import zlib
from typing import Literal

from bot.cards.press import Press


class Nudge(Press, id="nudge"): ...


class Split(Press, id="split|{characters}"):
    """From a menu of which several options can be picked."""

    characters: str


class RefreshParty(Press, id="party"): ...


class NarrateParty(Press, id="narrate"): ...


class NewScene(Press, id="scene:new"): ...


class Rest(Press, id="scene:rest"): ...


class CloseRolls(Press, id="scene:close"): ...


class AwardPoint(Press, id="scene:point"): ...


class OnTracker(Press):
    revision: str


class Attack(OnTracker, id="act:{revision}|{action}:{target}"):
    action: str
    target: str


class Act(OnTracker, id="act:{revision}|{action}"):
    action: str


class EndTurn(OnTracker, id="end-turn:{revision}"): ...


class EndEncounter(OnTracker, id="end-encounter:{revision}"): ...


class Repost(Press, id="repost"): ...


class MoveTracker(Press, id="move-tracker:{encounter}"):
    encounter: str


Unhiding = Literal["reveal", "act", "drop"]


def mark(text: str) -> int:
    """Tells a hidden group from another that has taken its place."""
    return zlib.crc32(text.encode())


class Unhide(Press, id="unhide|{place}:{mark}:{how}"):
    place: int
    mark: int
    how: Unhiding


class NarrateTracker(Press, id="tracker-narrate"): ...


class AskNewcomers(Press, id="roster-form:add"): ...


class AddNewcomers(Press, id="roster:add"):
    text: str = ""


class AskOverride(Press, id="roster-form:set"): ...


class Override(Press, id="roster:set"):
    text: str = ""


class ListPrep(Press, id="prep-list:{page}"):
    page: int


class AskPrep(Press, id="prep-form|{prep}"):
    prep: str


class EditPrep(Press, id="prep-edit:{prep}"):
    prep: str
    name: str = ""
    text: str = ""


class RemovePrep(Press, id="prep-remove|{prep}"):
    prep: str


class TakeLoot(Press, id="loot:{loot}:{lot}:{taken}"):
    loot: str
    lot: int
    # How many had been taken when the card was drawn.
    taken: int


class CloseLoot(Press, id="loot-close:{loot}"):
    loot: str
