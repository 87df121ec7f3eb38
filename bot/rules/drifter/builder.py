"""The questions that make a Drifter character."""

from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.sheet import SPECIALIZATIONS, DrifterSheet, new_sheet, usable_skills
from bot.rules.steps import Builder, Step
from bot.rules.values import title
from bot.rules.wording import counted, number

DISCIPLINE_POINTS = 6


def build(house: DrifterHouse) -> Builder[DrifterSheet]:
    classes = [
        f"{title(key)}: Health {each.health}, Energy {each.energy}, Grit {each.grit}, Nerve {each.nerve}"
        + (", and one more point in either" if each.spare else "")
        for key, each in BOOK.classes.items()
    ]
    sheet = new_sheet(
        (yield Step("Pick a class.", {key: title(key) for key in BOOK.classes}, classes, 2)), house
    )
    numbers = BOOK.classes[sheet.calling]
    if numbers.spare:
        uses = ["Grit boosts Vigor and Swiftness rolls. Nerve boosts Insight and Presence rolls."]
        if (
            yield Step("Where does the spare point go?", {"grit": "Grit", "nerve": "Nerve"}, uses)
        ) == "nerve":
            sheet = sheet.but(grit=numbers.grit, nerve=numbers.nerve + numbers.spare)
    species = yield Step(
        "Pick a species.",
        {name: name for name in BOOK.species} | {"own": "My own"},
        ["A species has no numbers. Name your own later with /character set species."],
    )
    knack = yield Step(
        "Pick a knack.",
        {key: title(key) for key in BOOK.knacks},
        [f"{title(key)}: {means}" for key, means in BOOK.knacks.items()],
    )
    sheet = sheet.but(species="" if species == "own" else species, knack=knack)
    sheet = sheet.but(abilities=(yield from _abilities(house)))
    sheet = sheet.but(disciplines=(yield from _disciplines(sheet, house)))
    return sheet.but(specializations=(yield from _specializations(sheet, house)))


def _abilities(house: DrifterHouse) -> Builder[dict[str, int]]:
    *chosen, last = house.builder_scores
    scores: dict[str, int] = {}
    for score in chosen:
        left = {key: title(key) for key in BOOK.abilities if key not in scores}
        lines = [
            "A score comes off the energy that an action costs.",
            f"The scores are {', '.join(map(number, house.builder_scores))} (house rule).",
            *(f"{title(key)} {number(value)}" for key, value in scores.items()),
        ]
        scores[(yield Step(f"Which ability gets {number(score)}?", left, lines, 2))] = score
    return {key: scores.get(key, last) for key in BOOK.abilities}


def _disciplines(sheet: DrifterSheet, house: DrifterHouse) -> Builder[dict[str, int]]:
    ratings = dict(sheet.disciplines)
    left = DISCIPLINE_POINTS
    while left:
        options = {
            f"{name} {points}": f"{title(name)} −{points}"
            for name, rating in ratings.items()
            for points in (1, 2, 3)
            if points <= left and rating - points >= house["lowest_rating"]
        }
        lines = [
            "Roll the rating or more for Fortune, so lower is better.",
            *(f"{title(name)} {rating}" for name, rating in ratings.items()),
        ]
        question = f"Lower your Disciplines: {counted(left, 'point')} left."
        name, points = (yield Step(question, options, lines)).split()
        ratings[name] -= int(points)
        left -= int(points)
    return ratings


def _specializations(sheet: DrifterSheet, house: DrifterHouse) -> Builder[list[str]]:
    skills = usable_skills(sheet, house)
    chosen: list[str] = []
    while len(chosen) < SPECIALIZATIONS:
        lines = [
            "These skills share 2 energy off each round, and a free reroll each scene.",
            *map(title, chosen),
        ]
        options = {key: title(key) for key in skills if key not in chosen}
        question = f"Pick specialization {len(chosen) + 1} of {SPECIALIZATIONS}."
        chosen.append((yield Step(question, options, lines)))
    return chosen
