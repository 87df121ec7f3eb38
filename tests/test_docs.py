"""The manual stays true to the product."""

import json
import re
import shlex
from pathlib import Path

import pytest
from discord import AppCommandOptionType, app_commands

from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.journey.book import BOOK as JOURNEY
from bot.settings import HostSettings
from bot.store.backups import KEPT_DAYS
from bot.store.retention import PURGE_DAYS, UNUSED_DAYS

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
TYPES = {
    AppCommandOptionType.integer: int,
    AppCommandOptionType.number: float,
    AppCommandOptionType.boolean: {"True": True, "False": False}.__getitem__,
}


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(table):
    found = table.client.tree.walk_commands()
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


def row(command):
    options = (
        each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters
    )
    return f"| `{' '.join([f'/{command.qualified_name}', *options])}` | {command.description} |"


async def test_the_command_reference_is_the_command_tree(table):
    rows = set(map(row, commands(table).values()))
    listed = page("commands").partition("| Command | Does |")[2]
    assert {line for line in listed.splitlines() if line.startswith("| `/")} == rows


@pytest.mark.parametrize("name", ["playing", "narrating", "prep", "consequences", "things", "story"])
async def test_every_example_runs(table, name):
    if name not in ("playing", "narrating"):
        await table.narrator.drifter("Ash", "warrior, bits 9")
        await table.bo.drifter("Sable", "delver")
    lines = "".join(blocks(name, "discord")).splitlines()
    assert len(lines) > 4
    for line in lines:
        command = next(each for key, each in commands(table).items() if f"{line} ".startswith(f"/{key} "))
        typed = line.removeprefix(f"/{command.qualified_name}").strip()
        if re.match(r"\w+:", typed):
            given = dict(part.split(":", 1) for part in shlex.split(typed))
        else:
            given = {command.parameters[0].name: typed} if typed else {}
        types = {each.display_name: TYPES.get(each.type, str) for each in command.parameters}
        options = {key: types[key](value) for key, value in given.items()}
        if "game" in options:
            options["game"] = options["game"].lower()
        card = await table.narrator.run(command.qualified_name, **options)
        if "Cancel" in card.labels and not card.body:
            card = await table.narrator.tap(card, card.labels[0])
        assert card.body or not card.private, (line, card)


async def test_the_smallest_character_file_imports(table):
    [text] = blocks("playing", "json")
    assert "**Kestrel** · Delver" in await table.ann.run("character import", file=("a.json", text.encode()))


async def test_the_smallest_table_file_imports_and_every_field_is_described(table):
    [text] = blocks("moving", "json")
    preview = await table.narrator.run("table import", file=("a.json", text.encode()))
    await table.narrator.tap(preview, "Import")
    exported = json.loads((await table.narrator.run("table export")).file())
    assert exported["name"] == "The Wastes"
    assert set(re.findall(r"(?m)^\| `(\w+)` \|", page("moving"))) == set(exported)


@pytest.mark.parametrize(
    ("game", "book"), [("drifter", DRIFTER), ("journey", JOURNEY)], ids=["drifter", "journey"]
)
def test_the_house_numbers_are_those_of_the_data(game, book):
    rows = [
        f"| `{name.replace('_', ' ')}` | {each.default} | {each.least} to {each.most} | {each.means} |"
        for name, each in book.house.items()
    ]
    assert [line for line in page(game).splitlines() if line.startswith("| `")] == rows


def test_every_setting_is_listed():
    names = {field.validation_alias for field in HostSettings.model_fields.values()}
    assert set(re.findall(r"(?m)^\| `([A-Z_]+)` \|", page("hosting"))) == names


@pytest.mark.parametrize("name", ["privacy", "hosting"])
def test_the_promised_retention_is_the_real_one(name):
    text = " ".join(page(name).split())
    assert f"{PURGE_DAYS} days after" in text
    assert f"{UNUSED_DAYS} days after its last" in text
    assert f"until {KEPT_DAYS} more daily backups" in text


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_links_between_pages_lead_somewhere():
    links = [
        (each.parent / file if file else each, anchor)
        for each in PAGES
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", each.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, anchor) for path, anchor in links if anchor and anchor not in anchors(path)] == []
