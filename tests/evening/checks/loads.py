"""Every record written reads back equal after a restart, and every sheet exports and imports equal."""

import orjson

from tests.evening import internals
from tests.evening.checks.check import Check
from tests.evening.steps import CHANNEL, DM, NARRATOR, ExportOf, run, tap

# A member holds 25 at a table.
MOST_CARRIED = 12


def profile(character):
    return {part: character[part] for part in ("sheet", "journal")}


class Loads(Check):
    def after(self, turn):
        for change in turn.changes:
            if change.after:
                yield from self._reloads(change.kind, change.after, internals.record_reloaded, change.kind)
        for entry in turn.entries.values():
            yield from self._reloads("entry", entry, internals.entry_reloaded)
        for entry in turn.rewritten.values():
            yield from self._reloads("entry", entry, internals.entry_reloaded, erased=True)
        before, restart, _ = [turn, turn, *self.stage.turns][-3:]
        if restart.step.verb == "restart" and before.step == turn.step and before.reply and turn.reply:
            was, now = ((each.reply.text, each.reply.files) for each in (before, turn))
            if was != now:
                yield "a restart changes what is shown", f"{was}\n{now}"

    def _reloads(self, name, stored, reloaded, *kind, erased=False):
        try:
            loaded = orjson.loads(reloaded(*kind, orjson.dumps(stored)))
        except Exception as error:
            yield f"a stored {name} does not load", repr(error)
            return
        if erased:
            # An erased entry is stored without the fields that it no longer needs.
            pairs = zip(stored["events"], loaded["events"], strict=True)
            loaded["events"] = [{key: read.get(key) for key in held} for held, read in pairs]
        if differing := [key for key in stored if loaded.get(key) != stored[key]]:
            yield (
                f"a stored {name} loads as something else",
                [(stored[key], loaded.get(key)) for key in differing],
            )

    def closing(self):
        """The narrator exports each character, and imports the file in a DM."""
        turns = self.stage.turns
        for character in self.rows.living(self.stage.table_at(CHANNEL))[:MOST_CARRIED]:
            yield run(NARRATOR, "character export", character=character["id"])
            if not (turns[-1].reply and turns[-1].reply.files):
                yield "a character cannot be exported", character["name"]
                continue
            yield run(NARRATOR, "character import", DM, file=ExportOf(turns[-1].number))
            for _ in range(2):
                if (asked := turns[-1].reply) and (answer := asked.offered("Import as it is", "Keep both")):
                    yield tap(NARRATOR, asked, answer)
            made = [profile(each.after) for each in turns[-1].changed("character") if not each.before]
            if made != [profile(character)]:
                yield "an exported character imports as something else", f"{profile(character)}\n{made}"
