"""The worst that can be typed or uploaded, at a small table so that only the input is to blame."""

import gzip
import json
from contextlib import suppress
from itertools import count

from benchmarks import definitions
from benchmarks.coverage import Uncovered
from benchmarks.limits import sizes
from benchmarks.limits.crowd import REQUEST, TAGS, TOP, wide
from benchmarks.limits.full_table import WORDS
from benchmarks.meter import Hung
from benchmarks.refusals import accepted
from benchmarks.texts import EXPANDER, MARKS, repeated
from tests.loopback import Upload

# Each is a start, a piece that is repeated until the option is full, and an end. Every option gets them all.
HOSTILE = [
    ("a", MARKS, ""),
    ("", EXPANDER, ""),
    ("lift # ", EXPANDER, ""),
    ("", "\u0663", ""),
    ("", "9", "d"),
    ("", "a", ""),
    ("", "a ", "b"),
    ("a", " ", "b"),
    ("a", "\n", "b"),
    ("", ",", "b"),
    ("", '"', "b"),
    ("", "(", ""),
    ("", "*_", ""),
    ("", "+1", ""),
    ("", "str ", "s"),
    ("", "vs ", "b"),
    ("", "secret ", "b"),
]
_DICE = [
    ("", "disadv ", ""),
    ("", "d6+", "d6"),
    ("", "d6>1;", "d6"),
    ("", "(a)", "d6"),
    ("d6", "[a]", ">3"),
    ("d6", "!", ""),
    ("d6 ", EXPANDER, ""),
    ("", "d2!kh1+", "d2"),
    ("", "d1000000*0+", "d2"),
    ("", "1#", "d6"),
]
_STATS = [
    ("", "trait a,", ""),
    ("skill ", "a ", "int"),
    ("str ", "d12+", "d12"),
    ("", "specialize lift ", ""),
]
_REQUESTS = [("melee vs ", "d12+", "d12"), ("strike ", "dirk 1 ", "d"), ("", "lift ", "l")]
# More for the options that have a parser of their own.
PARSED = {
    ("roll", "dice"): _DICE,
    ("odds", "request"): _DICE + _REQUESTS,
    ("action", "request"): _REQUESTS,
    ("ask", "request"): [*_REQUESTS, ("", "lift or ", "jump 1"), ("", "bandit, ", "lift 1")],
    ("scene split", "who"): [("", "bandit, ", "b"), ("", "and ", "b")],
    ("character create", "stats"): _STATS,
    ("character set", "stats"): _STATS,
    ("encounter add", "who"): [("", "dirk;", "dirk"), ("", "a str d6;", "a"), ("a", " x", "")],
    ("adjust", "change"): [("party ", "hp -1 ", ""), ("party ", "ip +1 ", "")],
    ("condition", "change"): [("", "bandit, ", "prone"), ("me a, ", "for ", "scene")],
    ("prep adversary", "stats"): [("", "a str d6;", "a"), ("a, level 1, health 1", ", attack a", "")],
    ("prep fight", "who"): [("", "dirk;", "dirk"), ("", "dirk, hidden;", "dirk")],
    ("loot", "what"): [("", "a for 1 b,", "a"), ("a", " (b)", ""), ("a", " for 1", "")],
    ("give", "what"): [("", "1 bit and ", "1 bit")],
    ("say", "text"): [("", "[", ""), ("", "[lift 1]", ""), ("", f"[{repeated('str ', 90, end='x')}]", "")],
    ("table rules", "change"): [("", "scene energy 4,", ""), ("race a, ", "str d6 ", "")],
}
HEAVY_DICE = [
    *("1000d1000000", "20x 50d1000000kh25", "500d1000000!", "490d2!!", "490d2!kh1", "1000dF", "1000d6t5f1"),
    *("d1000000rr<999000", "d1000!>=2kh1", "100d6", "10d10!kh5", "100d100", "(" * 20 + "d6" + ")" * 20),
]
HEAVY_CHECKS = [f"melee, str vs {TOP}", "melee vs raider 1 parry", "melee vs r", "lore", "melee, tn 300"]
# For the options that a command needs beside the one being tried.
NEEDED = {"name": "Spare", "stats": "xp 1", "change": "xp +1", "goal": "Onward", "cost": 1, "character": "b"}
NEEDED |= {"who": "dirk", "what": "rope", "to": "stash"}
# A command, and the button on its reply if it does not open the form itself.
FORMS = [("character notes", ""), ("sheet", "adjust-form"), ("table rules", "house-form"), ("say", "")]


def _label(start, piece, end, most):
    return " + ".join(filter(None, [start and ascii(start), f"{piece!a} to {most:,}", end and ascii(end)]))


def _beside(table, path, options, tried):
    usual = NEEDED | {"game": table.game, "member": table.seats["Guest"], "request": REQUEST[table.game]}
    needed = {name for name, option in options.items() if option.get("required")} - {tried}
    if missing := needed - usual.keys():
        raise Uncovered(f"benchmarks/limits has no value for {', '.join(missing)} in /{path}")
    return {name: usual[name] for name in needed}


