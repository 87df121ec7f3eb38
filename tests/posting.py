"""What the tests of play by post share."""

import re

from bot.host.housekeeping import send_reminders

HOUR = 3600


def pings(table, since):
    """Whom each new message has notified, from that many calls to Discord on."""
    found = []
    for call in table.env.http_requests[since:]:
        body = call.json if isinstance(call.json, dict) else {}
        if call.method == "POST" and body.get("type", 4) == 4:
            found += map(int, body.get("data", body).get("allowed_mentions", {}).get("users", []))
    return found


async def pinged_by(table, gesture):
    since = len(table.env.http_requests)
    await gesture
    return pings(table, since)


async def later(table, hours):
    """Whom the reminders notify once that much time has passed."""
    table.now += hours * HOUR
    return await pinged_by(table, send_reminders(table.client))


def waits(card):
    """Who and what, for each line under Waiting on."""
    return re.findall(r"(?m)^(.+?) · \[(.+?)\]\(", card.text.partition("Waiting on")[2])


def tracker_in(table, channel):
    return next(
        each for each in reversed(table.messages(channel)) if {"End turn", "Narrator"} <= {*each.labels}
    )
