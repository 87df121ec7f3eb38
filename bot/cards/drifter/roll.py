"""The words and buttons for a Drifter roll."""

from collections.abc import Callable

from bot.cards.card import Colour, Component, Style
from bot.cards.text import escape
from bot.play.drifter import boosts as drifter_boosts
from bot.play.transaction import Transaction
from bot.rules.drifter import attacks, condition
from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.cost import Price
from bot.rules.drifter.roll import JUDGMENT_UP_TO, DrifterRoll, Outcome, boost_rate
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.values import title
from bot.rules.wording import number, signed, term

# Makes a button for this roll from a label, a verb and a style.
Offer = Callable[..., Component]
COLOURS = (Colour.BAD, Colour.MIXED, Colour.GOOD)
_AGAINST_AN_ATTACK = (
    "Against an attack, Temperance takes only the energy damage and Fortune none (house rule)."
)
_MEANINGS = ("Failure, and a consequence.", "Success, with a consequence.", "Full success.")


def arithmetic(result: DrifterRoll) -> str:
    *earlier, face = result.dice
    parts = [" ".join([*(f"~~d20 ({each})~~" for each in earlier), f"d20 ({face})"])]
    if result.price and result.price.bonus:
        parts.append(f"+ {result.price.bonus} from {title(result.request.ability)}")
    if result.request.modifier:
        parts.append(f"{term(result.request.modifier)} situational")
    if result.shield:
        parts.append(f"+ {result.shield} from the shield")
    if result.healing:
        parts.append(f"+ {result.healing} from Healing")
    for boost in result.boosts[:6]:
        whose = f"{escape(boost.ally)}'s boost" if boost.ally else "boost"
        parts.append(f"+ {boost.energy * boost.rate} {whose} ({boost.energy} × {boost.rate})")
    if rest := sum(boost.energy * boost.rate for boost in result.boosts[6:]):
        parts.append(f"+ {rest} from more boosts")
    return " ".join(parts)


def cost_line(result: DrifterRoll) -> str:
    price, ability = result.price, title(result.request.ability)
    if price is None:
        feature = result.request.move and BOOK.moves[result.request.move].feature
        return "Costs 1 Intervention Point" if feature else "A reaction costs nothing"
    parts = [f"Cost {price.cost}"]
    if price.cost != result.request.cost:
        parts.append(f"(amended from {result.request.cost})")
    if price.surcharge:
        parts.append(f"+ {price.surcharge} for a further action")
    if price.armor:
        parts.append(f"+ {price.armor} armor")
    if price.hastened:
        parts.append(f"− {price.hastened} Temporal Tear")
    if ability:
        parts.append(
            f"− {ability} {price.score}"
            if price.score >= 0
            else f"+ {-price.score} for {ability} {number(price.score)}"
        )
    if price.discount:
        parts.append(f"− {price.discount} specialized")
    bonus = f", and +{price.bonus}" if price.bonus and result.dice else ""
    return f"{' '.join(parts)}: {f'{price.pay} energy' if price.pay else 'free'}{bonus}"


def verdict(result: DrifterRoll) -> str:
    if result.stay_conscious:
        meaning = "Stays conscious." if result.outcome else "Falls unconscious."
    else:
        meaning = _MEANINGS[result.outcome]
    if result.lowered:
        return f"{meaning} Lowered by choice."
    if result.outcome is Outcome.JUDGMENT:
        return f"{meaning} Temperance at {JUDGMENT_UP_TO + 1}, Fortune at {result.threshold}."
    floor = " A reroll is at least Temperance." if result.total <= JUDGMENT_UP_TO else ""
    return f"{meaning}{floor} Fortune at {result.threshold}."


