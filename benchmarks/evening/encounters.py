"""An encounter in each game: a small one, and then with as many adversaries as a fight holds."""

from bot.rules.drifter.board import TILES
from bot.rules.drifter.fight import MOST_FOES

CROWD = f"{MOST_FOES} adversaries"


def _override(table, change, case=""):
    return table.command("Narrator", "encounter set", change=change, case=case)


async def end(table, case=""):
    """It asks first if any hit is waiting."""
    if (reply := await table.command("Narrator", "encounter end", case=case)).ephemeral:
        await table.tap("Narrator", reply, "answer", case=case or "hits waiting")


async def _draw_a_hit(table, who="Ash"):
    roll = await table.command(who, "action", request="blast dirk 1, -30", case="in a fight")
    await table.tap(who, roll, "roll", "keep", case="in a fight")


async def fight(table):
    tracker = await table.command("Narrator", "encounter start", game="Drifter")
    await table.suggest("Narrator", "encounter add", who=table.pick("d", "bl", ""))
    await table.command("Narrator", "encounter add", who=f"2 dirks, health 999, {table.pick(*TILES)}")
    controls = await table.tap("Narrator", tracker, "tracker-narrate")
    form = await table.tap("Narrator", controls, "roster-form", "set")
    await table.submit("Narrator", form, f"Ash initiative 90, {table.pick(*TILES)}")
    await _override(table, "Dirk 1 initiative 80")
    tracker = await table.tap("Ash", tracker, "repost")

    await _draw_a_hit(table)
    await _draw_a_hit(table, "Bryn")
    await table.tap("Bryn", tracker, "hit-own")
    await table.tap("Bryn", tracker, "react", "take a hit", case="Take a Hit")
    await table.tap("Narrator", tracker, "hit")
    await _draw_a_hit(table)
    await table.submit("Narrator", await table.tap("Narrator", tracker, "hit-form"), "1", "1")
    await _draw_a_hit(table)
    await table.tap("Ash", tracker, "react", "last second", case="Last Second")
    await _round(table, "")

    await end(table)
    await table.command("Narrator", "encounter start", game="Drifter")
    await table.submit("Narrator", await table.tap("Narrator", controls, "roster-form", "add"), "dirk")
    await _override(table, "Dirk health 0")
    await _override(table, "Ash initiative 90")
    tracker = await table.command("Narrator", "encounter show")
    # With no foe left, no move has a target.
    await table.tap("Ash", tracker, "act")
    roll = await table.command("Ash", "action", request="lift 1", case="in a fight")
    tracker = await table.tap("Ash", roll, "roll", "end")
    await table.tap("Narrator", tracker, "end-encounter")

    await table.command("Narrator", "encounter start", game="Drifter")
    crowd = f"{MOST_FOES} dirks, health 999, initiative 80, {table.pick(*TILES)}"
    await table.command("Narrator", "encounter add", who=crowd, case=CROWD)
    await _override(table, f"Ash initiative 90, {table.pick(*TILES)}", CROWD)
    await table.suggest("Ash", "action", request=table.pick("strike d", "blast dirk 1"), case=CROWD)
    await table.command("Ash", "action", request=f"blast dirk {table.pick(3, 14, 27)}", case=CROWD)
    await _round(table, CROWD)
    await end(table, CROWD)
    await table.command("Narrator", "scene rest")


async def _round(table, case):
    tracker = await table.command("Ash", "encounter show", case=case)
    await table.tap("Narrator", tracker, "tracker-narrate", case=case)
    await table.tap_any("Ash", tracker, "step", case=case)
    await table.tap("Ash", tracker, "act", case=case)
    tracker = await table.tap("Ash", tracker, "end-turn", case=case)
    await table.tap_any("Narrator", tracker, "foe-move", case=case)
    call = await table.tap("Narrator", tracker, "foe-attack", case=case)
    await table.tap("Ash", call, "call", case=case or "in a fight")
    await table.tap("Narrator", tracker, "end-turn", case=case)


async def tick_track(table):
    for count, case in ((2, ""), (MOST_FOES, CROWD)):
        await table.command("Narrator", "encounter start", game="Journey")
        bandits = f"{count} Bandit, str d6, melee {table.pick('d4', 'd6')}, weapon d6"
        await table.command("Narrator", "encounter add", who=bandits, case=case)
        await _override(table, "Mira tick -900", case)
        tracker = await table.command("Mira", "encounter show", case=case)
        await table.tap("Narrator", tracker, "tracker-narrate", case=case)
        await table.suggest("Mira", "action", request="melee vs b", case=case or "in a fight")
        await table.tap_any("Mira", tracker, "act", case=case)
        await table.tap("Mira", tracker, "roll", "keep", case=case or "in a fight")
        await table.tap_any("Mira", tracker, "ticks", case=case)
        await table.tap("Mira", tracker, "end-turn", case=case)
        await table.command("Narrator", "encounter end", case=case)
