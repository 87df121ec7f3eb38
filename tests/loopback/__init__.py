"""A small Discord on 127.0.0.1 that runs the real bot as a child process.

async with Discord(tmp_path) as discord:
    bot = await discord.start()
    ash = discord.member("Ash")
    reply = await discord.command(ash, "action", request="lift, vigor, cost 2")
    await discord.press(ash, reply, "Boost")
    assert await bot.stop() == 0
"""

from tests.loopback.interaction import NoAnswer
from tests.loopback.rest import EDITS
from tests.loopback.server import Discord
from tests.loopback.world import TOKEN, Upload

__all__ = ["EDITS", "TOKEN", "Discord", "NoAnswer", "Upload"]
