"""Questions that the bot asks rather than guess. They are stored, so their buttons outlive a restart."""

from collections.abc import Sequence

from bot.play.transaction import Transaction
from bot.rules.profile import Profile
from bot.rules.refusal import Refusal, Unclear
from bot.store.records import Intent, Question, Request

KEPT_PER_MEMBER = 5
KEPT_PER_TABLE = 200
MOST_ANSWERS = 75


class Asking(Refusal):
    """Stops a use case to put a question."""

    def __init__(
        self, text: str, answers: Sequence[tuple[str, Intent]], profile: Profile | None = None
    ) -> None:
        super().__init__(text)
        self.answers, self.profile = answers, profile


class Choosing(Refusal):
    """Stops a roll to ask which of several requests is meant."""

    def __init__(self, text: str, requests: Sequence[tuple[str, Request]]) -> None:
        super().__init__(text)
        self.requests = requests


DOUBTS = (Asking, Choosing, Unclear)


def ask(
    tx: Transaction, text: str, answers: Sequence[tuple[str, Intent]], profile: Profile | None = None
) -> Question:
    newest_first = sorted(tx.all(Question), key=lambda question: question.id, reverse=True)
    own = [question for question in newest_first if question.member == tx.member]
    for old in own[KEPT_PER_MEMBER - 1 :] + newest_first[KEPT_PER_TABLE - 1 :]:
        tx.remove(old)
    answers = tuple((label, intent.unchecked(profile=None)) for label, intent in answers[:MOST_ANSWERS])
    return tx.put(Question(id=tx.new_id(), member=tx.member, text=text, answers=answers, profile=profile))


def about(tx: Transaction, doubt: Asking | Choosing | Unclear, intent: Intent, note: str = "") -> Question:
    """Each answer is the intent again, with the doubt settled."""
    match doubt:
        case Asking():
            return ask(tx, str(doubt), doubt.answers, doubt.profile)
        case Choosing():
            return ask(tx, str(doubt), [(label, intent.but(request=each)) for label, each in doubt.requests])
        case Unclear():
            suffix = f" # {note}" if note else ""
            return ask(
                tx, str(doubt), [(label, intent.but(text=text + suffix)) for label, text in doubt.readings]
            )


def take(tx: Transaction, key: str) -> Question:
    """A question is answered once."""
    question = tx.get(Question, key)
    if question is None:
        raise Refusal("That was already answered, or newer questions replaced it. Nothing more was spent.")
    if question.member != tx.member:
        raise Refusal("That question is for another member.")
    tx.remove(question)
    return question
