"""Any text or file gives a result or a refusal. Set FUZZ_ROUNDS for a longer run.

The `table` fixture fails a test on a logged error, or on a reply that Discord would refuse.
"""

import os
from collections import Counter
from random import Random

import pytest

from benchmarks import definitions, texts

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "10"))
ROLLING = ("requests", "dice")


@pytest.fixture(params=["drifter", "journey"])
async def game(table, request):
    game = request.param
    await getattr(table.narrator, game)(texts.NAMES[game], texts.STATS[game])
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who=texts.FOES[game])
    return game


async def replies(table, game, name, rounds):
    parser, chance, tree = texts.PARSERS[name], Random(f"{game} {name}"), table.client.tree
    commands = definitions.commands(command.to_dict(tree) for command in tree.get_commands())
    most = definitions.longest(commands[parser.path][parser.option])
    for number in range(rounds):
        text = texts.text(chance, getattr(parser, game), most)
        print(f"{name}: {text!a}")
        if parser.completes:
            yield await table.narrator.complete(parser.path, parser.option, text)
        else:
            yield await table.narrator.run(parser.path, **parser.options(game, text, number))


async def test_any_text_gives_a_result_or_a_refusal(table, game):
    for name in texts.PARSERS:
        if name not in ROLLING:
            async for reply in replies(table, game, name, ROUNDS):
                assert "Something went wrong" not in reply


@pytest.mark.parametrize("name", ROLLING)
async def test_odd_texts_are_often_rolled_and_often_refused(table, game, name):
    rounds, dice, rolled = 4 * ROUNDS, table.dice.random, Counter()
    before = dice.getstate()
    async for reply in replies(table, game, name, rounds):
        rolled[dice.getstate() != before and bool(reply.body)] += 1
        before = dice.getstate()
    assert rolled[True] >= rounds / 5 and rolled[False] >= rounds / 5


async def test_any_file_gives_a_character_or_a_refusal(table, game):
    exported, chance = (await table.narrator.run("character export")).file(), Random(game)
    for _ in range(2 * ROUNDS):
        content = texts.file(chance, exported, 10_000)
        print(content)
        reply = await table.narrator.run("character import", file=("fuzz.json", content))
        assert "Something went wrong" not in reply
