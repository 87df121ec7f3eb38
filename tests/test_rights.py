"""Who may do what: five kinds of member against every command, button, form and autocomplete.

Presses are replayed on a message of the member's own, so nothing rests on who could see the card.
"""

from types import SimpleNamespace

import pytest
from discord import app_commands

from bot.cards.press import PRESSES
from tests.simulated import Shown

OUTSIDERS = ["other", "other_narrator", "stranger"]
ALLOWED = {"self": ["owner"], "owner": ["owner", "narrator"], "narrator": ["narrator"], "anyone": []}
SECRETS = ["Owes the smith", "Spymaster", "87"]
# A refusal hands these back to whoever typed them.
WORDS = "Halt there"


@pytest.fixture
async def scene(table):
    """A channel's table in mid-fight. Ash, the owner's, has an open roll and a hit waiting."""
    owner, narrator = table.ann, table.narrator
    await narrator.run("table open")
    s = SimpleNamespace(table=table, owner=owner, narrator=narrator, other=table.bo)
    s.other_narrator = table.member("gm", manage_guild=True)
    s.stranger = table.member("far", table.env.create_guild().create_text_channel("far"), administrator=True)
    await owner.drifter("Old")
    await owner.tap(await owner.run("character delete"), "Delete")
    await owner.drifter("Spare")
    await owner.drifter("Ash", "warrior, vigor 4, bits 8, knack healing")
    await owner.fill(await owner.run("character notes"), SECRETS[0])
    await narrator.drifter("Spymaster", npc=True)
    table.load(20)
    await narrator.run("encounter start")
    await narrator.run("encounter add", who="Warden, level 1, health 87")
    await owner.keep(await owner.act("strike warden", 10))
    await owner.act("heal 0", 10)
    ids = {record["name"]: key[2] for key, record in table.state().items() if key[1] == "character"}
    s.ash, s.old, s.spare = ids["Ash"], ids["Old"], ids["Spare"]
    return s


def command(name, /, **options):
    async def prepare(s):
        given = {
            key: getattr(s, value[1:]) if str(value).startswith("$") else value
            for key, value in options.items()
        }
        # Someone from another server cannot name a member of this one.
        return lambda who: who.run(
            name, **{k: who if v in (s.owner, s.other) and who is s.stranger else v for k, v in given.items()}
        )

    prepare.covers = f"/{name}"
    return prepare


def press(route, *steps, typed=None):
    """`steps` are who, a command, its options and labels to tap. The last label is the press."""

    async def prepare(s):
        actor, name, options, *labels = steps
        actor = getattr(s, actor)
        if name == "foes' turn":
            await actor.tap(s.table.tracker(), "End turn")
        card = (
            await actor.run(name, **options) if name not in ("tracker", "foes' turn") else s.table.tracker()
        )
        for label in labels[:-1]:
            card = await choose(actor, card, label)
        data = await control(actor, card, labels[-1], typed)
        assert data["custom_id"].partition("|")[0].split(":")[0] == route
        return lambda who: replay(who, data)

    prepare.covers = route
    return prepare


def choose(actor, card, label):
    return (actor.tap if any(each.startswith(label) for each in card.labels) else actor.pick)(card, label)


def filled(form, typed):
    boxes = [
        {"type": 18, "component": {"type": 4, "custom_id": str(at), "value": each}}
        for at, each in enumerate(typed)
    ]
    return {"custom_id": form.modal["custom_id"], "components": boxes}


async def control(actor, card, label, typed):
    if typed:
        return filled(await choose(actor, card, label), typed)
    for part in card.controls:
        for option in part.get("options", []):
            if option["label"].startswith(label):
                return {"custom_id": part["custom_id"], "component_type": 3, "values": [option["value"]]}
    return {"custom_id": card.button(label)["custom_id"], "component_type": 2}


async def replay(who, data):
    return await who.send(await who.run("help"), data, kind=5 if "components" in data else 3)


