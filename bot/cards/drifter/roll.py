"""The words and buttons for a Drifter roll."""

from typing import Literal

from bot.cards import presses as shared
from bot.cards import roll
from bot.cards.card import Blank, Button, Card, Colour, Form, Style, small
from bot.cards.drifter import presses
from bot.cards.games import RollButtons
from bot.cards.status import gauge
from bot.cards.text import escape
from bot.rules.drifter import attacks
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.cost import Price
from bot.rules.drifter.fight import Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import JUDGMENT_UP_TO, DrifterRoll, Outcome
from bot.rules.values import title
from bot.rules.wording import listed, number, signed, term
from bot.views.drifter import HelpView, RollDetail
from bot.views.rolls import CallView, RollView

_COLOURS = (Colour.BAD, Colour.MIXED, Colour.GOOD)
_AGAINST_AN_ATTACK = (
    "Against an attack, Temperance takes only the energy damage and Fortune none (house rule)."
)
_SAVES: tuple[Literal["fortitude", "resolve"], ...] = ("fortitude", "resolve")
_MEANINGS = ("Failure, and a consequence.", "Success, with a consequence.", "Full success.")


def arithmetic(detail: RollDetail) -> list[str]:
    return [_sum(detail.result)] if detail.result.dice else []


def _sum(result: DrifterRoll) -> str:
    *earlier, face = result.dice
    parts = [" ".join([*(f"~~d20 ({each})~~" for each in earlier), f"d20 ({face})"])]
    if result.price and (bonus := result.price.bonus):
        parts.append(f"+ {bonus} from {title(result.request.ability)}")
    if result.request.modifier:
        parts.append(f"{term(result.request.modifier)} situational")
    parts += [f"{term(amount)} {escape(name)}" for name, amount in result.conditions]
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
    paid = f"{pay} energy" if (pay := price.pay) else "free"
    gained = f", and +{bonus}" if result.dice and (bonus := price.bonus) else ""
    return f"{' '.join(parts)}: {paid}{gained}"


def _verdict(result: DrifterRoll) -> str:
    total, threshold, outcome = result.judged
    if result.stay_conscious:
        meaning = "Stays conscious." if outcome else "Falls unconscious."
    else:
        meaning = _MEANINGS[outcome]
    meaning = f"**{meaning}**"
    if result.lowered:
        return f"{meaning} Lowered by choice."
    if outcome is Outcome.JUDGMENT:
        return f"{meaning} Temperance at {JUDGMENT_UP_TO + 1}, Fortune at {threshold}."
    floor = " A reroll is at least Temperance." if total <= JUDGMENT_UP_TO else ""
    return f"{meaning}{floor} Fortune at {threshold}."


def colour(detail: RollDetail) -> Colour:
    return _COLOURS[detail.result.outcome] if detail.result.dice else Colour.PLAIN


def roll_lines(view: RollView[RollDetail], detail: RollDetail) -> tuple[list[str], list[str], list[str]]:
    result, verdict, after = detail.result, [], []
    before = [f"At {escape(listed(result.aimed_at, 'and'))}."] if result.aimed_at else []
    before.append(cost_line(result))
    move = BOOK.moves.get(result.request.move)
    if move and move.components and detail.components_left is not None:
        before.append(f"The components are spent, leaving {detail.components_left}.")
    if result.used:
        before.append(f"Uses up a {escape(result.used)}.")
    if result.dice:
        verdict.append(_verdict(result))
    elif move and not view.aftermath:
        verdict.append(detail.house.fill(move.means))
    if detail.owes_save:
        after.append("**Below 0 energy: save to stay conscious.**")
    if detail.reroll:
        price, points = detail.reroll
        after.append(
            small(
                f"A reroll costs 1 Intervention Point ({points} left)."
                if price
                else "A reroll is free, as a specialization."
            )
        )
    return verdict, before, after


def roll_buttons(view: RollView[RollDetail], detail: RollDetail, home: shared.Home) -> RollButtons:
    on = (view.id, view.revision, home)
    boosts = [
        Button(
            f"Boost {energy} → {outcome.label}",
            presses.BoostTo(*on, outcome.value, f"/{energy}"),
            Style.PRIMARY,
        )
        for outcome, energy in detail.boosts.items()
    ]
    urgent, aid, further = [], [], []
    if detail.owes_save:
        urgent = [
            Button(f"{title(skill)} save", presses.StayConscious(*on, skill), Style.DANGER)
            for skill in _SAVES
        ]
    if detail.healing_left:
        aid.append(Button(f"Healing +1 ({detail.healing_left} left)", presses.AddHealing(*on)))
    if detail.helpable:
        aid.append(Button("Help" if view.on_turn else f"Help {view.stands.name}", presses.OfferHelp(*on)))
    if home == shared.UNFOLDED:
        further = (
            [Button("Boost 1", shared.BoostOne(*on))] * detail.boostable
            + [Button("Lower outcome", presses.Lower(*on))] * detail.lowerable
            + [Button("Amend cost", presses.AskCost(*on))] * detail.amendable
        )
    return RollButtons(
        boosts, [Button("Reroll", shared.Reroll(*on))] if detail.reroll else (), urgent, aid, further
    )


def boost_choice(_: RollView[RollDetail], __: int) -> None:
    """Energy only ever adds to the total."""


def helper_card(view: HelpView) -> Card:
    on = roll.on_own_card(view.roll)
    buttons = [
        Button(
            f"Boost {energy} → {outcome.label}",
            presses.HelpTo(*on, outcome.value, f"/{energy}"),
            Style.PRIMARY,
        )
        for outcome, energy in view.boosts.items()
    ]
    said = (
        "They spend their own energy, at their own score (house rule)."
        if buttons
        else "They can buy no better outcome."
    )
    headline = f"**{escape(view.name)}** helps {escape(view.roll.stands.name)} · {gauge(view.gauge)}"
    return Card(headline, [roll.headline(view.roll), said], [buttons], private=True)


def amend_form(press: presses.AskCost, cost: int) -> Form:
    return Form(
        "Amend the cost",
        presses.Amend(press.roll, press.home),
        [Blank("The right cost. The die stays.", str(cost), 4)],
    )


def call_terms(view: CallView) -> list[str]:
    request = view.request
    assert isinstance(request, DrifterRequest)
    skill = view.settings.drifter.skills.get(request.skill)
    terms = [title(request.ability)] if skill and skill.ability != request.ability else []
    terms += [f"cost {request.cost}"] * (not request.save)
    terms += [f"Difficulty {number(request.difficulty)}"] * bool(request.difficulty)
    return [*terms, Hit(character="", source="", level=request.level).name] if request.level else terms


def at_stake(detail: RollDetail) -> str:
    if not (hit := attacks.at_stake("", detail.result)):
        return ""
    return (
        f"{hit.usual.health} Health, less armor, and " * bool(hit.usual.health) + f"{hit.usual.energy} energy"
    )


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


def explanation(detail: RollDetail) -> list[str]:
    result, house, request = detail.result, detail.house, detail.result.request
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
        f"{_sum(result)} = {number(result.total)}",
        f"Each energy spent on a boost adds {score}, and energy cannot go below 0 that way (house rule).",
        "**Outcome**",
        f"{JUDGMENT_UP_TO} or less is Judgment. Fortune needs {title(result.discipline)} "
        f"{result.rating}{raised}.",
        *["Choosing an outcome one step lower earns the table an Intervention Point."] * detail.lowerable,
        *([_AGAINST_AN_ATTACK] if result.level and not request.move else []),
    ]
