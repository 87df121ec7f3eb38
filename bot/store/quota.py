"""How much one member may add to the database in a day."""

import math
from array import array
from bisect import bisect_left

from bot.rules.refusal import Refusal
from bot.store.backups import DAY

DEFAULT_MB = 10


class Quota:
    """Counted in memory, by the day in UTC."""

    def __init__(self, megabytes: float) -> None:
        self._megabytes, self._day = megabytes, 0
        # In order of id. A dict would take seven times the memory for each member.
        self._members, self._used = array("Q"), array("Q")

    def charge(self, member: int, now: float, size: int) -> None:
        if now // DAY != self._day:
            self._day, self._members, self._used = int(now // DAY), array("Q"), array("Q")
        at = bisect_left(self._members, member)
        if member not in self._members[at : at + 1]:
            self._members.insert(at, member)
            self._used.insert(at, 0)
        if self._used[at] >= self._megabytes * 1e6:
            hours = math.ceil((DAY - now % DAY) / 3600)
            raise Refusal(
                f"You have stored {self._megabytes:g} MB today, which is the daily limit for one member. "
                f"Nothing was spent; it starts afresh within {hours} h."
            )
        self._used[at] += max(size, 0)
