"""The adversaries and line-ups that a table's narrators have saved."""

from dataclasses import dataclass

from bot.play.transaction import Transaction
from bot.rules.things import stem
from bot.rules.values import GameTag
from bot.store.records import Prep

MOST_SAVED = 100


def saved(tx: Transaction, what: str) -> list[Prep]:
    """Oldest first."""
    return sorted((each for each in tx.all(Prep) if each.what == what), key=lambda each: each.id)


def named(tx: Transaction, what: str, name: str, game: GameTag | None = None) -> Prep | None:
    return next(
        (each for each in saved(tx, what) if stem(each.name) == stem(name) and game in (None, each.game)),
        None,
    )


@dataclass
class TableBestiary:
    tx: Transaction
    game: GameTag

    def find(self, name: str, /) -> tuple[str, str] | None:
        found = named(self.tx, "adversary", name, self.game)
        return (found.name, found.text) if found else None

    def remember(self, name: str, stats: str, /) -> None:
        """In a full bestiary it takes the place of the oldest that was not saved on purpose."""
        tx, held = self.tx, saved(self.tx, "adversary")
        if len(held) >= MOST_SAVED:
            if not (oldest := next((each for each in held if each.typed), None)):
                return
            tx.remove(oldest)
        tx.put(
            Prep(
                id=tx.new_id(),
                what="adversary",
                game=self.game,
                name=name,
                text=stats.strip(" ,"),
                typed=True,
            )
        )
