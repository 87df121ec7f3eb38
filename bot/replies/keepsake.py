"""Discord forgets what a member has typed once it is sent, so a refusal hands their writing back."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.cards.text import clip, escape

_WRITTEN_IN = ("say", "say-edit", "notes")


def keepsake(interaction: discord.Interaction) -> list[str]:
    data: Mapping[str, Any] = interaction.data or {}
    written = [each["value"] for each in data.get("options", ()) if each["name"] == "text"]
    if data.get("custom_id", "").partition(":")[0] in _WRITTEN_IN:
        written = [box["component"].get("value") for box in data.get("components", ())]
    return [escape(clip(text, 3600)) for text in written if text]
