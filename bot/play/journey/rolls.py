"""A Journey check from its start to what it leaves behind."""

from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.rules.journey import effects
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll, learn, oppose, prepare
from bot.rules.journey.sheet import JourneySheet
from bot.rules.journey.ticks import Track, tick_cost
from bot.rules.refusal import Refusal
from bot.store.records import Character, Intent, Roll


def sheet_of(character: Character) -> JourneySheet:
    if character.sheet.game != "journey":
        raise Refusal(f"{character.name} is not a Journey character. Change with /character switch.")
    return character.sheet


def track_of(tx: Transaction, character: str) -> Track | None:
    encounter = tx.encounter
    if encounter and encounter.state.game == "journey" and character in encounter.state.fighters:
        return encounter.state
    return None


def speed(tx: Transaction, character: Character) -> int:
    return effects.speed(sheet_of(character), character.journal.carried, tx.settings.journey)


def track_order(tx: Transaction, track: Track) -> list[str]:
    """Those who can still act: not at 0 HP, or in a social encounter 0 Ego."""
    house = tx.settings.journey
    fighters = (characters.by_id(tx, key) for key in track.fighters)
    gauge: effects.Gauge = "ego" if track.social else "hp"
    able = [each for each in fighters if effects.left(sheet_of(each), gauge, house)]
    return track.order({each.id: speed(tx, each) for each in able})


def spend_ticks(tx: Transaction, character: Character, length: str) -> int:
    track, encounter = track_of(tx, character.id), tx.encounter
    if not track or not encounter:
        return 0
    cost = tick_cost(length, speed(tx, character), tx.settings.journey)
    tx.put(
        encounter.but(state=track.with_fighter(character.id, spent=track.fighters[character.id].spent + cost))
    )
    return cost


def preview(tx: Transaction, character: Character, request: JourneyRequest) -> JourneyRoll:
    house = tx.settings.journey
    result = prepare(sheet_of(character), request, house)
    if not request.target:
        return result
    if request.target == character.id:
        raise Refusal(f"{character.name} cannot oppose themselves. Name someone else.")
    target = characters.by_id(tx, request.target)
    return oppose(result, target.name, sheet_of(target), house)


def start(tx: Transaction, character: Character, request: JourneyRequest, intent: Intent) -> JourneyRoll:
    if not intent.call:
        if request.composite:
            raise Refusal("An extended task is the narrator's to set, with /ask.")
        # Whoever types a TN knows it, so here “secret tn 4” can only mean a secret roll.
        if request.secret_tn:
            request = request.but(
                secret_tn=False, secrecy="blind" if request.secrecy == "blind" else "secret"
            )
        if request.take and not tx.settings.journey["taking_allowed"]:
            tx.require_narrator(f"allow taking the {request.take}, by this table's rules")
        spend_ticks(tx, character, request.length)
    result = preview(tx, character, request)
    if result.harms and request.hides:
        raise Refusal("An attack shows on the table, so it cannot be hidden.")
    return result.thrown(tx).but(doubts=_doubts(tx, character, result, called=bool(intent.call)))


def _doubts(tx: Transaction, character: Character, result: JourneyRoll, called: bool) -> list[str]:
    """The narrator rules, so what looks wrong is pointed out and allowed."""
    sheet, track = sheet_of(character), track_of(tx, character.id)
    found = [f"{character.name}: {state}." for state in effects.states(sheet, tx.settings.journey)]
    if track and not called and track_order(tx, track)[:1] != [character.id]:
        found.append("This is out of turn.")
    if result.harms == "hp" and not effects.damage_pool(sheet, result.request.skill).sides:
        found.append("With no weapon this deals no damage. Add one with /character set weapon d6.")
    return found


def settle(tx: Transaction, roll: Roll, result: JourneyRoll) -> tuple[list[str], int]:
    """What closing the roll did, and any damage that still needs its target's consent."""
    said, house = [], tx.settings.journey
    character = characters.by_id(tx, roll.character)
    if roll.call or roll.encounter:
        sheet, earned = learn(sheet_of(character), result, house)
        character = characters.with_sheet(tx, character, sheet)
        said += [f"{result.name} earns {earned} XP."] if earned else []
    target = tx.get(Character, result.request.target)
    if not (result.harms and result.success and result.opposition and target and not target.deleted):
        return said, 0
    damage = result.total - result.opposition.total
    if result.harms == "hp":
        pool, armor = effects.damage_pool(sheet_of(character), result.request.skill), sheet_of(target).armor
        faces = pool.throw(tx)
        damage = max(sum(faces) + pool.modifier - armor, 0)
        said.append(f"Damage: {pool.shown(faces)}{f' − armor {armor}' if armor else ''} = {damage}.")
    if not damage:
        return said, 0
    if roll.call or (roll.encounter and track_of(tx, target.id)) or characters.controls(tx, target):
        return [*said, harm(tx, target, result, damage)], 0
    who = f"{target.name}'s player or the narrator" if target.owner else "the narrator"
    return [*said, f"{damage} damage waits for {who} to accept."], damage


def harm(tx: Transaction, target: Character, result: JourneyRoll, damage: int) -> str:
    house, before = tx.settings.journey, sheet_of(target)
    after = effects.take_hit(before, "ego" if result.harms == "ego" else "hp", damage, house)
    characters.with_sheet(tx, target, after)
    scar = " and a Wound" if after.wounds > before.wounds else ""
    scar = " and a Disgrace" if after.disgrace > before.disgrace else scar
    fate = "".join(f"; {state}" for state in effects.states(after, house))
    return f"{target.name} takes {damage} {'Ego' if result.harms == 'ego' else 'HP'} damage{scar}{fate}."
