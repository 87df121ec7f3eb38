"""The little that the checks cannot learn from outside the product."""

from bot.host.housekeeping import send_reminders as send_reminders
from bot.replies import messages, redraws
from bot.replies.worker import Worker as Worker
from bot.store import posts
from bot.store.entries import Entry
from bot.store.records import KINDS


def record_reloaded(kind, body):
    """Stored JSON, as the bot would store it again after reading it."""
    return KINDS[kind].from_json(body).as_json().decode()


def entry_reloaded(body):
    return Entry.from_json(body).as_json().decode()


def is_from(copy, table):
    """An erasure also redraws or reposts the tracker of a table that the channel has left."""
    return all(each.custom_id.endswith(messages.table_tag(table)) for each in copy.controls)


def posted(stage, table):
    """The cards that the bot keeps current at a table, by the id of their message."""
    store = stage.table.client.store
    subjects = set(stage.rows.database.execute("SELECT kind, key FROM posts WHERE table_id = ?", (table,)))
    subjects |= {key[1:] for batch in store.unsaved for key in batch.posts if key[0] == table}
    return {
        post.message: post
        for subject in subjects
        for post in posts.showing(store, table, *subject)
        if post.kind != "party" or stage.table.now - post.at < redraws.BOARD_SECONDS
    }


def drawn(stage, table, post):
    """One of those cards drawn afresh, as the content, embeds and components of a message."""
    tx = stage.table.client.dispatcher.begin(redraws.onlooker(post.channel, post.place), table)
    body = messages.new(redraws.drawn(tx, post), table)
    return body["content"], [each.to_dict() for each in body["embeds"]], body["view"].to_components()
