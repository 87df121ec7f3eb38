"""The narrator's calls: typed once, and answered with one tap each."""

from collections.abc import Sequence

from bot.play.characters import cast
from bot.play.games import game_of
from bot.play.rolls import requests, settling
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal, Unclear
from bot.rules.values import GameTag, title
from bot.store.events import CallChanged
from bot.store.records import Call, Character, Intent, Request, Roll

MOST_ASKED = 25
MOST_ROLLS = 100


def by_id(tx: Transaction, key: str) -> Call:
    if call := tx.get(Call, key):
        return call
    raise Refusal("That call was undone or erased, or this channel has changed tables.")


def subject(tx: Transaction, call: Call) -> str:
    if call.choices:
        return f"{' or '.join(map(title, call.choices))} save"
    return "Montage" if call.montage else " or ".join(_subjects(tx, call.options or [call.request]))


def _subjects(tx: Transaction, options: Sequence[Request]) -> list[str]:
    return [game_of(each.game).subject(each, tx.settings.house(each.game)) for each in options]


def offered(tx: Transaction, call: Call) -> dict[str, str]:
    """What a player may pick between, by the text that picks it."""
    saves = {skill: f"{title(skill)} save" for skill in call.choices}
    return saves | {str(at): label for at, label in enumerate(_subjects(tx, call.options))}


def record(tx: Transaction, what: str, call: Call, *whom: Character) -> None:
    names, note = [each.name for each in whom], call.note if what in ("made", "lapsed") else ""
    fields = {"what": what, "call": call.id, "subject": subject(tx, call), "names": names, "note": note}
    tx.record(CallChanged.from_fields(fields))


def introduce(tx: Transaction, character: Character) -> None:
    """Naming a narrator-run character in the open makes them known."""
    if character.unknown:
        tx.put(cast.by_id(tx, character.id).but(known=True))


def post(tx: Transaction, request: Request, asked: Sequence[Character], note: str, **details: object) -> Call:
    if len(asked) > MOST_ASKED:
        raise Refusal(f"A call reaches {MOST_ASKED} players. Name some, or give the group a /table open.")
    fields = {"id": tx.new_id(), "request": request, "note": note, "asked": [each.id for each in asked]}
    call = tx.put(Call.from_fields(fields | details | {"spot": tx.spot}))
    for character in asked:
        introduce(tx, character)
    record(tx, "made", call, *(() if call.party else asked))
    return call


def answers(tx: Transaction, call: Call) -> list[Roll]:
    found = (tx.get(Roll, key) for key in call.rolls)
    return [roll for roll in found if roll and not roll.void]


def progress(call: Call, made: Sequence[Roll]) -> tuple[int, int] | None:
    return game_of(call.request.game).progress(call, made)


def is_finished(call: Call, made: Sequence[Roll]) -> bool:
    """Whether it takes no more rolls from anyone."""
    reached = progress(call, made)
    return call.closed or bool(reached and reached[0] >= reached[1])


def waiting(tx: Transaction, call: Call) -> list[Character]:
    """Who is still to roll. In an extended task everyone goes on until it is done."""
    made = answers(tx, call)
    if is_finished(call, made):
        return []
    done = {*call.skipped, *(() if progress(call, made) else (roll.character for roll in made))}
    asked = (tx.get(Character, key) for key in call.asked if key not in done)
    return [each for each in asked if each and not each.deleted and not (each.away and call.party)]


def own_character(tx: Transaction, game: GameTag) -> Character | None:
    own = [cast.active(tx, tx.member), *reversed(cast.living(tx))]
    return next((each for each in own if each and each.owner == tx.member and each.sheet.game == game), None)


def answerer(tx: Transaction, call: Call) -> Character | None:
    """The caller's character for this call, or None if they have yet to make one."""
    still = waiting(tx, call)
    for character in filter(None, [*still, *(tx.get(Character, key) for key in call.asked)]):
        if character.owner == tx.member and not character.deleted:
            return character
    if call.party:
        own = own_character(tx, call.request.game)
        if own and own.cast != tx.cast:
            raise Refusal(f"That call is for those who are here, and {own.name} is somewhere else.")
        return own
    if not tx.narrator:
        raise Refusal("That call is for someone else.")
    return cast.chosen(tx, still[0].id if still else call.asked[0])


