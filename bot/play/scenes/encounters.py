"""An encounter's life in either game: starting, who is in it, turns and the end."""

from collections import Counter
from collections.abc import Sequence

from bot.play.characters import cast as characters
from bot.play.drifter.rolls import sheet_of
from bot.play.journey import rolls as journey_rolls
from bot.play.rolls import calls
from bot.play.rolls import settling as rolls
from bot.play.transaction import Transaction
from bot.rules.drifter import fight as drifter
from bot.rules.drifter.sheet import DASHES
from bot.rules.journey import ticks
from bot.rules.refusal import Refusal
from bot.rules.values import Game, title
from bot.rules.wording import number, term
from bot.store.records import Call, Character, Encounter


def current(tx: Transaction) -> Encounter:
    if encounter := tx.encounter:
        return encounter
    raise Refusal("No encounter is running. The narrator starts one with /encounter start.")


def announce(tx: Transaction, line: str, *about: Character) -> None:
    tx.tell(line, *about)
    rolls.report(tx, line)


def start(tx: Transaction, game: Game | None, social: bool) -> None:
    tx.require_narrator("start an encounter")
    if tx.encounter:
        raise Refusal(
            "An encounter is running. See it with /encounter show, or finish it with /encounter end."
        )
    party = characters.party(tx)
    games = Counter(each.sheet.game for each in party)
    game = game or ("journey" if social else next(iter(games)) if len(games) == 1 else None)
    if game is None:
        raise Refusal("Say which game, with the option “game”: the party does not settle it.")
    if social and game != "journey":
        raise Refusal("Social encounters are Journey's. Leave out “social”.")
    tx.tell(f"A {'social' if social else title(game)} encounter begins.")
    rolls.close_all(tx)
    state = drifter.Fight() if game == "drifter" else ticks.Track(social=social)
    tx.put(Encounter(key=tx.new_id(), state=state))
    # A party too large for the tracker is a whole server's default table: the narrator adds who is playing.
    fitting = [each.id for each in party if each.sheet.game == game]
    for key in fitting if len(fitting) <= drifter.MOST_FIGHTERS else ():
        join(tx, characters.by_id(tx, key))


def join(tx: Transaction, character: Character) -> None:
    """Roll Initiative and take a place."""
    encounter = current(tx)
    state = encounter.state
    most = drifter.MOST_FIGHTERS if state.game == "drifter" else ticks.MOST_FIGHTERS
    if character.id in state.fighters:
        raise Refusal(f"{character.name} is already in the encounter.")
    if len(state.fighters) >= most:
        raise Refusal(f"This encounter holds {most} characters. Remove one with /encounter set.")
    if state.game == "drifter":
        sheet = sheet_of(character)
        face, swiftness = tx.randint(1, 20), sheet.abilities["swiftness"]
        fighter = drifter.Fighter(initiative=face + swiftness)
        tx.put(encounter.but(state=state.but(fighters=state.fighters | {character.id: fighter})))
        characters.with_sheet(tx, character, sheet.but(dashes=DASHES))
        told = f"d20 ({face}) {term(swiftness)} = {number(fighter.initiative)}"
    else:
        held = journey_rolls.sheet_of(character)
        pool = held.pool("initiative", held.attribute_for("initiative", tx.settings.journey))
        faces = pool.throw(tx)
        tick = ticks.starting_tick(sum(faces) + pool.modifier)
        if any(place.tick > ticks.FIRST_TICK for place in state.fighters.values()):
            tick = max(
                tick,
                min(
                    state.fighters[key].tick for key in journey_rolls.track_order(tx, state) or state.fighters
                ),
            )
        tx.put(
            encounter.but(state=state.but(fighters=state.fighters | {character.id: ticks.Place(tick=tick)}))
        )
        told = f"{pool.shown(faces)}, so tick {number(tick)}"
    tx.tell(f"{character.name}'s Initiative: {told}.", character)


def withdraw(tx: Transaction, key: str) -> None:
    encounter = tx.encounter
    if not encounter or key not in encounter.state.fighters:
        return
    state = encounter.state
    state = state.but(fighters={each: place for each, place in state.fighters.items() if each != key})
    if state.game == "drifter":
        state = state.but(hits=[hit for hit in state.hits if hit.character != key]).rolled_over()
    tx.put(encounter.but(state=state))


def unanswered(tx: Transaction) -> list[tuple[Call, Character]]:
    """Adversaries' attacks whose target has yet to save."""
    made = filter(None, (tx.get(Call, key) for key in current(tx).attacks))
    return [(call, each) for call in made for each in calls.waiting(tx, call, calls.answers(tx, call))]


def actor(tx: Transaction, encounter: Encounter) -> Character | None:
    """Whose turn it is, unless it is the adversaries'."""
    state = encounter.state
    keys: Sequence[str]
    keys = (
        ([state.turn.character] if state.turn else [])
        if state.game == "drifter"
        else journey_rolls.track_order(tx, state)
    )
    return characters.by_id(tx, keys[0]) if keys and keys[0] else None


def acting(tx: Transaction) -> Character:
    """The character whose turn it is, whom the caller must control."""
    character = actor(tx, current(tx))
    if character is None:
        raise Refusal("It is not a character's turn. You can still act with /action.")
    return _on_their_turn(tx, character)


def _on_their_turn(tx: Transaction, character: Character) -> Character:
    if not characters.controls(tx, character):
        raise Refusal(f"It is {character.name}'s turn. To act out of turn, use /action.")
    return character


def end_turn(tx: Transaction) -> None:
    """Ending the adversaries' turn closes the saves that were made against them."""
    state = current(tx).state
    character = actor(tx, current(tx))
    if character:
        tx.tell(f"{_on_their_turn(tx, character).name}'s turn ends.", character)
    else:
        tx.require_narrator("end the adversaries' turn")
        tx.tell("The adversaries' turn ends.")
    turn = state.turn if state.game == "drifter" else None
    for key in [character.id] if character else state.fighters:
        rolls.close_for(tx, characters.by_id(tx, key))
    if character and state.game == "journey" and not state.fighters[character.id].spent:
        journey_rolls.spend_ticks(tx, character, "instant")
    state = current(tx).state
    if state.game == "drifter":
        state = state.after(turn) if turn else state
    elif character:
        place = state.fighters[character.id]
        state = state.with_fighter(character.id, tick=place.tick + place.spent, spent=0)
    tx.put(current(tx).but(state=state))


def end(tx: Transaction) -> None:
    tx.require_narrator("end an encounter")
    fighters = current(tx).state.fighters
    tx.tell("The encounter ends.")
    for call, _ in unanswered(tx):
        calls.close(tx, call)
    for key in fighters:
        rolls.close_for(tx, characters.by_id(tx, key))
    state = current(tx).state
    for hit in state.hits if state.game == "drifter" else ():
        tx.tell(f"A hit from {hit.source} on {characters.by_id(tx, hit.character).name} was never applied.")
    tx.remove(current(tx))
    for character in tx.all(Character):
        if character.extra:
            tx.remove(character)
