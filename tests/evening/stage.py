"""Carries out steps on a simulated table, and notes all that came of each."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

import simcord

from tests.evening import internals
from tests.evening.copies import Control, Copy, contents
from tests.evening.rows import Rows
from tests.evening.steps import (
    ANNEX,
    CHANNEL,
    DEN,
    DM,
    IN_THE_DEN,
    NARRATOR,
    SECRET,
    THREAD,
    EntryOf,
    ExportOf,
    Step,
    Upload,
    Who,
    run,
)
from tests.simulated import Member, Shown

PRIVATE_THREAD = 12
SECONDS_A_STEP = 5


class Unrepeatable(Exception):
    """The step needs a card, form, entry or file that this evening does not have."""


class Dice(Random):
    """One step's dice. Turned, each shows the face half way round from the one it would have."""

    turned = False

    def randint(self, least, most):
        face, sides = super().randint(least, most), most - least + 1
        return least + (face - least + sides // 2) % sides if self.turned else face


class Actor(Member):
    """Its reply may be gone at once: a tap can redraw an old tracker that a newer one then replaces."""

    def _shown(self, result):
        assert result.acknowledged, "the bot did not answer"
        return result if result.modal else result.response


@dataclass
class Turn:
    """A step and what came of it."""

    number: int
    step: Step
    table: int
    # The step's options as they were typed.
    typed: dict = field(default_factory=dict)
    # What was tapped.
    card: Copy | None = None
    control: Control | None = None
    copies: list = field(default_factory=list)
    deleted: list = field(default_factory=list)
    # The message that answered, if it is among the copies.
    reply: Copy | None = None
    form: simcord.InteractionResult | None = None
    suggestions: list | None = None
    calls: list = field(default_factory=list)
    changes: list = field(default_factory=list)
    entries: dict = field(default_factory=dict)
    rewritten: dict = field(default_factory=dict)

    def changed(self, kind):
        return [each for each in self.changes if each.kind == kind]

    def edited(self, kind):
        """The records of a kind that were neither made nor removed."""
        return [each for each in self.changes if each.kind == kind and each.before and each.after]

    @property
    def undone(self):
        return [(table, number) for (table, _), entry in self.entries.items() for number in entry["undoes"]]

    def tapped(self, *labels):
        return self.step.verb == "tap" and self.step.name.startswith(labels)

    def ran(self, *commands):
        return self.step.verb == "run" and self.step.name in commands


class Stage:
    def __init__(self, table, seed, varied=frozenset()):
        """`varied` holds the secrets to change, each as a step's number and a kind."""
        self.table, self.seed, self.varied = table, seed, varied
        self.backend = table.env.backend
        self.members = {NARRATOR: table.narrator, "ann": table.ann, "bo": table.bo}
        self.members |= {name: table.member(name) for name in ("cy", "dee")}
        self.names = {member.id: name for name, member in self.members.items()}
        self.places = {CHANNEL: table.channel, THREAD: self._thread(THREAD)}
        self.places[ANNEX] = table.guild.create_text_channel("annex")
        self.places[DEN] = self._thread(DEN, type=PRIVATE_THREAD)
        for member in [self.backend.bot_user, *(self.members[name] for name in IN_THE_DEN)]:
            self.backend.add_thread_member(self.places[DEN].id, member.id)
        self.rows = Rows(table.database)
        self.turns = []
        # Every copy of each message by its key, and the latest copy of each that is still up by its id.
        self.copies, self.up = {}, {}

    def _thread(self, name, **details):
        made = self.backend.create_thread(self.table.channel.id, name, self.table.narrator.id, **details)
        return next(each for each in self.table.channel.threads if each.id == made.id)

    def table_at(self, place, member=""):
        if place == DM:
            return self.members[member].id
        own = self.rows.get(self.table.channel.id, "settings")
        there = own and own["open"] and (place != ANNEX or self.places[ANNEX].id in own["linked"])
        return self.table.channel.id if there else -self.table.guild.id

    def place_of(self, channel):
        return next(name for name, each in self.places.items() if each.id == int(channel))

    def encounter_at(self, place):
        """That of the cast who play there."""
        table, channel = self.table_at(place), str(self.places[place].id)
        cast = channel if self.rows.get(table, "cast", channel) else ""
        return next((each for each in self.rows.all(table, "encounter") if each["cast"] == cast), {})

    def newest(self, member, *labels):
        """The newest card that offers the member one of the labels, and its control."""
        cards = (each for each in reversed(self.up.values()) if each.seen_by(member))
        return next(((each, control) for each in cards if (control := each.offered(*labels))), None)

    def reappointment(self):
        """At a channel's own table the narrator can lose their place, and take it again."""
        table = self.table_at(CHANNEL)
        if table > 0 and self.table.narrator.id not in self.rows.get(table, "settings")["narrators"]:
            yield run(NARRATOR, "table narrator", member=Who(NARRATOR))

    async def take(self, step):
        turn = Turn(len(self.turns), step, self.table_at(step.place, step.member))
        self.turns.append(turn)
        self.table.now += SECONDS_A_STEP
        self.table.dice.random = Dice(f"{self.seed} {turn.number}")
        self.table.dice.random.turned = (turn.number, "dice") in self.varied
        turn.typed = {key: self._typed(turn.number, value) for key, value in step.options.items()}
        answer = await self._act(turn)
        turn.calls, self.backend.http_requests[:] = list(self.backend.http_requests), []
        turn.changes, turn.entries, turn.rewritten = self.rows.read()
        self._read_messages(turn)
        if isinstance(answer, simcord.ResponseMessage):
            turn.reply = next((each for each in turn.copies if each.message.id == answer.id), None)
        elif step.verb == "complete":
            turn.suggestions = answer
        else:
            turn.form = answer
        return turn

    def _typed(self, number, value):
        match value:
            case str():
                return SECRET.sub(lambda found: found[3 if (number, found[1]) in self.varied else 2], value)
            case Who(member):
                return self.members[member]
            case Upload(text):
                return "character.json", self._typed(number, text).encode()
            case EntryOf(step):
                return _needed([number for _, number in self.turns[step].entries])
            case ExportOf(step):
                name, _, content = _needed([file for each in self.turns[step].copies for file in each.files])
                return name, content
        return value

    async def _act(self, turn):
        step = turn.step
        if step.verb == "restart":
            return await self.table.restart(**step.options)
        if step.verb == "wait":
            self.table.now += step.options["hours"] * 3600
            return await internals.send_reminders(self.table.client)
        actor = self.members[step.member].actor
        member = Actor(self.table, actor.user if step.place == DM else actor, self.places.get(step.place))
        if step.verb == "run":
            return await member.run(step.name, **turn.typed)
        if step.verb == "complete":
            return await member.complete(step.name, *next(iter(turn.typed.items())))
        if step.verb == "fill":
            return await member.fill(_needed([self.turns[step.drawn].form]), *turn.typed.values())
        earlier = [each for each in self.copies.get(step.message, ()) if each.step <= step.drawn]
        turn.card = _needed([each for each in earlier[-1:] if each.message.id in self.up])
        turn.control = control = _needed(turn.card.alike(step.name)[step.nth :])
        data = (
            {"component_type": 2}
            if control.value is None
            else {"component_type": 3, "values": [control.value]}
        )
        card = Shown(simcord.ResponseMessage(self.table.env, turn.card.message))
        return await member.send(card, data | {"custom_id": control.custom_id})

    def _read_messages(self, turn):
        places = {each.id: name for name, each in self.places.items()}
        made, still_up = Counter(), set()
        for channel, messages in self.backend.messages.items():
            still_up.update(messages)
            for message in messages.values():
                earlier = self.up.get(message.id)
                if earlier and earlier.contents == contents(message):
                    continue
                if earlier:
                    key, place, reader = earlier.key, earlier.place, earlier.reader
                elif message.author_id == self.backend.bot_user.id:
                    place = places.get(channel, DM)
                    reader = turn.step.member if message.is_ephemeral or place == DM else ""
                    key = turn.number, place, reader, made[place, reader]
                    made[place, reader] += 1
                else:
                    continue
                copy = Copy(message, key, turn.number, place, reader, self.backend.cdn, earlier)
                self.up[message.id] = copy
                self.copies.setdefault(key, []).append(copy)
                turn.copies.append(copy)
        turn.deleted = [self.up.pop(key) for key in sorted(self.up.keys() - still_up)]


def _needed(found):
    if not found or found[0] is None:
        raise Unrepeatable
    return found[0]
