"""A syntax tree in words, so that a member can see how the notation was read."""

from bot.rules.dice.tree import ENDLESS, Chain, Explosion, Group, Notation, walk


def pool_name(pool: Group) -> str:
    return f"{pool.dice if pool.dice > 1 else ''}d{'F' if pool.fudge else pool.sides}"


def faces_in_words(faces: range) -> str:
    if faces.stop == ENDLESS:
        return f"{faces.start} or more"
    if faces.stop - faces.start <= 1:
        return str(faces.start)
    return f"{faces.start}–{faces[-1]}"


def explanations(request: Notation) -> list[str]:
    """A plain sentence for each pool that has modifiers, and one for division."""
    sentences: dict[str, None] = {}
    for roll in request.rolls:
        for node in walk(roll.node):
            if isinstance(node, Group) and (steps := _steps(node)):
                sentences[f"{pool_name(node)}: {', '.join(steps)}."] = None
            elif isinstance(node, Chain) and any(sign == "/" for sign, _ in node.rest):
                sentences["Each division rounds down."] = None
    return list(sentences)


def _steps(pool: Group) -> list[str]:
    steps = []
    if pool.reroll:
        steps.append(f"reroll {faces_in_words(pool.reroll)} {'once' if pool.reroll_once else 'every time'}")
    if pool.explode:
        verb = "compound" if pool.compounds else "explode"
        often = "once" if pool.explosion is Explosion.ONCE else "every time"
        steps.append(f"{verb} on {faces_in_words(pool.explode)} {often}")
    if pool.floor:
        steps.append(f"each die at least {pool.floor}")
    if pool.ceiling != ENDLESS:
        steps.append(f"each die at most {pool.ceiling}")
    if pool.selection:
        keeps, highest, dice = pool.selection
        steps.append(f"{'keep' if keeps else 'drop'} the {'highest' if highest else 'lowest'} {dice}")
    if pool.success:
        steps.append(f"a success on {faces_in_words(pool.success)}")
    if pool.failure:
        steps.append(f"one taken away on {faces_in_words(pool.failure)}")
    return steps
