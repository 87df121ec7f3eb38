"""`/action` and `/boost` in Drifter."""

import pytest

from bot.rules.drifter.book import BOOK
from tests.readers import (
    NO_CHARACTER,
    NO_OPEN_ROLL,
    NOT_YOURS,
    REPEATED,
    cost,
    gauges,
    refused,
    roll,
    says,
    stored_sheet,
    told,
    unchanged,
)
from tests.simulated import ASH


async def test_the_blast_door_example_is_free_and_adds_one(table, ann):
    calls = len(table.env.http_requests)
    card = await ann.act("lift, vigor, cost 2", 14)
    assert card.headline == "**Ash** · Lift **15** · Temperance · Energy 10/10"
    assert card.body.splitlines()[:3] == [
        "**Success, with a consequence.** Fortune at 18.",
        "-# d20 (14) + 1 from Vigor",
        "-# Cost 2 − Vigor 4: free, and +1",
    ]
    assert card.labels == ["Boost 2 → Fortune", "Reroll", "More"]
    assert not card.private
    assert len(table.env.http_requests) == calls + 1


async def test_a_request_reads_the_same_however_it_is_typed(ann):
    for typed in [
        "lift 2",
        "Lift vigor cost:2",
        "cost 2 lift",
        "“lift, vigor, cost 2”",
        "Lift, VIGOR, Cost 2.",
        "lif vig 2",
        "roll [Lift] 2",
        "lift/vigor/2",
        "lift;\u00a0cost=2",
        "ｌｉｆｔ ２",
        "lift - vigor - cost 2",
        "lift, cost 2 ▸ pay 0, +1 · Fortune 20%",
    ]:
        result = roll(await ann.act(typed, 14))
        assert result.has(who="Ash", action="Lift", total=15, outcome="Temperance", energy=(10, 10)), typed


async def test_every_skill_rolls_against_its_own_discipline(table):
    ratings = {"exploration": 11, "survival": 12, "combat": 13, "social": 14, "manipulate": 15}
    await table.ann.drifter("Orrin", "wielder, " + ", ".join(f"{name} {at}" for name, at in ratings.items()))
    for key, skill in BOOK.skills.items():
        card = await table.ann.act(f"{key} 0", 10)
        assert says(card, "Fortune", ratings[skill.discipline]), key
        assert getattr(cost(card), skill.ability) == 0, key


async def test_a_negative_score_adds_to_the_cost(ann):
    card = await ann.act("influence 2", 10)
    assert roll(card).has(who="Ash", action="Influence", total=10, outcome="Temperance", energy=(7, 10))
    assert cost(card).has(own=2, presence=1, paid=3)
    assert says(card, "Presence −1")


async def test_a_save_is_free_ignores_the_score_and_can_be_boosted(ann):
    card = await ann.act("fortitude save", 8)
    assert roll(card).has(who="Ash", action="Fortitude save", total=8, outcome="Judgment", energy=(10, 10))
    assert roll(await ann.tap(card, "Boost 1")).has(total=10, outcome="Temperance", energy=(9, 10))


async def test_modifiers_another_ability_and_a_note_apply(ann):
    card = await ann.act("sneak vigor cost 2 +3 −1 # past the *guards*", 10)
    assert roll(card).has(action="Sneak", total=13)
    assert "d20 (10) + 1 from Vigor + 2 situational" in card
    assert r"past the \*guards\*" in card.body


async def test_boosts_add_up_and_never_change_the_die(ann):
    assert roll(await ann.act("lift 2", 9)).total == 10
    assert roll(await ann.run("boost", energy=1)).has(total=12, outcome="Temperance", energy=(9, 10))
    card = await ann.run("boost", energy=1)
    assert roll(card).has(total=14, outcome="Temperance", energy=(8, 10))
    assert "d20 (9) + 1 from Vigor + 4 boost (2 × 2)" in card


async def test_a_mental_roll_boosts_at_the_nerve_rate(ann):
    card = await ann.act("awareness 0", 6)
    assert card.labels[0] == "Boost 3" and "Boost 3 → Temperance" in card
    assert roll(await ann.run("boost", energy=2)).has(total=8, outcome="Judgment", energy=(8, 10))


async def test_only_affordable_boosts_are_offered(ann):
    await ann.set("energy 2")
    card = await ann.act("lift 4", 6)
    assert [label for label in card.labels if "Boost" in label] == ["Boost 2"]
    assert (await ann.run("boost")).labels == ["Boost 2", "Reroll", "Keep", "More"]


async def test_a_double_tap_spends_once(table, ann):
    await ann.set("energy 5")
    card = await ann.act("lift 2", 14)
    first = await ann.tap(card, "Boost 2")
    second = await unchanged(table, ann.tap(card, "Boost 2"))
    assert first.headline == second.headline
    assert roll(first).has(who="Ash", action="Lift", total=19, outcome="Fortune", energy=(3, 10))
    assert first.message.id == card.message.id
    assert told(second, REPEATED)


