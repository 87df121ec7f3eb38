"""A member's own data, at every table: downloading it and erasing it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from bot.play.audience import Audience
from bot.play.campaign import history, tables
from bot.play.characters import files
from bot.play.scenes import encounters, waiting
from bot.play.transaction import Transaction
from bot.store import erasure, log
from bot.store.records import Character, Draft, Note, Question, Seat, TableSettings, Wait
from bot.views.log import Holding


@dataclass(frozen=True)
class Holdings:
    """Read from disk, in the worker process. Hidden rolls read as they would to a player."""

    path: Path
    member: int
    tables: Mapping[int, int | None]

    def __iter__(self) -> Iterator[Holding]:
        member, mark = self.member, erasure.mark_of(self.member)
        for table, guild in self.tables.items():
            records = list(erasure.naming(self.path, table, member))
            own = [each for each in records if isinstance(each, Character) and each.keeper == member]
            held = {
                "table": table,
                "server": guild,
                "appointed_narrator": any(
                    isinstance(each, TableSettings) and member in each.narrators for each in records
                ),
                "characters": [files.contents(files.whole(each)).as_fields() for each in own],
                "draft": next((each.as_fields() for each in records if isinstance(each, Draft)), None),
                "notes": [
                    each.as_fields(include={"text", "readers", "at", "open"})
                    for each in records
                    if isinstance(each, Note) and (each.owner == member or each.author == mark)
                ],
                "questions": [
                    each.as_fields()
                    for each in records
                    if isinstance(each, Question) and each.member == member
                ],
            }
            audience = Audience((), member, own={each.id for each in own})
            yield Holding(held, history.lines(log.made_by(self.path, table, member, mark), audience, guild))


def own_characters(tx: Transaction) -> list[Character]:
    return [each for each in tx.all(Character) if each.keeper == tx.member]


def erasing(tx: Transaction) -> erasure.Erasure:
    """A DM's table is the member's alone, and is known by their id."""
    if tx.table == tx.member:
        return erasure.of_table(tx.table)
    return erasure.of_member(tx.table, tx.member, [each.id for each in own_characters(tx)])


def leave(tx: Transaction, reached: erasure.Reached) -> None:
    """The last step at one table, once its history has been swept that far."""
    if tx.table == tx.member:
        return tables.wipe(tx, reached)
    member, own = tx.member, own_characters(tx)
    tx.bulk = erasing(tx)(reached, erasure.END)
    for character in own:
        with tx.among(character.cast):
            if (encounter := tx.encounter) and character.id in encounter.state.fighters:
                encounters.withdraw(tx, character.id)
    for each in tx.all(Character):
        if each.loan and each.owner == member:
            tx.put(each.but(owner=each.keeper, journal=files.whole(each).journal, loan=None, open_roll=""))
        elif each.offer and each.offer.member == member:
            tx.put(each.but(offer=None))
    for wait in tx.all(Wait):
        if wait.narrator == member:
            tx.put(wait.but(narrator=0))
    asked = [each for each in tx.all(Question) if each.member == member]
    for record in filter(None, [*own, *asked, tx.get(Seat, str(member)), tx.get(Draft, str(member))]):
        tx.remove(record)
    if member in (settings := tx.settings).narrators:
        tx.put(settings.but(narrators=[each for each in settings.narrators if each != member]))
    if member in (party := tx.party).players:
        players = [each for each in party.players if each != member]
        tx.put(party.but(players=players, left_behind=party.left_behind + 1))
    waiting.keep(tx)
    return None
