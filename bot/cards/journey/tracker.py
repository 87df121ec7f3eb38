"""The Journey half of the tracker: the tick track, and each turn's menus."""

from bot.cards.card import MENU_LENGTH, Row, menus
from bot.cards.standing import Standing
from bot.cards.text import escape
from bot.play import figures
from bot.play.characters import cast as characters
from bot.play.journey import rolls as journey_rolls
from bot.play.transaction import Transaction
from bot.rules.journey.book import BOOK
from bot.rules.journey.request import ATTACK_SKILLS
from bot.rules.journey.ticks import Track, tick_cost
from bot.rules.values import title
from bot.rules.wording import counted, number


def _order_lines(tx: Transaction, track: Track, order: list[str], exact: bool) -> list[str]:
    lines = []
    for key in [*order, *(key for key in track.fighters if key not in order)]:
        character, place = characters.by_id(tx, key), track.fighters[key]
        tick = number(place.tick) + (f" + {place.spent}" if place.spent else "") if key in order else "out"
        lead = "▶ " if order and key == order[0] else ""
        lines.append(
            f"{lead}{tick} · **{escape(character.name)}** · "
            f"{figures.shown_resources(character, tx.settings, exact)}"
        )
    return lines


def _turn_rows(tx: Transaction, track: Track, order: list[str], revision: str) -> list[Row]:
    """The other side first: narrator-run characters for a player, and players for the narrator."""
    character, *others = (characters.by_id(tx, key) for key in order)
    sheet, house = journey_rolls.sheet_of(character), tx.settings.journey
    speed = journey_rolls.speed(tx, character)
    ticks = {length: counted(tick_cost(length, speed, house), "tick") for length in BOOK.lengths}

    targets = [each for each in others if bool(each.owner) != bool(character.owner)] or others
    if track.social:
        skills = [key for key, skill in sheet.skills.items() if skill.attribute == "charisma"][:3] or [
            "diplomacy"
        ]
    else:
        skills = [key for key in ATTACK_SKILLS if key == "melee" or key in sheet.skills]
    attacks = [
        (f"{title(skill)} vs {target.name} · {ticks['medium']}", f"{skill}:{target.id}")
        for target in targets[: 2 * MENU_LENGTH // len(skills)]
        for skill in skills
    ]
    lengths = [(f"{title(length)} action · {cost}", length) for length, cost in ticks.items()]
    return [
        *menus("Attack", attacks, "act", revision),
        *menus("Something else", lengths, "ticks", revision),
    ]


def standing(tx: Transaction, track: Track, revision: str, exact: bool) -> Standing:
    order = journey_rolls.track_order(tx, track)
    lines = _order_lines(tx, track, order, exact)
    if not order:
        return Standing("Encounter", "", None, lines, [])
    actor, tick = characters.by_id(tx, order[0]), number(track.fighters[order[0]].tick)
    return Standing(f"Tick {tick}", actor.name, actor, lines, _turn_rows(tx, track, order, revision))
