"""Making and keeping characters, the same way in either game."""

from itertools import product
from string import ascii_lowercase

import orjson
from pydantic import TypeAdapter

from benchmarks.campaigns import CAST, request_for
from benchmarks.controls import parts
from bot.cards.presses import UndoByNumber
from bot.rules.journey.sheet import MOST_SKILLS
from bot.rules.profile import NOTES_LENGTH, Journal
from tests.loopback import Upload

FULL = "full sheet"
# Each command whose `character` option is completed.
NAMING = [
    *("action", "boost", "odds", "sheet", "adjust", "log"),
    *(f"character {verb}" for verb in ("set", "switch", "rename", "delete", "export", "advance")),
    *(f"character {verb}" for verb in ("item", "talent", "action", "portrait", "notes", "away", "give")),
]
WORDS = {
    "Drifter": {"wealth": "bits 40", "change": "energy -", "purchase": "grit"},
    "Journey": {"wealth": "xp 9000, potential 9", "change": "xp +", "purchase": "dexterity"},
}


async def upkeep(table):
    who, words = table.lead, WORDS[table.game]
    for path in NAMING:
        await table.suggest(who, path, character=table.pick("", who[:1], who[:2]))
    await table.command(who, "sheet", public=True, case="public")
    sheet = await table.command(who, "sheet")
    await table.tap(who, sheet, "sheet-roll")
    await table.submit(
        who, await table.tap(who, sheet, "adjust-form"), f"{words['change']}{table.pick(1, 2)}"
    )
    await table.tap(who, sheet, "sheet")
    await table.submit(
        who, await table.tap(who, sheet, "notes-form"), table.pick("Owes Tam.", "Hates heights.")
    )
    await table.command(who, "character notes")
    await table.command(who, "character item", name=table.pick("Rope", "Lamp"), count=2, weight=1.5)
    await table.command(who, "character talent", name="Second Wind", note="Once a scene, shrug off a hit.")
    await table.command(who, "character action", name="pry", request=request_for(who, table.chance))
    await table.command(who, "action", request="pry", case="saved")
    await table.command(who, "character portrait", link="https://example.com/portrait.png")

    changed = await table.command(who, "adjust", change=f"{words['change']}{table.pick(1, 2, 3)}")
    await table.tap(who, await table.tap(who, changed, "undo"), "dismiss", says="cancelled")
    asked = await table.command(who, "undo")
    # Only format 1 posted this button, so no card offers it.
    await table.press(who, asked, UndoByNumber(0))
    await table.tap(who, asked, "undo-now")

    await table.command(who, "character set", stats=words["wealth"])
    await table.suggest(who, "character advance", what="")
    await table.command(who, "character advance", case="prices")
    bought = await table.command(who, "character advance", what=table.pick(*_purchases(table.game)))
    await table.tap(who, await table.tap(who, bought, "prices"), "buy", words["purchase"])

    stats = CAST[who][1]
    await table.command(who, "character create", game=table.game, name="Spare", stats=stats)
    await table.command(who, "character rename", name="Understudy")
    await table.command(who, "character switch", character=who)
    await table.tap(who, await table.command(who, "character list"), "switch")
    await table.tap(who, await table.command(who, "character delete"), "delete")
    await table.tap(who, await table.command(who, "character list"), "restore")
    await _discard(table, "Understudy")


def _purchases(game):
    return ("swiftness", "insight", "nerve") if game == "Drifter" else ("str modifier", "int modifier")


async def _discard(table, name, case=""):
    who = table.lead
    asked = await table.command(who, "character delete", character=name, case=case)
    await table.tap(who, asked, "delete", case=case)
    asked = await table.tap(who, await table.command(who, "character list"), "erase-ask", case=case)
    await table.tap(who, asked, "erase", case=case)


def _filled(exported, request):
    """An exported character, with every list in its journal, and a Journey sheet's skills, at the limit."""

    def names(count, stem):
        return [f"{stem} {a}{b}" for a, b in product(ascii_lowercase, repeat=2)][:count]

    def most(field):
        return TypeAdapter(Journal).json_schema()["properties"][field]["maxItems"]

    file, prose = orjson.loads(exported), "A long remark, as a careful player writes them. " * 30
    character = file["character"]
    character["name"] = "Veteran"
    character["journal"] |= {
        "notes": prose[:NOTES_LENGTH],
        "items": [{"name": name, "count": 3} for name in names(most("items"), "Trinket")],
        "talents": [{"name": name, "note": prose[:200]} for name in names(most("talents"), "Gift")],
        "actions": [{"name": name, "request": request} for name in names(most("actions"), "trick")],
    }
    if skills := character["sheet"].get("skills"):
        skills |= dict.fromkeys(names(MOST_SKILLS - len(skills), "lore"), skills["melee"])
    return Upload("veteran.json", orjson.dumps(file))


async def at_the_limits(table):
    who = table.lead
    (exported,) = (await table.command(who, "character export")).files.values()
    asked = await table.command(who, "character import", file=Upload("same.json", exported))
    await table.tap(who, asked, "cancel", says="cancelled")
    file = _filled(exported, request_for(who, table.chance))
    await table.command(who, "character import", file=file, case=FULL)
    await table.suggest(who, "action", request=table.pick("tr", "l"), case=FULL)
    await table.command(who, "action", request=request_for(who, table.chance), case=FULL)
    await table.tap(who, await table.command(who, "sheet", case=FULL), "sheet", case=FULL)
    await table.command(who, "adjust", change=f"{WORDS[table.game]['change']}1", case=FULL)
    await table.command(who, "character item", name="Trinket aa", count=table.pick(1, 2), case=FULL)
    await table.suggest(who, "character advance", what="", case=FULL)
    for path in ("character advance", "character export"):
        await table.command(who, path, case=FULL)
    await _discard(table, "Veteran", FULL)


async def newcomer(table):
    """Takes a ready-made character, builds one by taps, and leaves no trace."""
    example = "lift" if table.game == "Drifter" else "str"
    offer = await table.tap("Guest", await table.command("Guest", "help"), "try", example)
    await table.tap("Guest", offer, "answer", case="ready-made")
    await _forget(table)

    request = request_for(table.lead, table.chance)
    offer = await table.command("Guest", "action", request=request, case="no character")
    form = await table.tap("Guest", offer, "build", table.game.lower())
    draft = await table.submit("Guest", form, "Wren")
    while not any(parts(control["custom_id"])[-1] == "-finish" for control in draft.controls):
        draft = await table.tap("Guest", draft, "draft")
    await table.tap("Guest", draft, "draft", "-finish", case="finish")
    draft = await table.command("Guest", "character create", game=table.game, name="Moss", case="builder")
    for _ in range(2):
        draft = await table.tap("Guest", draft, "draft")
    await table.tap("Guest", draft, "draft", "-back")
    draft = await table.command("Guest", "character create", game=table.game, name="Moss", case="resumed")
    draft = await table.tap("Guest", draft, "draft", "-restart")
    await table.tap("Guest", draft, "draft", "-discard", case="discard", says="discarded")
    await _forget(table)


async def _forget(table):
    privacy = await table.command("Guest", "privacy")
    await table.tap("Guest", privacy, "my-data")
    await table.tap("Guest", await table.tap("Guest", privacy, "forget-ask"), "forget", says="erased")
