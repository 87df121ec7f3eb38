"""What a Drifter sheet starts with, may hold and can buy."""

import pytest

from bot.rules.drifter import advance, stats
from bot.rules.drifter.book import DrifterHouse, Skill
from bot.rules.drifter.builder import build
from bot.rules.drifter.sheet import DrifterSheet, fitted, with_defaults
from bot.rules.refusal import Refusal
from bot.rules.steps import replay
from tests.test_drifter_numbers import HOUSE, sheet


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("warrior", (12, 10, 2, 1)),
        ("delver", (10, 12, 2, 1)),
        ("delver, nerve 2", (10, 12, 1, 2)),
        ("delver, nerve 1", (10, 12, 2, 1)),
        ("delver, grit 1", (10, 12, 1, 2)),
        ("delver, grit 2", (10, 12, 2, 1)),
        ("versifier", (9, 12, 1, 2)),
        ("wielder", (8, 12, 1, 2)),
    ],
)
def test_each_class_starts_with_its_numbers(text, numbers):
    held = sheet(text)
    assert (held.health, held.energy, held.grit, held.nerve) == numbers


def test_the_builder_hands_out_the_spare_point_four_scores_six_points_and_three_skills():
    answers = ["delver", "nerve", "Blue", "cooking", "insight", "vigor", "presence"]
    answers += ["combat 3", "social 2", "combat 1", "lift", "aim", "cook"]
    built, _ = replay(build(HOUSE), answers)
    assert built == sheet(
        "delver, grit 1, nerve 2, cooking, insight 3, vigor 2, presence 1, swiftness 0, combat 14, "
        "social 16, specialize lift aim cook, species Blue"
    )
    assert {answer.split()[1] for answer in replay(build(HOUSE), answers[:9])[0].options} == {"1"}


def test_the_builder_tells_of_the_delvers_spare_point_and_counts_the_specializations():
    assert [line.split(":")[0] for line in next(build(HOUSE)).lines if "one more point" in line] == ["Delver"]
    answers = ["warrior", "Blue", "cooking", "insight", "vigor", "presence", "combat 3", "social 3", "lift"]
    assert replay(build(HOUSE), answers)[0].question == "Pick specialization 2 of 3."


def test_the_four_classes_and_the_four_abilities_are_offered_two_to_a_row():
    steps = [replay(build(HOUSE), answers)[0] for answers in ([], ["warrior", "Blue", "cooking"])]
    assert [(len(step.options), step.width) for step in steps] == [(4, 2), (4, 2)]


def test_a_character_has_three_specializations():
    with pytest.raises(Refusal, match="That makes 4"):
        sheet("warrior, specialize lift aim cook swim")


def test_four_pieces_make_a_bit_and_four_bits_a_core():
    held = sheet("warrior, cores 2, bits 3, pieces 1")
    assert held.pieces == 32 + 12 + 1
    assert [stats.adjust(held, coin, -1, HOUSE).pieces for coin in ("pieces", "bits", "cores")] == [
        44,
        41,
        29,
    ]
    assert [stats.edit(held, text, HOUSE).pieces for text in ("bits 2", "cores 1", "pieces 3")] == [9, 17, 47]
    assert [advance.money(pieces) for pieces in (3, 8, 9)] == ["3 pieces", "2 bits", "2 bits and 1 piece"]


def test_a_counter_goes_down_to_zero_and_no_further():
    held = sheet("warrior, components 2")
    assert stats.adjust(held, "components", -2, HOUSE).components == 0
    with pytest.raises(Refusal, match="below 0"):
        stats.adjust(held, "components", -3, HOUSE)


def test_a_restorative_gives_a_brewer_grit_more():
    drinkers = [sheet(f"warrior, energy 1, {knack}") for knack in ("brewing", "cooking")]
    assert [stats.adjust(each, "restorative", 3, HOUSE).energy for each in drinkers] == [6, 4]


@pytest.mark.parametrize(
    ("what", "gain"),
    [
        ("health", "health 13/13"),
        ("energy", "energy 11/11"),
        ("vigor", "vigor 1"),
        ("grit", "grit 3"),
        ("nerve", "nerve 2"),
        ("combat", "combat 17"),
        ("talent", ""),
    ],
)
def test_four_bits_buy_one_step(what, gain):
    bought, _ = advance.buy(sheet("warrior, bits 4"), what, HOUSE)
    assert bought == sheet(f"warrior, advancements 1, {gain}")
    with pytest.raises(Refusal, match="costs 4 bits: 1 piece missing"):
        advance.buy(sheet(pieces=15), what, HOUSE)


def on_offer(held):
    return {offer.what: offer.step for offer in advance.offers(held, HOUSE) if not offer.obstacle}


def test_the_fifth_and_tenth_advancements_are_paths_and_nothing_else():
    offered = {nth: on_offer(sheet(pieces=20, advancements=nth - 1)) for nth in range(1, 13)}
    assert {nth: list(each) for nth, each in offered.items() if "path" in each} == {5: ["path"], 10: ["path"]}


