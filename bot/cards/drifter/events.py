"""Drifter's events in words, as they have happened and as they would."""

from bot.rules.drifter import events as kinds
from bot.rules.drifter.book import BOOK
from bot.rules.drifter.events import DrifterEvent
from bot.rules.values import title
from bot.rules.wording import counted, signed


def _gained(event: kinds.Gained) -> str:
    amount, backlash = (*event.amounts, 0, 0)[:2]
    match event.what:
        case "enhanced":
            return f"Damage on the next attacks: {', '.join(map(signed, event.amounts))}."
        case "deflector":
            then = f", then deal {backlash} to its user" if backlash else ""
            return f"The Deflector will absorb {amount}{then}."
        case "hastened":
            return f"The next action costs {amount} less."
        case "mirrors":
            return f"The next {amount} consequences are ignored."
        case "ingredients":
            return f"Cooking: {counted(amount, 'ingredient')} on top of the find."
        case "steps":
            return f"May move {counted(amount, 'tile')}."
        case "respite":
            return "The next rest is a Safe Respite."


def _hit_ended(event: kinds.HitEnded) -> str:
    hit, mix = event.hit, event.mix
    if mix is None:
        return f"A hit from {hit.source} on {event.name} was dropped, and never applied."
    name = BOOK.retaliation[hit.level - 1].name
    parts = [f"{name} from {hit.source}, {mix.health} Health and {mix.energy} energy"]
    parts += [
        f"{what} stops {amount}"
        for what, amount in (("Take a Hit", event.blocked), ("armor", event.armor))
        if amount
    ]
    if event.deflected:
        parts.append(
            f"the Deflector absorbs {event.deflected}" + f" and deals {event.backlash}" * bool(event.backlash)
        )
    return f"{event.name}: {'; '.join(parts)}."


def worded(event: DrifterEvent) -> str:
    match event:
        case kinds.PointEarned():
            why = f"A kept natural {event.natural}" if event.natural else "A lowered outcome"
            return f"{why}: the table gains an Intervention Point."
        case kinds.Gained():
            return _gained(event)
        case kinds.Healed():
            return f"{event.name} regains {event.health} Health{', and wakes' * event.wakes}."
        case kinds.Struck() if not event.name:
            return f"Deals {event.damage}."
        case kinds.Struck():
            fate = " and falls" if event.falls else event.pushed_to and f" and is pushed {event.pushed_to}"
            return f"{event.name} takes {event.damage}{fate}.{' No adversary is left standing.' * event.last}"
        case kinds.Moved():
            who = f"{'Each ' * event.whole_kind}{event.name} moves" if event.name else "Moves"
            return f"{who} to {title(event.tile)}{f' ({event.tiles} tiles)' if event.tiles > 1 else ''}."
        case kinds.VanguardFormed():
            return f"First this round, with no consequences: {' and '.join(event.names)}."
        case kinds.Threatened() if event.spared_by:
            return f"{title(event.spared_by)}: no consequence."
        case kinds.Threatened():
            return f"It draws a {event.hit.name} from {event.hit.source}."
        case kinds.Defenceless():
            return f"{event.attack}: {event.name} is unconscious and cannot save."
        case kinds.Blocked() if not event.source:
            return "The hit had already landed."
        case kinds.Blocked() if event.health is None:
            return f"{event.name} takes nothing from {event.source}."
        case kinds.Blocked():
            return f"Blocks up to {event.health} Health of the hit on {event.name}."
        case kinds.HitEnded():
            return _hit_ended(event)
        case kinds.ClassKept():
            new = BOOK.classes[event.calling]
            return (
                f"The class's numbers were kept as they were. A new {title(event.calling)} has Health "
                f"{new.health}, "
                f"Energy {new.energy}, Grit {new.grit} and Nerve {new.nerve}; /character set changes them."
            )


def foretold(event: DrifterEvent) -> str:
    match event:
        case kinds.PointEarned():
            return "earns the table an Intervention Point"
        case kinds.Struck():
            return f"deals {event.damage}{event.name and f' to {event.name}'}"
        case kinds.Threatened() if event.spared_by:
            return f"has no consequence, thanks to {title(event.spared_by)}"
        case kinds.Threatened():
            return f"draws a {event.hit.name} from {event.hit.source}"
        case kinds.Blocked() if event.health is not None:
            return f"blocks up to {event.health} Health, and no energy"
        case kinds.Blocked() if event.source:
            return "blocks the whole hit"
        case kinds.Healed():
            return worded(event).removesuffix(".")
        case _:
            sentence = worded(event)
            return sentence[0].lower() + sentence[1:-1]
