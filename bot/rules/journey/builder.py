"""The questions that make a Journey character: a race, then three pools to assign and spend."""

from bot.rules.journey.advance import modifier_price
from bot.rules.journey.book import BOOK, JourneyHouse
from bot.rules.journey.ladder import pool_at
from bot.rules.journey.sheet import JourneySheet, new_sheet
from bot.rules.steps import Builder, Step
from bot.rules.values import title
from bot.rules.wording import counted, listed, signed


def build(house: JourneyHouse) -> Builder[JourneySheet]:
    races = [f"{title(race)}: {starting_dice(ranks, house)}" for race, ranks in house.races.items()]
    sheet = new_sheet((yield Step("Pick a race.", {race: title(race) for race in house.races}, races)), house)
    pools: dict[str, int] = {}
    for points in BOOK.pools[:-1]:
        left = [aspect for aspect in BOOK.aspects if aspect not in pools]
        lines = [f"{title(aspect)}: {listed(map(house.label, _within(aspect)), 'and')}" for aspect in left]
        question = f"Which aspect gets the pool of {points}?"
        pools[(yield Step(question, {aspect: title(aspect) for aspect in left}, lines))] = points
    for aspect in sorted(BOOK.aspects, key=lambda aspect: -pools.setdefault(aspect, BOOK.pools[-1])):
        sheet = yield from _spend(sheet, aspect, pools[aspect], house)
    return sheet


def starting_dice(ranks: dict[str, int], house: JourneyHouse) -> str:
    changed = [f"{house.label(key)} {pool_at(rank)}" for key, rank in ranks.items()]
    usual = pool_at(house["starting_rank"])
    return ", ".join([*changed, f"{'the rest' if changed else 'all'} {usual}"])


def _within(aspect: str) -> list[str]:
    return [key for key, attribute in BOOK.attributes.items() if attribute.aspect == aspect]


def _spend(sheet: JourneySheet, aspect: str, left: int, house: JourneyHouse) -> Builder[JourneySheet]:
    while True:
        steps: dict[str, tuple[str, int, dict[str, int]]] = {}
        for key in _within(aspect):
            rank, modifier = sheet.feature(key).rank + 1, sheet.feature(key).modifier + 1
            steps[f"{key} die"] = (
                str(pool_at(rank)),
                rank * house["die_step_price"],
                {"rank": rank},
            )
            if modifier <= sheet.potential:
                price = modifier_price(key, modifier - 1, house)
                steps[f"{key} modifier"] = (signed(modifier), price, {"modifier": modifier})
        options = {
            answer: f"{house.short(answer.rpartition(' ')[0])} {to} · {price} pts"
            for answer, (to, price, _) in steps.items()
            if price <= left
        }
        lines = [f"{house.label(key)} {sheet.pool(key)}" for key in _within(aspect)]
        hint = f"The prices are house rules. Potential {sheet.potential} caps each modifier."
        done = f"Move on and lose {counted(left, 'point')}" if left and not options else "Move on"
        question = f"{title(aspect)}: {counted(left, 'point')} left."
        answer = yield Step(question, options | {"done": done}, [*lines, hint], 2)
        if answer != "done":
            _, price, change = steps[answer]
            sheet = sheet.with_feature(answer.rpartition(" ")[0], **change)
            left -= price
        elif not options or (yield from _gives_up(left, lines)):
            return sheet


def _gives_up(left: int, lines: list[str]) -> Builder[bool]:
    question = f"Lose the {counted(left, 'point')} that you have not spent?"
    return (yield Step(question, {"spend": "Keep spending", "lose": "Lose them"}, lines)) == "lose"
