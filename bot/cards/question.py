"""A question and its answers; and what a change was, in the log's words."""

from collections.abc import Sequence

from bot.cards.card import Card, Row, button, choices, notice
from bot.cards.text import CONTENT_LIMIT, clip, escape, fit
from bot.play.characters.cast import READY_MADE
from bot.play.transaction import Transaction
from bot.rules.values import title
from bot.store.records import Question


def question_card(question: Question) -> Card:
    answers = [(label, str(index)) for index, (label, _) in enumerate(question.answers)]
    width = 4 if all(len(label) < 12 for label, _ in answers) else 2
    rows = choices(answers, "Choose", width, "answer", question.id)
    offered = {intent.ready_made for _, intent in question.answers}
    if games := [game for game, names in READY_MADE.items() if offered & names.keys()]:
        rows.append([button(f"Build my own ({title(game)})", "build", question.id, game) for game in games])
    elif any(intent.confirmed for _, intent in question.answers):
        rows[-1] = [*rows[-1], button("Cancel", "cancel", question.id)]
    return notice(question.text, rows)


def change_card(tx: Transaction, rows: Sequence[Row] = ()) -> Card:
    """Announces the tx's change. One with anything covered is for the narrator alone."""
    first, *rest = [escape(clip(text, 950)) for text, _ in tx.told]
    undo = [] if tx.final else [button("Undo", "undo", tx.number)]
    private = any(cover for _, cover in tx.told)
    return Card(fit([first], CONTENT_LIMIT), rest, [*rows, undo], private=private, fresh=True)
