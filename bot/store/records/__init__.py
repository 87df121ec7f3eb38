"""What a table holds. Each record is stored whole, as JSON, under its kind and id."""

from bot.store.records.base import *
from bot.store.records.base import Record
from bot.store.records.campaign import *
from bot.store.records.characters import *
from bot.store.records.intents import *
from bot.store.records.play import *
from bot.store.records.tables import *

KINDS: dict[str, type[Record]] = {kind.KIND: kind for kind in Record.__subclasses__()}
