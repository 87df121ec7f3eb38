"""Presses on the story, the log, tables and privacy. An entry of 0 is the latest."""

from typing import Literal

from bot.cards.press import Press
from bot.cards.presses.characters import OnCharacter
from bot.rules.values import GameTag


class Say(Press, id="say:{who}"):
    who: str
    text: str = ""


class AskSpeech(Press, id="say-form:{speech}"):
    speech: str


class EditSpeech(Press, id="say-edit:{speech}"):
    speech: str
    text: str = ""


class ReadJournal(Press, id="journal:{before}"):
    before: str = ""


class OnNote(Press):
    note: str


class TickOff(OnNote, id="note-done|{note}"): ...


class RemoveNote(OnNote, id="note-remove|{note}"): ...


class PostRecap(Press, id="recap:{first}:{before}:{lines}"):
    first: int
    before: int
    lines: int


class ExportPart(Press, id="table-export:{export}:{part}"):
    export: int
    part: int


class ImportTable(Press, id="table-import:{file}"):
    file: int


class ClaimMine(Press, id="claim-mine"): ...


class AskToClaim(OnCharacter, id="claim|{character}"): ...


class ApproveClaim(OnCharacter, id="claim-approve:{character}:{member}"):
    member: int


class ShowClaims(Press, id="claims"): ...


class LogPage(Press, id="log:{character}:{before}"):
    character: str
    before: int = 0


class SearchLog(Press, id="find:{character}:{before}:{text}"):
    character: str
    before: int
    text: str


class LogFile(Press, id="log-file:{character}:{before}:{kind}"):
    character: str
    before: int
    kind: Literal["md", "csv"]


class CheckDice(Press, id="log-dice:{character}"):
    character: str


class AskToUndo(Press, id="undo:{entry}"):
    entry: int = 0


class Undo(Press, id="undo-now:{entry}:{terms}"):
    entry: int
    terms: str


class UndoByNumber(Press, id="undo-now:{entry}"):
    """Format 1 posted these, which do not say what they previewed."""

    entry: int


class ConfirmVoid(Press, id="void-now:{roll}:{revision}"):
    roll: str
    # The roll's, then a slash and the terms of the entries that were previewed. Format 1 left those out.
    revision: str


class BringCharacters(Press, id="bring"): ...


class ShowHouseRules(Press, id="house:{game}"):
    game: GameTag


class AskHouseRule(Press, id="house-form"): ...


class ChangeHouseRule(Press, id="house-change"):
    change: str = ""


class CloseTable(Press, id="table-close"): ...


class AskToEraseTable(Press, id="table-erase-ask"): ...


class EraseTable(Press, id="table-erase:{revision}"):
    revision: str


class DownloadData(Press, id="my-data"): ...


class AskToForget(Press, id="forget-ask"): ...


class Forget(Press, id="forget"): ...
