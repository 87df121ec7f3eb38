"""The narrator's hand on a Drifter fight."""

from collections.abc import Mapping, Sequence

from bot.play.characters import cast
from bot.play.scenes import clock
from bot.play.scenes.bestiary import TableBestiary
from bot.play.scenes.roster import ROUND
from bot.play.transaction import Transaction
from bot.rules.conditions import Condition
from bot.rules.drifter import adversaries
from bot.rules.drifter.board import tile_words
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.fight import Fight
from bot.rules.drifter.stats import COUNTERS
from bot.rules.values import title
from bot.rules.words import Reader, lexicon

ADVERSARIES = list(map(title, BOOK.adversaries))
_FIGHTER_WORDS = (
    lexicon("number", ["initiative", "actions", "discount", "steps"])
    | tile_words("tile")
    | lexicon("filler", ["tile", "to", "at"])
)


def add_adversaries(tx: Transaction, fight: Fight, text: str) -> list[str]:
    taken = [each.name for each in cast.living(tx) if each.sheet.game == fight.game and not each.unknown]
    fight, added = adversaries.add_foes(fight, text, tx, taken, TableBestiary(tx, fight.game))
    clock.save(tx, fight)
    return added


def override_names(fight: Fight) -> Mapping[str, str]:
    return {ROUND: "round"} | fight.foe_names


def override(tx: Transaction, fight: Fight, key: str, reader: Reader) -> None:
    if key == ROUND:
        fight = fight.but(round=reader.number("the round", 1, 999))
    else:
        fight = (_override_foe if key in fight.foes else _override_fighter)(fight, key, reader)
    clock.save(tx, fight)


def _override_foe(fight: Fight, key: str, reader: Reader) -> Fight:
    foe, stats = fight.foes[key], adversaries.read_stats(reader, fight.foes[key].health)
    stats["difficulty"] = foe.difficulty | stats.get("difficulty", {})
    fight = fight.with_foe(key, **stats, max_health=max(foe.max_health, stats.get("health", 0)))
    for other, kin in fight.foes.items():
        if kin.kind == foe.kind:
            fight = fight.with_foe(other, initiative=fight.foes[key].initiative)
    return fight


def _override_fighter(fight: Fight, key: str, reader: Reader) -> Fight:
    reader.hint = "A character has a tile, initiative, actions, discount and steps, and then counters."
    while reader.peek() and reader.peek() not in COUNTERS:
        kind, name, _ = reader.word(_FIGHTER_WORDS)
        if kind == "tile":
            fight = fight.with_fighter(key, tile=name)
        elif name in ("actions", "discount"):
            fight = fight.with_fighter(
                key, used=fight.fighters[key].used.but(**{name: reader.number(name, 0, 99)})
            )
        elif kind == "number":
            fight = fight.with_fighter(
                key, **{name: reader.number(name, -20 if name == "initiative" else 0, 99)}
            )
    return fight


def bearers(fight: Fight) -> Mapping[str, tuple[str, Sequence[Condition]]]:
    return {key: (foe.name, foe.conditions) for key, foe in fight.standing.items()}


def with_conditions(fight: Fight, key: str, held: Sequence[Condition]) -> Fight:
    return fight.with_foe(key, conditions=held)


def ambush(tx: Transaction, fight: Fight, name: str) -> None:
    """The turn that it interrupts goes on afterwards."""
    kind = next((foe.kind for foe in fight.standing.values() if foe.name == name), None)
    foes = {key: foe.but(acted=False) if foe.kind == kind else foe for key, foe in fight.foes.items()}
    if turn := next((each for each in fight.order if each.kind == kind), None):
        clock.save(tx, fight.but(foes=foes, started=True, acting=turn.key, begun=False))
