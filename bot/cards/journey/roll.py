"""The words and buttons for a Journey check."""

from bot.cards import presses as shared
from bot.cards import roll
from bot.cards.card import Button, Card, Colour, Style
from bot.cards.games import RollButtons
from bot.cards.journey import presses
from bot.cards.text import escape
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.roll import JourneyRoll
from bot.rules.wording import number, signed
from bot.views.journey import RollDetail
from bot.views.rolls import CallView, RollView


def arithmetic(detail: RollDetail) -> list[str]:
    result = detail.result
    if take := result.request.take:
        return [f"Takes the {take} of {result.pool}", *_opposition(result)]
    return [
        f"{result.pool.shown(result.faces)}{_luck(result.luck)}{', rerolled' if result.rerolls else ''}",
        *_opposition(result),
    ]


def _luck(dice: tuple[tuple[int, int], ...]) -> str:
    return "".join(f" + luck d{sides} ({face})" for sides, face in dice)


def _opposition(result: JourneyRoll) -> list[str]:
    other = result.opposition
    if other is None:
        return []
    thrown = f"{other.pool.shown(other.faces)}{_luck(other.luck)} = " if other.faces or other.luck else ""
    tie = " The defender wins a tie." if other.total == result.total else ""
    return [f"Against {f'{escape(other.label)}: ' if other.label else ''}{thrown}{number(other.total)}.{tie}"]


def _sources(result: JourneyRoll) -> str:
    situational = [f"{signed(result.request.modifier)} situational"] if result.request.modifier else []
    return escape(", ".join([*result.parts, *situational]))


def roll_lines(_: RollView[RollDetail], detail: RollDetail) -> tuple[list[str], list[str], list[str]]:
    request = detail.result.request
    against = (
        [f"Against TN {request.tn}."]
        if request.tn is not None
        else ["Against a secret TN."] * request.secret_tn
    )
    return against, [_sources(detail.result)], []


def colour(detail: RollDetail) -> Colour:
    success = detail.result.success
    return Colour.PLAIN if success is None else Colour.GOOD if success else Colour.BAD


def roll_buttons(view: RollView[RollDetail], detail: RollDetail, home: shared.Home) -> RollButtons:
    on, house, urgent = (view.id, view.revision, home), detail.house, []
    boosts = [Button(f"Boost 1 → +d{house['luck_die']}", shared.BoostOne(*on), Style.PRIMARY)] * detail.lucky
    boosts += [Button(f"Reroll for {house['luck_reroll']}", shared.Reroll(*on))] * detail.rerollable
    if detail.defender:
        urgent.append(Button(f"{detail.defender}: defend with 1 luck", presses.Defend(*on), whose=True))
    for key, damage in detail.owed.items():
        press = presses.AcceptDamage(*on) if key == view.id else presses.AcceptDamage(key, "", shared.LATER)
        urgent.append(Button(f"Accept {damage} damage", press, Style.DANGER))
    return RollButtons(boosts, urgent=urgent)


def boost_choice(view: RollView[RollDetail], amount: int) -> Card | None:
    detail, on = view.detail, roll.on_own_card(view)
    if detail is None or not detail.luck >= amount == detail.house["luck_reroll"]:
        return None
    both = [
        Button(f"Add {amount}d{detail.house['luck_die']}", presses.AddDice(*on), Style.PRIMARY),
        Button("Reroll", shared.Reroll(*on)),
    ]
    return Card(
        f"{amount} luck buys dice or a reroll. Nothing is spent yet.",
        [roll.headline(view)],
        [both],
        private=True,
    )


def call_terms(view: CallView) -> list[str]:
    request, house = view.request, view.settings.journey
    assert isinstance(request, JourneyRequest)
    usual = (
        request.usual_attribute
        or house.skills.get(request.skill, "") == request.attribute
        or not request.skill
    )
    terms = [] if usual else [house.label(request.attribute)]
    if view.opponent or request.versus:
        terms.append(f"vs {escape(view.opponent) or request.versus}")
    if request.tn is not None or request.secret_tn:
        terms.append("secret TN" if request.tn is None else f"TN {request.tn}")
    return (
        terms
        + [f"taking the {request.take}"] * bool(request.take)
        + [f"damage {request.damage}"] * request.staked
    )


def at_stake(detail: RollDetail) -> str:
    return "" if detail.result.success is not False else f"{detail.result.request.damage} damage, less armor"


def explanation(detail: RollDetail) -> list[str]:
    result, house, pool = detail.result, detail.house, detail.result.pool
    lines = [
        "**Pool**",
        f"{_sources(result)}: together {pool}.",
        f"It runs from {number(pool.minimum)} to {number(pool.maximum)}, and the top is a Breakthrough. "
        f"Its average is {number(pool.average)} (rounded down, by house rule).",
        "**Luck** (house rule)",
        f"1 point adds a d{house['luck_die']}, and {house['luck_reroll']} reroll the pool.",
    ]
    if result.harms == "hp":
        lines += [
            "**Damage** (house rule)",
            "Weapon dice, plus Strength in melee, less armor, when the roll closes.",
        ]
    if result.harms == "ego":
        lines += ["**Damage** (house rule)", "The margin comes off Ego when the roll closes."]
    return lines
