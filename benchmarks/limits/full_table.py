"""Every command, and each heavy button, at a table of one game where everything is as large as it gets."""

from contextlib import suppress

from benchmarks import definitions
from benchmarks.controls import parts, taps
from benchmarks.evening import encounters, sessions
from benchmarks.evening.by_post import next_door
from benchmarks.limits import sizes
from benchmarks.limits.crowd import REQUEST, STATS, TAGS, TOP, plain, together, wide
from benchmarks.meter import Hung
from benchmarks.texts import EXPANDER, MARKS, repeated
from tests.loopback import Upload

# The player who has as many characters as a member may, with wide names throughout their journals.
LEAD = 0
LINE = repeated(EXPANDER, sizes.LINE)
WORDS = {
    "Drifter": {
        "foes": f"{sizes.FOES} dirks, health 999, initiative 80",
        "attack": "blast dirk 30",
        "aiming": "strike b",
        "override": "Dirk 30 health 998",
        "change": "energy -1",
        "purchase": "grit",
    },
    "Journey": {
        "foes": f"{sizes.FOES} Raider, potential 99, str {TOP}, melee {TOP}, parry {TOP}",
        "attack": "melee vs Raider 30 parry",
        "aiming": "melee vs b",
        "override": "Raider 30 tick 12",
        "change": "luck -1",
        "purchase": "int modifier",
    },
}


async def fill(table, size):
    """A fight and a call take only a party that fits them, so both begin before the rest arrive."""
    await table.house_rules()
    await table.seat(1, wide)
    await table.give([LEAD] * (sizes.CHARACTERS_A_MEMBER - 1), wide)
    await table.seat(sizes.FIGHTERS - 1)
    await table.command("Narrator", "encounter start", case=f"{sizes.FIGHTERS} players")
    await table.seat(sizes.CALLED - sizes.FIGHTERS)
    case = f"{sizes.CALLED} players"
    if table.game == "Drifter":
        await table.command("Narrator", "scene montage", goal=LINE, cost=1, consequences=LINE, case=case)
    table.call = await table.command("Narrator", "ask", request=REQUEST[table.game], case=case)
    # Journey's adversaries are characters, and take the last places.
    await table.seat(size.characters - table.characters - sizes.FOES * (table.game == "Journey"))
    played = await together(table.quietly(who, "roll", dice="4d6kh3") for who in table.players[:3])
    played += await together(
        table.quietly(who, "action", request=REQUEST[table.game]) for who in table.players[:9]
    )
    await table.lengthen_log(played, size.entries)
    await table.attempt(LEAD, "help", case="first after a restart")
    await table.attempt("Narrator", "encounter add", who=WORDS[table.game]["foes"], case="all the foes")


async def _open_rolls(table):
    """Of everyone outside the fight."""
    await together(
        table.quietly(who, "action", request=REQUEST[table.game]) for who in table.players[sizes.FIGHTERS :]
    )


async def call(table, _size):
    for who in table.players[: sizes.CALLED]:
        await table.tap(who, table.call, "call", case=f"{sizes.CALLED} players")
    await table.tap("Narrator", table.call, "call-close", case=f"{sizes.CALLED} players")


async def past_the_limits(table, _size):
    last, words = table.players[-1], WORDS[table.game]
    for who in (LEAD, last):
        stats = STATS[table.game]
        await table.attempt(
            who, "character create", game=table.game, name="More", stats=stats, case="one more"
        )
    await table.attempt(last, "character import", file=await table.full_sheet("Extra"), case="one more")
    await table.attempt("Narrator", "encounter add", who=words["foes"], case="too many")
    await table.attempt("Narrator", "ask", request=REQUEST[table.game], case="too many")
    await table.attempt("Narrator", "scene montage", goal=LINE, cost=1, case="too many")
    await table.attempt(LEAD, "character item", name="One more", case="too many")
    await table.attempt("Narrator", "undo", entry=1, case="out of reach")


async def names(table, _size):
    """All that looks through the table's names. It is played again once they are all the same."""
    words = WORDS[table.game]
    for path, options in definitions.commands(table.discord.rest.commands[None]).items():
        if "character" in options:
            await table.complete("Narrator", path, character="b")
    for path in ("action", "odds", "ask"):
        await table.complete(LEAD, path, request=words["aiming"], case=words["aiming"])
    await table.complete(LEAD, "action", request="", case="empty")
    for path in ("encounter add", "scene split"):
        await table.complete("Narrator", path, who="b")
    for path in ("action", "odds"):
        await table.attempt(LEAD, path, request=words["attack"], case=words["attack"])
    await table.attempt(LEAD, "action", request=f"{words['aiming']}andix", case="a near miss")
    await table.attempt(LEAD, "adjust", change=words["change"])
    await table.attempt("Narrator", "sheet", character="bandit", case="by name")
    await table.attempt("Narrator", "encounter add", who="bandit", case="by name")
    await table.attempt("Narrator", "encounter set", change=words["override"])
    await table.attempt(LEAD, "encounter show")


