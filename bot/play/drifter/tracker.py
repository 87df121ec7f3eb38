"""What an audience may know of a Drifter fight, and what can be done in the turn that is under way."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from bot.play.audience import Audience
from bot.play.characters import cast
from bot.play.characters.showing import person
from bot.play.drifter import fights, hits
from bot.play.drifter.rolls import preview
from bot.play.drifter.sheets import sheet_of
from bot.play.questions import Choosing
from bot.play.rolls import showing
from bot.play.scenes import encounters
from bot.play.transaction import Transaction
from bot.rules.drifter.board import adjacent, distance, marks
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import Fight, Foe
from bot.rules.drifter.request import move_request
from bot.rules.drifter.roll import price_of
from bot.rules.refusal import Refusal
from bot.rules.wording import hurt_in_words
from bot.store.records import Character
from bot.views.drifter import (
    AttackOption,
    FightDetail,
    FighterView,
    FoeView,
    MoveOption,
    TurnView,
    WaitingHit,
)

WAITING_SHOWN = 4
MOST_OPTIONS = 25
WALK = next(key for key, move in BOOK.moves.items() if move.walks)
# Everyone's ordinary attacks on one adversary, the shortest reach first.
_ATTACKS = sorted(
    (key for key, move in BOOK.moves.items() if move.aims == "foe" and not move.only),
    key=lambda key: BOOK.moves[key].reach is None,
)


def _foe(key: str, foe: Foe, audience: Audience) -> FoeView:
    known = key, foe.name, foe.tile, foe.level, [each.label for each in foe.conditions]
    if audience.narrator:
        return FoeView(*known, (foe.health, foe.max_health), foe.difficulty)
    return FoeView(*known, hurt_in_words(foe.health, foe.max_health), {})


def _energy(tx: Transaction, fight: Fight, character: Character, key: str) -> int | None:
    house = tx.settings.drifter
    price = price_of(sheet_of(character), move_request(key, house), fight.fighters[character.id].used, house)
    return price.pay if price and character.owner else None


def _is_possible(tx: Transaction, character: Character, key: str) -> bool:
    try:
        preview(tx, character, move_request(key, tx.settings.drifter))
    except Refusal as refusal:
        return isinstance(refusal, Choosing)
    return True


def _moves(tx: Transaction, fight: Fight, character: Character) -> list[MoveOption]:
    """An attack on each adversary, nearest first, and then each other action that could be taken."""
    others = [
        MoveOption(key, _energy(tx, fight, character, key))
        for key, move in BOOK.moves.items()
        if not (move.reaction or move.components or move.walks) and _is_possible(tx, character, key)
    ]
    energies, tile = (
        {key: _energy(tx, fight, character, key) for key in _ATTACKS},
        fight.fighters[character.id].tile,
    )
    attacks = []
    for key, foe in sorted(fight.standing.items(), key=lambda each: distance(each[1].tile, tile)):
        away = distance(foe.tile, tile)
        move = next(each for each in _ATTACKS if (reach := BOOK.moves[each].reach) is None or reach >= away)
        attacks.append(MoveOption(move, energies[move], key, foe.name))
    return attacks[: MOST_OPTIONS - len(others)] + others


def _attacks(tx: Transaction, fight: Fight, audience: Audience) -> Iterator[AttackOption]:
    """Each target's nearest attacker comes first, then the next nearest."""
    foes = fights.on_turn(fight)
    names = cast.distinct_names(cast.by_id(tx, key) for key in sorted(fight.fighters))
    queues = [
        sorted(
            ((distance(foe.tile, fighter.tile), key, target) for key, foe in foes.items()), key=itemgetter(0)
        )
        for target, fighter in fight.fighters.items()
    ]
    for rank in zip(*queues, strict=True):
        for away, key, target in rank:
            for index, attack in enumerate(foes[key].attacks):
                yield AttackOption(_foe(key, foes[key], audience), index, attack, target, names[target], away)


def tracker_detail(tx: Transaction, fight: Fight, audience: Audience) -> FightDetail:
    characters, now, standing = (
        {key: cast.by_id(tx, key) for key in fight.fighters},
        fight.turn,
        fight.standing,
    )
    fighters = {
        key: FighterView(
            person(tx, characters[key], audience), each.tile, sheet_of(characters[key]).dashes, each.vanguard
        )
        for key, each in fight.fighters.items()
    }
    turns = [
        TurnView(
            turn.initiative,
            turn == now,
            fighters.get(turn.character),
            turn.kind,
            [_foe(key, foe, audience) for key, foe in standing.items() if foe.kind == turn.kind],
        )
        for turn in fight.order
    ]
    waiting = [
        WaitingHit(
            characters[hit.character].name,
            hit,
            [showing.stands(each, audience) for each in hits.guards(tx, fight, at)],
        )
        for at, hit in enumerate(fight.hits[:WAITING_SHOWN])
    ]
    saves = [(target.name, call.note) for call, target in encounters.unanswered(tx)]
    moves: list[MoveOption] = []
    steps: list[tuple[str, int | None]] = []
    if now and now.character and not sheet_of(actor := characters[now.character]).unconscious:
        place, moves = fight.fighters[actor.id], _moves(tx, fight, actor)
        energy = 0 if place.steps else _energy(tx, fight, actor, WALK)
        steps = [(tile, energy) for tile in adjacent(place.tile)]
    return FightDetail(
        fight.round,
        turns,
        list(fighters.values()),
        len(fight.foes) - len(standing),
        waiting,
        saves[:WAITING_SHOWN],
        len(fight.hits[WAITING_SHOWN:]) + len(saves[WAITING_SHOWN:]),
        [
            key
            for key, move in BOOK.moves.items()
            if move.reaction and fight.hits and hits.reactors(tx, fight, key)
        ],
        moves,
        steps,
        list(islice(_attacks(tx, fight, audience), MOST_OPTIONS)),
        marks(fight.foe_names | {key: each.name for key, each in characters.items()}),
    )
