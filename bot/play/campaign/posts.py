"""Where a table's self-updating cards are, and which of them a change has outdated."""

from bot.play.transaction import Transaction
from bot.store.records import Call, Character, Encounter, Party, Post, Roll, Seat, TableSettings

TRACKER, BOARD = "encounter", "party"
# Discord limits edits to messages that are over an hour old.
BOARD_SECONDS = 3600
MOST_KEPT = 20


def remember(tx: Transaction, name: str, message: int) -> Post | None:
    """Returns the earlier post of that name, if this is another message."""
    earlier = tx.get(Post, name)
    if earlier and earlier.message == message and (name != BOARD or tx.now - earlier.at < 60):
        return None
    calls = sorted(
        (post for post in tx.all(Post) if post.id not in (TRACKER, BOARD)), key=lambda post: -post.at
    )
    for old in calls[MOST_KEPT:]:
        tx.remove(old)
    tx.put(Post(id=name, channel=tx.caller.channel, message=message, at=tx.now))
    tx.commit()
    return earlier if earlier and earlier.message != message else None


def forget(tx: Transaction, post: Post) -> None:
    if tx.get(Post, post.id) == post:
        tx.remove(post)
        tx.commit()


def outdated(tx: Transaction) -> list[str]:
    """A call's card is posted under the call's id."""
    posts = {post.id: post for post in tx.all(Post)}
    if not posts:
        return []
    names = []
    encounter = tx.encounter
    fighters = encounter.state.fighters if encounter else {}
    for (kind, key), record in tx.changes.items():
        if kind == Call.KIND or (isinstance(record, Roll) and record.call):
            names.append(record.call if isinstance(record, Roll) else key)
        if (
            kind == Encounter.KIND
            or key in fighters
            or (isinstance(record, Roll) and record.character in fighters)
        ):
            names.append(TRACKER)
        shown = kind in (Character.KIND, Party.KIND, Roll.KIND, Seat.KIND, TableSettings.KIND)
        if shown and BOARD in posts and tx.now - posts[BOARD].at < BOARD_SECONDS:
            names.append(BOARD)
    return [name for name in dict.fromkeys(names) if name in posts]
