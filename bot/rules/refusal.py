"""The ways in which the bot says no."""

from collections.abc import Sequence


class Refusal(Exception):
    """Names a cause and the next step. The message is plain text: it is escaped whole when shown."""


class Unclear(Refusal):
    """A refusal that one tap can settle. Each reading is a button label and the text that it stands for."""

    def __init__(self, message: str, readings: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(message)
        self.readings = tuple(readings)


class Incomplete(Unclear):
    """A request that reads, but lacks what only the narrator can say."""
