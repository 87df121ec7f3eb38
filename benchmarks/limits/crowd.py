"""A table that is filled through commands, with everything on each sheet at its limit."""

import asyncio
from itertools import islice, product
from string import ascii_lowercase

import orjson

from benchmarks.evening.table import Table
from benchmarks.limits import long_log, sizes
from benchmarks.refusals import accepted
from benchmarks.texts import EXPANDER, repeated
from tests.loopback import Upload

AT_ONCE = 16
TOP = "10d12+99"
STATS = {
    "Drifter": "warrior, vigor 4, energy 900/999, health 900/999, bits 9999",
    "Journey": f"potential 99, xp 90000, weapon 10d12, str {TOP}, melee {TOP}, parry {TOP}, stamina 10d12",
}
REQUEST = {"Drifter": "lift, vigor, cost 5", "Journey": "melee, str, tn 999"}
TAGS = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)]
_FILES = {}


def plain(stem, number):
    return f"{stem} {TAGS[number]} ".ljust(sizes.NAME, "e")


def wide(stem, number):
    """A name as long as any, which is far longer still once it is folded."""
    return repeated(EXPANDER, sizes.NAME, f"{stem} {TAGS[number]} ")


async def together(interactions):
    """Set-up, not measured. They are made a few at a time, since the loopback forgets old uploads."""
    interactions, done = iter(interactions), []
    while some := list(islice(interactions, AT_ONCE)):
        done += map(accepted, await asyncio.gather(*some))
    return done


class Crowd(Table):
    """Players are seated under their numbers. `stage` says how the table stands, in the name of each step."""

    def __init__(self, meter, campaign, game, stage):
        super().__init__(meter.discord, campaign, self.watch)
        self.meter, self.campaign, self.game, self.stage = meter, campaign, game, stage
        self.channel = self.seats["Narrator"].channel
        self.players, self.characters, self.naming = [], 0, wide

    def case(self, *details):
        return ", ".join(filter(None, (self.stage, *details)))

    def watch(self, name, interaction):
        return self.meter.step(interaction, self.case(name.game, name.case))

    def attempt(self, who, path, /, case="", **options):
        interaction = self.discord.command(self.seats[who], path, **options)
        return self.meter.attempt(interaction, self.case(self.game, case))

    def complete(self, who, path, /, case="", **options):
        interaction = self.discord.autocomplete(self.seats[who], path, **options)
        return self.meter.attempt(interaction, self.case(self.game, case))

    def quietly(self, who, path, /, **options):
        return self.discord.command(self.seats[who], path, **options)

    async def full_sheet(self, name, entries=plain):
        if (self.game, entries) not in _FILES:
            _FILES[self.game, entries] = await self._filled(entries)
        file = _FILES[self.game, entries]
        file["character"]["name"] = name
        return Upload("full.json", orjson.dumps(file))

    async def _filled(self, entries):
        author = self.discord.member("Author").in_dm()
        stats = STATS[self.game]
        accepted(
            await self.discord.command(author, "character create", game=self.game, name="A", stats=stats)
        )
        (exported,) = (await self.discord.command(author, "character export")).files.values()
        file, prose = orjson.loads(exported), repeated("A long remark. ", 2 * sizes.NOTES)
        request = f"{REQUEST[self.game]} # {prose}"[: sizes.LINE]
        file["character"]["journal"] |= {
            "notes": prose[: sizes.NOTES],
            "items": [{"name": entries("Item", at), "count": 3} for at in range(sizes.ITEMS)],
            "talents": [
                {"name": entries("Gift", at), "note": prose[: sizes.LINE]} for at in range(sizes.TALENTS)
            ],
            "actions": [
                {"name": entries("trick", at), "request": request} for at in range(sizes.SAVED_ACTIONS)
            ],
        }
        if skills := file["character"]["sheet"].get("skills"):
            names = [plain("lore", at) for at in range(sizes.SKILLS - len(skills))]
            skills |= dict.fromkeys(names, skills["melee"])
        return file

    async def give(self, owners, entries=plain):
        """A full sheet for each time that a seat is listed. `entries` names what is in its journal."""
        files = [
            await self.full_sheet(self.naming("Bandit", self.characters + at), entries)
            for at in range(len(owners))
        ]
        self.characters += len(owners)
        await together(
            self.quietly(who, "character import", file=file) for who, file in zip(owners, files, strict=True)
        )

    async def seat(self, count, entries=plain):
        new = list(range(len(self.players), len(self.players) + count))
        self.seats |= {number: self.discord.member(f"Player {number}", self.channel) for number in new}
        self.players += new
        await self.give(new, entries)
        return new

    async def house_rules(self):
        changes = [
            *(f"skill hack {tag}, manipulate, insight" for tag in TAGS[: sizes.EXTRA_SKILLS]),
            *(f"skill cook {tag}, int" for tag in TAGS[: sizes.EXTRA_SKILLS]),
            *(f"race Orc {tag}, str d6" for tag in TAGS[: sizes.EXTRA_RACES]),
        ]
        await together(self.quietly("Narrator", "table rules", change=each) for each in changes)

    async def lengthen_log(self, played, entries):
        async with self.meter.stopped():
            long_log.lengthen(self.discord.database, played, entries)
