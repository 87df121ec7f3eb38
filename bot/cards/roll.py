"""A roll's card, and the parts of it that calls and the tracker show."""

from functools import cached_property

from bot.cards.card import Card, Colour, Component, Style, aside, button, in_rows
from bot.cards.drifter import roll as drifter_roll
from bot.cards.journey import roll as journey_roll
from bot.cards.text import escape
from bot.play import figures
from bot.play.drifter import boosts as drifter_boosts
from bot.play.drifter import rolls as drifter_rolls
from bot.play.journey import luck as journey_luck
from bot.play.rolls import settling as rolls
from bot.play.sight import Sight, action_name, journey_outcome, own_sight, public_sight, summary
from bot.play.transaction import Transaction
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.roll import STAY_CONSCIOUS_SKILLS, DrifterRoll, Outcome, can_help
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.values import title
from bot.rules.wording import number
from bot.store.records import Character, Roll

# Which card a button is on, and so which to redraw.
OWN, EXPLAINED, CALL, TRACKER = "r", "x", "c", "t"
# On a later roll's card, which must stay as it is.
LATER = "l"


class RollView:
    """A roll as one audience may see it."""

    def __init__(self, tx: Transaction, roll: Roll, sight: Sight, home: str = OWN) -> None:
        self.tx, self.roll, self.sight, self.home = tx, roll, sight, home
        character = tx.get(Character, roll.character)
        self.sheet = character.sheet if character else None
        self.open = rolls.is_open(tx, roll)
        self._revision = tx.revision(roll)

    def offer(self, label: str, verb: str, style: Style = Style.QUIET) -> Component:
        whose = f"{self.roll.name}: " if self.home == CALL and verb != "defend" else ""
        return button(whose + label, "roll", self.roll.id, self._revision, self.home, verb, style=style)

    def headline(self) -> str:
        roll, result, sheet = self.roll, self.roll.result, self.sheet
        parts = [f"**{escape(roll.name)}**", escape(action_name(roll))]
        if self.sight is Sight.NOTHING:
            parts.append("rolled blind" if result.request.secrecy == "blind" else "rolled in secret")
        elif result.game == "journey":
            parts[1] += f" **{number(result.total)}**"
            parts += journey_outcome(result, self.sight)
        elif result.dice:
            parts[1] += f" **{number(result.total)}**"
            parts.append(result.outcome.label)
        if roll.void:
            return f"~~{' · '.join(parts)}~~ · void"
        if sheet and roll.owner:
            house = self.tx.settings.journey
            parts.append(
                figures.energy(sheet) if sheet.game == "drifter" else figures.gauge(sheet, "luck", house)
            )
        return " · ".join(parts)

    def arithmetic(self) -> list[str]:
        result = self.roll.result
        if self.sight is Sight.NOTHING:
            return []
        if result.game == "journey":
            return [journey_roll.arithmetic(result), *journey_roll.opposition(result)]
        return [drifter_roll.arithmetic(result)] if result.dice else []

    def lines(self) -> list[str]:
        roll, result = self.roll, self.roll.result
        if self.sight is Sight.NOTHING:
            return []
        lines = self.arithmetic()
        if result.game == "journey":
            lines += [*journey_roll.target_number(result, self.sight), aside(journey_roll.sources(result))]
        else:
            lines += self._drifter_lines(result)
        lines += [*(f"⚠ {doubt}" for doubt in result.doubts), *self.stakes()]
        if self.reroll_terms:
            lines.append(aside(self.reroll_terms))
        return [aside(escape(roll.note)), *lines] if roll.note else lines

    def _drifter_lines(self, result: DrifterRoll) -> list[str]:
        lines = [drifter_roll.cost_line(result)]
        move = BOOK.moves.get(result.request.move)
        if move and move.components and self.open and isinstance(self.sheet, DrifterSheet):
            lines.append(f"The components are spent, leaving {self.sheet.components}.")
        if result.dice:
            lines.append(drifter_roll.verdict(result))
        elif not self.roll.aftermath:
            lines.append(self.tx.settings.drifter.fill(BOOK.moves[result.request.move].means))
        return lines

    def stakes(self) -> list[str]:
        """What closing the roll would do, or has done."""
        result, sheet = self.roll.result, self.sheet
        if self.roll.void or self.sight is Sight.NOTHING:
            return []
        lines = list(map(escape, self.roll.aftermath))
        if result.game == "drifter" and isinstance(sheet, DrifterSheet):
            lines += drifter_roll.stakes(sheet, result) if self.open else []
            lines += ["**Below 0 energy: save to stay conscious.**"] if sheet.owes_save else []
        return lines

    @cached_property
    def reroll_terms(self) -> str:
        result, sheet = self.roll.result, self.sheet
        if self.open and result.game == "drifter" and isinstance(sheet, DrifterSheet):
            return drifter_roll.reroll_terms(self.tx, sheet, result)
        return ""

    def boosts(self) -> list[Component]:
        """The spends that can better the roll."""
        result, sheet = self.roll.result, self.sheet
        if not self.open or sheet is None or self.sight is Sight.NOTHING:
            return []
        if result.game == "drifter" and sheet.game == "drifter":
            return drifter_roll.boost_buttons(self.tx, sheet, result, self.offer)
        if (
            result.game == "journey"
            and sheet.game == "journey"
            and journey_roll.luck_can_help(result, self.sight)
        ):
            return journey_roll.luck_buttons(sheet, result, self.tx.settings.journey, self.offer)
        return []

    def main_buttons(self) -> list[Component]:
        buttons = self.boosts()
        if self.reroll_terms:
            buttons.append(self.offer("Reroll", "reroll"))
        if self.open:
            buttons.append(self.offer("Keep", "keep"))
        return [
            *buttons,
            self.offer("Less", "less") if self.home == EXPLAINED else self.offer("More", "more"),
        ]

    def urgent_buttons(self) -> list[Component]:
        """What the rules now demand of someone."""
        roll, sheet = self.roll, self.sheet
        if roll.void:
            return []
        if isinstance(sheet, DrifterSheet) and sheet.owes_save:
            return [
                self.offer(f"{title(skill)} save", skill, Style.DANGER) for skill in STAY_CONSCIOUS_SKILLS
            ]
        if self.open and (defender := journey_luck.defender(self.tx, roll)):
            return [self.offer(f"{defender.name}: defend with 1 luck", "defend")]
        return self.accept_buttons()

    def accept_buttons(self) -> list[Component]:
        owed = self.roll.owed
        return [self.offer(f"Accept {owed} damage", "accept", Style.DANGER)] if owed else []

    def aid_buttons(self) -> list[Component]:
        result, sheet, buttons = self.roll.result, self.sheet, []
        if self.open and result.game == "drifter" and result.outcome is not Outcome.FORTUNE:
            if result.request.skill == "heal" and isinstance(sheet, DrifterSheet) and sheet.healing_left:
                buttons.append(self.offer(f"Healing +1 ({sheet.healing_left} left)", "healing"))
            if not self.roll.hidden and self._has_ally(result):
                buttons.append(self.offer(f"Help {self.roll.name}", "help"))
        return buttons

    def _has_ally(self, result: DrifterRoll) -> bool:
        return bool(BOOK.disciplines[result.discipline].ally) and any(
            each.sheet.game == "drifter" and can_help(each.sheet, result) and each.id != self.roll.character
            for each in self.tx.all(Character)
            if not each.deleted
        )

    def further_buttons(self) -> list[Component]:
        result, sheet, buttons = self.roll.result, self.sheet, []
        if self.open and result.game == "drifter" and isinstance(sheet, DrifterSheet):
            buttons += drifter_roll.further_buttons(self.tx, sheet, result, self.offer)
        if result.game == "drifter" and drifter_boosts.can_amend(self.tx, self.roll):
            buttons.append(self.offer("Amend cost", "amend"))
        return buttons if self.roll.void else [*buttons, self.offer("Void", "void", Style.DANGER)]

    def explanation(self) -> list[str]:
        result, settings = self.roll.result, self.tx.settings
        if result.game == "drifter":
            return drifter_roll.explanation(result, settings.drifter)
        return journey_roll.explanation(result, settings.journey)

    def colour(self) -> Colour:
        result = self.roll.result
        if self.roll.void:
            return Colour.MUTED
        if result.game == "journey":
            return journey_roll.colour(result, self.sight)
        return drifter_roll.COLOURS[result.outcome] if result.dice else Colour.PLAIN


