"""The one card that a group plays an encounter from."""

from bot.cards.card import ROW_WIDTH, Card, Component, Style, aside, button
from bot.cards.drifter import tracker as drifter_tracker
from bot.cards.journey import tracker as journey_tracker
from bot.cards.roll import TRACKER as ON_TRACKER
from bot.cards.roll import RollView
from bot.cards.standing import Standing
from bot.cards.text import DESCRIPTION_LIMIT, clip, escape, fit, size
from bot.play.campaign.posts import TRACKER
from bot.play.rolls import settling as rolls
from bot.play.scenes import encounters
from bot.play.sight import public_sight
from bot.play.transaction import Transaction
from bot.store.records import Encounter


def _standing(tx: Transaction, encounter: Encounter, exact: bool) -> Standing:
    state, revision = encounter.state, tx.revision(encounter)
    if state.game == "drifter":
        return drifter_tracker.standing(tx, state, revision, exact)
    return journey_tracker.standing(tx, state, revision, exact)


def tracker_card(tx: Transaction, ping: bool = False) -> Card:
    """With `ping` it is posted anew, since an edit notifies no one."""
    encounter = tx.encounter
    if encounter is None:
        return Card("This encounter is over.")
    now, revision = _standing(tx, encounter, exact=False), tx.revision(encounter)
    whose = f"{escape(now.turn)}'s turn" if now.turn else "no one can act; see /encounter add"
    pings = [now.actor.owner] if now.actor and now.actor.owner else []
    headline = " · ".join([f"**{now.time}**", whose, *(f"<@{member}>" for member in pings)])
    foot = [*(aside(escape(clip(line, 200))) for line in encounter.news), *now.waiting]
    spends: list[Component] = []
    if now.actor and (roll := rolls.open_roll(tx, now.actor)):
        view = RollView(tx, roll, public_sight(roll), ON_TRACKER)
        headline += f"\n{view.headline()}"
        foot = [*now.waiting, *(f"> {line}" for line in view.lines())]
        spends = view.urgent_buttons() + view.main_buttons() + view.aid_buttons()
    steer = [
        button("End turn", "end-turn", revision, style=Style.GO),
        button("Undo", "undo", ""),
        button("Repost", "repost"),
        button("Narrator", "tracker-narrate"),
    ]
    below = fit(foot, DESCRIPTION_LIMIT // 3)
    order = fit(now.order, DESCRIPTION_LIMIT - size(below) - 2)
    lines = [text for text in (order, below) if text]
    # A card has five rows, so a spend that overflows its own takes the last free place.
    rows = [spends[:ROW_WIDTH], *now.rows, (steer + spends[ROW_WIDTH:])[:ROW_WIDTH]]
    return Card(
        headline, lines, rows, picture=now.picture, pings=pings if ping else (), fresh=ping, live=TRACKER
    )


def narrator_card(tx: Transaction, said: str = "The narrator's view") -> Card:
    encounter = encounters.current(tx)
    rows = [
        [
            button("Add", "roster-form", "add"),
            button("Override", "roster-form", "set"),
            button("Undo", "undo", ""),
        ]
    ]
    return Card(escape(clip(said, 900)), _standing(tx, encounter, exact=True).order, rows, private=True)
