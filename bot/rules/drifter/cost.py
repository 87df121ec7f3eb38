"""What an action costs, and the bonus that a high score earns."""

from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.values import Value

SPECIALIZATION_DISCOUNT = 2


class Price(Value):
    cost: int
    score: int = 0
    surcharge: int = 0
    armor: int = 0
    hastened: int = 0
    # How much of the round's specialization discount this action may draw on.
    allowance: int = 0

    @property
    def net(self) -> int:
        return self.cost + self.surcharge + self.armor - self.hastened - self.score

    @property
    def bonus(self) -> int:
        return -net // 2 if (net := self.net) < 0 else 0

    @property
    def discount(self) -> int:
        return min(max(self.net, 0), self.allowance)

    @property
    def pay(self) -> int:
        return max(self.net - self.allowance, 0)


class Round(Value):
    """What a character has used this round. Outside an encounter, each action has a round to itself."""

    actions: int = 0
    discount: int = 0


def surcharge(earlier_actions: int, house: DrifterHouse) -> int:
    return 1 + (earlier_actions - 1) * house["later_surcharge"] if earlier_actions else 0


def price(
    sheet: DrifterSheet, skill: str, ability: str, cost: int, used: Round, house: DrifterHouse
) -> Price:
    return Price(
        cost=cost,
        score=sheet.abilities[ability] if ability else 0,
        surcharge=surcharge(used.actions, house),
        armor=BOOK.armor[sheet.armor].energy if ability == "swiftness" else 0,
        hastened=sheet.hastened,
        allowance=max(SPECIALIZATION_DISCOUNT - used.discount, 0) if skill in sheet.specializations else 0,
    )


def components_needed(sheet: DrifterSheet, move: str) -> int:
    needed = BOOK.moves[move].components
    return max(needed - sheet.grit, 1) if needed and sheet.knack == "crafting" else needed
