"""The words and buttons for a Journey check."""

from bot.cards.card import Colour, Component, Style
from bot.cards.drifter.roll import Offer
from bot.cards.text import escape
from bot.play.sight import Sight
from bot.rules.journey import effects
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.roll import JourneyRoll
from bot.rules.journey.sheet import JourneySheet
from bot.rules.wording import number, signed


def arithmetic(result: JourneyRoll) -> str:
    if take := result.request.take:
        return f"Takes the {take} of {result.pool}"
    return f"{result.pool.shown(result.faces)}{_luck(result.luck)}{', rerolled' if result.rerolls else ''}"


def _luck(dice: tuple[tuple[int, int], ...]) -> str:
    return "".join(f" + luck d{sides} ({face})" for sides, face in dice)


def opposition(result: JourneyRoll) -> list[str]:
    other = result.opposition
    if other is None:
        return []
    thrown = f"{other.pool.shown(other.faces)}{_luck(other.luck)} = " if other.faces or other.luck else ""
    tie = " The defender wins a tie." if other.total == result.total else ""
    return [f"Against {f'{escape(other.label)}: ' if other.label else ''}{thrown}{number(other.total)}.{tie}"]


def target_number(result: JourneyRoll, sight: Sight) -> list[str]:
    if result.request.tn is None:
        return []
    return [f"Against TN {result.request.tn}." if sight is Sight.ALL else "Against a secret TN."]


def sources(result: JourneyRoll) -> str:
    situational = [f"{signed(result.request.modifier)} situational"] if result.request.modifier else []
    return escape(", ".join([*result.parts, *situational]))


def colour(result: JourneyRoll, sight: Sight) -> Colour:
    if result.success is None or sight is not Sight.ALL:
        return Colour.PLAIN
    return Colour.GOOD if result.success else Colour.BAD


def luck_buttons(
    sheet: JourneySheet, result: JourneyRoll, house: JourneyHouse, offer: Offer
) -> list[Component]:
    left = effects.left(sheet, "luck", house)
    buttons = [offer(f"Boost 1 → +d{house['luck_die']}", "one", Style.PRIMARY)] if left else []
    if left >= house["luck_reroll"] and not result.breakthrough:
        buttons.append(offer(f"Reroll for {house['luck_reroll']}", "reroll"))
    return buttons


def luck_can_help(result: JourneyRoll, sight: Sight) -> bool:
    """With a secret TN the buttons always show, since their absence would give it away."""
    margin_counts = result.harms == "ego" or bool(result.request.composite)
    return sight is not Sight.ALL or not result.success or margin_counts


def explanation(result: JourneyRoll, house: JourneyHouse) -> list[str]:
    pool = result.pool
    lines = [
        "**Pool**",
        f"{sources(result)}: together {pool}.",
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
