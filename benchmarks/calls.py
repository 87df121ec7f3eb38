"""How many calls to Discord each step makes before the member sees its result, and after."""

from collections import defaultdict

from benchmarks import evening, report
from benchmarks.campaigns import Campaign
from benchmarks.coverage import require_all
from benchmarks.idle import idle

MOST_CALLS = 1
# The bot lists its servers and keeps its connection open by the clock, during whichever step is running.
HOUSEKEEPING = ("guilds", "gateway_bot")


async def run(plan):
    """Recording also checks each call against Discord's limits, which is too slow to do while timing."""
    patterns, subjects = defaultdict(set), set()
    async with plan.contenders("waystone", record=True) as (waystone,):
        calls = waystone.discord.rest.calls

        async def count(name, interaction):
            calls.clear()
            await interaction
            await idle(waystone.bot)
            routes = [(call.at, call.route) for call in calls if call.route not in HOUSEKEEPING]
            seen = interaction.sent_at + interaction.seconds
            before = tuple(route for at, route in routes if at <= seen)
            patterns[before, tuple(sorted(route for at, route in routes if at > seen))].add(name.subject)
            subjects.add(name.subject)

        await evening.cast(waystone, Campaign(1))
        await evening.play(waystone, Campaign(1), count)
        covered = require_all(waystone.discord, subjects)
    rows = [
        (", ".join(before), ", ".join(after) or "-", _some(sorted(names), plan.every_step))
        for (before, after), names in sorted(patterns.items())
    ]
    title = f"Calls to Discord, over all {covered} commands, [presses] and <autocompletes>"
    report.table(title, ("before the result", "after it", "made by"), rows, words=3)
    over = sorted(
        {name for (before, _), names in patterns.items() if len(before) > MOST_CALLS for name in names}
    )
    figure = f"{max(len(before) for before, _ in patterns)} at most"
    figure += f"; over in {_some(over, plan.every_step)}" if over else ""
    return [report.Verdict("Calls before the result", str(MOST_CALLS), figure, not over)]


def _some(names, every):
    return ", ".join(names if every or len(names) <= 4 else [*names[:3], f"and {len(names) - 3} more"])
