"""The character file: versioned JSON that a person can read and edit."""

import json
import re

from anyascii import anyascii
from pydantic import ValidationError

from bot.play.campaign.json_stream import Stream
from bot.play.games import game_of
from bot.rules.faults import file_faults
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, Value
from bot.rules.wording import listed, quoted
from bot.store.records import Character, TableSettings

VERSION = 2
MOST_BYTES = 256 * 1024
# The fullest sheet has under 2,000. Each may be a fault, and thousands of those take long to list.
MOST_VALUES = 4000
_STRING = re.compile(rb'"(?:[^"\\]++|\\\0?.)*+"?', re.DOTALL)


class CharacterFile(Value):
    waystone: int
    character: Profile


def contents(profile: Profile) -> CharacterFile:
    return CharacterFile(waystone=VERSION, character=profile)


def whole(character: Character) -> Profile:
    """As their keeper has them, with any notes that a loan keeps back."""
    journal = character.journal.but(notes=character.loan.notes) if character.loan else character.journal
    return Profile(name=character.name, sheet=character.sheet, journal=journal)


def write_file(profile: Profile) -> bytes:
    return contents(profile).as_json(indent=2) + b"\n"


def file_name(profile: Profile) -> str:
    """Discord drops all but ASCII from a file's name."""
    stem = "-".join(re.findall("[A-Za-z0-9]+", anyascii(profile.name)))[:60]
    return f"waystone-{stem or 'character'}.json"


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and a character file may have 256 KiB.")


def read_file(content: bytes, settings: TableSettings) -> Profile:
    check_size(len(content))
    if sum(map(_STRING.sub(b"", content).count, (b",", b"{"))) > MOST_VALUES:
        raise Refusal(f"That file has over {MOST_VALUES:,} values, far more than any character's.")
    data = {name: value for name, _, value in Stream(content).values(frozenset())}
    if type(version := data.get("waystone")) is not int or version < 1:
        raise Refusal(
            f'A file from /character export has the field "waystone": {VERSION}, with no quotes around '
            "the number. That one does not."
        )
    if version > VERSION:
        raise Refusal(f"That file is from a newer Waystone. This one reads up to format version {VERSION}.")
    character = data.get("character")
    if isinstance(character, dict) and isinstance(sheet := character.get("sheet"), dict):
        tag = next((tag for tag in GAMES if tag == str(sheet.get("game")).strip().lower()), None)
        if tag is None:
            raise Refusal(f"character › sheet › game: must be {listed(GAMES)}")
        character["sheet"] = game_of(tag).with_defaults(sheet | {"game": tag}, settings.house(tag))
    try:
        # Strict, as JSON: `true` is no number, and neither is "7".
        profile = CharacterFile.from_json(json.dumps(data), strict=True).character
    except ValidationError as error:
        raise Refusal(f"Nothing was imported. {file_faults(error)}.") from None
    if name := profile.journal.repeated():
        raise Refusal(f"Nothing was imported. The journal lists {quoted(name)} twice. Keep one.")
    return profile
