"""Joins play's views to the cards that several cogs answer with."""

from collections.abc import Sequence

from bot.cards import call, changes, party, presses, roll, tracker
from bot.cards.card import Button, Card, Row, aside
from bot.cards.question import question_card
from bot.cards.text import escape
from bot.play.audience import Visibility, everyone, reading_log, the_caller
from bot.play.campaign import history
from bot.play.rolls import calls
from bot.play.rolls import showing as rolls
from bot.play.scenes import clock
from bot.play.scenes import showing as scenes
from bot.play.transaction import Stale, Transaction
from bot.rules.refusal import Refusal
from bot.store.records import Call, Character, Question, Roll


def change_card(tx: Transaction, rows: Sequence[Row] = ()) -> Card:
    return changes.change_card(history.report(tx), rows)


def party_card(tx: Transaction) -> Card:
    return party.party_card(scenes.party(tx, everyone(tx)))


def tracker_card(tx: Transaction, *, fresh: bool = False) -> Card:
    """Public only where the encounter is played."""
    if not (encounter := clock.knowable(tx)):
        raise Refusal(clock.NONE_RUNNING)
    view = scenes.tracker(
        tx, encounter, everyone(tx)._replace(places=[encounter.spot.place or tx.caller.place])
    )
    if encounter.spot.channel not in (0, tx.caller.channel):
        if not (clock.is_in(tx, encounter) or reading_log(tx, the_caller(tx)).can_read(encounter.spot.place)):
            raise Refusal("That encounter is played in a place that you cannot read.")
        return tracker.copy_card(
            view, encounter.spot.channel, presses.MoveTracker(encounter.key) if tx.narrator else None
        )
    card = tracker.tracker_card(view)
    card.fresh = fresh
    return card


def call_card(tx: Transaction, held: Call) -> Card:
    return call.call_card(rolls.call(tx, held, everyone(tx)))


def new_call_card(tx: Transaction, held: Call) -> Card:
    if held.request.secret_tn:
        return call.receipt_card(rolls.call(tx, held, the_caller(tx)), rolls.call(tx, held, everyone(tx)))
    card = call_card(tx, held)
    card.fresh = True
    return card


def roll_card(tx: Transaction, held: Roll, *, unfolded: bool = False, private: bool = False) -> Card:
    """Public, unless those who are here may know nothing of it; then it shows what the caller may."""
    public = everyone(tx)
    private = private or public.sees(held) is Visibility.NOTHING or not public.can_read(held.place)
    view = rolls.roll(tx, held, the_caller(tx) if private else public)
    return roll.roll_card(view, unfolded=unfolded, private=private)


def stub_card(tx: Transaction, held: Roll) -> Card:
    """What the table sees of a hidden roll, until it is revealed."""
    card = roll.roll_card(rolls.roll(tx, held, everyone(tx)))
    card.tells_all = not held.note and getattr(held.result.request, "tn", None) is None
    return card


def outcome_card(tx: Transaction, outcome: Roll | Question) -> Card:
    if isinstance(outcome, Question):
        return question_card(outcome)
    card = roll_card(tx, outcome)
    card.fresh = True
    if (
        card.private
        and not outcome.call
        and (roller := tx.get(Character, outcome.character))
        and not roller.unknown
    ):
        card.announcement = stub_card(tx, outcome)
        if tx.caller.lacking and not card.announcement.tells_all:
            card.rows = [*card.rows, [Button("Post", presses.PostRoll(outcome.id, "", presses.OWN))]]
    return card


def home_card(tx: Transaction, held: Roll, home: presses.Home) -> Card:
    """The card that one of the roll's buttons is on."""
    if home == presses.CALL:
        return call_card(tx, calls.by_id(tx, held.call))
    if home == presses.TRACKER and tx.encounter:
        return tracker_card(tx)
    card = roll_card(tx, held, unfolded=home == presses.UNFOLDED)
    card.fresh = home == presses.LATER
    return card


def unspent(card: Card, why: Stale) -> Card:
    """A public card says only what is true of the table, so there the reason follows in private."""
    if card.private:
        card.lines = [aside(escape(str(why))), *card.lines]
    else:
        card.asides = [escape(str(why))]
    return card
