"""Slows one member down before they can crowd out the rest."""

import math
import time
from collections import OrderedDict

from bot.rules.refusal import Refusal

PER_SECOND = 10
_EACH = 10**9 // PER_SECOND


class Flood:
    """A bucket for each member that holds `burst` interactions and refills steadily."""

    def __init__(self, burst: int) -> None:
        self._burst = burst
        # When each bucket will be full again, in nanoseconds. The least lately used is first.
        self._full: OrderedDict[int, int] = OrderedDict()

    def admit(self, member: int) -> None:
        now, full = time.monotonic_ns(), self._full
        # A bucket that has refilled is as good as a new one, so only recent members take memory.
        while full and next(iter(full.values())) <= now:
            full.popitem(last=False)
        at = max(full.pop(member, now), now)
        wait = at - now - (self._burst - 1) * _EACH
        full[member] = at if wait > 0 else at + _EACH
        if wait > 0:
            raise Refusal(
                f"Slow down: the limit is {PER_SECOND} a second. Nothing was spent; "
                f"try again in {math.ceil(wait / 1e9)} s."
            )
