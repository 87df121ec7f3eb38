"""What a cog hands over: a function from a transaction to an answer, which never awaits."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bot.cards.card import Card, Reply
from bot.play.transaction import Transaction

Awaited = TypeVar("Awaited")


class InWorker(NamedTuple):
    """A picklable job for the worker process. It makes a private card, unless `then` goes on from it."""

    job: Callable[[], Any]
    then: Callable[[Transaction, Any], "Answer"] | None = None


class InThread(NamedTuple):
    """The same for a card that takes a few milliseconds, which is worth no second process."""

    job: Callable[[], Card]


@dataclass(frozen=True)
class After(Generic[Awaited]):
    """Work that must wait for something, such as an attachment's bytes. It goes on in a new transaction."""

    wait: Callable[[], Awaitable[Awaited]]
    then: Callable[[Transaction, Awaited], "Answer"]


Answer = Reply | InWorker | InThread | After[Any]
Work = Callable[[Transaction], Answer]
