"""A character of either game, as far as it travels between tables."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, HttpUrl, StringConstraints, model_validator

from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.journey.sheet import JourneySheet
from bot.rules.typed import fold, printable
from bot.rules.values import Name, Remark, Value
from bot.rules.wording import quoted

NOTES_LENGTH = 1000
Sheet = Annotated[DrifterSheet | JourneySheet, Field(discriminator="game")]


class Item(Value):
    name: Name
    count: Annotated[int, Field(ge=1, le=9999)] = 1
    weight: Annotated[float, Field(ge=0, le=9999)] = 0


class Talent(Value):
    name: Name
    note: Remark = ""
    path: bool = False


class SavedAction(Value):
    name: Name
    request: Remark


def _web_address(link: str) -> str:
    """Discord refuses a whole message over one malformed image link."""
    if not link:
        return link
    url = HttpUrl(link) if link.lower().startswith(("http://", "https://")) else None
    if url is None or "." not in (url.host or "").strip(".") or url.username or len(str(url)) > 512:
        raise ValueError("must be a web link of up to 512 characters, such as https://example.com/ash.png")
    return str(url)


class Journal(Value):
    """What a player writes, apart from the sheet so that a roll does not validate it again."""

    portrait: Annotated[str, StringConstraints(strip_whitespace=True), AfterValidator(_web_address)] = ""
    notes: Annotated[str, StringConstraints(max_length=NOTES_LENGTH), AfterValidator(printable)] = ""
    items: Annotated[tuple[Item, ...], Field(max_length=50)] = ()
    talents: Annotated[tuple[Talent, ...], Field(max_length=20)] = ()
    actions: Annotated[tuple[SavedAction, ...], Field(max_length=25)] = ()

    @model_validator(mode="after")
    def _names_are_unique(self) -> Self:
        for group in (self.items, self.talents, self.actions):
            seen = set()
            for entry in group:
                if fold(entry.name) in seen:
                    raise ValueError(f"{quoted(entry.name)} is listed twice")
                seen.add(fold(entry.name))
        return self

    @property
    def carried(self) -> float:
        return round(sum(item.count * item.weight for item in self.items), 2) if self.items else 0


class Profile(Value):
    name: Name
    sheet: Sheet
    journal: Journal = Journal()
