"""`/action`: from what a member means to do, to a roll or a question."""

from bot.play import questions
from bot.play.characters import cast as characters
from bot.play.characters import transfer
from bot.play.drifter import rolls as drifter_rolls
from bot.play.journey import rolls as journey_rolls
from bot.play.questions import Asking
from bot.play.rolls import calls, requests
from bot.play.rolls import settling as rolls
from bot.play.sight import tell_roll
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import title
from bot.store.records import Character, Intent, Question, Roll

# In place of a ready-made character's name.
OWN_CHARACTERS = "own"


def attempt(tx: Transaction, intent: Intent) -> Roll | Question:
    if intent.ready_made == OWN_CHARACTERS:
        transfer.bring_along(tx)
    elif intent.ready_made:
        characters.add(tx, characters.ready_made(intent.ready_made), tx.member)
    character = _actor(tx, intent)
    if character is None:
        return _offer_ready_made(tx, intent)
    mark = tx.mark()
    try:
        return _roll(tx, character, intent)
    except Refusal as refusal:
        tx.rewind(mark)
        again = intent.but(character=character.id, ready_made="")
        if isinstance(refusal, Asking):
            answers = [
                (label, each.but(character=character.id, ready_made="")) for label, each in refusal.answers
            ]
            return questions.ask(tx, str(refusal), answers)
        if isinstance(refusal, Unclear):
            return questions.clarify(tx, refusal, again, requests.expand(character, intent.text)[1])
        if not tx.told:
            raise
        # The character who was made on the way here stays.
        return questions.ask(tx, f"{character.name} joins the table. {refusal}", [])


def _actor(tx: Transaction, intent: Intent) -> Character | None:
    if intent.character:
        return characters.chosen(tx, intent.character)
    if intent.call:
        return calls.answerer(tx, calls.by_id(tx, intent.call))
    return characters.active(tx, tx.member)


def _offer_ready_made(tx: Transaction, intent: Intent) -> Question:
    sheets = requests.likeliest(
        tx, [each.sheet for each in characters.stand_ins()], requests.split_note(intent.text)[0]
    )
    games = [calls.by_id(tx, intent.call).request.game] if intent.call else [sheet.game for sheet in sheets]
    own = transfer.left_behind(tx)
    answers = [(f"Bring {own.name} here", intent.but(ready_made=OWN_CHARACTERS))] if own else []
    for game in games:
        for name in characters.READY_MADE[game]:
            sheet = characters.ready_made(name).sheet
            kind = sheet.calling if sheet.game == "drifter" else sheet.game
            answers.append((f"{name} · {title(kind)}", intent.but(ready_made=name)))
    return questions.ask(tx, "You have no character here yet. Take one, and the roll goes ahead.", answers)


def _roll(tx: Transaction, character: Character, intent: Intent) -> Roll:
    if earlier := rolls.open_roll(tx, character):
        rolls.settle(tx, earlier)
        character = characters.by_id(tx, character.id)
    call = calls.by_id(tx, intent.call) if intent.call else None
    if call:
        request, note = calls.request_for(tx, call, character, intent.text), call.note
    else:
        request, note = requests.read_for(tx, character, intent.text)
    encounter = tx.encounter
    state = encounter.state if encounter and character.id in encounter.state.fighters else None
    roll = Roll(
        id=tx.new_id(),
        character=character.id,
        name=character.name,
        owner=character.owner,
        result=(
            drifter_rolls.start(tx, character, request, intent)
            if request.game == "drifter"
            else journey_rolls.start(tx, character, request, intent)
        ),
        note=note,
        call=intent.call,
        encounter=encounter.key if encounter and state else "",
        round=state.round if state and state.game == "drifter" else 0,
    )
    tx.put(roll)
    if call:
        calls.note_answer(tx, call, roll)
    elif not roll.hidden:
        tx.request = requests.split_note(intent.text)[0].strip()
    result = roll.result
    paid = f"; paid {result.price.pay} energy" if result.game == "drifter" and result.price else ""
    tell_roll(tx, roll, f"{paid} ({note})" if note else paid)
    tx.put(characters.by_id(tx, character.id).but(open_roll=roll.id))
    unchangeable = not result.dice if result.game == "drifter" else bool(result.request.take)
    return rolls.close(tx, roll) if unchangeable or request.secrecy == "blind" else roll
