"""What a button, a menu's option or a form sends back.

A press's id is a stored format, since a message keeps it for ever. In a template, `|` marks where a menu's
own id ends and its option's value begins. Fields that the template leaves out are a form's boxes, in order.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, dataclass_transform, get_args, get_origin

from bot.rules.refusal import Refusal

_FIELD = re.compile(r"\{(\w+)\}")


@dataclass_transform()
class Press:
    TEMPLATE: ClassVar[str]
    _WHOLE: ClassVar[str]
    _PATTERN: ClassVar[re.Pattern[str]]
    _TYPES: ClassVar[dict[str, Callable[[str], Any]]]

    def __init_subclass__(cls, id: str = "") -> None:
        """With no id it only lends its fields to others."""
        dataclass(cls)
        if not id:
            return
        types = {field.name: field.type for field in fields(cls)}  # type: ignore[arg-type]

        def pattern(field: re.Match[str]) -> str:
            kind = types[field[1]]
            if get_origin(kind) is Literal:
                return f"(?P<{field[1]}>{'|'.join(get_args(kind))})"
            text = ".*" if field.end() == len(id) else "[^:]*"
            return f"(?P<{field[1]}>{'[0-9]{0,20}' if kind is int else text})"

        cls.TEMPLATE, cls._WHOLE = id, id.replace("|", ":")
        cls._PATTERN = re.compile(_FIELD.sub(pattern, cls._WHOLE), re.DOTALL)
        cls._TYPES = {name: _number if kind is int else str for name, kind in types.items()}
        PRESSES.setdefault(_route(id), []).append(cls)

    def parts(self) -> tuple[str, str]:
        """A menu's id, and an option's value."""
        head, _, value = self.TEMPLATE.format_map(self.__dict__).partition("|")
        return head, value

    @property
    def id(self) -> str:
        return self._WHOLE.format_map(self.__dict__)


# By the first word of their ids. Of two that fit an id, the one defined first takes it.
PRESSES: dict[str, list[type[Press]]] = {}


def _number(digits: str) -> int:
    return int(digits or 0)


def _route(key: str) -> str:
    return key.partition(":")[0].partition("|")[0]


def read(key: str, typed: Sequence[str] = ()) -> Press:
    for kind in PRESSES.get(_route(key), ()):
        if found := kind._PATTERN.fullmatch(key):
            texts = found.groupdict()
            texts |= zip([name for name in kind._TYPES if name not in texts], typed, strict=False)
            return kind(**{name: kind._TYPES[name](text) for name, text in texts.items()})
    raise Refusal("That button is from another version of Waystone. Run its command again.")
