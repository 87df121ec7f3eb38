"""Takes the README's pictures from the demo's opening scene: `python -m tests.pictures`."""

import asyncio
import io
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from bot.host.demo import DemoDice, seated
from bot.host.demo_preview import FollowingPreview
from bot.host.demo_scene import opening
from tests.browser import CHROMIUM

DOCS = Path(__file__).parents[1] / "docs"
PICTURES = {"roll-and-boost": ["roll", "boost"], "call": ["call"], "turn": ["turn"], "recap": ["recap"]}


async def newest_message(browser, address):
    # As wide as a phone, and tall enough that no card is cut off.
    page = await browser.new_page(viewport={"width": 390, "height": 1800}, device_scale_factor=2)
    await page.goto(address)
    await page.locator("#preview-app[aria-busy=false]").wait_for()
    taken = await page.locator("article.channel-message").last.screenshot()
    await page.close()
    return Image.open(io.BytesIO(taken))


async def moments(database):
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM) as browser,
        seated(database, DemoDice()) as (env, channel, seats),
        FollowingPreview(env, channel, seats) as preview,
    ):
        return {name: await newest_message(browser, preview.url) async for name in opening(channel, seats)}


def stacked(parts):
    whole, top = Image.new("RGB", (parts[0].width, sum(part.height for part in parts))), 0
    for part in parts:
        whole.paste(part, (0, top))
        top += part.height
    return whole


def main():
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        taken = asyncio.run(moments(Path(folder, "demo.db")))
    for name, parts in PICTURES.items():
        file = DOCS / f"{name}.png"
        picture = stacked([taken[part] for part in parts])
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(file, optimize=True)
        print(f"{file.name}: {file.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