def stakes(sheet: DrifterSheet, result: DrifterRoll) -> list[str]:
    """What closing the roll now would do, so that a player knows it before boosting."""
    move = BOOK.moves.get(result.request.move)
    parts = [f"deals {attacks.damage(sheet, result)}"] if move and move.hostile else []
    if attacks.draws_hit(result):
        parts.append(f"draws a {attacks.hit_drawn('', result).name} from {escape(result.threat)}")
    if move and move.reaction:
        blocked = attacks.health_blocked(sheet, result)
        parts.append(f"blocks up to {blocked} Health, and no energy" if blocked else "blocks the whole hit")
    lines = [f"If kept: {', and '.join(parts)}."] if parts else []
    return lines + [f"If kept: {made[0].lower()}{made[1:]}" for made in condition.reap(sheet, result)[1]]


def boost_buttons(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll, offer: Offer) -> list[Component]:
    return [
        offer(f"Boost {energy} → {outcome.label}", f"to-{outcome.value}", Style.PRIMARY)
        for outcome, energy in drifter_boosts.affordable_boosts(tx, sheet, result).items()
    ]


def reroll_terms(tx: Transaction, sheet: DrifterSheet, result: DrifterRoll) -> str:
    """What a reroll would cost, or nothing if there is none to be had or none could help."""
    price = drifter_boosts.reroll_price(tx, sheet, result)
    if price is None or price > tx.party.points or result.outcome is Outcome.FORTUNE:
        return ""
    return (
        f"A reroll costs 1 Intervention Point ({tx.party.points} left)."
        if price
        else "A reroll is free, as a specialization."
    )


def further_buttons(
    tx: Transaction, sheet: DrifterSheet, result: DrifterRoll, offer: Offer
) -> list[Component]:
    buttons = []
    if sheet.energy > 0 and boost_rate(sheet, result, tx.settings.drifter):
        buttons.append(offer("Boost 1", "one"))
    if result.outcome:
        buttons.append(offer("Lower outcome", "lower"))
    return buttons


def _cost_terms(price: Price, result: DrifterRoll) -> list[str]:
    ability = title(result.request.ability)
    lines = [f"The action's own cost is {price.cost}."]
    if price.surcharge:
        lines.append(
            f"+{price.surcharge}: it is not the round's first action (past the second, a house rule)."
        )
    if price.armor:
        lines.append(f"+{price.armor}: armor weighs on Swiftness actions.")
    if price.hastened:
        lines.append(f"−{price.hastened}: Temporal Tear.")
    if ability:
        lines.append(
            f"{signed(-price.score)}: {ability} {number(price.score)} comes off, which leaves "
            f"{number(price.net)}."
        )
    if price.net < 0:
        lines.append(
            f"Nothing is refunded: each 2 spare points give +1, so {-price.net} give +{price.bonus}."
        )
    if price.discount:
        lines.append(
            f"−{price.discount}: the round's specialization discount (never a bonus, by house rule)."
        )
    return lines


def explanation(result: DrifterRoll, house: DrifterHouse) -> list[str]:
    request = result.request
    lines = ["**Cost**"]
    if result.price:
        lines += _cost_terms(result.price, result)
    else:
        lines.append("No energy. The ability score plays no part in a save (house rule).")
    if (
        (skill := house.skills.get(request.skill))
        and skill.ability == request.ability
        and skill.source == "house"
    ):
        lines.append(
            f"{title(request.skill)} uses {title(skill.ability)} unless you name another (house rule)."
        )
    if request.move:
        lines += [f"**{title(request.move)}**", house.fill(BOOK.moves[request.move].means)]
    if not result.dice:
        return lines
    raised = "".join(
        f" {term(value)} {name}"
        for name, value in (("armor", result.armor), ("Difficulty", result.difficulty))
        if value
    )
    score = title(BOOK.abilities[request.ability])
    return [
        *lines,
        "**Total**",
        f"{arithmetic(result)} = {number(result.total)}",
        f"Each energy spent on a boost adds {score}, and energy cannot go below 0 that way (house rule).",
        "**Outcome**",
        f"{JUDGMENT_UP_TO} or less is Judgment. Fortune needs {title(result.discipline)} "
        f"{result.rating}{raised}.",
        "Lowering it a step by choice earns the table an Intervention Point; a hidden roll's, when revealed.",
        *([_AGAINST_AN_ATTACK] if result.level and not request.move else []),
    ]
