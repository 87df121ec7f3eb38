"""Random evenings keep the invariants, and each check notices a fault that is planted for it."""

import re
from collections import Counter

import orjson
import pytest
from discord.webhook.async_ import AsyncWebhookAdapter

from tests.evening.commands import COMMANDS
from tests.evening.evening import Evening, asked_for
from tests.evening.steps import DEN, NARRATOR, OUTSIDER, Step, run, tap
from tests.simulated import ASH, MIRA

# The least that a run must hold, or the checks have had little to look at.
LEAST = {
    **dict.fromkeys(["turn ended", "pick", "called roll", "complete"], 5),
    **dict.fromkeys(["drifter roll in a fight", "journey roll in a fight", "hidden roll"], 3),
    **dict.fromkeys(["drifter boost", "journey boost", "undo", "tap on an old copy", "fill", "restart"], 2),
    **dict.fromkeys(["change in the thread", "change in the private thread"], 2),
    **dict.fromkeys(["hit drawn", "erasure", "rule change", "import"], 1),
    **dict.fromkeys(["gift", "loot taken", "stakes applied"], 1),
}
LEAST_COMPARED = {"compared": 150, "other dice": 3, "other word": 1}
# Any change to the bot sends a seed down another path, and now and then that is a dull one.
SPARE_EVENINGS = 2


async def test_random_evenings_keep_the_invariants(worker):
    seeds, names = asked_for()
    least = LEAST | {f"/{each.name}": 1 for each in COMMANDS} | (LEAST_COMPARED if "secrets" in names else {})
    faults, counts = {}, Counter()
    for seed in range(seeds.start, seeds.stop + SPARE_EVENINGS):
        evening = await Evening(seed, names).play(worker)
        faults, counts = evening.faults | faults, counts + evening.counts
        scarce = {what: counts[what] for what in least if counts[what] < least[what]}
        if seed >= seeds[-1] and not scarce:
            break
    reports = [*faults.values(), *[f"Too little was played: {scarce}"] * bool(scarce)]
    if reports:
        pytest.fail("\n\n".join(reports), pytrace=False)


async def test_the_evening_knows_every_command_and_option(table):
    commands = [each for each in table.client.tree.walk_commands() if hasattr(each, "parameters")]
    tree = {each.qualified_name: {option.display_name for option in each.parameters} for each in commands}
    assert {each.name: set(each.options) for each in COMMANDS if each.weight} == tree


def press(stage, member, label):
    return tap(member, *stage.newest(member, label))


def adjusting(stage):
    yield run("ann", "character create", game="drifter", name="Ash", stats=ASH)
    yield run("ann", "party")
    yield run("ann", "adjust", change="energy -3")
    yield run("ann", "undo")
    yield press(stage, "ann", "Take it back")
    yield run("ann", "adjust", change="energy -1")
    yield from [run("ann", "sheet"), Step("restart"), run("ann", "sheet")]


def overspending(stage):
    yield run("ann", "character create", game="drifter", name="Ash", stats=ASH)
    yield run("ann", "action", request="lift 15")
    yield press(stage, "ann", "Do it anyway")


def fighting(stage):
    yield run("ann", "character create", game="drifter", name="Ash", stats=ASH)
    yield run(NARRATOR, "encounter start")
    yield run(NARRATOR, "encounter add", who="Warden, level 3, health 90")
    stage.table.load(12)
    yield run("ann", "action", request="strike Warden")
    yield press(stage, "ann", "Keep")
    for _ in range(3):
        yield press(stage, NARRATOR, "End turn")


def duelling(stage):
    yield run("bo", "character create", game="journey", name="Mira", stats=MIRA)
    yield run(NARRATOR, "encounter start")
    for _ in range(2):
        yield press(stage, "bo", "End turn")


def sneaking(_):
    yield run("ann", "character create", game="drifter", name="Ash", stats=ASH)
    yield run("ann", "action", request="sneak 1 secret")
    yield run(OUTSIDER, "log")


def lurking(_):
    yield run(NARRATOR, "encounter start", game="drifter")
    yield run(NARRATOR, "encounter add", who="Warden, level 3, health ⟨health|900|950⟩")
    yield run(OUTSIDER, "rules", topic="lift")


def writing(_):
    yield run("ann", "character create", game="drifter", name="Ash", stats=ASH)
    yield run("ann", "character notes", DEN)
    yield Step("fill", "ann", DEN, "Notes", {0: "⟨word|plum2x|pear2x⟩"}, drawn=1)
    yield run(OUTSIDER, "help")


def preparing(_):
    yield run(NARRATOR, "prep adversary", stats="⟨word|plum0x|pear0x⟩, level 1, health 3")
    yield run(NARRATOR, "encounter start", game="drifter")
    yield run(NARRATOR, "encounter add", who="⟨word|plum2x|pear2x⟩, level 1, health 3, hidden")
    yield run("ann", "note", text="⟨word|plum3x|pear3x⟩", private=True)
    yield run(OUTSIDER, "recap")


def giving(_):
    yield run("ann", "character create", game="drifter", name="Ash", stats=f"{ASH}, bits 3")
    yield run("ann", "give", what="1 bit", to="stash")


