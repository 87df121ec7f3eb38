"""Cards and forms as discord.py's own objects."""

import io
import re
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import discord
from discord import app_commands, ui

from bot.cards.card import Card, Form, Menu, Row
from bot.cards.text import clip, fit, size

_STYLES = {style.value: style for style in discord.ButtonStyle}
# Of each layout.
_MOST_SPARE = 64
# After a press's id come a menu's place on its card, and the table that the card was drawn for.
_SUFFIX = re.compile(r"\|[0-9]*(?:\|([0-9a-f]+))?$")


def table_tag(table: int | None) -> str:
    """Enough to tell apart the tables that one channel can have."""
    return "" if table is None else f"|{zlib.crc32(str(table).encode()):x}"


def split_id(custom_id: str) -> tuple[str, str]:
    """The press's own id, and the tag of its table. Format 1 named no table."""
    found = _SUFFIX.search(custom_id)
    return (custom_id[: found.start()], f"|{found[1]}" if found[1] else "") if found else (custom_id, "")


def _width(row: Row) -> int:
    """How many buttons it has."""
    return 0 if isinstance(row, Menu) else len(row)


class _Controls(ui.View):
    """Building one costs more than filling it in, so once it has been sent it goes back among the spares."""

    def __init__(self, rows: Sequence[Row], spare: list[_Controls]) -> None:
        super().__init__(timeout=None)
        self.spare = spare
        for at, row in enumerate(rows):
            for _ in range(_width(row) or 1):
                self.add_item(ui.Select(row=at) if isinstance(row, Menu) else ui.Button(row=at))
        # discord.py sends a stopped view without keeping it. Presses find their handlers by their ids alone.
        self.stop()


@lru_cache(maxsize=16)
def _spare(_widths: tuple[int, ...]) -> list[_Controls]:
    return []


def _view(rows: Sequence[Row], tag: str) -> ui.View:
    rows = [row for row in rows if row]
    spare = _spare(tuple(map(_width, rows)))
    view = spare.pop() if spare else _Controls(rows, spare)
    items: Iterator[Any] = iter(view.children)
    for at, row in enumerate(rows):
        if isinstance(row, Menu):
            menu: ui.Select[ui.View] = next(items)
            menu.custom_id = f"{row.options[0][1].parts()[0]}|{at}{tag}"
            menu.placeholder = clip(row.hint, 150)
            menu.max_values = len(row.options) if row.several else 1
            menu.options = [
                discord.SelectOption(label=clip(label, 100), value=press.parts()[1])
                for label, press in row.options
            ]
        else:
            for label, press, style, _ in row:
                button: ui.Button[ui.View] = next(items)
                button.label, button.style = clip(label, 80), _STYLES[style]
                button.custom_id = f"{press.id}|{tag}"
    return view


def same_controls(message: discord.Message) -> ui.View:
    """Sending a message's controls again clears what was picked in its menus."""
    view = ui.View.from_message(message, timeout=None)
    view.stop()
    return view


def _embed(card: Card) -> discord.Embed:
    """`Embed.set_image` takes no description, and an image does not inherit its file's."""
    embed = discord.Embed(colour=int(card.colour), description=fit(card.lines))
    if card.thumbnail:
        embed.set_thumbnail(url=card.thumbnail)
    if card.file and card.file.name.endswith(".png"):
        image = {"url": f"attachment://{card.file.name}", "description": clip(card.file.alt, 1024)}
        return discord.Embed.from_dict({**embed.to_dict(), "image": image})
    return embed


def _files(card: Card) -> list[discord.File]:
    file = card.file
    return (
        [discord.File(io.BytesIO(file.content), file.name, description=clip(file.alt, 1024))] if file else []
    )


def _shared(card: Card, table: int | None) -> dict[str, Any]:
    """An edit parses mentions afresh, so it names them too. The client allows no others."""
    arguments = {
        "content": card.headline,
        "embeds": [_embed(card)] if card.lines else [],
        "view": _view(card.rows, table_tag(table)),
    }
    if card.pings:
        users = [discord.Object(member) for member in dict.fromkeys(card.pings)]
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users)
    return arguments


def new(card: Card, table: int | None) -> dict[str, Any]:
    """The arguments that send it. They hold an open file, so each try needs its own."""
    return _shared(card, table) | {"files": _files(card)} if card.file else _shared(card, table)


def edited(card: Card, table: int | None) -> dict[str, Any]:
    return _shared(card, table) | {"attachments": _files(card)}


async def handed_to[Result](
    call: Callable[..., Awaitable[Result]], arguments: dict[str, Any], **more: Any
) -> Result:
    result = await call(**arguments, **more)
    if isinstance(view := arguments["view"], _Controls) and len(view.spare) < _MOST_SPARE:
        view.spare.append(view)
    return result


def modal(form: Form, table: int | None) -> ui.Modal:
    built = ui.Modal(
        title=clip(form.title, 45), custom_id=f"{form.press.id}|{table_tag(table)}", timeout=None
    )
    for at, blank in enumerate(form.blanks):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(at),
            style=discord.TextStyle.paragraph if blank.paragraph else discord.TextStyle.short,
            default=blank.value or None,
            required=blank.required,
            max_length=max(blank.most, size(blank.value)),
        )
        built.add_item(ui.Label(text=clip(blank.label, 45), component=box))
    built.stop()
    return built


def choices(offered: Sequence[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    """From labels and values. A value cannot be shortened without changing it, so a long one is left out."""
    fitting = islice(((label, value) for label, value in offered if 0 < size(value) <= 100), 25)
    return [app_commands.Choice(name=clip(label, 100), value=value) for label, value in fitting]
