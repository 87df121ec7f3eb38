"""What each turn adds to the counts, which show that play gets somewhere."""

from tests.evening.rows import hidden


def happenings(stage, turn):
    step = turn.step
    happened = {"steps": True, f"/{step.name}" if step.verb == "run" else step.verb: True}
    if turn.control:
        latest = max(each.step for each in stage.copies[step.message] if each.step < turn.number)
        happened[f"route {turn.control.address[0]}"] = True
        happened |= {"pick": turn.control.value is not None, "tap on an old copy": step.drawn < latest}
    if turn.changes:
        happened[f"change in the {step.place}"] = True
        happened |= {"undo": turn.undone, "erasure": turn.tapped("Erase") and turn.rewritten}
    if turn.entries and not turn.undone:
        happened |= {"import": turn.ran("character import"), "rule change": turn.ran("table rules")}
        happened |= {"gift": turn.ran("give"), "stakes applied": turn.tapped("Apply stakes")}
        happened |= {"loot taken": turn.edited("loot") and not turn.tapped("Close")}
        happened |= {"turn ended": turn.tapped("End turn"), **_rolled(turn)}
        for change in turn.edited("encounter"):
            before, after = (len(each["state"].get("hits", ())) for each in (change.before, change.after))
            happened["hit drawn"] = after > before
    return [name for name, did in happened.items() if did]


def _rolled(turn):
    happened = {}
    for roll in (each.after for each in turn.changed("roll") if not each.before):
        game = roll["result"]["game"]
        happened |= {f"{game} roll": True, f"{game} roll in a fight": roll["encounter"]}
        happened |= {"hidden roll": hidden(roll), "called roll": roll["call"]}
    for before, after in ((each.before["result"], each.after["result"]) for each in turn.edited("roll")):
        if any(before.get(part) != after.get(part) for part in ("boosts", "luck")):
            happened[f"{after['game']} boost"] = True
    return happened
