"""Log entries, and the edits within them that undo plays backwards."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from itertools import compress
from operator import is_not
from typing import Any, Literal, NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.values import GameTag, Value
from bot.store.events import AnyEvent
from bot.store.records import KINDS, Record


class Edit(NamedTuple):
    """One changed value. With no path the whole record was made (`before` is None) or removed."""

    kind: str
    id: str
    path: tuple[str, ...]
    before: Any
    after: Any
    # If set, the values are only the run that changed, from this place in a list or a dict's items.
    at: int | None = None


Right = Literal["", "editing", "narrating"]


class Entry(Value):
    number: int
    at: float
    member: int
    channel: int
    # The channel or private thread whose readers may read it.
    place: int = 0
    message: int | None = None
    # Their names, which are empty for those whom the players do not know.
    characters: dict[str, str] = field(default_factory=dict)
    events: tuple[AnyEvent, ...]
    # A member who reads it whole, whoever else may.
    witness: int = 0
    # The right that making it took, and so that undoing it takes.
    needs: Right = ""
    # The sides and face of each die thrown. Only a narrator undoes an entry that has any.
    dice: tuple[tuple[int, int], ...] = ()
    request: str = ""
    edits: tuple[Edit, ...] = ()
    undoes: tuple[int, ...] = ()
    # Erasures and undoings cannot themselves be undone.
    final: bool = False
    # The game and the round or tick, if it was made where an encounter was running.
    clock: tuple[GameTag, int] | None = None
    # For one that came in a table's file: whether it had been undone.
    undone: bool = False

    @property
    def personal(self) -> bool:
        """Whether it is its maker's alone, and kept even from narrators. Its place is then their id."""
        return self.place == self.member != 0

    @property
    def touches(self) -> set[tuple[str, str]]:
        """The records that it changed or relied on."""
        return {edit[:2] for edit in self.edits} | {("character", key) for key in self.characters}


def _items(value: Any) -> list[Any]:
    return [list(item) for item in value.items()] if isinstance(value, dict) else list(value)


def _changed_run(old: list[Any], new: list[Any]) -> tuple[list[Any], list[Any], int]:
    """What is left of each once their shared start and end are taken off, and where that begins."""
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    return old[start : len(old) - end], new[start : len(new) - end], start


def _differences(
    kind: str, key: str, path: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]
) -> Iterator[Edit]:
    for name in compress(old, map(is_not, old.values(), map(new.__getitem__, old), strict=True)):
        was, now = old[name], new[name]
        if isinstance(was, Value) and type(was) is type(now):
            yield from _differences(kind, key, (*path, name), was.__dict__, now.__dict__)
        elif was == now:
            continue
        elif type(was) is dict and list(was) == list(now):
            yield from _differences(kind, key, (*path, name), was, now)
        elif type(was) in (dict, tuple) and was and now:
            yield Edit(kind, key, (*path, name), *_changed_run(_items(was), _items(now)))
        else:
            yield Edit(kind, key, (*path, name), was, now)


def edits_between(kind: str, key: str, before: Record | None, after: Record | None) -> list[Edit]:
    if before is None or after is None:
        return [] if before is after else [Edit(kind, key, (), before, None)]
    return list(_differences(kind, key, (), before.__dict__, after.__dict__))


def _matches(now: Any, logged: Any) -> bool:
    """A model may have gained fields since the entry was logged."""
    if isinstance(now, dict) and isinstance(logged, dict):
        return all(key in now and _matches(now[key], value) for key, value in logged.items())
    if isinstance(now, list) and isinstance(logged, list):
        return len(now) == len(logged) and all(map(_matches, now, logged, strict=True))
    return bool(now == logged)


def restored(record: Record | None, edits: Sequence[Edit]) -> Record | None:
    """The record as it was before one entry's edits to it."""
    if not edits[0].path:
        return edits[0].before and KINDS[edits[0].kind].from_fields(edits[0].before)
    touched = {edit.path[0] for edit in edits}
    fields = record.as_fields(mode="json", by_alias=False, include=touched) if record else {}
    for edit in edits:
        place = fields
        for name in edit.path[:-1]:
            place = place.get(name) or {}
        now = held = place.get(edit.path[-1])
        earlier = edit.before
        if edit.at is not None:
            items, end = _items(held or ()), edit.at + len(edit.after)
            now, earlier = items[edit.at : end], [*items[: edit.at], *edit.before, *items[end:]]
            earlier = dict(earlier) if isinstance(held, dict) else earlier
        # Erasing a member's data changes records without leaving an entry to show it.
        if not _matches(now, edit.after):
            raise Refusal("Something that this change touched has changed since, so it cannot be undone.")
        place[edit.path[-1]] = earlier
    return record and record.but(**fields)
