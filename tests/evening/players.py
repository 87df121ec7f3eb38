"""What members type, tap and fill in, once the planner has chosen what they do."""

from random import Random

from tests.contract import walk
from tests.evening import commands
from tests.evening.steps import (
    ANNEX,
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

GAMES = ("drifter", "journey")
VILLAIN, DUKE = "Traitor King", "Duke"
# How much more than another a control is pressed, by a word of its label.
LIKING = {"Boost": 6, "Keep": 5, "Roll": 4, "save": 5, "Take it back": 5, "takes": 4, "End turn": 3}
LIKING |= {"Reroll": 2, "Amend": 3, "anyway": 4, "Reveal": 0.4, "Cancel": 0.4, "Repost": 0.3, "Undo": 0.5}
LIKING |= {"Pick a skill": 4, "Narrator": 0.3, "Less": 0.3, "Close": 0.7, "stakes": 4}


class Players:
    def __init__(self, stage):
        self.stage, self.rows, self.random = stage, stage.rows, Random(stage.seed)
        # Most of an evening is one game, so that its fights and calls have several players.
        self.game = GAMES[stage.seed % 2]
        # The last turn that someone had the chance to go on from.
        self.followed = 0
        # Where most of the play is, for now.
        self.focus = CHANNEL

    def chance(self, odds):
        return self.random.random() < odds

    @property
    def table(self):
        return self.stage.table_at(CHANNEL)

    @property
    def encounter(self):
        return self.stage.encounter_at(self.focus).get("state")

    def own(self, member):
        """The member's characters, with the active one last."""
        key = self.stage.members[member].id
        seat = self.rows.get(self.table, "seat", str(key)) or {}
        found = [each for each in self.rows.living(self.table) if each["owner"] == key]
        return sorted(found, key=lambda each: (each["id"] == seat.get("character"), each["id"]))

    def place_for(self, member):
        place = self.random.choices([self.focus, THREAD, DEN, ANNEX, DM], [73, 10, 12, 3, 2])[0]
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
        if value is commands.TABLE:
            files = [
                each.number for each in turns if each.ran("table export") and each.reply and each.reply.files
            ]
            return ExportOf(files[-1]) if files else self.fill_in(commands.FILES, member)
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
            unmet=f"Unmet ⟨word|plum{len(turns)}x|pear{len(turns)}x⟩",
        )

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
        elif any(word in control.label for word in ("Narrator", "Close", "Reveal", "mix", "Void", "stakes")):
            likely = [NARRATOR]
        elif "takes" in control.label:
            likely = [NARRATOR, *pinged]
        else:
            likely = pinged or ([NARRATOR] if copy.is_tracker else viewers)
        likely = [each for each in likely if each in viewers]
        return self.random.choice(likely if likely and self.chance(0.85) else viewers)

    def dig(self, member, command, *labels):
        yield run(member, command)
        yield from self.go_on(member, *labels)

    def go_on(self, member, *labels):
        for label in labels:
            if (reply := self.stage.turns[-1].reply) and (control := reply.offered(label)):
                yield tap(member, reply, control)

    def follow_up(self):
        """A member usually fills in their form, and often goes on with the card that they were just given."""
        while True:
            turn = self.stage.turns[-1]
            if turn.number == self.followed:
                return
            self.followed = turn.number
            if turn.form and self.chance(0.9):
                yield self.filling(turn)
            elif turn.reply and turn.reply.controls and self.chance(self.interest(turn.reply)):
                yield from self.press(
                    turn.reply, None if turn.reply.routes & {"call", "loot"} else turn.step.member
                )
            else:
                return

    def interest(self, copy):
        if copy.offered("Do it anyway", "Take it back"):
            return 0.65
        if copy.routes & {"draft", "answer", "table-close", "split", "accept", "table-import", "claim"}:
            return 0.85
        if copy.offered("Boost") or copy.routes & {"call", "loot", "recap"}:
            return 0.7
        return 0.4 if copy.offered("Keep", "Amend") else 0.3 if copy.reader else 0.1

    def filling(self, turn):
        step, form = turn.step, turn.form.modal
        labels = [part["label"].lower() for part in walk(form["components"]) if part.get("label")]
        game = self.encounter["game"] if self.encounter and form["custom_id"].startswith("roster") else None
        values = [next(each for word, each in commands.BOXES.items() if word in label) for label in labels]
        typed = {index: self.fill_in(each, step.member, game) for index, each in enumerate(values)}
        return Step("fill", step.member, step.place, form["title"], typed, drawn=turn.number)
