"""Facts read off cards and out of the database, so that a test need not quote a sentence.

The formats that players learn are pinned by the first test of test_drifter_actions.py,
test_drifter_fights.py and test_journey_play.py.
"""

import re
from types import SimpleNamespace

# The key words of causes that many tests meet.
NARRATOR_ONLY = "a narrator"
NOT_YOURS = "not your"
NO_OPEN_ROLL = "open roll"
NO_CHARACTER = "no character"
NAME_TAKEN = "taken"
REPEATED = "already"

_NUMBER = r"−?\d+"
_ROLL = re.compile(rf"(?m)^\*\*(.+?)\*\*\W+(\w[^*\n]*?) \*\*({_NUMBER})\*\*(.*)")
_OUTCOMES = ("Judgment", "Temperance", "Fortune", "Success", "Failure")
_COUNTERS = {"points": "Intervention Points", "xp": "XP", "wounds": "Wounds"}
_TILE = r"\b(?:Heat|(?:North|South)(?:east|west)?|East|West)\b"
_COST_TERMS = ("Vigor", "Swiftness", "Insight", "Presence", "further", "armor", "specialized", "Tear")
_EFFECTS = ("HP", "Ego", "Health", "XP", "Wound", "Disgrace", "falls", "concedes")


class Facts(SimpleNamespace):
    """A fact that the card does not show is None."""

    def has(self, **expected):
        return all(getattr(self, name) == value for name, value in expected.items())


def _number(text):
    return int(text.replace("−", "-")) if re.fullmatch(_NUMBER, text) else text


def _find(pattern, text):
    """What the pattern captures. Where a card says different things it is a list, which equals no fact."""
    found = [
        tuple(map(_number, each)) if isinstance(each, tuple) else _number(each)
        for each in dict.fromkeys(re.findall(pattern, text))
    ]
    return found[0] if len(found) == 1 else found or None


def _holds(text, words):
    return bool(re.search(rf"(?<![\w−]){re.escape(str(words))}(?!\w)", text, re.IGNORECASE))


def _about(card, who):
    """The lines with that name in bold, each with the line below unless that is someone else's."""
    found = re.findall(rf"(?m)^.*\*\*{re.escape(who)}\*\*.*(?:\n(?!.*\*\*).*)?", card.text)
    assert found, f"{who} is not on {card!r}"
    return "\n".join(found)


def _gauges(text):
    return {
        name.lower(): _find(rf"\b{name}\W+?({_NUMBER}|\?)/(\d+)", text)
        for name in ("Energy", "Health", "HP", "Ego", "Luck")
    }


def _lines_saying(card, *words):
    return sum(all(_holds(line, each) for each in words) for line in card.text.splitlines())


def says(card, *words):
    """Whether one line holds all these whole words or numbers, in any order and case."""
    return _lines_saying(card, *words) > 0


def told(card, *words):
    """Whether the private word that followed a public reply holds them all, and the reply does not."""
    return all(_holds(card.aside, each) for each in words) and not says(card, *words)


def rolls(card):
    return [
        Facts(
            who=who,
            action=action,
            total=_number(total),
            outcome=_find("|".join(_OUTCOMES), rest),
            breakthrough="Breakthrough" in rest,
            **_gauges(rest),
        )
        for who, action, total, rest in _ROLL.findall(card.text)
    ]


def roll(card, who=None):
    """The only roll on a card, a call or a tracker, or the only one by that character."""
    found = [each for each in rolls(card) if who in (None, each.who)]
    assert len(found) == 1, f"{len(found)} rolls by {who or 'anyone'} on {card!r}"
    return found[0]


def cost(card):
    """A Drifter roll's own cost, each signed term by its key word, and the energy paid."""
    line = re.search(r"(?m)^\W*Costs? (\d+)(.*)", card.text)
    assert line, f"no cost on {card!r}"
    terms = dict.fromkeys(map(str.lower, _COST_TERMS))
    for sign, term in re.findall(r" ([+−]) ((?:(?! [+−] ).)+)", line[2]):
        name = next(name for name in terms if _holds(term, name))
        terms[name] = _number(sign.strip("+") + re.search(r"\d+", term)[0])
    return Facts(own=int(line[1]), paid=_find(r"(\d+) energy", line[2]) or 0, **terms)


