"""`/help` and `/privacy`."""

import gzip
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import orjson

from bot.cards import presses
from bot.cards.card import Button, Card, File, Style
from bot.cards.events import in_one_line
from bot.cards.games import presenter
from bot.rules.refusal import Refusal
from bot.rules.values import GameTag, title
from bot.store.backups import KEPT_DAYS
from bot.store.retention import PURGE_DAYS, UNUSED_DAYS
from bot.views.log import Holding

# Under Discord's 10 MiB, with room for what the compressor still holds.
MOST_BYTES = 10_000_000
_PLAYING = [
    "{action} `{example}` rolls, and offers a boost",
    "{character create} builds a character",
    "{sheet} shows it, {adjust} changes it",
    "{say} posts in character",
    "{party} says whose move it is",
    "{recap} tells the story so far",
    "{rules} explains a rule",
    "{roll} throws any dice",
    "{undo} takes a change back",
]
_NARRATING = [
    "**Narrating**",
    "{ask} calls for a roll",
    "{scene new} and {scene rest} restore",
    "{prep fight} saves a line-up",
    "{encounter start} runs a fight",
    "{loot} hands out treasure",
    "{table rules} has the house rules",
    "{table narrator} appoints others",
]
_PRIVACY = [
    "**Stored:** your Discord id; your characters, with their notes; your posts and journal notes; "
    "your drafts and unanswered "
    "questions; and a log of "
    "your commands' results, with the ids of their server, channel and message. Your name and your "
    "other messages are not stored.",
    "**Seen by:** members at the same table, and whoever hosts this bot. A character's notes are "
    "shown only to you and narrators, and a player's private journal note only to its author. A narrator can "
    "export the table, without those private notes.",
    f"**Kept:** until you erase it, or {PURGE_DAYS} days after the bot is removed from the server. Where the "
    f"server has the app without its bot user, {UNUSED_DAYS} days after its last command. Backups keep "
    "erased "
    f"data until {KEPT_DAYS} more daily backups have been made.",
    "Erasing covers every server. A character's name stays in other members' rolls and in entries "
    "about the whole party, "
    "and messages already posted in Discord stay there.",
]


def help_card(games: Sequence[GameTag], ids: Mapping[str, int], *, narrator: bool) -> Card:
    """`games` are those that the reader may want, the likeliest first. `ids` make commands clickable."""

    def filled(found: re.Match[str]) -> str:
        if found[1] == "example":
            return presenter(games[0]).EXAMPLE
        key = ids.get(found[1].partition(" ")[0])
        return f"</{found[1]}:{key}>" if key else f"`/{found[1]}`"

    lines = ["**Waystone** keeps the sheets and does the sums.", *_PLAYING, *_NARRATING * narrator]
    tries = [
        Button(f"Try a {title(game)} roll", presses.TryExample(presenter(game).EXAMPLE)) for game in games
    ]
    rows = [[tries[0]._replace(style=Style.GO), *tries[1:]]]
    return Card(re.sub("{([a-z ]+)}", filled, "\n".join(lines)), rows=rows, private=True)


def privacy_card() -> Card:
    rows = [
        [
            Button("Download my data", presses.DownloadData()),
            Button("Erase my data…", presses.AskToForget(), Style.DANGER),
        ]
    ]
    return Card("What Waystone keeps about you", _PRIVACY, rows, private=True)


def _json(member: int, holdings: Iterable[Holding]) -> Iterator[bytes]:
    """A piece at a time, since a log may be any length."""
    yield b'{"member": %d, "tables": [' % member
    for at, (records, log) in enumerate(holdings):
        yield (
            b",\n"[not at :]
            + orjson.dumps(records, option=orjson.OPT_INDENT_2).removesuffix(b"\n}")
            + b',\n  "log": ['
        )
        for count, line in enumerate(log):
            entry = {"number": line.number, "time": line.at, "text": in_one_line(line.events)}
            yield b",\n    "[not count :] + orjson.dumps(entry)
        yield b"\n  ]\n}"
    yield b"]}\n"


def data_card(member: int, holdings: Iterable[Holding]) -> Card:
    """Runs in the worker process. A file too large to send as it is goes compressed."""
    packed, size = io.BytesIO(), 0
    with gzip.open(packed, "wb") as writer:
        for piece in _json(member, holdings):
            size += writer.write(piece)
            if packed.tell() > MOST_BYTES:
                raise Refusal(
                    "Your data is over Discord's 10 MiB file limit. Use /character export, and /log at "
                    "each table."
                )
    content = packed.getvalue()
    file = (
        File("waystone-data.json.gz", content)
        if size > MOST_BYTES
        else File("waystone-data.json", gzip.decompress(content))
    )
    return Card("Everything that Waystone keeps about you.", private=True, fresh=True, file=file)
