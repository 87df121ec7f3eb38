"""Every way to make or change a sheet keeps to the table's rules, and loses nothing unsaid."""

from tests.facts import bring_in, character, offered, says, sheet, stored

IMPOSSIBLE = {
    "name": "Ash",
    "sheet": {
        "game": "drifter",
        "class": "warrior",
        "energy": 500,
        "max_energy": 10,
        "abilities": {"vigor": 20},
        "specializations": ["flying", "lift", "lift"],
    },
}


async def test_an_impossible_file_is_asked_about_fault_by_fault_and_fitted_to_the_table(table):
    question = await bring_in(table.ann, IMPOSSIBLE)
    assert not stored(table, "character")
    assert question.private and not offered(question, "as it is")
    assert all(says(question, fault) for fault in ("energy", "vigor", "flying", "lift"))
    await table.ann.tap(question, "Fit it")
    ash = sheet(table, "Ash")
    assert 10 <= ash["energy"] <= 13
    assert (ash["abilities"]["vigor"], ash["specializations"]) == (10, ["lift"])


async def test_a_narrator_may_import_a_file_as_it_is(table):
    await table.narrator.tap(await bring_in(table.narrator, IMPOSSIBLE, npc=True), "Import as it is")
    assert sheet(table, "Ash")["abilities"]["vigor"] == 20
    assert not (await table.narrator.act("lift 2", character="Ash")).private


async def test_replacing_from_a_file_is_checked_too(table, ann):
    card = await bring_in(ann, IMPOSSIBLE)
    for _ in range(2):
        card = await ann.tap(card, (offered(card, "Fit it") or ["Replace"])[0])
        assert sheet(table, "Ash")["abilities"]["vigor"] <= 10
    assert sheet(table, "Ash")["abilities"]["vigor"] == 10


async def test_a_file_and_a_character_brought_along_meet_this_tables_house_rules(table, ann):
    file, narrator = await ann.exported(), table.narrator
    opened = await narrator.run("table open")
    await narrator.run("table rules", change="highest score 3")
    assert offered(await bring_in(table.bo, file), "Fit it")
    await ann.tap(opened, "Bring")
    assert all(each["sheet"]["abilities"]["vigor"] <= 3 for each in stored(table, "character")[1:])


async def test_a_sheet_that_play_produced_imports_unasked(table):
    ann = table.ann
    await ann.drifter("Sable", "delver")
    await ann.act("safe respite")
    await table.narrator.run("scene rest")
    file = await ann.exported()
    assert file["sheet"]["energy"] > file["sheet"]["max_energy"]
    await bring_in(ann.in_dm(), file)
    assert await ann.in_dm().exported() == file


async def test_a_delvers_spare_point_goes_to_grit_unless_nerve_took_it(table):
    for name, stats, scores in (("One", "delver, nerve 2", (1, 2)), ("Two", "delver, nerve 1", (2, 1))):
        await table.ann.drifter(name, stats)
        assert (sheet(table, name)["grit"], sheet(table, name)["nerve"]) == scores


async def test_changing_class_says_that_the_numbers_were_kept(table, ann):
    card = await ann.set("wielder")
    assert (sheet(table, "Ash")["class"], sheet(table, "Ash")["max_health"]) == ("wielder", 12)
    assert says(card, r"\bke(pt|ep)")


async def test_an_option_that_is_left_out_keeps_its_value(table, ann):
    for options, count, weight in [({"count": 5}, 5, 0), ({"weight": 1.5}, 5, 1.5), ({"count": 2}, 2, 1.5)]:
        await ann.run("character item", name="Rope", **options)
        assert character(table, "Ash")["journal"]["items"] == [
            {"name": "Rope", "count": count, "weight": weight, "description": ""}
        ]
    await ann.run("character item", name="Lamp")
    assert character(table, "Ash")["journal"]["items"][1]["count"] == 1


async def test_each_player_answers_a_call_with_their_own_attribute_unless_it_names_one(table):
    ann, bo = table.ann, table.bo
    await ann.journey("Wren", "wis d6, con d10, int d2, skill survival wis d4")
    await bo.journey("Mira", "wis d8, con d12, int d2, skill survival con d4")
    for request, dice in (("survival, tn 7", ("d6", "d12")), ("survival int, tn 7", ("d2", "d2"))):
        call = await table.narrator.run("ask", request=request)
        for member, die in zip((ann, bo), dice, strict=True):
            await member.tap(call, "Roll")
            assert says(await member.run("boost"), rf"\b{die}\b")
