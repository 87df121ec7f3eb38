"""Taking changes back. An undo is a new entry; the log itself is never rewritten."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from bot.play.characters import cast as characters
from bot.play.figures import differences
from bot.play.rolls import calls
from bot.play.transaction import Transaction
from bot.rules.refusal import Refusal
from bot.store import log
from bot.store.entries import Edit, Entry, restored
from bot.store.records import KINDS, Call, Character, Encounter, Party, Record, Roll

REACH = 500


def _standing(tx: Transaction) -> Iterator[Entry]:
    """Entries that have not been undone, newest first."""
    undone: set[int] = set()
    for entry in log.recent(tx.store, tx.table, tx.number, REACH):
        undone.update(entry.undoes)
        if not entry.undoes and entry.number not in undone:
            yield entry


def _chain(tx: Transaction, wanted: Callable[[Entry], bool], first: Callable[[Entry], bool]) -> list[Entry]:
    """The wanted entries back to the first, refused if any other entry has built on one."""
    chain: list[Entry] = []
    later: list[Entry] = []
    for entry in _standing(tx):
        if not wanted(entry):
            later += [entry] if entry.edits or entry.final else []
            continue
        if entry.final or not entry.edits:
            raise Refusal(
                f"Entry {entry.number} cannot be undone: it changed nothing, or it erased for good."
            )
        if entry.member != tx.member or entry.dice:
            tx.require_narrator("void a roll" if entry.dice else "undo another member's change")
        if entry.hidden_from(tx.member, tx.narrator) or any(edit.kind == "settings" for edit in entry.edits):
            tx.require_narrator("undo that")
        touches = entry.touches
        if blocker := next((each for each in later if each.touches & touches), None):
            told = blocker.told(tx.member, tx.narrator).partition("\n")[0]
            raise Refusal(
                f"Entry {entry.number} cannot be undone, because entry {blocker.number} "
                f"depends on it: {told} "
                "Undo that first, or use /adjust."
            )
        chain.append(entry)
        if first(entry):
            return chain
    raise Refusal(f"There is nothing of that kind to undo in the last {REACH} entries. See /log.")


def pick(tx: Transaction, number: int | None) -> list[Entry]:
    """The entry numbered, or else the caller's last change; for a narrator, the table's last."""

    def wanted(entry: Entry) -> bool:
        if number:
            return entry.number == number
        return bool(entry.edits) and (tx.narrator or entry.member == tx.member)

    return _chain(tx, wanted, lambda _: True)


def of_roll(tx: Transaction, roll: Roll) -> list[Entry]:
    """A roll, with its boosts and its closing."""
    tx.require_narrator("void a roll")

    def concerns(edit: Edit) -> bool:
        closes = edit.path == ("open_roll",) and (edit.before, edit.after) == (roll.id, "")
        return closes or edit[:2] == (Roll.KIND, roll.id)

    def makes(entry: Entry, key: str = "") -> bool:
        return any(edit.kind == Roll.KIND and not edit.path and key in ("", edit.id) for edit in entry.edits)

    def wanted(entry: Entry) -> bool:
        alone = set(entry.characters) <= {roll.character} or not any(map(closes_another, entry.edits))
        return makes(entry, roll.id) or (any(map(concerns, entry.edits)) and not makes(entry) and alone)

    def closes_another(edit: Edit) -> bool:
        return edit.path == ("open_roll",) and edit.id != roll.character

    return _chain(tx, wanted, lambda entry: makes(entry, roll.id))


def take_back(tx: Transaction, chain: list[Entry]) -> list[str]:
    """Restore all that the entries touched, and say what that changes."""
    before = {key: tx.get(KINDS[key[0]], key[1]) for entry in chain for key in entry.touches}
    for entry in chain:
        grouped = defaultdict(list)
        for edit in entry.edits:
            grouped[edit.kind, edit.id].append(edit)
        for (kind, key), edits in grouped.items():
            _restore(tx, tx.get(KINDS[kind], key), edits)
        told, cover = (text.replace("\n", " ") for text in (entry.text, entry.cover))
        tx.tell(f"Undid entry {entry.number}: {told}", cover=cover and f"Undid entry {entry.number}: {cover}")
        tx.about |= entry.characters
    tx.undoes = tuple(entry.number for entry in chain)
    tx.final = True
    _check_whole(tx)
    return [
        line
        for (kind, key), old in sorted(before.items(), key=lambda item: item[0])
        if (line := _effect(tx, old, tx.get(KINDS[kind], key)))
    ]


def _restore(tx: Transaction, record: Record | None, edits: list[Edit]) -> None:
    if earlier := restored(record, edits):
        tx.put(earlier)
    elif isinstance(record, Roll):
        tx.put(record.but(void=True))
    elif isinstance(record, Call) and calls.answers(tx, record):
        raise Refusal("That call has been answered. Void those rolls first, or close the call.")
    elif record:
        tx.remove(record)


def _check_whole(tx: Transaction) -> None:
    """Later changes to other records can leave no room for what is restored."""
    for record in tx.changes.values():
        if isinstance(record, Character) and not record.deleted:
            characters.check_name(tx, record.name, record.owner, besides=record.id)
    for key in tx.encounter.state.fighters if tx.encounter else ():
        if (fighter := tx.get(Character, key)) is None or fighter.deleted:
            raise Refusal(
                "That would leave the encounter with a character who is gone, so it cannot be undone."
            )


def _effect(tx: Transaction, old: Record | None, new: Record | None) -> str:
    if isinstance(old, Character) and (new is None or isinstance(new, Character)):
        if new is None:
            return f"{old.name} leaves the table."
        changed = differences(old.sheet, new.sheet, tx.settings) if old.owner else ""
        return changed and f"{new.name}: {changed}."
    if isinstance(old, Party) and old.points != tx.party.points:
        return f"Intervention Points {old.points} → {tx.party.points}."
    if isinstance(new, Roll) and new.void:
        return f"{new.name}'s roll is void, and stays in the log."
    return "The encounter steps back." if isinstance(old, Encounter) or isinstance(new, Encounter) else ""


def preview(tx: Transaction, chain: list[Entry]) -> list[str]:
    """What taking the entries back would change. The tx that works it out is never committed."""
    return take_back(tx.elsewhere(tx.table), chain)