ROLL = ("owner", "boost", {})
SHEET = ("owner", "sheet", {})
LIST = ("owner", "character list", {})
TRACKER = ("narrator", "tracker", {})
FOES = ("narrator", "foes' turn", {})
CALL = ("narrator", "ask", {"request": "swim 1"})
HIDDEN_CALL = ("narrator", "ask", {"request": "swim 1 blind"})
CLOSING = ("narrator", "table close", {})
NARRATING = ("narrator", "party", {}, "Narrator")
PREP = ("narrator", "prep list", {})
POST = ("owner", "say", {"text": "Hello"})
ON_ASH = {"character": "$ash"}
ROWS = {
    "self": [
        command("character switch", character="$spare"),
        press("switch", *LIST, "Spare"),
        press("draft", "owner", "character create", {"game": "drifter", "name": "New"}, "Warrior"),
        press("answer", "owner", "action", {"request": "lift"}, "Cost 1"),
        press("cancel", "owner", "action", {"request": "lift 50"}, "Cancel"),
        press("say-form", *POST, "Edit"),
        press("say-edit", *POST, "Edit", typed=[WORDS]),
    ],
    "owner": [
        command("action", request="lift 1", **ON_ASH),
        command("boost", energy=1, **ON_ASH),
        command("odds", request="lift 1", **ON_ASH),
        command("adjust", change="energy -1", member="$owner"),
        command("adjust", change="energy -1", **ON_ASH),
        command("character set", stats="energy 3", **ON_ASH),
        command("character advance", what="vigor", **ON_ASH),
        command("character rename", name="Bram", **ON_ASH),
        command("character item", name="Rope", **ON_ASH),
        command("character talent", name="Grit Teeth", **ON_ASH),
        command("character action", name="pry", request="lift 2", **ON_ASH),
        command("character portrait", link="https://example.com/a.png", **ON_ASH),
        *(command(f"character {verb}", **ON_ASH) for verb in ("notes", "delete", "export", "away")),
        command("character give", member="$other", **ON_ASH),
        command("condition", change="Ash poisoned -2"),
        command("adjust", change="Ash damage 3 # rocks"),
        command("give", what="1 bit", to="stash", **{"from": "$ash"}),
        command("give", what="all bits", to="stash", **{"from": "$ash"}),
        command("adjust", change="Ash damage d4"),
        command("say", text=WORDS, **ON_ASH),
        *(press("roll", *ROLL, label) for label in ("Boost", "Reroll", "Keep", "Healing")),
        *(press("roll", *ROLL, "More", label) for label in ("Boost 1", "Lower", "Amend")),
        press("amend", *ROLL, "More", "Amend", typed=["3"]),
        press("sheet-roll", *SHEET, "Swim"),
        press("adjust-form", *SHEET, "Adjust"),
        press("adjust", *SHEET, "Adjust", typed=["energy -1"]),
        press("prices", *SHEET, "Advance"),
        press("buy", *SHEET, "Advance", "Vigor"),
        press("notes-form", *SHEET, "Gear", "Edit notes"),
        press("notes", *SHEET, "Gear", "Edit notes", typed=[WORDS]),
        press("delete", "owner", "character delete", {"character": "Spare"}, "Delete"),
        press("restore", *LIST, "Restore Old"),
        press("erase-ask", *LIST, "Erase Old"),
        press("erase", *LIST, "Erase Old", "Erase"),
        press("undo", "owner", "adjust", {"change": "energy -1"}, "Undo"),
        press("undo-now", "owner", "adjust", {"change": "energy -1"}, "Undo", "Take it back"),
        press("act", *TRACKER, "Blast Warden"),
        press("step", *TRACKER, "To NW"),
        press("end-turn", *TRACKER, "End turn"),
        press("hit", *TRACKER, "Ash takes"),
        press("react", *TRACKER, "Last Second"),
        press("call-menu", *CALL, "Narrator: roll for"),
    ],
    "narrator": [
        command("undo", entry=12),
        command("adjust", change="points +1, wake", **ON_ASH),
        command("sheet", character="Spymaster"),
        command("action", request="lift 1", character="Spymaster"),
        command("character create", game="drifter", name="Guard", stats="warrior", npc=True),
        command("ask", request="swim 1"),
        *(command(f"scene {verb}") for verb in ("new", "rest")),
        command("scene montage", goal="Cross", cost=1),
        command("scene split", who="Ash"),
        press("split", "narrator", "scene split", {}, "Ash"),
        command("encounter add", who="dirk"),
        command("encounter set", change="warden health 3"),
        command("encounter end"),
        command("table rules", change="scene energy 1"),
        command("table narrator", member="$owner"),
        command("table close"),
        command("table export"),
        command("prep adversary", stats="Ogre, level 2, health 9"),
        command("prep fight", name="Den", who="2 dirks"),
        command("prep list"),
        command("condition", change="Warden prone"),
        command("condition", change="all wardens prone"),
        command("adjust", change="party damage d4"),
        command("adjust", change="party alarm 0/4"),
        command("loot", what="rope"),
        command("say", text=WORDS, character="Spymaster"),
        command("say", text=WORDS, character="Tom", portrait="https://example.com/a.png"),
        press("prep-form", *PREP, "Edit Warden"),
        press("prep-edit", *PREP, "Edit Warden", typed=["Warden", "level 1, health 3"]),
        press("prep-remove", *PREP, "Remove Warden"),
        press("loot-close", "narrator", "loot", {"what": "rope"}, "Close"),
        *(
            press("unhide", "narrator", "encounter add", {"who": "dirk, hidden"}, label)
            for label in ("Reveal", "Act now", "Drop")
        ),
        press("roll", "narrator", "boost", {"character": "Ash"}, "More", "Void"),
        press("void-now", "narrator", "boost", {"character": "Ash"}, "More", "Void", "Take it back"),
        press("narrate", *NARRATING),
        *(press("scene", *NARRATING, label) for label in ("New scene", "Rest", "Close rolls", "Award")),
        press("adjust", *NARRATING, "Adjust party", typed=["energy -1"]),
        press("call-menu", *CALL, "Narrator: skip"),
        press("call-close", *CALL, "Close"),
        press("call-reveal", *HIDDEN_CALL, "Reveal"),
        press("house-form", "narrator", "table rules", {}, "Change"),
        press("house-change", "narrator", "table rules", {}, "Change", typed=["scene energy 1"]),
        press("table-close", *CLOSING, "Close and keep"),
        press("table-erase-ask", *CLOSING, "Erase"),
        press("table-erase", *CLOSING, "Erase", "Erase everything"),
        press("tracker-narrate", *TRACKER, "Narrator"),
        press("roster-form", *TRACKER, "Narrator", "Add"),
        press("roster", *TRACKER, "Narrator", "Override", typed=["warden health 3"]),
        press("hit-form", *TRACKER, "Other mix"),
        press("hit-mix", *TRACKER, "Other mix", typed=["1", "1", "1"]),
        press("foe-attack", *FOES, "Attack at Ash"),
        press("foe-move", *FOES, "Warden to"),
        press("end-turn", *FOES, "End turn"),
    ],
    "anyone": [
        *(command(name) for name in ("party", "log", "help", "privacy", "character list", "encounter show")),
        *(command(name) for name in ("table rules", "table narrator", "table open")),
        command("sheet", **ON_ASH),
        command("roll", dice="d6"),
        command("note", text="The smith lied"),
        command("recap"),
        command("log", find="smith"),
        press("recap", "narrator", "recap", {}, "Post"),
        command("rules", topic="lift"),
        command(
            "character import",
            file=("a.json", b'{"waystone":1,"character":{"name":"Ash","sheet":{"game":"journey"}}}'),
        ),
        press("roll", *ROLL, "More"),
        press("sheet", *SHEET, "Gear"),
        press("party", "owner", "party", {}, "Refresh"),
        press("repost", *TRACKER, "Repost"),
        press("call", *CALL, "Roll"),
        press("call-look", *HIDDEN_CALL, "Look"),
        press("again", "owner", "roll", {"dice": "d6"}, "Again"),
        press("house", "owner", "table rules", {}, "Journey"),
        press("dismiss", *CLOSING, "Cancel"),
        press("try", "owner", "help", {}, "Try a Drifter"),
        press("log", "narrator", "log", {}, "Newest"),
        press("log-file", "narrator", "log", {}, "CSV"),
        press("log-dice", "narrator", "log", {}, "Dice"),
        press("my-data", "owner", "privacy", {}, "Download"),
        press("forget-ask", "owner", "privacy", {}, "Erase"),
        press("forget", "owner", "privacy", {}, "Erase", "Erase my data"),
        press("build", "other", "action", {"request": "lift 1"}, "Build my own"),
        press("build-named", "other", "action", {"request": "lift 1"}, "Build my own", typed=["New"]),
    ],
}
CASES = [
    pytest.param(level, row, allowed, id=f"{level}-{row.covers}-{allowed}")
    for level, rows in ROWS.items()
    for row in rows
    for allowed in ALLOWED[level] or [None]
]