async def long_inputs(table, _size):
    """Whatever a long text costs may be paid again for each character."""
    most = definitions.longest(definitions.commands(table.discord.rest.commands[None])["sheet"]["character"])
    for piece in (EXPANDER, MARKS, "\u2026"):
        text, case = repeated(piece, definitions.LONGEST_OPTION), f"{piece!a} to the limit"
        await table.attempt("Narrator", "sheet", character=text[:most], case=case)
        await table.complete("Narrator", "sheet", character=text[:most], case=case)
        for path, option in (("action", "request"), ("adjust", "change"), ("encounter add", "who")):
            who = "Narrator" if path == "encounter add" else LEAD
            await table.attempt(who, path, case=case, **{option: text[: sizes.LINE]})
        await table.complete(LEAD, "action", request=f"vs {text}"[: sizes.LINE], case=case)


async def sheet(table, _size):
    words = WORDS[table.game]
    await table.command(LEAD, "action", request=REQUEST[table.game])
    await table.attempt(LEAD, "boost", energy=1)
    await table.tap(LEAD, await table.command(LEAD, "sheet"), "sheet")
    await table.submit(LEAD, await table.command(LEAD, "character notes"), repeated(EXPANDER, sizes.NOTES))
    await table.complete(LEAD, "character advance", what="")
    for path, options in (
        ("character advance", {}),
        ("character advance", {"what": words["purchase"]}),
        ("character set", {"stats": STATS[table.game]}),
        ("character item", {"name": wide("Item", sizes.ITEMS - 1), "count": 9999}),
        ("character talent", {"name": wide("Gift", sizes.TALENTS - 1), "note": LINE}),
        ("character action", {"name": wide("trick", 0), "request": REQUEST[table.game]}),
        ("character portrait", {"link": repeated("a", 512, "https://example.com/")}),
        ("character rename", {"name": wide("Leader", 0)}),
        ("character switch", {"character": wide("Leader", 0)}),
        ("character export", {}),
        ("character list", {}),
        ("roll", {"dice": "20x 50d1000000"}),
        ("rules", {"topic": "hack aaa"}),
        ("table rules", {}),
        ("help", {}),
    ):
        await table.command(LEAD, path, **options)
    await table.complete(LEAD, "rules", topic="")
    await table.complete(LEAD, "table rules", change="")
    await table.command("Narrator", "table narrator", member=table.seats[1])
    await table.tap(table.players[-1], await table.command(table.players[-1], "character delete"), "delete")
    await table.tap(table.players[-1], await table.command(table.players[-1], "character list"), "restore")


async def fight(table, _size):
    narrator = "Narrator"
    tracker = await table.command(narrator, "encounter show")
    await table.tap(narrator, tracker, "tracker-narrate")
    if table.game == "Drifter":
        # The foes joined once the fight had begun, so their turn comes later.
        while not any(parts(each["custom_id"])[0] == "foe-move" for each in tracker.controls):
            tracker = await table.tap(narrator, tracker, "end-turn")
        await table.tap(narrator, tracker, "foe-move")
        await table.tap(narrator, tracker, "foe-attack")
        tracker = await table.tap(narrator, tracker, "end-turn")
    *_, act = taps(table.discord, table.seats[narrator], tracker, "act")
    await table.meter.attempt(act(), table.case(table.game))
    await table.tap(narrator, tracker, "end-turn")


async def undo(table, size):
    """The change to take back lies under as many large entries as undo can reach past."""
    await table.command(LEAD, "character item", name=wide("Item", 1), count=7)
    others = table.players[sizes.FIGHTERS :]
    await together(
        table.quietly(others[at % len(others)], "character talent", name=plain("Gift", 0), note=f"Note {at}")
        for at in range(size.undo_reach - 1)
    )
    case = f"{size.undo_reach} entries back"
    await table.tap(LEAD, await table.command(LEAD, "undo", case=case), "undo-now", case=case)


async def log(table, _size):
    await table.command(LEAD, "log", character=wide("Bandit", 1), case="a character with no recent entry")
    narrator = "Narrator"
    page = await table.command(narrator, "log")
    for route, choice in (("log-file", "md"), ("log-file", "csv"), ("log-dice", ""), ("log", "")):
        await table.tap(narrator, page, route, choice, case=choice)


async def by_post(table, _size):
    narrator, last = "Narrator", table.players[-1]
    await table.tap(narrator, await table.command(narrator, "party"), "nudge")
    for _ in range(2):
        await table.command(LEAD, "character away")
    await table.tap(last, await table.command(LEAD, "character give", member=table.seats[last]), "decline")
    with next_door(table):
        await table.command(narrator, "scene split", case="a menu")
        await table.attempt(narrator, "scene split", who="bandit", case="by name")
        await table.tap(narrator, await table.command(narrator, "encounter show"), "move-tracker")
        await table.complete(narrator, "table link", table="")
        await table.attempt(narrator, "table link", table=wide("Table", 0))
        name = table.naming("Bandit", sizes.CHARACTERS_A_MEMBER)
        await table.tap(narrator, await table.command(narrator, "scene split", who=name), "answer")
    await table.tap(narrator, await table.command(narrator, "scene join"), "answer")


