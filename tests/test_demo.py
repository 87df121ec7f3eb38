"""`waystone demo`, on the command line and in a browser."""

import signal
import subprocess
import sys

import pytest

from bot.host import demo
from tests.browser import CHROMIUM, DEMO, on_a_phone, running_demo


def test_the_opening_scene_shows_a_boost_a_recap_and_a_fight_and_can_be_kept(tmp_path, capsys):
    command = [*DEMO, "--once", "--keep", tmp_path / "kept"]
    scene = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=60)
    assert not scene.stderr
    assert "**Ash** · Lift **15** · Temperance · Energy 10/10" in scene.stdout
    assert "**Ash** · Lift **19** · Fortune · Energy 8/10" in scene.stdout
    assert "Sable came away with the lantern" in scene.stdout
    assert "Ash's turn" in scene.stdout

    demo.run(once=True, keep=tmp_path / "kept")
    resumed = capsys.readouterr().out
    assert "The party" in resumed and "Sable" in resumed and "Lift" not in resumed


async def test_a_kept_demo_plays_on_with_the_same_seats_and_fight(tmp_path):
    async with demo.seated(tmp_path / "demo.db", demo.DemoDice()) as (_, channel, seats):
        async for _ in demo.opening(channel, seats):
            pass
    async with demo.seated(tmp_path / "demo.db", demo.DemoDice()) as (_, channel, (player, *_)):
        tracker = (await player.slash(channel, "encounter show")).response
        assert f"Ash's turn · <@{player.id}>" in tracker.content
        assert "Dirk's turn" in (await player.click(tracker, label="End turn")).response.content
        assert "**Ash** · Warrior" in (await player.slash(channel, "sheet")).response.content


@pytest.fixture
def ignoring_sigint():
    """As a shell's background job does. Ctrl+C must stop the demo all the same."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on PATH")
async def test_a_newcomer_plays_on_in_the_browser_and_each_reply_comes_into_view(ignoring_sigint):
    async with running_demo() as address, on_a_phone(address) as phone:
        await phone.sees("Ash's turn")
        await phone.run("action", "awareness 3 # a first try")
        await phone.sees("a first try")
        await phone.run("recap")
        await phone.sees("Previously")
        await phone.tap("Post")
        await phone.sit("narrator")
        await phone.run("loot", "brass key")
        await phone.sees("Take brass key")