def test_the_player_names_only_a_talent_or_a_path():
    assert [offer.what for offer in advance.offers(sheet(), HOUSE) if offer.written] == ["talent", "path"]


def test_advancement_stops_at_a_score_of_ten_and_a_rating_of_ten():
    offered = on_offer(sheet("warrior, bits 4, vigor 10, insight 9, combat 10, social 11"))
    steps = [offered.get(what) for what in ("vigor", "insight", "combat", "social")]
    assert steps == [None, "9 → 10", None, "11 → 10"]


def from_file(**given):
    return DrifterSheet.from_fields(with_defaults({"class": "wielder"} | given, HOUSE))


def test_what_a_file_leaves_out_is_as_a_new_character_has_it():
    held = from_file(max_energy=15, abilities={"vigor": 2}, disciplines={"combat": 14})
    assert held == sheet("wielder, energy 15/15, vigor 2, combat 14")


@pytest.mark.parametrize(
    ("allowed", "beyond"),
    [
        ({"abilities": {"vigor": 10}}, {"abilities": {"vigor": 11}}),
        ({"abilities": {"vigor": -5}}, {"abilities": {"vigor": -6}}),
        ({"disciplines": {"combat": 10}}, {"disciplines": {"combat": 9}}),
        ({"disciplines": {"combat": 30}}, {"disciplines": {"combat": 30, "luck": 12}}),
        ({"health": 8}, {"health": 9}),
        ({"specializations": ["lift"]}, {"specializations": ["lift", "lift"]}),
        ({"knack": "academics", "works": ["A", "B"]}, {"knack": "academics", "works": ["A", "B", "C"]}),
        ({}, {"works": ["A"]}),
    ],
)
def test_a_sheet_one_past_a_limit_is_brought_back_to_it(allowed, beyond):
    assert fitted(from_file(**allowed), HOUSE) == (from_file(**allowed), [])
    fit, faults = fitted(from_file(**beyond), HOUSE)
    assert (fit, len(faults)) == (from_file(**allowed), 1)


def test_a_sheet_may_hold_no_health_and_a_safe_respites_energy():
    assert not fitted(from_file(health=0, energy=15), HOUSE)[1]
    assert fitted(from_file(energy=16), HOUSE)[1]


def test_the_builder_lowers_a_rating_as_far_as_the_tables_floor():
    house = DrifterHouse(changed={"lowest_rating": 16})
    step, _ = replay(build(house), ["warrior", "Blue", "cooking", "insight", "vigor", "presence"])
    assert [answer for answer in step.options if "combat" in answer] == ["combat 1", "combat 2"]


def test_the_builders_scores_may_reach_the_tables_limits_and_not_pass_them():
    DrifterHouse(changed={"highest_score": 3, "lowest_score": 0}).check()
    for changed in ({"highest_score": 3, "best_score": 4}, {"lowest_score": 0, "worst_score": -1}):
        with pytest.raises(Refusal, match="must lie between"):
            DrifterHouse(changed=changed).check()


@pytest.mark.parametrize("text", ["manipulate 14", "specialize access"])
def test_only_a_wielder_has_manipulate(text):
    sheet(f"wielder, {text}")
    with pytest.raises(Refusal, match="Only a Wielder"):
        sheet(f"warrior, {text}")


def test_a_new_character_is_at_a_typed_maximum():
    assert sheet("warrior, max health 15") == sheet(health=15, max_health=15)


def test_a_typed_number_may_be_zero():
    held = sheet("warrior, energy 0, weapon 0, dashes 0")
    assert (held.energy, held.weapon, held.dashes) == (0, 0, 0)


def test_a_restorative_takes_no_energy_away():
    with pytest.raises(Refusal, match="gives energy"):
        stats.adjust(sheet(), "restorative", -1, HOUSE)


def test_an_ability_that_a_stored_sheet_lacks_scores_zero():
    assert sheet(abilities={"insight": 2}) == sheet("warrior, insight 2")


@pytest.mark.parametrize("group", ["abilities", "disciplines"])
def test_only_three_unknown_names_are_listed(group):
    assert len(fitted(from_file(**{group: dict.fromkeys("abcd", 12)}), HOUSE)[1]) == 3


def test_a_fault_names_the_range_that_is_allowed():
    faults = fitted(from_file(disciplines={"combat": 9}, health=9, energy=16), HOUSE)[1]
    assert faults == [
        "Combat 9 is outside 10 to 30",
        "Health 9 is outside 0 to 8",
        "Energy 16 is outside 0 to 12",
    ]


def test_a_tables_own_skill_needs_both_a_discipline_and_an_ability_of_the_game():
    uses = {"hack": ("social", "insight"), "pray": ("faith", "insight"), "bet": ("social", "luck")}
    skills = {
        key: Skill(discipline=discipline, ability=ability) for key, (discipline, ability) in uses.items()
    }
    assert DrifterHouse(extra_skills=skills).faulty_extras() == ["pray", "bet"]
