"""Each public card still up equals that card drawn afresh, apart from a closed roll's running totals."""

import difflib
import re

from tests.evening import internals
from tests.evening.checks.check import Check
from tests.evening.copies import controls_of, words_of
from tests.evening.steps import CHANNEL

RUNNING_TOTAL = re.compile(r"\b(Energy|Luck) \S+/\d+")
# Only the cards that a step bears on are looked at after it. All are, this often.
SWEEP = 25
# An older call's card follows only the call itself and its rolls.
CALLS_IN_PLAY = 10


class Current(Check):
    def __init__(self, stage):
        super().__init__(stage)
        # The table that each public message was posted at, and those that are already reported.
        self.tables, self.reported = {}, set()

    def after(self, turn):
        if turn.changes and turn.control and turn.control.address[0] == "table-erase":
            # Erasing leaves what is already posted, and nothing to draw it from.
            self.tables = {key: None if at == turn.table else at for key, at in self.tables.items()}
        table = self.stage.table_at(CHANNEL)
        for copy in (each for each in turn.copies if not each.reader):
            self.tables.setdefault(copy.key, table if internals.is_from(copy, table) else None)
        sweeping = turn.number % SWEEP == 0
        if not sweeping and not turn.changes and all(each.reader for each in turn.copies):
            return
        if turn.changed("settings"):
            self._excuse_closed_rolls(turn)
        # Erasing a member's data leaves what is already posted.
        touched = set() if turn.tapped("Erase my data") else _touched(turn)
        yield from self._faults(
            lambda copy: copy.step == turn.number or _standing(copy) or copy.records & touched, sweeping
        )

    def closing(self):
        return self._faults(lambda _: False, sweeping=True)

    def _excuse_closed_rolls(self, turn):
        """They go on explaining the house rules that they were rolled under."""
        table = self.stage.table_at(CHANNEL)
        for message, post in internals.posted(self.stage, table).items():
            copy, roll = self.stage.up.get(message), self.rows.get(table, "roll", post.key)
            closed = copy and roll and copy.step < turn.number and not self.rows.is_open(table, roll)
            if closed and self._unlike(copy, table, internals.drawn(self.stage, table, post)):
                self.reported.add(copy)

    def _faults(self, affected, sweeping):
        """A table that the channel has left cannot be played at, so its cards wait until it is back."""
        table = self.stage.table_at(CHANNEL)
        posts = internals.posted(self.stage, table)
        old_calls = sorted({post.key for post in posts.values() if post.kind == "call"})[:-CALLS_IN_PLAY]
        for message, copy in self.stage.up.items():
            if self.tables.get(copy.key) != table or copy in self.reported:
                continue
            post = posts.get(message)
            if affected(copy) or (sweeping and not (post and post.key in old_calls)):
                if post:
                    fault = self._unlike(copy, table, internals.drawn(self.stage, table, post))
                else:
                    fault = self._forgotten(copy, table)
                if fault:
                    self.reported.add(copy)
                    yield fault

    def _unlike(self, copy, table, fresh):
        rolls = (self.rows.get(table, "roll", key) for key in copy.records)
        rolling = [f"**{roll['name']}**" for roll in rolls if self.rows.is_open(table, roll)]

        def lines(content, embeds, components):
            told = [
                line
                if _standing(copy) or any(name in line for name in rolling)
                else RUNNING_TOTAL.sub("", line)
                for line in words_of(content, embeds).splitlines()
            ]
            return told + [" ".join(filter(None, each)) for each in controls_of(components)]

        if (shown := lines(*copy.contents[:3])) == (due := lines(*fresh)):
            return None
        diff = difflib.unified_diff(shown, due, f"the card of step {copy.key[0]}", "afresh", n=0, lineterm="")
        return f"{copy.kind or 'a card'} is out of date", "\n".join(diff)

    def _forgotten(self, copy, table):
        """A card that the bot does not redraw must offer nothing that can go out of date."""
        where = f"the card of step {copy.key[0]}:\n{copy}"
        if copy.is_tracker:
            return "a tracker is up that nothing redraws", where
        for route, *arguments in (each.address for each in copy.controls):
            if route == "call-close" and (self.rows.get(table, "call", arguments[0]) or {}).get(
                "closed", True
            ):
                return "a call that is over still offers Close", where
            if route == "roll" and self.rows.get(table, "roll", arguments[0]):
                return "a roll's card is up that nothing redraws", where
        return None


def _touched(turn):
    touched = {each.id for each in turn.changes}
    for each in turn.changed("roll"):
        touched.add((each.after or each.before)["call"])
    for each in turn.edited("character"):
        touched |= {each.before["open_roll"], each.after["open_roll"]}
    return touched


def _standing(copy):
    """Whether it shows the table as it is now, rather than one roll or call."""
    return copy.is_tracker or "party" in copy.routes
