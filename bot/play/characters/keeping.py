"""Making characters, and keeping several."""

from functools import cache

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.rolls import settling
from bot.play.transaction import Transaction
from bot.rules.profile import Profile, Sheet
from bot.rules.refusal import Refusal
from bot.rules.typed import fold
from bot.rules.values import GAMES, GameTag
from bot.rules.words import phrase, spelled
from bot.store.events import CharacterChanged
from bot.store.records import Cast, Character, Seat, TableSettings

MOST_PER_MEMBER = 25
MOST_FOR_NARRATORS = 100
MOST_PER_TABLE = 1000


def record(tx: Transaction, what: str, character: Character, former: str = "") -> None:
    fields = {"what": what, "name": character.name, "game": character.sheet.game, "former": former}
    tx.record(CharacterChanged.from_fields(fields), character)


def namesake(tx: Transaction, name: str, owner: int, besides: str = "") -> Character | None:
    """The one rule for names: unique for each member, blind to case, Unicode form and punctuation."""
    held = (each for each in tx.all(Character) if each.owner == owner and not each.deleted)
    alike = (each for each in held if each.id != besides and phrase(each.name) == phrase(name))
    return next(
        (each for each in alike if (spelled(each.name) or fold(each.name)) == (spelled(name) or fold(name))),
        None,
    )


def check_name(tx: Transaction, name: str, owner: int, besides: str = "") -> None:
    if other := namesake(tx, name, owner, besides):
        raise Refusal(f"The name {other.name} is taken. Pick another, or free it with /character rename.")


def owner_for(tx: Transaction, *, npc: bool) -> int:
    if npc:
        tx.require_narrator("make narrator-run characters")
    return cast.NARRATORS if npc else tx.member


def check_room(tx: Transaction, owner: int, count: int = 1) -> None:
    everyone = tx.all(Character)
    most = MOST_PER_MEMBER if owner else MOST_FOR_NARRATORS
    if sum(each.owner == owner and not each.claim for each in everyone) + count > most:
        raise Refusal(
            f"The limit is {most} characters, deleted ones included. Erase one from /character list."
        )
    if len(everyone) + count > MOST_PER_TABLE:
        raise Refusal(f"A table holds {MOST_PER_TABLE:,} characters. Start another with /table open.")


def add(tx: Transaction, profile: Profile, owner: int) -> Character:
    check_name(tx, profile.name, owner)
    check_room(tx, owner)
    character = tx.put(Character(id=tx.new_id(), owner=owner, cast=tx.cast, **profile.__dict__))
    record(tx, "joined", character)
    if owner:
        tx.put(Seat(id=str(owner), character=character.id))
        game_of(profile.sheet.game).welcome(tx, owner)
    return character


def add_extras(tx: Transaction, profiles: list[Profile]) -> list[Character]:
    """For one encounter, under names that are free."""
    check_room(tx, cast.NARRATORS, len(profiles))
    return [
        tx.put(Character(id=tx.new_id(), owner=0, extra=True, known=True, cast=tx.cast, **each.__dict__))
        for each in profiles
    ]


def typed_sheet(settings: TableSettings, game: GameTag, stats: str) -> Sheet:
    return sheets.checked(settings, game_of(game).create(stats, settings.house(game)))


@cache
def ready_made(name: str) -> Profile:
    """The same at every table, so it is read under the default house rules."""
    game = next(game for game in GAMES if name in game_of(game).READY_MADE)
    return Profile(name=name, sheet=typed_sheet(TableSettings(), game, game_of(game).READY_MADE[name]))


def stand_ins() -> list[Character]:
    """One character of each game, to read a request for someone who has none."""
    return [Character(owner=0, **ready_made(next(iter(game_of(game).READY_MADE))).__dict__) for game in GAMES]


def create(tx: Transaction, game: GameTag, name: str, stats: str, *, npc: bool) -> Character:
    cast.require_editing(tx)
    return add(tx, Profile(name=name, sheet=typed_sheet(tx.settings, game, stats)), owner_for(tx, npc=npc))


def profile_of(character: Character) -> Profile:
    return Profile(name=character.name, sheet=character.sheet, journal=character.journal)


def switch(tx: Transaction, character: Character) -> None:
    if character.owner not in (tx.member, cast.NARRATORS):
        raise Refusal(f"{character.name} is another member's. Roll for them with the option “character”.")
    tx.put(Seat(id=str(tx.member), character=character.id))
    record(tx, "switched", character)


def rename(tx: Transaction, character: Character, name: str) -> Character:
    renamed = character.but(name=name)
    check_name(tx, renamed.name, character.owner, besides=character.id)
    record(tx, "renamed", renamed, character.name)
    return tx.put(renamed)


def delete(tx: Transaction, character: Character) -> None:
    if character.loan:
        raise Refusal(f"{character.name} is lent. End the loan first, from /character list.")
    if (encounter := tx.encounter) and character.id in encounter.state.fighters:
        raise Refusal(
            f"{character.name} is in the encounter. The narrator can remove them with /encounter set."
        )
    record(tx, "deleted", character)
    tx.put(settling.close_for(tx, character).but(deleted=True, offer=None))


def deleted(tx: Transaction, key: str) -> Character:
    character = tx.get(Character, key)
    if character is None or not character.deleted:
        raise Refusal("That character was already restored or erased. See /character list.")
    return cast.require_control(tx, character)


def restore(tx: Transaction, character: Character) -> None:
    check_name(tx, character.name, character.owner)
    record(tx, "restored", character)
    tx.put(character.but(deleted=False, cast=character.cast if tx.get(Cast, character.cast) else ""))


def erase(tx: Transaction, character: Character) -> None:
    tx.remove(character)
    record(tx, "erased", character)
    tx.final = True
