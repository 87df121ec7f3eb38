"""Where the cards that follow a table are shown. Noting one is worth no commit, so it waits for the next."""

from bot.store.batch import Followed, Post
from bot.store.store import Store


def note(store: Store, table: int, post: Post) -> None:
    store.unsaved[-1].posts.setdefault((table, post.kind, post.key), {})[post.message] = post


def forget(store: Store, table: int, post: Post) -> None:
    store.unsaved[-1].posts.setdefault((table, post.kind, post.key), {})[post.message] = None


def showing(store: Store, table: int, kind: Followed, key: str) -> list[Post]:
    """Oldest first."""
    sql = "SELECT * FROM posts WHERE table_id = ? AND kind = ? AND key = ?"
    rows = store.reader.execute(sql, (table, kind, key)).fetchall()
    found: dict[int, Post | None] = {row[3]: Post(*row[1:]) for row in rows}
    for batch in store.unsaved:
        found |= batch.posts.get((table, kind, key), {})
    return sorted(filter(None, found.values()))


def newest(store: Store, table: int, kind: Followed, count: int) -> set[str]:
    """The keys of that many, and of those not yet saved. Ids sort by age."""
    sql = "SELECT key FROM posts WHERE table_id = ? AND kind = ? ORDER BY key DESC LIMIT ?"
    unsaved = {key for batch in store.unsaved for at, of, key in batch.posts if (at, of) == (table, kind)}
    return unsaved.union(key for (key,) in store.reader.execute(sql, (table, kind, count)).fetchall())
