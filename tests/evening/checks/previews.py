"""What "If kept", a question or an undo preview said is what then happened."""

import re

from tests.evening.checks.check import Check, arrows_stored, arrows_told, integer, points_gained, rise
from tests.evening.rows import energy_paid, hidden, xp_held


class Previews(Check):
    def __init__(self, stage):
        super().__init__(stage)
        self.last_change = 0

    def after(self, turn):
        if not turn.entries:
            return
        if turn.control and turn.control.address[0] == "roll" and turn.control.address[-1] == "keep":
            yield from self._kept(turn)
        elif turn.tapped("Do it anyway"):
            yield from self._overspent(turn)
        elif turn.tapped("Take it back"):
            yield from self._undone(turn)
        elif turn.control and re.fullmatch(r"(to|aid)-\d/\d+", turn.control.address[-1]):
            paid = -rise(turn, lambda sheet: sheet.get("energy", 0))
            if paid != int(re.findall(r"Boost (\d+)", turn.control.label)[-1]):
                yield "a boost does not cost what its button said", f"it cost {paid}"
        self.last_change = turn.number

    def _kept(self, turn):
        card, roll = turn.card, self.rows.get(turn.table, "roll", turn.control.address[1])
        # A private card is not redrawn, and a client can miss an edit: neither speaks for later changes.
        latest = [each for each in self.stage.copies[card.key] if each.step < turn.number][-1]
        if card.step < self.last_change and (card.reader or card is not latest):
            return
        if hidden(roll) or roll["result"]["request"].get("secret_tn"):
            return
        said = " ".join(re.findall(r"If kept:.*", card.text))
        promised = {
            "XP": sum(map(int, re.findall(r"earns (\d+) XP", said))),
            "Intervention Points": int("Intervention Point" in said),
            "hits": re.findall(r"draws a level (\d+)", said),
        }
        before, after = next((each[3:] for each in turn.edited("encounter")), ({}, {}))
        hits_before, hits = (each.get("state", {}).get("hits", []) for each in (before, after))
        happened = {
            "XP": rise(turn, xp_held),
            "Intervention Points": points_gained(turn),
            "hits": [str(hit["level"]) for hit in hits[len(hits_before) :]],
        }
        for what in promised:
            if promised[what] != happened[what]:
                how = "wrong about" if promised[what] else "silent on"
                yield f"“If kept” is {how} {what}", f"{card}\nbut then: {happened[what]}"
        encounter = self.rows.encounter(turn.table, roll["encounter"])
        if roll["result"]["game"] == "drifter" and encounter:
            yield from self._dealt(card, said, before or encounter, encounter)

    def _dealt(self, card, said, before, after):
        for key, foe in before["state"]["foes"].items():
            blows = re.findall(rf"deals (\d+) to {re.escape(foe['name'])}(?:,| and |\.)", said)
            left = after["state"]["foes"][key]["health"]
            if left != max(foe["health"] - sum(map(int, blows)), 0):
                yield "“If kept” is wrong about damage", f"{card}\nbut {foe['name']} was left with {left}"

    def _overspent(self, turn):
        left = re.search(r"leaves (−?\d+)", turn.card.text)
        for roll in (each.after for each in turn.changed("roll") if not each.before):
            energy = self.rows.get(turn.table, "character", roll["character"])["sheet"]["energy"]
            if energy >= 0 or not energy_paid(roll):
                # They can afford it by now, so there is nothing left to agree to.
                continue
            if not left or integer(left[1]) != energy:
                yield "“Do it anyway” leaves other energy than it said", f"{turn.card}\nbut it left {energy}"

    def _undone(self, turn):
        named, _, effects = turn.card.text.partition("This will change")
        previewed_at = self.stage.turns[turn.card.step].table
        previewed = {(previewed_at, int(number)) for number in re.findall(r"(?m)^\W*#(\d+)", named)}
        if previewed != set(turn.undone):
            yield "undo takes back other entries than it previewed", f"{previewed}, but then {turn.undone}"
            return
        told = arrows_told(effects)
        # A long line is clipped, and energy that was spent in hiding is not told.
        untold = set() if re.search("[…?]", effects) else arrows_stored(turn, players_only=True) - told
        if wrong := (told - arrows_stored(turn)) | untold:
            yield "undo changes other numbers than it previewed", f"{turn.card}\n{wrong}"
