"""`waystone demo`, on the command line and in a browser."""

import signal
import subprocess
import sys

import pytest

from tests.browser import CHROMIUM, DEMO, demo_on_a_phone, running_demo

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on PATH")


def printed(*flags):
    command = [*DEMO, "--once", *flags]
    scene = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=60)
    assert not scene.stderr
    return scene.stdout


def test_the_opening_scene_shows_a_boost_a_recap_and_a_fight():
    scene = printed()
    assert "**Ash** · Lift **15** · Temperance · Energy 10/10" in scene
    assert "**Ash** · Lift **19** · Fortune · Energy 8/10" in scene
    assert "Sable came away with the lantern" in scene
    assert "Ash's turn" in scene


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
async def test_the_demo_is_stopped_even_where_the_tests_ignore_sigint():
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        async with running_demo():
            pass
    finally:
        signal.signal(signal.SIGINT, usual)


@needs_chromium
async def test_a_newcomer_plays_on_in_the_browser_and_each_reply_comes_into_view():
    async with demo_on_a_phone() as phone:
        await phone.sees("Ash's turn")
        await phone.run("action", "awareness 3 # a first try")
        await phone.sees("a first try")
        await phone.run("recap")
        await phone.sees("Previously")
        await phone.tap("Post")
        await phone.sit("narrator")
        await phone.run("loot", "brass key")
        await phone.sees("Take brass key")


@needs_chromium
async def test_a_kept_demo_plays_on_with_the_same_seats_and_fight(tmp_path):
    assert "joins the table" in printed("--keep", tmp_path / "kept")
    async with demo_on_a_phone("--keep", tmp_path / "kept") as phone:
        await phone.sees("The party")
        await phone.run("encounter show")
        await phone.sees("Ash's turn")
        await phone.tap("End turn")
        await phone.run("sheet")
        await phone.sees("Vanguard")