def trigger(when, then):
    def plant(stage, _):
        stage.rows.database.execute(f"CREATE TRIGGER planted {when} BEGIN {then}; END")

    return plant


def on_record(kind, path, value, when="1"):
    """Each change to a record of that kind is stored wrongly."""
    return trigger(
        f"AFTER UPDATE ON records WHEN new.kind = '{kind}' AND {when}",
        f"UPDATE records SET body = json_set(body, '{path}', {value}) WHERE kind = new.kind AND id = new.id",
    )


def in_replies(change):
    """Each first response passes through `change(stage, data)` on its way to Discord."""

    def plant(stage, monkeypatch):
        def respond(adapter, *arguments, params, **options):
            payload = params.payload or orjson.loads(params.multipart[0]["value"])
            payload["data"] = change(stage, payload.get("data", {}))
            if params.multipart:
                params.multipart[0]["value"] = orjson.dumps(payload).decode()
            return RESPOND(adapter, *arguments, params=params, **options)

        monkeypatch.setattr(AsyncWebhookAdapter, "create_interaction_response", respond)

    return plant


RESPOND = AsyncWebhookAdapter.create_interaction_response


def reworded(pattern, wording):
    return in_replies(lambda _, data: orjson.loads(re.sub(pattern, wording, orjson.dumps(data).decode())))


def leaking(secret):
    """Something of the stored records goes into each reply to the outsider."""

    def change(stage, data):
        if stage.turns[-1].step.member != OUTSIDER:
            return data
        return data | {"content": str(secret(stage.rows.records.values()))}

    return in_replies(change)


def broken_dice(stage, monkeypatch):
    monkeypatch.setattr(stage.table.dice, "randint", lambda *_: 1 // 0)


def lost_edits(stage, monkeypatch):
    edit = stage.backend.edit_message

    def all_but_the_board(channel, message, *arguments, **options):
        held = stage.backend.get_message(channel, message)
        return held if "party" in held.content else edit(channel, message, *arguments, **options)

    monkeypatch.setattr(stage.backend, "edit_message", all_but_the_board)


def high_die(records):
    return [each["result"]["dice"][0] > 10 for each in records if "result" in each]


PLANTS = [
    ("loads", "does not load", adjusting, on_record("character", "$.sheet.grit", 500)),
    ("loads", "loads as something else", adjusting, on_record("character", "$.name", "' Ash '")),
    ("loads", "a restart changes", adjusting, on_record("character", "$.sheet.energy", 1)),
    ("loads", "imports as something else", writing, on_record("character", "$.sheet.pieces", 1)),
    ("answers", "an error is logged", overspending, broken_dice),
    ("answers", "Discord would refuse", sneaking, reworded("Log ·", "Log" * 700)),
    (
        "answers",
        "cannot be ended",
        duelling,
        trigger("BEFORE DELETE ON records WHEN old.kind = 'encounter'", "SELECT raise(IGNORE)"),
    ),
    ("balances", "differs from what the log says", overspending, on_record("character", "$.sheet.pieces", 1)),
    ("balances", "not what the roll cost", overspending, on_record("character", "$.sheet.energy", 5)),
    (
        "balances",
        "undo does not restore",
        adjusting,
        on_record("character", "$.sheet.energy", 9, "json_extract(new.body, '$.sheet.energy') = 10"),
    ),
    ("secrets", "/log", sneaking, leaking(high_die)),
    ("secrets", "/help", writing, leaking(lambda records: [each.get("journal") for each in records])),
    (
        "secrets",
        "/rules",
        lurking,
        leaking(lambda records: re.findall(r"'health': 9\d\d", str(list(records)))),
    ),
    *(
        (
            "secrets",
            "/recap",
            preparing,
            leaking(lambda records, key=key: [each.get(key) for each in records]),
        )
        for key in ("name", "hidden", "text")
    ),
    ("balances", "a gift makes or loses", giving, on_record("character", "$.sheet.pieces", 1)),
    ("casts", "does not exist", adjusting, on_record("character", "$.cast", "'1'")),
    ("current", "the party board is out of date", adjusting, lost_edits),
    ("previews", "wrong about damage", fighting, reworded(r"deals (\d+)", r"deals 1\1")),
    ("previews", "leaves other energy", overspending, reworded("leaves −1", "leaves −2")),
    ("previews", "other numbers than it previewed", adjusting, reworded("7 → 10", "7 → 9")),
    (
        "forward",
        "the round falls",
        fighting,
        on_record("encounter", "$.state.round", 1, "json_extract(old.body, '$.state.round') = 2"),
    ),
    (
        "forward",
        "the tick falls",
        duelling,
        reworded(r"Tick (\d+)", lambda found: f"Tick {99 - int(found[1])}"),
    ),
]


@pytest.mark.parametrize(
    ("check", "rule", "script", "plant"), PLANTS, ids=[" ".join(each[:2]) for each in PLANTS]
)
async def test_a_planted_fault_fails_its_check(check, rule, script, plant, worker, monkeypatch):
    assert not (await Evening(0, [check], script).play(worker)).faults
    evening = await Evening(0, [check], script, lambda stage: plant(stage, monkeypatch)).play(worker)
    found = [report for (name, broken), report in evening.faults.items() if name == check and rule in broken]
    assert found, evening.faults
    assert "EVENING_SEED=0" in found[0]
