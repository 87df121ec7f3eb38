"""Taking a thing from a character or the party's stash, and adding one. A transfer is one of each."""

from collections.abc import Sequence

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


def owned(tx: Transaction, holder: Holder) -> Sequence[Thing]:
    if holder is None:
        return tx.party.stash
    sheet, journal = holder.sheet, holder.journal
    supplies = dict.fromkeys(counter for counter, _ in game_of(sheet.game).SUPPLIES.values())
    return [
        *(Thing(**each.__dict__) for each in journal.items),
        *(Thing(kind="counter", name=each.name, count=each.value) for each in journal.counters if each.value),
        *(
            Thing(kind="supply", name=each, count=count)
            for each in supplies
            if (count := getattr(sheet, each))
        ),
    ]


def can_hold(character: Character, thing: Thing) -> bool:
    return thing.kind != "supply" or thing.name in game_of(character.sheet.game).SUPPLIES


def take(tx: Transaction, holder: Holder, wanted: Thing) -> Thing:
    """Returns it as the holder had it."""
    same = [each for each in owned(tx, holder) if (each.kind == "supply") == (wanted.kind == "supply")]
    found = held(sorted(same, key=lambda each: each.kind != wanted.kind), wanted.name)
    if not found or found.count < wanted.count:
        has = f"only {found.count} {found.name}" if found else f"no {quoted(wanted.name)}"
        raise Refusal(f"{holder.name if holder else 'The stash'} has {has}. Nothing changed hands.")
    _change(tx, holder, found, -wanted.count)
    return found.but(count=wanted.count)


def add(tx: Transaction, holder: Holder, thing: Thing) -> None:
    if holder and not can_hold(holder, thing):
        raise Refusal(f"A {title(holder.sheet.game)} character has no {thing.name}. Nothing changed hands.")
    _change(tx, holder, thing, thing.count)


def _change(tx: Transaction, holder: Holder, thing: Thing, by: int) -> None:
    if holder is None:
        stash = tx.party.stash
        pile = held((each for each in stash if each.kind == thing.kind), thing.name)
        total = by + (pile.count if pile else 0)
        now = [(pile or thing).but(count=total)] if total else []
        tx.put(tx.party.but(stash=[*(each for each in stash if each is not pile), *now]))
        return
    holder = cast.by_id(tx, holder.id)
    sheet, journal = holder.sheet, holder.journal
    if thing.kind == "supply":
        sheets.save(
            tx, holder, game_of(sheet.game).adjust(sheet, thing.name, by, tx.settings.house(sheet.game))
        )
    elif thing.kind == "counter":
        before = held(journal.counters, thing.name)
        counter = before or Counter(name=thing.name)
        if counter.value + by > (most := counter.most or MOST_COUNT):
            raise Refusal(f"{holder.name} can hold only {most} {counter.name}. Nothing changed hands.")
        counter = counter.but(value=counter.value + by)
        counters = [counter if each is before else each for each in journal.counters] + [counter] * (
            not before
        )
        tx.put(holder.but(journal=journal.but(counters=counters)))
    else:
        old = held(journal.items, thing.name)
        count, kept = by + (old.count if old else 0), old or thing
        fields = {"weight": kept.weight or thing.weight, "description": kept.description or thing.description}
        item = Item.model_validate({"name": kept.name, "count": count, **fields}) if count else None
        items = [item if each is old else each for each in journal.items] + [item] * (not old)
        tx.put(holder.but(journal=journal.but(items=list(filter(None, items)))))
