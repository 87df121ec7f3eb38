"""Hidden results leak through nothing."""

import re

import pytest

from tests.readers import NARRATOR_ONLY, gauges, refused, roll, says


async def everything_seen_by(table, member, *cards):
    """Every way that a member has to read rolls, as one text."""
    seen = [*table.messages(), *cards]
    for command in (
        "party",
        "log",
        "boost",
        "undo",
        "sheet",
        "character export",
        "character advance",
        "privacy",
    ):
        seen.append(await member.run(command))
    for card in list(seen):
        for label in {"More", "Look", "Markdown", "CSV", "Dice", "Download my data", "Narrator"} & set(
            card.labels
        ):
            seen.append(await member.tap(card, label))
        for option in card.options:
            if "'s roll" in option:
                seen.append(await member.pick(card, option))
    texts = [
        repr(card) + (card.file().decode() if card.private and card.message.attachments else "")
        for card in seen
    ]
    texts += [
        choice["name"]
        for command in ("action", "odds")
        for choice in await member.complete(command, "request", "")
    ]
    # Ids and times are not results.
    return re.sub(r"\d{6,}|[\d-]{10} [\d:]{8}", "", "\n".join(texts))


def shows(text, number):
    return bool(re.search(rf"\b{number}\b", text))


async def test_a_secret_roll_is_for_its_roller_and_the_narrator(table, ann):
    await table.bo.drifter("Sable")
    card = await ann.act("sneak 1 +50 secret # the vault", 17)
    assert card.private
    assert roll(card).has(action="Sneak", total=67)
    assert roll(await ann.run("boost", energy=1)).has(action="Sneak", total=69)
    seen = await everything_seen_by(table, table.bo)
    assert "rolled in secret" in seen
    assert not any(shows(seen, number) for number in (r"d20 \(?17", 67, 69))
    assert "vault" not in seen
    assert "Fortune" not in seen.replace("(Fortune at)", "").replace("· Fortune ", "")
    assert shows(await everything_seen_by(table, table.narrator), 69)
    stub = next(each for each in table.messages() if "Look" in each.labels)
    await refused(table, table.bo.tap(stub, "Reveal"), NARRATOR_ONLY)
    revealed = await ann.tap(stub, "Reveal")
    assert roll(revealed).has(action="Sneak", total=69)
    assert not revealed.private
    assert "Sneak 69" in await table.bo.run("log")


async def test_a_blind_roll_is_for_the_narrator_alone_and_earns_nothing_until_revealed(table, ann):
    card = await ann.act("lift 4 +50 blind", 20)
    seen = await everything_seen_by(table, ann, card)
    assert not any(shows(seen, number) for number in (r"d20 \(?20", 70))
    assert gauges(await ann.run("party")).points == 1
    stub = next(each for each in table.messages() if "Look" in each.labels)
    await refused(table, ann.tap(stub, "Reveal"), NARRATOR_ONLY)
    assert roll(await table.narrator.tap(stub, "Look")).has(action="Lift", total=70)
    assert says(await table.narrator.tap(stub, "Reveal"), "gains", "Intervention Point")


@pytest.mark.parametrize("secrecy", ["secret", "blind"])
async def test_a_hidden_call_shows_no_results_until_revealed(table, ann, secrecy):
    await table.bo.drifter("Sable")
    call = await table.narrator.run("ask", request=f"lift 4 +50 {secrecy}")
    table.load(17)
    own = await ann.tap(call, "Roll")
    assert shows(await everything_seen_by(table, ann, own), 67) == (secrecy == "secret")
    assert not shows(await everything_seen_by(table, table.bo), 67)
    assert roll(await table.narrator.tap(call, "Look")).has(action="Lift", total=67)
    assert roll(await table.narrator.tap(call, "Reveal")).has(action="Lift", total=67)


@pytest.mark.parametrize("typed", ["open lock, secret tn 77", "open lock tn 77 secret"])
async def test_a_secret_tn_and_its_outcome_stay_hidden(table, bo, typed):
    receipt = await table.narrator.run("ask", request=typed)
    assert receipt.private
    call = table.messages()[-1]
    assert call.message.message.interaction_metadata is None
    table.load(8, 6)
    own = await bo.tap(call, "Roll")
    boosted = await bo.run("boost", energy=1)
    await table.narrator.run("scene new")
    seen = await everything_seen_by(table, bo, own, boosted)
    assert not shows(seen, 77)
    assert "Failure" not in seen
    # XP by use follows the dice, so it waits only when they are hidden too.
    assert ("earns 3 XP" in seen) == ("secret tn" in typed)
    revealed = await table.narrator.tap(call, "Reveal")
    assert says(revealed, "TN 77") and roll(revealed).outcome == "Failure"
    assert (await bo.exported())["sheet"]["skills"]["open lock"]["xp"] == 3


