"""Taking a thing from a character or the party's stash, and adding one. A transfer is one of each."""

from collections.abc import Iterable, Sequence

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.profile import Counter, Item
from bot.rules.refusal import Refusal
from bot.rules.things import Thing, held, stem
from bot.rules.values import GAMES, MOST_COUNT, title
from bot.rules.wording import quoted
from bot.store.records import Character

# None is the party's stash.
Holder = Character | None


def as_supply(thing: Thing) -> Thing:
    """In the sheet's own unit, if any game counts it on a sheet."""
    for game in GAMES:
        for word, (counter, worth) in game_of(game).SUPPLIES.items():
            if stem(word) == stem(thing.name):
                return Thing(kind="supply", name=counter, count=thing.count * worth)
    return thing


def _piled(things: Iterable[Thing], more: Iterable[Thing]) -> list[Thing]:
    piles = list(things)
    for thing in more:
        if pile := held((each for each in piles if each.kind == thing.kind), thing.name):
            piles[piles.index(pile)] = pile.but(count=min(pile.count + thing.count, MOST_COUNT))
        else:
            piles.append(thing)
    return piles


def _counted(counters: Iterable[Counter]) -> list[Thing]:
    return [Thing(kind="counter", name=each.name, count=each.value) for each in counters if each.value]


def stashed_counters(tx: Transaction) -> list[Thing]:
    """Those that are still stored among the stash's things. Each joins the party's when it next changes."""
    return [each for each in tx.party.stash if each.kind == "counter"]


def owned(tx: Transaction, holder: Holder) -> Sequence[Thing]:
    """The stash's counters are the party's, and a character's things include what they wear."""
    if holder is None:
        return _piled(tx.party.stash, _counted(tx.party.counters))
    sheet, journal, game = holder.sheet, holder.journal, game_of(holder.sheet.game)
    supplies = dict.fromkeys(counter for counter, _ in game.SUPPLIES.values())
    worn = [Thing(name=name)] if (name := game.unworn(sheet)[1]) else []
    return [
        *_piled((Thing(**each.__dict__) for each in journal.items), worn),
        *_counted(journal.counters),
        *(
            Thing(kind="supply", name=each, count=count)
            for each in supplies
            if (count := getattr(sheet, each))
        ),
    ]


def can_hold(character: Character, thing: Thing) -> bool:
    return thing.kind != "supply" or thing.name in game_of(character.sheet.game).SUPPLIES


def room(tx: Transaction, holder: Holder, thing: Thing) -> int:
    """How many more of it they can hold. Only a counter has a most of its own."""
    counters = holder.journal.counters if holder else tx.party.counters
    counter = held(counters, thing.name) if thing.kind == "counter" else None
    if not (counter and counter.most):
        return MOST_COUNT
    pile = None if holder else held(stashed_counters(tx), thing.name)
    return max(counter.most - counter.value - (pile.count if pile else 0), 0)


def take(tx: Transaction, holder: Holder, wanted: Thing, *, every: bool = False) -> Thing:
    """Returns it as the holder had it."""
    same = [each for each in owned(tx, holder) if (each.kind == "supply") == (wanted.kind == "supply")]
    found = held((each for each in same if each.kind == wanted.kind), wanted.name) or held(same, wanted.name)
    if not found or (found.count < wanted.count and not every):
        none = wanted.unchecked(count=0).amount if wanted.kind == "supply" else ""
        has = f"only {found.amount}" if found else none or f"no {quoted(wanted.name)}"
        raise Refusal(f"{holder.name if holder else 'The stash'} has {has}. Nothing changed hands.")
    found = found if every else found.but(count=wanted.count)
    _change(tx, holder, found, -found.count)
    return found


def add(tx: Transaction, holder: Holder, thing: Thing) -> None:
    if holder and not can_hold(holder, thing):
        raise Refusal(f"A {title(holder.sheet.game)} character has no {thing.name}. Nothing changed hands.")
    _change(tx, holder, thing, thing.count)


def _recounted(who: str, counters: Sequence[Counter], name: str, by: int) -> list[Counter]:
    before = held(counters, name)
    counter = before or Counter(name=name)
    if counter.value + by > (most := counter.most or MOST_COUNT):
        raise Refusal(f"{who} can hold only {most} {counter.name}. Nothing changed hands.")
    counter = counter.but(value=counter.value + by)
    return [counter if each is before else each for each in counters] + [counter] * (not before)


def _change(tx: Transaction, holder: Holder, thing: Thing, by: int) -> None:
    if holder is None:
        party = tx.party
        pile = held((each for each in party.stash if each.kind == thing.kind), thing.name)
        total, stash = by + (pile.count if pile else 0), [each for each in party.stash if each is not pile]
        if thing.kind == "counter":
            party = party.but(counters=_recounted("The stash", party.counters, thing.name, total))
        elif total:
            stash.append((pile or thing).but(count=total))
        tx.put(party.but(stash=stash))
        return
    holder = cast.by_id(tx, holder.id)
    sheet, journal = holder.sheet, holder.journal
    if thing.kind == "supply":
        sheets.save(
            tx, holder, game_of(sheet.game).adjust(sheet, thing.name, by, tx.settings.house(sheet.game))
        )
    elif thing.kind == "counter":
        counters = _recounted(holder.name, journal.counters, thing.name, by)
        tx.put(holder.but(journal=journal.but(counters=counters)))
    else:
        old = held(journal.items, thing.name)
        count, kept = by + (old.count if old else 0), old or thing
        if count < 0:
            # What is worn goes last.
            holder, count = sheets.save(tx, holder, game_of(sheet.game).unworn(sheet)[0]), 0
        fields = {"weight": kept.weight or thing.weight, "description": kept.description or thing.description}
        item = Item.from_fields({"name": kept.name, "count": count, **fields}) if count else None
        items = [item if each is old else each for each in journal.items] + [item] * (not old)
        tx.put(holder.but(journal=journal.but(items=list(filter(None, items)))))
