"""The adversaries' side of a Drifter fight, hits as they land, and steps across the board."""

from bot.play.characters import cast as characters
from bot.play.drifter.rolls import save_fight, sheet_of, undefended
from bot.play.figures import differences
from bot.play.rolls import calls
from bot.play.rolls import settling as rolls
from bot.play.scenes import encounters
from bot.play.transaction import Transaction
from bot.rules.drifter import condition
from bot.rules.drifter.board import distance
from bot.rules.drifter.book import BOOK, Mix
from bot.rules.drifter.fight import Fight, Foe, Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import counted
from bot.store.records import Call, Character, Roll

MOST_UNANSWERED = 60


def current(tx: Transaction) -> Fight:
    state = encounters.current(tx).state
    if state.game != "drifter":
        raise Refusal("The running encounter is a Journey one.")
    return state


def on_turn(fight: Fight) -> dict[str, Foe]:
    """The adversaries whose turn it is."""
    turn = fight.turn
    return {key: foe for key, foe in fight.standing.items() if turn and foe.kind == turn.kind}


def step(tx: Transaction, character: Character, tile: str) -> None:
    """Walk a tile that a dash or a Reposition has paid for."""
    fight = current(tx)
    save_fight(tx, fight.with_fighter(character.id, tile=tile, steps=fight.fighters[character.id].steps - 1))
    encounters.announce(tx, f"{character.name} moves to {title(tile)}.", character)


def move_foes(tx: Transaction, key: str, tile: str) -> None:
    """One adversary, or with no key all whose turn it is."""
    tx.require_narrator("move adversaries")
    fight = current(tx)
    movers = {key: fight.foes[key]} if key else on_turn(fight)
    far = max(distance(foe.tile, tile) for foe in movers.values())
    for each in movers:
        fight = fight.with_foe(each, tile=tile)
    save_fight(tx, fight)
    who = fight.foes[key].name if key else f"Each {next(iter(movers.values())).kind}"
    encounters.announce(tx, f"{who} moves to {title(tile)}{f' ({far} tiles)' if far > 1 else ''}.")


def attack(tx: Transaction, key: str, index: int, target: Character) -> Call | None:
    """An adversary's attack is a call for the save that answers it."""
    tx.require_narrator("attack for adversaries")
    fight = current(tx)
    foe = fight.foes[key]
    name, saves = list(foe.attacks.items())[index]
    away = distance(foe.tile, fight.fighters[target.id].tile)
    note = f"{foe.name}'s {name}" + (f", from {counted(away, 'tile')} away" if away else "")
    if sheet_of(target).unconscious:
        told = [f"{note}: {target.name} is unconscious and cannot save.", *undefended(tx, target, key)]
        encounters.announce(tx, " ".join(told), target)
        return None
    request = DrifterRequest(save=True, targets=(key,))
    earlier = [call.id for call, _ in encounters.unanswered(tx)]
    if len(earlier) >= MOST_UNANSWERED:
        raise Refusal(f"{MOST_UNANSWERED} attacks are waiting for saves. Roll, skip or close some first.")
    call = calls.post(tx, request, [target], note, party=False, choices=saves)
    tx.put(encounters.current(tx).but(attacks=(*earlier, call.id)))
    return call


def next_hit(tx: Transaction) -> Hit:
    tx.require_narrator("apply a hit")
    if hits := current(tx).hits:
        return hits[0]
    raise Refusal("No hit is waiting.")


def reactions(tx: Transaction, fight: Fight, move: str) -> list[tuple[Character, str]]:
    """Who could answer a waiting hit with that move, and whose hit it is, oldest hit first."""
    able = [
        each
        for each in (characters.by_id(tx, key) for key in fight.fighters)
        if (sheet := sheet_of(each)).dashes
        and not sheet.unconscious
        and BOOK.moves[move].only in ("", sheet.calling)
    ]
    for_an_ally = BOOK.moves[move].aims == "ally"
    victims = dict.fromkeys(hit.character for hit in fight.hits)
    return [(each, victim) for victim in victims for each in able if (each.id != victim) == for_an_ally]


def guards(tx: Transaction, fight: Fight, hit: Hit) -> list[Roll]:
    """The open rolls to Take a Hit that would answer this one."""
    if hit is not fight.hits[fight.first_hit_on(hit.character) or 0]:
        return []
    return [
        roll
        for key in fight.fighters
        if (roll := rolls.open_roll(tx, characters.by_id(tx, key)))
        and (request := roll.result.request).game == "drifter"
        and request.move == "take a hit"
        and hit.character in request.targets
    ]


def _blocked_outright(tx: Transaction, hit: Hit) -> bool:
    """A Take a Hit that is still open closes first, so that it counts."""
    fight = current(tx)
    for roll in guards(tx, fight, hit):
        rolls.keep(tx, roll)
    return len(current(tx).hits) < len(fight.hits)


def land_hit(tx: Transaction, level: int | None = None, mix: Mix | None = None) -> None:
    """Apply the first waiting hit: the usual mix for its level, or another within a level."""
    if _blocked_outright(tx, next_hit(tx)):
        return
    hit = next_hit(tx)
    hit = hit.but(level=level or hit.level)
    retaliation, mix = BOOK.retaliation[hit.level - 1], mix or hit.usual
    if mix.health > retaliation.most.health or mix.energy > retaliation.most.energy:
        raise Refusal(
            f"A {hit.name} deals at most {retaliation.most.health} Health and {retaliation.most.energy} "
            "energy. Raise the level, or use /adjust."
        )
    character = characters.by_id(tx, hit.character)
    before = sheet_of(character)
    after, lessened = condition.take_hit(before, mix, hit.blocked)
    characters.with_sheet(tx, character, after)
    save_fight(tx, current(tx).without_hit(0))
    told = [f"{retaliation.name} from {hit.source}, {mix.health} Health and {mix.energy} energy", *lessened]
    if character.owner:
        told.append(differences(before, after, tx.settings) or "no harm")
    encounters.announce(tx, f"{character.name}: {'; '.join(told)}.", character)
