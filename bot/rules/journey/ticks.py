"""The tick track of a Journey encounter."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.values import Value

FIRST_TICK = 20
USUAL_SPEED = 8
MOST_FIGHTERS = 42


class Place(Value):
    tick: int
    # What this turn's actions have cost. It is added to the tick when the turn ends.
    spent: int = 0


class Track(Value):
    game: Literal["journey"] = "journey"
    social: bool = False
    fighters: dict[str, Place] = field(default_factory=dict)
    # Until someone acts the track is being set up, and a newcomer may go first.
    started: bool = True
    # Whose turn is under way: empty if no one can act, and None until it is fixed.
    acting: str | None = None
    now: int | None = None

    @property
    def moment(self) -> tuple[int | None, str | None]:
        """Changes whenever a new turn begins."""
        return self.now, self.acting

    def order(self, speeds: Mapping[str, int]) -> list[str]:
        """Of the fighters in `speeds`: whoever is acting, then lowest tick, and higher Speed on a tie."""
        return sorted(speeds, key=lambda key: (key != self.acting, self.fighters[key].tick, -speeds[key]))

    def with_fighter(self, key: str, **changes: int) -> Track:
        return self.but(fighters=self.fighters | {key: self.fighters[key].but(**changes)})

    def without(self, key: str) -> Track:
        return self.but(fighters={each: place for each, place in self.fighters.items() if each != key})

    def moved_on(self, speeds: Mapping[str, int]) -> Track:
        """`speeds` holds those who can act. None of them is behind the clock, so it never falls.

        A turn that is under way finishes first. Before the next, everyone pays for what they have done.
        """
        finishing = self.started and (self.acting is None or self.acting in speeds)
        places = dict(self.fighters)
        for key, place in self.fighters.items():
            if place.spent and not finishing:
                places[key] = place = Place(tick=place.tick + place.spent)
            if key in speeds and self.started and self.now is not None and place.tick < self.now:
                places[key] = place.but(tick=self.now)
        track = self.but(fighters=places, acting=self.acting if finishing else "")
        if not speeds:
            return track.but(acting="")
        acting = track.order(speeds)[0]
        return track.but(acting=acting, now=places[acting].tick)


def starting_tick(initiative: int) -> int:
    return FIRST_TICK - initiative


def tick_cost(length: str, speed: int, house: JourneyHouse) -> int:
    """Halves round up."""
    top, bottom = BOOK.lengths[length] * (house["pace"] + USUAL_SPEED), house["pace"] + speed
    return max((2 * top + bottom) // (2 * bottom), 1)
