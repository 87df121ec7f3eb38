"""No character or encounter is stranded, and no wait is reminded of twice."""

from tests.evening.checks.check import Check


class Casts(Check):
    def after(self, turn):
        for table in {each.table for each in turn.changes}:
            yield from self._whole(table)
        if turn.step.verb == "wait" and self.stage.turns[-2].step == turn.step and turn.copies:
            yield "a reminder is sent again", turn.copies[0]

    def _whole(self, table):
        casts = {"", *(each["id"] for each in self.rows.all(table, "cast"))}
        placed = {each["id"]: each["cast"] for each in self.rows.living(table)}
        running = self.rows.all(table, "encounter")
        if lost := {*placed.values(), *(each["cast"] for each in running)} - casts:
            yield "someone is in a cast that does not exist", lost
        if len({each["cast"] for each in running}) < len(running):
            yield "a cast has two encounters", running
        for each in running:
            if any(placed.get(key) != each["cast"] for key in each["state"]["fighters"]):
                yield "a fighter is not with their fight", f"{each}\n{placed}"
            channel = str(each["spot"]["channel"])
            if each["cast"] != (channel if channel in casts else ""):
                yield "a tracker is where another cast plays", each
