"""Chooses each step from what the table has shown so far, leaning towards what players would do next."""

from tests.evening import commands
from tests.evening.players import DUKE, GAMES, VILLAIN, Players
from tests.evening.steps import (
    ANNEX,
    CHANNEL,
    DEN,
    DM,
    NARRATOR,
    OUTSIDER,
    PLAYERS,
    THREAD,
    Step,
    Who,
    run,
    tap,
)

LENGTH = 300


def autocompleting(options, name=""):
    """Each command and option that has suggestions, from the commands as Discord holds them."""
    for option in options:
        if option.get("autocomplete"):
            yield name, option["name"]
        yield from autocompleting(option.get("options") or (), f"{name} {option['name']}".strip())


class Planner(Players):
    def __init__(self, stage):
        super().__init__(stage)
        self.deck = []
        self.suggesting = sorted(autocompleting(stage.backend.commands[None].values()))

    def __iter__(self):
        yield from self.opening()
        moves = {self.command: 45, self.fight: 22, self.answer_call: 9, self.recent_tap: 8, self.old_tap: 6}
        moves |= {self.complete: 4, self.pry: 3, self.late_answer: 3, self.correct: 2, self.cut_away: 4}
        moves |= {self.ambush: 1, self.flourish: 3, self.overpay: 1 if self.game == "drifter" else 0}
        upheavals = [self.restart, self.restart, self.erase, self.change_rules, self.bring_in]
        upheavals += [self.split, self.split, self.link, self.wait, self.confide, self.move]
        upheavals += [self.plunder, self.plunder, self.trap, self.lurk, self.lurk]
        due = dict(zip(self.random.sample(range(20, LENGTH - 20), len(upheavals)), upheavals, strict=True))
        while True:
            if due and min(due) <= len(self.stage.turns):
                yield from due.pop(min(due))()
            yield from self.stage.reappointment()
            yield from self.random.choices(list(moves), list(moves.values()))[0]()
            yield from self.follow_up()

    def opening(self):
        if self.chance(0.3):
            yield run(NARRATOR, "table open", name="The Wastes")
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
        place = self.place_for(member)
        if command.name in ("table open", "table link") and place != DM:
            # The other channel never has a table of its own.
            place = ANNEX if command.name == "table link" else CHANNEL
        yield Step("run", member, place, command.name, options)
        yield from self.follow_up()
        # A visit to an empty table is usually short.
        if self.table != before and not self.rows.living(self.table) and self.chance(0.7):
            yield from self.recent_tap()
            yield from self.old_tap()
            yield from self.dig(NARRATOR, "table open" if self.table < 0 else "table close", "Close")

    def fight(self):
        state = self.encounter
        trackers = [each for each in self.stage.up.values() if each.is_tracker]
        trackers = [each for each in trackers if each.place == self.focus] or trackers
        if not state:
            if self.chance(0.4):
                yield run(NARRATOR, "encounter start", self.focus, game=self.game)
        elif not self.opposed(state):
            foes = self.fill_in(commands.FOES, NARRATOR, state["game"])
            yield run(NARRATOR, "encounter add", self.focus, who=foes)
        elif trackers and self.chance(0.97):
            yield from self.press(trackers[-1])
        else:
            yield run(NARRATOR, "encounter show", self.focus)

    def cut_away(self):
        """To another cast."""
        places = [self.stage.place_of(each["id"]) for each in self.rows.all(self.table, "cast")]
        places = [each for each in places if self.stage.table_at(each) == self.table]
        self.focus = self.random.choice([CHANNEL, *places])
        if self.chance(0.3):
            yield from self.dig(self.random.choice(PLAYERS), "party", "Nudge")

    def split(self):
        self.focus = self.random.choice([THREAD, THREAD, DEN])
        yield run(NARRATOR, "scene split", self.focus, who=self.fill_in("{ally}", NARRATOR))
        yield from self.go_on(NARRATOR, "Split anyway")

    def link(self):
        yield run(NARRATOR, "table link", ANNEX, table="The Wastes")

    def wait(self):
        yield run(NARRATOR, "table rules", change="reminder hours 1")
        yield from [Step("wait", options={"hours": 2})] * 2

    def confide(self):
        for member in (NARRATOR, "ann"):
            yield run(member, "note", text=self.fill_in("{word}", member), private=True, open=True)
        yield run(NARRATOR, "prep adversary", stats=self.fill_in(commands.PREPARED, NARRATOR))

    def plunder(self):
        """Everyone taps the same copy of the card, and then some pass things on."""
        yield run(NARRATOR, "loot", what=self.random.choice(commands.LOOT[:1] + commands.LOOT))
        card = self.stage.turns[-1].reply
        for member in PLAYERS if card and card.controls else ():
            yield tap(member, card, self.random.choice(card.controls[:-1]))
        for member in PLAYERS:
            if (own := self.own(member)) and (items := own[-1]["journal"]["items"]):
                to = self.fill_in(["{ally}", "stash"], member)
                yield run(member, "give", what=self.random.choice(items)["name"], to=to)

    def lurk(self):
        """A hidden adversary, in a prepared fight if none is running."""
        who = self.fill_in(
            commands.LURKING, NARRATOR, self.encounter["game"] if self.encounter else self.game
        )
        if self.encounter:
            yield run(NARRATOR, "encounter add", self.focus, who=who)
        else:
            yield run(NARRATOR, "prep fight", name="Cellar", who=who)
            yield run(NARRATOR, "encounter start", self.focus, prepared="Cellar")
        view = self.stage.turns[-1].reply
        yield from self.pry()
        if view and (control := view.offered(self.random.choice(["Reveal", "Act now", "Drop", "Undo"]))):
            yield tap(NARRATOR, view, control)

    def trap(self):
        yield run(NARRATOR, "ask", self.focus, request=self.fill_in(commands.TRAPS, NARRATOR, self.game))
        for member in self.random.sample(PLAYERS, 2):
            if found := self.stage.newest(member, "Roll"):
                yield tap(member, *found)
        if found := self.stage.newest(NARRATOR, "Apply stakes"):
            yield tap(NARRATOR, *found)

    def move(self):
        """Into a DM, which is an empty table unless someone has played there."""
        yield run(NARRATOR, "table export")
        yield run(NARRATOR, "table import", DM, file=self.fill_in(commands.TABLE, NARRATOR))
        yield from self.go_on(NARRATOR, "Import")
        yield run(NARRATOR, "recap", DM, since="all")

    def ambush(self):
        """An adversary who is gone before anyone rolls against them, so that their numbers stay secret."""
        if self.encounter and self.encounter["game"] == "drifter":
            yield run(NARRATOR, "encounter add", self.focus, who=commands.SHADE)
            yield run(OUTSIDER, "odds", request="strike Shade")
            yield Step("complete", OUTSIDER, CHANNEL, "action", {"request": "blast Shade"})
            yield run(NARRATOR, "encounter set", self.focus, change="Shade remove")

    def flourish(self):
        """An attack that is kept at once, perhaps under a ward."""
        member = self.random.choice(PLAYERS)
        if self.encounter and self.encounter["game"] == "drifter" and (own := self.own(member)):
            if ward := {"warrior": "vanguard", "versifier": "mirror image"}.get(
                own[-1]["sheet"].get("class")
            ):
                yield from [run(member, "action", request=ward)] * self.chance(0.5)
            yield run(member, "action", request=self.fill_in("strike {foe}", member))
            yield from self.go_on(member, "Do it anyway", "Keep")

    def overpay(self):
        """A cost is amended, if possible with energy over the maximum."""
        member = self.random.choice(PLAYERS)
        for each in PLAYERS:
            if (own := self.own(each)) and own[-1]["sheet"].get("class") == "delver":
                yield run(each, "action", request="safe respite")
                yield from self.dig(NARRATOR, "scene rest", "Rest anyway")
                break
        yield run(member, "action", request="lift 9")
        yield from self.go_on(member, "More", "Amend")

    def opposed(self, state):
        if state["game"] == "drifter":
            return any(each["health"] for each in state["foes"].values())
        return any(not self.rows.get(self.table, "character", key)["owner"] for key in state["fighters"])

    def answer_call(self):
        if calls := [each for each in self.stage.up.values() if "call-menu" in each.routes]:
            yield from self.press(self.random.choice(calls[-2:]))

    def pry(self):
        """The outsider reads what they can."""
        choice = self.random.choice
        if self.chance(0.3):
            yield run(OUTSIDER, choice(["note", "recap"]))
        elif self.chance(0.5):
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
