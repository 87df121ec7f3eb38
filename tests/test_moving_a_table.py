"""`/table export` and `import`, and claiming a character."""

import gzip
import json
from types import SimpleNamespace

import pytest

from bot.play.campaign import exporting, table_file
from bot.store import importing
from tests.facts import erase
from tests.fixtures import FOLDER
from tests.readers import NARRATOR_ONLY, refused, roll, says, unchanged
from tests.test_old_data import holds
from tests.test_recaps import drifter_evening, journey_evening


@pytest.fixture
async def far(table):
    """Another server, which Ann is in too."""
    channel = table.env.create_guild().create_text_channel("far")
    ann = type(table.ann)(table, channel.guild.add_member(table.ann.actor.user), channel)
    return SimpleNamespace(
        gm=table.member("gm", channel, manage_guild=True), ann=ann, cy=table.member("cy", channel)
    )


@pytest.fixture
async def file(table):
    await drifter_evening(table)
    await journey_evening(table)
    gm = table.narrator
    await gm.drifter("Traitor King", npc=True)
    await gm.run("table rules", change="skill cooking, int")
    await gm.run("prep fight", name="Cellar", who="2 dirks")
    await gm.run("note", text="Tom is the heir", private=True)
    await gm.run("say", text="Halt", character="Tom", portrait="https://example.com/tom.png")
    await table.ann.at(table.thread("den", private=True)).act("lift 2 # the hidden hatch")
    return (await gm.run("table export")).file()


async def bring_in(gm, content):
    return await gm.tap(await gm.run("table import", file=("table.json", content)), "Import")


async def test_a_table_is_the_same_after_export_import_and_export(table, far, file):
    preview = await unchanged(table, far.gm.run("table import", file=("table.json", file)))
    assert says(preview, "3 player characters", "Ash")
    card = await far.gm.tap(preview, "Import")
    await refused(table, far.gm.tap(preview, "Import"), "empty table")
    assert json.loads((await far.gm.run("table export")).file()) == json.loads(file)
    assert not any(str(member.id).encode() in file for member in (table.ann, table.bo, table.narrator))
    assert "<@" not in card and says(await far.cy.run("recap", since="all"), "Ash felled")


async def test_what_was_hidden_stays_hidden_and_history_is_read_only(table, far, file):
    await bring_in(far.gm, file)

    async def reads(member):
        download = (await member.tap(await member.run("log"), "Markdown")).file().decode()
        everything = download + repr([await member.run("note"), await member.run("character list")])
        return [word for word in ("pocketing", "Traitor", "Cellar", "heir", "hatch") if word in everything]

    assert await reads(far.cy) == []
    assert len(await reads(far.gm)) == 5
    await refused(table, far.gm.run("undo", entry=5), "cannot be undone")
    await refused(table, far.cy.run("table export"), NARRATOR_ONLY)


async def test_a_claim_is_one_tap_for_its_member_and_needs_approval_for_anyone_else(table, far, file):
    card = await bring_in(far.gm, file)
    await refused(table, far.cy.tap(card, "Claim mine"), "no waiting character")
    await far.ann.tap(card, "Claim mine")
    assert roll(await far.ann.act("lift 2", 9)).who == "Ash"
    asked = await unchanged(table, far.cy.pick(await far.cy.tap(await far.cy.run("party"), "Claim"), "Sable"))
    await refused(table, far.cy.tap(asked, "Narrator"), NARRATOR_ONLY)
    await far.gm.tap(asked, "Narrator")
    assert "Sable" in await far.cy.sheet()
    assert says(await far.cy.run("party"), "Intervention Points", json.loads(file)["party"]["points"])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode("utf-16"),
        lambda text: f"````\n{text}````\n".encode(),
        lambda text: gzip.compress(f"```json\n{text}```".encode()),
    ],
)
async def test_a_file_as_an_editor_saves_it_imports_the_same(far, file, saved):
    await bring_in(far.gm, saved(file.decode()))
    assert json.loads((await far.gm.run("table export")).file()) == json.loads(file)


async def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(table, far, file):
    for content, cause in (
        (file[:-200], "not JSON"),
        (b"", "empty"),
        (b"\n" * 3_000_000 + b'{"log": [}', "line 3000001, column 10"),
        (file.replace(b"\n]}", b",\n]}"), "comma"),
        (file.replace(b'"notes": [', b'"Prep": ['), "twice"),
        (b'{"log": [{"tone": 1}], "waystone_table": 2}', "newer"),
        (gzip.compress(file)[:-200], "cut short"),
        (gzip.compress(b" " * (table_file.MOST_UNPACKED + 1), 1), "unpacks"),
        (file.replace(b'"waystone_table": 1', b'"waystone_table": 2'), "newer"),
        (file.replace(b'"cooking": "intelligence"', b'"cooking": "wit"'), "cooking"),
        (file.replace(b'"changed": {}', b'"changed": {"dash_cost": %d}' % 2**64, 1), "dash_cost"),
        (file.replace(b'"step":"made"', b'"step":"amended"'), "cannot have happened"),
        (file.replace(b'"kind":"noted"', b'"kind":"pinged"'), "log"),
        ((await table.ann.run("character export")).file(), "/character import"),
    ):
        await refused(table, far.gm.run("table import", file=("table.json", content)), cause)
    await refused(table, table.narrator.run("table import", file=("table.json", file)), "empty table")


