"""Buying an advancement in either game."""

import re

from bot.play.characters import journal
from bot.play.characters.cast import chosen, with_sheet
from bot.play.transaction import Transaction
from bot.rules.drifter import advance as drifter
from bot.rules.journey import advance as journey
from bot.rules.refusal import Refusal
from bot.rules.steps import Offer
from bot.rules.typed import fold
from bot.store.records import Character

_WRITTEN = re.compile(rf"\s*({'|'.join(drifter.WRITTEN)})\b[\s:,]*(.*)", re.IGNORECASE | re.DOTALL)


def offers(tx: Transaction, character: Character) -> list[Offer]:
    sheet = character.sheet
    if sheet.game == "drifter":
        return drifter.offers(sheet, tx.settings.drifter)
    return journey.offers(sheet, tx.settings.journey)


def purse(character: Character) -> str:
    sheet = character.sheet
    return drifter.money(sheet.pieces) if sheet.game == "drifter" else f"XP {sheet.xp}"


def price(character: Character, offer: Offer) -> str:
    return f"{offer.price} {'bits' if character.sheet.game == 'drifter' else 'XP'}"


def buy(tx: Transaction, character: Character, text: str, note: str = "") -> Character:
    sheet, name = character.sheet, ""
    if sheet.game == "journey":
        sheet, bought = journey.buy(sheet, text, tx.settings.journey)
    else:
        if written := _WRITTEN.fullmatch(text):
            text, name = written.groups()
        sheet, bought = drifter.buy(sheet, text, tx.settings.drifter)
        if bought.what in drifter.WRITTEN and not name:
            raise Refusal(f"Name it, as in “{bought.what} Second Wind”.")
        if name and any(fold(talent.name) == fold(name) for talent in character.journal.talents):
            raise Refusal(f"{character.name} already has that talent. Pick another name.")
    character = with_sheet(tx, character, sheet)
    tx.tell(
        f"{character.name} advances: {bought.label} for {price(character, bought)}, leaving "
        f"{purse(character)}.",
        character,
        cover="" if character.owner else f"{character.name} advances.",
    )
    return journal.set_talent(tx, character, name, note, bought.what == "path") if name else character


def meant(tx: Transaction, name: str, text: str) -> str:
    """Discord sometimes sends an autocomplete choice's label in place of its value."""
    labelled = offers(tx, chosen(tx, name)) if " → " in text or " · " in text else []
    return next((offer.what for offer in labelled if text.startswith(f"{offer.label} · ")), text)
