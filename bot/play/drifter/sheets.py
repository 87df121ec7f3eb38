"""A Drifter sheet at the table: how it reads, what it buys, and a table's own skills."""

import re

from bot.play.campaign.house_rules import HINT, check_new
from bot.play.characters import advancement, journal
from bot.play.characters.sheets import changes_between
from bot.play.transaction import Transaction
from bot.rules.drifter import advance
from bot.rules.drifter.book import BOOK, DrifterHouse, Skill
from bot.rules.drifter.cost import Round, components_needed
from bot.rules.drifter.events import ClassKept, HitEnded
from bot.rules.drifter.request import WORDS, DrifterRequest
from bot.rules.drifter.roll import Outcome, prepare
from bot.rules.drifter.sheet import DrifterSheet, usable_skills
from bot.rules.refusal import Refusal
from bot.rules.things import held
from bot.rules.values import MOST_COUNT, title
from bot.rules.wording import counted, hurt_in_words, listed, percent, term
from bot.rules.words import Lexicon, Once, Reader, lexicon, phrase
from bot.store.events import Change
from bot.store.records import Character
from bot.views.characters import Gauge, Rollable, Status

SPENT = "Energy"
_WRITTEN = re.compile(rf"\s*({'|'.join(advance.WRITTEN)})\b[\s:,]*(.*)", re.IGNORECASE | re.DOTALL)
_PLAIN = ["energy", "max_energy", "health", "max_health", "grit", "nerve", "species", "weapon", "shield"]
_PLAIN += ["components", "ingredients", "advancements", "dashes"]


def sheet_of(character: Character) -> DrifterSheet:
    if not isinstance(character.sheet, DrifterSheet):
        raise Refusal(f"{character.name} is not a Drifter character. Change with /character switch.")
    return character.sheet


def _states(sheet: DrifterSheet) -> list[str]:
    return (
        ["unconscious"] if sheet.unconscious else ["must save to stay conscious"] if sheet.owes_save else []
    )


def status(sheet: DrifterSheet, _: DrifterHouse) -> Status:
    gauges = Gauge(SPENT, sheet.energy, sheet.max_energy), Gauge("Health", sheet.health, sheet.max_health)
    return Status(gauges, _states(sheet))


def outline(sheet: DrifterSheet, _: DrifterHouse) -> list[str]:
    return [hurt_in_words(sheet.health, sheet.max_health), *_states(sheet)]


def _values(sheet: DrifterSheet) -> dict[str, int | str]:
    values = {name.replace("_", " ").capitalize(): getattr(sheet, name) for name in _PLAIN}
    values |= {title(name): value for name, value in (sheet.abilities | sheet.disciplines).items()}
    return values | {
        "Class": title(sheet.calling),
        "Knack": title(sheet.knack or ""),
        "Armor": sheet.armor,
        "Money": advance.money(sheet.pieces),
        "Specializations": "/".join(map(title, sheet.specializations)),
        "Traits": "/".join(sheet.traits),
        "Written works": "/".join(sheet.works),
        "State": " and ".join(_states(sheet)) or "well",
    }


def differences(before: DrifterSheet, after: DrifterSheet, _: DrifterHouse) -> list[Change]:
    return changes_between(_values(before), _values(after))


def rollable(sheet: DrifterSheet, house: DrifterHouse) -> list[Rollable]:
    """Skills by Discipline. The narrator names the cost, so each says what comes off it."""
    found, skills, usable = [], house.skills, usable_skills(sheet, house)
    for discipline in BOOK.disciplines:
        for key in (key for key in usable if skills[key].discipline == discipline):
            request = DrifterRequest(skill=key, ability=skills[key].ability, save=True)
            fortune = percent(prepare(sheet, request, Round(), house).chances()[Outcome.FORTUNE])
            score = sheet.abilities[request.ability]
            terms = f"{f'cost {term(-score)}' if score else 'full cost'} · Fortune {fortune}"
            found.append(Rollable(title(discipline), key, f"{title(key)} · {title(discipline)} · {terms}"))
    for key, move in BOOK.moves.items():
        if move.components or (move.feature and move.only == sheet.calling):
            price = (
                counted(components_needed(sheet, key), "component")
                if move.components
                else "1 Intervention Point"
            )
            found.append(Rollable("actions", key, f"{title(key)} · {price}"))
    return found


def buy(tx: Transaction, character: Character, text: str, note: str) -> Character:
    text, name = written.groups() if (written := _WRITTEN.fullmatch(text)) else (text, "")
    sheet, bought = advance.buy(sheet_of(character), text, tx.settings.drifter)
    if bought.written and not name:
        raise Refusal(f"Name it, as in “{bought.what} Second Wind”.")
    if held(character.journal.talents, name):
        raise Refusal(f"{character.name} already has that talent. Pick another name.")
    character = advancement.advance(tx, character, sheet, bought, sheet.pieces)
    return journal.set_talent(tx, character, name, note, path=bought.what == "path") if name else character


def unworn(sheet: DrifterSheet) -> tuple[DrifterSheet, str]:
    return (sheet.but(armor="none"), f"{sheet.armor} armor") if BOOK.armor[sheet.armor].stops else (sheet, "")


def for_the_table(character: Character, ended: HitEnded) -> HitEnded:
    """What lessens a hit on a narrator-run character is part of their sheet."""
    return ended if character.owner else ended.but(armor=0, deflected=0, backlash=0)


def after_edit(tx: Transaction, before: Character, after: DrifterSheet) -> None:
    journal.change_armor(tx, before, after)
    if after.calling != sheet_of(before).calling:
        tx.record(ClassKept(calling=after.calling, seen="whole" if before.owner else "not at all"), before)


def welcome(tx: Transaction, member: int) -> None:
    """Each player brings one Intervention Point, unless someone who has gone left theirs behind."""
    party = tx.party
    if member not in party.players:
        points, left_behind = (
            min(party.points + (not party.left_behind), MOST_COUNT),
            max(party.left_behind - 1, 0),
        )
        tx.put(party.but(points=points, left_behind=left_behind, players=(*party.players, member)))


def with_extra(house: DrifterHouse, what: str, name: str, text: str) -> DrifterHouse | None:
    """A Discipline makes it a Drifter skill."""
    disciplines = lexicon("discipline", BOOK.disciplines)
    if what != "skill" or disciplines.keys().isdisjoint(phrase(text).split()):
        return None
    reader, said = Reader(text, disciplines, lexicon("ability", BOOK.abilities), hint=HINT), Once()
    while reader.peek():
        word = reader.word()
        said.put(word.kind, word.key)
    if "ability" not in said:
        raise Refusal(f"A Drifter skill needs an ability too: {listed(BOOK.abilities)}.")
    check_new(name, WORDS)
    return house.but(extra_skills=house.extra_skills | {name: Skill(**said)})


def owes_save(sheet: DrifterSheet) -> bool:
    return sheet.owes_save and not sheet.unconscious


def scopes(_: DrifterSheet | None, house: DrifterHouse) -> Lexicon:
    return lexicon("scope", [*house.skills, *BOOK.abilities, *BOOK.disciplines])
