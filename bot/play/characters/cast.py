"""Finding characters, who may act for them, and keeping several."""

import re
from collections.abc import Iterable
from functools import cache

from bot.play.transaction import Transaction
from bot.rules.drifter import stats as drifter_stats
from bot.rules.drifter.book import BOOK as DRIFTER
from bot.rules.journey import stats as journey_stats
from bot.rules.journey.book import BOOK as JOURNEY
from bot.rules.profile import Journal, Profile, Sheet
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.values import Game, title
from bot.rules.wording import listed, quoted
from bot.rules.words import phrase
from bot.store.records import Character, Seat, TableSettings

NARRATORS = 0
MOST_PER_MEMBER = 25
MOST_FOR_NARRATORS = 100
MOST_PER_TABLE = 1000
_ID = re.compile("[0-9a-f]{18}")
READY_MADE: dict[Game, dict[str, str]] = {"drifter": DRIFTER.ready_made, "journey": JOURNEY.ready_made}


def living(tx: Transaction) -> list[Character]:
    return sorted((each for each in tx.all(Character) if not each.deleted), key=lambda each: each.id)


def label(character: Character) -> str:
    return f"{character.name} ({title(character.sheet.game)})"


def controls(tx: Transaction, character: Character) -> bool:
    return character.owner == tx.member or tx.narrator


def require_control(tx: Transaction, character: Character) -> Character:
    if not controls(tx, character):
        raise Refusal(f"{character.name} is not your character. Only their player or a narrator can do that.")
    return character


def may_edit(tx: Transaction) -> bool:
    return tx.narrator or not tx.settings.narrator_edits_only


def require_editing(tx: Transaction) -> None:
    if not may_edit(tx):
        tx.require_narrator("edit sheets by hand, by this table's rules")


def by_id(tx: Transaction, key: str) -> Character:
    character = tx.get(Character, key)
    if character is None:
        raise Refusal("That character is gone from this table. See /character list.")
    if character.deleted:
        raise Refusal(f"{character.name} was deleted. /character list can restore them.")
    return character


def active(tx: Transaction, member: int) -> Character | None:
    """The member's chosen character, or else their newest."""
    seat = tx.get(Seat, str(member))
    chosen = tx.get(Character, seat.character) if seat else None
    if chosen and not chosen.deleted and (chosen.owner or (member == tx.member and tx.narrator)):
        return chosen
    return next((each for each in reversed(living(tx)) if each.owner == member), None)


def party(tx: Transaction) -> list[Character]:
    """Each player's active character."""
    newest = {each.owner: each for each in living(tx) if each.owner}
    for seat in tx.all(Seat):
        chosen = tx.get(Character, seat.character)
        if chosen and chosen.owner and not chosen.deleted:
            newest[chosen.owner] = chosen
    return list(newest.values())


def find(tx: Transaction, text: str) -> Character:
    """By id, by the label that autocomplete showed, or by name; one's own comes first."""
    if _ID.fullmatch(text):
        return by_id(tx, text)
    wanted = fold(text).strip('"')
    everyone = living(tx)
    matches = [each for each in everyone if _same_name(each.name, wanted) or fold(label(each)) == wanted]
    matches = matches or [each for each in everyone if wanted and fold(each.name).startswith(wanted)]
    matches = [each for each in matches if each.owner == tx.member] or matches
    if not matches:
        raise Refusal(f"No character here is called {quoted(text)}. See /character list.")
    if len(matches) > 1:
        names = listed(each.name for each in matches[:8])
        raise Refusal(f"{quoted(text)} could be {names}. Pick one from the list that appears as you type.")
    return matches[0]


def of_member(tx: Transaction, member: int) -> Character:
    if character := active(tx, member):
        return character
    if member == tx.member:
        raise Refusal("You have no character at this table. Make one with /character create, or try /action.")
    raise Refusal("That member has no character at this table yet.")


def chosen(tx: Transaction, text: str = "") -> Character:
    """The character that a command is about, which the caller must control."""
    return require_control(tx, find(tx, text) if text else of_member(tx, tx.member))


def pickable(tx: Transaction, typed: str, anyone: bool = False) -> list[Character]:
    """One's own first, and then the most recently changed."""
    found = [
        each
        for each in living(tx)
        if (controls(tx, each) or (anyone and each.owner)) and fold(typed) in fold(label(each))
    ]
    return sorted(found, key=lambda each: (each.owner != tx.member, -int(tx.revision(each), 16)))


def distinct_names(characters: Iterable[Character]) -> dict[str, str]:
    """Two members may use one name, so the later is numbered wherever either can be a target."""
    names: dict[str, str] = {}
    taken: set[str] = set()
    for character in characters:
        name, count = character.name, 1
        while not phrase(name) or phrase(name) in taken:
            count += 1
            name = f"{character.name} {count}"
        taken.add(phrase(name))
        names[character.id] = name
    return names


