"""The calls to Discord.

Cards go out as JSON through discord.py's own adapters, which keep its retries and rate limits. Building its
Embed and View objects, and parsing the message that Discord echoes back, would cost more than the rules do.
"""

import io
from typing import Any

import discord
import orjson
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from bot.cards.card import Card, File, Form, Suggestions
from bot.cards.text import clip, size

EPHEMERAL = 64
MESSAGE, THINKING, HOLD, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
_NO_PINGS: dict[str, Any] = {"parse": []}


def message(card: Card, edit: bool = False) -> dict[str, Any]:
    body: dict[str, Any] = {
        "content": card.headline,
        "embeds": [card.embed()] if card.lines else [],
        "components": [{"type": 1, "components": row} for row in card.rows if row],
        "allowed_mentions": _NO_PINGS,
    }
    if card.pings and not edit:
        body["allowed_mentions"] = {
            "parse": [],
            "users": [str(member) for member in dict.fromkeys(card.pings)],
        }
    if card.private and not edit:
        body["flags"] = EPHEMERAL
    if card.file:
        body["attachments"] = [
            {"id": 0, "filename": card.file.name, "description": clip(card.file.alt, 1024)}
        ]
    elif edit:
        body["attachments"] = []
    return body


def modal(form: Form) -> dict[str, Any]:
    boxes = [
        {
            "type": 18,
            "label": clip(blank.label, 45),
            "component": {
                "type": 4,
                "custom_id": str(index),
                "style": 2 if blank.paragraph else 1,
                "required": blank.required,
                "max_length": max(blank.most, size(blank.value)),
            }
            | ({"value": blank.value} if blank.value else {}),
        }
        for index, blank in enumerate(form.blanks)
    ]
    return {"title": clip(form.title, 45), "custom_id": form.address, "components": boxes}


def suggestions(offered: Suggestions) -> dict[str, Any]:
    """A value cannot be shortened without changing it, so one that is too long is left out."""
    fitting = [(label, value) for label, value in offered.choices if 0 < size(value) <= 100]
    return {"choices": [{"name": clip(label, 100), "value": value} for label, value in fitting[:25]]}


def _parameters(payload: dict[str, Any], file: File | None) -> MultipartParameters:
    if file is None:
        return MultipartParameters(payload, None, None)
    upload = discord.File(io.BytesIO(file.content), file.name, description=file.alt)
    form: list[dict[str, Any]] = [
        {"name": "payload_json", "value": orjson.dumps(payload).decode()},
        {
            "name": "files[0]",
            "value": upload.fp,
            "filename": file.name,
            "content_type": "application/octet-stream",
        },
    ]
    return MultipartParameters(None, form, [upload])


async def respond(
    interaction: discord.Interaction, kind: int, data: dict[str, Any] | None = None, file: File | None = None
) -> int | None:
    """The one first response. Returns the id of the message that it made or changed."""
    payload = {"type": kind} if data is None else {"type": kind, "data": data}
    result = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=_parameters(payload, file)
    )
    return int(result["interaction"].get("response_message_id") or 0) or None


async def edit_original(interaction: discord.Interaction, card: Card) -> int:
    edited = await async_context.get().edit_original_interaction_response(
        interaction.application_id,
        interaction.token,
        session=interaction._session,
        **_parameters(message(card, edit=True), card.file)._asdict(),
    )
    return int(edited["id"])


async def follow_up(interaction: discord.Interaction, card: Card) -> int | None:
    sent = await async_context.get().execute_webhook(
        interaction.application_id,
        interaction.token,
        session=interaction._session,
        wait=True,
        with_components=True,
        **_parameters(message(card), card.file)._asdict(),
    )
    return int(sent["id"]) if sent else None


async def post(client: discord.Client, channel: int, card: Card) -> int:
    return int((await client.http.send_message(channel, params=_parameters(message(card), card.file)))["id"])


async def edit(client: discord.Client, channel: int, message_id: int, card: Card) -> None:
    await client.http.edit_message(
        channel, message_id, params=_parameters(message(card, edit=True), card.file)
    )
