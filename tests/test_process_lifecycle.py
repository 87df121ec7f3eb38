"""Starting, stopping and killing the real process."""

import asyncio
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from collections import Counter

import pytest

if sys.platform != "linux":
    pytest.skip("needs Linux's signals, limits and /proc", allow_module_level=True)

from discord import Intents

from bot.store.backups import DAY, backups, folder
from tests.loopback import TOKEN, Discord
from tests.loopback.campaign import Campaign, change, held, kill_under_load, no_room, query, sound
from tests.loopback.faults import Refused
from tests.loopback.world import APPLICATION_ID

# The product with one more migration and one changed command.
NEXT_VERSION = """
from bot.store import database

scripts = database.migrations()
scripts.append(f"BEGIN; CREATE TABLE added (id); PRAGMA user_version = {len(scripts) + 1}; COMMIT;")
database.migrations = lambda: scripts

from bot.__main__ import main
from cogs.rolls import Rolls

Rolls.action.description = "Try something"
main()
"""
# The product, looking for reminders every 50 ms.
HASTY = """
from fractions import Fraction

from bot.__main__ import main
from bot.host import housekeeping

housekeeping.FLUSH_SECONDS = Fraction(1, 20)
main()
"""
OVER_TLS = """
from discord.http import Route

from bot.__main__ import main

Route.BASE = Route.BASE.replace("http:", "https:")
main()
"""
# What `python -m bot` does in the folder that holds this script.
FROM_THIS_FOLDER = "import runpy; runpy.run_module('bot', run_name='__main__', alter_sys=True)"


@pytest.fixture
async def discord(tmp_path):
    async with Discord(tmp_path) as discord:
        discord.patience = 60
        yield discord


def refusal(run):
    """The last line of a process that gave up with a plain message."""
    assert run.exit_code == 1, run.output
    assert "Traceback" not in run.output
    assert TOKEN not in run.output
    return run.output.splitlines()[-1]


async def test_a_kill_under_load_loses_nothing_acknowledged(discord):
    campaigns = [each async for each in kill_under_load(discord, [0.01, 0.04], members=8)]
    assert [each.audit()["acknowledged"] > 0 for each in campaigns] == [True, True]
    assert len(discord.calls("sync")) == 1


async def test_loot_that_many_tap_at_once_is_conserved_across_a_kill(discord):
    def ropes():
        """By the sheets on disk, which must agree with the card's own record."""
        held = Counter()
        for each in campaign.records("character"):
            held[each["id"]] = sum(item["count"] for item in each["journal"]["items"])
        [[lot]] = [each["lots"] for each in campaign.records("loot")]
        assert +held == Counter(lot["takers"])
        return {each["owner"]: held[each["id"]] for each in campaign.records("character")}

    bot, campaign = await discord.start(), Campaign(discord)
    members = await campaign.players(12)
    card = await discord.command(campaign.narrator, "loot", what="9 rope")
    taps = [discord.press(member, card, "Take") for member in members * 2]
    await taps[0]
    waiting = asyncio.gather(*taps[1:], return_exceptions=True)
    await discord.until(lambda: taps[1].seconds is not None)
    await bot.kill()
    await waiting
    bot = await discord.start()
    assert ropes()[members[0].id] == 1

    # The same taps again: no one gets a second, and three go without.
    await asyncio.gather(*(discord.press(member, card, "Take") for member in members))
    assert await bot.stop() == 0
    assert sorted(ropes().values()) == [0] * 3 + [1] * 9
    assert sound(discord.database)


async def test_gifts_that_cross_are_conserved_across_a_kill(discord):
    def ropes():
        holders = [each["journal"]["items"] for each in campaign.records("character")]
        return [
            sum(item["count"] for item in each) for each in (*holders, campaign.records("party")[0]["stash"])
        ]

    bot, campaign = await discord.start(), Campaign(discord)
    members = await campaign.players(4)
    await asyncio.gather(*(discord.command(each, "character item", name="rope", count=9) for each in members))
    await discord.command(members[0], "give", what="2 rope", to="stash")
    gifts = [
        discord.command(member, "give", what=f"{at + 1} rope", to=to)
        for at, member in enumerate(members)
        for to in ("stash", f"Player {(at + 1) % 4}") * 2
    ]
    waiting = asyncio.gather(*gifts, return_exceptions=True)
    await discord.until(lambda: gifts[0].seconds is not None)
    await bot.kill()
    await waiting
    assert sum(ropes()) == 36 and ropes()[-1] >= 3
    assert sound(discord.database)


