"""No unexpected error, no payload past Discord's limits, no fight or call that cannot be finished."""

import logging
import re

from tests.contract import check_call
from tests.evening.checks.check import Check
from tests.evening.steps import CHANNEL, DM, NARRATOR, run, tap

CALLS_CLOSED = 5


class Errors(logging.Handler):
    """Collects what the bot logs as an error."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))


class Answers(Check):
    def __init__(self, stage):
        super().__init__(stage)
        self.errors, self.raised = Errors(), 0

    def after(self, turn):
        for error in self.errors.logged:
            yield f"an error is logged: {error.splitlines()[-1].strip()[:60]}", error
        self.errors.logged.clear()
        raised = self.stage.table.env.errors[self.raised :]
        self.raised += len(raised)
        yield from (("an exception escapes", repr(error)) for error in raised)
        for call in turn.calls:
            answered = re.match(r"/interactions/(\d+)/", call.path)
            interaction = answered and self.stage.backend.interactions[int(answered[1])]
            try:
                check_call(call.method, call.path, call.json, interaction and int(interaction.type))
            except AssertionError as error:
                yield "Discord would refuse a call", str(error)
            if interaction and interaction.loading:
                yield "a deferred reply never comes", call.path
        if turn.step.verb == "complete" and turn.suggestions is None:
            yield "autocomplete is not answered", ""
        yield from self._saves(turn)

    def _saves(self, turn):
        if not turn.control or turn.control.address[0] != "call" or turn.entries:
            return
        key = turn.control.address[1]
        encounter = next(
            (each for each in self.rows.all(turn.table, "encounter") if key in each["attacks"]), None
        )
        card = self.stage.up.get(turn.card.message.id)
        if encounter and card and turn.control in card.controls:
            attacker = self.rows.get(turn.table, "call", key)["request"]["targets"][0]
            if not encounter["state"]["foes"].get(attacker, {}).get("health"):
                yield "a save against a fallen attacker is refused, and still waits", turn.reply

    def _insist(self, *labels):
        """The narrator answers whatever the last step asked."""
        for _ in range(3):
            asked = self.stage.turns[-1].reply
            if asked and asked.reader and (answer := asked.offered(*labels)):
                yield tap(NARRATOR, asked, answer)

    def closing(self):
        table = self.stage.table_at(CHANNEL)
        cards = [each for each in self.stage.up.values() if "call-close" in each.routes and each.place != DM]
        for card in cards[-CALLS_CLOSED:]:
            close = next(each for each in card.controls if each.address[0] == "call-close")
            if card.seen_by(NARRATOR) and self.rows.get(table, "call", close.address[1]):
                yield tap(NARRATOR, card, close)
                if not self.rows.get(table, "call", close.address[1])["closed"]:
                    yield "a call cannot be closed", card
        for encounter in self.rows.all(table, "encounter"):
            yield from self._end(table, encounter)
        for _ in self.rows.all(table, "cast"):
            yield run(NARRATOR, "scene join")
            yield from self._insist("")
        if split_off := self.rows.all(table, "cast"):
            yield "a cast cannot rejoin", split_off

    def _end(self, table, encounter):
        place = self.stage.place_of(encounter["spot"]["channel"])
        if self.stage.table_at(place) != table:
            # Its channel has been unlinked.
            return
        yield run(NARRATOR, "encounter show", place)
        tracker = self.stage.turns[-1].reply
        if tracker and (end_turn := tracker.offered("End turn")):
            yield tap(NARRATOR, tracker, end_turn)
            turn = self.stage.turns[-1]
            if not turn.entries and not any(each.controls for each in turn.copies if each.reader):
                yield "a turn cannot be ended", turn.reply
        yield run(NARRATOR, "encounter end", place)
        yield from self._insist("Apply", "Drop")
        if self.rows.encounter(table, encounter["key"]):
            yield "an encounter cannot be ended", self.stage.turns[-1].reply
