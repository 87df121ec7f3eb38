"""A character of either game, as far as it travels between tables."""

import collections
import re
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, StringConstraints, ValidationError

from bot.rules.conditions import Applied, Conditions, Modifying, applying
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.journey.sheet import JourneySheet
from bot.rules.typed import fold, printable
from bot.rules.values import MOST_COUNT, Count, Name, Remark, Value

# What the form takes. A file may hold more, since normalising has made some members' notes longer.
NOTES_LENGTH = 1000
_DISCORD_ATTACHMENT = re.compile(
    r"(?i)\s*https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/attachments/"
)
Sheet = Annotated[DrifterSheet | JourneySheet, Field(discriminator="game")]


class Item(Value):
    name: Name
    count: Annotated[int, Field(ge=1, le=9999)] = 1
    weight: Annotated[float, Field(ge=0, le=9999)] = 0
    description: Remark = ""


class Counter(Value):
    name: Name
    value: Count = 0
    most: Annotated[int, Field(ge=1, le=MOST_COUNT)] | None = None

    @property
    def reading(self) -> str:
        return f"{self.value}/{self.most}" if self.most else str(self.value)


Counters = Annotated[tuple[Counter, ...], Field(max_length=20)]


class Talent(Modifying):
    note: Remark = ""
    path: bool = False


class SavedAction(Value):
    name: Name
    request: Remark


def _web_address(link: str) -> str:
    """Discord refuses a whole message over one malformed image link."""
    if not link:
        return link
    url = None
    if len(link) <= 512 and link.lower().startswith(("http://", "https://")):
        with suppress(ValidationError):
            url = HttpUrl(link)
    if url is None or "." not in (url.host or "").strip(".") or url.username or len(str(url)) > 512:
        raise ValueError("must be a web link of up to 512 characters, such as https://example.com/ash.png")
    return str(url)


Portrait = Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(_web_address)]


def lasting(link: str) -> str:
    """Discord signs its own links with an expiry, and renews them in an embed only if that is left off."""
    return link.partition("?")[0] if _DISCORD_ATTACHMENT.match(link) else link


class Journal(Value):
    """What a player writes, apart from the sheet so that a roll does not validate it again."""

    portrait: Portrait = ""
    notes: Annotated[str, StringConstraints(max_length=3 * NOTES_LENGTH), AfterValidator(printable)] = ""
    items: Annotated[tuple[Item, ...], Field(max_length=50)] = ()
    talents: Annotated[tuple[Talent, ...], Field(max_length=20)] = ()
    actions: Annotated[tuple[SavedAction, ...], Field(max_length=25)] = ()
    conditions: Conditions = ()
    counters: Counters = ()

    def repeated(self) -> str:
        """A name that one of its lists holds twice, if there is one."""
        counts = (
            collections.Counter(fold(entry.name) for entry in group)
            for group in (self.items, self.talents, self.actions, self.conditions, self.counters)
        )
        return next((name for each in counts for name, count in each.items() if count > 1), "")

    def modifiers(self, *keys: str) -> tuple[Applied, ...]:
        """What conditions and talents add to a roll that is made with those skills and abilities."""
        return applying((*self.conditions, *self.talents), keys) if self.conditions or self.talents else ()

    @property
    def carried(self) -> float:
        return round(sum(item.count * item.weight for item in self.items), 2) if self.items else 0


class Profile(Value):
    name: Name
    sheet: Sheet
    journal: Journal = Journal()
