"""Hits that are waiting: reacting to them, and landing them."""

from bot.play.audience import the_caller
from bot.play.characters import cast, sheets
from bot.play.drifter import board
from bot.play.drifter.rolls import result_of
from bot.play.drifter.sheets import for_the_table, sheet_of
from bot.play.questions import Asking
from bot.play.rolls import settling
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.events import HitEnded
from bot.rules.drifter.fight import Fight, Hit
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import counted, listed
from bot.store.records import Character, Intent, Roll


def next_hit(tx: Transaction) -> Hit:
    tx.require_narrator("apply a hit")
    if hits := board.current(tx).hits:
        return hits[0]
    raise Refusal("No hit is waiting.")


def reactors(tx: Transaction, fight: Fight, key: str) -> list[Character]:
    """Who could answer a waiting hit with that move."""
    move = BOOK.moves[key]
    return [
        each
        for each in (cast.by_id(tx, fighter) for fighter in fight.fighters)
        if (sheet := sheet_of(each)).dashes and not sheet.unconscious and move.only in ("", sheet.calling)
        if attacks.answerable(fight, each.id, move)
    ]


def reactor(tx: Transaction, key: str) -> Character:
    """A narrator's tap is for their own character if that one can react, and otherwise for anyone's."""
    possible = [each for each in reactors(tx, board.current(tx), key) if cast.controls(tx, each)]
    if not possible:
        move = BOOK.moves[key]
        needs = ["a dash", f"to be a {title(move.only)}" if move.only else ""]
        needs.append("a hit waiting for an ally" if move.aims else "a hit waiting for them")
        raise Refusal(
            f"For {title(key)}, your character needs {listed(filter(None, needs), 'and')}. Nothing is spent."
        )
    return min(possible, key=lambda each: each.owner != tx.member)


def guards(tx: Transaction, fight: Fight, index: int) -> list[Roll]:
    """The open rolls that would block the hit in that place."""
    still_open = filter(None, (settling.open_roll(tx, cast.by_id(tx, key)) for key in fight.fighters))
    return [
        roll
        for roll in still_open
        if (request := result_of(roll).request).move and BOOK.moves[request.move].reaction and request.targets
        if fight.hit_on(attacks.protects(roll.character, request), request.hit) == index
    ]


def take(tx: Transaction, *, own: bool) -> None:
    """The usual mix of the first waiting hit, or of the caller's first. A player can take their own."""
    fight, mine = board.current(tx), the_caller(tx).own
    if tx.narrator and not own:
        return land(tx)
    index = next((at for at, hit in enumerate(fight.hits) if hit.character in mine), None)
    if index is None or (index and not own):
        raise Refusal("That hit is not on your character. Only their player or a narrator can apply it.")
    cast.require_editing(tx)
    for roll in guards(tx, fight, index):
        if roll.owner != tx.member:
            raise Refusal(
                f"{roll.name} is still rolling to block that hit. It can land once they keep the roll."
            )
    return _land(tx, index)


def land(tx: Transaction, level: int | None = None, mix: Mix | None = None) -> None:
    """Apply the first waiting hit: the usual mix for its level, or another within a level."""
    next_hit(tx)
    _land(tx, 0, level, mix)


def _land(tx: Transaction, index: int, level: int | None = None, mix: Mix | None = None) -> None:
    fight = board.current(tx)
    # A block that is still open closes first, so that it counts.
    for roll in guards(tx, fight, index):
        settling.keep_in_passing(tx, roll)
        if len(board.current(tx).hits) < len(fight.hits):
            return
    hit = board.current(tx).hits[index]
    hit = hit.but(level=level or hit.level)
    most, mix = BOOK.retaliation[hit.level - 1].most, mix or hit.usual
    if mix.health > most.health or mix.energy > most.energy:
        raise Refusal(
            f"A {hit.name} deals at most {most.health} Health and {most.energy} energy. Raise the "
            "level, or use /adjust."
        )
    character = cast.by_id(tx, hit.character)
    sheet, ended = condition.take_hit(sheet_of(character), character.name, hit, mix)
    clock.save(tx, board.current(tx).without_hit(index))
    clock.announce(tx, for_the_table(character, ended), character)
    sheets.change(tx, character, sheet)


def finish(tx: Transaction, intent: Intent) -> None:
    hits = board.current(tx).hits
    terms = f"{clock.current(tx).key} {len(hits)}"
    if hits and not intent.agrees(terms):
        names = listed(dict.fromkeys(cast.by_id(tx, hit.character).name for hit in hits), "and")
        agreed = intent.agreeing(terms)
        answers = [
            ("Apply the usual mix, and end", agreed.but(lands=True)),
            ("Drop, and end", agreed.but(lands=False)),
        ]
        raise Asking(
            f"Ending now leaves {counted(len(hits), 'hit')} on {names}, counting any attack with no save.",
            answers,
        )
    for key in dict.fromkeys(hit.character for hit in hits):
        character = cast.by_id(tx, key)
        sheet = sheet_of(character)
        for hit in (each for each in hits if each.character == key):
            ended = HitEnded(name=character.name, hit=hit)
            if intent.lands:
                sheet, ended = condition.take_hit(sheet, character.name, hit, hit.usual)
            tx.record(for_the_table(character, ended))
        if intent.lands:
            sheets.change(tx, character, sheet)


def victims(fight: Fight) -> list[str]:
    return list(dict.fromkeys(hit.character for hit in fight.hits))
