"""Hand edits: absolute stats, and signed changes for one character or the party."""

from functools import cache

from bot.play.characters import cast, sheets
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal
from bot.rules.values import GAMES, MOST_COUNT, title
from bot.rules.wording import listed
from bot.rules.words import Lexicon, Reader, aliases, lexicon, named
from bot.store.events import PointsChanged
from bot.store.records import Character

HINT = "Changes are signed, as in “energy -2, health +1” or “party xp +10”."


@cache
def _words() -> Lexicon:
    return (
        lexicon("counter", [counter for game in GAMES for counter in game_of(game).COUNTERS])
        | aliases("counter", {"bit": "bits", "wound": "wounds", "piece": "pieces", "core": "cores"})
        | aliases("counter", dict.fromkeys(["points", "point", "ip", "intervention points"], "points"))
        | lexicon("flag", ["party", "wake", "and"])
    )


def set_stats(tx: Transaction, character: Character, text: str) -> None:
    cast.require_editing(tx)
    tag = character.sheet.game
    sheet = game_of(tag).edit(character.sheet, text, tx.settings.house(tag))
    sheets.change(tx, character, sheets.checked(tx.settings, sheet, character.sheet))
    game_of(tag).after_edit(tx, character, sheet)


def _read_changes(text: str, names: Lexicon) -> tuple[list[tuple[str, int]], set[str]]:
    """The signed changes; and the flags, with the id of any character named."""
    reader = Reader(text, _words(), names, hint=HINT)
    changes, flags = [], set()

    def amount(counter: str) -> int:
        if not reader.at_signed():
            raise Refusal(f"Give {counter} a sign: + to add, - to take. To set a value, use /character set.")
        return reader.number("a change", -9999, 9999)

    while reader.peek():
        leading = amount("the number") if reader.at_number() and not reader.at_name(names) else None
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


def adjust(
    tx: Transaction, text: str, member: int | None = None, name: str = "", *, party: bool = False
) -> None:
    cast.require_editing(tx)
    names = cast.distinct_names(sorted(cast.known(tx), key=lambda each: each.owner != tx.member))
    changes, flags = _read_changes(text, named("character", names))
    chosen, wake = {name, *flags & names.keys()} - {""}, "wake" in flags
    for counter, amount in changes:
        if counter == "points":
            award_points(tx, amount)
    changes = [change for change in changes if change[0] != "points"]
    if wake:
        tx.require_narrator("wake a character")
    elif not changes:
        if flags & names.keys():
            raise Refusal("Intervention Points are the whole table's. Leave out the name.")
        return
    targets = _targets(tx, member, chosen, whole_party=party or "party" in flags)
    for counter, _ in changes:
        if not any(counter in game_of(each.sheet.game).COUNTERS for each in targets):
            tag = targets[0].sheet.game
            raise Refusal(f"A {title(tag)} character has no {counter}. Try {listed(game_of(tag).COUNTERS)}.")
    if len(changes) * len(targets) > 4 * cast.MOST_AT_ONCE:
        raise Refusal("That is too many changes for a party of this size. Make them a few at a time.")
    for character in targets:
        fitting = [change for change in changes if change[0] in game_of(character.sheet.game).COUNTERS]
        if fitting or wake:
            sheets.change(tx, character, _adjusted(tx, character, fitting, wake=wake))


def _targets(tx: Transaction, member: int | None, names: set[str], *, whole_party: bool) -> list[Character]:
    if whole_party + bool(member) + len(names) > 1:
        raise Refusal("Name the party, a member or a character, but only one of them.")
    if member:
        return [cast.require_control(tx, cast.of_member(tx, member))]
    if not whole_party:
        return [cast.chosen(tx, *names)]
    tx.require_narrator("adjust the whole party")
    everyone = cast.party(tx)
    if not everyone:
        raise Refusal("No one at this table has a character yet.")
    if len(everyone) > cast.MOST_AT_ONCE:
        raise Refusal(
            f"One change reaches {cast.MOST_AT_ONCE} players. Name one, or give the group a /table open."
        )
    return everyone


def _adjusted(tx: Transaction, character: Character, changes: list[tuple[str, int]], *, wake: bool) -> Sheet:
    sheet, game = character.sheet, game_of(character.sheet.game)
    try:
        for counter, amount in changes:
            sheet = game.adjust(sheet, counter, amount, tx.settings.house(sheet.game))
    except Refusal as refusal:
        raise Refusal(f"{character.name}: {refusal}") from None
    return game.woken(sheet) if wake else sheet


def award_points(tx: Transaction, amount: int) -> None:
    tx.require_narrator("award or take Intervention Points")
    before = tx.party.points
    move_points(tx, amount)
    tx.record(PointsChanged(before=before, after=tx.party.points))


def check_points(tx: Transaction, needed: int) -> None:
    if tx.party.points < needed:
        raise Refusal(
            f"The table has {tx.party.points} Intervention Points, which is too few. "
            "Keeping a natural 1 or 20, or lowering an outcome, earns one."
        )


def move_points(tx: Transaction, amount: int) -> None:
    check_points(tx, -amount)
    tx.put(tx.party.but(points=min(tx.party.points + amount, MOST_COUNT)))
