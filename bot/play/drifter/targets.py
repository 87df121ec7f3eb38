"""Whom a Drifter action is aimed at: checked if it says, asked if it does not."""

from bot.play.characters import cast as characters
from bot.play.rolls.requests import aimed_at
from bot.play.transaction import Transaction
from bot.rules.drifter.attacks import most_targets
from bot.rules.drifter.board import TILES
from bot.rules.drifter.book import BOOK, Move
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import title
from bot.rules.wording import counted, listed


def aimed(
    tx: Transaction, actor: str, sheet: DrifterSheet, fight: Fight | None, request: DrifterRequest, text: str
) -> DrifterRequest:
    """`text` is what was typed, which each answer to a question adds to."""
    move = BOOK.moves.get(request.move)
    allowed, kind = _allowed(tx, fight, move)
    if any(target not in allowed for target in request.targets):
        raise Refusal(f"{request.name} can only be aimed at {kind}.")
    if move is None:
        return request
    most = most_targets(sheet, request.move) or 1
    if len(request.targets) > most:
        raise Refusal(f"{request.name} takes at most {counted(most, 'target')} for this character.")
    if request.targets or not fight or not move.aims or request.service:
        return request
    groups = _likely(tx, actor, fight, move, most)
    readings = [
        (
            listed((allowed[key] for key in group), "and"),
            " ".join([text, *(aimed_at(allowed[key]) for key in group)]),
        )
        for group in groups
    ]
    if move.aims == "shared":
        readings.append(("One service, no damage", f"{text}, service"))
    elif len(groups) == 1:
        return request.but(targets=groups[0])
    if not readings:
        raise Refusal(f"There is no one to aim {request.name} at. Nothing is spent.")
    raise Unclear(f"Whom is {request.name} aimed at?", readings)


def _allowed(tx: Transaction, fight: Fight | None, move: Move | None) -> tuple[dict[str, str], str]:
    tiles = {tile: title(tile) for tile in TILES} if fight else {}
    foes = {key: foe.name for key, foe in fight.standing.items()} if fight else {}
    if move and move.hostile:
        return foes | tiles if move.aims == "tile" else foes, "an adversary in this character's encounter"
    if move and not move.aims:
        return (tiles, "a tile") if move.results[0].steps else ({}, "no one")
    present = [each for each in characters.living(tx) if not fight or each.id in fight.fighters]
    allies = characters.distinct_names(each for each in present if each.sheet.game == "drifter")
    return (allies, "an ally") if move else (allies | foes, "an ally or an adversary")


def _likely(tx: Transaction, actor: str, fight: Fight, move: Move, most: int) -> list[tuple[str, ...]]:
    """The targets on whom the action would do something."""
    if move.hostile:
        tiles = (
            tuple(key for key, foe in fight.standing.items() if foe.tile == tile)[:most] for tile in TILES
        )
        return [*(group for group in tiles if len(group) > 1), *((key,) for key in fight.standing)]
    if move.reaction:
        return list(dict.fromkeys((hit.character,) for hit in fight.hits if hit.character != actor))
    if move.feature:
        return [(key,) for key in fight.fighters if key != actor] or [(actor,)]
    sheets = {key: characters.by_id(tx, key).sheet for key in fight.fighters}
    return [(key,) for key, sheet in sheets.items() if sheet.game == "drifter" and needs_healing(sheet)]


def needs_healing(sheet: DrifterSheet) -> bool:
    return sheet.health < sheet.max_health or sheet.unconscious