def guarded(s):
    """All at this table that is not the outsiders' own."""
    outsiders = [getattr(s, role).id for role in OUTSIDERS]
    return {
        key: record
        for key, record in s.table.state().items()
        if key[0] == s.table.channel.id
        and record.get("owner") not in outsiders
        and key[2] not in map(str, outsiders)
    }


def did_something(reply):
    return not isinstance(reply, Shown) or bool(
        reply.body not in ("", WORDS) or reply.controls or reply.message.attachments or not reply.private
    )


def check_discreet(reply):
    if isinstance(reply, Shown):
        text = repr(reply) + (
            reply.file().decode("latin-1") if reply.private and reply.message.attachments else ""
        )
        assert SECRETS[0] not in text
        assert "87/87" not in text and "health 87" not in text


@pytest.mark.parametrize(("level", "row", "allowed"), CASES)
async def test_only_those_with_the_right_get_through(scene, level, row, allowed):
    attempt = await row(scene)
    before = guarded(scene)
    denied = (
        OUTSIDERS
        if level == "anyone"
        else [role for role in [*OUTSIDERS, "owner", "narrator"] if role not in ALLOWED[level]]
    )
    for role in denied:
        reply = await attempt(getattr(scene, role))
        check_discreet(reply)
        # The stranger narrates their own server, where a command that names nothing here may well succeed.
        if level != "anyone" and role != "stranger":
            assert not did_something(reply), (role, reply)
        assert guarded(scene) == before, role
    if allowed:
        reply = await attempt(getattr(scene, allowed))
        assert did_something(reply) or guarded(scene) != before or "Cancelled" in reply, reply


