"""A step is plain data that holds no id, so that a second evening can repeat it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

NARRATOR = "narrator"
# Plays like anyone else, but never narrates or enters the private thread. Secrets are kept from them.
OUTSIDER = "cy"
PLAYERS = ("ann", "bo", OUTSIDER, "dee")
CHANNEL, THREAD, DEN, DM = "channel", "thread", "private thread", "DM"
# A second channel, which plays at the default table unless it is linked.
ANNEX = "other channel"
OPEN_PLACES = (CHANNEL, THREAD, ANNEX)
IN_THE_DEN = (NARRATOR, "ann", "bo")
# ⟨kind|one|other⟩ in what is typed: the first evening types one, and the second may type the other.
SECRET = re.compile(r"⟨(\w+)\|(.*?)\|(.*?)⟩")


class Who(NamedTuple):
    member: str


class EntryOf(NamedTuple):
    """The number of the log entry that a step wrote."""

    step: int


class ExportOf(NamedTuple):
    """The file that a step downloaded."""

    step: int


class Upload(NamedTuple):
    text: str


@dataclass(frozen=True)
class Step:
    # run, complete, tap, fill, wait or restart
    verb: str
    member: str = ""
    place: str = CHANNEL
    # The command, the label of the button or menu option, or the title of the form.
    name: str = ""
    # For complete, the one option being typed. For fill, the boxes by number.
    options: dict = field(default_factory=dict)
    # For a tap: the message, and which of its controls with such a label.
    message: tuple = ()
    nth: int = 0
    # The step that drew this copy of the card, or that opened the form.
    drawn: int = 0

    def __str__(self):
        name = f"/{self.name}" if self.verb in ("run", "complete") else self.name and f"“{self.name}”"
        options = " ".join(f"{key}:{value!r:.150}" for key, value in self.options.items())
        card = f"on the card of step {self.message[0]}, as of {self.drawn}" if self.message else ""
        who = self.member and f"{self.member} in the {self.place}:"
        return " ".join(filter(None, [who, self.verb, name, options, card]))


def run(member, command, /, place=CHANNEL, **options):
    return Step("run", member, place, command, options)


def tap(member, copy, control):
    alike = copy.alike(control.label)
    return Step("tap", member, copy.place, control.label, {}, copy.key, alike.index(control), copy.step)
