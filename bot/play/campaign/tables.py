"""A channel as a table of its own, and who narrates."""

from collections import Counter

from bot.play.characters import cast
from bot.play.transaction import Transaction, default_table
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, GameTag
from bot.store import erasure
from bot.store.events import TableChanged
from bot.store.records import KINDS, Advice, TableSettings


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
    tx.record(TableChanged(what="reopened" if earlier else "opened"))
    tx.final = True
    return earlier is not None


def appoint(tx: Transaction, member: int, *, remove: bool) -> None:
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
    tx.erasure = erasure.of_table(tx.table)(reached, erasure.END)


def is_due_advice(tx: Transaction) -> bool:
    """A narrator is told once for each channel which permissions the bot lacks there."""
    if not tx.narrator or tx.erasure or tx.get(Advice, str(tx.caller.home)):
        return False
    return bool(tx.put(Advice(id=str(tx.caller.home))))


def game_in_play(tx: Transaction) -> GameTag:
    """The caller's own game, or else that of most of the table."""
    playing = cast.active(tx, tx.member)
    games = Counter(each.sheet.game for each in ([playing] if playing else cast.party(tx)))
    return max(GAMES, key=games.__getitem__)
