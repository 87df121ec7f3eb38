"""A Drifter fight: its turns, the adversaries' side of it, and steps across the board."""

from bot.play.characters import cast, conditions, sheets
from bot.play.drifter import board
from bot.play.drifter.calls import request_of, undefended
from bot.play.drifter.rolls import check_no_save_owed, check_room_for_hit
from bot.play.drifter.sheets import sheet_of
from bot.play.rolls import calls, settling
from bot.play.scenes import clock, encounters
from bot.play.transaction import Transaction
from bot.rules.conditions import ticked
from bot.rules.drifter.board import distance
from bot.rules.drifter.events import Defenceless, HitEnded, Moved
from bot.rules.drifter.fight import Fight, Fighter, Foe
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.sheet import DASHES
from bot.rules.refusal import Refusal
from bot.rules.wording import counted
from bot.store.events import InitiativeRolled
from bot.store.records import Call, Character

MOST_UNANSWERED = 60


def new_state(*, social: bool) -> Fight:
    return Fight(started=False, acting="")


def join(tx: Transaction, fight: Fight, character: Character) -> None:
    sheet = sheet_of(character)
    face, swiftness = tx.randint(1, 20), sheet.abilities["swiftness"]
    clock.save(tx, fight.but(fighters=fight.fighters | {character.id: Fighter(initiative=face + swiftness)}))
    sheets.save(tx, character, sheet.but(dashes=DASHES))
    shown = InitiativeRolled(name=character.name, dice=((20, face),), modifier=swiftness)
    tx.record(shown if character.owner else shown.but(seen="not at all"), character)


def keep_time(tx: Transaction, fight: Fight) -> Fight:
    """What was aimed by or at someone who has gone lapses, with a word."""
    before = board.current(tx)
    if before.standing.keys() - fight.standing.keys() or before.fighters.keys() - fight.fighters.keys():
        for call, target in encounters.unanswered(tx):
            if request_of(call).targets[0] not in fight.standing or target.id not in fight.fighters:
                calls.record(tx, "lapsed", tx.put(call.but(closed=True, lapsed=True)), target)
        for hit in before.hits:
            if hit.character not in fight.fighters:
                tx.record(HitEnded(name=cast.by_id(tx, hit.character).name, hit=hit))
    now = fight.moved_on([key for key in fight.fighters if sheet_of(cast.by_id(tx, key)).unconscious])
    if now.round == fight.round:
        return now
    conditions.tick(tx, fight.fighters)
    for key, foe in now.standing.items():
        if foe.conditions:
            now = now.with_foe(
                key, conditions=conditions.left(tx, foe.name, foe.conditions, ticked(foe.conditions))
            )
    return now


def actor(_: Transaction, fight: Fight) -> str:
    return fight.turn.character if fight.turn else ""


def end_turn(tx: Transaction, fight: Fight) -> None:
    """Ending the adversaries' turn closes the saves that were made against them."""
    turn = fight.turn
    if turn and turn.character:
        check_no_save_owed(tx, cast.by_id(tx, turn.character))
    clock.save(tx, fight.under_way(turn.character if turn else ""))
    settling.close_each(tx, [turn.character] if turn and turn.character else fight.fighters)
    # A turn ends by itself when all whose turn it was have fallen.
    if turn and (now := board.current(tx)).moment == fight.moment:
        clock.save(tx, now.after(turn))


def won(_: Transaction, fight: Fight) -> bool:
    return bool(fight.tokens) and not fight.standing


def on_turn(fight: Fight) -> dict[str, Foe]:
    """The adversaries whose turn it is."""
    turn = fight.turn
    return {key: foe for key, foe in fight.standing.items() if turn and foe.kind == turn.kind}


def step(tx: Transaction, character: Character, tile: str) -> None:
    """Walk a tile that a dash or a Reposition has paid for."""
    fight = board.current(tx).under_way(character.id)
    clock.save(tx, fight.with_fighter(character.id, tile=tile, steps=fight.fighters[character.id].steps - 1))
    clock.announce(tx, Moved(name=character.name, tile=tile), character)


def _standing(fight: Fight, key: str) -> Foe:
    if key not in fight.standing:
        raise Refusal("That adversary has fallen or left the fight.")
    return fight.foes[key]


def move_foes(tx: Transaction, key: str, tile: str) -> None:
    """One adversary, or with no key all whose turn it is."""
    tx.require_narrator("move adversaries")
    fight = board.current(tx).under_way("")
    movers = {each: _standing(fight, each) for each in ([key] if key else on_turn(fight) or [""])}
    for each in movers:
        fight = fight.with_foe(each, tile=tile)
    clock.save(tx, fight)
    first, far = next(iter(movers.values())), max(distance(foe.tile, tile) for foe in movers.values())
    clock.announce(
        tx, Moved(name=first.name if key else first.kind, tile=tile, tiles=far, whole_kind=not key)
    )


def attack(tx: Transaction, key: str, index: int, target: Character) -> Call | None:
    """An adversary's attack is a call for the save that answers it."""
    tx.require_narrator("attack for adversaries")
    fight = board.current(tx)
    foe = _standing(fight, key)
    check_room_for_hit(fight)
    clock.save(tx, fight.under_way(""))
    name, saves = list(foe.attacks.items())[index]
    away = distance(foe.tile, fight.fighters[target.id].tile)
    note = f"{foe.name}'s {name}" + (f", from {counted(away, 'tile')} away" if away else "")
    if sheet_of(target).unconscious:
        clock.announce(tx, Defenceless(name=target.name, attack=note), target)
        undefended(tx, target, key)
        return None
    earlier = [call.id for call, _ in encounters.unanswered(tx)]
    if len(earlier) >= MOST_UNANSWERED:
        raise Refusal(f"{MOST_UNANSWERED} attacks are waiting for saves. Roll, skip or close some first.")
    call = calls.post(
        tx, DrifterRequest(save=True, targets=(key,)), [target], note, party=False, choices=saves
    )
    tx.put(clock.current(tx).but(attacks=(*earlier, call.id)))
    return call
