"""What belongs to neither game: free dice, the log, house rules, tables and the party board."""

from benchmarks.campaigns import DICE


async def dice(table):
    await table.tap("Ash", await table.command("Ash", "roll", dice=table.pick(*DICE)), "again")
    await table.command("Ash", "roll", dice=table.pick(*DICE), secret=True, case="secret")
    await table.command("Ash", "roll", dice="10x 100d100", case="10x 100d100")
    await table.command("Ash", "odds", request=table.pick("d20+5", "4d6kh3", "3d6!", "2d20kl1"), case="dice")
    await table.command("Ash", "odds", request=f"{table.pick(18, 19, 20)}d20kh10", case="many dice")
    await table.suggest("Ash", "rules", topic=table.pick("", "bo", "l"))
    await table.command("Ash", "rules", topic=table.pick("boosting", "lift", "warrior", "wisdom"))


async def record(table):
    await table.command("Mira", "log", character="Tam", case="one character")
    page = await table.command("Narrator", "log")
    await table.tap("Narrator", page, "log")
    for kind in ("md", "csv"):
        await table.tap("Narrator", page, "log-file", kind, case=kind)
    await table.tap("Narrator", page, "log-dice")
    await table.tap("Ash", await table.command("Ash", "privacy"), "my-data", case="a regular")


async def house(table):
    await table.suggest("Narrator", "table rules", change=table.pick("", "sc", "luck"))
    rules = await table.command("Narrator", "table rules")
    await table.tap("Narrator", rules, "house")
    await table.submit("Narrator", await table.tap("Narrator", rules, "house-form"), "scene energy 5")
    await table.command("Narrator", "table rules", change="scene energy default", case="change")
    await table.command("Narrator", "table narrator", says="narrators here")
    for remove in (False, True):
        await table.command(
            "Narrator", "table narrator", member=table.seats["Tam"], remove=remove, case="change"
        )

    opened = await table.command("Narrator", "table open", name="A side story")
    await table.tap("Ash", opened, "bring")
    await table.tap("Narrator", await table.command("Narrator", "table close"), "table-close")
    await table.command("Narrator", "table open")
    asked = await table.tap("Narrator", await table.command("Narrator", "table close"), "table-erase-ask")
    await table.tap("Narrator", asked, "table-erase")


async def party(table):
    await table.command("Narrator", "ask", request="Bryn, Cato climb or jump 2", case="names and a choice")
    board = await table.command("Ash", "party")
    await table.tap("Ash", board, "nudge")
    await table.tap("Ash", board, "party")
    controls = await table.tap("Narrator", board, "narrate")
    for verb in ("point", "close", "new", "rest"):
        await table.tap("Narrator", controls, "scene", verb, case=verb)
    form = await table.tap("Narrator", controls, "adjust-form", case="party")
    await table.submit("Narrator", form, f"xp +{table.pick(5, 10)}", case="party")
