"""Journey outside an encounter."""

from benchmarks.campaigns import CHECKS


async def _failing(table):
    """After a rest, so that there is luck to spend."""
    await table.command("Narrator", "scene rest")
    return await table.command("Mira", "action", request=f"{table.pick('str', 'melee')}, tn 99")


async def checks(table):
    await table.suggest("Mira", "action", request="", case="empty")
    await table.suggest("Mira", "action", request=table.pick("op", "me", "pe", "s"), case="a prefix")
    await table.suggest("Mira", "action", request=table.pick(*CHECKS), case="whole")
    for _ in range(3):
        await table.command("Mira", "action", request=table.pick(*CHECKS))
    asked = await table.command("Mira", "action", request=f"str {table.pick(4, 5, 6)}", case="unclear")
    await table.tap_any("Mira", asked, "answer")

    roll = await _failing(table)
    for verb in ("more", "less", "one"):
        await table.tap("Mira", roll, "roll", verb)
    await table.command("Mira", "boost", case="choices")
    roll = await table.command("Mira", "boost", energy=1)
    for verb in ("more", "keep"):
        await table.tap("Mira", roll, "roll", verb)
    await _failing(table)
    await table.tap("Mira", await table.command("Mira", "boost", energy=2, case="either"), "roll", "dice")
    # A Breakthrough cannot be rerolled.
    while "Breakthrough" in (roll := await _failing(table)).content:
        pass
    await table.tap("Mira", roll, "roll", "reroll")

    while (
        "Success" not in (roll := await table.command("Mira", "action", request="melee +60 vs Tam")).content
    ):
        pass
    await table.tap("Tam", roll, "roll", "defend")
    await table.tap("Mira", roll, "roll", "keep")
    await table.tap("Tam", roll, "roll", "accept")
    await table.command("Narrator", "scene rest")
    await table.command("Narrator", "scene cycle")
    await table.suggest("Mira", "odds", request=table.pick(*CHECKS))
    await table.command("Mira", "odds", request=table.pick(*CHECKS))


async def calls(table):
    call = await table.command("Narrator", "ask", request=f"open lock, tn {table.pick(3, 4, 5)}, total 300")
    for who in ("Mira", "Tam"):
        await table.tap(who, call, "call")
    await table.tap("Narrator", call, "call-close")

    request = f"perception, secret tn {table.pick(4, 6, 8)}"
    receipt = await table.command("Narrator", "ask", request=request, case="secret TN")
    call = await table.tap("Narrator", receipt, "call-post")
    await table.tap("Tam", call, "call")
    for route in ("call-look", "call-reveal", "call-close"):
        await table.tap("Narrator", call, route)
