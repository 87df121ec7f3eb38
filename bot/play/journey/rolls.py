"""A Journey check from its start to what it leaves behind."""

from collections.abc import Sequence
from typing import Any

from bot.play.audience import Audience
from bot.play.characters import cast, sheets
from bot.play.journey import track
from bot.play.journey.sheets import sheet_of
from bot.play.rolls import calls
from bot.play.transaction import Transaction
from bot.rules.journey import effects
from bot.rules.journey.advance import feature_words
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.events import DamageDealt, DamageOwed, Harmed, XpEarned
from bot.rules.journey.request import WORDS, JourneyRequest
from bot.rules.journey.roll import JourneyRoll, learn, modified, oppose, prepare
from bot.rules.journey.sheet import JourneySheet
from bot.rules.refusal import Refusal
from bot.rules.words import Lexicon
from bot.store.events import AnyEvent
from bot.store.records import Call, Character, Intent, Roll
from bot.views.journey import Odds

EXAMPLES = ["strength", "perception, tn 3", "melee vs 5"]


def result_of(roll: Roll) -> JourneyRoll:
    if not isinstance(roll.result, JourneyRoll):
        raise Refusal("That is for Journey rolls only.")
    return roll.result


def vocabulary(sheet: JourneySheet, house: JourneyHouse) -> list[Lexicon]:
    return [WORDS, *feature_words(sheet, house)]


def other_targets(_: Transaction) -> Lexicon:
    return {}


def attack(tx: Transaction, character: Character, skill: str, target: str) -> JourneyRequest:
    attribute = sheet_of(character).attribute_for(skill, tx.settings.journey)
    return JourneyRequest(skill=skill, attribute=attribute, target=target)


def _preview(tx: Transaction, character: Character, request: JourneyRequest) -> JourneyRoll:
    house = tx.settings.journey
    result = modified(
        prepare(sheet_of(character), request, house),
        character.journal.modifiers(request.skill, request.attribute),
    )
    if not request.target:
        return result
    if request.target == character.id:
        raise Refusal(f"{character.name} cannot oppose themselves. Name someone else.")
    target = cast.by_id(tx, request.target)
    return oppose(result, target.name, sheet_of(target), house, target.journal.modifiers)


def odds(tx: Transaction, character: Character, request: JourneyRequest, audience: Audience) -> Odds:
    """A narrator-run opponent's dice are the narrator's until they are thrown."""
    result, target = _preview(tx, character, request), tx.get(Character, request.target)
    partial = bool(target and not target.owner and not audience.narrator)
    return Odds(character.name, result.but(opposition=None) if partial else result, partial=partial)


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
    result = _preview(tx, character, request)
    if result.harms and request.hides:
        raise Refusal("An attack shows on the table, so it cannot be hidden.")
    if request.target and not request.hides:
        calls.introduce(tx, cast.by_id(tx, request.target))
    doubts = _doubts(tx, character, result, called=bool(intent.call))
    if not intent.call:
        track.spend_ticks(tx, character, request.length)
    return result.thrown(tx).but(doubts=doubts)


def _doubts(tx: Transaction, character: Character, result: JourneyRoll, *, called: bool) -> list[str]:
    """The narrator rules, so what looks wrong is pointed out and allowed."""
    sheet, running = sheet_of(character), track.track_of(tx, character.id)
    found = [f"{character.name}: {state}." for state in effects.states(sheet, tx.settings.journey)]
    if running and not called and track.actor(tx, running) != character.id:
        found.append("This is out of turn.")
    if result.harms == "hp" and not effects.damage_pool(sheet, result.request.skill).sides:
        adding = "Add one with /character set weapon d6" if cast.may_edit(tx) else "The narrator can add one"
        found.append(f"With no weapon this deals no damage. {adding}.")
    return found


def summary(result: JourneyRoll) -> dict[str, Any]:
    return {
        "total": result.total,
        "outcome": "" if result.success is None else "Success" if result.success else "Failure",
        "breakthrough": result.breakthrough,
        "against": result.opposition.total if result.opposition else None,
        "tn": result.request.tn,
    }


