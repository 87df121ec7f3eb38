"""A channel as a table of its own, and who narrates."""

from collections import Counter

from bot.play.characters import cast
from bot.play.transaction import Transaction, default_table
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, GameTag
from bot.rules.words import phrase
from bot.store import directory, erasure
from bot.store.events import TableChanged
from bot.store.records import KINDS, Advice, Link, TableSettings


def open_here(tx: Transaction, name: str) -> bool:
    """Returns whether an earlier campaign was found there."""
    if not tx.caller.guild:
        raise Refusal("A DM is already a table for one.")
    if not tx.caller.manages_channel:
        raise Refusal("Opening a table needs the Manage Channels permission. Ask someone who has it.")
    if tx.caller.home in tx.settings.linked:
        raise Refusal("This channel is linked to a table. Take it out first, with /table link remove:True.")
    tx.move_to(tx.caller.home)
    earlier = tx.get(TableSettings)
    if earlier and earlier.open:
        raise Refusal("This channel is already a table. See /table narrator and /table rules.")
    settings = tx.settings
    narrators = dict.fromkeys([*settings.narrators, tx.member])
    tx.put(settings.but(open=True, name=name or settings.name, narrators=tuple(narrators)))
    tx.record(TableChanged(what="reopened" if earlier else "opened"))
    tx.final = True
    return earlier is not None


def linkable(tx: Transaction) -> dict[int, str]:
    """The other tables that the caller narrates in this server, by name."""
    found = directory.narrated_by(tx.store, tx.member, tx.caller.guild) if tx.caller.guild else {}
    return {table: name or f"Unnamed table {table}" for table, name in found.items() if table != tx.table}


def called(tx: Transaction, text: str) -> list[int]:
    """Those that a name, an id or a channel's mention means."""
    digits = text.strip("<#> ")
    return [
        table for table, name in linkable(tx).items() if digits == str(table) or phrase(text) == phrase(name)
    ]


def link(tx: Transaction, text: str) -> None:
    home = tx.caller.home
    if not (tx.caller.guild and tx.caller.manages_channel):
        raise Refusal("Linking a channel needs the Manage Channels permission there. Ask someone who has it.")
    if tx.table != default_table(tx.caller):
        raise Refusal(
            "This channel has a table already. Leave it first, with /table close or /table link remove:True."
        )
    if len(found := called(tx, text)) != 1:
        cause = (
            "You narrate several tables of that name"
            if found
            else "You narrate no open table of that name here"
        )
        raise Refusal(f"{cause}. Pick one from the list that appears as you type.")
    pointer = tx.elsewhere(home)
    tx.move_to(found[0])
    tx.require_narrator("link a channel")
    tx.put(tx.settings.but(linked=(*(each for each in tx.settings.linked if each != home), home)))
    tx.record(TableChanged(what="linked"))
    # It means nothing until the table's own change is saved, in the same commit.
    pointer.put(Link(table=tx.table))
    pointer.commit()


def unlink(tx: Transaction) -> None:
    home = tx.caller.home
    if home not in tx.settings.linked or tx.table == home:
        raise Refusal("This channel is not linked to a table.")
    if not tx.caller.manages_channel:
        tx.require_narrator("unlink a channel")
    tx.put(tx.settings.but(linked=[each for each in tx.settings.linked if each != home]))
    tx.record(TableChanged(what="unlinked"))
    tx.final = True


def appoint(tx: Transaction, member: int, *, remove: bool) -> None:
    """Whoever could open a channel's table can also appoint to it, so that none is stranded."""
    own_table = tx.table != default_table(tx.caller)
    if not (tx.table == tx.caller.home and tx.caller.manages_channel):
        tx.require_narrator("appoint narrators")
    if not tx.caller.guild:
        raise Refusal("In a DM you are the only narrator.")
    narrators = tx.settings.narrators
    if (member in narrators) != remove:
        raise Refusal(
            "That member is not an appointed narrator." if remove else "That member already narrates."
        )
    changed = [each for each in narrators if each != member] if remove else [*narrators, member]
    if own_table and not changed:
        raise Refusal("A table needs a narrator. Appoint another first, or use /table close.")
    tx.put(tx.settings.but(narrators=changed))
    tx.named = () if remove else (member,)
    tx.record(TableChanged(what="stepped down" if remove else "appointed"))


def require_closable(tx: Transaction) -> None:
    if tx.table == default_table(tx.caller):
        raise Refusal("Only a channel's own table can be closed, and this channel has none open.")
    tx.require_narrator("close it")


def close(tx: Transaction) -> None:
    require_closable(tx)
    tx.put(tx.settings.but(open=False))
    tx.record(TableChanged(what="closed"))
    tx.final = True


def wipe(tx: Transaction, reached: erasure.Reached) -> None:
    """The last step of erasing a table, once its history has been swept that far."""
    for kind in KINDS.values():
        for record in tx.all(kind) if kind.RESIDENT else ():
            tx.remove(record)
    tx.bulk = erasure.of_table(tx.table)(reached, erasure.END)


def is_due_advice(tx: Transaction) -> bool:
    """A narrator is told once for each channel which permissions the bot lacks there."""
    if not tx.narrator or tx.bulk or tx.get(Advice, str(tx.caller.home)):
        return False
    return bool(tx.put(Advice(id=str(tx.caller.home))))


def game_in_play(tx: Transaction) -> GameTag:
    """The caller's own game, or else that of most of the table."""
    playing = cast.active(tx, tx.member)
    games = Counter(each.sheet.game for each in ([playing] if playing else cast.players(tx)))
    return max(GAMES, key=games.__getitem__)
