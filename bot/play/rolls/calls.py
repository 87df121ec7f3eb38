"""The narrator's calls: typed once, and answered with one tap each."""

from collections.abc import Sequence

from bot.play.characters import cast as characters
from bot.play.drifter import rolls as drifter_rolls
from bot.play.rolls import requests
from bot.play.rolls import settling as rolls
from bot.play.transaction import Transaction
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.sheet import usable_skills
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import title
from bot.store.records import Call, Character, Request, Roll

MOST_ASKED = 25
MOST_ROLLS = 100


def by_id(tx: Transaction, key: str) -> Call:
    if call := tx.get(Call, key):
        return call
    raise Refusal("That call was undone or erased, or this channel has changed tables.")


def subject(tx: Transaction, call: Call) -> str:
    request = call.request
    if request.game == "journey":
        return tx.settings.journey.label(request.feature)
    if call.choices:
        return f"{' or '.join(map(title, call.choices))} save"
    return "Montage" if call.montage else request.name


def post(tx: Transaction, request: Request, asked: Sequence[Character], note: str, **details: object) -> Call:
    if len(asked) > MOST_ASKED:
        raise Refusal(f"A call reaches {MOST_ASKED} players. Name a member, or give the group a /table open.")
    fields = {"id": tx.new_id(), "request": request, "note": note, "asked": [each.id for each in asked]}
    call = tx.put(Call.model_validate(fields | details))
    whom = "the party" if call.party else asked[0].name
    tx.tell(f"The narrator calls on {whom}: {subject(tx, call)}{f' ({note})' if note else ''}.")
    return call


def ask(tx: Transaction, text: str, member: int | None) -> Call:
    """At a table of both games, the call goes to those whose game can read it."""
    tx.require_narrator("call for rolls")
    body, note = requests.split_note(text)
    present = [characters.of_member(tx, member)] if member else characters.party(tx)
    sheets = [each.sheet for each in present[:MOST_ASKED] or characters.stand_ins()]
    refusals = []
    for sheet in requests.likeliest(tx, sheets, body):
        try:
            request = requests.read(tx, sheet, body)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        asked = [each for each in present if _can_answer(tx, each.sheet, request)]
        if present and not asked:
            raise Refusal("No one who was asked has that skill or action. See /rules for who does.")
        return post(tx, _checked(request), asked, note, party=not member)
    raise refusals[0]


def _can_answer(tx: Transaction, sheet: Sheet, request: Request) -> bool:
    if sheet.game != "drifter" or request.game != "drifter":
        return sheet.game == request.game
    skilled = not request.skill or tx.settings.drifter.skill(request.skill).discipline in sheet.disciplines
    return skilled and (not request.move or BOOK.moves[request.move].only in ("", sheet.calling))


def _checked(request: Request) -> Request:
    if request.game == "drifter":
        if request.hides and (request.move or request.targets):
            raise Refusal(f"{request.name} shows on the table, so it cannot be {request.secrecy}.")
        return request
    if request.composite and request.hides:
        raise Refusal("An extended task shows its progress, so it cannot be hidden.")
    # `tn 9 secret` may mean either the roll or the TN, so both are kept back.
    return request.but(secret_tn=True) if request.secrecy != "open" and request.tn is not None else request


def montage(tx: Transaction, goal: str, cost: int, consequences: str) -> Call:
    tx.require_narrator("start a montage")
    drifters = [each for each in characters.party(tx) if each.sheet.game == "drifter"]
    note = f"{goal}. At stake: {consequences}" if consequences else goal
    return post(tx, DrifterRequest(cost=cost), drifters, note, party=True, montage=True)


def answers(tx: Transaction, call: Call) -> list[Roll]:
    found = (tx.get(Roll, key) for key in call.rolls)
    return [roll for roll in found if roll and not roll.void]


def goal(call: Call) -> int | None:
    """The composite TN, if this is an extended task."""
    return call.request.composite if call.request.game == "journey" else None


def progress(made: Sequence[Roll]) -> int:
    return sum(roll.result.total for roll in made if roll.result.game == "journey" and roll.result.success)


