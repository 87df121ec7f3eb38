"""`/help` and `/privacy`."""

import gzip
from pathlib import Path
from typing import Any

from bot.cards.card import Card, File, Style, button
from bot.play.campaign import privacy
from bot.rules.refusal import Refusal
from bot.store.backups import KEPT_DAYS
from bot.store.retention import PURGE_DAYS

MOST_BYTES = 10 * 1024 * 1024
_HELP = [
    "**Your first roll**",
    "`/action lift, cost 2` in Drifter, or `/action str, tn 4` in Journey. With no character, you "
    "are offered one.",
    "Then tap **Boost** to spend energy or luck, or **Keep**. **More** explains every number.",
    "",
    "**Your character**",
    "`/character create` builds one by taps. `/sheet` shows it, and `/adjust energy -2` changes it.",
    "",
    "**Narrating**",
    "`/ask sneak, cost 2` calls for a roll, and each player taps once. Members with Manage Server "
    "narrate; `/table narrator` appoints others.",
    "`/party`, `/scene` and `/encounter` run the rest.",
    "",
    "**At any time**",
    "`/undo` takes a change back, and `/log` is the record. `/roll` throws any dice, `/odds` gives "
    "exact chances, and `/rules` explains a rule.",
]
_PRIVACY = [
    "**Stored:** your Discord id; your characters, with their notes; your drafts and unanswered "
    "questions; and a log of "
    "your commands' results, with the ids of their server, channel and message. Your name and your "
    "chat are not stored.",
    "**Seen by:** members at the same table, and whoever hosts this bot. Notes are shown only to "
    "you and narrators.",
    f"**Kept:** until you erase it, or {PURGE_DAYS} days after the bot is removed from the server. "
    f"Backups keep erased data for up to {KEPT_DAYS + 1} days more.",
    "Erasing covers every server. A character's name stays in other members' rolls and in entries "
    "about the whole party, "
    "and messages already posted in Discord stay there.",
]


def help_card() -> Card:
    rows = [
        [
            button("Try a Drifter roll", "try", "lift, cost 2", style=Style.GO),
            button("Try a Journey roll", "try", "str, tn 4"),
        ]
    ]
    return Card(
        "**Waystone** keeps the sheets and does the sums for Drifter and Journey.", _HELP, rows, private=True
    )


def privacy_card() -> Card:
    rows = [
        [button("Download my data", "my-data"), button("Erase my data…", "forget-ask", style=Style.DANGER)]
    ]
    return Card("What Waystone keeps about you", _PRIVACY, rows, private=True)


def data_card(path: Path, member: int, tables: list[dict[str, Any]]) -> Card:
    """Runs in the worker process."""
    file = File("waystone-data.json", privacy.download(path, member, tables))
    if len(file.content) > MOST_BYTES:
        file = File(f"{file.name}.gz", gzip.compress(file.content))
    if len(file.content) > MOST_BYTES:
        raise Refusal(
            "Your data is over Discord's 10 MiB file limit. Use /character export, and /log at each table."
        )
    return Card("Everything that Waystone keeps about you.", private=True, fresh=True, file=file)
