"""Played twice with other secrets but the same taps, everything that an outsider receives is the same.

Other dice can make the same tap do something else: a boost costs more, or is not offered. From then on the
evenings have drifted. They are still compared, apart from the numbers of entries, for as long as they differ
only in what is concealed.
"""

import difflib
import re
from zlib import crc32

from tests.contract import walk
from tests.evening.rows import energy_paid, hidden
from tests.evening.stage import Unrepeatable
from tests.evening.steps import OUTSIDER

_ID = re.compile(r"[0-9a-f]{15,}")
_ENTRY_NUMBER = re.compile(
    r"""(?im)#\d+|entr(?:y|ies) \d+(?: to \d+)?|^- \*\*\d+|^"\d+"|"number":\d+|'custom_id': '[^']*"""
)
# A checksum of events, which name records by their ids.
_UNDO_TERMS = re.compile(r"(?<=undo-now:)(\d+):\w+")
_WORD = re.compile(r"(?i)(?:plum|pear)\d+x")
_SPENT = ("energy", "luck_spent", "rerolls_used", "healing_used")


def masked(stage, text):
    return _ID.sub(lambda found: stage.names.get(found[0].isdigit() and int(found[0]), "id"), text)


def _written(stage, copy):
    lines = [copy.text]
    for part in [*walk(copy.components), *copy.embeds]:
        lines.append(
            str({key: each for key, each in part.items() if key not in ("components", "description")})
        )
    for name, description, content in copy.files:
        lines += [name, description or "", str(crc32(content)) if name.endswith(".png") else content.decode()]
    return masked(stage, "\n".join(lines))


def received(stage, turn):
    """For each thing that reached the outsider, by its name and a key: what it was, and what it now is."""
    found, step = {}, turn.step
    asked = f"/{step.name}" if step.verb in ("run", "complete") else turn.control and turn.control.address[0]
    for copy in turn.copies:
        if copy.seen_by(OUTSIDER):
            was = _written(stage, copy.earlier) if copy.earlier else ""
            found[copy.kind or f"the answer to {asked}", copy.key] = was, _written(stage, copy)
    found |= {("a deletion", each.key): ("", "deleted") for each in turn.deleted if each.seen_by(OUTSIDER)}
    if step.verb == "run" and turn.reply and not turn.reply.reader and turn.reply.seen_by(OUTSIDER):
        # Discord lets anyone read the options of the command behind a public reply.
        found[f"the options of {asked}", ()] = (
            "",
            str([each for each in turn.typed.values() if type(each) is str]),
        )
    if step.member == OUTSIDER and turn.form:
        found["a form", ()] = "", masked(stage, str(turn.form.modal))
    if step.member == OUTSIDER and turn.suggestions:
        found[f"suggestions for {asked}", ()] = "", masked(stage, "\n".join(map(str, turn.suggestions)))
    return found


class Twin:
    """Repeats the turns of an evening on a stage with other secrets."""

    def __init__(self, first, second):
        self.first, self.second = first, second
        self.drifted = self.other_ids = False
        # Those who have rolled in secret since the last scene, rest or Reveal.
        self.concealed = set()
        self.spent = {}, {}
        self.compared = 0

    async def faults(self, turns):
        for turn in turns:
            try:
                again = await self.second.take(turn.step)
            except Unrepeatable:
                again = self.second.turns[-1]
                if any(each.key[0] == turn.number and each.seen_by(OUTSIDER) for each in turn.copies):
                    return
            if self._parted(turn, again):
                return
            self.compared += 1
            one, other = self._seen(self.first, turn), self._seen(self.second, again)
            for key in one | other:
                if one.get(key) != other.get(key):
                    lines = (each.get(key, "").splitlines() for each in (one, other))
                    diff = difflib.unified_diff(*lines, "one evening", "the other", n=0, lineterm="")
                    yield turn, (f"a secret shows in {key[0]}", "\n".join(diff))

    def _seen(self, stage, turn):
        """An edit that changes only ids cannot be seen."""
        found = {}
        for key, texts in received(stage, turn).items():
            was, now = (_ENTRY_NUMBER.sub("", each) if self.drifted else each for each in texts)
            was, now = (_UNDO_TERMS.sub(r"\1", each) if self.other_ids else each for each in (was, now))
            found |= {key: now} if was != now else {}
        return found

    def _parted(self, turn, again):
        """Whether the evenings now differ in something that anyone may see."""
        if turn.step.member != OUTSIDER:
            self.drifted |= len(turn.entries) != len(again.entries) or _paid(turn) != _paid(again)
        self.other_ids |= [each.id for each in turn.changes] != [each.id for each in again.changes]
        if self.drifted and turn.rewritten:
            # Each gap in the numbers of entries may now be a line that says it was erased.
            return True
        unlike = self.spent[0] != self.spent[1]
        for each, spent in zip((turn, again), self.spent, strict=True):
            for change in each.edited("character"):
                spent[_who(change.after)] = [change.after["sheet"].get(name) for name in _SPENT]
        for roll in (each.after for each in turn.changed("roll") if not each.before):
            if roll["result"]["request"]["secrecy"] == "secret":
                self.concealed.add(_who(roll))
        ends_hiding = turn.ran("scene new", "scene rest") or turn.tapped(
            "New scene", "Rest", "Reveal", "Start another", "Apply them, and", "Drop them, and"
        )
        if turn.entries and ends_hiding:
            self.concealed.clear()
            if self.drifted and unlike:
                return True
        return self.drifted and self._openly(self.first, turn) != self._openly(self.second, again)

    def _openly(self, stage, turn):
        """A turn's changes, with whatever is hidden left out."""
        found = [len(turn.undone)]
        for change in turn.changes:
            before, after = (each and self._open_part(change.kind, each) for each in change[3:])
            if before != after:
                found.append(_WORD.sub("", masked(stage, str(after))))
        return found

    def _open_part(self, kind, record):
        match kind:
            case "character" if not record["owner"]:
                return record["deleted"], record["open_roll"]
            case "character":
                spent = dict.fromkeys(_SPENT) if _who(record) in self.concealed else {}
                return record | {"sheet": record["sheet"] | spent}
            case "roll":
                return record["void"], hidden(record) or (_bought(record), record["aftermath"])
            case "call":
                return record | {"request": None}
            case "encounter":
                foes = {key: bool(foe["health"]) for key, foe in record["state"].get("foes", {}).items()}
                return record["state"] | {"foes": foes}
        return record if kind in ("party", "settings", "seat", "cast") else None


def _who(record):
    return record["owner"], record["name"]


def _bought(roll):
    """Whether a roller can afford it depends on what they have spent in secret."""
    result = roll["result"]
    defence = result.get("opposition") or {}
    return energy_paid(roll), len(result.get("luck", ())), len(defence.get("luck", ())), result.get("rerolls")


def _paid(turn):
    return [energy_paid(each.after) - energy_paid(each.before) for each in turn.changed("roll")]