async def test_a_reminder_that_is_killed_in_flight_is_not_sent_again(discord, request):
    def fall_due(subject):
        sql = "UPDATE records SET body = json_set(body, '$.due', 1) WHERE kind = 'wait' AND id LIKE ?"
        change(discord.database, sql, f"{subject} %")

    def reminders():
        return [each.text for each in discord.messages() if "waiting for you" in each.text]

    (script := discord.folder / "hasty.py").write_text(HASTY)
    hasty = {"target": script, "PYTHONPATH": request.config.rootpath}
    bot, ash = await discord.start(), await Campaign(discord).player()
    narrator = ash.allowed(manage_guild=True)
    await discord.command(narrator, "table rules", change="reminder hours 1")
    await discord.command(narrator, "ask", request="sneak 1")
    await discord.command(narrator, "encounter start")
    assert await bot.stop() == 0

    # Discord posts it, and the bot dies before it hears so.
    fall_due("call")
    discord.fail(429, "channel_post", retry_after=60, applied=True)
    bot = await discord.start(**hasty)
    await discord.until(reminders)
    await bot.kill()

    # Once a later reminder has come, the first has had its chance.
    fall_due("turn")
    bot = await discord.start(**hasty)
    await discord.until(lambda: any("their turn" in each for each in reminders()))
    assert await bot.stop() == 0
    assert ["Sneak" in each for each in reminders()] == [True, False]


async def test_only_large_odds_start_a_worker_and_a_kill_leaves_none_behind(discord):
    bot = await discord.start()
    assert (await discord.command(discord.member(), "odds", request="4d6kh3")).files
    assert not bot.workers()
    await discord.command(discord.member(), "odds", request="40d6")
    assert bot.workers()
    await bot.kill()
    await discord.until(lambda: not bot.workers())


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_finishes_what_is_in_flight_and_takes_nothing_new(discord, number):
    bot, campaign = await discord.start(), Campaign(discord)
    ash, bo = await campaign.players(2)
    with held(discord.database):
        roll = await campaign.lift(ash).send()
        await discord.gateway.caught_up()
        os.killpg(bot.pid, number)
        # The signal takes a few turns of the bot's event loop to reach the desk.
        for _ in range(10):
            await discord.gateway.caught_up()
        late = await campaign.lift(bo)
        assert bot.exit_code is None
    assert await bot.wait() == 0
    assert "Lift" in (await roll).content
    assert "restarting" in late.content
    assert (campaign.spent(ash), campaign.spent(bo)) == (1, 0)


async def test_the_first_process_serves_and_a_second_cannot_use_its_database(discord):
    (discord.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN} \r\n", encoding="utf-8-sig")
    bot = await discord.start(DISCORD_TOKEN=None)
    assert f"oauth2/authorize?client_id={APPLICATION_ID}" in bot.output
    assert discord.gateway.identifies[0]["intents"] == Intents(guilds=True).value
    assert "Another Waystone" in refusal(await discord.run())
    assert len(discord.calls("login")) == 1
    await Campaign(discord).player()
    with no_room(bot):
        assert await bot.stop() == 0
    assert sound(discord.database)


async def test_a_missing_token_a_rejected_one_and_no_network_are_told_plainly(discord):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        missing, rejected, offline = await asyncio.gather(
            discord.run(DISCORD_TOKEN=None),
            discord.run(DISCORD_TOKEN="wrong.token"),
            discord.run(port=closed.getsockname()[1], WAYSTONE_DATABASE="other.db"),
        )
    assert "DISCORD_TOKEN is not set" in refusal(missing)
    assert "rejected DISCORD_TOKEN" in refusal(rejected)
    assert "wrong.token" not in rejected.output
    assert "cannot be reached" in refusal(offline)


