"""The demo's table in Chromium, at the width of a phone."""

import asyncio
import re
import shutil
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

DEMO = [sys.executable, "-X", "utf8", "-m", "bot", "demo"]
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


class Phone:
    def __init__(self, page):
        self.page = page

    async def _acting(self, gesture):
        """The page takes one action at a time."""
        async with self.page.expect_response(lambda reply: reply.request.method == "POST"):
            await gesture
        await self.page.wait_for_function("window.simcordPreview.ready")

    async def sit(self, name):
        await self._acting(self.page.get_by_label("Viewing as").select_option(label=name))

    async def run(self, command, typed=""):
        """`typed` fills the command's first option."""
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.get_by_role("option").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
        await page.get_by_role("button", name=f"Command /{command}").wait_for()
        if typed:
            await page.keyboard.insert_text(typed)
            await page.locator(".command-row[aria-busy=false]").wait_for()
        await self._acting(page.locator("#channel-composer").evaluate("form => form.requestSubmit()"))

    async def tap(self, label):
        await self._acting(
            self.page.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).last.click()
        )

    async def sees(self, text):
        """Without scrolling."""
        found = self.page.locator("#channel-layout").get_by_text(text).filter(visible=True).last
        await expect(found).to_be_in_viewport(ratio=0.9, timeout=30_000)


def _heed_interrupts():
    """A shell starts background jobs with SIGINT ignored, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@asynccontextmanager
async def running_demo():
    """Gives the demo's address. Ctrl+C must then stop it cleanly; if not, it is killed and the test fails."""
    demo = await asyncio.create_subprocess_exec(*DEMO, stdout=subprocess.PIPE, preexec_fn=_heed_interrupts)
    try:
        printed = await asyncio.wait_for(demo.stdout.readuntil(b"Type /"), 60)
        yield re.search(r"http://\S+", printed.decode())[0]
        demo.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(demo.wait(), 30) == 0
    finally:
        if demo.returncode is None:
            demo.kill()
            await demo.wait()


@asynccontextmanager
async def on_a_phone(address):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 844}, bypass_csp=True)
        await page.goto(address)
        yield Phone(page)
        await browser.close()
