"""One interaction's view of its table, and the one path by which it changes anything."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from bot.rules.refusal import Refusal
from bot.rules.values import Dice, GameTag
from bot.store.batch import Statement
from bot.store.entries import Edit, Entry, Right, edits_between
from bot.store.events import AnyEvent
from bot.store.records import (
    KINDS,
    Cast,
    Character,
    Encounter,
    Link,
    Party,
    Record,
    Spot,
    TableSettings,
    Wait,
)
from bot.store.store import Store

Changes = dict[tuple[str, str], Record | None]
_NO_SETTINGS = TableSettings()
_NO_PARTY = Party()
_NO_ENTRY = Entry(number=0, at=0, member=0, channel=0, events=())


class Caller(NamedTuple):
    interaction: int
    member: int
    guild: int | None
    channel: int
    # The channel itself, or the parent of a thread or forum post.
    home: int
    # Whose readers can read the channel: a private thread's own, and otherwise its home's.
    place: int
    manages_server: bool = False
    manages_channel: bool = False
    # The message that was pressed.
    message: int | None = None
    in_private: bool = False
    # For showing only: it is never stored.
    name: str = ""
    # The permissions that the bot needs here, to post other than by replying, and has not got.
    lacking: tuple[str, ...] = ()
    # The other places that the member is known to be able to read. It is slow, so it is asked for if needed.
    readable: Callable[[], Collection[int]] = tuple
    # Whether the bot is here only as an app that a member carries with them. Then `guild` is None.
    guest: bool = False


class Stale(Refusal):
    """A press on a card that was drawn before its record last changed."""

    def __init__(
        self, why: str = "That tap was already applied, or the card was out of date. Nothing more was spent."
    ) -> None:
        super().__init__(why)


class _LowestDice:
    def randint(self, least: int, _: int, /) -> int:
        return least


class _Among:
    """A plain class, since `contextmanager` costs a roll several times as much."""

    def __init__(self, tx: Transaction, cast: str) -> None:
        self._tx, self._cast = tx, cast

    def __enter__(self) -> None:
        self._tx.cast, self._cast = self._cast, self._tx.cast

    def __exit__(self, *_: object) -> None:
        self._tx.cast = self._cast


def default_table(caller: Caller) -> int:
    """A server's is negative because an old server shares its id with its first channel."""
    return -caller.guild if caller.guild else caller.member


def _open_settings(store: Store, table: int) -> TableSettings | None:
    settings = store.table(table).records[TableSettings.KIND].get("")
    return settings if isinstance(settings, TableSettings) and settings.open else None


def table_of(store: Store, caller: Caller) -> int:
    if caller.guild:
        if _open_settings(store, caller.home):
            return caller.home
        link = store.table(caller.home).records[Link.KIND].get("")
        if (
            isinstance(link, Link)
            and (found := _open_settings(store, link.table))
            and caller.home in found.linked
        ):
            return link.table
    return default_table(caller)


