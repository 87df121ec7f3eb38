"""Energy, Health and consciousness: spending, harm and recovery."""

from bot.rules.drifter.book import BOOK, DrifterHouse, Mix
from bot.rules.drifter.cost import components_needed
from bot.rules.drifter.events import Gained, HitEnded
from bot.rules.drifter.fight import Hit
from bot.rules.drifter.roll import DrifterRoll, Outcome
from bot.rules.drifter.sheet import DASHES, RESPITE_ENERGY, Deflector, DrifterSheet
from bot.rules.values import MOST_COUNT
from bot.rules.words import phrase


def pay(sheet: DrifterSheet, roll: DrifterRoll) -> DrifterSheet:
    """Take the energy, dash and components that an action uses."""
    changes: dict[str, int] = {}
    if roll.price and (roll.price.pay or sheet.hastened):
        energy = sheet.energy - roll.price.pay
        changes.update(energy=energy, hastened=0, owes_save=energy < 0 and roll.price.pay > 0)
    if move := roll.request.move:
        changes["dashes"] = sheet.dashes - BOOK.moves[move].dash
        changes["components"] = sheet.components - components_needed(sheet, move)
    return sheet.but(**changes) if changes else sheet


def after_save(sheet: DrifterSheet, roll: DrifterRoll) -> DrifterSheet:
    """The save to stay conscious takes effect at once."""
    if not roll.stay_conscious:
        return sheet
    return sheet.but(owes_save=False, unconscious=roll.outcome is Outcome.JUDGMENT or not sheet.health)


def after_change(sheet: DrifterSheet, before: DrifterRoll, roll: DrifterRoll) -> DrifterSheet:
    """It takes effect again only if it has turned from failure to success, or back."""
    return sheet if bool(before.outcome) == bool(roll.outcome) else after_save(sheet, roll)


def with_energy(sheet: DrifterSheet, energy: int) -> DrifterSheet:
    return sheet.but(energy=energy, owes_save=sheet.owes_save and energy < 0)


def with_health(sheet: DrifterSheet, health: int) -> DrifterSheet:
    """0 Health is unconscious, and regaining any wakes."""
    return sheet.but(health=health, unconscious=not health or (sheet.unconscious and health <= sheet.health))


def gain_energy(sheet: DrifterSheet, amount: int) -> DrifterSheet:
    """A gain stops at the maximum and a loss at 0; neither undoes an excess that is already there."""
    highest, lowest = max(sheet.max_energy, sheet.energy), min(0, sheet.energy)
    return with_energy(sheet, max(min(sheet.energy + amount, highest), lowest))


def gain_health(sheet: DrifterSheet, amount: int) -> DrifterSheet:
    if not amount:
        return sheet
    return with_health(sheet, max(min(sheet.health + amount, sheet.max_health), 0))


def woken(sheet: DrifterSheet) -> DrifterSheet:
    return sheet.but(unconscious=False, owes_save=False)


def refunded(sheet: DrifterSheet, roll: DrifterRoll, refund: int) -> DrifterSheet:
    """As if a cost that much lower had been paid, or that much higher."""
    energy = min(sheet.energy + refund, max(sheet.max_energy + roll.excess, sheet.energy))
    if refund < 0:
        return sheet.but(energy=energy, owes_save=energy < 0)
    never_ran_out = sheet.energy < 0 <= energy and sheet.health
    return with_energy(woken(sheet) if never_ran_out else sheet, energy)


def take_hit(sheet: DrifterSheet, name: str, hit: Hit, mix: Mix) -> tuple[DrifterSheet, HitEnded]:
    """Take a Hit, armor and a Deflector lessen Health damage, in that order."""
    blocked = min(hit.blocked, mix.health)
    armor = min(BOOK.armor[sheet.armor].stops, mix.health - blocked)
    damage, deflected, backlash = mix.health - blocked - armor, 0, 0
    if damage and (deflector := sheet.deflector):
        deflected, backlash = min(deflector.absorbs, damage), deflector.backlash
        sheet = sheet.but(deflector=None)
    ended = HitEnded(
        name=name, hit=hit, mix=mix, blocked=blocked, armor=armor, deflected=deflected, backlash=backlash
    )
    return gain_energy(gain_health(sheet, deflected - damage - backlash), -mix.energy), ended


def reap(sheet: DrifterSheet, roll: DrifterRoll) -> tuple[DrifterSheet, Gained | None]:
    """What a closing roll leaves on the roller's own sheet."""
    if roll.request.move:
        result = roll.result
        if result.enhances:
            return sheet.but(enhanced=result.enhances), Gained(what="enhanced", amounts=result.enhances)
        if result.absorbs:
            deflector = Deflector(absorbs=result.absorbs, backlash=result.backlash)
            return sheet.but(deflector=deflector), Gained(
                what="deflector", amounts=(result.absorbs, result.backlash)
            )
        if result.hastens:
            return sheet.but(hastened=result.hastens), Gained(what="hastened", amounts=(result.hastens,))
        if result.mirrors:
            return sheet.but(mirrors=result.mirrors), Gained(what="mirrors", amounts=(result.mirrors,))
    elif sheet.knack == "cooking" and roll.request.skill == "forage" and roll.price and roll.outcome:
        found = min(sheet.nerve, MOST_COUNT - sheet.ingredients)
        return sheet.but(ingredients=sheet.ingredients + found), Gained(what="ingredients", amounts=(found,))
    return sheet, None


def new_scene(sheet: DrifterSheet, house: DrifterHouse) -> DrifterSheet:
    sheet = with_energy(sheet, min(sheet.energy + house["scene_energy"], sheet.max_energy))
    return sheet.but(dashes=DASHES, rerolls_used=0, healing_used=0, hastened=0, mirrors=0)


def rest(sheet: DrifterSheet, _: DrifterHouse, *, respite: bool) -> DrifterSheet:
    """A rest restores all Health, so Safe Respite shows only as energy over the maximum."""
    energy = sheet.max_energy + RESPITE_ENERGY * respite
    return sheet.but(
        energy=max(energy, sheet.energy), health=sheet.max_health, unconscious=False, owes_save=False
    )


def damaged(sheet: DrifterSheet, amount: int, _: DrifterHouse) -> tuple[DrifterSheet, int]:
    """The sheet after that much Health damage, and how much of it was stopped."""
    sheet, ended = take_hit(sheet, "", Hit(character="", source="", level=1), Mix(health=amount, energy=0))
    return sheet, ended.armor + ended.deflected


def wearing(sheet: DrifterSheet, name: str) -> tuple[DrifterSheet, str] | None:
    """The sheet in that armor, and the name of what comes off. None if it is no armor."""
    weight, _, noun = phrase(name).partition(" ")
    if noun not in ("armor", "armour") or not (weight in BOOK.armor and BOOK.armor[weight].stops):
        return None
    return sheet.but(armor=weight), f"{sheet.armor} armor" if BOOK.armor[sheet.armor].stops else ""
