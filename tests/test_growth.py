"""One member's use costs the others little."""

import json

import pytest

from tests.facts import bring_in, character, erase, last_entry, rewrite, write


def full_sheet():
    def text(length, number=0):
        return f"n{number:02}".ljust(length, "🐉")

    skills = {f"lore {number:02}": {"attribute": "int", "rank": 3} for number in range(39)}
    journal = {
        "items": [{"name": text(32, number)} for number in range(49)] + [{"name": "Rope"}],
        "talents": [{"name": f"Talent {number}", "note": text(200)} for number in range(20)],
        "actions": [{"name": f"deed {number}", "request": f"str # {text(190)}"} for number in range(24)],
    }
    return {"name": "Mira", "sheet": {"game": "journey", "skills": skills}, "journal": journal}


async def test_an_entry_is_about_as_large_as_its_change_and_can_be_undone(table):
    ann, sizes = table.ann, {}
    await bring_in(ann, full_sheet())
    whole = character(table, "Mira")
    for command, options in [
        ("talent", {"name": "Talent 7", "note": "Once a scene"}),
        ("talent", {"name": "Talent 0", "remove": True}),
        ("item", {"name": "Rope", "count": 2}),
        ("action", {"name": "heave", "request": "str"}),
        ("set", {"stats": "melee d4"}),
    ]:
        await ann.run(f"character {command}", **options)
        assert character(table, "Mira") != whole
        sql = "SELECT length(CAST(body AS BLOB)) FROM log ORDER BY number DESC"
        sizes[str(options)] = table.query(sql)[0][0]
        await ann.undo()
        assert character(table, "Mira") == whole
    assert max(sizes.values()) < 2000, sizes


@pytest.mark.parametrize("event", ["erasure", "join"])
async def test_a_table_is_not_read_again_for_what_happens_elsewhere(table, ann, event):
    stranger = table.bo.in_dm()
    await stranger.drifter("Sable")
    # The bot shows this only if it goes back to the disk.
    rewrite(table, "character", character(table, "Ash") | {"name": "Reloaded"})
    if event == "erasure":
        await erase(stranger)
    else:
        table.client.dispatch("guild_join", table.client.guilds[0])
        await table.env.settle()
        await stranger.set("energy 1")
    assert "Ash" in await ann.sheet()


async def test_a_sizeable_file_follows_a_deferral(table, ann):
    await ann.act(f"lift 2 # {'🐉' * 190}")
    newest = last_entry(table)
    fresh = {"number": "n", "interaction": "n", "body": "json_set(body, '$.number', n)"}
    columns = ", ".join(fresh.get(row[1], row[1]) for row in table.query("PRAGMA table_info(log)"))
    numbers = "WITH RECURSIVE copies(n) AS (SELECT ?1 + 1 UNION ALL SELECT n + 1 FROM copies LIMIT 2200)"
    write(table, f"INSERT INTO log {numbers} SELECT {columns} FROM log, copies WHERE number = ?1", newest)
    await table.restart()
    # A worker that has yet to start would be reason enough to defer.
    await ann.run("odds", request="d6")
    page, calls = await ann.run("log"), len(table.env.http_requests)
    await ann.tap(page, "Markdown")
    assert table.env.http_requests[calls].json["type"] in (5, 6)
    sent = [each for each in table.env.backend.messages[table.channel.id].values() if each.attachments]
    assert sent[-1].attachments[0]["size"] > 1_900_000


async def test_a_commit_takes_no_more_steps_at_a_table_with_a_long_history(table, ann):
    async def steps():
        taken = []
        await table.client.store._writer.set_progress_handler(lambda: taken.append(1), 1)
        await ann.act("lift 2", 10)
        await table.narrator.undo()
        await ann.act("lift 2", 10)
        return len(taken)

    await steps()
    short = await steps()
    [(key,)] = table.query("SELECT DISTINCT table_id FROM log")
    numbers = "WITH RECURSIVE many(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM many LIMIT 5000)"
    for name, row in {
        "log": "-n, -n, 0, NULL, '{}'",
        "records": "'roll', n, 0, '{}'",
        "posts": "'roll', n, n, 0, 0, 0, 0, 0",
    }.items():
        write(table, f"INSERT INTO {name} {numbers} SELECT ?, {row} FROM many", key)
    assert 0 < await steps() < 1.5 * short


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
async def test_a_file_is_too_full_by_its_values_and_not_by_its_words(table, encoding):
    async def imported(character):
        content = json.dumps({"waystone": 2, "character": character}, ensure_ascii=False).encode(encoding)
        return await table.ann.run("character import", file=("mira.json", content))

    wordy = full_sheet()
    for item in wordy["journal"]["items"]:
        item["description"] = '"' + ",{" * 99
    assert "over 4,000 values" in await imported(wordy | dict.fromkeys(map(str, range(4000)), 0))
    await imported(wordy)
    assert character(table, "Mira")["journal"]["items"][-1]["description"] == '"' + ",{" * 99
