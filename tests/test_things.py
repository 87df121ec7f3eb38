"""`/give`, the stash, treasure and shops. Whatever moves is conserved."""

import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tests.readers import NARRATOR_ONLY, NOT_YOURS, change, refused, says, stored_sheet, told, unchanged


@pytest.fixture
async def pair(table, ann):
    await ann.set("bits 9")
    await table.bo.drifter("Sable", "delver, bits 2")
    return ann, table.bo


def carried(table, name):
    [journal] = [
        each["journal"] for each in table.state().values() if each.get("name") == name and "journal" in each
    ]
    return {each["name"]: each["count"] for each in journal["items"]} | {
        each["name"]: each["value"] for each in journal["counters"]
    }


async def test_both_sides_of_a_gift_change_together_and_an_item_keeps_its_description(table, pair):
    ann, bo = pair
    await ann.run("character item", name="Rope", count=3, weight=1.5, description="Silk")
    await ann.run("give", what="2 ropes and 1 bit, 2 pieces", to="Sable")
    assert (stored_sheet(table, "Ash")["pieces"], stored_sheet(table, "Sable")["pieces"]) == (30, 14)
    assert (await bo.exported())["journal"]["items"] == [
        {"name": "Rope", "count": 2, "weight": 1.5, "description": "Silk"}
    ]
    await refused(table, ann.run("give", what="1 bit, 2 rope", to="Sable"), "only 1 Rope")
    await refused(table, ann.run("give", what="rope", to="Ash", **{"from": "Sable"}), NOT_YOURS)
    await refused(table, ann.run("undo"), "a narrator")
    await table.narrator.undo()
    assert (carried(table, "Ash"), carried(table, "Sable")) == ({"Rope": 3}, {})


async def test_the_stash_holds_things_for_anyone_to_take(table, pair):
    ann, bo = pair
    assert "the boat" in await ann.run("give", what="5 bits # for the boat", to="stash")
    assert says(await bo.run("party"), "Stash", "5 bits")
    offered = await bo.complete("give", "what", "", **{"from": "stash"})
    assert [each["value"] for each in offered] == ["1 piece", "1 bit", "1 core"]
    await bo.run("give", what="2 bits", to="Sable", **{"from": "stash"})
    await refused(table, bo.run("give", what="4 bits", to="Sable", **{"from": "stash"}), "stash", "only")
    await table.member("cy").journey()
    await refused(table, ann.run("give", what="1 bit", to="Mira"), "Journey")


async def test_two_taps_for_the_last_one_get_one_and_a_double_tap_takes_one(table, pair):
    ann, bo = pair
    card = await table.narrator.run("loot", what="1 lantern (burns blue, faintly), 3 stimpack")
    await ann.tap(card, "Take lantern")
    assert told(await unchanged(table, bo.tap(card, "Take lantern")), "gone")
    await ann.tap(card, "Take stimpack")
    assert told(await unchanged(table, ann.tap(card, "Take stimpack")), "already")
    await bo.tap(card, "Take stimpack")
    assert (carried(table, "Ash"), carried(table, "Sable")) == (
        {"lantern": 1, "stimpack": 1},
        {"stimpack": 1},
    )
    await bo.undo()
    assert says(card.now(), "stimpack", "2 left")


async def test_a_card_of_loot_names_its_taker_as_they_are_now(table, ann):
    card = await ann.tap(await table.narrator.run("loot", what="2 rope"), "Take")
    await ann.run("character rename", name="Bram")
    assert "Bram" in card.now()
    await ann.tap(await ann.tap(await ann.run("privacy"), "Erase"), "Erase my data")
    assert "1 left" in card.now() and "Bram" not in card.now()


async def test_money_splits_evenly_in_either_game_and_the_rest_goes_to_the_stash(table, pair):
    await table.member("cy").journey()
    card = await table.narrator.run("loot", what="3 pieces, 1,000 gold")
    await table.narrator.tap(await pair[0].tap(card, "Split 3 pieces"), "Split 1000 gold")
    assert [stored_sheet(table, name)["pieces"] for name in ("Ash", "Sable")] == [37, 9]
    assert [carried(table, name) for name in ("Ash", "Mira")] == [{"gold": 333}] * 2
    assert says(card.now(), "333 gold each")
    board = await pair[0].run("party")
    assert says(board, "Stash", "1 piece") and says(board, "Gold", 1)


