"""The adversaries and line-ups that a table's narrators have saved."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.play.transaction import Transaction
from bot.rules.things import held, stem
from bot.rules.values import GameTag
from bot.store.records import Prep

MOST_SAVED = 100


def saved(tx: Transaction, what: str) -> list[Prep]:
    """Oldest first."""
    return sorted((each for each in tx.all(Prep) if each.what == what), key=lambda each: each.id)


def named(tx: Transaction, what: str, name: str, game: GameTag | None = None) -> Prep | None:
    return held((each for each in saved(tx, what) if game in (None, each.game)), name)


def mentioning(tx: Transaction, adversaries: list[Prep]) -> Iterator[tuple[Prep, list[Prep]]]:
    """Each, with the line-ups that have its name in them."""
    if not adversaries:
        return
    fights = [(each, stem(each.text)) for each in saved(tx, "fight")]
    for each in adversaries:
        name = stem(each.name)
        yield each, [fight for fight, text in fights if fight.game == each.game and name in text]


def make_room(tx: Transaction, what: str) -> bool:
    """A full list gives up the oldest that was only typed in a fight, and that no line-up names."""
    if len(full := saved(tx, what)) < MOST_SAVED:
        return True
    typed = mentioning(tx, [each for each in full if each.typed])
    if spare := next((each for each, fights in typed if not fights), None):
        tx.remove(spare)
    return bool(spare)


@dataclass
class TableBestiary:
    tx: Transaction
    game: GameTag

    def find(self, name: str, /) -> tuple[str, str] | None:
        found = named(self.tx, "adversary", name, self.game)
        return (found.name, found.text) if found else None

    def names(self) -> list[str]:
        return [each.name for each in saved(self.tx, "adversary") if each.game == self.game]

    def remember(self, name: str, stats: str, /) -> None:
        if make_room(tx := self.tx, "adversary"):
            text = stats.strip(" ,")
            tx.put(Prep(id=tx.new_id(), what="adversary", game=self.game, name=name, text=text, typed=True))