async def prep(table, _size):
    narrator, words = "Narrator", sessions.WORDS[table.game]
    await together(
        table.quietly(narrator, "prep adversary", stats=f"{plain('Beast', at)}, {words['stats']}")
        for at in range(sizes.PREPARED - 1)
    )
    await table.command(narrator, "prep adversary", stats=f"{words['kind']}, {words['stats']}")
    await table.complete(narrator, "prep fight", who="b")
    await table.attempt(narrator, "prep fight", name="Horde", who=f"{sizes.FOES} {words['kind']}")
    await table.complete(narrator, "encounter start", prepared="")
    await table.tap(narrator, await table.command(narrator, "prep list"), "prep-list")


async def things(table, _size):
    narrator = "Narrator"
    await table.complete(narrator, "condition", change="b")
    for at in range(sizes.CONDITIONS):
        await table.attempt(LEAD, "condition", change=f"me {plain('hex', at)} -1, scene")
    for option in ("what", "to", "from"):
        await table.complete(LEAD, "give", **{option: ""})
    await table.attempt(LEAD, "give", what=wide("Item", 2), to="stash")
    await table.attempt(LEAD, "give", what=wide("Item", 2), to="bandit", case="by name")
    lots = ", ".join(["9999 gold", *(f"99 gem {tag}" for tag in TAGS[: sizes.LOTS - 1])])
    split, *_ = taps(
        table.discord, table.seats[LEAD], await table.command(narrator, "loot", what=lots), "loot"
    )
    await table.meter.attempt(split(), table.case(table.game, "money for everyone"))


async def story(table, _size):
    narrator = "Narrator"
    await table.command(LEAD, "say", text=repeated(EXPANDER, sizes.POST, f"[{REQUEST[table.game]}] "))
    await table.command(narrator, "say", text=LINE, character="A stranger", case="under any name")
    await table.command(LEAD, "note", text=LINE, open=True)
    await table.command(LEAD, "note", case="the journal")
    await table.complete(LEAD, "recap", since="")
    await table.tap(LEAD, await table.command(LEAD, "recap", since="all"), "recap")
    await table.attempt(LEAD, "log", find="nowhere", case="a search that finds nothing")
    parts = [await table.command(narrator, "table export")]
    while "Next part" in parts[-1].buttons:
        parts.append(await table.tap(narrator, parts[-1], "table-export"))
    with next_door(table, 3):
        await table.command(narrator, "table open", name="Moved")
        for part in parts:
            file = Upload("table.json", *part.files.values())
            preview = await table.command(narrator, "table import", file=file, case="its own", says=".")
        await table.tap(narrator, preview, "table-import", case="its own export")


async def cold(table, _size):
    for path, options in (("action", {"request": REQUEST[table.game]}), ("encounter show", {})):
        await table.meter.restart()
        await table.attempt(LEAD, path, case="first after a restart", **options)


async def namesakes(table, size):
    await together(table.quietly(who, "character rename", name="Bandit") for who in table.players)
    stage, table.stage = table.stage, f"{table.stage}, namesakes"
    try:
        await names(table, size)
    finally:
        table.stage = stage
        with suppress(Hung):
            await encounters.end(table)


async def everyone(table, _size):
    await _open_rolls(table)
    case = "every roll open"
    board = await table.command(LEAD, "party", case=case)
    await table.tap(LEAD, board, "party", case=case)
    await table.tap("Narrator", board, "narrate", case=case)
    await table.attempt(LEAD, "action", request=REQUEST[table.game], case="under a party board")
    await table.attempt("Narrator", "scene new", name=LINE, case=case)
    change = WORDS[table.game]["change"]
    for case, text in (("the party", change), ("the party, many times", repeated(f"{change} ", 190))):
        await table.attempt("Narrator", "adjust", change=f"party {text}", case=case)
    await table.attempt("Narrator", "scene cycle")
    await table.attempt("Narrator", "encounter start", game=table.game, case="too many")
    await table.command("Narrator", "scene rest")
    await table.command("Narrator", "log", case="after changes to everyone")
    narrator = "Narrator"
    await table.tap(narrator, await table.command(narrator, "undo", case="a rest"), "undo-now", case="a rest")


async def leaving(table, _size):
    case = f"{sizes.CHARACTERS_A_MEMBER} characters"
    narrator = "Narrator"
    await table.tap(LEAD, await table.command(narrator, "table open"), "bring", case=case)
    asked = await table.tap(narrator, await table.command(narrator, "table close"), "table-erase-ask")
    await table.tap(narrator, asked, "table-erase", case=case)
    privacy = await table.command(LEAD, "privacy", case="after an erasure")
    await table.tap(LEAD, privacy, "my-data", case=case)
    await table.tap(LEAD, await table.tap(LEAD, privacy, "forget-ask"), "forget", says="erased", case=case)


SCENES = (
    call,
    past_the_limits,
    names,
    long_inputs,
    sheet,
    fight,
    undo,
    log,
    by_post,
    prep,
    things,
    story,
    cold,
    namesakes,
    everyone,
    leaving,
)


async def play(table, size):
    await fill(table, size)
    for scene in SCENES:
        with suppress(Hung):
            await scene(table, size)
