"""Loot, as everyone may know it."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.store.records import Loot


class LootView(NamedTuple):
    loot: Loot
    # Of those who have taken something, by id.
    names: Mapping[str, str]
