"""Journey encounters, played from the tracker."""

from tests.readers import NOT_YOURS, effect, fighter, gauges, refused, roll, says, turn


async def test_a_whole_fight(table):
    """Each figure was worked out from the rules before the test first ran."""
    bo, narrator = table.bo, table.narrator
    await bo.journey("Mira", "str d6, dex d8, speed d6, melee d6, dodge d4, stamina d6, weapon d6, armor 1")
    table.load(7)
    await narrator.run("encounter start")
    table.load(2)
    await narrator.run("encounter add", who="Bandit, melee d4, parry d4, stamina d8, weapon d4")
    card = table.tracker()
    assert turn(card).who == "Mira"
    assert fighter(card, "Mira").has(place=13, hp=(10, 10))
    assert fighter(card, "Bandit").has(place=18, condition="unhurt")

    # 3 + 2 ties Parry's 3 + 2 and fails. A luck die of 1 makes it 6. Damage 4 + 3 of 12 HP is a Wound.
    table.load(3, 2, 3, 2, 1, 4, 3)
    card = await bo.pick(card, "Melee vs Bandit · 8 ticks")
    assert roll(card).has(action="Melee", total=5, outcome="Failure")
    card = await bo.tap(await bo.tap(card, "Boost 1"), "End turn")
    assert effect(card, "Bandit") == (7, "HP", "Wound")
    assert fighter(card, "Mira").place == 21

    # At Speed 2 a Medium action is 8 x 16 / 10, or 13 ticks. 4 + 3 beats Dodge's 2; 2 + 2 − armor 1 is 3.
    table.load(4, 3, 1, 1, 2, 2)
    card = await narrator.tap(await narrator.pick(card, "Melee vs Mira · 13 ticks"), "End turn")
    assert turn(card).who == "Mira"
    assert fighter(card, "Mira").has(place=21, hp=(7, 10))
    assert fighter(card, "Bandit").has(place=31, condition="badly hurt")

    # A Quick action, and then a Breakthrough that ends it and earns a human 3 XP.
    card = await bo.tap(await bo.pick(card, "Quick action · 3 ticks"), "End turn")
    assert turn(card).tick == 24
    table.load(6, 6, 1, 1, 3, 3)
    card = await bo.tap(await bo.pick(card, "Melee vs Bandit"), "End turn")
    assert effect(card, "Melee") == (3, "XP")
    assert fighter(card, "Bandit").has(place="out", condition="down")
    await narrator.run("encounter end")
    assert "Bandit" not in await narrator.run("character list")


async def test_a_social_encounter_is_fought_against_ego(table, bo):
    narrator = table.narrator
    await narrator.journey("Duke", "ego d4", npc=True)
    table.load(8)
    await narrator.run("encounter start", social=True)
    table.load(1)
    await narrator.run("encounter add", who="Duke")
    table.load(4, 1)
    card = await bo.tap(await bo.pick(table.tracker(), "Diplomacy vs Duke"), "End turn")
    assert effect(card, "Duke") == (3, "Ego")
    await narrator.run("encounter set", change="Duke tick 2, ego 0")
    assert fighter(table.tracker(), "Duke").place == "out"


async def test_a_tie_on_the_track_goes_to_the_higher_speed_and_passing_is_instant(table, bo):
    await table.ann.journey("Slow", "dex d4")
    await table.narrator.run("encounter start")
    for name in ("Slow", "Mira"):
        await table.narrator.run("encounter set", change=f"{name} tick 10")
    assert turn(table.tracker()).who == "Mira"
    assert fighter(await bo.tap(table.tracker(), "End turn"), "Mira").place == 12


async def test_eight_players_and_thirty_adversaries_fit(table):
    for number in range(8):
        await table.member(f"player{number}").journey(
            f"Player {number}".ljust(32, "x"), "ranged d4, firearms d4"
        )
    await table.narrator.journey("Bandit", "melee d6", npc=True)
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="30 bandits")
    for _ in range(12):
        card = await table.narrator.tap(table.tracker(), "End turn")
        assert (card.text.count("unhurt"), card.text.count("HP 4/4")) == (30, 8)


async def test_a_defender_spends_luck_while_the_attack_is_open(table, bo):
    narrator = table.narrator
    await narrator.journey("Ogre", "str d12", npc=True)
    card = await narrator.act("attack Mira parry", 9, 1, 2, character="Ogre")
    assert roll(card).outcome == "Success"
    await refused(table, table.ann.tap(card, "Mira: defend"), NOT_YOURS)
    card = await bo.tap(card, "Mira: defend")
    assert roll(card).has(action="Melee", total=9, outcome="Failure")
    assert says(card, "+ luck d6 (2) = 9", "defender", "tie")
    assert gauges(await bo.sheet()).luck == (1, 2)


async def test_copies_start_unhurt_and_signed_overrides_are_changes(table, bo):
    narrator = table.narrator
    await narrator.journey("Ogre", "stamina d8", npc=True)
    await narrator.run("adjust", change="Ogre hp -99")
    await narrator.run("encounter start")
    await narrator.run("encounter add", who="2 ogres")
    await narrator.run("encounter set", change="Ogre 2 tick 30")
    view = await narrator.run("encounter set", change="Ogre 2 tick +3, hp -1")
    assert fighter(view, "Ogre 2").has(place=33, hp=(11, 12))


async def test_acting_out_of_turn_or_unarmed_is_pointed_out(table, bo):
    await table.narrator.run("encounter start")
    await table.narrator.run("encounter add", who="Bandit, melee d4")
    await table.narrator.run("encounter set", change="Bandit tick 0")
    card = await bo.act("shoot bandit")
    assert "out of turn" in card
    assert "no weapon" in card
