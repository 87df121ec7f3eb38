"""What every event has. Events say what happened, and cards put them into words."""

from typing import Literal

from bot.rules.values import Value


class Event(Value):
    # Narrators read every event whole, and a player those about their own character. This is for the rest.
    seen: Literal["whole", "in outline", "not at all"] = "whole"
    # The id of the character whom it is about, if it is not seen whole.
    about: str = ""
