"""How long the worst input of each command holds the event loop, and how much memory it takes."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import count

from benchmarks import definitions, evening, report
from benchmarks.campaigns import Campaign
from benchmarks.coverage import Uncovered, commands, require_all
from benchmarks.limits import full_table, inputs, sizes
from benchmarks.limits.crowd import REQUEST, STATS, Crowd, plain, together, wide
from benchmarks.meter import MOST_HELD, Hung, metered
from benchmarks.metered import CAP
from benchmarks.refusals import Broken
from benchmarks.texts import EXPANDER, repeated

GAMES = ("Drifter", "Journey")
# Beside the evening's own players, as many of each game as leave its fights and calls room.
REGULARS = 9
NEXT_SHOWN = 3
LONG_NAMES = 1500


async def _first_uses(table):
    """Each of these builds or starts something that later steps find ready."""
    await table.attempt("Ash", "character create", game=table.game, name="Ash", stats=STATS[table.game])
    await table.attempt("Ash", "action", request=REQUEST[table.game])
    await table.attempt("Ash", "roll", dice="d20")
    await table.attempt("Ash", "odds", request="40d6")
    await table.attempt("Ash", "rules", topic="lift")


async def _crowded_evening(table, size):
    """The evening presses every button. Here it does so among as many characters as its party can own."""
    each = min(size.characters // (2 * REGULARS), sizes.CHARACTERS_A_MEMBER)
    played, table.naming = [], plain
    await evening.cast(table, table.campaign)
    for table.game in GAMES:
        regulars = await table.seat(REGULARS)
        await table.give(regulars * (each - 1))
        played += await together(
            table.quietly(who, "action", request=REQUEST[table.game]) for who in regulars
        )
    await table.lengthen_log(played, size.entries)
    table.stage += f", an evening among {table.characters}"
    await evening.play(table, table.campaign, table.watch)


async def _handfuls(table, size):
    """Really rolled, since copies would repeat their faces."""
    await together(table.quietly("Narrator", "roll", dice="1000d1000000") for _ in range(size.handfuls))
    case, narrator = f"{size.handfuls:,} rolls of 1000d1000000", "Narrator"
    await table.attempt(narrator, "undo", case=case)
    page = await table.command(narrator, "log", case=case)
    await table.tap(narrator, page, "log-file", case=case)
    await table.tap(narrator, page, "log-dice", case=case, says=".")


async def _wide_journals(table, size):
    """Apart from the full tables, because a slow load would hide whatever else is slow there."""
    await table.seat(size.characters, wide)
    await table.attempt("Narrator", "scene rest", case="wide names in every journal")
    await table.meter.restart()
    await table.attempt(0, "sheet", case="wide names in every journal, first after a restart")


async def _long_names(table):
    """A cache that counts its entries, and not their size, outgrows the cap on these."""
    await table.seat(1)
    most = definitions.longest(definitions.commands(table.discord.rest.commands[None])["sheet"]["character"])
    for number in range(LONG_NAMES):
        name = repeated(EXPANDER, most, str(number))
        await table.attempt(0, "sheet", character=name, case=f"{number + 1:,} different names of U+FDFA")
        if table.meter.readings[-1].error:
            break


def _require_worst_cases(discord, readings):
    if missing := commands(discord) - {each.subject for each in readings}:
        raise Uncovered(f"benchmarks/limits/full_table.py has no worst case for {', '.join(sorted(missing))}")


async def run(plan):
    guilds, at_full_tables = count(1), []
    async with metered(plan.folder) as meter:
        discord = meter.discord

        async def table(stage, game="Drifter"):
            campaign = Campaign(next(guilds))
            await discord.join(discord.guild(f"Guild {campaign.guild}", campaign.guild_id))
            return Crowd(meter, campaign, game, stage)

        async def alone(size, game="Drifter"):
            """Without the last large table in memory."""
            await meter.restart()
            return await table(size.label, game)

        await _first_uses(await table("first use"))
        for game in plan.games:
            await inputs.play(partial(table, "", game), plan.stride)
        for size in plan.sizes:
            for game in plan.games:
                before = len(meter.readings)
                with suppress(Hung):
                    await full_table.play(await alone(size, game), size)
                at_full_tables += meter.readings[before:]
            with suppress(Hung):
                await _crowded_evening(await alone(size), size)
            with suppress(Hung):
                await _handfuls(await alone(size), size)
        if sizes.LIMIT in plan.sizes:
            await _wide_journals(await alone(sizes.LIMIT), sizes.LIMIT)
            await _long_names(await table(""))
    verdicts = _report(meter.readings, plan.every_step)
    if failed := [each for each in meter.readings if each.error]:
        raise Broken("".join(f"\n\n{each.subject} ({each.case}):\n{each.error}" for each in failed))
    _require_worst_cases(discord, at_full_tables)
    require_all(discord, {each.subject for each in meter.readings})
    return verdicts


def _report(readings, every_step):
    """The worst case of each subject that misses, for each place where the time goes."""
    groups = defaultdict(list)
    for each in sorted(readings, key=lambda each: (not each.missed, -each.held)):
        groups[each.subject, each.case if every_step else each.where if each.missed else ""].append(each)
    worst = [each[0] for each in groups.values()]
    shown = worst if every_step else worst[: sum(each.missed for each in worst) + NEXT_SHOWN]
    rows = [
        (each.subject, each.case, each.where, each.figure, f"{each.memory / 2**20:.0f}") for each in shown
    ]
    title = f"The longest that the event loop was held, over {len(readings):,} steps"
    report.table(title, ("step", "case", "where", "ms held", "MiB"), rows, words=3)
    over = {each.subject for each in readings if each.missed}
    subjects = {each.subject for each in readings}
    largest = max(readings, key=lambda each: each.memory)
    return [
        report.Verdict(
            "Loop held by a worst case",
            f"under {MOST_HELD * 1e3:.0f} ms",
            f"{worst[0].figure} ms; over in {len(over)} of {len(subjects)}",
            not over,
        ),
        report.Verdict(
            "Memory of a worst case, with the worker",
            f"under {CAP // 2**20} MiB",
            f"{largest.memory / 2**20:.0f} MiB, in {largest.subject}",
            largest.memory < CAP,
        ),
    ]
