"""Chooses each step from what the table has shown so far, leaning towards what players would do next."""

from random import Random

from tests.contract import walk
from tests.evening import commands
from tests.evening.steps import (
    CHANNEL,
    DEN,
    DM,
    IN_THE_DEN,
    NARRATOR,
    OUTSIDER,
    PLAYERS,
    THREAD,
    EntryOf,
    ExportOf,
    Step,
    Upload,
    Who,
    run,
    tap,
)

LENGTH = 300
GAMES = ("drifter", "journey")
VILLAIN, DUKE = "Traitor King", "Duke"
# How much more than another a control is pressed, by a word of its label.
LIKING = {"Boost": 6, "Keep": 5, "Roll": 4, "save": 5, "Take it back": 5, "takes": 4, "End turn": 3}
LIKING |= {"Reroll": 2, "Amend": 3, "anyway": 4, "Reveal": 0.4, "Cancel": 0.4, "Repost": 0.3, "Undo": 0.5}
LIKING |= {"Pick a skill": 4, "Narrator": 0.3, "Less": 0.3, "Close": 0.7}


def autocompleting(options, name=""):
    """Each command and option that has suggestions, from the commands as Discord holds them."""
    for option in options:
        if option.get("autocomplete"):
            yield name, option["name"]
        yield from autocompleting(option.get("options") or (), f"{name} {option['name']}".strip())


