"""The round and the tick never fall, except by undo or an override."""

import re

from tests.evening import internals
from tests.evening.checks.check import Check, integer
from tests.evening.steps import DM


class Forward(Check):
    def __init__(self, stage):
        super().__init__(stage)
        # By encounter: the tick that its tracker last showed, and the entry that ended its setting up.
        self.shown, self.begun = {}, {}

    def after(self, turn):
        typed = " ".join(map(str, turn.typed.values()))
        overriding = turn.ran("encounter set") or (turn.step.verb, turn.step.name) == ("fill", "Override")
        if turn.undone or (turn.entries and overriding and re.search(r"\b(tick|round)\b", typed)):
            self.shown.clear()
            self.begun = {key: entry for key, entry in self.begun.items() if entry not in turn.undone}
        else:
            for change in turn.edited("encounter"):
                if change.before["key"] == change.after["key"]:
                    yield from self._stored(
                        turn, change.after["key"], change.before["state"], change.after["state"]
                    )
        for copy in turn.copies:
            if copy.is_tracker and copy.place != DM:
                yield from self._tick(copy)

    def _stored(self, turn, key, before, after):
        if after["game"] == "drifter":
            if after["round"] < before["round"]:
                yield "the round falls", f"from {before['round']} to {after['round']}"
            return
        for fighter in before["fighters"].keys() & after["fighters"].keys():
            was, now = before["fighters"][fighter], after["fighters"][fighter]
            if now["tick"] < was["tick"]:
                yield "a fighter's tick falls", f"from {was['tick']} to {now['tick']}"
            if (now["tick"], now["spent"]) != (was["tick"], was["spent"]):
                self.begun.setdefault(key, next(iter(turn.entries), None))

    def _tick(self, tracker):
        """Whose tick is the encounter's depends on who can act, so it is read from the tracker."""
        table = self.stage.table_at(tracker.place)
        encounter = internals.is_from(tracker, table) and self.stage.encounter_at(tracker.place)
        if encounter and (found := re.search(r"Tick (−?\d+)", tracker.headline)):
            key, tick = encounter["key"], integer(found[1])
            if key in self.begun and tick < self.shown.get(key, tick):
                yield "the tick falls", f"from {self.shown[key]} to {tick}"
            self.shown[key] = tick
