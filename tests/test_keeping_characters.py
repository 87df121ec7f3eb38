"""Several characters, their names, and their files."""

import json

import pytest

from bot.play.characters import keeping
from bot.rules.journey.sheet import MOST_SKILLS
from tests.readers import NAME_TAKEN, NOT_YOURS, REPEATED, gauges, refused, roll, says, unchanged
from tests.simulated import ASH


async def bring_in(member, content, **options):
    if not isinstance(content, bytes):
        content = json.dumps({"waystone": 1, "character": content}).encode()
    return await member.run("character import", file=("character.json", content), **options)


async def test_one_member_holds_a_character_of_each_game_without_crossing(table, ann):
    drifter_roll = await ann.act("lift 2", 14)
    await ann.journey()
    assert roll(await ann.act("insight")).has(who="Mira", action="Wisdom")
    assert gauges(await ann.tap(drifter_roll, "Boost 2")).energy == (8, 10)
    assert roll(await ann.act("awareness insight 0", character="ash")).has(who="Ash", action="Awareness")
    assert says(await ann.run("character list"), "Mira", "Journey", "active")
    assert says(await ann.run("character switch", character="Ash"), "Ash", "Drifter", "active")
    await refused(table, ann.act("open lock"), "don't know")


async def test_a_character_is_found_by_id_label_or_name_and_then_checked_for_ownership(table, ann):
    await ann.drifter("O'Dell")
    [choice] = await ann.complete("character switch", "character", "o’d")
    for given in (choice["value"], choice["name"], "O’DELL"):
        assert "O'Dell" in await ann.sheet(character=given)
        await refused(table, table.bo.act("lift 2", character=given), NOT_YOURS)


async def test_names_are_unique_on_every_route_whatever_their_case_or_form(table, ann):
    await ann.drifter("Zoë")
    exported = await ann.exported()
    await ann.run("character switch", character="Ash")
    for name in ("ZOË", "zoe\u0308", " Ｚoë\u200b"):
        await refused(table, ann.run("character create", game="journey", name=name), NAME_TAKEN)
        await refused(table, ann.run("character create", game="drifter", name=name, stats=ASH), NAME_TAKEN)
        await refused(table, ann.run("character rename", name=name), NAME_TAKEN)
        assert says(await unchanged(table, bring_in(ann, exported | {"name": name})), "Zoë", REPEATED)
    await refused(table, ann.run("character rename", name="\u200b"), "visible")


async def test_deleting_is_confirmed_and_reversible_until_erased(table, ann):
    card = await ann.act("lift 2", 14)
    question = await ann.run("character delete")
    assert "Warrior" in await ann.sheet()
    await ann.tap(question, "Delete")
    await refused(table, ann.tap(card, "Boost"), "Ash", "deleted")
    await ann.undo()
    assert gauges(await ann.sheet()).energy == (10, 10)
    await ann.tap(await ann.run("character delete"), "Delete")
    await ann.drifter("ash")
    listing = await ann.run("character list")
    await refused(table, ann.pick(listing, "Restore Ash"), NAME_TAKEN)
    await ann.tap(await ann.pick(listing, "Erase Ash"), "Erase")
    await refused(table, ann.tap(card, "Boost"), "gone")
    assert table.query("SELECT count(*) FROM records WHERE kind = 'character'") == [(1,)]


async def test_a_portrait_is_a_link_that_only_discord_sees(table, ann):
    card = await ann.run("character portrait", link="https://example.com/a b.png")
    assert card.message.embeds[0].thumbnail.url == "https://example.com/a%20b.png"
    for link in ("javascript:alert(1)", "http://localhost/a.png", "https://"):
        await refused(table, ann.run("character portrait", link=link), "web link")


async def test_notes_are_for_their_owner_and_the_narrator(table, ann):
    await ann.fill(await ann.run("character notes"), "Owes the smith\n# not a heading")
    await ann.run("character item", name="Rope", count=2)
    for reader, sees in ((ann, True), (table.narrator, True), (table.bo, False)):
        gear = await reader.tap(await reader.sheet(member=ann), "Gear")
        assert "Rope × 2" in gear
        assert ("Owes the smith" in gear) == sees
    assert "smith" not in await table.bo.run("log")
    assert "Rope" not in await ann.run("character item", name="ROPE", count=0)


async def test_the_picker_shows_twenty_five_recent_first_and_typing_finds_the_rest(table):
    for number in range(31):
        await table.narrator.drifter(f"Guard {number}", npc=True)
    choices = await table.narrator.complete("action", "character", "")
    assert (len(choices), choices[0]["name"]) == (25, "Guard 30 (Drifter)")
    assert len(await table.narrator.complete("action", "character", "guard 0")) == 1


async def test_characters_drafts_and_questions_are_bounded(table, ann):
    for number in range(keeping.MOST_PER_MEMBER - 1):
        await ann.run("character create", game="journey", name=f"Draft {number}")
        await ann.act("lift")
        await ann.drifter(f"Copy {number}")
    await refused(table, ann.run("character create", game="drifter", name="More", stats=ASH), "limit", "25")
    counts = dict(table.query("SELECT kind, count(*) FROM records GROUP BY kind"))
    assert (counts["draft"], counts["question"]) == (1, 5)


@pytest.mark.parametrize("game", ["drifter", "journey"])
async def test_an_export_restores_exactly_at_another_table(table, game):
    ann = table.ann
    await getattr(ann, game)("Zoë")
    await ann.run("adjust", change="energy -3, bits +2" if game == "drifter" else "hp -3, xp +4")
    await ann.run("character item", name="Lantern", weight=1.5)
    file = (await ann.run("character export")).file()
    await bring_in(ann.in_dm(), file)
    assert (await ann.in_dm().run("character export")).file() == file


