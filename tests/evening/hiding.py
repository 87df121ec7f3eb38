"""Which secrets of an evening were never the outsider's to learn, and so can differ in a second one.

This goes by the rules and the stored records, never by what the outsider was shown.
"""

import re

from tests.evening.players import DUKE, VILLAIN
from tests.evening.rows import hidden
from tests.evening.steps import NARRATOR, OPEN_PLACES, OUTSIDER, SECRET

_WORD = re.compile(r"(?i)plum(\d+)x")
# The narrator's characters whose name and whose Intelligence are secrets.
_CAST = {VILLAIN: "villain", DUKE: "duke"}
# The Shade's, which no other adversary has.
_DIFFICULTY = 5
# Turned or not, one of these earns an Intervention Point.
_TELLING_FACES = {1, 10, 11, 20}


def kept_secrets(stage):
    """Each as the number of a step and a kind."""
    outsider = stage.members[OUTSIDER].id
    known = _known_records(stage, outsider)
    made = [each.after for turn in stage.turns for each in turn.changed("character") if not each.before]
    cast = {each["id"]: _CAST[each["name"]] for each in made if each["name"] in _CAST}
    learned = {each for turn in stage.turns for each in _learned(stage, turn, known, cast, outsider)}
    learned |= {(cast[each["id"]], "") for each in made if each["id"] in cast and each["owner"]}
    kept = set()
    for turn in stage.turns:
        kinds = {found[0] for found in SECRET.findall(str(turn.step.options))} - _told_at_once(turn)
        if _throws_unseen(turn, known):
            kinds.add("dice")
        calls = [each.id for each in turn.changed("call")]
        if not calls or any(("tn", key) in learned for key in calls):
            kinds.discard("tn")
        if any(("difficulty", each.after["key"]) in learned for each in turn.edited("encounter")):
            kinds.discard("difficulty")
        kept |= {(turn.number, kind) for kind in kinds if not {(kind, turn.number), (kind, "")} & learned}
    return kept


def _known_records(stage, outsider):
    """The rolls and calls that the outsider may read at some point, and the rolls whose dice tell."""
    outdoors, known = set(), {"notes": set(), "dice": set()}
    for turn in stage.turns:
        in_the_open = turn.step.place in OPEN_PLACES
        known["notes"] |= {each.id for each in turn.changed("call") if in_the_open}
        for _, _, key, before, roll in turn.changed("roll"):
            if not roll:
                continue
            result = roll["result"]
            if in_the_open and (not before or before["result"] != result):
                outdoors.add(key)
            own = roll["owner"] == outsider
            shown = key in outdoors and not hidden(roll)
            if shown or own:
                known["notes"].add(key)
            if shown or (own and result["request"]["secrecy"] != "blind"):
                known["dice"].add(key)
            # An open roll in a private place settles like any other, and that shows.
            if not hidden(roll) and (before or not _leaves_no_mark(roll)):
                known["dice"].add(key)
    return known


def _leaves_no_mark(roll):
    result = roll["result"]
    if result["game"] == "journey":
        return not (roll["call"] or roll["encounter"] or result["request"]["target"])
    plain = not (result["request"]["move"] or result["request"]["targets"] or result["stay_conscious"])
    return plain and not _TELLING_FACES & set(result["dice"])


def _private_dice(turn):
    return turn.step.member != OUTSIDER and (turn.typed.get("secret") or turn.step.place not in OPEN_PLACES)


def _throws_unseen(turn, known):
    if turn.ran("roll"):
        return _private_dice(turn)
    rolls = turn.changed("roll")
    if not rolls or turn.undone or turn.ran("encounter start", "encounter add"):
        return False
    # Closing an earlier roll can throw dice of its own.
    return all(each.id not in known["dice"] and each.after and not each.after["aftermath"] for each in rolls)


def _told_at_once(turn):
    if turn.step.member == OUTSIDER:
        return {"word", "tn", "health", "difficulty"}
    return {"word"} if turn.ran("roll") and not _private_dice(turn) else set()


def _learned(stage, turn, known, cast, outsider):
    """Secrets that this step gave the outsider a right to, each as a kind and what it is of."""
    if turn.ran("sheet") and turn.typed.get("public") and turn.step.member != OUTSIDER:
        narrators = (stage.rows.get(turn.table, "settings") or {}).get("narrators", ())
        if turn.step.member == NARRATOR or narrators:
            yield from [("villain", ""), ("duke", "")]
    for _, kind, key, _, record in turn.changes:
        if not record:
            continue
        words = ""
        if kind == "character" and record["owner"] == outsider:
            words = str(record["journal"])
        elif kind in ("roll", "call") and key in known["notes"]:
            words = record["note"]
        elif kind == "note" and record["readers"] == "table" and turn.step.place in OPEN_PLACES:
            words = record["text"]
        elif kind == "encounter":
            words = str(record["state"])
        elif kind == "character" and record["extra"]:
            words = record["name"]
        yield from (("word", int(number)) for number in _WORD.findall(words))
        if kind == "call" and record["revealed"]:
            yield "tn", key
        if kind == "encounter" and "villain" in map(cast.get, record["state"]["fighters"]):
            yield "villain", ""
        if kind == "roll":
            result = record["result"]
            if record["revealed"]:
                yield "tn", record["call"]
            if result.get("difficulty") == _DIFFICULTY:
                yield "difficulty", record["encounter"]
            taking_part = {record["character"], result["request"].get("target")}
            yield from ((cast[who], "") for who in taking_part & cast.keys())
