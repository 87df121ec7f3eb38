"""Hand edits: absolute stats, and signed changes for one character or the party."""

from bot.play.characters import cast as characters
from bot.play.figures import differences
from bot.play.transaction import Transaction
from bot.rules.drifter import stats as drifter
from bot.rules.journey import stats as journey
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal
from bot.rules.values import title
from bot.rules.wording import listed
from bot.rules.words import Lexicon, Reader, aliases, lexicon, named
from bot.store.records import Character

HINT = "Changes are signed, as in “energy -2, health +1” or “party xp +10”."
COUNTERS = {"drifter": drifter.COUNTERS, "journey": journey.COUNTERS}
_WORDS = (
    lexicon("counter", [*drifter.COUNTERS, *journey.COUNTERS])
    | aliases("counter", {"bit": "bits", "wound": "wounds", "piece": "pieces", "core": "cores"})
    | aliases("counter", dict.fromkeys(["points", "point", "ip", "intervention points"], "points"))
    | lexicon("flag", ["party", "wake", "and"])
)


def change_sheet(tx: Transaction, character: Character, sheet: Sheet, why: str = "") -> Character:
    """Store a sheet and tell what differs. A narrator-run character's figures are the narrator's to see."""
    changed = differences(character.sheet, sheet, tx.settings) or "no change"
    cover = "" if character.owner else f"{character.name}'s sheet changed."
    tx.tell(f"{character.name}: {why}{changed}.", character, cover=cover)
    return characters.with_sheet(tx, character, sheet)


def set_stats(tx: Transaction, character: Character, text: str) -> Character:
    characters.require_editing(tx)
    sheet, settings = character.sheet, tx.settings
    if sheet.game == "drifter":
        return change_sheet(tx, character, drifter.edit(sheet, text, settings.drifter))
    return change_sheet(tx, character, journey.edit(sheet, text, settings.journey))


def _read_changes(text: str, names: Lexicon) -> tuple[list[tuple[str, int]], set[str]]:
    """The signed changes; and the flags, with the id of any character named."""
    reader = Reader(text, _WORDS, names, hint=HINT)
    changes, flags = [], set()

    def amount(counter: str) -> int:
        if not reader.at_signed():
            raise Refusal(f"Give {counter} a sign: + to add, - to take. To set a value, use /character set.")
        return reader.number("a change", -9999, 9999)

    while reader.peek():
        leading = amount("the number") if reader.at_number() else None
        word = reader.word()
        if word.kind == "counter":
            changes.append((word.key, amount(word.key) if leading is None else leading))
        elif leading is None:
            flags.add(word.key)
        else:
            raise Refusal(f"Say what the number changes. {HINT}")
    if not changes and "wake" not in flags:
        raise Refusal(f"Say what changes. {HINT}")
    return changes, flags


def adjust(tx: Transaction, text: str, member: int | None = None, name: str = "") -> None:
    characters.require_editing(tx)
    names = characters.distinct_names(sorted(characters.living(tx), key=lambda each: each.owner != tx.member))
    changes, flags = _read_changes(text, named("character", names))
    chosen = {name, *flags & names.keys()} - {""}
    for counter, amount in changes:
        if counter == "points":
            tx.require_narrator("award or take Intervention Points")
            before = tx.party.points
            move_points(tx, amount)
            tx.tell(f"Intervention Points {before} → {tx.party.points}.")
    changes = [change for change in changes if change[0] != "points"]
    if "wake" in flags:
        tx.require_narrator("wake a character")
    elif not changes:
        return
    targets = _targets(tx, "party" in flags, member, chosen)
    for counter, _ in changes:
        if not any(counter in COUNTERS[each.sheet.game] for each in targets):
            game = targets[0].sheet.game
            raise Refusal(f"A {title(game)} character has no {counter}. Try {listed(COUNTERS[game])}.")
    for character in targets:
        fitting = [change for change in changes if change[0] in COUNTERS[character.sheet.game]]
        if fitting or "wake" in flags:
            change_sheet(tx, character, _adjusted(tx, character, fitting, "wake" in flags))


def _targets(tx: Transaction, whole_party: bool, member: int | None, names: set[str]) -> list[Character]:
    if whole_party + bool(member) + len(names) > 1:
        raise Refusal("Name the party, a member or a character, but only one of them.")
    if member:
        return [characters.require_control(tx, characters.of_member(tx, member))]
    if not whole_party:
        return [characters.chosen(tx, *names)]
    tx.require_narrator("adjust the whole party")
    if everyone := characters.party(tx):
        return everyone
    raise Refusal("No one at this table has a character yet.")


def _adjusted(tx: Transaction, character: Character, changes: list[tuple[str, int]], wake: bool) -> Sheet:
    sheet = character.sheet
    try:
        for counter, amount in changes:
            if sheet.game == "drifter":
                sheet = drifter.adjust(sheet, counter, amount)
            else:
                sheet = journey.adjust(sheet, counter, amount, tx.settings.journey)
    except Refusal as refusal:
        raise Refusal(f"{character.name}: {refusal}") from None
    return sheet.but(unconscious=False, owes_save=False) if wake and sheet.game == "drifter" else sheet


def move_points(tx: Transaction, amount: int) -> None:
    party = tx.party
    if party.points + amount < 0:
        raise Refusal(
            f"The table has {party.points} Intervention Points, which is too few. "
            "Keeping a natural 1 or 20, or lowering an outcome, earns one."
        )
    tx.put(party.but(points=party.points + amount))
