"""What the games' sheets, rolls and events hold when a field is left out, and the most that they can hold."""

from dataclasses import fields
from typing import get_args

import pytest

from bot.rules.drifter.book import BOOK, DrifterHouse
from bot.rules.drifter.cost import Price
from bot.rules.drifter.events import DrifterEvent
from bot.rules.drifter.fight import Fight, Hit
from bot.rules.drifter.request import DrifterRequest
from bot.rules.drifter.roll import DrifterRoll
from bot.rules.drifter.sheet import DrifterSheet
from bot.rules.journey.book import JourneyHouse
from bot.rules.journey.events import JourneyEvent
from bot.rules.journey.request import JourneyRequest
from bot.rules.journey.sheet import Feature, JourneySheet
from bot.rules.journey.ticks import Track
from tests.test_drifter_numbers import sheet

RECORDS = [
    *(DrifterSheet, DrifterRequest, DrifterRoll, Price, Fight, *get_args(DrifterEvent)),
    *(JourneySheet, JourneyRequest, Track, *get_args(JourneyEvent)),
]


def test_a_number_or_flag_that_a_record_leaves_out_is_nothing_with_few_exceptions():
    """Files and older records leave fields out, so a changed default changes what they say."""
    assert {
        f"{record.__name__}.{field.name}": field.default
        for record in RECORDS
        for field in fields(record)
        if isinstance(field.default, int) and field.default
    } == {
        "DrifterSheet.dashes": 2,
        "Fight.round": 1,
        "Fight.started": True,
        "Moved.tiles": 1,
        "Track.started": True,
    }


@pytest.mark.parametrize(
    ("make", "least", "most"),
    [
        (lambda n: sheet(grit=n), 0, 20),
        (lambda n: sheet(nerve=n), 0, 20),
        (lambda n: sheet(energy=n), -9999, 9999),
        (lambda n: sheet(max_energy=n), 1, 999),
        (lambda n: sheet(health=n), 0, 999),
        (lambda n: sheet(max_health=n), 1, 999),
        (lambda n: sheet(disciplines={"combat": n}), 9, 30),
        (lambda n: sheet(enhanced=[n]), -9, 9),
        (lambda n: Hit(character="ash", source="Dirk", level=n), 1, 4),
        (lambda n: Feature(rank=n), 0, 60),
    ],
)
def test_a_number_outside_its_range_is_never_stored(make, least, most):
    for within, beyond in ((least, least - 1), (most, most + 1)):
        make(within)
        with pytest.raises(ValueError, match="than or equal to"):
            make(beyond)


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda names: sheet(traits=names), 8),
        (lambda names: sheet(works=names), 20),
        (lambda names: sheet(enhanced=[1] * len(names)), 9),
        (lambda names: DrifterHouse(extra_skills=dict.fromkeys(names, BOOK.skills["lift"])), 19),
        (lambda names: JourneyHouse(extra_skills=dict.fromkeys(names, "wisdom")), 19),
        (lambda names: JourneyHouse(extra_races={name: {} for name in names}), 12),
    ],
)
def test_a_list_holds_no_more_than_its_limit(make, most):
    names = [f"name {number}" for number in range(most + 1)]
    make(names[:most])
    with pytest.raises(ValueError, match=f"at most {most} items"):
        make(names)