async def test_another_member_cannot_boost(table, ann):
    await refused(table, table.bo.tap(await ann.act("lift 2", 14), "Boost"), NOT_YOURS)
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_buttons_work_days_later_after_a_restart(table, ann):
    card = await ann.act("lift 2", 14)
    await table.restart(days=2)
    assert roll(await ann.tap(card, "Boost 2")).has(total=19, outcome="Fortune", energy=(8, 10))


async def test_keeping_or_rolling_again_closes_a_roll(table, ann):
    kept = await ann.keep(await ann.act("lift 2", 14))
    assert kept.labels == ["Less"]
    await refused(table, ann.run("boost", energy=1), NO_OPEN_ROLL)
    earlier = await ann.act("lift 2", 14)
    await ann.act("jump 2", 14)
    late = await unchanged(table, ann.tap(earlier, "Boost"))
    assert told(late, "that roll", "closed")


async def test_boost_posts_a_fresh_card_when_the_roll_and_board_were_deleted(table, ann):
    board, card = await ann.run("party"), await ann.act("lift 2", 14)
    for gone in (board, card):
        table.env.backend.delete_message(table.channel.id, gone.message.id)
    assert roll(await ann.run("boost", energy=1)).has(total=17, outcome="Temperance", energy=(9, 10))
    assert table.query("SELECT id FROM records WHERE kind = 'post'") == []


async def test_going_below_zero_asks_first_and_then_calls_for_the_save(table, ann):
    await ann.set("energy 1")
    question = await ann.act("awareness 3")
    assert question.private
    assert says(question, "leaves", "−2")
    assert not table.query("SELECT 1 FROM records WHERE kind = 'roll'")
    table.load(12, 8)
    card = await ann.tap(question, "Do it anyway")
    assert roll(card).has(action="Awareness", total=12, outcome="Temperance", energy=(-2, 10))
    await refused(table, ann.tap(question, "Do it anyway"), REPEATED)
    assert says(await ann.tap(card, "Fortitude save"), "falls", "unconscious")
    assert stored_sheet(table, "Ash")["unconscious"]
    assert told(await unchanged(table, ann.tap(card, "Resolve save")), REPEATED)
    await refused(table, ann.act("lift 2"), "unconscious")
    await table.narrator.run("adjust", change="wake", character="Ash")
    assert roll(await ann.act("lift 2")).action == "Lift"


async def test_the_save_comes_before_any_other_action_and_each_paid_action_needs_another(table, ann):
    await ann.set("energy 1")
    exact = await ann.act("awareness 1", 10)
    assert roll(exact).energy == (0, 10)
    assert "Resolve save" not in exact.labels
    await ann.tap(await ann.act("awareness 1"), "Do it anyway")
    owed = await ann.act("lift 2")
    table.load(9)
    assert says(await ann.tap(owed, "Resolve save"), "stays", "conscious")
    assert "Resolve save" not in (await ann.act("lift 2", 10)).labels
    assert "Resolve save" in (await ann.tap(await ann.act("awareness 1"), "Do it anyway")).labels


async def test_a_missing_cost_is_asked_for_and_the_note_survives(table, ann):
    question = await ann.act("sneak # the gate")
    assert question.private
    await table.restart()
    table.load(10)
    card = await ann.tap(question, "Cost 3")
    assert roll(card).has(action="Sneak", total=10, outcome="Temperance", energy=(8, 10))
    assert "the gate" in card


async def test_a_near_miss_is_offered_and_never_taken_silently(table, ann):
    question = await ann.act("lfit 2")
    assert says(question, "mean", "lift")
    table.load(14)
    assert roll(await ann.tap(question, "lift")).has(action="Lift", total=15)
    assert set((await ann.act("re")).labels) >= {"reflex", "resolve"}


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("action", {"request": "xyzzy 2"}, ["don't know", "xyzzy"]),
        ("action", {"request": "lift vigor insight 2"}, ["ability", "twice"]),
        ("action", {"request": "lift vigor"}, ["Lift", "cost"]),
        ("action", {"request": "lift cost 999999"}, [0, 99]),
        ("action", {"request": "lift cost -2"}, [0, 99]),
        ("action", {"request": "lift 2.5"}, ["whole number"]),
        ("action", {"request": "lift 2 3"}, ["cost", "twice"]),
        ("action", {"request": "lift 2 quickly"}, ["quickly"]),
        ("action", {"request": "reflex save 2"}, ["no energy"]),
        ("action", {"request": "lift - 2"}, ["cost", "penalty"]),
        ("character set", {"stats": "energy +2"}, ["/adjust"]),
        ("action", {"request": "access 1"}, ["Wielder"]),
        ("boost", {"energy": -3}, ["1 energy", "more"]),
        ("boost", {"energy": 4}, ["1/10", "too little"]),
        ("character set", {"stats": "energy 11"}, ["maximum", 10]),
        ("character set", {"stats": "vigor 11"}, [-5, 10]),
        ("character set", {"stats": "combat 9"}, [10, 30]),
        ("adjust", {"change": "energy 2"}, ["sign"]),
        ("adjust", {"change": "hp -2"}, ["no hp"]),
    ],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(table, ann, command, options, cause):
    await ann.set("energy 1")
    await ann.act("lift 2", 20)
    await refused(table, ann.run(command, **options), *cause)


