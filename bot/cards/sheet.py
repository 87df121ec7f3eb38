"""`/sheet`, with its controls and further pages."""

from bot.cards.card import MENU_LENGTH, Card, Row, button, menus
from bot.cards.drifter import sheet as drifter_sheet
from bot.cards.journey import sheet as journey_sheet
from bot.cards.text import escape, pages
from bot.play import figures
from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.drifter.sheet import usable_skills
from bot.rules.journey.book import BOOK as JOURNEY
from bot.rules.profile import Journal, Profile
from bot.rules.values import title
from bot.store.records import Character, TableSettings


def headline(profile: Profile, settings: TableSettings) -> str:
    sheet = profile.sheet
    kind = drifter_sheet.kind(sheet) if sheet.game == "drifter" else escape(title(sheet.race))
    free_xp = [f"XP {sheet.xp}"] if sheet.game == "journey" else []
    return " · ".join([f"**{escape(profile.name)}**", kind, *figures.resources(sheet, settings), *free_xp])


def stat_lines(profile: Profile, settings: TableSettings) -> list[str]:
    sheet = profile.sheet
    if sheet.game == "drifter":
        return drifter_sheet.lines(sheet, settings.drifter)
    return journey_sheet.lines(sheet, profile.journal.carried, settings.journey)


def _section(heading: str, lines: list[str]) -> list[str]:
    return [f"**{heading}**", *map(escape, lines)] if lines else []


def _gear_lines(profile: Profile) -> list[str]:
    journal = profile.journal
    items = [
        item.name
        + (f" × {item.count}" if item.count > 1 else "")
        + (f", weight {item.weight:g}" if item.weight else "")
        for item in journal.items
    ]
    talents = [
        talent.name + (" (Path)" if talent.path else "") + (f": {talent.note}" if talent.note else "")
        for talent in journal.talents
    ]
    works = list(profile.sheet.works) if profile.sheet.game == "drifter" else []
    return [*_section("Items", items), *_section("Talents", talents), *_section("Written works", works)]


def _own_lines(journal: Journal) -> list[str]:
    actions = [f"{action.name} → {action.request}" for action in journal.actions]
    return [*_section("Saved actions", actions), *_section("Notes", journal.notes.splitlines())]


def _rollable(character: Character, settings: TableSettings) -> list[tuple[str, str]]:
    sheet = character.sheet
    if sheet.game == "drifter":
        moves = [
            key
            for key, move in DRIFTER.moves.items()
            if move.components or (move.feature and move.only == sheet.calling)
        ]
        keys = sorted([*usable_skills(sheet, settings.drifter), *moves])
    else:
        keys = list(
            dict.fromkeys(
                [*JOURNEY.attributes, *sorted(sheet.skills), *JOURNEY.traits, *settings.journey.skills]
            )
        )
    saved = [(f"★ {action.name}", action.name) for action in character.journal.actions]
    names = [(settings.journey.label(key) if sheet.game == "journey" else title(key), key) for key in keys]
    return list({value: (label, value) for label, value in saved + names}.values())[: 4 * MENU_LENGTH]


def sheet_card(
    tx: Transaction, character: Character, page: int = 0, public: bool = False, gear: bool = False
) -> Card:
    """Notes and saved actions are only for whoever may change the character."""
    settings = tx.settings
    own = not public and characters.controls(tx, character)
    stats = pages(stat_lines(character, settings))
    journal = _gear_lines(character) + (_own_lines(character.journal) if own else [])
    empty = "Nothing here yet. See /character item, talent, action and notes." if own else "Nothing carried."
    book = [*stats, *pages(journal or [empty])]
    page = len(stats) if gear else page % len(book)
    following = (page + 1) % len(book)
    label = "Sheet" if not following else "Gear" if following == len(stats) else "Next page"
    controls = [button(label, "sheet", character.id, following)]
    rows: list[Row] = []
    if own and page < len(stats):
        rows = menus("Roll", _rollable(character, settings), "sheet-roll", character.id)
        controls += [button("Adjust", "adjust-form", character.id), button("Advance", "prices", character.id)]
    elif own:
        controls.append(button("Edit notes", "notes-form", character.id))
    portrait = character.journal.portrait
    return Card(headline(character, settings), book[page], [*rows, controls], not public, thumbnail=portrait)
