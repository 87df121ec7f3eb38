"""What an audience may know of characters."""

from bot.play.audience import Audience, everyone, the_caller
from bot.play.characters import advancement, cast, drafts, handing, keeping, transfer
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.profile import Profile
from bot.rules.steps import Step
from bot.store.records import Character, Draft
from bot.views.characters import DraftView, KeptView, Listed, Person, PricesView, Rollable, SheetView, Status


def status(tx: Transaction, character: Character, audience: Audience) -> Status:
    sheet = character.sheet
    game, house = game_of(sheet.game), tx.settings.house(sheet.game)
    conditions = [each.label for each in character.journal.conditions]
    if not (character.owner or audience.narrator):
        return Status((), [*game.outline(sheet, house), *conditions])
    whole = game.status(sheet, house)
    if conditions:
        whole = whole._replace(states=[*whole.states, *conditions])
    if audience.knows_all_of(character):
        return whole
    return whole._replace(
        gauges=[each._replace(left=None) if each.label == game.SPENT else each for each in whole.gauges]
    )


def person(tx: Transaction, character: Character, audience: Audience) -> Person:
    return Person(character.id, character.name, character.owner, status(tx, character, audience))


def sheet(tx: Transaction, character: Character, *, public: bool = False) -> SheetView:
    """Notes and saved actions are only for whoever may change the character."""
    audience, profile = everyone(tx) if public else the_caller(tx), keeping.profile_of(character)
    if not character.owner:
        tx.require_narrator("see a narrator-run character's sheet")
    # A narrator who shows one of their own characters to the channel means it to be read.
    reader = audience if character.owner else the_caller(tx)
    view = SheetView(character.id, profile, status(tx, character, reader), tx.settings)
    if not audience.controls(character):
        shared = profile.but(journal=profile.journal.but(notes="", actions=()))
        return view._replace(profile=shared, concealed=not reader.knows_all_of(character))
    tag = character.sheet.game
    saved = [Rollable("saved", action.name, f"★ {action.name}") for action in character.journal.actions]
    rollable = {
        each.request: each for each in saved + game_of(tag).rollable(character.sheet, tx.settings.house(tag))
    }
    return view._replace(own=True, editable=cast.may_edit(tx), rollable=list(rollable.values()))


def draft(tx: Transaction, held: Draft, *, resumed: bool = False) -> DraftView:
    reached, answers = drafts.progress(tx, held)
    shown: Step | SheetView
    if isinstance(reached, Step):
        shown = reached
    else:
        whole = game_of(held.game).status(reached, tx.settings.house(held.game))
        shown = SheetView("", Profile(name=held.name, sheet=reached), whole, tx.settings)
    return DraftView(tx.member, tx.revision(held), held.name, shown, bool(answers), resumed and bool(answers))


def kept(tx: Transaction) -> KeptView:
    playing = cast.active(tx, tx.member)
    own = [
        each
        for each in tx.all(Character)
        if each.owner == tx.member or (not each.owner and tx.narrator) or handing.may_end_loan(tx, each)
    ]
    listed = [
        Listed(
            each.id,
            each.name,
            each.sheet.game,
            active=each is playing,
            narrator_run=not each.owner,
            deleted=each.deleted,
            away=each.away,
            lent=bool(each.loan),
            playable=each.owner in (0, tx.member),
        )
        for each in sorted(own, key=lambda each: (each.deleted, not each.owner, each.id))
    ]
    return KeptView(listed, transfer.elsewhere(tx))


def prices(tx: Transaction, character: Character) -> PricesView:
    offers = advancement.offers(tx, character)
    return PricesView(character.id, tx.revision(character), keeping.profile_of(character), offers)