def settle(tx: Transaction, roll: Roll) -> list[AnyEvent]:
    result, character = result_of(roll), cast.by_id(tx, roll.character)
    happened: list[AnyEvent] = []
    if roll.call or roll.encounter:
        sheet, earned = learn(sheet_of(character), result, tx.settings.journey)
        character = sheets.save(tx, character, sheet)
        happened += [XpEarned(feature=result.name, xp=earned)] if earned else []
    target = tx.get(Character, result.request.target)
    if not (result.harms and result.success and result.opposition and target and not target.deleted):
        return happened
    dealt = DamageDealt(damage=result.total - result.opposition.total)
    if result.harms == "hp":
        pool, armor = effects.damage_pool(sheet_of(character), result.request.skill), sheet_of(target).armor
        faces = pool.throw(tx)
        dealt = DamageDealt(
            pool=pool, faces=faces, armor=armor, damage=max(sum(faces) + pool.modifier - armor, 0)
        )
    happened.append(dealt)
    if not dealt.damage:
        return happened
    if roll.call or (roll.encounter and track.track_of(tx, target.id)) or cast.controls(tx, target):
        return [*happened, _harm(tx, target, result, dealt.damage)]
    tx.put(roll.but(owed=dealt.damage))
    return [
        *happened,
        DamageOwed(name=target.name if target.owner else "", damage=dealt.damage, roll=roll.id),
    ]


def foreseen(happened: Sequence[AnyEvent]) -> list[AnyEvent]:
    """Damage dice are not thrown until the roll closes, and what they do depends on the target's sheet."""
    return [
        DamageDealt(pool=each.pool, damage=0) if isinstance(each, DamageDealt) and each.pool else each
        for each in happened
        if isinstance(each, XpEarned | DamageDealt)
    ]


def _harm(tx: Transaction, target: Character, result: JourneyRoll, damage: int) -> Harmed:
    house, before, ego = tx.settings.journey, sheet_of(target), result.harms == "ego"
    after = effects.take_hit(before, "ego" if ego else "hp", damage, house)
    sheets.save(tx, target, after)
    scarred = (after.wounds, after.disgrace) != (before.wounds, before.disgrace)
    states = tuple(effects.states(after, house))
    return Harmed(
        name=target.name,
        gauge="ego" if ego else "hp",
        damage=damage,
        scarred=scarred,
        states=states,
        down=not effects.left(after, "ego" if ego else "hp", house),
    )


def accept_damage(tx: Transaction, roll: Roll) -> Roll:
    if not roll.owed:
        raise Refusal("That damage was already applied.")
    target = cast.chosen(tx, result_of(roll).request.target)
    harmed = _harm(tx, target, result_of(roll), roll.owed)
    tx.record(harmed, target)
    return tx.put(roll.but(owed=0, aftermath=(*roll.aftermath[:-1], harmed)))


def stake(tx: Transaction, roll: Roll) -> list[AnyEvent]:
    result, character = result_of(roll), cast.by_id(tx, roll.character)
    if result.success or not (pool := result.request.damage):
        return []
    faces, armor = pool.throw(tx), sheet_of(character).armor
    damage = max(sum(faces) + pool.modifier - armor, 0)
    dealt = DamageDealt(pool=pool, faces=faces, armor=armor, damage=damage)
    return [dealt, _harm(tx, character, result.but(harms="hp"), damage)]


def called(tx: Transaction, request: JourneyRequest) -> JourneyRequest:
    if request.composite and request.hides:
        raise Refusal("An extended task shows its progress, so it cannot be hidden.")
    if request.target:
        calls.introduce(tx, cast.by_id(tx, request.target))
    # `tn 9 secret` may mean either the roll or the TN, so both are kept back.
    return request.but(secret_tn=True) if request.secrecy != "open" and request.tn is not None else request


def subject(request: JourneyRequest, house: JourneyHouse) -> str:
    return house.label(request.feature)


def can_answer(*_: object) -> bool:
    """Anyone can roll a skill untrained."""
    return True


def _request_of(call: Call) -> JourneyRequest:
    assert isinstance(call.request, JourneyRequest)
    return call.request


def answer(tx: Transaction, call: Call, character: Character, _: str) -> JourneyRequest:
    """Each rolls a skill with the attribute that they hold it under, unless the call names one."""
    request = _request_of(call)
    sheet, house = sheet_of(character), tx.settings.journey
    if request.usual_attribute and (request.skill in sheet.skills or request.skill in house.skills):
        return request.but(attribute=sheet.attribute_for(request.skill, house))
    return request


def progress(call: Call, made: Sequence[Roll]) -> tuple[int, int] | None:
    goal = _request_of(call).composite
    return (sum(each.total for each in map(result_of, made) if each.success), goal) if goal else None
