"""Who may know what. Every card, suggestion and download is made from what this lets through."""

from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from bot.play.transaction import Transaction
from bot.rules.secrecy import Secrecy
from bot.store.entries import Entry
from bot.store.events import AnyEvent, DiceRolled, Overridden, Rolled, SheetChanged, Text, Undone, Withheld
from bot.store.records import Character, Roll


class Visibility(IntEnum):
    NOTHING = 0
    # The dice and the total, but not a secret TN or the outcome that would betray it.
    DICE = 1
    ALL = 2


class Audience(NamedTuple):
    """One member, or with no member everyone who can read a place."""

    places: Collection[int]
    member: int = 0
    narrator: bool = False
    # The ids of the member's own characters, and of those whom players do not know.
    own: Collection[str] = ()
    unknown: Collection[str] = ()

    def can_read(self, place: int) -> bool:
        return self.narrator or not place or place in self.places

    def knows(self, character: Character) -> bool:
        return self.narrator or not character.unknown

    def controls(self, character: Character) -> bool:
        return self.narrator or character.id in self.own

    def may_act_for(self, character: Character) -> bool:
        """Whether anyone in it may. A public card is also for the character's player and the narrators."""
        return not self.member or self.controls(character)

    def knows_all_of(self, character: Character) -> bool:
        """Whether it may know all of their numbers, and what they have left."""
        return self.controls(character) or bool(character.owner and not character.concealed)

    def _visibility(self, secrecy: Secrecy, *, secret_tn: bool, own: bool) -> Visibility:
        if self.narrator:
            return Visibility.ALL
        if secrecy == "blind" or (secrecy == "secret" and not own):
            return Visibility.NOTHING
        return Visibility.DICE if secret_tn else Visibility.ALL

    def sees(self, roll: Roll) -> Visibility:
        if not roll.hidden:
            return Visibility.ALL
        request = roll.result.request
        return self._visibility(request.secrecy, secret_tn=request.secret_tn, own=roll.character in self.own)

    def reads(self, event: AnyEvent, *, witness: bool = False) -> AnyEvent | None:
        """As much of an event as it may know."""
        own = witness or event.about in self.own
        if self.narrator or (event.seen == "whole" and not isinstance(event, Undone)):
            return event
        if event.seen == "not at all" and not own:
            return None
        match event:
            case Rolled():
                return self._roll(event, own=own)
            case Undone():
                return event.but(events=self.events(event.events) if own or event.seen == "whole" else ())
            case _ if own:
                return event
            case Text():
                return Text(text=event.cover)
            case SheetChanged() if event.concealed:
                changes = [each for each in event.changes if each.label not in event.concealed]
                return event.but(changes=changes) if changes else Withheld(what="sheet", name=event.name)
            case DiceRolled():
                return Withheld(what="dice")
            case Overridden():
                return Withheld(what="override", name=event.name)
            case _:
                return Withheld(what="sheet", name=getattr(event, "name", ""))

    def _roll(self, event: Rolled, *, own: bool) -> Rolled | None:
        """A roll whose dice are hidden is one line: what is spent on it would betray them."""
        match self._visibility(event.secrecy, secret_tn=event.secret_tn, own=own):
            case Visibility.NOTHING if event.step in ("made", "stands"):
                shown = ("step", "roll", "name", "action", "secrecy")
                return Rolled(**{name: getattr(event, name) for name in shown})
            case Visibility.NOTHING:
                return None
            case Visibility.DICE:
                return event.but(tn=None, outcome="")
            case Visibility.ALL:
                return event

    def events(self, events: Iterable[AnyEvent], *, witness: bool = False) -> list[AnyEvent]:
        return [read for event in events if (read := self.reads(event, witness=witness))]

    def events_of(self, entry: Entry) -> list[AnyEvent]:
        if entry.personal and entry.member != self.member:
            return []
        if not self.narrator and not (self.member and entry.member == self.member):
            # Sentences do not say whom they may be told to, so one about a stranger alone is held back.
            strangers = [key in self.unknown for key in entry.characters if isinstance(entry.events[0], Text)]
            if not self.can_read(entry.place) or (strangers and all(strangers)):
                return []
        return self.events(entry.events, witness=bool(self.member) and entry.witness == self.member)


def everyone(tx: Transaction) -> Audience:
    """Whoever can read a public reply."""
    return Audience((tx.caller.place, tx.caller.channel))


def the_caller(tx: Transaction) -> Audience:
    if Audience not in tx.memo:
        own = {each.id for each in tx.all(Character) if each.owner == tx.member}
        tx.memo[Audience] = everyone(tx)._replace(member=tx.member, narrator=tx.narrator, own=own)
    audience: Audience = tx.memo[Audience]
    return audience


def reading_log(tx: Transaction, audience: Audience) -> Audience:
    """The audience, with what it takes to judge entries from other places and times."""
    if audience.narrator:
        return audience
    places = {*audience.places, *(tx.caller.readable() if audience.member else ())}
    return audience._replace(places=places, unknown={each.id for each in tx.all(Character) if each.unknown})
