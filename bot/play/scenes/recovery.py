"""Scenes and rests, for everyone in a cast."""

from collections.abc import Callable

from bot.play.characters import cast, conditions, sheets
from bot.play.games import game_of
from bot.play.questions import Asking
from bot.play.rolls import settling
from bot.play.transaction import Transaction
from bot.rules.profile import Sheet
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


def _recover(tx: Transaction, event: SceneChanged, recovered: Callable[[Sheet], Sheet]) -> None:
    """What was spent in hiding comes into the open."""
    for character in begin(tx, event):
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
    if just_started and not intent.agrees(tx.number):
        question = (
            "A scene has just started, and nothing has happened in it. Another would restore energy again."
        )
        raise Asking(question, [("Start another", intent.agreeing(tx.number))])
    _recover(
        tx,
        SceneChanged(what="new", name=intent.text),
        lambda sheet: game_of(sheet.game).new_scene(sheet, tx.settings.house(sheet.game)),
    )


def rest(tx: Transaction, intent: Intent) -> None:
    tx.require_narrator("call a rest")
    if (encounter := tx.encounter) and not intent.agrees(encounter.key):
        question = "An encounter is running, and a rest would heal everyone in the middle of it."
        raise Asking(question, [("Rest anyway", intent.agreeing(encounter.key))])
    if respite := tx.camp.respite:
        tx.put(tx.camp.but(respite=False))
    _recover(
        tx,
        SceneChanged(what="respite" if respite else "rest"),
        lambda sheet: game_of(sheet.game).rest(sheet, tx.settings.house(sheet.game), respite=respite),
    )


def close_rolls(tx: Transaction) -> None:
    tx.require_narrator("close everyone's rolls")
    tx.record(SceneChanged(what="rolls closed"))
    settling.close_all(tx)
