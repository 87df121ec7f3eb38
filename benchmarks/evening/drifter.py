"""Drifter outside a fight. Large modifiers settle an outcome, so every evening offers the same buttons."""

from benchmarks.campaigns import REQUESTS, SKILLS, STURDY
from bot.cards.presses import OWN, JoinCall, OpenOwn, PostRoll
from bot.replies.router import press_in
from bot.rules.drifter.roll import STAY_CONSCIOUS_SKILLS


def _failing(table, more=""):
    return table.command("Ash", "action", request=f"{table.pick(*REQUESTS)}, -20{more}")


async def rolls(table):
    await table.command("Narrator", "adjust", change="points +5", case="loads the table")
    await table.suggest("Ash", "action", request="", case="empty")
    await table.suggest("Ash", "action", request=table.pick("li", "sn", "cl", "s"), case="a prefix")
    await table.suggest("Ash", "action", request=table.pick(*REQUESTS), case="whole")
    for _ in range(2):
        await table.command("Ash", "action", request=f"{table.pick(*SKILLS)}, cost 1", case="free")
        await table.command("Ash", "action", request=f"{table.pick(*SKILLS)}, cost 6", case="spending")
    await table.command("Ash", "action", request=f"{table.pick('reflex', 'defend')} save", case="save")
    asked = await table.command("Ash", "action", request=table.pick(*SKILLS), case="no cost")
    await table.tap_any("Ash", asked, "answer")

    roll = await _failing(table, " # under the portcullis")
    for verb in ("reroll", "more", "one", "less", "to-", "more"):
        await table.tap("Ash", roll, "roll", verb)
    await table.submit("Ash", await table.tap("Ash", roll, "roll", "amend"), table.pick("3", "7"))
    for verb in ("more", "lower"):
        await table.tap("Ash", roll, "roll", verb)

    await _failing(table)
    await table.command("Ash", "boost", case="choices")
    roll = await table.command("Ash", "boost", energy=table.pick(1, 2, 3))
    for verb in ("more", "keep", "less"):
        await table.tap("Ash", roll, "roll", verb)
    own = await table.tap("Narrator", roll, "roll", "more")
    await table.tap("Narrator", await table.tap("Narrator", own, "roll", "void"), "void-now")

    roll = await table.command("Ash", "action", request="heal, cost 1, -20")
    await table.tap("Ash", roll, "roll", "healing")
    roll = await table.command("Ash", "action", request="fight, cost 2, -20")
    await table.tap("Bryn", await table.tap("Bryn", roll, "roll", "help"), "roll", "aid-")

    await table.command("Ash", "action", request=f"{table.pick(*REQUESTS)} secret", case="secret")
    announcement = table.discord.messages(table.seats["Ash"].channel)[-1]
    look = await table.tap("Ash", announcement, "roll", "look")
    # Offered only where the bot may not post.
    await table.press("Ash", look, PostRoll(press_in(look.data).roll, "", OWN))
    await table.tap("Ash", announcement, "roll", "reveal")
    await table.suggest("Ash", "odds", request=table.pick(*REQUESTS))
    await table.command("Ash", "odds", request=table.pick(*REQUESTS))


async def running_dry(table):
    for skill in STAY_CONSCIOUS_SKILLS:
        await table.command("Cato", "character set", stats=f"energy {table.pick(1, 2, 3)}")
        asked = await table.command("Cato", "action", request="lift, cost 9", case="overdrawn")
        await table.tap("Cato", asked, "cancel", says="cancelled")
        asked = await table.command("Cato", "action", request="climb, cost 9", case="overdrawn")
        await table.tap("Cato", await table.tap("Cato", asked, "answer"), "roll", skill)
        await table.command("Narrator", "scene rest")
    await table.command("Narrator", "scene new", name=table.pick("The gate", "Below the ruin"))
    await table.command("Cato", "character set", stats=f"{STURDY}, bits {table.pick(1, 2, 3)}")


async def calls(table):
    await table.suggest("Narrator", "ask", request=table.pick("sn", "aw", "cl"))
    call = await table.command("Narrator", "ask", request=f"Ash, Bryn, Cato {table.pick(*REQUESTS)}, -20")
    await table.tap("Ash", call, "call")
    await table.tap("Ash", call, "roll", "to-", case="on a call")
    await table.tap("Ash", call, "call-menu", "open", case="open")
    await table.tap("Narrator", call, "call-menu", "for", case="roll for")
    await table.tap("Narrator", call, "call-menu", "skip", case="skip")
    await table.tap("Narrator", call, "call-close")

    call = await table.command("Narrator", "ask", request=table.pick(*REQUESTS))
    rolled = await table.tap("Ash", call, "call")
    # Offered only once several have rolled.
    await table.press("Ash", rolled, OpenOwn(press_in(rolled.data).call))
    # Offered only once all who were asked have rolled.
    await table.press("Bryn", rolled, JoinCall(press_in(rolled.data).call))
    await table.tap("Narrator", call, "call-close")

    call = await table.command("Narrator", "ask", request="awareness 1 blind", case="blind")
    await table.tap("Bryn", call, "call")
    for route in ("call-look", "call-reveal", "call-close"):
        await table.tap("Narrator", call, route)

    call = await table.command("Narrator", "scene montage", goal="Cross the waste", cost=table.pick(1, 2, 3))
    skills = await table.tap("Cato", call, "call", case="montage")
    await table.tap("Cato", skills, "answer", table.pick("1", "2", "3"), case="montage")
    await table.tap("Narrator", call, "call-close")
