"""The presses on cards that both games share. Never change an id: posted buttons hold them."""

import zlib
from typing import Final, Literal

from bot.cards.press import Press
from bot.rules.values import GameTag

# Which card a roll's button is on: its own, its own unfolded, a call, the tracker, or a later roll's.
Home = Literal["r", "x", "c", "t", "l"]
OWN: Final = "r"
UNFOLDED: Final = "x"
CALL: Final = "c"
TRACKER: Final = "t"
LATER: Final = "l"


# Rolls


class OnRoll(Press):
    roll: str
    revision: str
    home: Home


class Unfold(OnRoll, id="roll:{roll}:{revision}:{home}:more"): ...


class Fold(OnRoll, id="roll:{roll}:{revision}:{home}:less"): ...


class Look(OnRoll, id="roll:{roll}:{revision}:{home}:look"): ...


class Keep(OnRoll, id="roll:{roll}:{revision}:{home}:keep"): ...


class BoostOne(OnRoll, id="roll:{roll}:{revision}:{home}:one"): ...


class Reroll(OnRoll, id="roll:{roll}:{revision}:{home}:reroll"): ...


class Reveal(OnRoll, id="roll:{roll}:{revision}:{home}:reveal"): ...


class Void(OnRoll, id="roll:{roll}:{revision}:{home}:void"): ...


class EndTurnAfter(OnRoll, id="roll:{roll}:{revision}:{home}:end"): ...


class PostRoll(OnRoll, id="roll:{roll}:{revision}:{home}:post"): ...


class RollAgain(Press, id="again:{entry}"):
    entry: int


class TryExample(Press, id="try:{text}"):
    text: str


# Calls


class OnCall(Press):
    call: str


class AnswerCall(OnCall, id="call:{call}:{skill}"):
    skill: str = ""


class JoinCall(OnCall, id="call-menu:{call}|join"): ...


class OpenAnswer(OnCall, id="call-menu:{call}|open {roll}"):
    roll: str


class AnswerFor(OnCall, id="call-menu:{call}|for {character}"):
    character: str


class Skip(OnCall, id="call-menu:{call}|skip {character}"):
    character: str


class LookAtCall(OnCall, id="call-look:{call}"): ...


class RevealCall(OnCall, id="call-reveal:{call}"): ...


class OpenOwn(OnCall, id="call-own:{call}"): ...


class CloseCall(OnCall, id="call-close:{call}"): ...


class ApplyStakes(OnCall, id="call-stakes:{call}"): ...


class PostCall(OnCall, id="call-post:{call}"): ...


# Questions


class Answer(Press, id="answer:{question}|{index}"):
    question: str
    index: int


class Cancel(Press, id="cancel:{question}"):
    question: str


class Dismiss(Press, id="dismiss"): ...


class BuildOwn(Press, id="build:{question}:{game}"):
    question: str
    game: GameTag


class NameOwn(Press, id="build-named:{question}:{game}"):
    question: str
    game: GameTag
    name: str = ""


# The builder


class OnDraft(Press):
    member: int
    revision: str


class DraftBack(OnDraft, id="draft:{member}:{revision}|-back"): ...


class DraftRestart(OnDraft, id="draft:{member}:{revision}|-restart"): ...


class DraftDiscard(OnDraft, id="draft:{member}:{revision}|-discard"): ...


class DraftFinish(OnDraft, id="draft:{member}:{revision}|-finish"): ...


class DraftChoice(OnDraft, id="draft:{member}:{revision}|{choice}"):
    choice: str


# Characters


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


# The party board


class Nudge(Press, id="nudge"): ...


class Split(Press, id="split|{characters}"):
    """From a menu of which several options can be picked."""

    characters: str


class RefreshParty(Press, id="party"): ...


class NarrateParty(Press, id="narrate"): ...


class NewScene(Press, id="scene:new"): ...


class Rest(Press, id="scene:rest"): ...


class CloseRolls(Press, id="scene:close"): ...


class AwardPoint(Press, id="scene:point"): ...


# The tracker


class OnTracker(Press):
    revision: str


class Attack(OnTracker, id="act:{revision}|{action}:{target}"):
    action: str
    target: str


class Act(OnTracker, id="act:{revision}|{action}"):
    action: str


class EndTurn(OnTracker, id="end-turn:{revision}"): ...


class EndEncounter(OnTracker, id="end-encounter:{revision}"): ...


class Repost(Press, id="repost"): ...


class MoveTracker(Press, id="move-tracker:{encounter}"):
    encounter: str


Unhiding = Literal["reveal", "act", "drop"]


def mark(text: str) -> int:
    """Tells a hidden group from another that has taken its place."""
    return zlib.crc32(text.encode())


class Unhide(Press, id="unhide|{place}:{mark}:{how}"):
    place: int
    mark: int
    how: Unhiding


class NarrateTracker(Press, id="tracker-narrate"): ...


class AskNewcomers(Press, id="roster-form:add"): ...


class AddNewcomers(Press, id="roster:add"):
    text: str = ""


class AskOverride(Press, id="roster-form:set"): ...


class Override(Press, id="roster:set"):
    text: str = ""


# Prep and loot


class ListPrep(Press, id="prep-list:{page}"):
    page: int


class AskPrep(Press, id="prep-form|{prep}"):
    prep: str


class EditPrep(Press, id="prep-edit:{prep}"):
    prep: str
    name: str = ""
    text: str = ""


class RemovePrep(Press, id="prep-remove|{prep}"):
    prep: str


class TakeLoot(Press, id="loot:{loot}:{lot}:{taken}"):
    loot: str
    lot: int
    # How many had been taken when the card was drawn.
    taken: int


class CloseLoot(Press, id="loot-close:{loot}"):
    loot: str


# The story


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


class ImportTable(Press, id="table-import:{file}"):
    file: int


class ClaimMine(Press, id="claim-mine"): ...


class AskToClaim(OnCharacter, id="claim|{character}"): ...


class ApproveClaim(OnCharacter, id="claim-approve:{character}:{member}"):
    member: int


class ShowClaims(Press, id="claims"): ...


# The log. An entry of 0 is the latest.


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
    revision: str


# Tables and privacy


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
