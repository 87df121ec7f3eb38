"""What every record has, and where something is played."""

from typing import ClassVar

from bot.rules.values import Value


class Record(Value):
    KIND: ClassVar[str]
    # Whether it is loaded with its table. Rolls and calls pile up, so they are read one at a time.
    RESIDENT: ClassVar[bool] = True
    # Whether its changes are logged, and so undone.
    LOGGED: ClassVar[bool] = True
    # Empty for the kinds that a table has one of.
    id: str = ""


class Spot(Value):
    """Where something is played. Format 1 did not say, which leaves all of it 0."""

    guild: int = 0
    channel: int = 0
    # As for a `Caller`.
    home: int = 0
    place: int = 0

    @property
    def secluded(self) -> bool:
        """Whether it is a private thread."""
        return self.place != self.home
