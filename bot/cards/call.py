"""A narrator's call: what is asked, who has answered, and who is still to roll."""

from bot.cards.card import MENU_LENGTH, Card, Component, Row, Style, aside, button, in_rows, menus
from bot.cards.roll import CALL, RollView
from bot.cards.text import bar, escape
from bot.play.rolls import calls
from bot.play.sight import own_sight, public_sight
from bot.play.transaction import Transaction
from bot.rules.values import title
from bot.rules.wording import listed, signed
from bot.store.records import Call, Character

# An extended task shows its latest rolls.
ROLLS_SHOWN = 25


def _terms(tx: Transaction, call: Call, uncovered: bool) -> list[str]:
    request = call.request
    if request.game == "drifter":
        skill = tx.settings.drifter.skills.get(request.skill)
        terms = [title(request.ability)] if skill and skill.ability != request.ability else []
        terms += [] if request.save else [f"cost {request.cost}"]
    else:
        house, target = tx.settings.journey, tx.get(Character, request.target)
        usual = house.skills.get(request.skill, request.attribute)
        terms = [house.label(request.attribute)] if usual != request.attribute else []
        terms += (
            [f"vs {escape(target.name) if target else request.versus}"] if target or request.versus else []
        )
        if request.tn is not None:
            terms.append("secret TN" if request.secret_tn and not uncovered else f"TN {request.tn}")
        if request.take:
            terms.append(f"taking the {request.take}")
    if request.modifier:
        terms.append(signed(request.modifier))
    return terms if request.secrecy == "open" else [*terms, request.secrecy]


def _answering(call: Call) -> list[Component]:
    if call.choices:
        return [button(f"{title(key)} save", "call", call.id, key, style=Style.GO) for key in call.choices]
    return [button("Pick a skill" if call.montage else "Roll", "call", call.id, "", style=Style.GO)]


def call_card(tx: Transaction, call: Call) -> Card:
    made = calls.answers(tx, call)
    waiting, composite = calls.waiting(tx, call, made), calls.goal(call)
    views = [RollView(tx, roll, public_sight(roll), CALL) for roll in made[-ROLLS_SHOWN:]]
    lines = [aside(escape(call.note))] if call.note else []
    terms = [f"**{escape(calls.subject(tx, call))}**", *_terms(tx, call, call.revealed)]
    finished = call.closed
    if composite:
        progress = calls.progress(made)
        finished = finished or progress >= composite
        terms.append(f"{progress}/{composite}{', done' if progress >= composite else ''}")
        lines.append(f"`{bar(progress, composite)}` Each result that meets the TN adds to the total.")
    for view in views:
        lines.append(view.headline())
        if len(views) <= 8:
            lines += [*view.arithmetic(), *view.stakes()]
    skipped = [tx.get(Character, key) for key in call.skipped if all(roll.character != key for roll in made)]
    lines += [f"{escape(each.name)} is skipped." for each in skipped if each]
    if waiting:
        lines.append(f"**Still to roll:** {escape(listed((each.name for each in waiting), 'and'))}")
    pings = [each.owner for each in waiting if each.owner]
    state = " ".join(f"<@{member}>" for member in pings) or (
        "closed" if call.closed else "all rolled" if made and not waiting else ""
    )
    first = _answering(call) if not finished and (waiting or call.party) else []
    rows = _controls(call, first, views, waiting)
    return Card(" · ".join(filter(None, [*terms, state])), lines, rows, pings=pings, live=call.id)


def _controls(
    call: Call, first: list[Component], views: list[RollView], waiting: list[Character]
) -> list[Row]:
    if call.hidden:
        first += [button("Look", "call-look", call.id), button("Reveal", "call-reveal", call.id)]
    if not call.closed:
        first.append(button("Close", "call-close", call.id))
    spends = [each for view in reversed(views) for each in view.urgent_buttons() + view.boosts()]
    if not call.party and views and views[-1].open and not views[-1].roll.hidden:
        spends.append(views[-1].offer("Keep", "keep"))
    options = [
        (f"{view.roll.name}'s roll: boost, reroll, keep", f"open {view.roll.id}")
        for view in views
        if view.open
    ]
    for verb, label in (("for", "Narrator: roll for"), ("skip", "Narrator: skip")):
        options += [(f"{label} {each.name}", f"{verb} {each.id}") for each in waiting]
    more = menus("More", options[: 2 * MENU_LENGTH], "call-menu", call.id)
    room = 4 - len(more)
    return [first, *in_rows(spends[: 5 * room], max(2, -(-min(len(spends), 5 * room) // room))), *more]


def look_card(tx: Transaction, call: Call) -> Card:
    """The call as the caller may see it."""
    views = [RollView(tx, roll, own_sight(tx, roll)) for roll in calls.answers(tx, call)]
    lines = [line for view in views for line in (view.headline(), *view.arithmetic())]
    terms = [
        f"**{escape(calls.subject(tx, call))}**",
        *_terms(tx, call, call.revealed or tx.narrator),
    ]
    return Card(" · ".join(terms), lines or ["No one has rolled yet."], private=True, fresh=True)


def new_call_card(tx: Transaction, call: Call) -> Card:
    """Anyone can read the command behind a public reply, so a call with a secret TN is posted apart."""
    card = call_card(tx, call)
    card.fresh = True
    if not (call.request.game == "journey" and call.request.secret_tn):
        return card
    receipt = look_card(tx, call)
    receipt.lines = ["The call is posted without its TN. If it did not appear, tap Post."]
    receipt.rows, receipt.announcement = [[button("Post", "call-post", call.id)]], card
    return receipt
