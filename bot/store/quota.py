"""How much one member may add to the database in a day."""

import math
from collections import Counter

from bot.rules.refusal import Refusal
from bot.store.backups import DAY

DEFAULT_MB = 10


class Quota:
    """Counted in memory, by the day in UTC."""

    def __init__(self, megabytes: float) -> None:
        self._megabytes, self._day = megabytes, 0
        self._used: Counter[int] = Counter()

    def charge(self, member: int, now: float, size: int) -> None:
        if now // DAY != self._day:
            self._day, self._used = int(now // DAY), Counter()
        if self._used[member] >= self._megabytes * 1e6:
            hours = math.ceil((DAY - now % DAY) / 3600)
            raise Refusal(
                f"You have stored {self._megabytes:g} MB today, which is the daily limit for one member. "
                f"Nothing was spent; it starts afresh within {hours} h."
            )
        self._used[member] += max(size, 0)
