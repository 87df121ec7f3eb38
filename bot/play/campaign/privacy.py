"""A member's own data, at every table: downloading it and erasing it."""

from pathlib import Path
from typing import Any

import orjson

from bot.play.campaign import tables
from bot.play.characters import cast as characters
from bot.play.scenes import encounters
from bot.play.transaction import Transaction
from bot.rules.export import VERSION
from bot.store import retention
from bot.store.records import Character, Draft, Question, Seat


def _own(tx: Transaction) -> list[Character]:
    return [each for each in tx.all(Character) if each.owner == tx.member]


def holdings(tx: Transaction) -> list[dict[str, Any]]:
    found = []
    for table, guild in retention.tables_of(tx.store, tx.member).items():
        there = tx.elsewhere(table)
        draft = there.get(Draft, str(tx.member))
        files = [
            {"waystone": VERSION, "character": characters.profile_of(each).model_dump()}
            for each in _own(there)
        ]
        found.append(
            {
                "table": table,
                "server": guild,
                "appointed_narrator": tx.member in there.settings.narrators,
                "characters": files,
                "draft": draft and draft.model_dump(),
                "questions": [each.model_dump() for each in there.all(Question) if each.member == tx.member],
            }
        )
    return found


def download(path: Path, member: int, held: list[dict[str, Any]]) -> bytes:
    """Runs in the worker process. Hidden rolls read as they would to a player."""
    for table in held:
        table["log"] = [
            {"number": entry.number, "time": entry.at, "text": entry.told(member, narrator=False)}
            for entry in retention.entries_by(path, table["table"], member)
        ]
    return orjson.dumps({"member": member, "tables": held}, option=orjson.OPT_INDENT_2)


def erase(tx: Transaction) -> int:
    """Every table's erasure joins one commit. Returns how many characters went."""
    others = [tx.elsewhere(table) for table in retention.tables_of(tx.store, tx.member) if table != tx.table]
    count = sum(len(_own(there)) for there in (tx, *others))
    for there in (tx, *others):
        # A DM's table is the member's alone, and is known by their id.
        (tables.wipe if there.table == tx.member else _leave)(there)
    for there in others:
        there.commit()
    return count


def _leave(tx: Transaction) -> None:
    member, own = tx.member, _own(tx)
    for character in own:
        encounters.withdraw(tx, character.id)
    asked = [each for each in tx.all(Question) if each.member == member]
    for record in filter(None, [*own, *asked, tx.get(Seat, str(member)), tx.get(Draft, str(member))]):
        tx.remove(record)
    if member in (settings := tx.settings).narrators:
        tx.put(settings.but(narrators=[each for each in settings.narrators if each != member]))
    if member in (party := tx.party).players:
        tx.put(party.but(players=[each for each in party.players if each != member]))
    tx.statements.extend(retention.erase_member(tx.table, member, [each.id for each in own]))