async def test_luck_buttons_are_the_same_whether_a_secret_tn_is_met_or_not(table, bo):
    labels = []
    for tn in (1, 99):
        await table.narrator.run("ask", request=f"open lock secret tn {tn}")
        table.load(4, 4)
        labels.append((await bo.tap(table.messages()[-1], "Roll")).labels)
    assert labels[0] == labels[1]


async def test_secret_dice_reach_the_narrator_through_the_log(table, ann):
    table.load(73)
    assert (await table.bo.run("roll", dice="d100", secret=True)).private
    assert not shows(await everything_seen_by(table, ann), 73)
    assert "73" in await table.narrator.run("log")


async def test_voiding_a_hidden_roll_does_not_show_it(table, ann):
    await ann.act("lift 4 +50 blind", 17)
    assert (await table.narrator.undo()).private
    assert not shows(await everything_seen_by(table, ann), 67)


async def test_what_shows_on_the_table_cannot_be_hidden(table, ann):
    await refused(table, ann.act("strike secret"), "cannot", "secret")
    await table.bo.journey()
    await refused(table, table.narrator.run("ask", request="tailor tn 3 total 9 blind"), "cannot", "hidden")


async def test_adversaries_exact_health_is_the_narrators(table, ann):
    await table.narrator.run("encounter start")
    assert (await table.narrator.run("encounter add", who="Warden, level 3, health 87")).private
    await table.narrator.run("encounter set", change="Warden health 83")
    await table.narrator.drifter("Spy", "delver, health 79/79", npc=True)
    await table.narrator.run("encounter add", who="Spy")
    await table.narrator.run("adjust", change="health -3", character="Spy")
    seen = await everything_seen_by(table, ann, await ann.sheet(character="Spy"))
    assert not any(shows(seen, number) for number in (87, 83, 79, 76))
    assert says(await table.narrator.tap(table.tracker(), "Narrator"), "Warden", "Health 83/87")


@pytest.mark.parametrize(
    "dice",
    [
        "d20 secret",
        "d20+3 Stealth, hidden.",
        "2#d20 secret # past the guards",
        "d6; 2#d20 secret",
        "/r 2 # d20 secret",
        "d20 secret; d6",
    ],
)
async def test_free_dice_are_hidden_by_a_last_word(table, dice):
    card = await table.ann.run("roll", dice=dice)
    assert card.private and "→" in card
    assert (await table.ann.tap(card, "Again")).private
    assert "d20" not in await table.bo.run("log")


async def test_other_words_about_secrets_are_comments_and_blind_dice_are_refused(table):
    for dice in ("d20 # secret door", "d20 # save or go blind"):
        assert not (await table.ann.run("roll", dice=dice)).private
    await refused(table, table.ann.run("roll", dice="d20 blind"), "cannot hide", "roller")


@pytest.mark.parametrize("typed", ["perception secret tn 4", "perception tn 4 hidden", "hidden perception"])
async def test_a_players_own_check_is_secret_wherever_the_word_stands(table, bo, typed):
    card = await bo.act(typed, 3)
    assert card.private and roll(card).has(action="Perception", total=3)
    assert says(await table.ann.run("log"), "Perception", "secret")


async def test_the_log_does_not_name_a_saved_action(table, ann):
    await ann.run("character action", name="backstab", request="fight 2")
    log = await table.bo.run("log")
    assert "saved an action" in log and "backstab" not in log


@pytest.mark.parametrize("prepared", [False, True])
async def test_what_becomes_of_an_old_party_board_says_nothing_of_prep_since(table, ann, prepared):
    board = await ann.run("party")
    table.now += 3601
    if prepared:
        await table.narrator.run("prep fight", name="Cellar", who="2 dirks")
    await ann.run("party")
    assert board.message.id in table.env.backend.messages[table.channel.id]
