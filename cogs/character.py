"""`/character`: making characters and keeping several. The group's other commands are in their own files."""

from discord import Attachment, Interaction, app_commands

from bot.cards.card import Card, File, notice
from bot.cards.characters import confirmation, draft_card, joined_card, list_card
from bot.cards.question import change_card, question_card
from bot.cards.text import escape
from bot.play.characters import cast as characters
from bot.play.characters import drafts, edits, transfer
from bot.play.rolls import settling as rolls
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import press
from bot.replies.work import AfterUpload
from bot.rules import export
from bot.rules.refusal import Refusal
from bot.store.records import Character
from cogs import action, options

group = app_commands.Group(name="character", description="Make, change and keep characters")
whose = app_commands.autocomplete(character=options.own_character)
NPC = "A character that the narrators run"


@group.command(description="Build a character by taps, or at once from typed stats")
@app_commands.describe(
    game="Which game",
    name="The character's name",
    stats="warrior, vigor 4, presence -1 · str d8+1, xp 20",
    npc=NPC,
)
@app_commands.choices(game=options.GAMES)
async def create(
    interaction: Interaction, game: str, name: options.Name, stats: options.Stats = "", npc: bool = False
) -> None:
    def work(tx: Transaction) -> Card:
        if stats:
            return joined_card(tx, characters.create(tx, options.game_of(game), name, stats, npc))
        return draft_card(tx, drafts.start(tx, options.game_of(game), name, npc))

    await answer(interaction, work)


@press("draft")
def on_draft(tx: Transaction, member: str, revision: str, choice: str) -> Card:
    if int(member) != tx.member:
        raise Refusal("That draft is another member's.")
    draft = drafts.current(tx)
    if tx.revision(draft) != revision:
        return draft_card(tx, draft)
    if choice == "-discard":
        tx.remove(draft)
        return notice("The draft is discarded.", fresh=False)
    if choice == "-finish":
        character = drafts.finish(tx, draft)
        return action.act(tx, draft.then) if draft.then else joined_card(tx, character)
    return draft_card(tx, drafts.back(tx, draft) if choice == "-back" else drafts.answer(tx, draft, choice))


@group.command(name="set", description="Set stats to exact values")
@app_commands.describe(
    stats="energy 7, grit 3, specialize lift · str d8+1, potential 2", character=options.WHOSE
)
@whose
async def set_stats(interaction: Interaction, stats: options.Stats, character: str = "") -> None:
    def work(tx: Transaction) -> Card:
        edits.set_stats(tx, characters.chosen(tx, character), stats)
        return change_card(tx)

    await answer(interaction, work)


@press("switch")
def switch_to(tx: Transaction, name: str) -> Card:
    characters.switch(tx, characters.chosen(tx, name))
    return list_card(tx)


@group.command(description="Change which character you play")
@app_commands.describe(character="Whom to play")
@whose
async def switch(interaction: Interaction, character: str) -> None:
    await answer(interaction, lambda tx: switch_to(tx, character))


@group.command(name="list", description="List your characters, and restore or erase deleted ones")
async def list_all(interaction: Interaction) -> None:
    await answer(interaction, list_card)


@group.command(description="Rename a character")
@app_commands.describe(name="The new name", character=options.WHOSE)
@whose
async def rename(interaction: Interaction, name: options.Name, character: str = "") -> None:
    def work(tx: Transaction) -> Card:
        characters.rename(tx, characters.chosen(tx, character), name)
        return change_card(tx)

    await answer(interaction, work)


@group.command(description="Delete a character. They can be restored until you erase them")
@app_commands.describe(character=options.WHOSE)
@whose
async def delete(interaction: Interaction, character: str = "") -> None:
    def work(tx: Transaction) -> Card:
        found = characters.chosen(tx, character)
        return confirmation(
            f"Delete {found.name}? /character list can restore them.", "Delete", "delete", found.id
        )

    await answer(interaction, work)


@press("delete")
def confirm_delete(tx: Transaction, key: str) -> Card:
    characters.delete(tx, rolls.close_for(tx, characters.chosen(tx, key)))
    return change_card(tx)


@press("restore")
def restore(tx: Transaction, key: str) -> Card:
    characters.restore(tx, characters.deleted(tx, key))
    return list_card(tx)


@press("erase-ask")
def ask_to_erase(tx: Transaction, key: str) -> Card:
    return confirmation(
        f"Erase {characters.deleted(tx, key).name}? This cannot be undone.", "Erase", "erase", key
    )


@press("erase")
def erase(tx: Transaction, key: str) -> Card:
    characters.erase(tx, characters.deleted(tx, key))
    return list_card(tx)


@group.command(name="export", description="Download a character as JSON")
@app_commands.describe(character=options.WHOSE)
@whose
async def export_file(interaction: Interaction, character: str = "") -> None:
    def work(tx: Transaction) -> Card:
        found = characters.chosen(tx, character)
        stem = "".join(letter for letter in found.name if letter.isascii() and letter.isalnum())
        file = File(f"waystone-{stem or 'character'}.json", export.write_file(characters.profile_of(found)))
        return Card(
            f"**{escape(found.name)}** · /character import restores this at any table.",
            private=True,
            file=file,
        )

    await answer(interaction, work)


@group.command(name="import", description="Bring in a character from an exported file")
@app_commands.describe(file="A file from /character export", npc=NPC)
async def import_file(interaction: Interaction, file: Attachment, npc: bool = False) -> None:
    def bring_in(tx: Transaction, content: bytes) -> Card:
        outcome = transfer.import_file(tx, content, npc)
        return joined_card(tx, outcome) if isinstance(outcome, Character) else question_card(outcome)

    def work(_: Transaction) -> AfterUpload:
        export.check_size(file.size)
        return AfterUpload(file.read, bring_in)

    await answer(interaction, work)