async def test_an_untrusted_certificate_is_named_with_its_cure(discord, request):
    pem, script = discord.folder / "own.pem", discord.folder / "over_tls.py"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    await asyncio.to_thread(subprocess.check_call, [*command.split(), "-keyout", pem, "-out", pem])
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    script.write_text(OVER_TLS)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        port = server.sockets[0].getsockname()[1]
        told = refusal(await discord.run(target=script, port=port, PYTHONPATH=request.config.rootpath))
    assert "signed certificate)" in told
    assert "Install Certificates" in told


async def test_a_volume_over_the_data_folder_holds_the_database_and_hides_no_rules(discord, request):
    root, app, installed = request.config.rootpath, discord.folder / "app", discord.folder / "installed"
    for package in ("bot", "cogs"):
        shutil.copytree(root / package, app / package)
    shutil.copytree(root / "data", installed / "data")
    (volume := app / "data").mkdir()
    (script := app / "start.py").write_text(FROM_THIS_FOLDER)
    discord.database = volume / "waystone.db"
    await discord.start(
        target=script, PYTHONPATH=installed, RAILWAY_PROJECT_ID=1, RAILWAY_VOLUME_MOUNT_PATH=volume
    )
    campaign = Campaign(discord)
    assert "Lift" in (await campaign.lift(await campaign.player())).content


async def test_commands_that_another_copy_cleared_are_reported_and_sent_again(discord):
    assert await (await discord.start()).stop() == 0
    sent = len(discord.rest.commands[None])
    discord.rest.commands[None] = []
    assert "/roll" in refusal(await discord.run("doctor"))
    assert len(discord.calls("sync")) == 1
    await discord.start()
    assert len(discord.rest.commands[None]) == sent


async def test_a_rejected_sync_names_the_command_and_its_fields(discord, monkeypatch):
    def reject(call, *_):
        index = [command["name"] for command in call.json].index("character")
        part = [part["name"] for part in call.json[index]["options"]].index("item")
        option = [option["name"] for option in call.json[index]["options"][part]["options"]].index("weight")
        wrong = {"_errors": [{"code": "INVALID", "message": "Not so."}]}
        within = {"options": {str(part): {"options": {str(option): {"description": wrong}}}}}
        (refused := Refused(50035)).body["errors"] = {str(index): {"contexts": {"0": wrong}} | within}
        raise refused

    monkeypatch.setattr(discord.rest, "_sync", reject)
    run = await discord.run()
    assert refusal(run) == "  /character item weight, its description: Not so."
    assert "/character, its contexts.0: Not so." in run.output
    assert "Discord rejected the commands" in run.output


async def test_a_temporary_disk_is_refused_before_anything_is_written(discord):
    assert "Heroku" in refusal(await discord.run(DYNO="worker.1"))
    assert not discord.database.exists()
    assert not discord.calls()


async def test_neither_restarts_nor_reconnections_use_the_last_logins(discord):
    limit = discord.gateway.session_start_limit
    limit.update(remaining=100, reset_after=1)
    bot = await discord.launch()
    await discord.until(lambda: "logins are left" in bot.output)
    assert not discord.gateway.identifies
    limit.update(remaining=101, reset_after=DAY * 1000)
    await discord.until(lambda: discord.gateway.identifies)
    await discord.gateway.drop(resumable=False)
    await discord.until(lambda: "Waiting 86400 s" in bot.output)
    assert await bot.stop() == 0
    assert limit["remaining"] == 100


