"""Posts in character, and the journal."""

from bot.cards import presses
from bot.cards.card import Blank, Button, Card, Colour, Follows, Form, Option, menus, small
from bot.cards.press import Press
from bot.cards.text import clip, escape, pages
from bot.store.records import Speech
from bot.views.story import JournalView

_WHOSE = {"table": "", "narrators": " · narrators only", "author": " · only you"}


def speech_card(speech: Speech) -> Card:
    return Card(
        f"**{escape(speech.name)}**",
        [escape(speech.text)],
        [[Button("Edit", presses.AskSpeech(speech.id))]],
        colour=Colour.MUTED,
        thumbnail=speech.portrait,
        follows=Follows("speech", speech.id),
    )


def no_sheet(name: str, bracket: str) -> str:
    return escape(f"{name} has no sheet, so [{bracket}] stays as words. To roll, speak as a character.")


def speech_form(name: str, press: Press, most: int, text: str = "") -> Form:
    label = "Your words" if text else "Your words. An action goes in [brackets]"
    return Form(name, press, [Blank(label, text, most, paragraph=True)])


def journal_card(view: JournalView) -> Card:
    """Each page shows as many whole notes as fit."""
    lines = [
        small(f"{'**Open** · ' * each.open}<t:{int(each.at)}:d>{f' · <@{each.owner}>' * bool(each.owner)}")
        + f"{_WHOSE[each.readers]}\n{escape(each.text)}"
        for each in view.notes
    ]
    shown = view.notes[: len(pages(lines)[0])]
    older = f"{shown[-1].open:d}{shown[-1].id}" if view.more or len(shown) < len(view.notes) else ""
    labels = {each.id: clip(" ".join(each.text.split()), 80) for each in shown}
    ticking: list[Option] = [
        (f"Done: {labels[each.id]}", presses.TickOff(each.id)) for each in shown if each.open
    ]
    removing: list[Option] = [
        (f"Remove: {text}", presses.RemoveNote(key)) for key, text in labels.items() if key in view.removable
    ]
    rows = [
        *menus("Tick off", ticking),
        *menus("Remove", removing),
        [Button("Older", presses.ReadJournal(older))] * bool(older),
    ]
    return Card(
        "The journal" if lines else "The journal is empty. Write in it with /note.",
        lines[: len(shown)],
        rows,
        private=True,
    )