def waiting(tx: Transaction, call: Call, made: Sequence[Roll]) -> list[Character]:
    """Who is still to roll. In an extended task everyone goes on until it is done."""
    composite = goal(call)
    if call.closed or (composite and progress(made) >= composite):
        return []
    done = set(call.skipped) if composite else {*call.skipped, *(roll.character for roll in made)}
    asked = (tx.get(Character, key) for key in call.asked if key not in done)
    return [character for character in asked if character and not character.deleted]


def answerer(tx: Transaction, call: Call) -> Character | None:
    """The caller's character for this call, or None if they have yet to make one."""
    for key in call.asked:
        if (character := tx.get(Character, key)) and character.owner == tx.member and not character.deleted:
            return character
    if not call.party:
        if tx.narrator:
            return characters.by_id(tx, call.asked[0])
        raise Refusal("That call is for someone else.")
    own = [characters.active(tx, tx.member), *reversed(characters.living(tx))]
    game = call.request.game
    return next((each for each in own if each and each.owner == tx.member and each.sheet.game == game), None)


def request_for(tx: Transaction, call: Call, character: Character, skill: str) -> Request:
    made, composite = answers(tx, call), goal(call)
    if call.closed or (composite and progress(made) >= composite):
        raise Refusal("That call is closed. Nothing is spent.")
    if not composite and any(roll.character == character.id for roll in made):
        raise Refusal(f"{character.name} has already answered that call. Nothing more is spent.")
    if call.choices and character.id in call.skipped:
        raise Refusal(f"{character.name} was skipped, and the attack has landed.")
    if len(call.rolls) >= MOST_ROLLS or (character.id not in call.asked and len(call.asked) >= MOST_ASKED):
        raise Refusal(
            f"A call holds {MOST_ASKED} players and {MOST_ROLLS} rolls. Ask the narrator for a new one."
        )
    request = call.request
    if request.game == "drifter" and (call.choices or call.montage):
        skill = requests.split_note(skill)[0].strip()
        if not skill or (call.choices and skill not in call.choices):
            skills = call.choices or usable_skills(drifter_rolls.sheet_of(character), tx.settings.drifter)
            raise Unclear(f"Which skill does {character.name} use?", [(title(key), key) for key in skills])
        request = request.but(skill=skill, ability=tx.settings.drifter.skill(skill).ability)
    if call.revealed:
        return request.but(secrecy="open", **({"secret_tn": False} if request.game == "journey" else {}))
    return request


def note_answer(tx: Transaction, call: Call, roll: Roll) -> None:
    """Kept out of the log, so that one player's answer never blocks voiding another's."""
    asked = call.asked if roll.character in call.asked else (*call.asked, roll.character)
    tx.put(call.but(rolls=(*call.rolls, roll.id), asked=asked), logged=False)


def skip(tx: Transaction, call: Call, character: Character) -> Call:
    tx.require_narrator("skip a player")
    if character not in waiting(tx, call, answers(tx, call)):
        raise Refusal(f"The call is not waiting for {character.name}.")
    tx.tell(f"{character.name} is skipped for {subject(tx, call)}.")
    if call.choices and call.request.game == "drifter":
        for told in drifter_rolls.undefended(tx, character, call.request.targets[0]):
            tx.tell(told, character)
    return tx.put(call.but(skipped=(*call.skipped, character.id)))


def close(tx: Transaction, call: Call) -> Call:
    tx.require_narrator("close a call")
    if call.closed:
        return call
    tx.tell(f"The call for {subject(tx, call)} is closed.")
    # An attack does not go away because no one saved against it.
    for character in waiting(tx, call, answers(tx, call)) if call.choices else ():
        call = skip(tx, call, character)
    for roll in answers(tx, call):
        if rolls.is_open(tx, roll):
            rolls.close(tx, roll)
    return tx.put(call.but(closed=True))


def reveal(tx: Transaction, call: Call) -> Call:
    tx.require_narrator("reveal a call")
    if not call.hidden:
        return call
    tx.tell(f"The call for {subject(tx, call)} is revealed.")
    for roll in answers(tx, call):
        if roll.hidden:
            rolls.reveal(tx, roll)
    return tx.put(call.but(revealed=True))