async def test_a_newcomer_takes_a_ready_made_character_and_the_roll_goes_ahead(table):
    offer = await table.ann.act("lift, vigor, cost 2")
    assert [label.split(" · ")[-1] for label in offer.labels[:4]] == [
        "Warrior",
        "Delver",
        "Versifier",
        "Wielder",
    ]
    table.load(14)
    card = await table.ann.tap(offer, "Brann")
    assert roll(card).has(who="Brann", action="Lift", total=14, outcome="Temperance", energy=(10, 10))
    assert not card.private


async def test_a_ready_made_character_stays_when_the_request_then_fails(table):
    refusal = await table.ann.tap(await table.ann.act("xyzzy"), "Sable")
    assert says(refusal, "Sable", "joins", "don't know")
    assert "Delver" in await table.ann.sheet()


async def test_autocomplete_completes_and_previews_cost_and_chances(ann):
    first = (await ann.complete("action", "request", "lift, vigor, cost 2"))[0]
    assert first == {
        "name": "lift, vigor, cost 2 ▸ pay 0, +1 · Fortune 20%, Temperance 45%, Judgment 35%",
        "value": "lift, vigor, cost 2",
    }
    assert [each["value"] for each in await ann.complete("action", "request", "sne")][:2] == [
        "sneak, cost 1",
        "sneak, cost 2",
    ]
    assert (await ann.complete("action", "request", "reflex sa"))[0]["value"] == "reflex save"
    assert await ann.complete("action", "request", "xyzzy" * 40) == []


async def test_the_sheet_groups_abilities_under_their_boost_scores(ann):
    await ann.set("energy 7")
    card = await ann.sheet()
    assert card.private
    assert "**Energy** 7/10 `███████░░░`" in card
    assert "**Grit 2**\nVigor 4 · Swiftness 1\n**Nerve 1**\nInsight 0 · Presence −1" in card
    assert "Exploration 18" in card
    assert not (await ann.sheet(public=True)).private


async def test_names_stay_text_and_ping_no_one(table):
    for name, shown in [("@everyone", r"\@everyone"), ("_Ash_ **Vale", r"\_Ash\_ \*\*Vale")]:
        await table.ann.drifter(name, ASH)
        card = await table.ann.act("lift 2 # <@&123> [a](http://b.c)")
        assert card.headline.startswith(f"**{shown}**")
        assert r"\<\@&123> \[a\](http\://b.c)" in card.body
        assert table.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_thread_uses_its_channels_table(table):
    await table.narrator.run("table open")
    await table.ann.drifter()
    thread = table.env.backend.create_thread(table.channel.id, "side", table.ann.id)
    await table.env.settle()
    inside = table.ann.at(next(each for each in table.channel.threads if each.id == thread.id))
    assert roll(await inside.act("lift vigor 2")).has(who="Ash", action="Lift")


async def test_a_forums_posts_share_one_table(table):
    forum = table.guild.create_forum_channel("stories")
    for name in ("first", "second"):
        table.env.backend.create_thread(forum.id, name, table.ann.id)
    await table.env.settle()
    first, second = forum.threads
    await table.narrator.at(first).run("table open")
    await table.ann.at(first).drifter()
    assert roll(await table.ann.at(second).act("lift vigor 2")).has(who="Ash", action="Lift")
    await refused(table, table.ann.sheet(), NO_CHARACTER)


async def test_a_dm_is_a_table_for_one(table, ann):
    await ann.act("lift 2")
    alone = table.bo.in_dm()
    card = await alone.tap(await alone.act("lift 2"), "Lark")
    assert roll(card).who == "Lark"
    assert "Ash" not in await alone.run("log")
    assert "Lark" in await alone.run("party")
    await refused(table, table.bo.sheet(), NO_CHARACTER)


@pytest.mark.logs_error
async def test_an_unexpected_error_gets_a_reference_and_spends_nothing(table, ann, caplog):
    card = await ann.act("awareness 3", 21)
    assert card.private
    assert card.headline.rstrip(".").split()[-1] in caplog.text
    assert gauges(await ann.sheet()).energy == (10, 10)


async def test_a_button_from_another_version_says_so(table, ann):
    card = await ann.act("lift 2")
    await refused(table, ann.send(card, {"custom_id": "retired:1", "component_type": 2}), "another version")


async def test_impale_is_made_with_vigor_or_swiftness(table, ann):
    await refused(table, ann.act("impale presence"), "Vigor", "Swiftness")
    assert cost(await ann.act("impale swiftness")).swiftness == -1
