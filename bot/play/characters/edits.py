"""Hand edits: absolute stats, and the table's Intervention Points."""

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.values import MOST_COUNT
from bot.store.events import PointsChanged
from bot.store.records import Character


def set_stats(tx: Transaction, character: Character, text: str) -> None:
    cast.require_editing(tx)
    tag = character.sheet.game
    sheet = game_of(tag).edit(character.sheet, text, tx.settings.house(tag))
    sheets.change(tx, character, sheets.checked(tx.settings, sheet, character.sheet))
    game_of(tag).after_edit(tx, character, sheet)


def award_points(tx: Transaction, amount: int) -> None:
    tx.require_narrator("award or take Intervention Points")
    before = tx.party.points
    move_points(tx, amount)
    tx.record(PointsChanged(before=before, after=tx.party.points))


def check_points(tx: Transaction, needed: int) -> None:
    if tx.party.points < needed:
        raise Refusal(
            f"The table has {tx.party.points} Intervention Points, which is too few. "
            "Keeping a natural 1 or 20, or lowering an outcome, earns one."
        )


def move_points(tx: Transaction, amount: int) -> None:
    check_points(tx, -amount)
    tx.put(tx.party.but(points=min(tx.party.points + amount, MOST_COUNT)))
