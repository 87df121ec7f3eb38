"""What a simulated table stores and shows, whatever the cards' wording, and scenes to start from."""

import json
import re
import sqlite3
from contextlib import closing

from tests.simulated import Shown


def stored(table, kind):
    rows = table.query("SELECT body FROM records WHERE kind = ? ORDER BY rowid", kind)
    return [json.loads(body) for (body,) in rows]


def character(table, name):
    (found,) = (each for each in stored(table, "character") if each["name"] == name)
    return found


def sheet(table, name):
    return character(table, name)["sheet"]


def points(table):
    return stored(table, "party")[0]["points"]


def fight(table):
    return stored(table, "encounter")[0]["state"]


def foes(table):
    """Each adversary's Health, by name."""
    return {foe["name"]: foe["health"] for foe in fight(table)["foes"].values()}


def place(table, name):
    return fight(table)["fighters"][character(table, name)["id"]]


def last_entry(table):
    return table.query("SELECT max(number) FROM log")[0][0]


def write(table, sql, *parameters):
    """Change the database behind the bot's back."""
    with closing(sqlite3.connect(table.database)) as database, database:
        assert database.execute(sql, parameters).rowcount


def rewrite(table, kind, body):
    write(table, "UPDATE records SET body = ? WHERE kind = ? AND id = ?", json.dumps(body), kind, body["id"])


def heard(reply):
    """A reply and its follow-ups."""
    return [reply, *map(Shown, reply.result.followups)]


def says(card, pattern):
    return bool(re.search(pattern, card.text, re.IGNORECASE))


def offered(card, word):
    """The buttons and menu options that hold a word."""
    return [label for label in card.labels + card.options if word.lower() in label.lower()]


async def choose(member, card, word):
    """Take the first offer that holds a word, be it a button or an option."""
    assert offered(card, word), f"no {word!r} on {card!r}"
    label = offered(card, word)[0]
    return await (member.tap if label in card.labels else member.pick)(card, label)


async def log_of(member, **options):
    """Every page of /log."""
    pages = [await member.run("log", **options)]
    while "Older" in pages[-1].labels:
        pages.append(await member.tap(pages[-1], "Older"))
    return "\n".join(page.text for page in pages)


async def suggested(member, command, option, typed=""):
    return [choice["name"] for choice in await member.complete(command, option, typed)]


def pinged(table, since):
    """Who was notified after that many calls. Only a new message notifies."""
    bodies = [
        (call.json.get("data") or {}) if call.json.get("type") == 4 else call.json
        for call in table.env.http_requests[since:]
        if call.method == "POST" and call.json
    ]
    return {int(member) for body in bodies for member in body.get("allowed_mentions", {}).get("users", [])}


async def bring_in(member, profile, **options):
    content = json.dumps({"waystone": 1, "character": profile}).encode()
    return await member.run("character import", file=("character.json", content), **options)


async def erase(member):
    return await member.tap(await member.tap(await member.run("privacy"), "Erase"), "Erase")


async def skirmish(table, who="2 dirks", sable="delver, swiftness 3"):
    """Ann's Ash (Initiative 16) and Bo's Sable (15) face adversaries. It is Ash's turn."""
    await table.ann.drifter("Ash", "warrior, vigor 2, swiftness 1")
    await table.bo.drifter("Sable", sable)
    table.load(15, 12)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who=who)
    return table.ann, table.bo, table.narrator


async def end_turns(table, count=1):
    for _ in range(count):
        await table.narrator.tap(table.tracker(), "End turn")


async def draw_a_hit(member, foe="dirk 1"):
    """Temperance deals 2 and leaves a Retaliation waiting."""
    return await member.keep(await member.act(f"blast {foe}", 10))
