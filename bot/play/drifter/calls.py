"""Drifter's side of a call, and montages."""

from collections.abc import Sequence

from bot.play.characters import cast, sheets
from bot.play.drifter.board import fight_of
from bot.play.drifter.sheets import for_the_table, sheet_of
from bot.play.rolls import calls
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.fight import Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.drifter.sheet import DrifterSheet, usable_skills
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import title
from bot.store.events import AnyEvent
from bot.store.records import Call, Character, Roll


def request_of(call: Call) -> DrifterRequest:
    assert isinstance(call.request, DrifterRequest)
    return call.request


def called(_: Transaction, request: DrifterRequest) -> DrifterRequest:
    if request.hides and (request.move or request.targets):
        raise Refusal(f"{request.name} shows on the table, so it cannot be {request.secrecy}.")
    return request


def subject(request: DrifterRequest, _: DrifterHouse) -> str:
    return request.name


def can_answer(sheet: DrifterSheet, request: DrifterRequest, house: DrifterHouse) -> bool:
    skilled = not request.skill or sheet.can_use(house.skill(request.skill))
    return skilled and (not request.move or BOOK.moves[request.move].only in ("", sheet.calling))


def answer(tx: Transaction, call: Call, character: Character, skill: str) -> DrifterRequest:
    request, house, fight = request_of(call), tx.settings.drifter, fight_of(tx, character.id)
    if call.choices or call.montage:
        skills = call.choices or usable_skills(sheet_of(character), house)
        if skill not in skills:
            raise Unclear(f"Which skill does {character.name} use?", [(title(key), key) for key in skills])
        request = request.but(skill=skill, ability=house.skill(skill).ability)
    if request.move:
        return request
    # A check or a save can be made whether or not the adversary that it named is still there.
    return request.but(
        targets=[
            key for key in request.targets if tx.get(Character, key) or (fight and key in fight.standing)
        ]
    )


def progress(_: Call, __: Sequence[Roll]) -> None:
    """Drifter has no extended tasks."""


def skip(tx: Transaction, call: Call, character: Character) -> None:
    if call.choices:
        undefended(tx, character, request_of(call).targets[0])


def undefended(tx: Transaction, character: Character, attacker: str) -> None:
    """An adversary's attack on someone who makes no save lands in full."""
    fight = fight_of(tx, character.id)
    if fight and (foe := fight.standing.get(attacker)):
        hit = Hit(character=character.id, source=foe.name, level=foe.level)
        fight, sheet, threat = attacks.threaten(fight, sheet_of(character), hit)
        clock.save(tx, fight)
        tx.record(threat, sheets.save(tx, character, sheet))


def stake(tx: Transaction, roll: Roll) -> list[AnyEvent]:
    character, fight = cast.by_id(tx, roll.character), fight_of(tx, roll.character)
    assert isinstance(roll.result, DrifterRoll)
    if not (hit := attacks.at_stake(character.id, roll.result, roll.note or "the hazard")):
        return []
    sheet, threat = attacks.spare(fight, sheet_of(character), hit)
    if threat.spared_by:
        sheets.save(tx, character, sheet)
        return [threat]
    sheet, ended = condition.take_hit(sheet, character.name, hit, hit.usual)
    sheets.save(tx, character, sheet)
    return [for_the_table(character, ended)]


def montage(tx: Transaction, goal: str, cost: int, consequences: str) -> Call:
    tx.require_narrator("start a montage")
    drifters = [each for each in cast.present(tx) if isinstance(each.sheet, DrifterSheet)]
    note = f"{goal}. At stake: {consequences}" if consequences else goal
    return calls.post(tx, DrifterRequest(cost=cost), drifters, note, party=True, montage=True)
