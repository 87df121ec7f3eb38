"""`/loot`: treasure to take, or with prices a shop."""

import re

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.rolls import requests
from bot.play.things import holdings
from bot.play.transaction import Stale, Transaction
from bot.rules.refusal import Refusal
from bot.rules.things import MOST_STOCK, Thing, held, is_money, read_thing, read_things, singular
from bot.store.events import Transferred
from bot.store.records import Character, Loot, Lot
from bot.views.things import LootView

MOST_LOTS = 20


def _sorted_out(tx: Transaction, thing: Thing) -> Thing:
    """Whatever is money, or is counted for someone here, is a counter."""
    counters = [each for character in cast.party(tx) for each in character.journal.counters]
    counted = held(counters, thing.name)
    if counted or is_money(thing.name):
        return thing.but(kind="counter", name=(counted or thing).name)
    return holdings.as_supply(thing)


def offer(tx: Transaction, text: str) -> Loot:
    tx.require_narrator("offer loot")
    body, note = requests.split_note(text)
    lots = []
    for typed, price in read_things(body):
        thing = _sorted_out(tx, typed)
        if (tail := re.search(r" \d+ \D+$", typed.name)) and _sorted_out(
            tx, read_thing(tail[0])
        ).kind != "item":
            raise Refusal(
                f"Is{tail[0]} a price? Write “for” before a price, or a comma before another thing."
            )
        shared = thing.kind == "counter" or thing.is_currency
        if shared and price:
            raise Refusal(f"Money has no price. Leave it off {typed.name}.")
        if not shared and thing.count > MOST_STOCK:
            raise Refusal(f"A card holds up to {MOST_STOCK} of each thing. Use /adjust or /give for more.")
        if thing.kind == "item" and 1 < thing.count < MOST_STOCK + (not price):
            thing = thing.but(name=singular(thing.name))
        lots.append(Lot(thing=thing, price=price and _sorted_out(tx, price), shared=shared))
    if len(lots) > MOST_LOTS:
        raise Refusal(f"A card holds {MOST_LOTS} things. Put the rest on another.")
    tx.record(
        Transferred(
            what="offered",
            things=tuple(each.thing.but(count=1) if each.price else each.thing for each in lots),
        )
    )
    return tx.put(Loot(id=tx.new_id(), lots=tuple(lots), note=note))


def by_id(tx: Transaction, key: str) -> Loot:
    if found := tx.get(Loot, key):
        return found
    raise Refusal("That card was undone or erased.")


def take(tx: Transaction, loot: Loot, place: int, seen: int) -> Loot:
    """Others' taps since the card was drawn do not matter. The same character's is a double tap."""
    character, lot = (
        cast.of_member(tx, tx.member) if not (tx.narrator and loot.lots[place].shared) else None,
        loot.lots[place],
    )
    if loot.closed or lot.left < 1:
        raise Stale(
            "That is closed." if loot.closed else "That has gone: someone was quicker. Nothing was spent."
        )
    if character and character.cast != tx.cast:
        raise Refusal(f"{character.name} is somewhere else.")
    if character and character.id in lot.takers[seen:]:
        raise Stale("You already took one with that tap. Tap again for another.")
    if lot.shared:
        lot = lot.but(share=_split(tx, lot.thing))
    elif character:
        _receive(tx, character, lot)
    taken = lot.but(takers=(*lot.takers, character.id if character and not lot.shared else ""))
    return tx.put(loot.but(lots=[taken if at == place else each for at, each in enumerate(loot.lots)]))


def _split(tx: Transaction, money: Thing) -> int:
    """Returns each one's share, or 0 if they differ. The rest goes to the stash, or to whoever has room."""
    party = [each for each in cast.present(tx) if holdings.can_hold(each, money)]
    if len(party) > cast.MOST_AT_ONCE:
        raise Refusal(f"Money splits among up to {cast.MOST_AT_ONCE} players. Give the group a /table open.")
    share = money.count // len(party) if party else 0
    rooms = [holdings.room(tx, each, money) for each in party]
    shares = [min(share, room) for room in rooms]
    rest, stash = money.count - sum(shares), holdings.room(tx, None, money)
    while rest > stash and (able := [at for at, room in enumerate(rooms) if shares[at] < room]):
        each_more = max((rest - stash) // len(able), 1)
        for at in able:
            more = min(each_more, rooms[at] - shares[at], rest - stash)
            shares[at], rest = shares[at] + more, rest - more
    for each, count in zip(party, shares, strict=True):
        if count:
            holdings.add(tx, each, money.but(count=count))
            tx.record(Transferred(what="took", name=each.name, things=(money.but(count=count),)), each)
    if rest:
        holdings.add(tx, None, money.but(count=rest))
        tx.record(Transferred(what="took", things=(money.but(count=rest),)))
    return shares[0] if len(set(shares)) == 1 else 0


def _receive(tx: Transaction, character: Character, lot: Lot) -> None:
    """Armor is put on, and what comes off is carried."""
    if lot.price:
        holdings.take(tx, character, lot.price)
    thing, character = lot.thing.but(count=1), cast.by_id(tx, character.id)
    worn = game_of(character.sheet.game).wearing(character.sheet, thing.name)
    off = worn[1] if worn else ""
    tx.record(
        Transferred(
            what="wears" if worn else "took", name=character.name, things=(thing,), price=lot.price, off=off
        ),
        character,
    )
    if worn:
        character = sheets.save(tx, character, worn[0])
    if off or not worn:
        holdings.add(tx, character, Thing(name=off) if off else thing)


def close(tx: Transaction, loot: Loot) -> Loot:
    tx.require_narrator("close it")
    if loot.closed:
        return loot
    tx.record(Transferred(what="closed"))
    return tx.put(loot.but(closed=True))


def view(tx: Transaction, loot: Loot) -> LootView:
    takers = {key: tx.get(Character, key) for lot in loot.lots for key in lot.takers}
    return LootView(loot, {key: each.name for key, each in takers.items() if each and not each.unknown})
