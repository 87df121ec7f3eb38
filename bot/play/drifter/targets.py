"""Whom a Drifter action is aimed at: checked if it says, asked if it does not."""

from bot.play.characters import cast
from bot.play.drifter.sheets import sheet_of
from bot.play.questions import Choosing
from bot.play.transaction import Transaction
from bot.rules.drifter import attacks
from bot.rules.drifter.board import TILES, marks, tile_words
from bot.rules.drifter.book import BOOK, Move
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import counted, listed
from bot.rules.words import GONE, Lexicon, Word, named, phrase
from bot.store.records import Character


def other_targets(tx: Transaction) -> Lexicon:
    fight = tx.encounter.state if tx.encounter else None
    if not isinstance(fight, Fight):
        return {}
    fallen = {key: foe.name for key, foe in fight.foes.items() if not foe.health}
    standing = {key: foe.name for key, foe in fight.standing.items()}
    # A mark with no number, such as At, could be a word.
    marked = {
        phrase(mark): Word("target" if key in standing else GONE, key, fight.foes[key].name)
        for key, mark in marks(fight.foe_names).items()
        if mark[-1].isdecimal()
    }
    return marked | tile_words("target") | named(GONE, fallen) | named("target", standing)


def name_of(tx: Transaction, fight: Fight | None, key: str) -> str:
    if fight and key in fight.foes:
        return fight.foes[key].name
    character = tx.get(Character, key)
    return character.name if character else title(key)


def aimed(
    tx: Transaction, actor: str, sheet: DrifterSheet, fight: Fight | None, request: DrifterRequest
) -> DrifterRequest:
    move = BOOK.moves.get(request.move)
    for target in request.targets:
        _check_target(tx, fight, move, request, target)
    if move is None:
        return request
    most = attacks.most_targets(sheet, request.move) or 1
    if len(request.targets) > most:
        raise Refusal(f"{request.name} takes at most {counted(most, 'target')} for this character.")
    if fight and move.reaction:
        return _answering(tx, actor, fight, move, request)
    if request.targets or not fight or not move.aims or request.service:
        return request
    choices = [
        (listed((name_of(tx, fight, key) for key in group), "and"), request.but(targets=group))
        for group in _likely(tx, actor, fight, move, most)
    ]
    if move.aims == "shared":
        choices.append(("One service, no damage", request.but(service=True)))
    elif len(choices) == 1:
        return choices[0][1]
    if not choices:
        raise Refusal(f"There is no one to aim {request.name} at. Nothing is spent.")
    raise Choosing(f"Whom is {request.name} aimed at?", choices)


def _check_target(
    tx: Transaction, fight: Fight | None, move: Move | None, request: DrifterRequest, key: str
) -> None:
    tile, foe = bool(fight) and key in TILES, bool(fight and key in fight.standing)
    character = tx.get(Character, key)
    ally = bool(character and not character.deleted and isinstance(character.sheet, DrifterSheet))
    ally = ally and (not fight or key in fight.fighters)
    if key.isdecimal() and not foe and not character:
        raise Refusal("That adversary has fallen, or is not in this character's encounter. Nothing is spent.")
    if move is None:
        fits, kind = ally or foe, "an ally or an adversary"
    elif move.hostile:
        fits, kind = foe or (tile and move.aims == "tile"), "an adversary in this character's encounter"
    elif move.aims:
        fits, kind = ally, "an ally"
    elif move.fortune.steps:
        fits, kind = tile, "a tile of this character's encounter"
    else:
        raise Refusal(f"{request.name} has no target. Leave out {name_of(tx, fight, key)}.")
    if not fits:
        raise Refusal(f"{request.name} can only be aimed at {kind}.")


def _answering(
    tx: Transaction, actor: str, fight: Fight, move: Move, request: DrifterRequest
) -> DrifterRequest:
    """The player picks which hit a reaction answers."""
    for_ally = move.aims == "ally"
    choices = [
        (
            f"The {hit.name} from {hit.source}"
            + (f", on {name_of(tx, fight, hit.character)}" if for_ally else ""),
            request.but(hit=hit.key, targets=(hit.character,) if for_ally else request.targets),
        )
        for hit in attacks.answerable(fight, actor, move)
        if request.hit in ("", hit.key)
        and not (for_ally and request.targets and hit.character not in request.targets)
    ]
    if not choices:
        which = "a hit on an ally's Health" if for_ally else "a hit"
        raise Refusal(f"{request.name} answers {which} that is waiting, and there is none. Nothing is spent.")
    if len(choices) > 1:
        raise Choosing(f"Which hit does {request.name} answer?", choices)
    return choices[0][1]


def _likely(tx: Transaction, actor: str, fight: Fight, move: Move, most: int) -> list[tuple[str, ...]]:
    """The targets on whom the action would do something."""
    if move.hostile:
        tiles = (
            tuple(key for key, foe in fight.standing.items() if foe.tile == tile)[:most] for tile in TILES
        )
        return [*(group for group in tiles if len(group) > 1), *((key,) for key in fight.standing)]
    if move.fortune.heals:
        return [(key,) for key in fight.fighters if needs_healing(sheet_of(cast.by_id(tx, key)))]
    return [(key,) for key in fight.fighters if key != actor] or [(actor,)]


def needs_healing(sheet: DrifterSheet) -> bool:
    return sheet.health < sheet.max_health or sheet.unconscious