def _same_name(one: str, other: str) -> bool:
    return (phrase(one) or fold(one)) == (phrase(other) or fold(other))


def namesake(tx: Transaction, name: str, owner: int, besides: str = "") -> Character | None:
    """The one rule for names: unique for each member, blind to case, Unicode form and punctuation."""
    held = (each for each in tx.all(Character) if each.owner == owner and not each.deleted)
    return next((each for each in held if each.id != besides and _same_name(each.name, name)), None)


def check_name(tx: Transaction, name: str, owner: int, besides: str = "") -> None:
    if other := namesake(tx, name, owner, besides):
        raise Refusal(f"The name {other.name} is taken. Pick another, or free it with /character rename.")


def owner_for(tx: Transaction, npc: bool) -> int:
    if npc:
        tx.require_narrator("make narrator-run characters")
    return NARRATORS if npc else tx.member


def check_room(tx: Transaction, owner: int) -> None:
    everyone = tx.all(Character)
    most = MOST_PER_MEMBER if owner else MOST_FOR_NARRATORS
    if sum(each.owner == owner for each in everyone) >= most:
        raise Refusal(
            f"The limit is {most} characters, deleted ones included. Erase one from /character list."
        )
    if len(everyone) >= MOST_PER_TABLE:
        raise Refusal(f"A table holds {MOST_PER_TABLE:,} characters. Start another with /table open.")


def add(tx: Transaction, profile: Profile, owner: int, extra: bool = False) -> Character:
    check_name(tx, profile.name, owner)
    check_room(tx, owner)
    character = tx.put(Character(id=tx.new_id(), owner=owner, extra=extra, **profile.__dict__))
    tx.tell(f"{label(character)} joins the table.", character)
    if owner:
        tx.put(Seat(id=str(owner), character=character.id))
        shared = tx.party
        if profile.sheet.game == "drifter" and owner not in shared.players:
            tx.put(shared.but(points=shared.points + 1, players=(*shared.players, owner)))
    return character


def typed_sheet(settings: TableSettings, game: Game, stats: str) -> Sheet:
    if game == "drifter":
        return drifter_stats.create(stats, settings.drifter)
    return journey_stats.create(stats, settings.journey)


@cache
def ready_made(name: str) -> Profile:
    """The same at every table, so it is read under the default house rules."""
    game = next(game for game, sheets in READY_MADE.items() if name in sheets)
    return Profile(name=name, sheet=typed_sheet(TableSettings(), game, READY_MADE[game][name]))


def stand_ins() -> list[Profile]:
    """One character of each game, to read a request for someone who has none."""
    return [ready_made(next(iter(names))) for names in READY_MADE.values()]


def create(tx: Transaction, game: Game, name: str, stats: str, npc: bool) -> Character:
    require_editing(tx)
    return add(tx, Profile(name=name, sheet=typed_sheet(tx.settings, game, stats)), owner_for(tx, npc))


def profile_of(character: Character) -> Profile:
    return Profile(name=character.name, sheet=character.sheet, journal=character.journal)


def with_sheet(tx: Transaction, character: Character, sheet: Sheet) -> Character:
    return character if sheet is character.sheet else tx.put(character.but(sheet=sheet))


def with_journal(tx: Transaction, character: Character, journal: Journal) -> Character:
    return tx.put(character.but(journal=journal))


def switch(tx: Transaction, character: Character) -> None:
    if character.owner not in (tx.member, NARRATORS):
        raise Refusal(f"{character.name} is another member's. Roll for them with the option “character”.")
    tx.put(Seat(id=str(tx.member), character=character.id))
    tx.tell(f"Switched to {character.name}.", character)


def rename(tx: Transaction, character: Character, name: str) -> Character:
    renamed = character.but(name=name)
    check_name(tx, renamed.name, character.owner, besides=character.id)
    tx.tell(f"{character.name} is now called {renamed.name}.", renamed)
    return tx.put(renamed)


def delete(tx: Transaction, character: Character) -> Character:
    if (encounter := tx.encounter) and character.id in encounter.state.fighters:
        raise Refusal(
            f"{character.name} is in the encounter. The narrator can remove them with /encounter set."
        )
    tx.tell(f"{character.name} was deleted.", character)
    return tx.put(character.but(deleted=True))


def deleted(tx: Transaction, key: str) -> Character:
    character = tx.get(Character, key)
    if character is None or not character.deleted:
        raise Refusal("That character was already restored or erased. See /character list.")
    return require_control(tx, character)


def restore(tx: Transaction, character: Character) -> Character:
    check_name(tx, character.name, character.owner)
    tx.tell(f"{character.name} was restored.", character)
    return tx.put(character.but(deleted=False))


def erase(tx: Transaction, character: Character) -> None:
    tx.remove(character)
    tx.tell(f"{character.name} was erased for good.", character)
    tx.final = True