def request_for(tx: Transaction, call: Call, character: Character, intent: Intent) -> Request:
    made = answers(tx, call)
    if is_finished(call, made):
        raise Refusal("That call is closed. Nothing is spent.")
    if not progress(call, made) and any(roll.character == character.id for roll in made):
        raise Refusal(f"{character.name} has already answered that call. Nothing more is spent.")
    if call.choices and character.id in call.skipped:
        raise Refusal(f"{character.name} was skipped, and the attack has landed.")
    if len(call.rolls) >= MOST_ROLLS or (character.id not in call.asked and len(call.asked) >= MOST_ASKED):
        raise Refusal(
            f"A call holds {MOST_ASKED} players and {MOST_ROLLS} rolls. Ask the narrator for a new one."
        )
    skill = requests.split_note(intent.text)[0].strip()
    if call.options and not intent.request:
        if skill not in (picks := offered(tx, call)):
            raise Unclear(
                f"Which does {character.name} roll?", [(label, pick) for pick, label in picks.items()]
            )
        call = call.but(request=call.options[int(skill)])
    request: Request = intent.request or game_of(call.request.game).answer(tx, call, character, skill)
    return request.in_the_open() if call.revealed else request


def note_answer(tx: Transaction, call: Call, roll: Roll) -> None:
    """Kept out of the log, so that one player's answer never blocks voiding another's."""
    call = by_id(tx, call.id)
    asked = call.asked if roll.character in call.asked else (*call.asked, roll.character)
    tx.put(call.but(rolls=(*call.rolls, roll.id), asked=asked), logged=False)


def skip(tx: Transaction, call: Call, character: Character) -> Call:
    tx.require_narrator("skip a player")
    if character.id not in (each.id for each in waiting(tx, call)):
        raise Refusal(f"The call is not waiting for {character.name}.")
    record(tx, "skipped", call, character)
    call = tx.put(call.but(skipped=(*call.skipped, character.id)))
    with tx.among(character.cast):
        game_of(call.request.game).skip(tx, call, character)
    return call


def close(tx: Transaction, call: Call) -> Call:
    tx.require_narrator("close a call")
    if call.closed:
        return call
    record(tx, "closed", call)
    # An attack does not go away because no one saved against it.
    for character in waiting(tx, call) if call.choices else ():
        call = skip(tx, call, character)
    settling.close_each(tx, [roll.character for roll in answers(tx, call) if settling.is_open(tx, roll)])
    return tx.put(call.but(closed=True))


def reveal(tx: Transaction, call: Call) -> Call:
    tx.require_narrator("reveal a call")
    if not call.hidden:
        return call
    record(tx, "revealed", call)
    for roll in answers(tx, call):
        if roll.hidden:
            settling.reveal(tx, roll)
    return tx.put(call.but(revealed=True))


def apply_stakes(tx: Transaction, call: Call) -> Call:
    """To each roll so far, by its outcome. Whoever has not rolled still can."""
    tx.require_narrator("apply a call's stakes")
    if call.hidden:
        raise Refusal("Applying the stakes would show how the rolls went. Tap Reveal first.")
    due = [
        each
        for each in answers(tx, call)
        if each.staked and (found := tx.get(Character, each.character)) and not found.deleted
    ]
    if not due:
        raise Refusal("The stakes were already applied to every roll so far.")
    record(tx, "applied", call)
    for roll in due:
        if settling.is_open(tx, roll):
            settling.close(tx, roll)
        roller = cast.by_id(tx, roll.character)
        with tx.among(roller.cast):
            happened = game_of(roll.result.game).stake(tx, roll)
        roll = settling.by_id(tx, roll.id)
        tx.put(roll.but(staked=False, aftermath=(*roll.aftermath, *happened)))
        for event in happened:
            tx.record(event, roller)
    return by_id(tx, call.id)
