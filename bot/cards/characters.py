"""Cards for making, listing and advancing characters."""

from bot.cards import sheet
from bot.cards.card import MENU_LENGTH, Card, Style, aside, button, choices, menus
from bot.cards.text import escape
from bot.play.characters import advancement, drafts
from bot.play.characters import cast as characters
from bot.play.transaction import Transaction
from bot.rules.drifter.advance import PRICE
from bot.rules.profile import Profile
from bot.rules.steps import Offer, Step
from bot.rules.wording import counted
from bot.store.records import Character, Draft


def draft_card(tx: Transaction, draft: Draft) -> Card:
    reached, answers = drafts.progress(tx, draft)
    route = ("draft", tx.member, tx.revision(draft))
    steer = [button("Back", *route, "-back")] if answers else []
    steer.append(button("Discard", *route, "-discard"))
    name = f"**{escape(draft.name)}**"
    if isinstance(reached, Step):
        options = [(label, answer) for answer, label in reached.options.items()]
        rows = choices(options, "Choose", reached.width, *route)
        return Card(
            f"{name} · {reached.question}", list(map(escape, reached.lines)), [*rows, steer], private=True
        )
    lines = sheet.stat_lines(Profile(name=draft.name, sheet=reached), tx.settings)
    return Card(
        f"{name} · Ready?",
        lines,
        [[button("Create", *route, "-finish", style=Style.GO), *steer]],
        private=True,
    )


def joined_card(tx: Transaction, character: Character) -> Card:
    """A player's new sheet is announced; a narrator-run one is not."""
    card = sheet.sheet_card(tx, character, public=bool(character.owner))
    example = "lift, cost 2" if character.sheet.game == "drifter" else "perception, tn 4"
    option = "" if character.owner else ", with the option “character”"
    card.lines, card.fresh = [*card.lines, "", aside(f"Roll with /action {example}{option}")], True
    return card


def list_card(tx: Transaction) -> Card:
    playing = characters.active(tx, tx.member)
    kept = [each for each in tx.all(Character) if each.owner == tx.member or (not each.owner and tx.narrator)]
    kept.sort(key=lambda each: (each.deleted, not each.owner, each.id))
    lines = [
        escape(characters.label(each))
        + (" · **active**" if each is playing else "")
        + ("" if each.owner else " · narrator-run")
        + (" · deleted" if each.deleted else "")
        for each in kept
    ]
    others = [(characters.label(each), each.id) for each in kept if not each.deleted and each is not playing]
    gone = [each for each in kept if each.deleted][-MENU_LENGTH:]
    rows = [
        *menus("Switch to", others[: 3 * MENU_LENGTH], "switch"),
        *menus("Restore", [(f"Restore {each.name}", each.id) for each in gone], "restore"),
        *menus("Erase for good", [(f"Erase {each.name}", each.id) for each in gone], "erase-ask"),
    ]
    headline = (
        counted(len(kept), "character") if kept else "No characters yet. Make one with /character create."
    )
    return Card(headline, lines, rows, private=True)


def _price_list(offers: list[Offer]) -> list[str]:
    """Features whose next steps cost the same share a line."""
    steps: dict[str, list[str]] = {}
    for offer in offers:
        steps.setdefault(offer.name, []).append(f"{offer.step}: {offer.price}")
    names: dict[str, list[str]] = {}
    for name, each in steps.items():
        names.setdefault(" · ".join(each), []).append(name)
    return [f"**{escape(', '.join(each))}**\n{prices}" for prices, each in names.items()]


def prices_card(tx: Transaction, character: Character) -> Card:
    offers, sheet = advancement.offers(tx, character), character.sheet
    buyable = [offer for offer in offers if not offer.obstacle][: 4 * MENU_LENGTH]
    if sheet.game == "journey":
        lines = [f"Prices in XP. Potential {sheet.potential} caps each modifier.", *_price_list(offers)]
        options = [(f"{offer.label} · {offer.price} XP", offer.what) for offer in buyable]
    else:
        lines = [f"Advancement {sheet.advancements + 1} costs {PRICE} bits. The 5th and 10th are Paths."]
        lines += [] if buyable else [offer.label for offer in offers]
        options = [(offer.label, offer.what) for offer in buyable]
    if not buyable:
        lines.insert(0, "**Nothing can be bought yet.**")
    rows = choices(options, "Buy", 2, "buy", character.id, tx.revision(character))
    headline = f"**{escape(character.name)}** · {advancement.purse(character)}"
    return Card(headline, lines, [*rows, [button("Sheet", "sheet", character.id, 0)]], private=True)


def confirmation(question: str, label: str, route: str, *arguments: object) -> Card:
    rows = [[button(label, route, *arguments, style=Style.DANGER), button("Cancel", "dismiss")]]
    return Card(escape(question), rows=rows, private=True)