async def test_what_the_drifter_scene_cannot_show(table, bo):
    """Journey's controls, and commands that need a table with no encounter."""
    ann, narrator = table.ann, table.narrator
    for name in ("scene cycle", "encounter start"):
        assert "Only a narrator" in await bo.run(name)
        assert not (await narrator.run(name)).private
    assert "Mira's turn" in (refusal := await ann.pick(table.tracker(), "Full action"))
    assert refusal.private
    assert "takes 12 ticks" in await bo.pick(table.tracker(), "Full action")
    receipt = await narrator.run("ask", request="str secret tn 5")
    assert "Only a narrator" in await replay(bo, await control(narrator, receipt, "Post", None))
    assert not (await narrator.tap(receipt, "Post")).private
    assert "no characters" in await ann.tap(await narrator.run("table open"), "Bring")


async def test_only_a_narrator_ends_a_fight_that_is_won(scene):
    await scene.narrator.run("encounter set", change="warden health 0")
    tracker = scene.table.tracker()
    for role in ("owner", "other", "other_narrator"):
        assert "Only a narrator" in await getattr(scene, role).tap(tracker, "End encounter")
    assert (await scene.narrator.tap(tracker, "End encounter")).controls


async def _pressing(card, label):
    data = await control(None, card, label, None)
    return lambda who: replay(who, data)


async def _offer(s):
    return await s.owner.run("character give", member=s.other, lend=True)


async def accepting(s):
    return await _pressing(await _offer(s), "Accept")


async def declining(s):
    return await _pressing(await _offer(s), "Decline")


async def returning(s):
    await s.other.tap(await _offer(s), "Accept")
    return await _pressing(await s.owner.run("character list"), "Return Ash")


