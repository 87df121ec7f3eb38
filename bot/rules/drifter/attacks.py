"""What an action does on the board: its targets, its damage and the Retaliation that it draws."""

from bot.rules.conditions import Applied, applying
from bot.rules.drifter.board import TILES, distance, pushed
from bot.rules.drifter.book import BOOK, Move
from bot.rules.drifter.cost import Round
from bot.rules.drifter.events import Blocked, DrifterEvent, Gained, Moved, Struck, Threatened
from bot.rules.drifter.fight import Fight, Foe, Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll, Outcome
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.values import title
from bot.rules.wording import counted

SHARED_TILES = 2


def foes_hit(fight: Fight, roll: DrifterRoll) -> list[str]:
    """The adversaries named, or everyone on the tile for an action that aims at one."""
    targets = roll.request.targets
    if roll.request.move and BOOK.moves[roll.request.move].aims == "tile":
        tile = _tile_of(fight, targets[0])
        return [key for key, foe in fight.standing.items() if foe.tile == tile]
    return [key for key in targets if key in fight.standing]


def _tile_of(fight: Fight, target: str) -> str:
    return fight.foes[target].tile if target in fight.foes else target


def most_targets(sheet: DrifterSheet, move: str) -> int:
    return {"": 0, "foes": max(sheet.grit, 1), "shared": 25, "allies": 2}.get(BOOK.moves[move].aims, 1)


def aim(fight: Fight, roll: DrifterRoll) -> DrifterRoll:
    """Add the Difficulty of whoever is targeted, and the level at which they would retaliate."""
    foes = [fight.foes[key] for key in foes_hit(fight, roll)]
    if not foes:
        return roll
    difficulty = roll.difficulty + max(foe.difficulty.get(roll.discipline, 0) for foe in foes)
    roll = roll.but(conditions=(*roll.conditions, *_against(foes, roll)))
    move = BOOK.moves.get(roll.request.move)
    answerable = any(result.retaliation for result in move.results) if move else roll.request.save
    if not answerable:
        return roll.but(difficulty=difficulty)
    strongest = max(foes, key=lambda foe: foe.level)
    return roll.but(difficulty=difficulty, threat=strongest.name, level=strongest.level)


def _against(foes: list[Foe], roll: DrifterRoll) -> list[Applied]:
    """An adversary's condition counts the other way. Of several targets, the best off decides."""
    keys = (roll.request.skill, roll.request.ability, roll.discipline)
    each = [[(f"{foe.name} {name}", -by) for name, by in applying(foe.conditions, keys)] for foe in foes]
    return min(each, key=lambda applied: sum(by for _, by in applied))


def at_stake(actor: str, roll: DrifterRoll, source: str = "") -> Hit | None:
    """What a call's stakes come to on this outcome."""
    if not roll.request.level or roll.outcome is Outcome.FORTUNE:
        return None
    return Hit(character=actor, source=source, level=roll.request.level, graze=bool(roll.outcome))


def doubts(fight: Fight, actor: str, roll: DrifterRoll) -> list[str]:
    """What looks wrong about a move or a range. The narrator rules, so nothing is forbidden."""
    request = roll.request
    found = []
    if not request.save and (not fight.turn or fight.turn.character != actor):
        found.append("This is out of turn.")
    move = BOOK.moves.get(request.move)
    tiles = {_tile_of(fight, target) for target in request.targets} & TILES.keys()
    reach = move.reach if move else None
    away = max((distance(fight.fighters[actor].tile, tile) for tile in tiles), default=0)
    if reach is not None and away > reach:
        usual = f"reaches {counted(reach, 'tile')}" if reach else "needs the same tile"
        found.append(f"The target is {counted(away, 'tile')} away, and {title(request.move)} {usual}.")
    if move and move.aims == "shared" and len(tiles) > SHARED_TILES:
        found.append(f"That covers {len(tiles)} tiles, and the rule allows {SHARED_TILES}.")
    return found


def count_action(fight: Fight, actor: str, roll: DrifterRoll) -> Fight:
    if not roll.price:
        return fight
    fight = fight.under_way(actor)
    used = fight.fighters[actor].used
    return fight.with_fighter(
        actor, used=Round(actions=used.actions + 1, discount=used.discount + roll.price.discount)
    )


def damage(sheet: DrifterSheet, roll: DrifterRoll) -> int:
    move, result = BOOK.moves[roll.request.move], roll.result
    power = move.power or roll.request.ability
    score = sheet.nerve if power == "nerve" else sheet.abilities[power]
    enhanced = sheet.enhanced[0] if sheet.enhanced and _uses_weapon(roll) else 0
    return max(result.weapon * sheet.weapon + result.ability * score + result.flat + enhanced, 0)