class Transaction:
    """Changes gather here and reach the store together on `commit`, so a refusal changes nothing."""

    def __init__(
        self, store: Store, caller: Caller, dice: Dice, now: float, table: int | None = None
    ) -> None:
        self.store, self.caller, self.now = store, caller, now
        self.member, self.place = caller.member, caller.place
        self._dice = dice
        # Includes the kind of every record in `changes`.
        self._kinds: set[str] = set()
        self.move_to(table or table_of(store, caller))
        # What the changes replaced, once they are committed.
        self.replaced: Changes = {}
        self._unlogged: frozenset[tuple[str, str]] = frozenset()
        self.made: tuple[str, ...] = ()
        # Work that holds until the next change.
        self.memo: dict[object, Any] = {}
        # How many bytes an import adds.
        self.bulk_bytes = 0
        # SQL that erases or imports data. It alone needs no log entry.
        self.bulk: list[Statement] = []
        # Other members whose ids it stores.
        self.named: tuple[int, ...] = ()
        # What goes into the log entry.
        self.events: list[AnyEvent] = []
        self.about: dict[str, str] = {}
        self.thrown: list[tuple[int, int]] = []
        self.request = ""
        self.witness = 0
        self.needs: Right = ""
        self.undoes: tuple[int, ...] = ()
        self.final = False
        # Where the move has passed to narrators who are not there.
        self.summons: Wait | None = None

    def elsewhere(self, table: int) -> Transaction:
        return Transaction(self.store, self.caller, self._dice, self.now, table)

    def move_to(self, table: int) -> None:
        """Before any logged change is made. A question that was just answered stays behind, unused."""
        self.changes: Changes = {}
        self.table, self._cached = table, self.store.table(table)
        self.number = self._cached.last_entry + 1
        # The cast whose party and encounter are meant: the place's, until a character of another is chosen.
        self.cast = self.cast_at(self.caller.channel)

    def cast_at(self, channel: int) -> str:
        return str(channel) if str(channel) in self._cached.records[Cast.KIND] else ""

    def among(self, cast: str) -> _Among:
        return _Among(self, cast)

    @property
    def spot(self) -> Spot:
        caller = self.caller
        return Spot(guild=caller.guild or 0, channel=caller.channel, home=caller.home, place=caller.place)

    @property
    def narrated(self) -> float:
        return self._cached.narrated

    def note_narrator(self) -> None:
        self._cached.narrated = self.now

    def rehearsal(self) -> Transaction:
        """A copy for finding out what a use case would do. It is never committed, and throws no real die."""
        other = Transaction.__new__(Transaction)
        other.__dict__ = self.__dict__.copy()
        other.changes, other.events, other.about, other.thrown = dict(self.changes), [], {}, []
        other._dice = _LowestDice()
        return other

    def randint(self, least: int, sides: int, /) -> int:
        """Throw a die, and record it."""
        face = self._dice.randint(least, sides)
        self.thrown.append((sides, face))
        return face

    def get[Kept: Record](self, kind: type[Kept], key: str = "") -> Kept | None:
        name = kind.KIND
        if name in self._kinds and (name, key) in self.changes:
            return self.changes[name, key]  # type: ignore[return-value]
        if kind.RESIDENT:
            return self._cached.records[name].get(key)  # type: ignore[return-value]
        return self._fetched(name, key)  # type: ignore[return-value]

    def _fetched(self, kind: str, key: str) -> Record | None:
        slot = self.store.fetch((self.table, kind, key)) if key and key not in self.made else None
        return slot.record if slot else None

    def all[Kept: Record](self, kind: type[Kept]) -> list[Kept]:
        name = kind.KIND
        if name not in self._kinds:
            return list(self._cached.records[name].values())  # type: ignore[arg-type]
        records = self._cached.records[name] | {
            key: each for (at, key), each in self.changes.items() if at == name
        }
        return list(filter(None, records.values()))  # type: ignore[arg-type]

    @property
    def settings(self) -> TableSettings:
        return self.get(TableSettings) or _NO_SETTINGS

    @property
    def party(self) -> Party:
        return self.get(Party) or _NO_PARTY

    @property
    def camp(self) -> Party | Cast:
        """What holds this cast's Safe Respite."""
        return self.get(Cast, self.cast) or self.party

    @property
    def encounter(self) -> Encounter | None:
        return self.encounter_of(self.cast)

    def encounter_of(self, cast: str) -> Encounter | None:
        """It plays on without a fighter whose record cannot be read."""
        if not (self._cached.records[Encounter.KIND] or Encounter.KIND in self._kinds):
            return None
        encounter = next((each for each in self.all(Encounter) if each.cast == cast), None)
        for _, key in self._cached.unreadable:
            if encounter and key in encounter.state.fighters:
                encounter = encounter.but(state=encounter.state.without(key))
        return encounter

    @property
    def narrator(self) -> bool:
        if not self.caller.guild or self.member in self.settings.narrators:
            return True
        return self.caller.manages_server and self.table == default_table(self.caller)

    def require_narrator(self, doing: str) -> None:
        if not self.narrator:
            raise Refusal(f"Only a narrator of this table can {doing}. /table narrator lists them.")
        self.needs = "narrating"

    def changed_by(self, record: Record) -> int:
        """The interaction that last wrote it. Their ids rise with time."""
        place = (record.KIND, record.id)
        if place in self.changes:
            return self.caller.interaction
        if record.RESIDENT:
            return self._cached.versions.get(place, (0, 0))[0]
        slot = self.store.fetch((self.table, *place))
        return slot.revision if slot else 0

    def revision(self, record: Record) -> str:
        """For a button to carry."""
        return f"{self.changed_by(record):x}"

    def expect(self, record: Record, revision: str) -> None:
        if self.revision(record) != revision:
            raise Stale

    def new_id(self) -> str:
        """Unique across tables, and sorts by age."""
        self.made += (f"{self.caller.interaction:016x}{len(self.made):02x}",)
        return self.made[-1]

    def put[Kept: Record](self, record: Kept, *, logged: bool = True) -> Kept:
        kind = record.KIND
        self.changes[kind, record.id], self.memo = record, {}
        self._kinds.add(kind)
        if not logged:
            self._unlogged |= {(kind, record.id)}
        return record

    def remove(self, record: Record) -> None:
        self.changes[record.KIND, record.id], self.memo = None, {}
        self._kinds.add(record.KIND)

    def record(self, event: AnyEvent, *about: Character) -> None:
        """Add an event to the log entry. One about a character whom the players do not know is not theirs."""
        for character in about:
            self.about[character.id] = "" if character.unknown else character.name
            if character.unknown:
                event = event.but(seen="not at all")
        self.events.append(event)

    def mark(self) -> tuple[Changes, dict[str, str], int, int]:
        return dict(self.changes), dict(self.about), len(self.events), len(self.thrown)

    def rewind(self, mark: tuple[Changes, dict[str, str], int, int]) -> None:
        self.changes, self.about, self.memo = mark[0], mark[1], {}
        del self.events[mark[2] :], self.thrown[mark[3] :]

    def commit(self, charge: Callable[[int], None] | None = None) -> Entry | None:
        """Hand the changes to the store. They are not durable until `Store.durable` says so."""
        if not (self.changes or self.events or self.bulk):
            return None
        resident = self._cached.records
        self.replaced = {
            (kind, key): resident[kind].get(key) if kind in resident else self._fetched(kind, key)
            for kind, key in self.changes
        }
        entry = self._entry()
        visitors = dict.fromkeys((self.member, *self.named), self.caller.guild)
        if charge and self.bulk_bytes:
            charge(self.bulk_bytes)
        # No quota stops an erasure, or an import that has begun.
        charge = None if self.bulk or self.bulk_bytes else charge
        self.store.submit(self.table, self.caller.interaction, self.changes, entry, visitors, charge)
        if self.bulk:
            self.store.run(self.bulk, erased=self.table)
        return entry

    def _clock(self) -> tuple[GameTag, int] | None:
        encounter = self.encounter
        if encounter is None or encounter.spot.place != self.place:
            return None
        return encounter.state.game, encounter.state.moment[0] or 0

    def _entry(self) -> Entry | None:
        if self.bulk:
            return None
        edits: list[Edit] = []
        about = dict(self.about)
        for place, record in self.changes.items():
            if KINDS[place[0]].LOGGED and place not in self._unlogged:
                found = edits_between(*place, self.replaced[place], record)
                edits += found
                if found and isinstance(record, Character):
                    about[record.id] = "" if record.unknown else record.name
        if not self.events:
            if edits:
                raise RuntimeError(f"a change to {edits[0].kind} has no event for the log")
            return None
        # Each part has been validated, and doing so again would copy every edit.
        return _NO_ENTRY.unchecked(
            number=self.number,
            at=self.now,
            member=self.member,
            channel=self.caller.channel,
            place=self.place,
            message=self.caller.message,
            characters=about,
            events=tuple(self.events),
            witness=self.witness,
            needs=self.needs,
            dice=tuple(self.thrown),
            request=self.request,
            edits=() if self.final else tuple(edits),
            undoes=self.undoes,
            final=self.final,
            clock=self._clock(),
        )
