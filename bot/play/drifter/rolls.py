"""A Drifter roll from its start to what it leaves behind."""

from bot.play.characters import cast as characters
from bot.play.characters.edits import move_points
from bot.play.drifter.targets import aimed, needs_healing
from bot.play.figures import energy
from bot.play.questions import Asking
from bot.play.rolls.requests import split_note
from bot.play.transaction import Transaction
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.cost import Round
from bot.rules.drifter.fight import Fight, Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import STAY_CONSCIOUS_SKILLS, DrifterRoll, needs_die, prepare
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import number
from bot.store.records import Character, Intent, Roll

_FRESH_ROUND = Round()


def fight_of(tx: Transaction, character: str) -> Fight | None:
    encounter = tx.encounter
    if encounter and encounter.state.game == "drifter" and character in encounter.state.fighters:
        return encounter.state
    return None


def save_fight(tx: Transaction, fight: Fight) -> None:
    if encounter := tx.encounter:
        tx.put(encounter.but(state=fight))


def sheet_of(character: Character) -> DrifterSheet:
    if character.sheet.game != "drifter":
        raise Refusal(f"{character.name} is not a Drifter character. Change with /character switch.")
    return character.sheet


def preview(tx: Transaction, character: Character, request: DrifterRequest, text: str = "") -> DrifterRoll:
    """The roll with everything but its die. `text` is what was typed, for a question about targets."""
    sheet, fight = sheet_of(character), fight_of(tx, character.id)
    if request.targets or request.move:
        request = aimed(tx, character.id, sheet, fight, request, text)
    used = fight.fighters[character.id].used if fight else _FRESH_ROUND
    result = prepare(sheet, request, used, tx.settings.drifter)
    if fight:
        return attacks.aim(fight, result).but(doubts=attacks.doubts(fight, character.id, result))
    if request.move and (request.move == "vanguard" or BOOK.moves[request.move].reaction):
        return result.but(doubts=["This character is on no tracker, so the narrator applies it. Or /undo."])
    return result


def start(tx: Transaction, character: Character, request: DrifterRequest, intent: Intent) -> DrifterRoll:
    """Check, pay and throw."""
    sheet = sheet_of(character)
    result = preview(tx, character, request, split_note(intent.text)[0])
    _check_able(character, sheet, result, intent)
    move, fight = BOOK.moves.get(request.move), fight_of(tx, character.id)
    if request.hides and (move or request.targets or result.stay_conscious):
        raise Refusal(f"{request.name} shows on the table, so it cannot be {request.secrecy}.")
    if move and move.feature:
        move_points(tx, -1)
    if fight:
        if move and move.reaction:
            attacks.check_reaction(fight, character.id, result)
        save_fight(tx, attacks.count_action(fight, character.id, result))
    sheet = condition.pay(sheet, result)
    if needs_die(request):
        result = result.thrown(tx)
    characters.with_sheet(tx, character, condition.after_save(sheet, result))
    return result


def _check_able(character: Character, sheet: DrifterSheet, result: DrifterRoll, intent: Intent) -> None:
    if sheet.unconscious:
        raise Refusal(f"{character.name} is unconscious until healed, rested or woken (/adjust wake).")
    if sheet.owes_save and not result.stay_conscious:
        raise Asking(
            f"{character.name} is below 0 energy and must first save to stay conscious.",
            [
                (f"{title(skill)} save", Intent(text=f"{skill} save", character=character.id))
                for skill in STAY_CONSCIOUS_SKILLS
            ],
        )
    pay = result.price.pay if result.price else 0
    if pay > max(sheet.energy, 0) and not intent.confirmed:
        raise Asking(
            f"{result.request.name} costs {pay}, and {character.name} has {energy(sheet)}. "
            f"That leaves {number(sheet.energy - pay)}, and a save to stay conscious. Nothing is spent yet.",
            [("Do it anyway", intent.but(confirmed=True))],
        )


def settle(tx: Transaction, roll: Roll, result: DrifterRoll) -> list[str]:
    """Everything that waits for the roll to close."""
    said = []
    if result.earns_point:
        move_points(tx, 1)
        why = "A lowered outcome" if result.lowered else f"A kept natural {result.dice[-1]}"
        said.append(f"{why}: the table gains an Intervention Point.")
    if result.request.move:
        said += _aid(tx, roll, result)
    character = characters.by_id(tx, roll.character)
    sheet, reaped = condition.reap(sheet_of(character), result)
    said += reaped
    move = BOOK.moves.get(result.request.move)
    encounter = tx.encounter
    fight = fight_of(tx, character.id) if encounter and encounter.key == roll.encounter else None
    if fight:
        fight, sheet, happened = _on_board(tx, fight, character.id, sheet, result)
        save_fight(tx, fight)
        said += happened
    elif move and move.hostile and not result.request.service:
        said.append(f"Deals {attacks.damage(sheet, result)}.")
    characters.with_sheet(tx, character, attacks.wear_weapon(sheet, result) if move else sheet)
    return said


def undefended(tx: Transaction, character: Character, attacker: str) -> list[str]:
    """An adversary's attack on someone who makes no save lands in full."""
    fight = fight_of(tx, character.id)
    if not fight or attacker not in fight.standing:
        return []
    hit = Hit(character=character.id, source=fight.foes[attacker].name, level=fight.foes[attacker].level)
    fight, sheet, threat = attacks.threaten(fight, sheet_of(character), hit)
    save_fight(tx, fight)
    characters.with_sheet(tx, character, sheet)
    return [threat]


def _aid(tx: Transaction, roll: Roll, result: DrifterRoll) -> list[str]:
    if result.request.move == "safe respite":
        if tx.party.respite:
            raise Refusal("The next rest is already a Safe Respite. Nothing is spent.")
        tx.put(tx.party.but(respite=True))
        return ["The next rest is a Safe Respite."]
    if result.request.move == "apply stimpack" and (not result.dice or result.outcome):
        patient = tx.get(Character, (*result.request.targets, roll.character)[0])
        if patient:
            before = sheet_of(patient)
            if not result.dice and not needs_healing(before):
                raise Refusal(f"{patient.name} is unhurt. Name whom the stimpack is for. Nothing is spent.")
            after = condition.gain_health(before, tx.settings.drifter["stimpack_health"])
            characters.with_sheet(tx, patient, after)
            wakes = ", and wakes" if before.unconscious and not after.unconscious else ""
            return [f"{patient.name} regains {after.health - before.health} Health{wakes}."]
    return []


def _on_board(
    tx: Transaction, fight: Fight, actor: str, sheet: DrifterSheet, result: DrifterRoll
) -> tuple[Fight, DrifterSheet, list[str]]:
    said: list[str] = []
    request = result.request
    if request.move:
        names = {key: characters.by_id(tx, key).name for key in fight.fighters}
        if BOOK.moves[request.move].reaction:
            fight, said = attacks.react(fight, actor, sheet, result, names)
        if request.move == "vanguard":
            pair = list(dict.fromkeys([*request.targets, actor]))[:2]
            if all(fight.fighters[key].vanguard for key in pair):
                raise Refusal("They are already the vanguard this round. Nothing is spent.")
            for key in pair:
                fight = fight.with_fighter(key, vanguard=True)
            said.append(
                f"First this round, with no consequences: {' and '.join(names[key] for key in pair)}."
            )
        fight, landed = attacks.land(fight, actor, sheet, result)
        said += landed
    if attacks.draws_hit(result):
        fight, sheet, threat = attacks.threaten(fight, sheet, attacks.hit_drawn(actor, result))
        said.append(threat)
    return fight.rolled_over(), sheet, said
