"""Scenes and rests, for everyone in a cast."""

from collections.abc import Callable

from bot.play.audience import everyone
from bot.play.characters import cast, conditions, sheets
from bot.play.games import game_of
from bot.play.questions import Asking
from bot.play.rolls import calls, settling
from bot.play.scenes import waiting
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
from bot.rules.refusal import Refusal
from bot.rules.wording import listed
from bot.store import log
from bot.store.events import SceneChanged
from bot.store.records import Character, Intent


def begin(tx: Transaction, event: SceneChanged, most: int = cast.MOST_AT_ONCE) -> list[Character]:
    """Log it and close open rolls. Returns those whom it reaches, as they then are."""
    everyone = cast.together(tx)
    reached = [each.id for each in cast.most_recent(tx, everyone, most)]
    tx.record(event.but(partly=len(reached) < len(everyone)))
    settling.close_each(tx, reached)
    return [cast.by_id(tx, key) for key in reached]


def _confirm(tx: Transaction, intent: Intent, deed: str, doubt: str, terms: object, anyway: str) -> None:
    """Asks about any doubt, and about stakes that would hurt someone and have not been applied."""
    hurt = [
        roll
        for _, rolls in waiting.stakes(tx)
        for roll in rolls
        if game_of(roll.result.game).stake(tx.rehearsal(), roll)
    ]
    terms = f"{terms if doubt else ''}{''.join(each.id for each in hurt)}"
    if not terms or intent.agrees(terms):
        return
    agreed = intent.agreeing(terms)
    if not hurt:
        raise Asking(doubt, [(anyway, agreed)])
    names = listed(list(dict.fromkeys(each.name for each in hurt))[: calls.MOST_ASKED], "and")
    answers = [
        (f"Apply them, and {deed}", agreed.but(lands=True)),
        (f"Drop them, and {deed}", agreed.but(lands=False)),
    ]
    raise Asking(f"{doubt} Stakes have not been applied to {names}.".strip(), answers)


def _recover(
    tx: Transaction, intent: Intent, event: SceneChanged, recovered: Callable[[Sheet], Sheet]
) -> None:
    """Stakes are settled first. What was spent in hiding comes into the open."""
    reached = begin(tx, event)
    for call, rolls in waiting.stakes(tx):
        if intent.lands:
            if not everyone(tx).can_read(call.spot.place):
                raise Refusal(
                    "A call was made in another place, and its stakes would be shown to everyone here. "
                    "Tap Apply stakes there first. /party has the link."
                )
            calls.apply_stakes(tx, call)
        for roll in () if intent.lands else rolls:
            tx.put(roll.but(staked=False))
    for character in (cast.by_id(tx, each.id) for each in reached):
        character = conditions.expire(tx, character, "scene" if event.what == "new" else "rest")
        if character.concealed:
            character = tx.put(character.but(concealed=()))
        if (sheet := recovered(character.sheet)) != character.sheet:
            if character.owner and (changed := sheets.changed(tx, character, sheet)).changes:
                tx.record(changed, character)
            sheets.save(tx, character, sheet)


def new_scene(tx: Transaction, intent: Intent) -> None:
    tx.require_narrator("start a scene")
    last = next(log.recent(tx.store, tx.table, tx.number, 1), None) if tx.caller.message else None
    just_started = (
        last
        and tx.cast_at(last.channel) == tx.cast
        and isinstance(event := last.events[0], SceneChanged)
        and event.what == "new"
    )
    doubt = "A scene has just started, and nothing has happened in it. Another would restore energy again."
    _confirm(tx, intent, "start", doubt if just_started else "", tx.number, "Start another")
    _recover(
        tx,
        intent,
        SceneChanged(what="new", name=intent.text),
        lambda sheet: game_of(sheet.game).new_scene(sheet, tx.settings.house(sheet.game)),
    )


def rest(tx: Transaction, intent: Intent) -> None:
    tx.require_narrator("call a rest")
    doubt = "An encounter is running, and a rest would heal everyone in the middle of it."
    encounter = tx.encounter
    _confirm(tx, intent, "rest", doubt if encounter else "", encounter and encounter.key, "Rest anyway")
    if respite := tx.camp.respite:
        tx.put(tx.camp.but(respite=False))
    _recover(
        tx,
        intent,
        SceneChanged(what="respite" if respite else "rest"),
        lambda sheet: game_of(sheet.game).rest(sheet, tx.settings.house(sheet.game), respite=respite),
    )


def close_rolls(tx: Transaction) -> None:
    tx.require_narrator("close everyone's rolls")
    tx.record(SceneChanged(what="rolls closed"))
    settling.close_all(tx)