async def bringing(s):
    await s.owner.in_dm().journey("Rook")
    return await _pressing(await s.owner.run("character list"), "Bring Rook")


async def taking_own(s):
    await s.other.drifter("Sable")
    await s.narrator.run("encounter add", who="Sable")
    await s.other.keep(await s.other.act("strike warden", 1))
    return await _pressing(s.table.tracker(), "Take mine")


async def nudging(s):
    return await _pressing(await s.owner.run("party"), "Nudge")


async def moving(s):
    await s.narrator.at(s.table.thread("aside")).run("scene split", who="Ash")
    return await _pressing(await s.narrator.run("encounter show"), "Move it here")


async def joining(s):
    thread = s.table.thread("aside")
    await s.narrator.at(thread).run("scene split", who="Ash")
    return lambda who: (who if who is s.stranger else who.at(thread)).run("scene join")


async def linking(s):
    chat = s.table.guild.create_text_channel("chat")
    return lambda who: (who if who is s.stranger else who.at(chat)).run(
        "table link", table=str(s.table.channel.id)
    )


async def speaking(s):
    data = filled(await s.owner.run("say"), [WORDS])
    return lambda who: replay(who, data)


async def staking(s):
    call = await s.narrator.run("ask", request="reflex save, level 2")
    s.table.load(2)
    return await _pressing(await s.owner.tap(call, "Roll"), "Apply stakes")


async def paging_prep(s):
    await s.narrator.run(
        "prep adversary", stats="; ".join(f"{a}x, level 1, health 1" for a in "bcdefghijklmnopq")
    )
    return await _pressing(await s.narrator.run("prep list"), "Next page")


async def looting(s):
    """The others have no character to take it with."""
    return await _pressing(await s.narrator.run("loot", what="rope"), "Take")


def on_a_note(author, label, *, private):
    async def prepare(s):
        await getattr(s, author).run("note", text=SECRETS[0], private=private, open=True)
        return await _pressing(await getattr(s, author).run("note"), label)

    return prepare


# These need more of a scene, or are open to the other member.
STAGED = [
    ("accept", accepting, ["other"]),
    ("decline", declining, ["other", "owner", "narrator"]),
    ("end-loan", returning, ["other", "owner", "narrator"]),
    ("bring-one", bringing, ["owner"]),
    ("hit-own", taking_own, ["other", "owner"]),
    ("nudge", nudging, ["owner", "narrator"]),
    ("move-tracker", moving, ["narrator"]),
    ("/scene join", joining, ["narrator"]),
    ("/table link", linking, ["narrator"]),
    ("say", speaking, ["owner", "narrator"]),
    ("call-stakes", staking, ["narrator"]),
    ("prep-list", paging_prep, ["narrator"]),
    ("loot", looting, ["owner"]),
    ("note-done", on_a_note("owner", "Done", private=True), ["owner"]),
    ("note-done", on_a_note("narrator", "Done", private=True), ["narrator"]),
    ("note-remove", on_a_note("owner", "Remove", private=True), ["owner"]),
    ("note-remove", on_a_note("owner", "Remove", private=False), ["owner", "narrator"]),
]


@pytest.mark.parametrize(
    ("prepare", "entitled", "allowed"),
    [pytest.param(*row[1:], allowed, id=f"{row[0]}-{allowed}") for row in STAGED for allowed in row[2]],
)
async def test_only_those_with_the_right_get_through_in_a_longer_scene(scene, prepare, entitled, allowed):
    attempt = await prepare(scene)
    before = scene.table.state()
    for role in sorted({*OUTSIDERS, "owner", "narrator"} - set(entitled)):
        reply = await attempt(getattr(scene, role))
        assert not did_something(reply), (role, reply)
        check_discreet(reply)
        assert scene.table.state() == before, role
    assert did_something(await attempt(getattr(scene, allowed))) or scene.table.state() != before