def if_kept(card):
    text = "\n".join(re.findall(r"If kept:.*", card.text))
    return Facts(
        deals=_find(r"deals (\d+)", text),
        draws=_find(r"draws a level (\d+) (\w+) from ([^,.]+)", text),
        blocks=_find(r"blocks\D+(\d+)", text),
    )


def effect(card, who):
    """The amount and key words of the last thing to befall someone: `(7, "HP", "Wound")`."""
    found = re.findall(rf"\b{re.escape(who)} [a-z]+ (\d+)([^.\n]*)", re.sub(r"If kept:.*", "", card.text))
    assert found, f"nothing befalls {who} on {card!r}"
    amount, rest = found[-1]
    return (int(amount), *(word for word in _EFFECTS if _holds(rest, word)))


def change(card, label, who=""):
    """Before and after, from the last `Energy 10 → 8` on a line that names `who`."""
    value = r"[+−]?\w+(?: [+−] \w+)*"
    lines = "\n".join(line for line in card.text.splitlines() if who in line)
    found = re.findall(rf"\b{re.escape(label)}\b[^→\d\n]*? ({value}) → ({value})", lines)
    assert found, f"{label} does not change on {card!r}"
    return tuple(map(_number, found[-1]))


def gauges(card, who=None):
    """Energy, Health, HP, Ego and Luck as `(left, most)`, and the plain counters."""
    text = _about(card, who) if who else card.text
    counters = {name: _find(rf"\b{label}\W+(\d+)", text) for name, label in _COUNTERS.items()}
    return Facts(**_gauges(text), **counters)


def fighter(card, who):
    """Someone's entry on a tracker. `place` is their Initiative or tick, or "out"."""
    text = _about(card, who)
    return Facts(
        place=_find(rf"(?m)^\W*?({_NUMBER}|out)\b", text),
        tile=_find(_TILE, text),
        dashes=_find(r"(\d+) dash", text),
        condition=_find(r"\b(?:unhurt|badly hurt|hurt|down)\b", text),
        **_gauges(text),
    )


def turn(card):
    """Whose turn a tracker marks, which its headline must name too, and the clock."""
    headline, who = card.headline.splitlines()[0], _find(r"▶.*?\*\*(.+?)\*\*", card.text)
    assert who and _holds(headline, who), f"the headline and the order disagree on {card!r}"
    return Facts(
        who=who,
        member=_find(r"<@(\d+)>", headline),
        round=_find(r"Round (\d+)", headline),
        tick=_find(rf"Tick ({_NUMBER})", headline),
    )


def waiting(card, *words):
    """How many of a tracker's waiting hits and saves have these words."""
    return _lines_saying(card, "Waiting", *words)


def still_to_roll(card):
    names = _find(r"Still to roll\W+(.+)", card.text)
    return re.split(", | and ", names) if names else []


def pinged(table):
    """The members whom the latest reply may notify."""
    reply = next(call for call in reversed(table.env.http_requests) if call.path.endswith("/callback"))
    return set(map(int, reply.json["data"]["allowed_mentions"].get("users", [])))


def _stored(table, kind):
    return [record for (_, each, _), record in table.state().items() if each == kind]


def stored_sheet(table, name):
    [sheet] = [each["sheet"] for each in _stored(table, "character") if each["name"] == name]
    return sheet


def stored_points(table):
    [party] = _stored(table, "party")
    return party["points"]


def stored_fight(table):
    [encounter] = _stored(table, "encounter")
    return encounter["state"]


def stored_foes(table):
    """Each adversary's Health and tile."""
    return {foe["name"]: (foe["health"], foe["tile"]) for foe in stored_fight(table)["foes"].values()}


def stored_hits(table):
    """Each waiting hit's victim, level and source, oldest first."""
    names = {each["id"]: each["name"] for each in _stored(table, "character")}
    return [(names[hit["character"]], hit["level"], hit["source"]) for hit in stored_fight(table)["hits"]]


async def unchanged(table, gesture):
    """Await a command or tap that must leave the records and the log alone, and give its reply."""
    before = table.state(), table.query("SELECT count(*) FROM log")
    reply = await gesture
    assert (table.state(), table.query("SELECT count(*) FROM log")) == before, f"{reply!r} changed the table"
    return reply


async def refused(table, gesture, *cause):
    """Await a command or tap that must be turned down in private, with these key words of its cause."""
    reply = await unchanged(table, gesture)
    assert reply.private, f"everyone can read {reply!r}"
    assert cause and says(reply, *cause), f"{cause} is not in {reply!r}"
    return reply
