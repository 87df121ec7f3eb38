"""What an audience may know of rolls and calls, and what it may do about them."""

from typing import Any

from bot.play.audience import Audience, Visibility
from bot.play.characters import showing
from bot.play.games import game_of
from bot.play.rolls import calls, settling
from bot.play.scenes import clock
from bot.play.transaction import Transaction
from bot.store.events import Rolled
from bot.store.records import Call, Character, Roll, Speech
from bot.views.rolls import Awaited, CallView, RollView

# An extended task shows its latest rolls.
ROLLS_SHOWN = 25


def stands(held: Roll, audience: Audience) -> Rolled:
    read = audience.reads(settling.stands(held))
    assert isinstance(read, Rolled)
    return read


def roll(tx: Transaction, held: Roll, audience: Audience, *, in_call: bool = False) -> RollView[Any]:
    """“If kept” is what closing the roll does in a rehearsal."""
    game, roller = game_of(held.result.game), tx.get(Character, held.character)
    is_open, visible = settling.is_open(tx, held), audience.sees(held) > Visibility.NOTHING
    if_kept = game.foreseen(settling.effects(tx.rehearsal(), held)) if is_open and visible else []
    gauge = None
    if (
        roller
        and roller.owner
        and not held.void
        and (is_open or (roller.last_roll == held.id and not in_call))
    ):
        gauge = next(each for each in showing.status(tx, roller, audience).gauges if each.label == game.SPENT)
    with tx.among(roller.cast if roller else tx.cast):
        detail = game.roll_detail(tx, held, audience, if_kept) if visible else None
        on_turn = is_open and bool(held.encounter) and clock.has_turn(tx, held.character)
    narrating = audience.narrator or not audience.member
    return RollView(
        held.id,
        tx.revision(held) if visible else "",
        held.result.game,
        stands(held, audience),
        detail,
        gauge,
        open=is_open and visible,
        void=held.void,
        note=held.note if visible else "",
        preface=held.preface if visible else (),
        aftermath=held.aftermath if visible and not held.void else (),
        if_kept=if_kept,
        keepable=bool(is_open and visible and roller and audience.may_act_for(roller)),
        revealable=held.hidden and (narrating or settling.may_reveal(held, audience.member)),
        on_turn=on_turn,
        portrait=held.portrait,
        speech=tx.get(Speech, held.speech),
        staked=held.staked and not held.void,
        voidable=audience.narrator and not held.void,
    )


def call(tx: Transaction, held: Call, audience: Audience) -> CallView:
    made, request = calls.answers(tx, held), held.request
    if held.revealed or audience.narrator:
        request = request.but(secret_tn=False) if request.secret_tn else request
    elif request.secret_tn:
        request = request.but(tn=None)
    skipped = [tx.get(Character, key) for key in held.skipped if all(each.character != key for each in made)]
    opponent = tx.get(Character, getattr(request, "target", ""))
    return CallView(
        held.id,
        calls.subject(tx, held),
        request,
        opponent.name if opponent else "",
        tx.settings,
        held.note,
        [roll(tx, each, audience, in_call=True) for each in made[-ROLLS_SHOWN:]],
        [Awaited(each.id, each.name, each.owner) for each in calls.waiting(tx, held)],
        [each.name for each in skipped if each],
        calls.progress(held, made),
        calls.offered(tx, held),
        montage=held.montage,
        party=held.party,
        hidden=held.hidden,
        closed=held.closed,
        lapsed=held.lapsed,
        finished=calls.is_finished(held, made),
    )