async def test_the_partys_counters_are_in_the_stash_and_one_with_a_most_is_the_narrators(table, ann):
    gm = table.narrator
    await gm.tap(await gm.run("adjust", change="party coin +10, alarm 2/4"), "Make it")
    await ann.tap(await ann.run("adjust", change="coins +1"), "Make it")
    await ann.run("give", what="5 coins", to="Ash", **{"from": "stash"})
    assert carried(table, "Ash") == {"coins": 6}
    await ann.run("give", what="all my coins", to="stash")
    assert change(await gm.run("adjust", change="party coins -1"), "Coin") == (11, 10)
    await refused(table, ann.run("give", what="alarm", to="Ash", **{"from": "stash"}), NARRATOR_ONLY)


async def test_worn_armor_is_given_after_any_spare_and_carried_armor_is_swapped_for_what_is_worn(table, pair):
    ann, bo = pair
    await ann.set("heavy armor")
    await bo.set("light armor")
    await ann.run("character item", name="heavy armor")
    await ann.run("give", what="heavy armor", to="Sable")
    assert stored_sheet(table, "Ash")["armor"] == "heavy"
    assert "/character set heavy armor" in await ann.run("give", what="heavy armour, all bits", to="Sable")
    assert (stored_sheet(table, "Ash")["armor"], stored_sheet(table, "Sable")["pieces"]) == ("none", 44)
    await refused(table, ann.run("give", what="heavy armor", to="Sable"), "has no")
    await bo.set("heavy armor")
    assert carried(table, "Sable") == {"heavy armor": 1, "light armor": 1}
    await bo.set("armor none")
    assert carried(table, "Sable") == {"heavy armor": 2, "light armor": 1}


async def test_loot_is_named_as_one_and_a_name_is_the_same_for_one_and_for_several(table, ann):
    card = await table.narrator.run("loot", what="2 potions of healing, 2 knives, 2 rubies, boots, cap, cape")
    names = ["potion of healing", "knife", "ruby", "boots", "cap", "cape"]
    for name in names:
        card = await ann.tap(card, f"Take {name}")
    assert list(carried(table, "Ash")) == names
    await ann.run("give", what="all knives, all potions of healing", to="stash")
    await ann.run("character item", name="Rubies", count=0)
    assert list(carried(table, "Ash")) == names[3:]


async def test_one_tap_buys_armor_and_wears_it(table, pair):
    ann, bo = pair
    await ann.set("light armor")
    shop = await table.narrator.run("loot", what="2 heavy armor for 6 bits # the smith")
    await refused(table, bo.tap(shop, "Buy heavy"), "Sable", "only 2 bits")
    assert says(bought := await ann.tap(shop, "Buy heavy"), "1 left") and told(
        bought, "light armor", "carried"
    )
    assert (stored_sheet(table, "Ash")["armor"], stored_sheet(table, "Ash")["pieces"]) == ("heavy", 12)
    assert carried(table, "Ash") == {"light armor": 1}
    assert not (await table.narrator.tap(shop.now(), "Close")).controls


async def test_journeys_armor_is_bought_worn_and_given_by_its_number(table, bo):
    await bo.set("armor 1")
    await bo.tap(await table.narrator.run("loot", what="armor 3"), "Take armor 3")
    assert (stored_sheet(table, "Mira")["armor"], carried(table, "Mira")) == (3, {"armor 1": 1})
    await bo.run("give", what="armor 3", to="stash")
    await bo.set("armor 1")
    assert (stored_sheet(table, "Mira")["armor"], carried(table, "Mira")) == (1, {})
    assert says(await bo.run("party"), "Stash", "armor 3")


async def test_a_carried_stimpack_is_used_up_and_a_missing_one_is_pointed_out(table, ann):
    await ann.set("health 2")
    await ann.run("character item", name="Stimpacks")
    assert "⚠" not in await ann.act("stimpack") and carried(table, "Ash") == {}
    assert says(await ann.act("stimpack"), "carries no stimpack")
    assert stored_sheet(table, "Ash")["health"] == 8


