"""A question and its answers."""

from bot.cards import presses
from bot.cards.card import ROW_WIDTH, Button, Card, Option, Style, choices, notice
from bot.cards.press import Press
from bot.cards.text import escape
from bot.rules.values import title
from bot.store.records import Question


def question_card(question: Question) -> Card:
    answers: list[Option] = [
        (label, presses.Answer(question.id, at)) for at, (label, _) in enumerate(question.answers)
    ]
    rows = choices(answers, "Choose", 4 if all(len(label) < 12 for label, _ in answers) else 2)
    if question.builds:
        rows.append(
            [
                Button(f"Build my own ({title(game)})", presses.BuildOwn(question.id, game))
                for game in question.builds
            ]
        )
    elif len(answers) < ROW_WIDTH and (
        question.profile or any(intent.confirmed for _, intent in question.answers)
    ):
        rows = [[*(Button(*each) for each in answers), Button("Cancel", presses.Cancel(question.id))]]
    card = notice(question.text, rows)
    card.lines = [escape(intent.words) for _, intent in question.answers[-1:] if intent.words]
    return card


def confirmation(question: str, label: str, press: Press) -> Card:
    rows = [[Button(label, press, Style.DANGER), Button("Cancel", presses.Dismiss())]]
    return Card(escape(question), rows=rows, private=True)
