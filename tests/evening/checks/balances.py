"""Energy, luck, XP, points, bits and items change only as the log says; undo restores exactly."""

from collections import Counter, defaultdict

import orjson

from tests.evening.checks.check import Check, arrows_stored, arrows_told, points_gained, rise
from tests.evening.rows import energy_paid

COUNTED = {"energy", "health", "luck_spent", "xp", "pieces", "components", "ingredients", "items", "points"}
COUNTED |= {"counters", "conditions", "stash"}
# A roll is voided rather than removed, and a call keeps its answers.
RESTORED = ("character", "party", "encounter", "settings", "seat", "cast", "prep", "loot")


def leaves(value, path=()):
    if not isinstance(value, dict):
        return {path: value} if value is not None else {}
    return {at: leaf for key, each in value.items() for at, leaf in leaves(each, (*path, key)).items()}


def holdings(record):
    return {path: leaf for path, leaf in leaves(record).items() if path[-1] in COUNTED and leaf}


def replayed(record, edits):
    record = orjson.loads(orjson.dumps(record))
    for _, _, path, before, after, index in edits:
        place = record
        for name in path[:-1]:
            place = place.setdefault(name, {})
        if index is not None:
            whole = place[path[-1]]
            is_dict = isinstance(whole, dict)
            items = list(whole.items() if is_dict else whole)
            items[index : index + len(before)] = dict(after).items() if is_dict else after
            after = dict(items) if is_dict else items
        place[path[-1]] = after
    return record


def differences(one, other):
    return {key: (one.get(key), other.get(key)) for key in one | other if one.get(key) != other.get(key)}


class Balances(Check):
    def __init__(self, stage):
        super().__init__(stage)
        # What each entry did, as it was seen to.
        self.did = {}
        # Characters who have changed since their latest roll was made.
        self.disturbed = set()
        # By table: all who have joined, and the points that they brought by the entry that said so.
        self.players, self.brought = defaultdict(set), defaultdict(dict)

    def after(self, turn):
        for table, number in turn.entries:
            self.did[table, number] = [each for each in turn.changes if each.table == table]
        if turn.control and turn.control.address[0] == "table-import":
            # It all comes from the file, history included.
            return
        yield from self._starting_points(turn)
        yield from self._undo(turn) if turn.undone else self._change(turn)
        self.disturbed |= {each.id for each in turn.changed("character")}
        self.disturbed -= {each.after["character"] for each in turn.changed("roll") if not each.before}

    def _change(self, turn):
        if turn.ran("give") and (made := differences(*(_things(turn, side) for side in ("before", "after")))):
            yield "a gift makes or loses something", made
        for change in turn.changed("character") + turn.changed("party"):
            yield from self._logged(turn, change)
        yield from self._paid(turn)
        edited = turn.entries and turn.ran("adjust", "character set") and turn.reply
        if edited and (untrue := arrows_told(turn.reply.text) - arrows_stored(turn)):
            yield "a change is told that did not happen", untrue

    def _logged(self, turn, change):
        if turn.tapped("Erase") and (not change.after or change.kind == "party"):
            return
        entries = [entry for (table, _), entry in turn.entries.items() if table == change.table]
        edits = [edit for entry in entries for edit in entry["edits"] if edit[:2] == [change.kind, change.id]]
        if not (change.before and change.after):
            if not any(not edit[2] for edit in edits):
                yield f"a {change.kind} comes or goes with no entry", change.before or change.after
        elif unsaid := differences(holdings(replayed(change.before, edits)), holdings(change.after)):
            yield "a balance differs from what the log says", unsaid

    def _paid(self, turn):
        """By the rolls' own arithmetic, which the log's edits do not share."""
        if any(not each.before for each in turn.changed("character")):
            return
        rolls = [each for each in turn.changed("roll") if each.after]
        owed = sum(energy_paid(each.after) - energy_paid(each.before) for each in rolls)
        if (
            owed
            and not self._amended_late(turn, rolls)
            and (paid := -rise(turn, lambda sheet: sheet.get("energy", 0))) != owed
        ):
            yield "the energy paid is not what the roll cost", f"{paid} for {owed}"
        added = sum(_luck_dice(each.after) - _luck_dice(each.before) for each in rolls)
        if added and (paid := rise(turn, lambda sheet: sheet.get("luck_spent", 0))) != added:
            yield "the luck paid is not the dice added", f"{paid} for {added}"

    def _amended_late(self, turn, rolls):
        """What an amended cost settles depends on whatever else has happened to the roller since."""
        return any(
            each.before
            and each.before["result"].get("price") != each.after["result"].get("price")
            and (each.after["character"] in self.disturbed or not self.rows.is_open(turn.table, each.after))
            for each in rolls
        )

    def _starting_points(self, turn):
        for table, number in turn.undone:
            self.brought[table].pop((table, number), None)
        for table, _, _, before, after in turn.changed("party"):
            if not after:
                self.players[table], self.brought[table] = set(), {}
            elif set(after["players"]) - set((before or {}).get("players", ())):
                self.players[table].update(after["players"])
                entry = next(iter(turn.entries))
                self.brought[table][entry] = after["points"] - (before or {}).get("points", 0)
                if sum(self.brought[table].values()) > len(self.players[table]):
                    yield "a player brings a second Intervention Point", f"{points_gained(turn):+}"

    def _undo(self, turn):
        """Whatever the entries changed is as it was before them, and nothing else has moved."""
        start = {each[:3]: each.before for each in turn.changes}
        wanted = {key: leaves(record) for key, record in start.items()}
        for entry in sorted(turn.undone, reverse=True):
            for change in self.did[entry]:
                key = change[:3]
                record = wanted.setdefault(key, leaves(self.rows.records.get(key)))
                for path, (was, _) in differences(leaves(change.before), leaves(change.after)).items():
                    record[path] = was
        for key, record in wanted.items():
            if key[1] in RESTORED and (wrong := differences(record, leaves(self.rows.records.get(key)))):
                yield f"undo does not restore the {key[1]}", wrong


def _things(turn, side):
    found = Counter()
    for record in filter(
        None, (getattr(each, side) for each in turn.changed("character") + turn.changed("party"))
    ):
        journal, sheet = record.get("journal", {}), record.get("sheet", {})
        shared = [*record.get("stash", ()), *record.get("counters", ())]
        if (armor := sheet.get("armor", 0)) not in (0, "none"):
            found[f"{armor} armor" if isinstance(armor, str) else f"armor {armor}"] += 1
        for each in [*shared, *journal.get("items", ()), *journal.get("counters", ())]:
            found[each["name"].lower().removesuffix("s")] += each.get("count", each.get("value"))
        found.update({name: sheet.get(f"{name}s", 0) for name in ("piece", "component", "ingredient")})
    return +found


def _luck_dice(roll):
    result = roll["result"] if roll else {}
    return len(result.get("luck", ())) + len((result.get("opposition") or {}).get("luck", ()))
