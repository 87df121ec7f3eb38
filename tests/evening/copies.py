"""What members receive."""

import re
from functools import cached_property
from typing import NamedTuple

from tests.contract import walk
from tests.evening.steps import DEN, IN_THE_DEN

RECORD_ID = re.compile(r"\b[0-9a-f]{18}\b")


class Control(NamedTuple):
    """A button, or one option of a menu."""

    label: str
    custom_id: str
    value: str | None = None

    @property
    def address(self):
        """The route and its arguments."""
        return self.custom_id.partition("|")[0].split(":")


def controls_of(components):
    found = []
    for part in walk(components):
        if "options" in part:
            found += [Control(each["label"], part["custom_id"], each["value"]) for each in part["options"]]
        elif "custom_id" in part:
            found.append(Control(part.get("label", ""), part["custom_id"]))
    return found


def words_of(content, embeds):
    lines = [content]
    for embed in embeds:
        lines += [embed.get("title"), embed.get("description")]
        lines += [f"{each['name']} {each['value']}" for each in embed.get("fields", ())]
        lines.append(embed.get("footer", {}).get("text"))
    return re.sub(r"\\(.)", r"\1", "\n".join(filter(None, lines)).strip())


def contents(message):
    return message.content, message.embeds, message.components, message.attachments


class Copy:
    """A message as one step left it. `key` names the message alike in both evenings."""

    def __init__(self, message, key, step, place, reader, cdn, earlier):
        self.message, self.key, self.step, self.place = message, key, step, place
        # The one member who can see it, if it is private.
        self.reader = reader
        self.earlier = earlier
        self.contents = contents(message)
        self.headline, self.embeds, self.components, attachments = self.contents
        self.files = [(each["filename"], each["description"], cdn.get(each["url"])) for each in attachments]

    @cached_property
    def text(self):
        return words_of(self.headline, self.embeds)

    @cached_property
    def controls(self):
        return controls_of(self.components)

    @cached_property
    def routes(self):
        return {each.address[0] for each in self.controls}

    @cached_property
    def records(self):
        """The ids that its controls name."""
        return set(RECORD_ID.findall(" ".join(f"{each.custom_id} {each.value}" for each in self.controls)))

    @property
    def is_tracker(self):
        return "repost" in self.routes

    @property
    def kind(self):
        """For the cards that follow the table."""
        kinds = {"repost": "the tracker", "party": "the party board", "call-close": "a call's card"}
        kinds["roll"] = "a roll's card"
        return next((kind for route, kind in kinds.items() if route in self.routes), "")

    def seen_by(self, member):
        return self.reader in ("", member) and (self.place != DEN or member in IN_THE_DEN)

    def alike(self, label):
        """The controls with that label, numbers apart: other dice ask for another boost."""
        wanted = re.sub(r"\d+", "", label)
        return [each for each in self.controls if re.sub(r"\d+", "", each.label) == wanted]

    def offered(self, *labels):
        return next(
            (each for label in labels for each in self.controls if each.label.startswith(label)), None
        )

    def __str__(self):
        labels = [each.label for each in self.controls]
        return f"{f'(to {self.reader}) ' * bool(self.reader)}{self.text}\n{labels or ''}".strip()
