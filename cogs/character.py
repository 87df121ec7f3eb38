"""`/character`: making characters and keeping several. The group's other commands are in its base classes."""

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.cards import presses
from bot.cards.card import Card, File, notice
from bot.cards.characters import draft_card, joined_card, list_card
from bot.cards.question import confirmation
from bot.cards.text import escape
from bot.play.characters import advancement, cast, drafts, edits, files, keeping, showing, transfer
from bot.play.transaction import Transaction
from bot.replies.dispatcher import answer
from bot.replies.router import handles
from bot.replies.work import After, Answer
from bot.rules.refusal import Refusal
from bot.store.records import Character, Intent
from cogs import cards, options, rolls
from cogs.advance import Advancing
from cogs.answers import does
from cogs.handing import Handing
from cogs.journal import Journal

NPC = "A character that the narrators run"


class Characters(
    Journal,
    Advancing,
    Handing,
    commands.GroupCog,
    group_name="character",
    group_description="Make, change and keep characters",
):
    @app_commands.command(description="Build a character by taps, or at once from typed stats")
    @app_commands.describe(
        game="Which game",
        name="The character's name",
        stats="warrior, vigor 4, presence -1 · str d8+1, xp 20",
        npc=NPC,
    )
    @app_commands.choices(game=options.GAME_CHOICES)
    async def create(
        self,
        interaction: Interaction,
        game: str,
        name: options.Name,
        stats: options.Stats = "",
        *,
        npc: bool = False,
    ) -> None:
        def work(tx: Transaction) -> Card:
            if stats:
                return _joined(tx, keeping.create(tx, options.game_named(game), name, stats, npc=npc))
            return draft_card(
                showing.draft(tx, drafts.start(tx, options.game_named(game), name, npc=npc), resumed=True)
            )

        await answer(interaction, work)

    @app_commands.command(name="set", description="Set stats to exact values")
    @app_commands.describe(
        stats="energy 7, grit 3, specialize lift · str d8+1, potential 2", character=options.WHOSE
    )
    @options.whose
    async def set_stats(
        self, interaction: Interaction, stats: options.Stats, character: options.Who = ""
    ) -> None:
        await answer(
            interaction,
            lambda tx: _set(tx, Intent(verb="set", text=stats, character=cast.chosen(tx, character).id)),
        )

    @app_commands.command(description="Change which character you play")
    @app_commands.describe(character="Whom to play")
    @options.whose
    async def switch(self, interaction: Interaction, character: options.Who) -> None:
        await answer(interaction, lambda tx: switch_to(tx, presses.Switch(character)))

    @app_commands.command(name="list", description="List your characters, and restore or erase deleted ones")
    async def list_all(self, interaction: Interaction) -> None:
        await answer(interaction, _listed)

    @app_commands.command(description="Rename a character")
    @app_commands.describe(name="The new name", character=options.WHOSE)
    @options.whose
    async def rename(self, interaction: Interaction, name: options.Name, character: options.Who = "") -> None:
        def work(tx: Transaction) -> Card:
            keeping.rename(tx, cast.chosen(tx, character), name)
            return cards.change_card(tx)

        await answer(interaction, work)

    @app_commands.command(description="Delete a character. They can be restored until you erase them")
    @app_commands.describe(character=options.WHOSE)
    @options.whose
    async def delete(self, interaction: Interaction, character: options.Who = "") -> None:
        def work(tx: Transaction) -> Card:
            found = cast.chosen(tx, character)
            return confirmation(
                f"Delete {found.name}? /character list can restore them.", "Delete", presses.Delete(found.id)
            )

        await answer(interaction, work)

    @app_commands.command(name="export", description="Download a character as JSON")
    @app_commands.describe(character=options.WHOSE)
    @options.whose
    async def export_file(self, interaction: Interaction, character: options.Who = "") -> None:
        def work(tx: Transaction) -> Card:
            profile = keeping.profile_of(cast.chosen(tx, character))
            headline = f"**{escape(profile.name)}** · /character import restores this at any table."
            return Card(
                headline, private=True, file=File(files.file_name(profile), files.write_file(profile))
            )

        await answer(interaction, work)

    @app_commands.command(name="import", description="Bring in a character from an exported file")
    @app_commands.describe(file="A file from /character export", npc=NPC)
    async def import_file(self, interaction: Interaction, file: Attachment, *, npc: bool = False) -> None:
        def bring_in(tx: Transaction, content: bytes) -> Answer:
            return _import(tx, Intent(verb="import", profile=files.read_file(content, tx.settings), npc=npc))

        def work(tx: Transaction) -> Answer:
            cast.require_editing(tx)
            keeping.owner_for(tx, npc=npc)
            files.check_size(file.size)
            return After(file.read, bring_in)

        await answer(interaction, work)


def _joined(tx: Transaction, character: Character) -> Card:
    return joined_card(
        showing.sheet(tx, character, public=bool(character.owner)),
        narrator_run=not character.owner,
        can_buy=any(not each.obstacle for each in advancement.offers(tx, character)),
    )


def _listed(tx: Transaction) -> Card:
    return list_card(showing.kept(tx))


@does("set")
def _set(tx: Transaction, intent: Intent) -> Card:
    edits.set_stats(tx, cast.chosen(tx, intent.character), intent.text)
    return cards.change_card(tx)


@does("import")
def _import(tx: Transaction, intent: Intent) -> Card:
    return _joined(tx, transfer.import_profile(tx, intent))


@handles(
    presses.DraftChoice, presses.DraftBack, presses.DraftRestart, presses.DraftDiscard, presses.DraftFinish
)
def on_draft(tx: Transaction, press: presses.OnDraft) -> Card:
    if press.member != tx.member:
        raise Refusal("That draft is another member's.")
    draft = drafts.current(tx)
    match press if tx.revision(draft) == press.revision else None:
        case presses.DraftDiscard():
            tx.remove(draft)
            return notice("The draft is discarded.", fresh=False)
        case presses.DraftFinish():
            character = drafts.finish(tx, draft)
            return rolls.act(tx, draft.then) if draft.then else _joined(tx, character)
        case presses.DraftBack():
            draft = drafts.back(tx, draft)
        case presses.DraftRestart():
            draft = tx.put(draft.but(answers=()))
        case presses.DraftChoice(choice=choice):
            draft = drafts.answer(tx, draft, choice)
    return draft_card(showing.draft(tx, draft))


@handles(presses.Switch)
def switch_to(tx: Transaction, press: presses.Switch) -> Card:
    keeping.switch(tx, cast.chosen(tx, press.character))
    return _listed(tx)


@handles(presses.Delete)
def confirm_delete(tx: Transaction, press: presses.Delete) -> Card:
    keeping.delete(tx, cast.chosen(tx, press.character))
    return cards.change_card(tx)


@handles(presses.Restore)
def restore(tx: Transaction, press: presses.Restore) -> Card:
    keeping.restore(tx, keeping.deleted(tx, press.character))
    return _listed(tx)


@handles(presses.AskToErase)
def ask_to_erase(tx: Transaction, press: presses.AskToErase) -> Card:
    found = keeping.deleted(tx, press.character)
    return confirmation(f"Erase {found.name}? This cannot be undone.", "Erase", presses.Erase(found.id))


@handles(presses.Erase)
def erase(tx: Transaction, press: presses.Erase) -> Card:
    keeping.erase(tx, keeping.deleted(tx, press.character))
    return _listed(tx)
