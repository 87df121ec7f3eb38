"""Bringing a character in: from a file, or from another table."""

from bot.play.characters import cast, keeping, sheets
from bot.play.questions import Asking
from bot.play.rolls import settling
from bot.play.transaction import Transaction, default_table
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.roster import numbered
from bot.rules.words import phrase
from bot.store import directory
from bot.store.records import Character, Intent


def _allowed(tx: Transaction, profile: Profile, intent: Intent) -> Profile:
    """A sheet may come from a table with other house rules, so it is not simply refused."""
    fit, faults = sheets.fitted(tx.settings, profile.sheet)
    if faults and intent.faults == "ask":
        answers = [("Fit it to this table", intent.but(faults="fit"))]
        answers += [("Import as it is", intent.but(faults="keep"))] if tx.narrator else []
        wrong = "; ".join(faults[:6]) + "; and more" * (len(faults) > 6)
        raise Asking(
            f"That sheet breaks this table's rules: {wrong}. Nothing is imported yet.", answers, profile
        )
    if intent.faults == "keep":
        tx.require_narrator("import a sheet that breaks this table's rules")
        return profile
    return profile.but(sheet=fit)


def import_profile(tx: Transaction, intent: Intent) -> Character:
    cast.require_editing(tx)
    assert intent.profile
    profile = _allowed(tx, intent.profile, intent)
    if not intent.character:
        owner = keeping.owner_for(tx, npc=intent.npc)
        if not (held := keeping.namesake(tx, profile.name, owner)):
            return keeping.add(tx, profile, owner)
        intent = intent.but(character=held.id)
        answers = [("Keep both", intent), (f"Replace {held.name}", intent.but(confirmed=True))]
        raise Asking(f"{held.name} is already here. Nothing is imported yet.", answers, profile)
    held = cast.chosen(tx, intent.character)
    if not intent.confirmed:
        taken = [profile.name, *(each.name for each in cast.living(tx) if each.owner == held.owner)]
        return keeping.add(tx, profile.but(name=numbered(profile.name, 1, taken)[0]), held.owner)
    if profile.sheet.game != held.sheet.game:
        raise Refusal(f"The file and {held.name} are of different games. Choose Keep both.")
    keeping.check_name(tx, profile.name, held.owner, besides=held.id)
    keeping.record(tx, "replaced", held)
    held = settling.close_for(tx, held).but(name=profile.name, journal=profile.journal)
    return sheets.save(tx, tx.put(held), profile.sheet)


def left_behind(tx: Transaction) -> Character | None:
    """The member's character at the default table, if they could bring them to this one."""
    home = default_table(tx.caller)
    if tx.table == home or not cast.may_edit(tx):
        return None
    playing = cast.active(tx.elsewhere(home), tx.member)
    return (
        playing if playing and playing.owner and not keeping.namesake(tx, playing.name, tx.member) else None
    )


def bring_along(tx: Transaction) -> None:
    """Copies, so the default table loses nothing. Each is fitted to this table's rules."""
    if tx.table == default_table(tx.caller):
        raise Refusal("This channel's table is closed, so your characters are already here.")
    cast.require_editing(tx)
    source = tx.elsewhere(default_table(tx.caller))
    playing = cast.active(source, tx.member)
    own = [
        each
        for each in cast.living(source)
        if each.owner == tx.member and not (each.loan or keeping.namesake(tx, each.name, tx.member))
    ]
    if not own:
        raise Refusal(
            "You have no characters at the server's default table that are not here already. "
            "/character list offers those at your other tables."
        )
    for each in sorted(own, key=lambda each: each is playing):
        _copy(tx, each)


def _copy(tx: Transaction, character: Character) -> None:
    brought = keeping.add(tx, keeping.profile_of(character), tx.member)
    fit, faults = sheets.fitted(tx.settings, character.sheet)
    if faults:
        sheets.change(tx, brought, fit)


def elsewhere(tx: Transaction) -> list[directory.Found]:
    """The member's characters at other tables, in any server, whom they could bring. One of each name."""
    found = directory.characters_of(tx.store, tx.member, tx.table, 25) if cast.may_edit(tx) else []
    here = {phrase(each.name) for each in cast.living(tx) if each.owner == tx.member}
    newest = {phrase(each.name): each for each in reversed(found)}
    return [each for each in found if newest[phrase(each.name)] is each and phrase(each.name) not in here]


def bring(tx: Transaction, table: int, key: str) -> None:
    cast.require_editing(tx)
    character = tx.elsewhere(table).get(Character, key)
    if not character or character.deleted or character.loan or character.owner != tx.member:
        raise Refusal("That character is no longer yours at that table. See /character list.")
    _copy(tx, character)