async def test_an_import_that_is_cut_short_leaves_nothing(table, far, file, monkeypatch):
    before = (
        table.state(),
        table.query("SELECT count(*) FROM log UNION ALL SELECT count(*) FROM log_characters"),
    )
    monkeypatch.setattr(importing, "_PIECE_BYTES", 2000)
    monkeypatch.setattr("cogs.moving.moving.finish", lambda *_: False)
    await bring_in(far.gm, file)
    assert table.query("SELECT count(*) FROM imports") == [(1,)]
    await table.restart()
    assert (
        table.state(),
        table.query("SELECT count(*) FROM log UNION ALL SELECT count(*) FROM log_characters"),
    ) == before


@pytest.fixture
def in_process(table, monkeypatch):
    """So that the worker's jobs meet the limits that a test has lowered."""

    async def run(_member, _table, job):
        return job()

    monkeypatch.setattr(table.worker, "run", run)


@pytest.mark.usefixtures("in_process")
async def test_a_log_that_is_too_long_loses_its_oldest_entries_and_says_so(table, file, monkeypatch):
    monkeypatch.setattr(exporting, "MOST_ENTRIES", 9)
    card = await table.narrator.run("table export")
    assert "left out" in card and json.loads(card.file())["log"] == json.loads(file)["log"][-9:]


@pytest.mark.usefixtures("in_process")
async def test_a_table_too_large_for_one_file_goes_in_parts_of_one_export(table, far, file, monkeypatch):
    gm = table.narrator
    with monkeypatch.context() as patch:
        patch.setattr(exporting, "MOST_BYTES", 4500)
        patch.setattr(importing, "_PIECE_BYTES", 2000)
        cards = [await gm.run("table export")]
        while "Next part" in cards[-1].labels:
            cards.append(await gm.tap(cards[-1], "Next part"))
        await gm.run("note", text="Meanwhile")
        later = await gm.tap(cards[0], "Next part")
    assert len(cards) > 2 and all(len(each.file()) <= 4500 for each in cards)
    assert "starts again" in later and "Part 1" in later
    for card in (later, *reversed(cards[1:])):
        assert not (await unchanged(table, far.gm.run("table import", file=("t.json", card.file())))).labels
    await bring_in(far.gm, cards[0].file())
    assert json.loads((await far.gm.run("table export")).file()) == json.loads(file)


@pytest.mark.usefixtures("in_process")
async def test_a_file_too_large_for_one_commit_imports_the_same(far, file, monkeypatch):
    monkeypatch.setattr(importing, "_PIECE_BYTES", 5000)
    await bring_in(far.gm, file)
    assert json.loads((await far.gm.run("table export")).file()) == json.loads(file)


async def test_erasure_reaches_a_members_imported_words_and_no_one_elses(table, far, ann):
    await ann.run("say", text="A xylophone")
    await ann.run("note", text="A second xylophone")
    await table.bo.run("note", text="A zither")
    card = await bring_in(far.gm, (await table.narrator.run("table export")).file())
    await far.ann.tap(card, "Claim mine")
    assert (await ann.tap(await ann.run("privacy"), "Download")).file().count(b"second xylophone") == 4
    await erase(ann)
    assert "xylophone" not in str(table.query("SELECT body FROM records UNION SELECT body FROM log"))
    assert "zither" in await far.cy.run("log")
    await far.gm.pick(await far.gm.run("note"), "Remove: A zither")
    assert "zither" not in await far.cy.run("log")


@pytest.mark.parametrize("kept", sorted(FOLDER.glob("table-*.json")), ids=lambda path: path.name)
async def test_a_released_table_file_still_imports(far, kept):
    await bring_in(far.gm, kept.read_bytes())
    again, then = json.loads((await far.gm.run("table export")).file()), json.loads(kept.read_bytes())
    assert holds(again | {"waystone_table": then["waystone_table"]}, then)


async def test_an_import_larger_than_a_days_share_finishes_and_uses_it_up(table, far, file, monkeypatch):
    monkeypatch.setattr(table.client._quota, "_megabytes", 0.005)
    assert "Claim mine" in (await bring_in(far.gm, file)).labels
    await refused(table, far.gm.run("scene new"), "daily limit")
