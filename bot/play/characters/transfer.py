"""Bringing a character in: from a file, or from the server's default table."""

from bot.play import questions
from bot.play.characters import cast as characters
from bot.play.transaction import Transaction, default_table
from bot.rules.export import read_file
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal
from bot.rules.roster import numbered
from bot.rules.values import NAME_LENGTH
from bot.store.records import Character, Intent, Question


def import_file(tx: Transaction, content: bytes, npc: bool) -> Character | Question:
    characters.require_editing(tx)
    owner = characters.owner_for(tx, npc)
    profile = read_file(content, tx.settings.drifter, tx.settings.journey)
    held = characters.namesake(tx, profile.name, owner)
    if held is None:
        return characters.add(tx, profile, owner)
    intent = Intent(verb="import", character=held.id)
    answers = [("Keep both", intent), (f"Replace {held.name}", intent.but(confirmed=True))]
    return questions.ask(tx, f"{held.name} is already here. Nothing is imported yet.", answers, profile)


def settle_import(tx: Transaction, profile: Profile, intent: Intent) -> Character:
    characters.require_editing(tx)
    held = characters.chosen(tx, intent.character)
    if not intent.confirmed:
        stem = profile.name[: NAME_LENGTH - 4]
        taken = [stem, *(each.name for each in characters.living(tx) if each.owner == held.owner)]
        return characters.add(tx, profile.but(name=numbered(stem, 1, taken)[0]), held.owner)
    if profile.sheet.game != held.sheet.game:
        raise Refusal(f"The file and {held.name} are of different games. Choose Keep both.")
    characters.check_name(tx, profile.name, held.owner, besides=held.id)
    tx.tell(f"{held.name} was replaced from a file.", held)
    return tx.put(held.but(**profile.__dict__, open_roll=""))


def left_behind(tx: Transaction) -> Character | None:
    """The member's character at the default table, if they could bring them to this one."""
    home = default_table(tx.caller)
    if tx.table == home or not characters.may_edit(tx):
        return None
    playing = characters.active(tx.elsewhere(home), tx.member)
    return playing if playing and playing.owner else None


def bring_along(tx: Transaction) -> list[Character]:
    """Copies, so the default table loses nothing."""
    if tx.table == default_table(tx.caller):
        raise Refusal("This channel's table is closed, so your characters are already here.")
    characters.require_editing(tx)
    source = tx.elsewhere(default_table(tx.caller))
    playing = characters.active(source, tx.member)
    own = [each for each in characters.living(source) if each.owner == tx.member]
    brought = [
        characters.add(tx, characters.profile_of(each), tx.member)
        for each in sorted(own, key=lambda each: each is playing)
        if not characters.namesake(tx, each.name, tx.member)
    ]
    if not brought:
        raise Refusal("You have no characters at the server's default table that are not here already.")
    return brought
