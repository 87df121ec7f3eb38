"""What an audience may know of the party and its encounter."""

from collections import defaultdict
from typing import Any

from bot.play.audience import Audience, the_caller
from bot.play.characters import cast
from bot.play.characters.showing import person
from bot.play.games import game_of
from bot.play.rolls import settling, showing
from bot.play.scenes import clock, waiting
from bot.play.transaction import Transaction
from bot.store.events import AnyEvent, Rolled, Settled
from bot.store.records import Character, Encounter
from bot.views.rolls import RollView
from bot.views.scenes import Elsewhere, PartyView, TrackerView

# About as many as a card has room for.
_MOST_SHOWN = 50


def party(tx: Transaction, audience: Audience) -> PartyView:
    def open_roll(character: Character) -> Rolled | Elsewhere | None:
        if not (roll := settling.open_roll(tx, character)):
            return None
        if audience.can_read(roll.place):
            return showing.stands(roll, audience)
        return None if roll.encounter else Elsewhere(roll.place)

    everyone, shared, others = cast.players(tx), tx.party, defaultdict(list)
    players = [each for each in everyone if each.cast == tx.cast]
    for each in everyone:
        if each.cast != tx.cast:
            others[each.cast].append(each.name)
    shown = [
        (person(tx, each, audience), open_roll(each)) for each in cast.most_recent(tx, players, _MOST_SHOWN)
    ]
    points = shared.points if shared.players or shared.points else None
    away = {each.id for each in players if each.away}
    waits = [waiting.view(tx, each, audience) for each in waiting.current(tx, audience)]
    return PartyView(
        tx.settings.name,
        len(players),
        shown,
        points,
        tx.camp.respite,
        tx.cast,
        shared.counters,
        shared.stash,
        away,
        others,
        waits,
        any(each.claim for each in cast.living(tx)),
    )


def hidden_rolls(tx: Transaction) -> list[RollView[Any]]:
    """Those still open, for a narrator."""
    tx.require_narrator("use these controls")
    rolling = cast.most_recent(tx, [each for each in cast.together(tx) if each.open_roll], _MOST_SHOWN)
    still_open = filter(None, (settling.open_roll(tx, each) for each in rolling))
    return [showing.roll(tx, roll, the_caller(tx)) for roll in still_open if roll.hidden]


def _news(event: AnyEvent, audience: Audience) -> AnyEvent:
    return event.but(effects=audience.events(event.effects)) if isinstance(event, Settled) else event


def tracker(tx: Transaction, encounter: Encounter, audience: Audience) -> TrackerView[Any]:
    state = encounter.state
    game, actor = game_of(state.game), clock.actor(tx, state)
    held = settling.open_roll(tx, actor) if actor else None
    roll: RollView[Any] | Elsewhere | None = None
    if held:
        roll = showing.roll(tx, held, audience) if audience.can_read(held.place) else Elsewhere(held.place)
    return TrackerView(
        encounter.id,
        tx.revision(encounter),
        state.game,
        game.tracker_detail(tx, state, audience),
        person(tx, actor, audience) if actor else None,
        roll,
        [each if isinstance(each, str) else _news(each, audience) for each in encounter.news],
        game.won(tx, state),
        encounter.hidden if audience.narrator else (),
    )
