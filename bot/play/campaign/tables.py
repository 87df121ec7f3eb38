"""A channel as a table of its own, and who narrates."""

from bot.play.transaction import Transaction, default_table
from bot.rules.refusal import Refusal
from bot.store import retention
from bot.store.records import KINDS, TableSettings


def open_here(tx: Transaction, name: str) -> bool:
    """Returns whether an earlier campaign was found there."""
    if not tx.caller.guild:
        raise Refusal("A DM is already a table for one.")
    if not tx.caller.manages_channel:
        raise Refusal("Opening a table needs the Manage Channels permission. Ask someone who has it.")
    tx.move_to(tx.caller.home)
    earlier = tx.get(TableSettings)
    if earlier and earlier.open:
        raise Refusal("This channel is already a table. See /table narrator and /table rules.")
    settings = tx.settings
    narrators = dict.fromkeys([*settings.narrators, tx.member])
    tx.put(settings.but(open=True, name=name or settings.name, narrators=tuple(narrators)))
    tx.tell("The table was reopened." if earlier else "The table was opened.")
    tx.final = True
    return earlier is not None


def appoint(tx: Transaction, member: int, remove: bool) -> None:
    """Whoever could open a channel's table can also appoint to it, so that none is stranded."""
    own_table = tx.table != default_table(tx.caller)
    if not (own_table and tx.caller.manages_channel):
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
    tx.tell("A narrator stepped down." if remove else "A narrator was appointed.")


def require_closable(tx: Transaction) -> None:
    if tx.table == default_table(tx.caller):
        raise Refusal("Only a channel's own table can be closed, and this channel has none open.")
    tx.require_narrator("close it")


def close(tx: Transaction) -> None:
    require_closable(tx)
    tx.put(tx.settings.but(open=False))
    tx.tell("The table was closed.")
    tx.final = True


def erase(tx: Transaction) -> None:
    require_closable(tx)
    tx.tell("The table was erased.")
    tx.final = True
    wipe(tx)


def wipe(tx: Transaction) -> None:
    for kind in KINDS.values():
        for record in tx.all(kind) if kind.RESIDENT else ():
            tx.remove(record)
    tx.statements.extend(retention.erase_table(tx.table))
