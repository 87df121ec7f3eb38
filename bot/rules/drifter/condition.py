"""Energy, Health and consciousness: spending, harm and recovery."""

from bot.rules.drifter.book import BOOK, DrifterHouse, Mix
from bot.rules.drifter.cost import components_needed
from bot.rules.drifter.roll import DrifterRoll, Outcome
from bot.rules.drifter.sheet import DASHES, Deflector, DrifterSheet
from bot.rules.wording import counted, signed

RESPITE_ENERGY = 3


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
    """The save to stay conscious takes effect at once, and again whenever its outcome changes."""
    if not roll.stay_conscious:
        return sheet
    return sheet.but(owes_save=False, unconscious=roll.outcome is Outcome.JUDGMENT or not sheet.health)


def with_energy(sheet: DrifterSheet, energy: int) -> DrifterSheet:
    return sheet.but(energy=energy, owes_save=sheet.owes_save and energy < 0)


def with_health(sheet: DrifterSheet, health: int) -> DrifterSheet:
    """0 Health is unconscious, and any healing wakes."""
    return sheet.but(health=health, unconscious=not health or (sheet.unconscious and health <= sheet.health))


def gain_energy(sheet: DrifterSheet, amount: int) -> DrifterSheet:
    """A gain stops at the maximum and a loss at 0; neither undoes an excess that is already there."""
    highest, lowest = max(sheet.max_energy, sheet.energy), min(0, sheet.energy)
    return with_energy(sheet, max(min(sheet.energy + amount, highest), lowest))


def gain_health(sheet: DrifterSheet, amount: int) -> DrifterSheet:
    if not amount:
        return sheet
    healed = with_health(sheet, max(min(sheet.health + amount, sheet.max_health), 0))
    return healed.but(unconscious=False) if amount > 0 else healed


def take_hit(sheet: DrifterSheet, mix: Mix, blocked: int) -> tuple[DrifterSheet, list[str]]:
    """The sheet after a hit, and what lessened it."""
    damage = mix.health
    lessened = []
    for name, stops in (("Take a Hit", blocked), ("armor", BOOK.armor[sheet.armor].stops)):
        if stopped := min(stops, damage):
            damage -= stopped
            lessened.append(f"{name} stops {stopped}")
    if damage and (deflector := sheet.deflector):
        absorbed = min(deflector.absorbs, damage)
        damage += deflector.backlash - absorbed
        backlash = f" and deals {deflector.backlash}" if deflector.backlash else ""
        lessened.append(f"the Deflector absorbs {absorbed}{backlash}")
        sheet = sheet.but(deflector=None)
    return gain_energy(gain_health(sheet, -damage), -mix.energy), lessened


def reap(sheet: DrifterSheet, roll: DrifterRoll) -> tuple[DrifterSheet, list[str]]:
    """What a closing roll leaves on the roller's own sheet."""
    if roll.request.move:
        result = roll.result
        if result.enhances:
            bonuses = ", ".join(map(signed, result.enhances))
            return sheet.but(enhanced=result.enhances), [f"Damage on the next attacks: {bonuses}."]
        if result.absorbs:
            deflector = Deflector(absorbs=result.absorbs, backlash=result.backlash)
            backlash = f", then deal {result.backlash} to its user" if result.backlash else ""
            return sheet.but(deflector=deflector), [f"The Deflector will absorb {result.absorbs}{backlash}."]
        if result.hastens:
            return sheet.but(hastened=result.hastens), [f"The next action costs {result.hastens} less."]
        if result.mirrors:
            return sheet.but(mirrors=result.mirrors), [f"The next {result.mirrors} consequences are ignored."]
    elif sheet.knack == "cooking" and roll.request.skill == "forage" and roll.price and roll.outcome:
        found = counted(sheet.nerve, "ingredient")
        return sheet.but(ingredients=sheet.ingredients + sheet.nerve), [
            f"Cooking: {found} on top of the find."
        ]
    return sheet, []


def new_scene(sheet: DrifterSheet, house: DrifterHouse) -> DrifterSheet:
    sheet = with_energy(sheet, min(sheet.energy + house["scene_energy"], sheet.max_energy))
    return sheet.but(dashes=DASHES, rerolls_used=0, healing_used=0, hastened=0, mirrors=0)


def rest(sheet: DrifterSheet, respite: bool) -> DrifterSheet:
    """A rest restores all Health, so Safe Respite shows only as energy over the maximum."""
    energy = sheet.max_energy + RESPITE_ENERGY * respite
    return sheet.but(
        energy=max(energy, sheet.energy), health=sheet.max_health, unconscious=False, owes_save=False
    )
