"""A player who is not there: marking their character away, and handing a character to another member."""

from bot.play.characters import cast, keeping
from bot.play.games import game_of
from bot.play.rolls import settling
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store.records import Character, Handover, Loan, Seat


def toggle_away(tx: Transaction, character: Character) -> None:
    if not character.owner:
        raise Refusal(
            f"{character.name} is narrator-run, so calls and new encounters leave them out already."
        )
    keeping.record(tx, "back" if character.away else "away", tx.put(character.but(away=not character.away)))


def offer(tx: Transaction, character: Character, member: int, *, lend: bool) -> Character:
    """A narrator can only lend what is not theirs, so that its player can come back to it."""
    cast.require_editing(tx)
    if character.loan:
        raise Refusal(f"{character.name} is lent already. End that loan first, from /character list.")
    if member == character.owner or character.extra:
        raise Refusal(
            f"{character.name} is that member's already."
            if character.owner
            else f"{character.name} lasts only for this encounter."
        )
    offered = Handover(member=member, lend=lend or character.owner != tx.member)
    character = tx.put(character.but(offer=offered, known=not character.owner))
    keeping.record(tx, "offered", character)
    tx.named = (member,)
    return character


def _offer_of(character: Character) -> Handover:
    if character.offer is None:
        raise Refusal("That offer was already answered, or taken back.")
    return character.offer


def _hand(tx: Transaction, character: Character, owner: int, notes: str, loan: Loan | None) -> Character:
    keeping.check_name(tx, character.name, owner, besides=character.id)
    character = settling.close_for(tx, character)
    journal = character.journal.but(notes=notes)
    return tx.put(character.but(owner=owner, journal=journal, loan=loan, offer=None, away=False))


def accept(tx: Transaction, character: Character, *, lend: bool) -> Character:
    offered, notes = _offer_of(character), character.journal.notes
    if offered.member != tx.member:
        raise Refusal("That offer is for another member.")
    if offered.lend != lend:
        raise Refusal("That offer was replaced by one on other terms. Answer the newer one.")
    keeping.check_room(tx, tx.member)
    keeping.record(tx, "lent" if offered.lend else "given", character)
    if offered.lend:
        return _hand(tx, character, tx.member, "", Loan(member=character.owner, notes=notes))
    tx.put(Seat(id=str(tx.member), character=character.id))
    game_of(character.sheet.game).welcome(tx, tx.member)
    return _hand(tx, character, tx.member, notes, None)


def decline(tx: Transaction, character: Character) -> None:
    if _offer_of(character).member != tx.member:
        cast.require_control(tx, character)
    keeping.record(tx, "declined", tx.put(character.but(offer=None)))


def may_end_loan(tx: Transaction, character: Character) -> bool:
    return bool(character.loan) and (tx.narrator or tx.member in (character.owner, character.keeper))


def end_loan(tx: Transaction, character: Character) -> None:
    if not character.loan:
        raise Refusal(f"{character.name} is not lent.")
    if not may_end_loan(tx, character):
        tx.require_narrator("end another member's loan")
    keeping.record(tx, "returned", character)
    # Undoing it would hand the character over again without their keeper's word.
    tx.needs = "narrating"
    _hand(tx, character, character.keeper, character.loan.notes, None)
