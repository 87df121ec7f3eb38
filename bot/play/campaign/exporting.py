"""Writing a table's file, a piece at a time, in the worker process."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Any

from bot.play.campaign.table_file import (
    LISTS,
    MOST_BYTES,
    MOST_ENTRIES,
    MOST_ENTRY_BYTES,
    MOST_LOG_BYTES,
    MOST_UNPACKED,
    VERSION,
    FileEntry,
    Head,
    Rules,
    Shared,
    contents_of,
    fields_for,
)
from bot.play.characters import files
from bot.rules.values import Value
from bot.store import importing, log
from bot.store.erasure import mark_of
from bot.store.events import AnyEvent, Noted, Said
from bot.store.importing import Packer, Piece
from bot.store.records import Character, Note, Party, Prep, Speaker, TableSettings
from bot.views.story import Contents, Part

_KINDS = [each.KIND for each in (TableSettings, Party, Character, Prep, Speaker, Note)]
_COMMA = importing.piece(b",\n")


def _signed(event: AnyEvent, member: int) -> AnyEvent:
    """A post's words go without the post, so they can no longer change."""
    if not isinstance(event, Said | Noted):
        return event
    event = event.but(author=mark_of(member)) if member and event.text else event
    return event.but(speech="") if isinstance(event, Said) else event


def _log(path: Path, table: int, before: int, open_places: Collection[int]) -> Iterator[bytes]:
    """Newest first. An undo is a mark on what it took back, and the table's own openings are left out."""
    with closing(log.Reader(path, table)) as reader:
        for entry in reader.backwards(before):
            if not (entry.personal or entry.events[0].kind in ("undone", "table")):
                marks: dict[str, Any] = {
                    "clock": entry.clock,
                    "by_narrator": entry.needs == "narrating",
                    "undone": entry.undone,
                    "hidden": entry.place not in open_places,
                }
                events = tuple(_signed(each, entry.member) for each in entry.events)
                each = FileEntry(at=entry.at, characters=entry.characters, events=events, **marks)
                yield each.as_json(exclude={name for name, mark in marks.items() if not mark})


def _newest(rows: Iterator[bytes]) -> tuple[list[Piece], bool]:
    """As many as a table may bring, oldest first, and whether any are left out."""
    packer, room, count, cut = Packer(backwards=True), MOST_LOG_BYTES, 0, False
    for row in rows:
        if len(row) > MOST_ENTRY_BYTES:
            cut = True
        elif (count := count + 1) > MOST_ENTRIES or (room := room - len(row)) < 0:
            return packer.pieces(), True
        else:
            packer.add(row)
    return packer.pieces(), cut


def _table(path: Path, table: int, before: int) -> tuple[Head, list[str], dict[str, list[Piece]]]:
    """Open to all are the table's own channel, and the places where every player has played."""
    packers: dict[str, Packer] = defaultdict(Packer)

    def add(name: str, record: Value, **changes: Any) -> None:
        kind = LISTS[name][0]
        packers[name].add(kind(**fields_for(record, kind) | changes).as_json(indent=1))

    members, players, notes, settings, party = set(), [], [], TableSettings(), Party()
    for one in importing.records(path, table, _KINDS):
        match one:
            case Character(deleted=False, extra=False):
                claim = mark_of(one.keeper, one.id) if one.keeper else one.claim
                add("characters", files.whole(one), id=one.id, claim=claim, known=not one.unknown)
                members.add(one.owner)
                players += [one.name] * bool(claim)
            case Prep() | Speaker():
                add("prep" if isinstance(one, Prep) else "speakers", one)
            case Note() if one.readers != "author":
                notes.append(one)
            case TableSettings():
                settings = one
            case Party():
                party = one
    places = {0, table, *importing.shared_places(path, table, members - {0})}
    for note in notes:
        hidden = note.readers != "table" or note.place not in places
        add("notes", note, hidden=hidden, author=mark_of(note.owner) if note.owner else note.author)
    entries, cut = _newest(_log(path, table, before, places))
    head = Head(
        waystone_table=VERSION,
        name=settings.name,
        rules=Rules(**fields_for(settings, Rules)),
        party=Shared.from_fields(
            fields_for(party, Shared) | {"players": len(party.players) + party.left_behind}
        ),
        log_is_cut=cut,
    )
    return head, players, {name: packers[name].pieces() for name in LISTS} | {"log": entries}


def _parts(head: Head, lists: dict[str, list[Piece]]) -> list[dict[str, list[Piece]]]:
    parts: list[dict[str, list[Piece]]] = [defaultdict(list)]
    # For the head, and what stands around each list.
    size = unpacked = spare = len(head.as_json(indent=1)) + 1000
    for name, pieces in lists.items():
        for each in pieces:
            more, longer = len(each.content) + len(_COMMA.content), each.size + _COMMA.size
            if size + more > MOST_BYTES or unpacked + longer > MOST_UNPACKED:
                parts.append(defaultdict(list))
                size = unpacked = spare
            parts[-1][name].append(each)
            size, unpacked = size + more, unpacked + longer
    return parts


def write(path: Path, table: int, before: int, export: int, number: int) -> tuple[bytes, Contents, Part]:
    """That part of that export, or the first of a new one if the table is no longer the same."""
    head, players, lists = _table(path, table, before)
    parts, digest = _parts(head, lists), zlib.crc32(head.as_json())
    for each in chain(*lists.values()):
        digest = zlib.crc32(each.content, digest)
    part = Part(number if export == digest and 0 < number <= len(parts) else 1, len(parts), digest)
    head = head.but(part=part._asdict()) if part.of > 1 else head
    pieces = [importing.piece(head.as_json(indent=1, exclude=None if head.part else {"part"})[:-2])]
    for name in LISTS:
        pieces.append(importing.piece(f',\n "{name}": [\n'.encode()))
        pieces += [each for rows in parts[part.number - 1][name] for each in (_COMMA, rows)][1:]
        pieces.append(importing.piece(b"\n]" + b"}\n" * (name == "log")))
    # Gzipped pieces, one after another, are one gzipped file.
    content = b"".join(each.content for each in pieces)
    content = gzip.decompress(content) if sum(each.size for each in pieces) <= MOST_BYTES else content
    counts = {name: sum(each.rows for each in lists[name]) for name in LISTS}
    return content, contents_of(head, players, counts), part
