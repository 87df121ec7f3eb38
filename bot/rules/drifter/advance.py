"""Advancement: 4 bits a purchase, and a Path at the 5th and 10th."""

from bot.rules.drifter.book import DrifterHouse
from bot.rules.drifter.sheet import MOST, MOST_SCORE, PIECES_IN_A_BIT, DrifterSheet
from bot.rules.refusal import Refusal
from bot.rules.steps import Offer
from bot.rules.values import title
from bot.rules.wording import counted, number
from bot.rules.words import Reader, lexicon

PRICE = 4
PATHS_AT = (5, 10)
# Purchases that the player names, since the bot holds no text of any talent or Path.
WRITTEN = ("talent", "path")


def offers(sheet: DrifterSheet, house: DrifterHouse) -> list[Offer]:
    missing = PRICE * PIECES_IN_A_BIT - sheet.pieces
    short = f"An advancement costs {PRICE} bits: {money(missing)} missing." if missing > 0 else ""
    purchase = sheet.advancements + 1
    path_due = f"Advancement {purchase} is a Path: “path” and its name." if purchase in PATHS_AT else ""

    def offer(what: str, now: int, limit: int, step: int = 1) -> Offer:
        capped = (now + step - limit) * step > 0
        obstacle = f"{title(what)} is at its limit of {limit} (house rule)." if capped else ""
        return Offer(
            what, title(what), f"{number(now)} → {number(now + step)}", PRICE, short or path_due or obstacle
        )

    return [
        offer("health", sheet.max_health, MOST),
        offer("energy", sheet.max_energy, MOST),
        *(offer(name, score, limit=house["highest_score"]) for name, score in sheet.abilities.items()),
        offer("grit", sheet.grit, MOST_SCORE),
        offer("nerve", sheet.nerve, MOST_SCORE),
        *(offer(name, rating, house["lowest_rating"], -1) for name, rating in sheet.disciplines.items()),
        Offer("talent", "A talent", "", PRICE, short or path_due, written=True),
        Offer(
            "path",
            "A Path",
            "",
            PRICE,
            short if path_due else "Only the 5th and 10th advancements are Paths.",
            written=True,
        ),
    ]


def buy(sheet: DrifterSheet, text: str, house: DrifterHouse) -> tuple[DrifterSheet, Offer]:
    on_offer = {offer.what: offer for offer in offers(sheet, house)}
    reader = Reader(text, lexicon("offer", on_offer), hint="Use /character advance alone for the list.")
    what = reader.word().key
    if reader.peek():
        raise Refusal("Buy one thing at a time, such as “vigor”. Each purchase is one step.")
    if on_offer[what].obstacle:
        raise Refusal(on_offer[what].obstacle)
    sheet = sheet.but(pieces=sheet.pieces - PRICE * PIECES_IN_A_BIT, advancements=sheet.advancements + 1)
    if what in sheet.abilities:
        sheet = sheet.but(abilities=sheet.abilities | {what: sheet.abilities[what] + 1})
    elif what in sheet.disciplines:
        sheet = sheet.but(disciplines=sheet.disciplines | {what: sheet.disciplines[what] - 1})
    elif what in ("health", "energy"):
        sheet = sheet.but(**{field: getattr(sheet, field) + 1 for field in (what, f"max_{what}")})
    elif not on_offer[what].written:
        sheet = sheet.but(**{what: getattr(sheet, what) + 1})
    return sheet, on_offer[what]


def money(pieces: int) -> str:
    bits, loose = divmod(pieces, PIECES_IN_A_BIT)
    if bits and loose:
        return f"{counted(bits, 'bit')} and {counted(loose, 'piece')}"
    return counted(loose, "piece") if loose else counted(bits, "bit")
