"""Buying an advancement in either game."""

from bot.play.characters import sheets
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
from bot.rules.steps import Offer
from bot.store.events import Advanced
from bot.store.records import Character


def offers(tx: Transaction, character: Character) -> list[Offer]:
    tag = character.sheet.game
    return game_of(tag).offers(character.sheet, tx.settings.house(tag))


def buy(tx: Transaction, character: Character, text: str, note: str = "") -> Character:
    return game_of(character.sheet.game).buy(tx, character, text, note)


def advance(
    tx: Transaction, character: Character, sheet: Sheet, bought: Offer, left: int, own: int = 0
) -> Character:
    """Store a purchase that a game has made."""
    event = Advanced(
        name=character.name, bought=bought.label, price=bought.price, game=sheet.game, left=left, own=own
    )
    tx.record(event if character.owner else event.but(seen="in outline"), character)
    return sheets.save(tx, character, sheet)


def meant(tx: Transaction, character: Character, text: str) -> str:
    """Discord sometimes sends an autocomplete choice's label in place of its value."""
    labelled = offers(tx, character) if " → " in text or " · " in text else []
    return next((offer.what for offer in labelled if text.startswith(f"{offer.label} · ")), text)
