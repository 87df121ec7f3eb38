"""`/note`. The entries of a player's private note are theirs alone."""

from itertools import islice

from bot.play.audience import Audience, reading_log, the_caller
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.typed import printable
from bot.store import notes
from bot.store.events import Noted
from bot.store.records import Note
from bot.views.story import JournalView

MOST_PER_MEMBER = 500
MOST_PER_TABLE = 2000
PAGE = 8
_LOOKED_AT = 200


def _put(tx: Transaction, note: Note, what: str) -> None:
    tx.place = note.place
    if note.readers == "author":
        tx.place = tx.witness = tx.member
    seen = "whole" if note.readers == "table" else "not at all"
    text = note.text if what == "written" else ""
    tx.record(Noted.from_fields({"what": what, "note": note.id, "text": text, "seen": seen}))
    tx.put(note)
    if what == "removed":
        tx.remove(note)


def check_room(tx: Transaction, owner: int) -> None:
    own, everyones = notes.counts(tx.store, tx.table, owner)
    if (owner and own >= MOST_PER_MEMBER) or everyones >= MOST_PER_TABLE:
        raise Refusal(
            f"A journal holds {MOST_PER_TABLE:,} notes, and {MOST_PER_MEMBER} of each member's. Remove "
            "some from /note."
        )


def write(tx: Transaction, text: str, *, private: bool, stays_open: bool) -> Note:
    check_room(tx, tx.member)
    readers = "table" if not private else "narrators" if tx.narrator else "author"
    fields = {
        "id": tx.new_id(),
        "owner": tx.member,
        "readers": readers,
        "text": printable(text),
        "at": tx.now,
    }
    note = Note.from_fields(fields | {"place": tx.place, "open": stays_open})
    _put(tx, note, "written")
    return note


def _reads(audience: Audience, note: Note) -> bool:
    if note.readers == "table":
        return note.owner == audience.member != 0 or audience.can_read(note.place)
    return audience.narrator if note.readers == "narrators" else note.owner == audience.member


def change(tx: Transaction, key: str, *, remove: bool) -> None:
    """Whoever can read an open note can tick it off."""
    note = tx.get(Note, key)
    if note is None or not _reads(reading_log(tx, the_caller(tx)), note):
        raise Refusal("That note is gone. See /note.")
    if remove and note.owner != tx.member:
        tx.require_narrator("remove another member's note")
    if remove or note.open:
        _put(tx, note.but(open=False), "removed" if remove else "ticked off")


def readable(tx: Transaction, audience: Audience, before: str = "2") -> list[Note]:
    """The open ones, and then the newest."""
    keys = notes.newest(
        tx.store, tx.table, audience.member, narrator=audience.narrator, before=before, most=_LOOKED_AT
    )
    found = (tx.get(Note, key) for key in keys)
    return list(islice((each for each in found if each and _reads(audience, each)), 3 * PAGE))


def journal(tx: Transaction, before: str) -> JournalView:
    found = readable(tx, reading_log(tx, the_caller(tx)), before or "2")
    shown = found[:PAGE]
    return JournalView(
        shown, {each.id for each in shown if tx.narrator or each.owner == tx.member}, len(found) > PAGE
    )
