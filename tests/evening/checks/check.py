"""What the checks have in common."""

import re

# Such as “Energy 10 → 7”.
_ARROW = re.compile(r"\b(Energy|Health|Components|Intervention Points) (−?\d+) → (−?\d+)")


class Check:
    """Both methods yield faults, each as the rule that is broken and the particulars."""

    def __init__(self, stage):
        self.stage, self.rows = stage, stage.rows

    def after(self, turn):
        raise NotImplementedError

    def closing(self):
        """Once play is over. It may also yield steps, which are taken before it goes on."""
        return ()


def integer(text):
    return int(text.replace("−", "-"))


def arrows_told(text):
    return {(label, integer(before), integer(after)) for label, before, after in _ARROW.findall(text)}


def arrows_stored(turn, players_only=False):
    """The same, from the records."""
    found = {
        (name.title(), each.before["sheet"].get(name), each.after["sheet"].get(name))
        for each in turn.edited("character")
        for name in ("energy", "health", "components")
        if each.after["owner"] or not players_only
    }
    for each in turn.changed("party"):
        found.add(("Intervention Points", *(party["points"] if party else 0 for party in each[3:])))
    return {arrow for arrow in found if arrow[1] != arrow[2]}


def rise(turn, measure):
    """Of something on a sheet, over all characters."""
    return sum(
        measure(each.after["sheet"]) - measure(each.before["sheet"]) for each in turn.edited("character")
    )


def points_gained(turn):
    return sum(
        after - before for label, before, after in arrows_stored(turn) if label == "Intervention Points"
    )
