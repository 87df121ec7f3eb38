"""Presses on the builder, sheets and lists of characters."""

from bot.cards.press import Press


class OnDraft(Press):
    member: int
    revision: str


class DraftBack(OnDraft, id="draft:{member}:{revision}|-back"): ...


class DraftRestart(OnDraft, id="draft:{member}:{revision}|-restart"): ...


class DraftDiscard(OnDraft, id="draft:{member}:{revision}|-discard"): ...


class DraftFinish(OnDraft, id="draft:{member}:{revision}|-finish"): ...


class DraftChoice(OnDraft, id="draft:{member}:{revision}|{choice}"):
    choice: str


class OnCharacter(Press):
    character: str


class TurnPage(OnCharacter, id="sheet:{character}:{page}"):
    page: int


class RollFromSheet(OnCharacter, id="sheet-roll:{character}|{name}"):
    name: str


class AskAdjustment(OnCharacter, id="adjust-form:{character}"): ...


class Adjust(OnCharacter, id="adjust:{character}"):
    change: str = ""


class EditNotes(OnCharacter, id="notes-form:{character}"): ...


class SaveNotes(OnCharacter, id="notes:{character}"):
    text: str = ""


class ShowPrices(OnCharacter, id="prices:{character}"): ...


class Buy(OnCharacter, id="buy:{character}:{revision}|{what}"):
    revision: str
    what: str
    name: str = ""
    note: str = ""


class Switch(OnCharacter, id="switch|{character}"): ...


class Delete(OnCharacter, id="delete:{character}"): ...


class Restore(OnCharacter, id="restore|{character}"): ...


class AskToErase(OnCharacter, id="erase-ask|{character}"): ...


class Erase(OnCharacter, id="erase:{character}"): ...


class Accept(OnCharacter, id="accept:{character}:{terms}"):
    # "loan" or "gift", as its card said.
    terms: str


class Decline(OnCharacter, id="decline:{character}"): ...


class EndLoan(OnCharacter, id="end-loan|{character}"): ...


class Bring(OnCharacter, id="bring-one|{table}:{character}"):
    table: str
