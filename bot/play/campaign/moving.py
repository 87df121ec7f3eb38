"""Filling an empty table from a file, and players claiming their characters."""

from collections import OrderedDict

from bot.play.campaign.table_file import Checked, claim_of
from bot.play.characters import cast, keeping
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store import importing, notes
from bot.store.events import TableChanged
from bot.store.records import Character, Prep, Seat

_MOST_PREVIEWS = 4
# Files that have been previewed, by table and interaction. They do not outlive a restart.
_previewed: OrderedDict[tuple[int, int], Checked] = OrderedDict()


def require_empty(tx: Transaction) -> None:
    tx.require_narrator("import a table")
    noted = notes.counts(tx.store, tx.table, tx.member)[1]
    used = any([tx.all(Character), tx.all(Prep), tx.encounter, noted])
    if used or tx.table in tx.store.importing:
        raise Refusal("A file can fill only an empty table. Make one in another channel with /table open.")


def hold(tx: Transaction, checked: Checked) -> int:
    _previewed[tx.table, tx.caller.interaction] = checked
    if len(_previewed) > _MOST_PREVIEWS:
        _previewed.popitem(last=False)
    return tx.caller.interaction


def begin(tx: Transaction, key: int) -> Checked:
    require_empty(tx)
    if not (checked := _previewed.pop((tx.table, key), None)):
        raise Refusal("That preview has lapsed, and nothing was imported. Run /table import again.")
    # A member who is over the day's share is refused here. The rest is counted once nothing can be refused.
    tx.bulk_bytes, tx.erasure = 1, importing.abandon(tx.table)
    return checked


def finish(tx: Transaction, checked: Checked) -> bool:
    """False if someone began to play here meanwhile, which takes the import back."""
    try:
        require_empty(tx)
    except Refusal:
        tx.erasure = importing.abandon(tx.table)
        return False
    shared = checked.party.__dict__
    tx.put(tx.settings.but(**checked.rules.__dict__, name=tx.settings.name or checked.name))
    tx.put(tx.party.but(**shared | {"players": (), "left_behind": shared["players"]}))
    tx.erasure = importing.finish(tx.table, tx.caller.interaction, checked.packed)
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
    return character.claim == claim_of(tx.member, character.id)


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