@pytest.mark.parametrize(
    ("name", "options", "label"), [("note", {}, "Older"), ("log", {"find": "smith"}, "Look further")]
)
async def test_a_later_page_is_drawn_for_whoever_turns_to_it(scene, name, options, label):
    for _ in range(10):
        await scene.narrator.run("note", text=SECRETS[0], private=True)
    attempt = await _pressing(await scene.narrator.run(name, **options), label)
    for role in [*OUTSIDERS, "owner"]:
        check_discreet(await attempt(getattr(scene, role)))
    assert SECRETS[0] in await attempt(scene.narrator)


async def test_only_a_narrator_imports_a_table_or_gives_away_its_characters(table):
    narrator = table.narrator
    await table.bo.drifter("Sable")
    file = "table.json", (await narrator.run("table export")).file()
    await narrator.run("table open")
    others = [table.ann, table.member("gm", manage_guild=True)]
    far = table.member("far", table.env.create_guild().create_text_channel("far"), administrator=True)

    async def narrators_alone(card, label):
        attempt, before = await _pressing(card, label), table.state()
        for who in [*others, far]:
            assert not did_something(await attempt(who))
        assert table.state() == before
        return await attempt(narrator)

    for who in others:
        assert "Only a narrator" in await who.run("table import", file=file)
    await narrators_alone(await narrator.run("table import", file=file), "Import")
    before = table.state()
    claims = await table.bo.tap(await table.bo.run("party"), "Claim")
    for who in others:
        assert not did_something(await who.tap(claims, "Claim mine"))
    asked = await table.ann.pick(claims, "Sable")
    assert table.state() == before
    await narrators_alone(asked, "Narrator")
    assert "Sable" in await table.ann.sheet()


async def test_every_command_and_route_has_a_row(table):
    tree = table.client.tree
    commands = {
        f"/{each.qualified_name}" for each in tree.walk_commands() if isinstance(each, app_commands.Command)
    }
    covered = {row.covers for rows in ROWS.values() for row in rows}
    assert (commands | PRESSES.keys()) - covered == {
        "/scene cycle",
        "/encounter start",
        "ticks",
        "call-post",
        "bring",
        "end-encounter",
        "call-own",
        *("journal", "find", "/table import", "table-import", "table-export"),
        *("claims", "claim-mine", "claim", "claim-approve"),
        *(route for route, _, _ in STAGED),
    }


async def test_autocomplete_offers_outsiders_nothing_of_the_owners_or_the_narrators(scene):
    await scene.owner.run("character action", name="pry", request="lift 2")
    await scene.owner.run("character item", name="Spyglass")
    await scene.narrator.run("prep fight", name="Cellar", who="Lurker, level 1, health 3")
    await scene.narrator.run("encounter add", who="Skulker, level 1, health 3, hidden")
    await scene.narrator.run("say", character="Herald", portrait="https://example.com/a.png")
    narrators_own = ("Spymaster", "Cellar", "Skulker", "Herald")
    completable = [
        (each.qualified_name, option.display_name)
        for each in scene.table.client.tree.walk_commands()
        for option in getattr(each, "parameters", ())
        if option.autocomplete
    ]

    async def offered(member):
        names = {}
        for name, option in completable:
            filled = (
                {"character": scene.ash}
                if (name, "character") in completable and option != "character"
                else {"from": scene.ash}
                if (name, option) == ("give", "what")
                else {}
            )
            names[name, option] = " ".join(
                each["name"] for each in await member.complete(name, option, "", **filled)
            )
        return names

    assert "pry" in (await offered(scene.owner))["action", "request"]
    assert "Spymaster" in (await offered(scene.narrator))["encounter add", "who"]
    for member, known in ((scene.owner, ["Spyglass"]), (scene.narrator, ["Spyglass", *narrators_own])):
        text = " ".join((await offered(member)).values())
        assert [each for each in ("Spyglass", *narrators_own) if each in text] == known
    for role in OUTSIDERS:
        for (name, option), text in (await offered(getattr(scene, role))).items():
            assert not any(secret in text for secret in (*narrators_own, "Spyglass", "pry", "Vigor 4")), (
                role,
                name,
            )
            names_anyone = name in ("sheet", "log", "scene split") or (name, option) == ("give", "to")
            assert "Ash" not in text or (names_anyone and role != "stranger"), (role, name)
