"""One interaction's view of its table, and the one path by which it changes anything."""

from typing import NamedTuple, TypeVar, cast

from bot.rules.refusal import Refusal
from bot.rules.values import Dice
from bot.store.batch import Statement
from bot.store.entries import Edit, Entry, edits_between
from bot.store.records import KINDS, Character, Encounter, Party, Record, TableSettings
from bot.store.store import Store

Kept = TypeVar("Kept", bound=Record)
_NO_SETTINGS = TableSettings()
_NO_PARTY = Party()


class Caller(NamedTuple):
    interaction: int
    member: int
    guild: int | None
    channel: int
    # The channel itself, or the parent of a thread or forum post.
    home: int
    manages_server: bool = False
    manages_channel: bool = False
    # The message that was pressed.
    message: int | None = None
    in_private: bool = False
    # For showing only: it is never stored.
    name: str = ""


class Stale(Refusal):
    """A press on a card that was drawn before its record last changed."""

    def __init__(
        self, why: str = "That tap was already applied, or the card was out of date. Nothing more was spent."
    ) -> None:
        super().__init__(why)


def default_table(caller: Caller) -> int:
    """A server's is negative because an old server shares its id with its first channel."""
    return -caller.guild if caller.guild else caller.member


def table_of(store: Store, caller: Caller) -> int:
    if caller.guild:
        settings = store.shelf(caller.home).records[TableSettings.KIND].get("")
        if isinstance(settings, TableSettings) and settings.open:
            return caller.home
    return default_table(caller)


class Transaction:
    """Changes gather here and reach the store together on `commit`, so a refusal changes nothing."""

    def __init__(
        self, store: Store, caller: Caller, dice: Dice, now: float, table: int | None = None
    ) -> None:
        self.store, self.caller, self.now = store, caller, now
        self.member = caller.member
        self._dice = dice
        self.move_to(table or table_of(store, caller))
        self.changes: dict[tuple[str, str], Record | None] = {}
        self._unlogged: set[tuple[str, str]] = set()
        # SQL that erases data. It alone needs no log entry.
        self.statements: list[Statement] = []
        self._made: list[str] = []
        # What goes into the log entry.
        self.told: list[tuple[str, str]] = []
        self.about: dict[str, str] = {}
        self.thrown: list[tuple[int, int]] = []
        self.request = ""
        self.witness = 0
        self.undoes: tuple[int, ...] = ()
        self.final = False

    def elsewhere(self, table: int) -> "Transaction":
        return Transaction(self.store, self.caller, self._dice, self.now, table)

    def move_to(self, table: int) -> None:
        """Before any change is made."""
        self.table, self._shelf = table, self.store.shelf(table)
        self.number = self._shelf.last_entry + 1

    def randint(self, least: int, sides: int, /) -> int:
        """Throw a die, and record it."""
        face = self._dice.randint(least, sides)
        self.thrown.append((sides, face))
        return face

    def get(self, kind: type[Kept], key: str = "") -> Kept | None:
        place = (kind.KIND, key)
        return self.changes[place] if place in self.changes else self._stored(place)  # type: ignore[return-value]

    def _stored(self, place: tuple[str, str]) -> Record | None:
        if (resident := self._shelf.records.get(place[0])) is not None:
            return resident.get(place[1])
        slot = None if place[1] in self._made else self.store.fetch((self.table, *place))
        return slot.record if slot else None

    def all(self, kind: type[Kept]) -> list[Kept]:
        name = kind.KIND
        records = self._shelf.records[name] | {
            key: each for (at, key), each in self.changes.items() if at == name
        }
        return cast("list[Kept]", list(filter(None, records.values())))

    @property
    def settings(self) -> TableSettings:
        return self.get(TableSettings) or _NO_SETTINGS

    @property
    def party(self) -> Party:
        return self.get(Party) or _NO_PARTY

    @property
    def encounter(self) -> Encounter | None:
        return self.get(Encounter)

    @property
    def narrator(self) -> bool:
        if not self.caller.guild or self.member in self.settings.narrators:
            return True
        return self.caller.manages_server and self.table == default_table(self.caller)

    def require_narrator(self, doing: str) -> None:
        if not self.narrator:
            raise Refusal(f"Only a narrator of this table can {doing}. /table narrator says who they are.")

    def revision(self, record: Record) -> str:
        """The record's revision, for a button to carry."""
        place = (record.KIND, record.id)
        if place in self.changes:
            return f"{self.caller.interaction:x}"
        if record.RESIDENT:
            return f"{self._shelf.stamps.get(place, (0, 0))[0]:x}"
        slot = self.store.fetch((self.table, *place))
        return f"{slot.revision if slot else 0:x}"

    def expect(self, record: Record, revision: str) -> None:
        if self.revision(record) != revision:
            raise Stale

    def new_id(self) -> str:
        """Unique across tables, and sorts by age."""
        self._made.append(f"{self.caller.interaction:016x}{len(self._made):02x}")
        return self._made[-1]

    def put(self, record: Kept, logged: bool = True) -> Kept:
        self.changes[record.KIND, record.id] = record
        if not logged:
            self._unlogged.add((record.KIND, record.id))
        return record

    def remove(self, record: Record) -> None:
        self.changes[record.KIND, record.id] = None

    def tell(self, text: str, *about: Character, cover: str = "") -> None:
        """Add a line to the log entry. With a cover, only narrators and the witness read the line itself."""
        self.told.append((text, cover))
        for character in about:
            self.about[character.id] = character.name

    def mark(self) -> tuple[dict[tuple[str, str], Record | None], int, int]:
        return dict(self.changes), len(self.told), len(self.thrown)

    def rewind(self, mark: tuple[dict[tuple[str, str], Record | None], int, int]) -> None:
        self.changes = mark[0]
        del self.told[mark[1] :], self.thrown[mark[2] :]

    def commit(self) -> Entry | None:
        """Hand the changes to the store. They are not durable until `Store.durable` says so."""
        if not (self.changes or self.told or self.statements):
            return None
        entry = self._entry()
        visitor = (self.member, self.caller.guild)
        self.store.submit(self.table, self.caller.interaction, self.changes, entry, visitor)
        if self.statements:
            self.store.run(self.statements)
        return entry

    def _entry(self) -> Entry | None:
        edits: list[Edit] = []
        about = dict(self.about)
        for place, record in self.changes.items():
            if KINDS[place[0]].LOGGED and place not in self._unlogged:
                found = edits_between(*place, self._stored(place), record)
                edits += found
                if found and isinstance(record, Character):
                    about[record.id] = record.name
        if not self.told:
            if edits and not self.statements:
                raise RuntimeError(f"a change to {edits[0].kind} has no line for the log")
            return None
        covered = any(cover for _, cover in self.told)
        return Entry(
            number=self.number,
            at=self.now,
            member=self.member,
            channel=self.caller.channel,
            message=self.caller.message,
            characters=about,
            text="\n".join([text for text, _ in self.told]),
            cover="\n".join([cover or text for text, cover in self.told]) if covered else "",
            witness=self.witness,
            dice=tuple(self.thrown),
            request=self.request,
            edits=() if self.final else tuple(edits),
            undoes=self.undoes,
            final=self.final,
        )