async def test_an_upgrade_backs_up_migrates_and_syncs_and_the_old_version_then_refuses(discord, request):
    bot, campaign = await discord.start(), Campaign(discord)
    ash = await campaign.player()
    async with discord.gateway.outage():
        await asyncio.sleep(0.2)
        assert await bot.stop() == 0
    (script := discord.folder / "next_version.py").write_text(NEXT_VERSION)
    bot = await discord.start(target=script, PYTHONPATH=request.config.rootpath)
    assert "Lift" in (await campaign.lift(ash)).content
    assert len(discord.calls("sync")) == 2
    (backup,) = (each for each in backups(discord.database) if "format" in each.name)
    ((old,),), ((new,),) = (query(each, "PRAGMA user_version") for each in (backup, discord.database))
    assert new == old + 1
    await discord.gateway.drop(4004)
    await bot.wait()
    assert "rejected DISCORD_TOKEN" in refusal(bot)
    assert "newer Waystone" in refusal(await discord.run())


async def test_play_goes_on_from_a_backup_restored_over_a_damaged_database(discord):
    bot, campaign = await discord.start(), Campaign(discord)
    ash = await campaign.player()
    roll, price = await campaign.boostable(ash)
    before = campaign.spent(ash)
    assert (await discord.run("backup")).exit_code == 0
    await discord.command(ash, "adjust", change="energy -50")
    assert await bot.stop() == 0
    damaged = discord.database.read_bytes()[:4096].ljust(discord.database.stat().st_size, b"\xff")
    discord.database.write_bytes(damaged)
    assert "waystone restore" in refusal(await discord.run())
    restored = await discord.run("restore", backups(discord.database)[-1])
    assert restored.exit_code == 0
    assert (discord.folder / restored.output.split()[-1]).read_bytes() == damaged
    await discord.start()
    await discord.press(ash, roll, "Boost")
    assert campaign.spent(ash) == before + price
    assert len(discord.calls("sync")) == 1

    discord.rest.interactions_endpoint_url = "https://example.invalid/interactions"
    doctor = await discord.run("doctor")
    assert [line.split()[0] for line in doctor.output.splitlines()] == ["ok"] * 4 + ["FAIL", "FAIL", "ok"]
    assert f"client_id={APPLICATION_ID}" in doctor.output
    assert "FAIL  An Interactions Endpoint URL is set" in doctor.output
    assert "without the scope bot, View Channel, Send Messages" in doctor.output
    assert "Discord has all" in refusal(doctor)
    files = [each for each in discord.folder.rglob("*") if "waystone.db" in str(each)]
    assert not [each for each in files if each.stat().st_mode & 0o077]


async def test_data_goes_thirty_days_after_a_removal_and_never_for_an_outage(discord):
    def departed():
        return {guild for (guild,) in query(discord.database, "SELECT guild FROM departures")}

    # Enough servers that Discord lists them in two pages.
    for _ in range(200):
        discord.guild()
    removed, recent, back, unseen, outage, staying = campaigns = [Campaign(discord) for _ in range(6)]
    bot = await discord.start()
    members = [await each.player() for each in campaigns]
    # The server's only visitor erases their own data, which leaves the table's.
    asked = await discord.press(members[0], await discord.command(members[0], "privacy"), "Erase")
    await discord.press(members[0], asked, "Erase")
    assert removed.records("party")
    await discord.leave(outage.guild, unavailable=True)
    for each in (removed, recent, back):
        await discord.leave(each.guild)
    await discord.until(lambda: len(departed()) >= 3)
    assert departed() == {removed.guild.id, recent.guild.id, back.guild.id}
    assert await bot.stop() == 0

    change(discord.database, "UPDATE departures SET at = at - ?", 29 * DAY)
    change(discord.database, "UPDATE departures SET at = at - ? WHERE guild != ?", DAY, recent.guild.id)
    discord.guilds.append(back.guild)
    discord.guilds.remove(unseen.guild)
    shutil.rmtree(folder(discord.database), ignore_errors=True)
    bot = await discord.start()
    await discord.until(lambda: "Purged server" in bot.output and back.guild.id not in departed())
    assert departed() == {recent.guild.id, unseen.guild.id}
    kept = {-each.guild.id for each in (recent, back, unseen, outage, staying)}
    for table in ("records", "log", "visitors"):
        assert {key for (key,) in query(discord.database, f"SELECT table_id FROM {table}")} == kept
    assert len(backups(discord.database)) == 1, "the running bot makes backups"