def roll_card(tx: Transaction, roll: Roll, explained: bool = False, private: bool = False) -> Card:
    """Public, unless the table may see nothing of it; then it shows what the caller may."""
    private = private or public_sight(roll) is Sight.NOTHING
    sight = own_sight(tx, roll) if private else public_sight(roll)
    view = RollView(tx, roll, sight, EXPLAINED if explained else OWN)
    if sight is Sight.NOTHING:
        return Card(
            view.headline(), ["Only a narrator can see the result."], private=True, colour=Colour.MUTED
        )
    lines, second = view.lines(), view.urgent_buttons() + view.aid_buttons()
    if not view.open and not roll.void and view.arithmetic():
        lines.append(aside("This roll is closed."))
    if roll.hidden and (not roll.call or tx.narrator or not private):
        second.append(view.offer("Reveal", "reveal"))
    if explained:
        lines += ["", *view.explanation()]
        second += view.further_buttons()
    rows = [view.main_buttons(), *in_rows(second, 4)]
    return Card(view.headline(), lines, rows, private=private, colour=view.colour())


def new_roll_card(tx: Transaction, roll: Roll) -> Card:
    """The card for a roll just made, with whatever happened on the way to it."""
    card = roll_card(tx, roll)
    earlier = []
    for text, cover in tx.told[:-1]:
        if text.startswith(summary(roll, Sight.ALL)):
            break
        earlier.append(aside(escape(cover or text)))
    card.lines, card.fresh = [*card.lines, *earlier], True
    for closed in tx.changes.values():
        if isinstance(closed, Roll) and closed.owed and closed.id != roll.id:
            card.rows = [*card.rows, RollView(tx, closed, Sight.ALL, LATER).accept_buttons()]
    if card.private and not roll.call:
        view = RollView(tx, roll, Sight.NOTHING)
        card.announcement = Card(
            view.headline(), rows=[[view.offer("Look", "look"), view.offer("Reveal", "reveal")]]
        )
    return card


def help_card(tx: Transaction, roll: Roll, ally: Character) -> Card:
    view, sheet = RollView(tx, roll, Sight.ALL), drifter_rolls.sheet_of(ally)
    boosts = drifter_boosts.affordable_boosts(tx, sheet, drifter_boosts.result_of(roll))
    buttons = [
        view.offer(f"Boost {energy} → {outcome.label}", f"aid-{outcome.value}", Style.PRIMARY)
        for outcome, energy in boosts.items()
    ]
    said = (
        "They spend their own energy, at their own score (house rule)."
        if buttons
        else "They cannot afford a better outcome."
    )
    headline = f"**{escape(ally.name)}** helps {escape(roll.name)} · {figures.energy(sheet)}"
    return Card(headline, [view.headline(), said], [buttons], private=True, fresh=True)