async def _sit_down(new_table):
    """A narrator with a full sheet, in a small fight, at a table that no earlier input has changed."""
    table = await new_table()
    who, foes = "Narrator", WORDS[table.game]["foes"].replace(str(sizes.FOES), "2", 1)
    await table.give([who], wide)
    accepted(await table.quietly(who, "encounter start"))
    accepted(await table.quietly(who, "encounter add", who=foes))
    return table, who


async def options(new_table, stride):
    """With a `stride` over 1, each option gets only that share of the texts, in turn."""
    turns, discord = count(), (await new_table()).discord
    for path, defined in definitions.commands(discord.rest.commands[None]).items():
        for name, option in defined.items():
            if not definitions.is_typed(option):
                continue
            texts = [each for each in (*HOSTILE, *PARSED.get((path, name), [])) if not next(turns) % stride]
            if not texts:
                continue
            table, who = await _sit_down(new_table)
            most = definitions.longest(option)
            beside = _beside(table, path, defined, name)
            for start, piece, end in texts:
                given = beside | {name: repeated(piece, most, start, end)}
                await table.attempt(who, path, case=f"{name}: {_label(start, piece, end, most)}", **given)
                if option.get("autocomplete"):
                    await table.complete(who, path, case=_label(start, piece, end, most), **given)


async def forms(new_table, stride):
    for path, route in FORMS:
        table, who = await _sit_down(new_table)
        for start, piece, end in HOSTILE[::stride]:
            reply = await table.command(who, path)
            form = await table.tap(who, reply, route) if route else reply
            box = next(part["component"] for part in form.modal["components"] if "component" in part)
            most = box["max_length"]
            filled = {box["custom_id"]: repeated(piece, most, start, end)}
            case = table.case(table.game, _label(start, piece, end, most))
            await table.meter.attempt(table.discord.submit(table.seats[who], form, filled), case)


async def dice(new_table, stride):
    table, who = await _sit_down(new_table)
    for text in HEAVY_CHECKS if table.game == "Journey" else HEAVY_DICE[::stride]:
        await table.attempt(who, "odds", request=text, case=text)
        if table.game == "Journey":
            await table.complete(who, "action", request=text, case=text)
            await table.attempt(who, "action", request=text, case=text)
        else:
            await table.attempt(who, "roll", dice=text, case=text)


def _files(sheet):
    def file(name="Kestrel", journal=None, **fields):
        character = {"name": name, "sheet": sheet | fields, "journal": journal or {}}
        data = {"waystone": 1, "character": character}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")

    room = sizes.FILE_BYTES - 500
    wide, keys = EXPANDER * (room // 3), TAGS[: room // 16]
    return {
        "a name of combining marks": file(repeated(MARKS, room // 2, "a")),
        "a name of U+FDFA": file(wide),
        "a lone surrogate": file("a\ud800"),
        "notes of U+FDFA": file(journal={"notes": wide}),
        "a long portrait link": file(journal={"portrait": f"https://{wide}.example.com/"}),
        "items that are all numbers": file(journal={"items": [0] * (room // 2)}),
        "items that are all empty": file(journal={"items": [{}] * (room // 3)}),
        "items that are all decimals": file(journal={"items": [1.0] * (room // 4)}),
        "thousands of items": file(journal={"items": [{"name": key} for key in keys]}),
        "thousands of unknown fields": file(**dict.fromkeys(keys, 0)),
        "thousands of skills": file(skills={key: {} for key in keys}),
        "thousands of attributes": file(attributes={key: {} for key in keys}),
        "a race of U+FDFA": file(race=wide),
        "an attribute of combining marks": file(attributes={repeated(MARKS, room // 2, "a"): {}}),
        "brackets": b"[" * sizes.FILE_BYTES,
        "one number": b"9" * sizes.FILE_BYTES,
        "a byte too many": file().ljust(sizes.FILE_BYTES + 1),
        "ten times too large": file().ljust(10 * sizes.FILE_BYTES),
    }


async def files(new_table, stride):
    table = await new_table()
    sheet = {"game": "drifter", "class": "delver"} if table.game == "Drifter" else {"game": "journey"}
    for case, content in list(_files(sheet).items())[::-stride]:
        await table.attempt("Narrator", "character import", file=Upload("a.json", content), case=case)


async def table_files(new_table, stride):
    table, head = await new_table(), b'{"waystone_table": 1, "log": ['
    for case, content in [
        ("empty entries", head + b"{}," * (sizes.TABLE_BYTES // 3) + b"{}]}"),
        ("brackets", head + b"[" * sizes.TABLE_BYTES),
        ("unpacks too far", gzip.compress(b" " * (sizes.UNPACKED_BYTES + 1), 1)),
    ][::-stride]:
        await table.attempt("Narrator", "table import", file=Upload("table.json", content), case=case)


async def play(new_table, stride):
    for scene in (dice, files, table_files, forms, options):
        with suppress(Hung):
            await scene(new_table, stride)
