"""A Drifter roll from its start to what it leaves behind."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from bot.play.audience import Audience
from bot.play.characters import cast, conditions, edits, sheets
from bot.play.drifter.board import fight_of
from bot.play.drifter.sheets import sheet_of
from bot.play.drifter.targets import aimed, name_of, needs_healing
from bot.play.questions import Asking
from bot.play.rolls import calls
from bot.play.scenes import clock
from bot.play.things import holdings
from bot.play.transaction import Transaction
from bot.rules.conditions import has
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.book import BOOK, DrifterHouse, Move
from bot.rules.drifter.cost import Round
from bot.rules.drifter.events import Gained, Healed, PointEarned, Struck, VanguardFormed
from bot.rules.drifter.fight import MOST_HITS, Fight
from bot.rules.drifter.request import WORDS, DrifterRequest, move_request, read_request, save_request
from bot.rules.drifter.roll import (
    STAY_CONSCIOUS_SKILLS,
    DrifterRoll,
    boost_rate,
    check_move,
    needs_die,
    prepare,
)
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.things import Thing, held
from bot.rules.wording import number
from bot.rules.words import Lexicon, lexicon
from bot.store.events import AnyEvent
from bot.store.records import Character, Intent, Roll
from bot.views.drifter import Odds

EXAMPLES = ["lift, cost 2", "sneak, cost 2", "awareness, cost 1", "reflex save"]
_FRESH_ROUND = Round()


def result_of(roll: Roll) -> DrifterRoll:
    if not isinstance(roll.result, DrifterRoll):
        raise Refusal("That is for Drifter rolls only.")
    return roll.result


def vocabulary(_: DrifterSheet, house: DrifterHouse) -> list[Lexicon]:
    return [WORDS, lexicon("skill", house.extra_skills)]


def read(text: str, _: DrifterSheet, house: DrifterHouse, names: Lexicon) -> DrifterRequest:
    return read_request(text, house, names) if names else _read_untargeted(text, house)


@lru_cache(maxsize=512)
def _read_untargeted(text: str, house: DrifterHouse) -> DrifterRequest:
    """Autocomplete has usually just read the same words."""
    return read_request(text, house, {})


def attack(tx: Transaction, _: Character, action: str, target: str) -> DrifterRequest:
    if action not in BOOK.moves:
        raise Refusal("The game no longer has that action. Use /action.")
    return move_request(action, tx.settings.drifter, *filter(None, [target]))


def preview(tx: Transaction, character: Character, request: DrifterRequest) -> DrifterRoll:
    """The roll with everything but its die. It refuses whatever would do nothing."""
    sheet, fight, house = sheet_of(character), fight_of(tx, character.id), tx.settings.drifter
    move = BOOK.moves.get(request.move)
    if request.hides and (move or request.targets):
        raise Refusal(f"{request.name} shows on the table, so it cannot be {request.secrecy}.")
    if move:
        check_move(sheet, request.move)
    if request.targets or move:
        request = aimed(tx, character.id, sheet, fight, request)
    if move:
        _check_useful(tx, character, fight, move, request)
    if move and move.dash and request.save and fight and fight.turn and fight.turn.character == character.id:
        # A dash that is taken on one's own turn counts as an action, even if it is a reaction.
        request = request.but(save=False, cost=house["dash_cost"])
    if move and (move.walks or move.fortune.ends) and has(character.journal.conditions, "hindered"):
        request = request.but(hindered=True)
    result = prepare(sheet, request, fight.fighters[character.id].used if fight else _FRESH_ROUND, house)
    if applied := character.journal.modifiers(request.skill, request.ability, result.discipline):
        result = result.but(conditions=applied)
    if move:
        result = result.but(doubts=_missing(character, move))
    if request.targets and not move and not request.save:
        result = result.but(aimed_at=[name_of(tx, fight, key) for key in request.targets])
    if fight:
        return attacks.aim(fight, result).but(
            doubts=(*result.doubts, *attacks.doubts(fight, character.id, result))
        )
    if move and (move.fortune.vanguard or move.reaction):
        return result.but(doubts=["This character is on no tracker, so the narrator applies it. Or /undo."])
    return result


def _missing(character: Character, move: Move) -> list[str]:
    if move.uses and not held(character.journal.items, move.uses):
        return [f"{character.name} carries no {move.uses}."]
    prone = move.fortune.steps and has(character.journal.conditions, "prone")
    return [f"{character.name} is prone, and should Get Up first."] if prone else []


def _check_useful(
    tx: Transaction, character: Character, fight: Fight | None, move: Move, request: DrifterRequest
) -> None:
    if move.feature:
        edits.check_points(tx, 1)
    if move.fortune.respite and tx.camp.respite:
        raise Refusal("The next rest is already a Safe Respite. Nothing is spent.")
    if move.fortune.heals and not needs_healing(
        sheet_of(patient := _patient(tx, character.id, request) or character)
    ):
        raise Refusal(f"{patient.name} is unhurt. Name whom {request.name} is for. Nothing is spent.")
    if (
        fight
        and move.fortune.vanguard
        and all(fight.fighters[key].vanguard for key in _pair(character.id, request))
    ):
        raise Refusal("They are already the vanguard this round. Nothing is spent.")


def _patient(tx: Transaction, actor: str, request: DrifterRequest) -> Character | None:
    return tx.get(Character, (*request.targets, actor)[0])


def _pair(actor: str, request: DrifterRequest) -> list[str]:
    return list(dict.fromkeys([*request.targets, actor]))[:2]


def odds(tx: Transaction, character: Character, request: DrifterRequest, audience: Audience) -> Odds:
    """An adversary's Difficulty is the narrator's until a roll meets it."""
    result, sheet = preview(tx, character, request), sheet_of(character)
    partial = bool(result.request.targets and fight_of(tx, character.id)) and not audience.narrator
    rate = boost_rate(sheet, result, tx.settings.drifter) if result.request.ability else 0
    spare = sheet.energy - (result.price.pay if result.price else 0)
    return Odds(character.name, result.but(difficulty=0) if partial else result, rate, spare, partial=partial)


def start(tx: Transaction, character: Character, request: DrifterRequest, intent: Intent) -> DrifterRoll:
    sheet, result = sheet_of(character), preview(tx, character, request)
    request, fight = result.request, fight_of(tx, character.id)
    _check_able(tx, character, result, intent)
    if request.hides and result.stay_conscious:
        raise Refusal(f"{request.name} shows on the table, so it cannot be {request.secrecy}.")
    if fight and result.level and not intent.call:
        check_room_for_hit(fight)
    if request.move and BOOK.moves[request.move].feature:
        edits.move_points(tx, -1)
    if fight:
        clock.save(tx, attacks.count_action(fight, character.id, result))
    sheet = condition.pay(sheet, result)
    if needs_die(request):
        result = result.thrown(tx)
    sheets.save(tx, character, condition.after_save(sheet, result))
    if request.move and (item := held(character.journal.items, BOOK.moves[request.move].uses)):
        holdings.take(tx, cast.by_id(tx, character.id), Thing(name=item.name))
        result = result.but(used=item.name)
    for target in filter(None, (tx.get(Character, key) for key in request.targets)):
        calls.introduce(tx, target)
    return result


def check_room_for_hit(fight: Fight) -> None:
    if len(fight.hits) >= MOST_HITS:
        raise Refusal(f"{MOST_HITS} hits are waiting on the tracker. The narrator must apply some first.")


def check_no_save_owed(tx: Transaction, character: Character) -> None:
    sheet = sheet_of(character)
    if sheet.owes_save and not sheet.unconscious:
        saves = (save_request(skill, tx.settings.drifter) for skill in STAY_CONSCIOUS_SKILLS)
        answers = [(each.name, Intent(request=each, character=character.id)) for each in saves]
        raise Asking(f"{character.name} is below 0 energy and must first save to stay conscious.", answers)


def _check_able(tx: Transaction, character: Character, result: DrifterRoll, intent: Intent) -> None:
    sheet = sheet_of(character)
    if sheet.unconscious:
        waking = "you wake them with /adjust wake" if tx.narrator else "the narrator wakes them"
        raise Refusal(f"{character.name} is unconscious until they are healed or rest, or {waking}.")
    if not result.stay_conscious:
        check_no_save_owed(tx, character)
    pay = result.price.pay if result.price else 0
    if pay > max(sheet.energy, 0) and not intent.agrees(left := sheet.energy - pay):
        raise Asking(
            f"{result.name} costs {pay}, and {character.name} has Energy "
            f"{number(sheet.energy)}/{sheet.max_energy}. "
            f"That leaves {number(left)}, and a save to stay conscious. Nothing is spent yet.",
            [("Do it anyway", intent.agreeing(left).but(character=character.id))],
        )


def summary(result: DrifterRoll) -> dict[str, Any]:
    paid = (result.price.pay,) if result.price else ()
    if not result.dice:
        return {"amounts": paid}
    total, _, outcome = result.judged
    return {"total": total, "outcome": outcome.label, "d20": result.dice[-1], "amounts": paid}


def settle(tx: Transaction, roll: Roll) -> list[AnyEvent]:
    result = result_of(roll)
    happened: list[AnyEvent] = []
    if result.earns_point:
        edits.move_points(tx, 1)
        happened.append(PointEarned(natural=0 if result.lowered else result.dice[-1]))
    move = BOOK.moves.get(result.request.move)
    if move:
        happened += _aid(tx, roll, result)
    character = cast.by_id(tx, roll.character)
    sheet, gained = condition.reap(sheet_of(character), result)
    happened += [gained] if gained else []
    encounter = tx.encounter if roll.encounter else None
    if encounter and encounter.key == roll.encounter and (fight := fight_of(tx, character.id)):
        fight, sheet, on_board = _on_board(tx, fight, character.id, sheet, result)
        clock.save(tx, fight)
        happened += on_board
    elif move and move.hostile and not result.request.service:
        happened.append(Struck(name="", damage=attacks.damage(sheet, result)))
    sheets.save(tx, character, attacks.wear_weapon(sheet, result) if move else sheet)
    return happened


def foreseen(effects: Sequence[AnyEvent]) -> list[AnyEvent]:
    """Whether a blow would fell an adversary would give away its Health."""
    return [each.but(falls=False, last=False) if isinstance(each, Struck) else each for each in effects]


def _aid(tx: Transaction, roll: Roll, result: DrifterRoll) -> list[AnyEvent]:
    if result.result.ends:
        return conditions.end(tx, cast.by_id(tx, roll.character), result.result.ends)
    if result.result.respite:
        tx.put(tx.camp.but(respite=True))
        return [Gained(what="respite")]
    if result.result.heals and (patient := _patient(tx, roll.character, result.request)):
        before = sheet_of(patient)
        after = condition.gain_health(before, tx.settings.drifter[result.result.heals])
        after = after.but(unconscious=not after.health)
        sheets.save(tx, patient, after)
        wakes = before.unconscious and not after.unconscious
        return [Healed(name=patient.name, health=after.health - before.health, wakes=wakes)]
    return []


def _on_board(
    tx: Transaction, fight: Fight, actor: str, sheet: DrifterSheet, result: DrifterRoll
) -> tuple[Fight, DrifterSheet, list[AnyEvent]]:
    happened: list[AnyEvent] = []
    request = result.request
    if request.move:
        if BOOK.moves[request.move].reaction:
            protected = name_of(tx, fight, attacks.protects(actor, request))
            fight, blocked = attacks.react(fight, actor, sheet, result, protected)
            happened.append(blocked)
        if result.result.vanguard:
            fight = fight.with_vanguard(_pair(actor, request))
            happened.append(
                VanguardFormed(names=tuple(name_of(tx, fight, key) for key in _pair(actor, request)))
            )
        fight, landed = attacks.land(fight, actor, sheet, result)
        happened += landed
    if attacks.draws_hit(result):
        fight, sheet, threat = attacks.threaten(fight, sheet, attacks.hit_drawn(actor, result))
        happened.append(threat)
    return fight, sheet, happened
