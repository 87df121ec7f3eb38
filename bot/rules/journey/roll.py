"""A Journey check: the pool, its opposition, luck, and the XP that it earns."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.rules.conditions import Applied
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.ladder import Pool
from bot.rules.journey.request import ATTACK_SKILLS, JourneyRequest
from bot.rules.journey.sheet import MOST_SKILLS, JourneySheet
from bot.rules.values import Dice, Value
from bot.rules.wording import signed


class Opposition(Value):
    label: str = ""
    pool: Pool
    faces: tuple[int, ...] = ()
    luck: tuple[tuple[int, int], ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + self.pool.modifier + sum(face for _, face in self.luck)


class JourneyRoll(Value):
    """Holds every number that went into it, so that no later change to a sheet or house rule alters it."""

    game: Literal["journey"] = "journey"
    request: JourneyRequest
    name: str
    # Each feature in the pool, as the sheet had it.
    parts: tuple[str, ...]
    pool: Pool
    faces: tuple[int, ...] = ()
    # The sides and face of each die that luck added.
    luck: tuple[tuple[int, int], ...] = ()
    rerolls: int = 0
    opposition: Opposition | None = None
    harms: Literal["", "hp", "ego"] = ""
    # What looked wrong about making it.
    doubts: tuple[str, ...] = ()

    @property
    def changeable(self) -> bool:
        return not self.request.take

    @property
    def natural(self) -> int:
        if self.request.take:
            return self.pool.minimum if self.request.take == "minimum" else self.pool.average
        return sum(self.faces) + self.pool.modifier

    @property
    def total(self) -> int:
        return self.natural + sum(face for _, face in self.luck)

    @property
    def needs(self) -> int | None:
        """The lowest total that succeeds. The defender wins a tie."""
        return self.opposition.total + 1 if self.opposition else self.request.tn

    @property
    def success(self) -> bool | None:
        needs = self.needs
        return None if needs is None else self.total >= needs

    @property
    def breakthrough(self) -> bool:
        return bool(self.faces) and self.faces == self.pool.sides

    def chance(self) -> float | None:
        """Of success, before any die is thrown."""
        pool = Pool(modifier=self.natural) if self.request.take else self.pool
        if self.opposition:
            return pool.chance_against(self.opposition.pool)
        return None if self.request.tn is None else pool.chance(self.request.tn)

    def thrown(self, dice: Dice) -> JourneyRoll:
        faces = () if self.request.take else self.pool.throw(dice)
        opposition = self.opposition and self.opposition.but(faces=self.opposition.pool.throw(dice))
        return self.but(faces=faces, opposition=opposition)

    def rerolled(self, dice: Dice) -> JourneyRoll:
        return self.but(faces=self.pool.throw(dice), rerolls=self.rerolls + 1)

    def lucky(self, points: int, sides: int, dice: Dice) -> JourneyRoll:
        return self.but(luck=(*self.luck, *((sides, dice.randint(1, sides)) for _ in range(points))))


def prepare(sheet: JourneySheet, request: JourneyRequest, house: JourneyHouse) -> JourneyRoll:
    """The check as it stands before anything is thrown."""
    keys = [key for key in (request.skill, request.attribute) if key]
    pools = {key: sheet.pool(key) for key in keys}
    pool = sheet.pool(*keys)
    return JourneyRoll(
        request=request,
        name=house.label(request.feature),
        parts=tuple(
            f"{house.label(key)} {each if each.sides or each.modifier else 'untrained'}"
            for key, each in pools.items()
        ),
        pool=pool.but(modifier=pool.modifier + request.modifier) if request.modifier else pool,
        opposition=Opposition(pool=request.versus) if request.versus else None,
    )


def modified(roll: JourneyRoll, applied: Sequence[Applied]) -> JourneyRoll:
    if not applied:
        return roll
    return roll.but(pool=_plus(roll.pool, applied), parts=(*roll.parts, *_named(applied)))


def _plus(pool: Pool, applied: Sequence[Applied]) -> Pool:
    return pool.but(modifier=pool.modifier + sum(amount for _, amount in applied))


def _named(applied: Sequence[Applied]) -> list[str]:
    return [f"{name} {signed(amount)}" for name, amount in applied]


def oppose(
    roll: JourneyRoll,
    name: str,
    defender: JourneySheet,
    house: JourneyHouse,
    modifiers: Callable[[str, str], Sequence[Applied]] = lambda *_: (),
) -> JourneyRoll:
    """An attack meets a defence and harms HP. Anything else meets its like, and harms Ego if it is social."""
    request = roll.request
    skill, attribute = request.skill, request.attribute
    harms = "hp" if skill in ATTACK_SKILLS else "ego" if attribute == "charisma" else ""
    if request.defence in BOOK.attributes:
        skill, attribute = "", request.defence
    elif harms == "hp" or request.defence:
        defences = {key: defender.pool(key, defender.attribute_for(key, house)) for key in BOOK.defences}
        skill = request.defence or max(
            defences, key=lambda key: defences[key].minimum + defences[key].maximum
        )
        attribute = defender.attribute_for(skill, house)
    applied = modifiers(skill, attribute)
    label = ", ".join([f"{name}'s {house.label(skill or attribute)}", *_named(applied)])
    pool = _plus(defender.pool(skill, attribute), applied)
    return roll.but(opposition=Opposition(label=label, pool=pool), harms=harms)


def xp_earned(roll: JourneyRoll, race: str) -> int:
    if roll.breakthrough:
        return 3 if race == "human" else 2
    return int(bool(roll.faces) and roll.natural > roll.pool.average)


def learn(sheet: JourneySheet, roll: JourneyRoll, house: JourneyHouse) -> tuple[JourneySheet, int]:
    """XP earned by use goes to the feature named, if the sheet has it or has room for it."""
    key, earned = roll.request.feature, xp_earned(roll, sheet.race)
    held = key in BOOK.attributes or key in BOOK.traits or key in sheet.skills
    if not earned or not (held or len(sheet.skills) < MOST_SKILLS):
        return sheet, 0
    attribute = house.skills.get(key, roll.request.attribute)
    return sheet.with_feature(key, attribute, xp=min(sheet.feature(key).xp + earned, 99_999)), earned
