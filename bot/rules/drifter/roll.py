"""The d20 roll: its total, its outcome, and what a boost would buy."""

from enum import IntEnum
from typing import Literal

from bot.rules.conditions import Applied
from bot.rules.drifter.book import BOOK, DrifterHouse, Result
from bot.rules.drifter.cost import Price, Round, components_needed, price
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.values import Dice, Value, title
from bot.rules.wording import counted

JUDGMENT_UP_TO = 8
STAY_CONSCIOUS_SKILLS = ("fortitude", "resolve")


class Outcome(IntEnum):
    JUDGMENT = 0
    TEMPERANCE = 1
    FORTUNE = 2

    @property
    def label(self) -> str:
        return self._name_.title()


class Boost(Value):
    """Energy spent at one rate, by the roller or by the ally named."""

    energy: int
    rate: int
    ally: str = ""


class DrifterRoll(Value):
    """Holds every number that went into it, so that no later change to a sheet or house rule alters it."""

    game: Literal["drifter"] = "drifter"
    request: DrifterRequest
    price: Price | None = None
    discipline: str = ""
    rating: int = 0
    armor: int = 0
    difficulty: int = 0
    shield: int = 0
    # Every d20 thrown; the last one counts. An action that needs no roll has none.
    dice: tuple[int, ...] = ()
    boosts: tuple[Boost, ...] = ()
    healing: int = 0
    lowered: bool = False
    stay_conscious: bool = False
    # The adversary that may hit back, and how hard.
    threat: str = ""
    level: int = 0
    # What looked wrong about the turn or the range.
    doubts: tuple[str, ...] = ()
    # Whom an ordinary check was aimed at.
    aimed_at: tuple[str, ...] = ()
    # How far over the maximum energy was before paying, for a refund to reach again.
    excess: int = 0
    # The item that it used up.
    used: str = ""
    # What conditions and talents add.
    conditions: tuple[Applied, ...] = ()

    @property
    def name(self) -> str:
        return self.request.name

    @property
    def changeable(self) -> bool:
        return bool(self.dice)

    @property
    def bonus(self) -> int:
        """Everything that is added to the die."""
        added = self.request.modifier + self.shield + self.healing
        for _, amount in self.conditions:
            added += amount
        for boost in self.boosts:
            added += boost.energy * boost.rate
        return added + self.price.bonus if self.price else added

    @property
    def total(self) -> int:
        return self.dice[-1] + self.bonus

    @property
    def threshold(self) -> int:
        return max(self.rating + self.armor + self.difficulty, JUDGMENT_UP_TO + 1)

    @property
    def judged(self) -> tuple[int, int, Outcome]:
        """The total, the threshold and the outcome, for less than it takes to ask for each."""
        total, threshold = self.total, self.threshold
        outcome = outcome_of(total, threshold)
        if len(self.dice) > 1:
            outcome = max(outcome, Outcome.TEMPERANCE)
        return total, threshold, Outcome(max(outcome - 1, 0)) if self.lowered else outcome

    @property
    def outcome(self) -> Outcome:
        return self.judged[2]

    @property
    def result(self) -> Result:
        """What the named action does on this outcome."""
        results = BOOK.moves[self.request.move].results if self.request.move else (Result(),)
        if len(results) > 1:
            return results[self.outcome]
        return Result() if self.dice and self.outcome is Outcome.JUDGMENT else results[0]

    @property
    def earns_point(self) -> bool:
        return bool(self.dice) and (self.lowered or self.dice[-1] in (1, 20))

    def boosted(self, energy: int, rate: int, ally: str = "") -> DrifterRoll:
        same = [boost for boost in self.boosts if (boost.rate, boost.ally) == (rate, ally)]
        others = [boost for boost in self.boosts if boost not in same]
        energy += sum(boost.energy for boost in same)
        return self.but(boosts=(*others, Boost(energy=energy, rate=rate, ally=ally)))

    def cheapest_boosts(self, rate: int) -> dict[Outcome, int]:
        """The least energy that reaches each better outcome."""
        total, threshold, now = self.judged
        cheapest = {}
        for needed in (JUDGMENT_UP_TO + 1, threshold):
            energy = -((total - needed) // rate)
            reached = outcome_of(total + energy * rate, threshold)
            if energy > 0 and reached > now:
                cheapest[reached] = energy
        return cheapest

    def chances(self, added: int = 0) -> list[float]:
        """The chance of Judgment, Temperance and Fortune before the die is thrown."""
        bonus, threshold = self.bonus + added, self.threshold
        outcomes = [outcome_of(face + bonus, threshold) for face in range(1, 21)]
        return [outcomes.count(outcome) / 20 for outcome in Outcome]

    def thrown(self, dice: Dice) -> DrifterRoll:
        return self.unchecked(dice=(*self.dice, dice.randint(1, 20)))


def outcome_of(total: int, threshold: int) -> Outcome:
    if total <= JUDGMENT_UP_TO:
        return Outcome.JUDGMENT
    return Outcome.FORTUNE if total >= threshold else Outcome.TEMPERANCE


def needs_die(request: DrifterRequest) -> bool:
    return not request.move or BOOK.moves[request.move].rolled or (request.hindered and bool(request.skill))


def price_of(sheet: DrifterSheet, request: DrifterRequest, used: Round, house: DrifterHouse) -> Price | None:
    """None for a save, a reaction or a class feature."""
    return (
        None if request.save else price(sheet, request.skill, request.ability, request.cost or 0, used, house)
    )


def prepare(sheet: DrifterSheet, request: DrifterRequest, used: Round, house: DrifterHouse) -> DrifterRoll:
    """The roll as it stands before anything is paid or thrown."""
    cost = price_of(sheet, request, used, house)
    if not request.skill:
        return DrifterRoll(request=request, price=cost, excess=max(sheet.energy - sheet.max_energy, 0))
    skill = house.skill(request.skill)
    return DrifterRoll(
        request=request,
        price=cost,
        discipline=skill.discipline,
        rating=sheet.rating(skill.discipline),
        armor=BOOK.armor[sheet.armor].threshold if skill.discipline == "exploration" else 0,
        difficulty=request.difficulty,
        shield=sheet.shield if skill.shielded else 0,
        excess=max(sheet.energy - sheet.max_energy, 0),
        stay_conscious=sheet.owes_save and request.save and request.skill in STAY_CONSCIOUS_SKILLS,
    )


def check_move(sheet: DrifterSheet, key: str) -> None:
    move = BOOK.moves[key]
    if move.only and move.only != sheet.calling:
        raise Refusal(f"Only a {title(move.only)} has {title(key)}. See /rules {sheet.calling} for yours.")
    if move.dash and not sheet.dashes:
        raise Refusal("No dashes are left. They refill with a new scene or encounter.")
    needed = components_needed(sheet, key)
    if needed > sheet.components:
        raise Refusal(
            f"{title(key)} needs {counted(needed, 'component')}, and the sheet has {sheet.components}. "
            "Add what you find with /adjust components +1."
        )


def boost_rate(sheet: DrifterSheet, roll: DrifterRoll, house: DrifterHouse) -> int:
    """What each point of this character's energy adds to the roll: 0 if they cannot boost it."""
    score = sheet.boost_score(roll.request.ability)
    return score if score >= house["least_boost_score"] else 0


def can_help(sheet: DrifterSheet, roll: DrifterRoll) -> bool:
    return BOOK.disciplines[roll.discipline].ally == sheet.calling and not sheet.unconscious


def has_free_reroll(sheet: DrifterSheet, roll: DrifterRoll, house: DrifterHouse) -> bool:
    return roll.request.skill in sheet.specializations and sheet.rerolls_used < house["free_rerolls"]
