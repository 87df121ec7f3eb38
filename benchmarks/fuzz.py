"""Random texts and files for each parser: none may cause an error, or hold the event loop for long."""

from collections import defaultdict
from contextlib import suppress
from itertools import product
from random import Random

from benchmarks import definitions, report, texts
from benchmarks.limits.sizes import FILE_BYTES
from benchmarks.meter import MOST_HELD, Hung, metered
from benchmarks.refusals import Broken, accepted
from tests.loopback import Upload

# Then the table is left for a new one, before what was accepted has filled it.
INPUTS_A_TABLE = 20
FILES = "files"


async def _sit_down(discord, game):
    narrator = discord.member("Narrator", discord.guild(), manage_guild=True)
    await discord.join(narrator.channel.guild)
    for path, options in (
        ("character create", {"game": game, "name": texts.NAMES[game], "stats": texts.STATS[game]}),
        ("encounter start", {}),
        ("encounter add", {"who": texts.FOES[game]}),
        # The first of each costs more, and the limits section measures that.
        ("roll", {"dice": "d6"}),
        ("odds", {"request": "d6"}),
    ):
        accepted(await discord.command(narrator, path, **options))
    return narrator


def _inputs(discord, plan, name, game, exported):
    chance, rounds = Random(f"{plan.seed} {name} {game}"), range(plan.fuzz_rounds)
    if name == FILES:
        return [texts.file(chance, exported, FILE_BYTES) for _ in rounds]
    parser = texts.PARSERS[name]
    most = definitions.longest(definitions.commands(discord.rest.commands[None])[parser.path][parser.option])
    samples = getattr(parser, game)
    return [
        *(texts.text(chance, samples, most) for _ in rounds),
        *texts.echoes(samples, most)[:: plan.stride],
    ]


def _interaction(discord, narrator, name, game, given, number):
    if name == FILES:
        return discord.command(narrator, "character import", file=Upload("fuzz.json", given))
    parser = texts.PARSERS[name]
    send = discord.autocomplete if parser.completes else discord.command
    return send(narrator, parser.path, **parser.options(game, given, number))


async def _fuzz(meter, plan, name, game):
    """Each reading with its input. It ends at a hang, which settles the verdict and costs seconds."""
    discord, before = meter.discord, len(meter.readings)
    narrator = await _sit_down(discord, game)
    (exported,) = (await discord.command(narrator, "character export")).files.values()
    inputs = _inputs(discord, plan, name, game, exported)
    with suppress(Hung):
        for number, given in enumerate(inputs, 1):
            interaction = _interaction(discord, narrator, name, game, given, number)
            await meter.step(interaction, f"{name}, {game}, input {number}")
            if not number % INPUTS_A_TABLE:
                narrator = await _sit_down(discord, game)
    return zip(meter.readings[before:], inputs, strict=False)


def _shown(given):
    whole = ascii(given)
    return whole if len(whole) <= 70 else f"{whole[:44]} ... {whole[-14:]} ({len(given):,})"


async def run(plan):
    tried = defaultdict(list)
    async with metered(plan.folder, record=True) as meter:
        for name, game in product([*texts.PARSERS, FILES], texts.NAMES):
            tried[name] += await _fuzz(meter, plan, name, game)
    slowest = {
        name: max(each, key=lambda pair: (pair[0].missed, pair[0].held)) for name, each in tried.items()
    }
    rows = [
        (name, _shown(given), reading.where if reading.missed else "", len(tried[name]), reading.figure)
        for name, (reading, given) in slowest.items()
    ]
    heads = ("parser", "slowest input", "where", "inputs", "ms held")
    report.table(f"Random inputs, from seed {plan.seed}", heads, rows, words=3)
    if errors := [(reading, given) for each in tried.values() for reading, given in each if reading.error]:
        raise Broken("".join(f"\n\n{each.case}: {given[:2000]!a}\n{each.error}" for each, given in errors))
    over = [name for name, (reading, _) in slowest.items() if reading.missed]
    figure = f"{max(reading.held for reading, _ in slowest.values()) * 1e3:.0f} ms at most"
    figure += f"; over in {', '.join(over)}" if over else ""
    return [
        report.Verdict("Loop held by a random input", f"under {MOST_HELD * 1e3:.0f} ms", figure, not over)
    ]
