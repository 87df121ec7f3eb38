"""`/give`."""

import re

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.rolls import calls, requests
from bot.play.things import holdings
from bot.play.things.holdings import Holder
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.rules.things import Thing, held, read_things, singular
from bot.rules.values import GAMES
from bot.rules.words import phrase
from bot.store.events import Reason, Transferred

STASH = "stash"
_MOST_THINGS = 10
_ALL = re.compile(r"(?i)all (?:of )?(?:my |our |the )?(?=\S)")


def _is_stash(text: str) -> bool:
    return phrase(text) in (STASH, "party", "the stash", "the party", "party stash")


def source(tx: Transaction, text: str) -> Holder:
    if tx.narrator and not (text or cast.active(tx, tx.member)):
        raise Refusal("Say whose it is, with the option “from”. For something new, use /loot.")
    return None if _is_stash(text) else cast.chosen(tx, text)


def suggest(tx: Transaction, typed: str, giver: str) -> list[tuple[str, str]]:
    """What the giver has, after any count that is typed. Money comes in each unit that they could pay."""
    count, _, name = typed.partition(" ")
    count, name = (count, name) if count.isdecimal() or count == "all" else ("1", typed)
    units = {word: worth for game in GAMES for word, worth in game_of(game).SUPPLIES.items()}
    found = []
    for thing in holdings.owned(tx, source(tx, giver)):
        words = [word for word, (unit, worth) in units.items() if unit == thing.name and worth <= thing.count]
        for word in words if thing.kind == "supply" else [thing.name]:
            if phrase(name) in phrase(word):
                text = f"{count} {singular(word) if count == '1' and thing.kind == 'supply' else word}"
                found.append((text if text == thing.amount else f"{text} (of {thing.amount})", text))
    return found


def give(tx: Transaction, text: str, to: str, giver: str) -> list[str]:
    """Anyone can take from the stash, for their own character. Returns what the receiver could now put on."""
    cast.require_editing(tx)
    holder = source(tx, giver)
    receiver = None if _is_stash(to) else cast.find(tx, to) if holder else cast.chosen(tx, to)
    if (holder and holder.id) == (receiver and receiver.id):
        raise Refusal("They have it already. To take from the party's stash, add the option from:stash.")
    text, reason = requests.split_note(text)
    wanted = read_things(text)
    if holder and receiver and receiver.owner:
        # A gift is made in the open.
        calls.introduce(tx, holder)
        holder = cast.by_id(tx, holder.id)
    if len(wanted) > _MOST_THINGS or any(price for _, price in wanted):
        raise Refusal(f"Give up to {_MOST_THINGS} things at once, with no price. A narrator's /loot sells.")
    moved: list[Thing] = []
    for thing, _ in wanted:
        every = None if held(holdings.owned(tx, holder), thing.name) else _ALL.match(thing.name)
        thing = holdings.as_supply(thing.but(name=thing.name[every.end() :]) if every else thing)
        moved.append(holdings.take(tx, holder and cast.by_id(tx, holder.id), thing, every=bool(every)))
        shared = None if holder and receiver else held(tx.party.counters, moved[-1].name)
        if shared and shared.most and moved[-1].kind == "counter":
            tx.require_narrator("change a party counter that has a most")
        holdings.add(tx, receiver, moved[-1])
    names = {"name": holder.name if holder else "", "to": receiver.name if receiver else ""}
    tx.record(
        Transferred.from_fields({"what": "gave", "things": moved, **names}),
        *filter(None, [holder, receiver]),
    )
    for before in filter(None, [holder, receiver]):
        if before.owner and (sheet := cast.by_id(tx, before.id).sheet) != before.sheet:
            tx.record(sheets.changed(tx, before, sheet), before)
    if reason:
        tx.record(Reason(text=reason, seen=tx.events[0].seen))
    return [
        each.name
        for each in moved
        if receiver and receiver.owner and game_of(receiver.sheet.game).wearing(receiver.sheet, each.name)
    ]
