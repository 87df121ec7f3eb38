"""The presses on Drifter's cards. Never change an id: posted buttons hold them."""

from typing import Literal

from bot.cards.press import Press
from bot.cards.presses import Home, OnRoll, OnTracker


class BoostTo(OnRoll, id="roll:{roll}:{revision}:{home}:to-{outcome}{quote}"):
    outcome: int
    # A slash and the energy that its label named. Format 1 left that out.
    quote: str = ""


class OfferHelp(OnRoll, id="roll:{roll}:{revision}:{home}:help"): ...


class HelpTo(OnRoll, id="roll:{roll}:{revision}:{home}:aid-{outcome}{quote}"):
    outcome: int
    quote: str = ""


class AddHealing(OnRoll, id="roll:{roll}:{revision}:{home}:healing"): ...


class Lower(OnRoll, id="roll:{roll}:{revision}:{home}:lower"): ...


class StayConscious(OnRoll, id="roll:{roll}:{revision}:{home}:{skill}"):
    skill: Literal["fortitude", "resolve"]


class AskCost(OnRoll, id="roll:{roll}:{revision}:{home}:amend"): ...


class Amend(Press, id="amend:{roll}:{home}"):
    roll: str
    home: Home
    cost: str = ""


class Step(OnTracker, id="step:{revision}:{tile}"):
    tile: str


class FoeAttack(OnTracker, id="foe-attack:{revision}|{foe}:{number}:{target}"):
    foe: str
    number: int
    target: str


class FoeMove(OnTracker, id="foe-move:{revision}|{foe}:{tile}"):
    """With no foe, all whose turn it is move."""

    foe: str
    tile: str


class TakeOwnHit(OnTracker, id="hit-own:{revision}"): ...


class LandHit(OnTracker, id="hit:{revision}"): ...


class AskMix(OnTracker, id="hit-form:{revision}"): ...


class LandMix(OnTracker, id="hit-mix:{revision}"):
    health: str = ""
    energy: str = ""
    level: str = ""


class React(OnTracker, id="react:{revision}:{move}"):
    move: str
