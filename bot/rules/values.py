"""Immutable values that are validated whenever they are made or changed."""

import re
from collections.abc import Collection
from functools import lru_cache
from string import capwords
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from bot.rules.typed import fold, one_line
from bot.rules.wording import listed, quoted

Game = Literal["drifter", "journey"]
Source = Literal["page", "codex", "wiki", "house"]
NAME_LENGTH = 32


class Dice(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A changed copy. Unlike `model_copy`, it is validated."""
        copy: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return copy


def _tidy(text: object) -> object:
    return one_line(text) if isinstance(text, str) else text


def _legible(name: str) -> str:
    if not fold(name):
        raise ValueError("needs at least one visible character")
    return name


Id = Annotated[
    str, StringConstraints(to_lower=True, strip_whitespace=True, min_length=1, max_length=NAME_LENGTH)
]
Label = Annotated[str, StringConstraints(max_length=NAME_LENGTH), BeforeValidator(_tidy)]
Name = Annotated[Label, AfterValidator(_legible)]
Remark = Annotated[str, StringConstraints(max_length=200), BeforeValidator(_tidy)]
Count = Annotated[int, Field(ge=0, le=99_999)]
Small = Annotated[int, Field(ge=0, le=99)]


@lru_cache(maxsize=512)
def title(key: str) -> str:
    """The label of an id: `take a hit` is Take a Hit."""
    return re.sub(" (?:A|The|Of|And)(?= )", lambda small: small[0].lower(), capwords(key))


def one_of(choices: Collection[str]) -> AfterValidator:
    def check(key: str) -> str:
        if key not in choices:
            raise ValueError(f"{quoted(key)} is not {listed(choices)}")
        return key

    return AfterValidator(check)


def explain(error: ValidationError, skip: Collection[str] = ()) -> str:
    """The place and cause of the first few faults, in plain words."""
    faults = []
    for fault in error.errors(include_url=False)[:3]:
        parts = [str(part)[:40] for part in fault["loc"] if part not in skip and part != "[key]"]
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            cause = "there is no such field"
        cause = cause.replace("Input should", "must").replace(" after validation", "")
        cause = cause.replace("String should", "must").replace("Value should", "must")
        cause = cause.replace("Tuple should", "must").replace("Dictionary should", "must")
        faults.append(f"{' › '.join(parts)}: {cause}" if parts else cause)
    return "; ".join(faults)