async def test_a_file_saved_by_notepad_or_edited_by_hand_imports_the_same(table, ann):
    text = (await ann.run("character export")).file().decode()
    expected = await ann.exported()
    sparse = {
        "Name": "Ash",
        "sheet": {
            "game": "Drifter",
            "CLASS": "Warrior",
            "Abilities": {"Presence": -1, "VIGOR": 4, "swiftness": 1},
        },
    }
    files = [
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        json.dumps(json.loads(text), sort_keys=True).encode(),
        json.dumps(json.loads(text, parse_int=float)).encode(),
        json.dumps({"character": sparse, "Waystone": 1}).encode(),
    ]
    for number, file in enumerate(files):
        member = table.member(f"importer{number}")
        await bring_in(member, file)
        assert await member.exported() == expected


async def test_journey_files_take_any_name_for_an_attribute(table):
    sheet = {
        "game": "journey",
        "attributes": {"Agility": {"rank": 4}, "STR": {"modifier": 1}},
        "skills": {"Melee": {"rank": 2}},
    }
    card = await bring_in(table.ann, {"name": "Mira", "sheet": sheet})
    assert all(shown in card for shown in ("Dex d8", "Str d4+1", "Melee d4 (Str)"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"grit": 2', '"grit": 2, "mana": 3', "character › sheet › mana is not a field"),
        ('"grit": 2', '"grit": "lots"', "character › sheet › grit must be a whole number"),
        ('"grit": 2', '"grit": true', "sheet › grit"),
        ('"grit": 2', '"grit": 2, "Grit": 3', "given twice"),
        ('"vigor": 4', '"vigor": 400', "abilities › vigor"),
        ('"health": 12', '"health": 13', "Health 13 is outside 0 to 12"),
        ('"class": "warrior"', '"class": "bard"', "sheet › class"),
        ('"notes": ""', f'"notes": "{"x" * 5000}"', "journal › notes can have at most 3,000"),
        ('"name": "Ash"', r'"name": "\ud800"', "Nothing was imported"),
        ('"grit": 2', '"grit": 2.5', "sheet › grit must be a whole number"),
        ('"waystone": 2', '"waystone": "2"', "no quotes around the number"),
        ('"waystone": 2', '"waystone": 3', "newer Waystone"),
        ('"grit": 2,', '"grit": 2', "line 18"),
        ('"grit": 2', f'"grit": {"[" * 100_000}', "nesting"),
        ('"notes": ""', f'"notes": "{" " * 270_000}"', "256 KiB"),
    ],
    ids=lambda value: value[:20],
)
async def test_a_bad_file_is_refused_with_its_place_and_cause(table, ann, old, new, cause):
    text = (await ann.run("character export")).file().decode()
    await refused(table, bring_in(table.bo, text.replace(old, new).encode()), cause)


async def test_import_never_overwrites_without_asking(ann):
    file = (await ann.run("character export")).file()
    await ann.set("energy 3")
    await ann.tap(await bring_in(ann, file), "Cancel")
    assert "**Ash 2**" in await ann.tap(await bring_in(ann, file), "Keep both")
    assert gauges(await ann.sheet(character="Ash")).energy == (3, 10)
    await ann.tap(await bring_in(ann, file), "Replace")
    assert gauges(await ann.sheet(character="Ash")).energy == (10, 10)
    await ann.undo()
    assert gauges(await ann.sheet(character="Ash")).energy == (3, 10)


def at_every_limit(game, filler):
    def text(length, number=0):
        return f"n{number:02}".ljust(length, filler)

    feature = {"rank": 59, "modifier": 99, "xp": 99_999}
    sheets = {
        "drifter": {"class": "wielder", "species": text(32), "knack": "academics", "nerve": 20}
        | {"traits": [text(32, n) for n in range(8)], "works": [text(32, n) for n in range(20)]},
        "journey": {"potential": 99, "race": text(32), "attributes": {"str": feature, "dex": feature}}
        | {"skills": {text(32, n): feature | {"attribute": "str"} for n in range(MOST_SKILLS)}},
    }
    journal = {
        "notes": f"{filler}\n" * 500,
        "items": [{"name": text(32, n), "count": 9999, "weight": 9998.25} for n in range(50)],
        "talents": [{"name": text(32, n), "note": text(200), "path": True} for n in range(20)],
        "actions": [{"name": text(32, n + 50), "request": text(200)} for n in range(25)],
    }
    return {"name": text(32), "sheet": {"game": game} | sheets[game], "journal": journal}


@pytest.mark.parametrize("filler", ["*", "🐉"])
@pytest.mark.parametrize("game", ["drifter", "journey"])
async def test_a_sheet_at_every_limit_can_be_shown_whole(table, game, filler):
    ann, character = table.ann, at_every_limit(game, filler)
    assert "n00" in await bring_in(ann, character)
    card = await ann.sheet()
    shown = card.text
    while "Sheet" not in card.labels:
        card = await ann.tap(card, card.labels[0])
        shown += card.text
    assert "more" not in shown
    assert all(
        entry["name"] in shown
        for group in ("items", "talents", "actions")
        for entry in character["journal"][group]
    )
    assert (await ann.run("character advance")).labels
    assert (await ann.run("character notes")).modal


async def test_eighty_skills_are_refused_at_the_way_in(table):
    skills = {f"skill {n}": {"attribute": "str"} for n in range(80)}
    await refused(
        table,
        bring_in(table.ann, {"name": "Mira", "sheet": {"game": "journey", "skills": skills}}),
        "most",
        "40",
    )
