"""What a cog hands over: a function from a tx to an answer, which never awaits."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.cards.card import Card, Reply
from bot.play.transaction import Transaction


class InWorker(NamedTuple):
    """A private card for the worker process to make. `job` must be picklable."""

    job: Callable[[], Card]


class AfterUpload(NamedTuple):
    """Work that needs an attachment's bytes first."""

    read: Callable[[], Awaitable[bytes]]
    then: Callable[[Transaction, bytes], Card]


Answer = Reply | InWorker | AfterUpload
Work = Callable[[Transaction], Answer]
