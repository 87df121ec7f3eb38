"""The little that the checks cannot learn from outside the product."""

from bot.play.visit import Caller, Visit

from bot.cards import live
from bot.play import posts
from bot.replies import wire
from bot.replies.worker import Worker as Worker
from bot.store.entries import Entry
from bot.store.records import KINDS


def record_reloaded(kind, body):
    """Stored JSON, as the bot would store it again after reading it."""
    return KINDS[kind].model_validate_json(body).model_dump_json()


def entry_reloaded(body):
    return Entry.model_validate_json(body).model_dump_json()


def posted(stage, table):
    """The cards that the bot keeps current at a table, by the id of their message."""
    return {
        post["message"]: post
        for (at, kind, name), post in stage.rows.records.items()
        if (at, kind) == (table, "post")
        and (name != posts.BOARD or stage.table.now - post["at"] < posts.BOARD_SECONDS)
    }


def drawn(stage, table, post):
    """One of those cards drawn afresh, as the content, embeds and components of a message."""
    caller = Caller(0, 0, stage.table.guild.id, post["channel"], stage.table.channel.id)
    visit = Visit(stage.table.client.store, caller, None, stage.table.now, table)
    body = wire.message(live.draw(visit, post["id"]))
    return body["content"], body["embeds"], body["components"]
