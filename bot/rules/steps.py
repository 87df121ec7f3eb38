"""What the two games' builders and price lists look like from outside."""

from collections.abc import Generator, Sequence
from typing import NamedTuple


class Step(NamedTuple):
    """A builder's question. `options` maps each answer to its label."""

    question: str
    options: dict[str, str]
    lines: Sequence[str] = ()
    width: int = 3


type Builder[Built] = Generator[Step, str, Built]


def replay[Built](builder: Builder[Built], answers: Sequence[str]) -> tuple[Step | Built, int]:
    """The next step or the finished sheet, and how many answers still fit the table's rules."""
    step = next(builder)
    for used, answer in enumerate(answers):
        if answer not in step.options:
            return step, used
        try:
            step = builder.send(answer)
        except StopIteration as finished:
            return finished.value, used + 1
    return step, len(answers)


class Offer(NamedTuple):
    """An advancement. `what` is the text that buys it, and `obstacle` says why it cannot be bought now."""

    what: str
    name: str
    step: str
    price: int
    obstacle: str = ""
    # Whether the player names what they buy.
    written: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} {self.step}".strip()
