"""A card of treasure, or a shop."""

from collections import Counter

from bot.cards import presses
from bot.cards.card import Button, Card, Follows, Style, aside, in_rows, small
from bot.cards.events import thing_words
from bot.cards.text import clip, escape
from bot.rules.things import MOST_STOCK
from bot.store.records import Lot
from bot.views.things import LootView


def _line(lot: Lot, view: LootView) -> str:
    name = escape(thing_words(lot.thing if lot.shared else lot.thing.but(count=1)))
    parts = [f"**{name}**" if lot.left else f"~~{name}~~"]
    parts += [escape(lot.price.amount)] if lot.price else []
    parts += [f"{lot.left} left"] if lot.left and 1 < lot.thing.count < MOST_STOCK and not lot.shared else []
    takers = Counter(view.names[key] for key in lot.takers if key in view.names)
    taken = ", ".join(name + f" × {count}" * (count > 1) for name, count in takers.items())
    split = f"{escape(lot.thing.but(count=lot.share).amount)} each" if lot.share else "shared out"
    parts += [split] if lot.shared and lot.takers else [escape(clip(taken, 80))] if taken else []
    return " · ".join(parts) + f"\n{small(escape(lot.thing.description))}" * bool(lot.thing.description)


def _label(lot: Lot) -> str:
    if lot.shared:
        return f"Split {thing_words(lot.thing)}"
    name = thing_words(lot.thing.but(count=1))
    return f"Buy {name} · {lot.price.amount}" if lot.price else f"Take {name}"


def loot_card(view: LootView) -> Card:
    loot = view.loot
    buttons = [
        Button(_label(lot), presses.TakeLoot(loot.id, at, len(lot.takers)), Style.GO)
        for at, lot in enumerate(loot.lots)
        if lot.left and not loot.closed
    ]
    rows = in_rows(buttons, max(2, -(-len(buttons) // 4)))
    rows += [[Button("Close", presses.CloseLoot(loot.id))]] if buttons else []
    state = " · closed" if loot.closed else "" if buttons else " · all gone"
    headline = "**For sale**" if any(lot.price for lot in loot.lots) else "**Loot**"
    lines = [aside(escape(loot.note))] * bool(loot.note) + [_line(lot, view) for lot in loot.lots]
    return Card(headline + state, lines, rows, follows=Follows("loot", loot.id))
