"""`/action`: from what a member means to do, to a roll or a question."""

from bot.play import questions
from bot.play.audience import everyone
from bot.play.campaign import moving
from bot.play.characters import cast, keeping, transfer
from bot.play.games import game_of
from bot.play.rolls import calls, previews, requests, settling
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import title
from bot.store.events import CharacterChanged, Said
from bot.store.records import Character, Intent, Question, Roll

# In place of a ready-made character's name.
OWN_CHARACTERS, WAITING = "own", "waiting"
_MOST_CONCEALED = 50
_MOST_TRIED = 6


def attempt(tx: Transaction, intent: Intent) -> Roll | Question:
    if intent.ready_made == WAITING:
        moving.claim_own(tx)
    elif intent.bring:
        transfer.bring(tx, *intent.bring)
    elif intent.ready_made == OWN_CHARACTERS:
        transfer.bring_along(tx)
    elif intent.ready_made:
        keeping.add(tx, keeping.ready_made(intent.ready_made), tx.member)
    character = _actor(tx, intent)
    if character is None:
        return _offer_ready_made(tx, intent)
    if intent.ready_made or intent.bring:
        intent = intent.but(character=character.id, ready_made="", bring=None)
    mark, tx.cast = tx.mark(), character.cast
    try:
        return _roll(tx, character, intent)
    except questions.DOUBTS as doubt:
        tx.rewind(mark)
        if isinstance(doubt, Unclear) and not intent.call and len(doubt.readings) <= _MOST_TRIED:
            doubt.readings = tuple(
                each for each in doubt.readings if previews.leads_on(tx, character, each[1])
            )
        note = requests.expand(character, intent.text)[1]
        return questions.about(tx, doubt, intent.but(character=character.id), note)
    except Refusal as refusal:
        tx.rewind(mark)
        if not any(isinstance(event, CharacterChanged) for event in tx.events):
            raise
        # The character who was made on the way here stays.
        return questions.ask(tx, f"{character.name} joins the table. {refusal}", [])


def _actor(tx: Transaction, intent: Intent) -> Character | None:
    if intent.character:
        return cast.chosen(tx, intent.character)
    if intent.call:
        return calls.answerer(tx, calls.by_id(tx, intent.call))
    if intent.game:
        return calls.own_character(tx, intent.game)
    playing = cast.active(tx, tx.member)
    return playing and cast.require_control(tx, playing)


def _offer_ready_made(tx: Transaction, intent: Intent) -> Question:
    wanted = calls.by_id(tx, intent.call).request.game if intent.call else intent.game
    games = [wanted] if wanted else requests.likeliest_games(tx, intent.text)
    if waiting := [each for each in moving.unclaimed(tx) if moving.is_theirs(tx, each)]:
        claim = (f"Claim {waiting[0].name}", intent.but(ready_made=WAITING))
        return questions.ask(
            tx, f"{waiting[0].name} is waiting for you here. Claim them, and the roll goes ahead.", [claim]
        )
    own = transfer.left_behind(tx)
    fits = own and wanted in (None, own.sheet.game)
    answers = [(f"Bring {own.name} here", intent.but(ready_made=OWN_CHARACTERS))] if own and fits else []
    far = [
        each
        for each in transfer.elsewhere(tx)
        if wanted in (None, each.game) and not (fits and own and own.name == each.name)
    ]
    answers += [(f"Bring {each.name} here", intent.but(bring=(each.table, each.id))) for each in far[:3]]
    for game in games:
        for name in game_of(game).READY_MADE:
            kind = getattr(keeping.ready_made(name).sheet, "calling", game)
            answers.append((f"{name} · {title(kind)}", intent.but(ready_made=name)))
    whom = f"{title(wanted)} character" if wanted else "character"
    question = questions.ask(tx, f"You have no {whom} here yet. Take one, and the roll goes ahead.", answers)
    return tx.put(question.but(builds=games))


def _roll(tx: Transaction, character: Character, intent: Intent) -> Roll:
    character = settling.close_for(tx, character)
    call = calls.by_id(tx, intent.call) if intent.call else None
    if call:
        request, note = calls.request_for(tx, call, character, intent), call.note
    else:
        request, note = requests.read_for(tx, character, intent)
    if request.staked and not call:
        raise Refusal("Stakes are the narrator's to name, with /ask. Leave them out.")
    earlier = [each for each in tx.events if not isinstance(each, Said)]
    preface = tuple(everyone(tx).events(earlier)[-4:]) if earlier else ()
    encounter = tx.encounter
    fighting = encounter if encounter and character.id in encounter.state.fighters else None
    roll = Roll(
        id=tx.new_id(),
        character=character.id,
        name=character.name,
        owner=character.owner,
        result=game_of(request.game).start(tx, character, request, intent),
        note=note,
        call=intent.call,
        encounter=fighting.key if fighting else "",
        round=getattr(fighting.state, "round", 0) if fighting else 0,
        preface=preface,
        portrait=character.journal.portrait,
        staked=request.staked,
        place=tx.caller.place,
    )
    tx.put(roll)
    if call:
        calls.note_answer(tx, call, roll)
    elif not roll.hidden and not intent.request:
        tx.request = requests.split_note(intent.text)[0].strip()
    secrecy, character = roll.result.request.secrecy, cast.by_id(tx, character.id)
    changes: dict[str, object] = {"open_roll": roll.id, "last_roll": roll.id}
    if secrecy == "secret":
        changes["concealed"] = (*character.concealed[: _MOST_CONCEALED - 1], roll.id)
    if character.away and character.owner == tx.member:
        changes["away"] = False
    if character.unknown and secrecy == "open":
        changes["known"] = True
    tx.put(character.unchecked(**changes))
    tx.place = roll.place
    settling.record(tx, roll, "made")
    return roll if roll.result.changeable and secrecy != "blind" else settling.close(tx, roll)
