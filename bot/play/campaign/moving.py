"""Filling an empty table from a file, and players claiming their characters."""

from collections import OrderedDict

from bot.play.campaign import checking, table_file
from bot.play.campaign.checking import Checked
from bot.play.characters import cast, keeping
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store import importing, notes
from bot.store.batch import Statement
from bot.store.erasure import mark_of
from bot.store.events import TableChanged
from bot.store.records import Character, Prep, Seat
from bot.views.story import Contents

_MOST_HELD, _MOST_HELD_BYTES = 2 * table_file.MOST_PARTS, 200_000_000
# Files that have been previewed, by table, export and part. They do not outlive a restart.
_previewed: OrderedDict[tuple[int, int, int], Checked] = OrderedDict()


def require_empty(tx: Transaction) -> None:
    tx.require_narrator("import a table")
    noted = notes.counts(tx.store, tx.table, tx.member)[1]
    used = any([tx.all(Character), tx.all(Prep), tx.encounter, noted])
    if used or tx.table in tx.store.importing:
        raise Refusal("A file can fill only an empty table. Make one in another channel with /table open.")


def _held(tx: Transaction, key: int) -> dict[int, Checked]:
    return {at[2]: _previewed[at] for at in sorted(_previewed) if at[:2] == (tx.table, key)}


def _missing(held: dict[int, Checked]) -> list[int]:
    last = max((each.head.part.of for each in held.values() if each.head.part), default=1)
    return [number for number in range(1, last + 1) if number not in held]


def hold(tx: Transaction, checked: Checked) -> tuple[Contents, int, list[int]]:
    """What has come of its export so far, the key to that, and the parts that are still to come."""
    key, number = (part.export, part.number) if (part := checked.head.part) else (tx.caller.interaction, 1)
    held = _held(tx, key) | {number: checked}
    contents = checking.joined([held[each] for each in sorted(held)]).contents
    _previewed[tx.table, key, number] = checked
    while (
        len(_previewed) > _MOST_HELD
        or sum(each.packed.held for each in _previewed.values()) > _MOST_HELD_BYTES
    ):
        _previewed.popitem(last=False)
    return contents, key, _missing(held)


def begin(tx: Transaction, key: int) -> Checked:
    require_empty(tx)
    if _missing(held := _held(tx, key)):
        raise Refusal("That preview has lapsed, and nothing was imported. Run /table import again.")
    checked = checking.joined([_previewed.pop((tx.table, key, number)) for number in held])
    # A member who is over the day's share is refused here. The rest is counted once nothing can be refused.
    tx.bulk_bytes, tx.bulk = 1, importing.abandon(tx.table)
    return checked


def finish(tx: Transaction, checked: Checked, left: list[Statement]) -> bool:
    """False if someone began to play here meanwhile, which takes the import back."""
    try:
        require_empty(tx)
    except Refusal:
        tx.bulk = importing.abandon(tx.table)
        return False
    head, shared = checked.head, checked.head.party.__dict__
    tx.put(tx.settings.but(**head.rules.__dict__, name=tx.settings.name or head.name))
    tx.put(tx.party.but(**shared | {"players": (), "left_behind": shared["players"]}))
    tx.bulk = [*left, *importing.finish(tx.table)]
    return True


def note_import(tx: Transaction, checked: Checked) -> None:
    tx.bulk_bytes = checked.packed.size
    tx.record(TableChanged(what="imported"))
    tx.final = True


def unclaimed(tx: Transaction) -> list[Character]:
    return [each for each in cast.living(tx) if each.claim]


def waiting(tx: Transaction, key: str) -> Character:
    if (character := cast.by_id(tx, key)).claim:
        return character
    raise Refusal(f"{character.name} has a player already.")


def is_theirs(tx: Transaction, character: Character) -> bool:
    return character.claim == mark_of(tx.member, character.id)


def grant(tx: Transaction, character: Character, member: int) -> None:
    if not (member == tx.member and is_theirs(tx, character)):
        tx.require_narrator("approve a claim")
    keeping.check_name(tx, character.name, member)
    if sum(each.owner == member for each in tx.all(Character)) >= keeping.MOST_PER_MEMBER:
        raise Refusal(f"The limit is {keeping.MOST_PER_MEMBER} characters for each member.")
    keeping.record(tx, "claimed", tx.put(character.but(owner=member, claim="", loan=None, offer=None)))
    tx.put(Seat(id=str(member), character=character.id))
    game_of(character.sheet.game).welcome(tx, member)
    tx.named = (member,)


def claim_own(tx: Transaction) -> None:
    own = [each for each in unclaimed(tx) if is_theirs(tx, each)]
    if not own:
        raise Refusal(
            "The file names no waiting character as yours. Pick one from the menu, and a narrator can "
            "approve it."
        )
    for each in own[: keeping.MOST_PER_MEMBER]:
        grant(tx, each, tx.member)
