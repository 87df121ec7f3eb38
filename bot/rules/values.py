"""Immutable values that are validated whenever they are made or changed."""

import re
from collections.abc import Collection
from dataclasses import field, fields
from functools import lru_cache
from string import capwords
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self, dataclass_transform, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic.dataclasses import dataclass
from pydantic_core import SchemaSerializer, SchemaValidator

from bot.rules.typed import fold, one_line
from bot.rules.wording import listed, quoted

GameTag = Literal["drifter", "journey"]
Source = Literal["page", "codex", "wiki", "house"]
GAMES: tuple[GameTag, ...] = get_args(GameTag)
NAME_LENGTH = 32
REMARK_LENGTH = 200
MOST_COUNT = 99_999


class Dice(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Value:
    """Each subclass is a pydantic dataclass. A `BaseModel` is three times as slow to read a field from."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid", defer_build=True)
    __dataclass_fields__: ClassVar[dict[str, Any]]
    __pydantic_validator__: ClassVar[SchemaValidator]
    __pydantic_serializer__: ClassVar[SchemaSerializer]

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True, kw_only=True, eq=False)
        # CPython reads an attribute quickly only if it has seen it set, and pydantic sets a whole `__dict__`.
        example = object.__new__(cls)
        for each in fields(cls):
            object.__setattr__(example, each.name, None)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    @classmethod
    def from_fields(cls, given: object) -> Self:
        value: Self = cls.__pydantic_validator__.validate_python(given)
        return value

    @classmethod
    def from_json(cls, text: str | bytes, *, strict: bool | None = None) -> Self:
        value: Self = cls.__pydantic_validator__.validate_json(text, strict=strict)
        return value

    def as_fields(self, **options: Any) -> dict[str, Any]:
        plain: dict[str, Any] = self.__pydantic_serializer__.to_python(self, **options)
        return plain

    def as_json(self, **options: Any) -> bytes:
        return self.__pydantic_serializer__.to_json(self, **options)

    def but(self, **changes: Any) -> Self:
        """A changed copy."""
        copy: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return copy

    def unchecked(self, **changes: Any) -> Self:
        """As `but`, without validation. So each value must already be of exactly its field's type."""
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        return copy


# A name is validated again at each change to whatever holds it.
_one_line = lru_cache(maxsize=256)(one_line)


def _tidy(text: object) -> object:
    """Text that is too long whatever its spacing is left as it is, for the length check to refuse."""
    return _one_line(text) if isinstance(text, str) and len(text) <= 4 * REMARK_LENGTH else text


def _lowered(text: object) -> object:
    return text.strip().lower() if isinstance(text, str) else text


@lru_cache(maxsize=256)
def _legible(name: str) -> str:
    if not (fold(name[:1]) or fold(name)):
        raise ValueError("needs at least one visible character")
    return name


# Each type checks a length after any change that it makes, so that what it accepts it accepts again.
Id = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH)]
# An id as a file may write it. Lower case can double a length: İ is two characters.
Choice = Annotated[
    str, StringConstraints(min_length=1, max_length=2 * NAME_LENGTH), BeforeValidator(_lowered)
]
Label = Annotated[str, StringConstraints(max_length=NAME_LENGTH), BeforeValidator(_tidy)]
Name = Annotated[Label, AfterValidator(_legible)]
Remark = Annotated[str, StringConstraints(max_length=REMARK_LENGTH), BeforeValidator(_tidy)]
Count = Annotated[int, Field(ge=0, le=MOST_COUNT)]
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
