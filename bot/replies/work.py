"""What a cog hands over: a function from a transaction to an answer, which never awaits."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from bot.cards.card import Card, Reply
from bot.play.campaign.history import Reading
from bot.play.transaction import Transaction
from bot.store.log import Far


class InWorker(NamedTuple):
    """A picklable job for the worker process. It makes a private card, unless `then` goes on from it."""

    job: Callable[[], Any]
    then: Callable[[Transaction, Any], Answer] | None = None


class InThread(NamedTuple):
    """The same for a card that takes a few milliseconds, which is worth no second process."""

    job: Callable[[], Card]


@dataclass(frozen=True)
class After[Awaited]:
    """Work that must wait for something, such as an attachment's bytes. It goes on in a new transaction."""

    wait: Callable[[], Awaitable[Awaited]]
    then: Callable[[Transaction, Awaited], Answer]


Answer = Reply | InWorker | InThread | After[Any]
Work = Callable[[Transaction], Answer]


def from_log[Awaited](
    tx: Transaction,
    part: Reading,
    job: Callable[[Reading], Awaited],
    then: Callable[[Transaction, Awaited], Answer],
) -> Answer:
    """At once if the job needs little of the log, and otherwise in the worker process."""
    try:
        return then(tx, job(replace(part, source=tx.store)))
    except Far:
        return InWorker(partial(job, part), then)
