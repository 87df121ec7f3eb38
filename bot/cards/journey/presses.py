"""The presses on Journey's cards. Never change an id: posted buttons hold them."""

from bot.cards.presses import OnRoll, OnTracker


class AddDice(OnRoll, id="roll:{roll}:{revision}:{home}:dice"):
    """As many luck dice as a reroll would cost."""


class Defend(OnRoll, id="roll:{roll}:{revision}:{home}:defend"): ...


class AcceptDamage(OnRoll, id="roll:{roll}:{revision}:{home}:accept"): ...


class TakeTime(OnTracker, id="ticks:{revision}|{length}"):
    length: str
