"""`waystone demo`, on the command line and in a browser."""

import signal
import subprocess
import sys

import pytest

from tests.browser import CHROMIUM, DEMO, demo_on_a_phone, running_demo


def test_the_opening_scene_plays_and_exits():
    scene = subprocess.run([*DEMO, "--once"], capture_output=True, encoding="utf-8", check=True, timeout=60)
    assert "**Ash** · Lift **15** · Temperance · Energy 10/10" in scene.stdout
    assert "**Ash** · Lift **19** · Fortune · Energy 8/10" in scene.stdout
    assert not scene.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
async def test_the_demo_is_stopped_even_where_the_tests_ignore_sigint():
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        async with running_demo():
            pass
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on PATH")
async def test_a_newcomer_plays_on_in_the_browser():
    async with demo_on_a_phone() as phone:
        await phone.tap("Ash: Boost 3 → Temperance")
        await phone.sees("Sneak 10 · Temperance · Energy 4/10")
        await phone.run("action", "awareness 3")
        await phone.sees("Energy 1/10")
        await phone.sit("narrator")
        await phone.run("scene rest")
        await phone.sees("Ash: Energy 1 → 10.")