def _uses_weapon(roll: DrifterRoll) -> bool:
    return any(result.weapon for result in BOOK.moves[roll.request.move].results)


def wear_weapon(sheet: DrifterSheet, roll: DrifterRoll) -> DrifterSheet:
    return sheet.but(enhanced=sheet.enhanced[1:]) if sheet.enhanced and _uses_weapon(roll) else sheet


def draws_hit(roll: DrifterRoll) -> bool:
    if not roll.level:
        return False
    return roll.result.retaliation if roll.request.move else roll.outcome is not Outcome.FORTUNE


def land(
    fight: Fight, actor: str, sheet: DrifterSheet, roll: DrifterRoll
) -> tuple[Fight, list[DrifterEvent]]:
    """Deal a closing action's damage and make its moves."""
    move, result, targets = BOOK.moves[roll.request.move], roll.result, roll.request.targets
    start = fight.fighters[actor].tile
    destination = _tile_of(fight, targets[0]) if targets else ""
    happened: list[DrifterEvent] = []
    struck = foes_hit(fight, roll) if move.hostile else []
    for index, key in enumerate(struck):
        dealt = damage(sheet, roll)
        if move.aims == "shared":
            dealt = dealt // len(struck) + (index < dealt % len(struck))
        foe = fight.foes[key]
        tile = pushed(foe.tile, start) if result.pushes else foe.tile
        fight = fight.with_foe(key, health=max(foe.health - dealt, 0), tile=tile)
        falls, pushed_to = dealt >= foe.health, tile if result.pushes else ""
        happened.append(
            Struck(name=foe.name, damage=dealt, falls=falls, last=not fight.standing, pushed_to=pushed_to)
        )
    if destination in TILES and (move.charges or (result.steps and not move.hostile)):
        fight = fight.with_fighter(actor, tile=destination)
        happened += [Moved(tile=destination)] if destination != start else []
    elif result.steps:
        fight = fight.with_fighter(actor, steps=fight.fighters[actor].steps + result.steps)
        happened.append(Gained(what="steps", amounts=(result.steps,)))
    return fight, happened


def hit_drawn(actor: str, roll: DrifterRoll) -> Hit:
    """A save that reaches Temperance succeeds, so only the energy damage is left as its consequence."""
    graze = not roll.request.move and roll.outcome is Outcome.TEMPERANCE
    return Hit(character=actor, source=roll.threat, level=roll.level, graze=graze)


def spare(fight: Fight | None, sheet: DrifterSheet, hit: Hit) -> tuple[DrifterSheet, Threatened]:
    """Vanguard spares a character for nothing, and a Mirror Image is used up."""
    if fight and fight.fighters[hit.character].vanguard:
        return sheet, Threatened(hit=hit, spared_by="vanguard")
    if sheet.mirrors:
        return sheet.but(mirrors=sheet.mirrors - 1), Threatened(hit=hit, spared_by="mirror image")
    return sheet, Threatened(hit=hit)


def threaten(fight: Fight, sheet: DrifterSheet, hit: Hit) -> tuple[Fight, DrifterSheet, Threatened]:
    """Queue a hit, unless something spares the character."""
    sheet, threat = spare(fight, sheet, hit)
    return fight if threat.spared_by else fight.but(hits=(*fight.hits, hit)), sheet, threat


def react(
    fight: Fight, actor: str, sheet: DrifterSheet, roll: DrifterRoll, name: str
) -> tuple[Fight, Blocked]:
    """Last Second escapes a waiting hit; Take a Hit blocks some or all of one on the ally named."""
    index = fight.hit_on(protects(actor, roll.request), roll.request.hit)
    if index is None:
        return fight, Blocked(name=name)
    hit = fight.hits[index]
    if not roll.result.blocks or roll.outcome is Outcome.FORTUNE:
        return fight.without_hit(index), Blocked(name=name, source=hit.source)
    blocked, hits = sheet.shield + roll.result.blocks, list(fight.hits)
    hits[index] = hit.but(blocked=hit.blocked + blocked)
    return fight.but(hits=hits), Blocked(name=name, source=hit.source, health=blocked)


def protects(actor: str, request: DrifterRequest) -> str:
    return request.targets[0] if BOOK.moves[request.move].aims == "ally" else actor


def answerable(fight: Fight, actor: str, move: Move) -> list[Hit]:
    """The waiting hits that a reaction could answer, one of each kind. A block needs Health damage."""
    hits = {
        (hit.character, hit.key): hit
        for hit in fight.hits
        if (hit.character != actor) == (move.aims == "ally") and (hit.usual.health or not move.fortune.blocks)
    }
    return list(hits.values())