class Planner:
    def __init__(self, stage):
        self.stage, self.rows, self.random = stage, stage.rows, Random(stage.seed)
        # Most of an evening is one game, so that its fights and calls have several players.
        self.game = GAMES[stage.seed % 2]
        self.deck = []
        self.suggesting = sorted(autocompleting(stage.backend.commands[None].values()))

    def __iter__(self):
        yield from self.opening()
        moves = {self.command: 45, self.fight: 22, self.answer_call: 9, self.recent_tap: 8, self.old_tap: 6}
        moves |= {self.complete: 4, self.pry: 3, self.late_answer: 3, self.correct: 2}
        upheavals = [self.restart, self.restart, self.erase, self.change_rules, self.bring_in]
        due = dict(zip(self.random.sample(range(20, LENGTH - 20), len(upheavals)), upheavals, strict=True))
        while True:
            if due and min(due) <= len(self.stage.turns):
                yield from due.pop(min(due))()
            yield from self.stage.reappointment()
            for step in self.random.choices(list(moves), list(moves.values()))[0]():
                yield step
                yield from self.follow_up()

    def chance(self, odds):
        return self.random.random() < odds

    @property
    def table(self):
        return self.stage.table_at(CHANNEL)

    @property
    def encounter(self):
        return (self.rows.get(self.table, "encounter") or {}).get("state")

    def opening(self):
        if self.chance(0.3):
            yield run(NARRATOR, "table open")
        other = GAMES[1 - self.stage.seed % 2]
        for member, name, game in [
            ("bo", "Vale", other),
            ("ann", "Ash", self.game),
            ("bo", "Mira", self.game),
            (OUTSIDER, "Wren", self.game),
            (OUTSIDER, "Tam", other) if self.chance(0.2) else ("dee", "Tam", other),
        ]:
            stats = self.random.choice(commands.STATS[game])
            yield run(member, "character create", game=game, name=name, stats=stats)
        for name, stats in [(f"⟨villain|{VILLAIN}|Trickster Queen⟩", "str d8"), (DUKE, "int ⟨duke|d12|d8⟩")]:
            yield run(NARRATOR, "character create", game="journey", name=name, stats=stats, npc=True)
        yield run("ann", "party")

    def own(self, member):
        """The member's characters, with the active one last."""
        key = self.stage.members[member].id
        seat = self.rows.get(self.table, "seat", str(key)) or {}
        found = [each for each in self.rows.living(self.table) if each["owner"] == key]
        return sorted(found, key=lambda each: (each["id"] == seat.get("character"), each["id"]))

    def place_for(self, member):
        place = self.random.choices([CHANNEL, THREAD, DEN, DM], [76, 10, 12, 2])[0]
        barred = (place == DEN and member not in IN_THE_DEN) or (place == DM and member == OUTSIDER)
        return CHANNEL if barred else place

    def fill_in(self, value, member, game=None):
        """One value for an option, of those that `commands.py` allows."""
        own, choice, turns = self.own(member), self.random.choice, self.stage.turns
        game = game or (own[-1]["sheet"]["game"] if own and self.chance(0.95) else self.game)
        while isinstance(value, list | dict):
            value = choice(value) if isinstance(value, list) else value[game]
        if value is commands.MEMBER:
            return Who(choice(PLAYERS))
        if value is commands.ENTRY:
            return EntryOf(choice([each.number for each in turns if each.entries][-6:]))
        if value is commands.EXPORT:
            exports = [each for each in turns if each.ran("character export") and each.step.member == member]
            files = [
                each.number for each in exports if each.reply and each.reply.files and member != NARRATOR
            ]
            return ExportOf(choice(files)) if files else self.fill_in(commands.FILES, member)
        if isinstance(value, Upload):
            return Upload(self.fill_in(value.text, member))
        if not isinstance(value, str) or "{" not in value:
            return value
        living, state = self.rows.living(self.table), self.encounter or {}
        party = [each["name"] for each in living if each["owner"] and each["sheet"]["game"] == game]
        foes = [each["name"] for each in state.get("foes", {}).values()]
        foes += [each["name"] for each in living if each["extra"]]
        return value.format(
            game=game,
            own=choice(own)["name"] if own else DUKE,
            ally=choice(party or [DUKE]),
            foe=choice(foes or ["" if game == "drifter" else DUKE]),
            word=f"⟨word|plum{len(turns)}x|pear{len(turns)}x⟩",
        )

    def shuffled(self):
        """Every other command is near the top of the deck, so two evenings in a row play them all."""
        depths = [
            (self.random.random() * (0.35 if not copy and (index + self.stage.seed) % 2 else 1), index)
            for index, command in enumerate(commands.COMMANDS)
            for copy in range(command.weight)
        ]
        return [commands.COMMANDS[index] for _, index in sorted(depths, reverse=True)]

    def command(self):
        self.deck = self.deck or self.shuffled()
        command = self.deck.pop()
        member = command.by or self.random.choice(PLAYERS)
        member = member if self.chance(0.85) else self.random.choice([NARRATOR, *PLAYERS])
        if member != NARRATOR and not self.own(member) and self.chance(0.7):
            stats, name = self.random.choice(commands.STATS[self.game]), self.random.choice(commands.NAMES)
            yield run(member, "character create", game=self.game, name=name, stats=stats)
        game = self.encounter["game"] if self.encounter and command.name.startswith("encounter") else None
        options = {key: self.fill_in(value, member, game) for key, value in command.options.items()}
        if command.name == "table narrator" and options["member"] == Who(OUTSIDER):
            options["remove"] = True
        options = {key: value for key, value in options.items() if value is not None}
        before = self.table
        yield Step("run", member, self.place_for(member), command.name, options)
        # A visit to an empty table is usually short.
        if self.table != before and not self.rows.living(self.table) and self.chance(0.7):
            yield from self.recent_tap()
            yield from self.old_tap()
            yield run(NARRATOR, "table open" if self.table < 0 else "table close")

    def fight(self):
        state = self.encounter
        trackers = [each for each in self.stage.up.values() if each.is_tracker]
        if not state:
            if self.chance(0.4):
                yield run(NARRATOR, "encounter start", game=self.game)
        elif not self.opposed(state):
            yield run(NARRATOR, "encounter add", who=self.fill_in(commands.FOES, NARRATOR, state["game"]))
        elif trackers and self.chance(0.97):
            yield from self.press(trackers[-1])
        else:
            yield run(NARRATOR, "encounter show")

    def opposed(self, state):
        if state["game"] == "drifter":
            return any(each["health"] for each in state["foes"].values())
        return any(not self.rows.get(self.table, "character", key)["owner"] for key in state["fighters"])

    def press(self, copy, member=None):
        if not copy.controls:
            return
        menus = [each.custom_id for each in copy.controls]
        weights = [
            next((liking for word, liking in LIKING.items() if word in each.label), 1)
            if each.value is None
            else 4 / menus.count(each.custom_id)
            for each in copy.controls
        ]
        control = self.random.choices(copy.controls, weights)[0]
        yield tap(member or copy.reader or self.presser(copy, control), copy, control)

    def presser(self, copy, control):
        """Usually someone whose button it is."""
        viewers = [each for each in (NARRATOR, *PLAYERS) if copy.seen_by(each)]
        roll = self.rows.get(self.table, "roll", [*control.address, ""][1])
        pinged = [each for each in viewers if f"<@{self.stage.members[each].id}>" in copy.headline]
        if (
            roll
            and not control.label.startswith(("Help", "Void", "Accept"))
            and "defend" not in control.label
        ):
            likely = [self.stage.names.get(roll["owner"], NARRATOR)]
        elif any(word in control.label for word in ("Narrator", "Close", "Reveal", "takes", "mix", "Void")):
            likely = [NARRATOR]
        else:
            likely = pinged or ([NARRATOR] if copy.is_tracker else viewers)
        likely = [each for each in likely if each in viewers]
        return self.random.choice(likely if likely and self.chance(0.85) else viewers)

    def answer_call(self):
        if calls := [each for each in self.stage.up.values() if "call-menu" in each.routes]:
            yield from self.press(self.random.choice(calls[-2:]))

    def pry(self):
        """The outsider reads what they can."""
        choice = self.random.choice
        if self.chance(0.5):
            yield from self.dig(OUTSIDER, "log", choice(["Markdown", "CSV", "Dice"]))
        elif self.chance(0.2):
            yield from self.dig(OUTSIDER, "privacy", "Download")
        elif self.chance(0.5):
            yield run(OUTSIDER, "sheet", member=Who(choice(PLAYERS)))
        else:
            yield run(OUTSIDER, "odds", request=self.fill_in(commands.PRYING, OUTSIDER))

    def erase(self):
        yield from self.dig(self.random.choice([NARRATOR, *PLAYERS]), "privacy", "Erase", "Erase")

    def change_rules(self):
        yield run(NARRATOR, "table rules", change=self.fill_in(commands.RULES, NARRATOR))

    def bring_in(self):
        member = self.random.choice(PLAYERS)
        yield run(member, "character import", file=self.fill_in(commands.FILES[0], member))

    def dig(self, member, command, *labels):
        yield run(member, command)
        yield from self.go_on(member, *labels)

    def go_on(self, member, *labels):
        for label in labels:
            if (reply := self.stage.turns[-1].reply) and (control := reply.offered(label)):
                yield tap(member, reply, control)

    def correct(self):
        if found := self.stage.newest(NARRATOR, "More"):
            yield tap(NARRATOR, *found)
            yield from self.go_on(NARRATOR, self.random.choice(["Amend", "Void"]))

    def late_answer(self):
        """To a question or a preview that the table may have moved on from."""
        if asked := [each for each in self.stage.up.values() if each.offered("Do it anyway", "Take it back")]:
            yield from self.press(self.random.choice(asked[-3:]))

    def recent_tap(self):
        if cards := [each for each in list(self.stage.up.values())[-12:] if each.controls][-5:]:
            yield from self.press(self.random.choice(cards))

    def old_tap(self):
        """Any copy of any card, as a client that has missed its edits would show it."""
        copies = [copy for each in self.stage.up.values() for copy in self.stage.copies[each.key]]
        yield from self.press(self.random.choice([each for each in copies if each.components]))

    def follow_up(self):
        """A member usually fills in their form, and often goes on with the card that they were just given."""
        while True:
            turn = self.stage.turns[-1]
            if turn.form and self.chance(0.9):
                yield self.filling(turn)
            elif turn.reply and turn.reply.controls and self.chance(self.interest(turn.reply)):
                yield from self.press(turn.reply, None if turn.reply.routes & {"call"} else turn.step.member)
            else:
                return

    def interest(self, copy):
        if copy.offered("Do it anyway", "Take it back"):
            return 0.65
        if copy.routes & {"draft", "answer", "table-close"}:
            return 0.85
        if copy.offered("Boost") or "call" in copy.routes:
            return 0.7
        return 0.4 if copy.offered("Keep", "Amend") else 0.3 if copy.reader else 0.1

    def filling(self, turn):
        step, form = turn.step, turn.form.modal
        labels = [part["label"].lower() for part in walk(form["components"]) if "label" in part]
        game = self.encounter["game"] if self.encounter and form["custom_id"].startswith("roster") else None
        values = [next(each for word, each in commands.BOXES.items() if word in label) for label in labels]
        typed = {index: self.fill_in(each, step.member, game) for index, each in enumerate(values)}
        return Step("fill", step.member, step.place, form["title"], typed, drawn=turn.number)

    def complete(self):
        member = self.random.choice([OUTSIDER, OUTSIDER, NARRATOR, *PLAYERS])
        requests = [each for each in self.suggesting if each[1] == "request"]
        command, option = self.random.choice(self.random.choice([requests, self.suggesting]))
        typed = self.fill_in(commands.BEGINNINGS, member)
        yield Step("complete", member, self.random.choice([CHANNEL, THREAD]), command, {option: typed})

    def restart(self):
        """The same look before and after shows whether the disk holds what memory did."""
        look = run(self.random.choice(PLAYERS), self.random.choice(["character export", "sheet", "log"]))
        days = self.random.choice([0, 0, 0, 7])
        yield from [look, Step("restart", options={"days": days}), look]
