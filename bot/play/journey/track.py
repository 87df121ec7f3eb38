"""A Journey encounter: the tick track, its turns, and the narrator's hand on it."""

from collections.abc import Mapping, Sequence

from bot.play.audience import Audience
from bot.play.characters import cast, conditions, keeping, sheets
from bot.play.characters.showing import person
from bot.play.journey.sheets import sheet_of
from bot.play.rolls import settling
from bot.play.scenes import clock, encounters
from bot.play.scenes.bestiary import TableBestiary
from bot.play.transaction import Transaction
from bot.rules.conditions import Condition
from bot.rules.journey import effects
from bot.rules.journey.book import ATTRIBUTE_NAMES, BOOK
from bot.rules.journey.events import TookTime
from bot.rules.journey.request import ATTACK_SKILLS
from bot.rules.journey.stats import create, edit
from bot.rules.journey.ticks import Place, Track, starting_tick, tick_cost
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.roster import numbered_among, read_group, unknown
from bot.rules.things import stem
from bot.rules.words import Reader
from bot.store.events import InitiativeRolled
from bot.store.records import Character
from bot.views.journey import AttackOption, PlaceView, TrackDetail

HINT = "Name a character, or type adversaries: “2 Bandit, str d6, melee d6, weapon d6”."
MOST_ATTACKS = 50
_STATS = [*ATTRIBUTE_NAMES, *BOOK.skills, *BOOK.traits, "weapon", "armor", "potential"]


def track_of(tx: Transaction, character: str) -> Track | None:
    encounter = tx.encounter
    if encounter and isinstance(encounter.state, Track) and character in encounter.state.fighters:
        return encounter.state
    return None


def _speed(tx: Transaction, character: Character) -> int:
    return effects.speed(sheet_of(character), character.journal.carried, tx.settings.journey)


def _speeds(tx: Transaction, track: Track) -> dict[str, int]:
    """Of those who can still act: not at 0 HP, or in a social encounter 0 Ego."""
    gauge: effects.Gauge = "ego" if track.social else "hp"
    if (key := (_speeds, gauge, *track.fighters)) not in tx.memo:
        house, fighters = tx.settings.journey, (cast.by_id(tx, each) for each in track.fighters)
        tx.memo[key] = {
            each.id: _speed(tx, each) for each in fighters if effects.left(sheet_of(each), gauge, house)
        }
    speeds: dict[str, int] = tx.memo[key]
    return speeds


def new_state(*, social: bool) -> Track:
    return Track(social=social, started=False, acting="")


def keep_time(tx: Transaction, track: Track) -> Track:
    return track.moved_on(_speeds(tx, track))


def actor(tx: Transaction, track: Track) -> str:
    return next(iter(track.order(_speeds(tx, track))), "")


def _placed(tx: Transaction, track: Track, character: Character) -> Track:
    sheet = sheet_of(character)
    pool = sheet.pool("initiative", sheet.attribute_for("initiative", tx.settings.journey))
    faces = pool.throw(tx)
    tick = starting_tick(sum(faces) + pool.modifier)
    if track.started and track.now is not None:
        tick = max(tick, track.now)
    dice = tuple(zip(pool.sides, faces, strict=True))
    shown = InitiativeRolled(name=character.name, dice=dice, modifier=pool.modifier, tick=tick)
    tx.record(shown if character.owner else shown.but(seen="not at all"), character)
    return track.but(fighters=track.fighters | {character.id: Place(tick=tick)})


def join(tx: Transaction, track: Track, character: Character) -> None:
    clock.save(tx, _placed(tx, keep_time(tx, track), character))


def add_adversaries(tx: Transaction, track: Track, text: str) -> list[str]:
    """They are narrator-run characters who last until the encounter ends."""
    added: list[str] = []
    track, everyone = keep_time(tx, track), cast.living(tx)
    groups: list[tuple[int, Profile]] = []
    for group in text.split(";"):
        count, name, stats = read_group(group, _STATS, HINT, tx)
        encounters.check_room(tx, count + sum(each for each, _ in groups))
        groups.append((count, _profile(tx, everyone, name, stats)))
    kinds = [(count, profile.name) for count, profile in groups]
    for count, profile in groups:
        names = numbered_among(profile.name, count, kinds, [*added, *(each.name for each in everyone)])
        for character in keeping.add_extras(tx, [profile.but(name=each) for each in names]):
            track = _placed(tx, track, character)
        added += names
    clock.save(tx, track)
    return added


