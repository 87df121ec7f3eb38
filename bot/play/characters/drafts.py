"""The guided builder. A draft is only a list of answers, so Back is dropping the last."""

from bot.play.characters import keeping
from bot.play.games import game_of
from bot.play.transaction import Transaction
from bot.rules.profile import Profile, Sheet
from bot.rules.refusal import Refusal
from bot.rules.steps import Step, replay
from bot.rules.values import GameTag
from bot.store.records import Character, Draft, Intent

MOST_ANSWERS = 200


def start(
    tx: Transaction, game: GameTag, name: str, *, npc: bool = False, then: Intent | None = None
) -> Draft:
    """Begin, or take up the member's draft of the same game where they left it."""
    draft = Draft(id=str(tx.member), game=game, name=name, npc=npc, then=then)
    owner = keeping.owner_for(tx, npc=npc)
    keeping.check_name(tx, draft.name, owner)
    keeping.check_room(tx, owner)
    earlier = tx.get(Draft, draft.id)
    return tx.put(draft.but(answers=earlier.answers) if earlier and earlier.game == game else draft)


def current(tx: Transaction) -> Draft:
    if draft := tx.get(Draft, str(tx.member)):
        return draft
    raise Refusal("That draft was finished or discarded. Start one with /character create.")


def progress(tx: Transaction, draft: Draft) -> tuple[Step | Sheet, tuple[str, ...]]:
    """What comes next, and the answers that lead there."""
    reached, used = replay(game_of(draft.game).build(tx.settings.house(draft.game)), draft.answers)
    return reached, draft.answers[:used]


def answer(tx: Transaction, draft: Draft, choice: str) -> Draft:
    step, answers = progress(tx, draft)
    if not isinstance(step, Step) or choice not in step.options:
        return draft
    if len(answers) >= MOST_ANSWERS:
        raise Refusal(f"A draft holds {MOST_ANSWERS} answers. Go back, or discard it.")
    return tx.put(draft.but(answers=(*answers, choice)))


def back(tx: Transaction, draft: Draft) -> Draft:
    return tx.put(draft.but(answers=progress(tx, draft)[1][:-1]))


def finish(tx: Transaction, draft: Draft) -> Character:
    sheet, _ = progress(tx, draft)
    if isinstance(sheet, Step):
        raise Refusal("The table's rules changed under this draft. Take it up again with /character create.")
    tx.remove(draft)
    return keeping.add(tx, Profile(name=draft.name, sheet=sheet), keeping.owner_for(tx, npc=draft.npc))
