"""A Drifter fight: who is in it, whose turn it is, and the hits that are waiting to land."""

from collections.abc import Collection
from dataclasses import field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.conditions import Conditions
from bot.rules.drifter.board import Tile
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.cost import Round
from bot.rules.values import Name, Value

MOST_FOES = 30
MOST_FIGHTERS = 12
# Past this no new attack is taken. One that is under way can always finish.
MOST_HITS = 100
Level = Annotated[int, Field(ge=1, le=len(BOOK.retaliation))]


class Fighter(Value):
    """A character's place in the fight."""

    initiative: int
    tile: Tile = "west"
    used: Round = Round()
    # Tiles that a dash or a Reposition has paid for and that are not yet walked.
    steps: int = 0
    vanguard: bool = False
    acted: bool = False


class Foe(Value):
    name: Name
    kind: str
    level: Level
    health: int
    max_health: int
    initiative: int
    tile: Tile = "east"
    difficulty: dict[str, int] = field(default_factory=dict)
    attacks: dict[str, tuple[str, ...]] = field(default_factory=dict)
    conditions: Conditions = ()
    acted: bool = False


class Hit(Value):
    """Retaliation or an adversary's attack, waiting for the narrator to apply it."""

    character: str
    source: str
    level: Level
    blocked: int = 0
    graze: bool = False

    @property
    def name(self) -> str:
        name = f"level {self.level} {BOOK.retaliation[self.level - 1].name}"
        return f"{name} (energy only)" if self.graze else name

    @property
    def key(self) -> str:
        """Hits that share one are alike, so it does not matter which of them a reaction answers."""
        return f"{self.level} {self.graze} {self.source}"

    @property
    def usual(self) -> Mix:
        usual = BOOK.retaliation[self.level - 1].usual
        return usual.but(health=0) if self.graze else usual


class Turn(NamedTuple):
    """One character's turn, or the turn that adversaries of one kind share."""

    initiative: int
    character: str = ""
    kind: str = ""
    acted: bool = False

    @property
    def key(self) -> str:
        return self.character or f"each {self.kind}"


class Fight(Value):
    game: Literal["drifter"] = "drifter"
    round: int = 1
    fighters: dict[str, Fighter] = field(default_factory=dict)
    # Keyed by number, in the order that they came. No number is used twice, since an open roll may hold it.
    foes: dict[str, Foe] = field(default_factory=dict)
    tokens: int = 0
    hits: tuple[Hit, ...] = ()
    # Until someone acts the fight is being set up, and a newcomer may go first.
    started: bool = True
    # The key of the turn that is under way: empty if no one can act, and None until it is fixed.
    acting: str | None = None
    # Whether anything has been done in that turn.
    begun: bool = False

    @property
    def standing(self) -> dict[str, Foe]:
        return {key: foe for key, foe in self.foes.items() if foe.health}

    @property
    def foe_names(self) -> dict[str, str]:
        """The fallen too, so that no token takes over another's mark."""
        return {key: foe.name for key, foe in self.foes.items()}

    @property
    def order(self) -> list[Turn]:
        """Highest Initiative first; players win ties, and a Vanguard goes before all."""
        turns = [
            Turn(each.initiative, character=key, acted=each.acted) for key, each in self.fighters.items()
        ]
        kinds = {foe.kind: foe for foe in reversed(self.standing.values())}
        turns += [Turn(foe.initiative, kind=kind, acted=foe.acted) for kind, foe in sorted(kinds.items())]
        first = {key for key, each in self.fighters.items() if each.vanguard}
        return sorted(turns, key=lambda turn: (turn.character not in first, -turn.initiative))

    @property
    def turn(self) -> Turn | None:
        return next((each for each in self.order if not each.acted and self.acting in (None, each.key)), None)

    @property
    def moment(self) -> tuple[int, str]:
        """Changes whenever a new turn begins."""
        turn = self.turn
        return self.round, turn.key if turn else ""

    def with_fighter(self, key: str, **changes: object) -> Fight:
        return self.but(fighters=self.fighters | {key: self.fighters[key].but(**changes)})

    def with_foe(self, key: str, **changes: object) -> Fight:
        return self.but(foes=self.foes | {key: self.foes[key].but(**changes)})

    def with_vanguard(self, keys: Collection[str]) -> Fight:
        """They go before a turn in which nothing has been done yet."""
        fighters = {
            key: each.but(vanguard=True) if key in keys else each for key, each in self.fighters.items()
        }
        return self.but(fighters=fighters, started=True, acting=self.acting if self.begun else "")

    def without_hit(self, index: int) -> Fight:
        return self.but(hits=self.hits[:index] + self.hits[index + 1 :])

    def hit_on(self, character: str, key: str) -> int | None:
        """The place of their oldest waiting hit with that key, or with no key of any kind."""
        found = (
            at for at, hit in enumerate(self.hits) if hit.character == character and key in ("", hit.key)
        )
        return next(found, None)

    def without(self, key: str) -> Fight:
        return self.but(
            fighters={each: place for each, place in self.fighters.items() if each != key},
            foes={each: foe for each, foe in self.foes.items() if each != key},
            hits=[hit for hit in self.hits if hit.character != key],
        )

    def under_way(self, actor: str) -> Fight:
        """Someone has done something: a character, or with no id an adversary."""
        turn = self.turn
        own_turn = bool(turn and turn.character == actor)
        return self.but(started=True, acting=turn.key if turn else "", begun=self.begun or own_turn)

    def after(self, turn: Turn) -> Fight:
        foes = {key: foe.but(acted=True) if foe.kind == turn.kind else foe for key, foe in self.foes.items()}
        fight = self.but(foes=foes, started=True)
        return fight.with_fighter(turn.character, acted=True, steps=0) if turn.character else fight

    def moved_on(self, unconscious: Collection[str]) -> Fight:
        """A turn that is under way finishes first. The next is the earliest that is left, bar the fallen."""
        turn = self.turn
        if turn and self.started and (self.begun or turn.character not in unconscious):
            return self if self.acting else self.but(acting=turn.key)
        able = [each for each in self.order if each.character not in unconscious]
        if able and all(each.acted for each in able):
            return self._next_round().moved_on(unconscious)
        return self.but(acting=next((each.key for each in able if not each.acted), ""), begun=False)

    def _next_round(self) -> Fight:
        """It resets the surcharge and the specialization discount."""
        return self.but(
            round=self.round + 1,
            acting="",
            fighters={
                key: Fighter(initiative=each.initiative, tile=each.tile, steps=each.steps)
                for key, each in self.fighters.items()
            },
            foes={key: foe.but(acted=False) for key, foe in self.foes.items()},
        )
