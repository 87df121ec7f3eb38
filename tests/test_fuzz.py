"""Any text gives a result or a refusal. Set FUZZ_ROUNDS for a longer run."""

import os
from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from bot.cards.card import Suggestions
from bot.play.campaign import house_rules
from bot.play.characters import edits
from bot.play.characters.cast import chosen, create
from bot.play.rolls import previews
from bot.play.rolls.requests import vocabulary
from bot.play.scenes import roster
from bot.play.transaction import Caller, Transaction
from bot.replies import messages as wire
from bot.rules.drifter.book import BOOK
from bot.rules.refusal import Refusal
from bot.store.records import Intent
from cogs import action, advance, ask, dice
from tests.contract import check_call

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
ODD = [
    *"#,;:/+-−.'\"“*_`@%()",
    "",
    " ",
    "\n",
    "\u200b",
    "٣",
    "²",
    "½",
    "ß",
    "İ",
    "🐉",
    "ﷺ",
    "2.5",
    "-0",
    "9" * 30,
]
NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "+1",
    "-2",
    "+99",
    "100",
    "d6",
    "d8+1",
    "2d12",
    "d0",
    "0d4",
    "d12+d2",
    "1/9",
]
WORDS = [
    "energy",
    "health",
    "max",
    "hp",
    "xp",
    "potential",
    "weapon",
    "armor",
    "skill",
    "drop",
    "race",
    "remove",
    "specialize",
    "species",
    "trait",
    "work",
    "knack",
    "bits",
    "party",
    "wake",
    "points",
    "die",
    "modifier",
    "talent",
    "path",
    "level",
    "initiative",
    "tick",
    "round",
    "north",
    "heat",
    "dirk",
    "dirks",
    "Ash",
    "Mira",
    "Bandit",
    "none",
    "default",
    "scene",
    "best",
    "score",
    "academics",
    "heavy",
]

PARSERS = {
    "action": lambda visit, text: action.act(visit, Intent(text=text, confirmed=True)),
    "ask": lambda visit, text: ask.call_for(visit, Intent(verb="ask", text=text)),
    "odds": lambda visit, text: dice.work_out_odds(visit, Intent(verb="odds", text=text)),
    "advance": lambda visit, text: advance.buy(visit, Intent(verb="advance", text=text)),
    "autocomplete": lambda visit, text: Suggestions(previews.suggest(visit, chosen(visit), text)),
    "create": lambda visit, text: create(visit, chosen(visit).sheet.game, "New", text, npc=False),
    "set": lambda visit, text: edits.set_stats(visit, chosen(visit), text),
    "adjust": edits.adjust,
    "house rules": house_rules.change,
    "add": roster.add,
    "override": roster.override,
}


@pytest.mark.parametrize("game", ["drifter", "journey"])
async def test_any_text_gives_a_result_or_a_refusal(table, game):
    narrator, random = table.narrator, Random(game)
    await getattr(narrator, game)()
    await narrator.run("adjust", change="bits +99, components +9" if game == "drifter" else "xp +99")
    await narrator.run("encounter start")
    await narrator.run("encounter add", who="2 dirks" if game == "drifter" else "Bandit, melee d6")
    caller = Caller(
        1 << 62, narrator.id, table.guild.id, table.channel.id, table.channel.id, manages_server=True
    )

    def visit():
        return Transaction(table.client.store, caller, random, table.now)

    heaps = [
        ODD,
        NUMBERS,
        NUMBERS,
        WORDS,
        list(vocabulary(visit(), chosen(visit()).sheet)),
        [*BOOK.classes, *BOOK.moves],
    ]
    results = 0
    for _ in range(ROUNDS):
        parts = (
            random.choice(random.choice(heaps)) + random.choice(["", " ", " ", " ", ", "])
            for _ in range(random.randint(1, 5))
        )
        text = "".join(parts)
        for name, parse in PARSERS.items():
            with suppress(Refusal, ValidationError):
                try:
                    answer = parse(visit(), text)
                except Exception as error:
                    error.add_note(f"{name}: {text!r}")
                    raise
                results += 1
                if hasattr(answer, "headline"):
                    check_call("POST", "/channels/1/messages", wire.message(answer) | {"flags": 0})
    assert results > ROUNDS
