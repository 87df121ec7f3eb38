"""One table's resident records, in memory."""

from dataclasses import dataclass, field

from bot.rules.words import phrase
from bot.store import reading
from bot.store.batch import Slot
from bot.store.records import KINDS, Character, Record

RESIDENT = tuple(kind for kind, record in KINDS.items() if record.RESIDENT)
_EMPTY_BYTES = 300


@dataclass(slots=True)
class CachedTable:
    records: dict[str, dict[str, Record]] = field(default_factory=lambda: {kind: {} for kind in RESIDENT})
    # The revision of each, and the size of its JSON.
    versions: dict[tuple[str, str], tuple[int, int]] = field(default_factory=dict)
    size: int = _EMPTY_BYTES
    last_entry: int = 0
    # When a narrator last used the table or was pinged, if that was since it was loaded.
    narrated: float = 0
    visitors: set[int] = field(default_factory=set)
    unreadable: set[tuple[str, str]] = field(default_factory=set)

    def place(self, kind: str, key: str, value: tuple[Slot, str] | None) -> None:
        self.size -= self.versions.pop((kind, key), (0, 0))[1]
        if value is None:
            self.records[kind].pop(key, None)
            return
        self.records[kind][key] = value[0].record
        self.versions[kind, key] = value[0].revision, len(value[1])
        self.size += len(value[1])

    def load(self, table: int, kind: str, key: str, revision: int, body: str) -> None:
        record = reading.read(table, kind, key, body)
        if record is None:
            self.unreadable.add((kind, key))
            record = None if key else reading.salvaged(kind, body)
        if isinstance(record, Character):
            # Loading is paced, and the first search among a large table's names is not.
            phrase(record.name)
        if record:
            self.place(kind, key, (Slot(record, revision), body))
