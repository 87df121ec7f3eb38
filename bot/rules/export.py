"""The character file: versioned JSON that a person can read and edit."""

import json
from typing import Any

from pydantic import ValidationError

from bot.rules.drifter import sheet as drifter
from bot.rules.drifter.book import DrifterHouse
from bot.rules.journey import sheet as journey
from bot.rules.journey.book import JourneyHouse
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.values import Value, explain
from bot.rules.wording import quoted

VERSION = 1
MOST_BYTES = 256 * 1024


class CharacterFile(Value):
    waystone: int
    character: Profile


def write_file(profile: Profile) -> bytes:
    return CharacterFile(waystone=VERSION, character=profile).model_dump_json(indent=2).encode() + b"\n"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and a character file may have 256 KiB.")


def read_file(content: bytes, drifter_house: DrifterHouse, journey_house: JourneyHouse) -> Profile:
    check_size(len(content))
    try:
        data = json.loads(content, object_pairs_hook=_fields, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
    except UnicodeDecodeError:
        raise Refusal("That file is not Unicode text. Save it as UTF-8 and try again.") from None
    except (RecursionError, ValueError):
        raise Refusal("That file holds a nesting or a number far beyond any character's.") from None
    if not isinstance(data, dict) or type(data.get("waystone")) is not int or data["waystone"] < 1:
        raise Refusal(
            f'A file from /character export has the field "waystone": {VERSION}, with no quotes around '
            "the number. That one does not."
        )
    if data["waystone"] > VERSION:
        raise Refusal(f"That file is from a newer Waystone. This one reads format version {VERSION}.")
    character = data.get("character")
    if isinstance(character, dict) and isinstance(sheet := character.get("sheet"), dict):
        sheet["game"] = str(sheet.get("game")).strip().lower()
        if sheet["game"] == "drifter":
            character["sheet"] = drifter.with_defaults(sheet, drifter_house)
        elif sheet["game"] == "journey":
            character["sheet"] = journey.with_defaults(sheet, journey_house)
        else:
            raise Refusal("character › sheet › game: must be drifter or journey")
    try:
        # Strict, as JSON: `true` is no number, and neither is "7".
        return CharacterFile.model_validate_json(json.dumps(data), strict=True).character
    except ValidationError as error:
        raise Refusal(f"Nothing was imported. {explain(error, skip=('drifter', 'journey'))}") from None


def _number(text: str) -> float:
    """Some programs save 4 as 4.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in fields:
            raise Refusal(f"The field {quoted(ascii(name)[1:-1])} is given twice in one place. Keep one.")
        fields[name] = value
    return fields
