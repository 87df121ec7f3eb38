"""Journey's events in words, as they have happened and as they would."""

from bot.rules.journey import events as kinds
from bot.rules.journey.events import JourneyEvent
from bot.rules.values import title
from bot.rules.wording import counted


def _decay(event: kinds.Decayed) -> str:
    if not event.skill:
        return "nothing is at risk"
    if event.after != event.before:
        still = ", and is still at risk" if event.at_risk else ""
        return f"{title(event.skill)} decayed, {event.before} → {event.after}{still}"
    marks = f"{event.marks} of {event.marks_borne} marks"
    return f"{title(event.skill)} is at risk, with {marks}; {event.upkeep} XP of its own would maintain it"


def worded(event: JourneyEvent) -> str:
    match event:
        case kinds.XpEarned():
            return f"{event.feature} earns {event.xp} XP."
        case kinds.DamageDealt():
            if event.pool is None:
                return f"Damage: the margin, {event.damage}."
            armor = f" − armor {event.armor}" if event.armor else ""
            return f"Damage: {event.pool.shown(event.faces)}{armor} = {event.damage}."
        case kinds.DamageOwed():
            player = f"{event.name}'s player or " if event.name else ""
            return f"{event.damage} damage waits for {player}the narrator to accept."
        case kinds.Harmed():
            gauge, scar = ("Ego", " and a Disgrace") if event.gauge == "ego" else ("HP", " and a Wound")
            fate = "".join(f"; {state}" for state in event.states)
            return f"{event.name} takes {event.damage} {gauge} damage{scar * event.scarred}{fate}."
        case kinds.TookTime():
            return f"{event.name}'s {event.length} action takes {counted(event.ticks, 'tick')}."
        case kinds.Decayed():
            return f"{event.name}: {_decay(event)}."


def foretold(event: JourneyEvent) -> str:
    if isinstance(event, kinds.DamageDealt):
        return f"deals {event.pool}, less armor" if event.pool else f"deals {event.damage} to Ego"
    return f"earns {event.xp} XP" if isinstance(event, kinds.XpEarned) else ""
