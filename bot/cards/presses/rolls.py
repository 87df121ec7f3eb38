"""Presses on rolls, calls and questions."""

from typing import Final, Literal

from bot.cards.press import Press
from bot.rules.values import GameTag

# Which card a roll's button is on: its own, its own unfolded, a call, the tracker, or a later roll's.
Home = Literal["r", "x", "c", "t", "l"]
OWN: Final = "r"
UNFOLDED: Final = "x"
CALL: Final = "c"
TRACKER: Final = "t"
LATER: Final = "l"


class OnRoll(Press):
    roll: str
    revision: str
    home: Home


class Unfold(OnRoll, id="roll:{roll}:{revision}:{home}:more"): ...


class Fold(OnRoll, id="roll:{roll}:{revision}:{home}:less"): ...


class Look(OnRoll, id="roll:{roll}:{revision}:{home}:look"): ...


class Keep(OnRoll, id="roll:{roll}:{revision}:{home}:keep"): ...


class BoostOne(OnRoll, id="roll:{roll}:{revision}:{home}:one"): ...


class Reroll(OnRoll, id="roll:{roll}:{revision}:{home}:reroll"): ...


class Reveal(OnRoll, id="roll:{roll}:{revision}:{home}:reveal"): ...


class Void(OnRoll, id="roll:{roll}:{revision}:{home}:void"): ...


class EndTurnAfter(OnRoll, id="roll:{roll}:{revision}:{home}:end"): ...


class PostRoll(OnRoll, id="roll:{roll}:{revision}:{home}:post"): ...


class RollAgain(Press, id="again:{entry}"):
    entry: int


class TryExample(Press, id="try:{text}"):
    text: str


class OnCall(Press):
    call: str


class AnswerCall(OnCall, id="call:{call}:{skill}"):
    skill: str = ""


class JoinCall(OnCall, id="call-menu:{call}|join"): ...


class OpenAnswer(OnCall, id="call-menu:{call}|open {roll}"):
    roll: str


class AnswerFor(OnCall, id="call-menu:{call}|for {character}"):
    character: str


class Skip(OnCall, id="call-menu:{call}|skip {character}"):
    character: str


class LookAtCall(OnCall, id="call-look:{call}"): ...


class RevealCall(OnCall, id="call-reveal:{call}"): ...


class OpenOwn(OnCall, id="call-own:{call}"): ...


class CloseCall(OnCall, id="call-close:{call}"): ...


class ApplyStakes(OnCall, id="call-stakes:{call}"): ...


class PostCall(OnCall, id="call-post:{call}"): ...


class Answer(Press, id="answer:{question}|{index}"):
    question: str
    index: int


class Cancel(Press, id="cancel:{question}"):
    question: str


class Dismiss(Press, id="dismiss"): ...


class BuildOwn(Press, id="build:{question}:{game}"):
    question: str
    game: GameTag


class NameOwn(Press, id="build-named:{question}:{game}"):
    question: str
    game: GameTag
    name: str = ""
