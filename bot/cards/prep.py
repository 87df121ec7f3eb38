"""What a table's narrators have prepared."""

from collections.abc import Sequence

from bot.cards import presses
from bot.cards.card import Blank, Button, Card, Form, Option, menus
from bot.cards.text import clip, escape
from bot.rules.values import NAME_LENGTH
from bot.rules.wording import listed
from bot.store.records import Prep

PAGE = 15
LONGEST = 400


def prep_card(
    everything: Sequence[Prep], page: int = 0, said: str = "", stranded: Sequence[str] = ()
) -> Card:
    page = page if page * PAGE < len(everything) else 0
    shown, lines = everything[page * PAGE :][:PAGE], list[str]()
    for what, heading in (("fight", "Fights"), ("adversary", "Adversaries")):
        found = [
            f"**{escape(each.name)}** · {escape(clip(each.text, 110))}" for each in shown if each.what == what
        ]
        lines += [*[""] * bool(lines), f"__{heading}__", *found] if found else []
    editing: list[Option] = [(f"Edit {each.name}", presses.AskPrep(each.id)) for each in shown]
    removing: list[Option] = [(f"Remove {each.name}", presses.RemovePrep(each.id)) for each in shown]
    more = [Button("Next page", presses.ListPrep(page + 1))] * (len(everything) > PAGE)
    empty = "Nothing is prepared. Try /prep adversary, and then /prep fight."
    headline = escape(said) or ("Prep. Only narrators see it." if everything else empty)
    if stranded:
        headline += (
            f"\n⚠ {escape(listed(stranded, 'and'))} cannot start without it. Edit the line-up, or use /undo."
        )
    return Card(headline, lines, [*menus("Edit", editing), *menus("Remove", removing), more], private=True)


def prep_form(held: Prep) -> Form:
    label = "Who is in it" if held.what == "fight" else "Stats"
    blanks = [Blank("Name", held.name, NAME_LENGTH), Blank(label, held.text, LONGEST, paragraph=True)]
    return Form(held.name, presses.EditPrep(held.id), blanks)