def _profile(tx: Transaction, everyone: list[Character], name: str, stats: str) -> Profile:
    bestiary = TableBestiary(tx, "journey")
    if saved := bestiary.find(name):
        sheet = edit(create(saved[1], tx.settings.journey), stats, tx.settings.journey)
        return Profile(name=saved[0], sheet=sheets.checked(tx.settings, sheet))
    if stats.strip():
        profile = Profile(name=name, sheet=keeping.typed_sheet(tx.settings, "journey", stats))
        bestiary.remember(name, stats)
        return profile
    for model in everyone:
        if not model.owner and model.sheet.game == "journey" and stem(name) == stem(model.name):
            fresh = sheet_of(model).but(hp_lost=0, ego_lost=0, luck_spent=0, wounds=0, disgrace=0)
            return Profile(name=model.name, sheet=fresh, journal=model.journal.but(conditions=()))
    raise Refusal(f"{unknown(name, bestiary.names())}, and no Journey character is called that. {HINT}")


def override_names(_: Track) -> Mapping[str, str]:
    return {}


def override(tx: Transaction, track: Track, key: str, reader: Reader) -> None:
    """As for a Drifter adversary, a signed number is a change. The turn goes to whoever is then lowest."""
    if reader.take("tick"):
        start = track.fighters[key].tick if reader.at_signed() else 0
        track = track.with_fighter(key, tick=start + reader.number("the tick", -999, 9999), spent=0)
        earliest = min(track.fighters[key].tick, track.fighters[key].tick if track.now is None else track.now)
        under_way = track.acting in track.fighters and track.fighters[track.acting or ""].spent
        clock.save(tx, track.but(now=earliest, acting=track.acting if under_way else ""))


def spend_ticks(tx: Transaction, character: Character, length: str) -> int:
    if not (track := track_of(tx, character.id)):
        return 0
    cost = tick_cost(length, _speed(tx, character), tx.settings.journey)
    spent = track.fighters[character.id].spent + cost
    clock.save(tx, track.with_fighter(character.id, spent=spent).but(started=True))
    return cost


def take_time(tx: Transaction, character: Character, length: str) -> None:
    clock.announce(
        tx, TookTime(name=character.name, length=length, ticks=spend_ticks(tx, character, length)), character
    )


def end_turn(tx: Transaction, track: Track) -> None:
    """Passing takes an instant."""
    key = actor(tx, track)
    settling.close_each(tx, [key] if key else track.fighters)
    if key and not track.fighters[key].spent:
        spend_ticks(tx, cast.by_id(tx, key), "instant")
    conditions.tick(tx, [key] if key else [])
    clock.save(tx, clock.current(tx).state.but(started=True, acting=""))


def won(tx: Transaction, track: Track) -> bool:
    able = _speeds(tx, track)
    opponents = [key for key in track.fighters if not cast.by_id(tx, key).owner]
    return bool(opponents or clock.current(tx).gone) and able.keys().isdisjoint(opponents)


def _attacks(track: Track, acting: Character, others: list[Character]) -> list[AttackOption]:
    """The other side first: narrator-run characters for a player, and players for the narrator."""
    sheet = sheet_of(acting)
    if track.social:
        skills = [key for key, skill in sheet.skills.items() if skill.attribute == "charisma"][:3] or [
            "diplomacy"
        ]
    else:
        skills = [key for key in ATTACK_SKILLS if key == "melee" or key in sheet.skills]
    targets = [each for each in others if bool(each.owner) != bool(acting.owner)] or others
    names = cast.distinct_names(sorted(others, key=lambda each: each.id))
    return [
        AttackOption(skill, each.id, names[each.id])
        for each in targets[: MOST_ATTACKS // len(skills)]
        for skill in skills
    ]


def tracker_detail(tx: Transaction, track: Track, audience: Audience) -> TrackDetail:
    speeds = _speeds(tx, track)
    able = [cast.by_id(tx, key) for key in track.order(speeds)]
    places = [
        PlaceView(person(tx, each, audience), track.fighters[each.id].tick, track.fighters[each.id].spent)
        for each in able
    ]
    places += [
        PlaceView(person(tx, cast.by_id(tx, key), audience), None, 0)
        for key in track.fighters
        if key not in speeds
    ]
    if not able:
        return TrackDetail(places, (), {})
    ticks = {length: tick_cost(length, speeds[able[0].id], tx.settings.journey) for length in BOOK.lengths}
    return TrackDetail(places, _attacks(track, able[0], able[1:]), ticks)


def victims(_: Track) -> list[str]:
    """In an encounter, damage lands as its roll closes."""
    return []


def bearers(_: Track) -> Mapping[str, tuple[str, Sequence[Condition]]]:
    """Journey's adversaries are all characters."""
    return {}


def with_conditions(track: Track, *_: object) -> Track:
    return track


def ambush(tx: Transaction, track: Track, name: str) -> None:
    key = next(key for key in track.fighters if cast.by_id(tx, key).name == name)
    now = track.fighters[actor(tx, track) or key].tick
    clock.save(tx, track.with_fighter(key, tick=now).but(started=True, acting=key))
