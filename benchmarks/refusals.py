"""Tells a real answer from a refusal, which is quick and would flatter any timing."""

import re

_STALE = re.compile(r"nothing (more )?was (spent|bought)", re.IGNORECASE)


class Refused(Exception):
    """A step that should have succeeded did not."""


class Broken(Exception):
    """An input caused an unexpected error."""


def accepted(reply, says=None):
    """A refusal is private plain text, so a success that looks the same has to match `says`."""
    if reply.modal or reply.choices:
        return reply
    card = reply.message
    if card is None:
        refused = True
    elif says:
        refused = not re.search(says, card.text, re.IGNORECASE)
    else:
        bare = card.ephemeral and not (card.embeds or card.payload["components"] or card.uploads)
        refused = bare or _STALE.search(card.text)
    if refused:
        raise Refused(repr(reply))
    return reply


def public(reply):
    """A roll that was made is public; a question about it is not."""
    if accepted(reply).ephemeral:
        raise Refused(repr(reply))
    return reply
