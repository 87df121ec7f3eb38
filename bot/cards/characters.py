"""Cards for making, listing and advancing characters."""

from bot.cards import presses, sheet
from bot.cards.card import MENU_LENGTH, Button, Card, Option, Style, aside, choices, menus
from bot.cards.games import presenter
from bot.cards.text import escape
from bot.rules.steps import Offer, Step
from bot.rules.values import GameTag, title
from bot.rules.wording import counted
from bot.store.records import Handover
from bot.views.characters import DraftView, KeptView, PricesView, SheetView


def draft_card(view: DraftView) -> Card:
    on, reached, name = (view.member, view.revision), view.reached, f"**{escape(view.name)}**"
    steer = [Button("Back", presses.DraftBack(*on))] * view.begun
    steer += [Button("Start again", presses.DraftRestart(*on))] * view.resumed
    steer.append(Button("Discard", presses.DraftDiscard(*on)))
    resumed = [aside("Your earlier draft is resumed, with the answers that you gave.")] * view.resumed
    if isinstance(reached, Step):
        options: list[Option] = [
            (label, presses.DraftChoice(*on, answer)) for answer, label in reached.options.items()
        ]
        rows = [*choices(options, "Choose", reached.width), steer]
        return Card(
            f"{name} · {reached.question}", [*resumed, *map(escape, reached.lines)], rows, private=True
        )
    create = Button("Create", presses.DraftFinish(*on), Style.GO)
    return Card(f"{name} · Ready?", [*resumed, *sheet.stat_lines(reached)], [[create, *steer]], private=True)


def joined_card(view: SheetView, *, narrator_run: bool, can_buy: bool) -> Card:
    """A player's new sheet is announced; a narrator-run one is not."""
    card = sheet.sheet_card(view, public=not narrator_run)
    option = ", with the option “character”" * narrator_run
    example = aside(f"Roll with /action {presenter(view.profile.sheet.game).EXAMPLE}{option}")
    if can_buy and not narrator_run:
        card.rows = [
            *card.rows,
            [
                Button(
                    f"Spend {presenter(view.profile.sheet.game).CURRENCY}",
                    presses.ShowPrices(view.id),
                    Style.PRIMARY,
                )
            ],
        ]
    card.lines, card.fresh = [*card.lines, "", example], True
    return card


def offer_card(key: str, name: str, offer: Handover) -> Card:
    terms = (
        "It is a loan: either of you can end it from /character list, and their notes stay private."
        if offer.lend
        else "They will be yours for good, with their notes."
    )
    accept = presses.Accept(key, "loan" if offer.lend else "gift")
    rows = [[Button("Accept", accept, Style.GO), Button("Decline", presses.Decline(key))]]
    return Card(f"<@{offer.member}>, will you play **{escape(name)}**?", [terms], rows, pings=[offer.member])


def list_card(view: KeptView) -> Card:
    kept = view.here
    labels = {each.id: f"{each.name} ({title(each.game)})" for each in kept}
    lines = [
        escape(labels[each.id])
        + " · **active**" * each.active
        + " · narrator-run" * each.narrator_run
        + " · deleted" * each.deleted
        + " · away" * each.away
        + " · lent" * each.lent
        for each in kept
    ]
    others = [each for each in kept if each.playable and not (each.deleted or each.active)]
    gone = [each for each in kept if each.deleted][-MENU_LENGTH:]
    lent = [each for each in kept if each.lent][:MENU_LENGTH]
    bringing: list[Option] = [
        (f"Bring {each.name} ({title(each.game)})", presses.Bring(each.id, str(each.table)))
        for each in view.elsewhere
    ]
    rows = [
        *menus("Bring a copy from another table", bringing),
        *menus("End a loan", [(f"Return {each.name}", presses.EndLoan(each.id)) for each in lent]),
        *menus("Restore", [(f"Restore {each.name}", presses.Restore(each.id)) for each in gone]),
        *menus("Erase for good", [(f"Erase {each.name}", presses.AskToErase(each.id)) for each in gone]),
    ]
    switching: list[Option] = [(labels[each.id], presses.Switch(each.id)) for each in others]
    rows[:0] = menus("Switch to", switching[: (5 - len(rows)) * MENU_LENGTH])
    headline = (
        counted(len(kept), "character") if kept else "No characters yet. Make one with /character create."
    )
    return Card(headline, lines, rows, private=True)


def priced(offer: Offer, game: GameTag) -> str:
    return f"{offer.label} · {offer.price} {presenter(game).CURRENCY}"


def prices_card(view: PricesView) -> Card:
    tag = view.profile.sheet.game
    held, lines = presenter(tag).price_list(view.profile.sheet, view.offers)
    buyable = [offer for offer in view.offers if not offer.obstacle][: 4 * MENU_LENGTH]
    # A price that all share is said once, in the list.
    alike = len({offer.price for offer in view.offers}) == 1
    options: list[Option] = [
        (offer.label if alike else priced(offer, tag), presses.Buy(view.id, view.revision, offer.what))
        for offer in buyable
    ]
    rows = [*choices(options, "Buy", 2), [Button("Sheet", presses.TurnPage(view.id, 0))]]
    headline = f"**{escape(view.profile.name)}** · {presenter(tag).purse(held)}"
    return Card(
        headline, lines if buyable else ["**Nothing can be bought yet.**", *lines], rows, private=True
    )
