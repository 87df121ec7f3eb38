"""The character file: versioned JSON that a person can read and edit."""

import json
import re
import sys
from typing import Any

from anyascii import anyascii
from pydantic import ValidationError

from bot.play.games import game_of
from bot.rules.faults import file_faults
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, Value
from bot.rules.wording import listed, quoted
from bot.store.records import TableSettings

VERSION = 2
MOST_BYTES = 256 * 1024
# Even notes and talents made of nothing else hold fewer.
MOST_VALUES = 20_000


class CharacterFile(Value):
    waystone: int
    character: Profile


def contents(profile: Profile) -> CharacterFile:
    return CharacterFile(waystone=VERSION, character=profile)


def write_file(profile: Profile) -> bytes:
    return contents(profile).model_dump_json(indent=2).encode() + b"\n"


def file_name(profile: Profile) -> str:
    """Discord drops all but ASCII from a file's name."""
    stem = "-".join(re.findall("[A-Za-z0-9]+", anyascii(profile.name)))[:60]
    return f"waystone-{stem or 'character'}.json"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and a character file may have 256 KiB.")


def parsed(content: bytes | str) -> object:
    try:
        return json.loads(content, object_pairs_hook=_fields, parse_float=_number)
    except json.JSONDecodeError as error:
        # A file that was pasted from a chat keeps its code fence.
        if error.doc.lstrip().startswith("```"):
            return parsed(error.doc.strip().strip("`").removeprefix("json").lstrip("`"))
        before, place = (
            error.doc[: error.pos + 1].rstrip("]} \t\r\n"),
            f"line {error.lineno}, column {error.colno}",
        )
        if before.endswith(",") and error.doc[len(before) :].lstrip()[:1] in ("]", "}"):
            line = before.count("\n") + 1
            raise Refusal(
                f"Line {line} of that file has a comma with nothing after it. Take it out."
            ) from None
        raise Refusal(
            f"That is not JSON from {place} on. Check the quotes, commas and brackets there, or export "
            "it again."
        ) from None
    except UnicodeDecodeError:
        raise Refusal("That file is not Unicode text. Save it as UTF-8 and try again.") from None
    except (RecursionError, ValueError):
        raise Refusal("That file holds a nesting or a number far beyond any export's.") from None


def read_file(content: bytes, settings: TableSettings) -> Profile:
    check_size(len(content))
    if content.count(b",") + content.count(b"{") > MOST_VALUES:
        raise Refusal(
            f"That file has over {MOST_VALUES:,} commas and brackets, far more than any character's."
        )
    data = parsed(content)
    if not isinstance(data, dict) or type(data.get("waystone")) is not int or data["waystone"] < 1:
        raise Refusal(
            f'A file from /character export has the field "waystone": {VERSION}, with no quotes around '
            "the number. That one does not."
        )
    if data["waystone"] > VERSION:
        raise Refusal(f"That file is from a newer Waystone. This one reads up to format version {VERSION}.")
    character = data.get("character")
    if isinstance(character, dict) and isinstance(sheet := character.get("sheet"), dict):
        tag = next((tag for tag in GAMES if tag == str(sheet.get("game")).strip().lower()), None)
        if tag is None:
            raise Refusal(f"character › sheet › game: must be {listed(GAMES)}")
        character["sheet"] = game_of(tag).with_defaults(sheet | {"game": tag}, settings.house(tag))
    try:
        # Strict, as JSON: `true` is no number, and neither is "7".
        profile = CharacterFile.model_validate_json(json.dumps(data), strict=True).character
    except ValidationError as error:
        raise Refusal(f"Nothing was imported. {file_faults(error)}.") from None
    if name := profile.journal.repeated():
        raise Refusal(f"Nothing was imported. The journal lists {quoted(name)} twice. Keep one.")
    return profile


def _number(text: str) -> float:
    """Some programs save 4 as 4.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = sys.intern(key.strip().lower())
        if name in fields:
            raise Refusal(f"The field {quoted(ascii(name)[1:-1])} is given twice in one place. Keep one.")
        fields[name] = value
    return fields