async def test_a_new_journey_character_is_led_on_to_spending_xp(table):
    assert (await table.bo.tap(await table.bo.journey(), "Spend XP")).controls


@pytest.mark.parametrize("seed", range(3))
async def test_random_gifts_taps_and_undos_conserve_everything(table, pair, seed):
    def total():
        found = Counter()
        for (_, kind, _), each in table.state().items():
            things = each.get("stash", each.get("journal", {}).get("items", []))
            found.update({thing["name"]: thing["count"] for thing in things})
            found["pieces"] += each.get("sheet", {}).get("pieces", 0)
            for lot in each["lots"] if kind == "loot" else ():
                count, taken = lot["thing"]["count"], len(lot["takers"])
                found[lot["thing"]["name"]] += count * (not taken) if lot["shared"] else count - taken
        return found

    random, first = Random(seed), await table.narrator.run("loot", what="5 rope, 7 pieces")
    start, [(logged,)] = total(), table.query("SELECT max(number) FROM log")
    for _ in range(60):
        member, name = random.choice(list(zip(pair, ("Ash", "Sable"), strict=True)))
        what = random.choice(["rope", "2 rope", "3 pieces", "1 bit"])
        match random.randrange(4):
            case 0:
                card = random.choice([first, first.now() if first.now().labels else first])
                await member.tap(card, random.choice(card.labels[:-1]))
            case 1:
                await member.run("give", what=what, to=random.choice(["Ash", "Sable", "stash"]))
            case 2:
                await member.run("give", what=what, to=name, **{"from": "stash"})
            case 3 if (
                asked := await table.narrator.run("undo", entry=logged + random.randint(1, 25))
            ).labels:
                await table.narrator.tap(asked, "Take it back")
        assert total() == start
    assert table.query("SELECT max(number) FROM log")[0][0] > logged + 10


async def test_a_counter_that_was_stored_in_the_stash_is_adjusted_as_the_partys(table, ann):
    with closing(sqlite3.connect(table.database)) as database, database:
        pile = '[{"kind": "counter", "name": "gold", "count": 5}]'
        database.execute(
            "UPDATE records SET body = json_set(body, '$.stash', json(?)) WHERE kind = 'party'", [pile]
        )
    await table.restart()
    assert "Gold 5 → 3" in await table.narrator.run("adjust", change="gold -2")
    assert "only 3 gold" in await ann.run("give", what="4 gold", to="Ash", **{"from": "stash"})
    await table.narrator.undo()
    assert "only 5 gold" in await ann.run("give", what="6 gold", to="Ash", **{"from": "stash"})


async def test_only_a_players_character_is_told_how_to_put_armor_on(table, ann):
    await ann.set("light armor")
    await table.narrator.drifter("Ogre", npc=True)
    gift = await table.narrator.run("give", what="light armor", to="Ogre", **{"from": "Ash"})
    assert "gives light armor" in gift and "put it on" not in gift


async def test_an_empty_purse_is_refused_in_the_unit_that_players_count(table, ann):
    assert "Ash has 0 bits." in await ann.run("give", what="all bits", to="stash")


@pytest.mark.parametrize(
    ("capped", "ash", "sable", "line"),
    [
        ("party gold 5/5", 4, 3, "shared out"),
        ("party gold 4/5", 3, 3, "3 gold each"),
        ("Ash gold 0/2", 2, 3, "shared out"),
    ],
)
async def test_a_split_gives_what_a_full_counter_cannot_hold_to_those_with_room(
    table, pair, capped, ash, sable, line
):
    await table.narrator.tap(await table.narrator.run("adjust", change=capped), "Make it")
    card = await table.ann.tap(await table.narrator.run("loot", what="7 gold"), "Split")
    assert (carried(table, "Ash"), carried(table, "Sable")) == ({"gold": ash}, {"gold": sable})
    assert line in card
    stashed = 7 - ash - sable + (int(capped[-3]) if "party" in capped else 0)
    assert says(await table.ann.run("party"), "Gold", stashed)
