"""The demo's page, in the system's Chromium at a phone's size, used as a person would use it."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page, async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
WIDTH, HEIGHT = 390, 844
_IS_IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.awaitingRevision"


class Lost(Exception):
    """The page did not deliver an action."""


class Phone:
    def __init__(self, page: Page) -> None:
        self.page, self.messages, self.form = page, page.locator(".channel-message"), page.locator("form.modal-dialog")

    @classmethod
    @asynccontextmanager
    async def open(cls, url: str, height: int = HEIGHT) -> AsyncIterator["Phone"]:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM)
            page = await browser.new_page(viewport={"width": WIDTH, "height": height}, color_scheme="dark")
            await page.goto(url)
            await page.wait_for_function(_IS_IDLE)
            yield cls(page)

    def button(self, label: str) -> Locator:
        return self.messages.get_by_role("button", name=label, exact=True).last

    async def press(self, label: str) -> None:
        """Press the newest button with this label."""
        async with self._delivering("click"):
            await self.button(label).click()

    async def submit(self, text: str) -> None:
        await self.form.get_by_role("textbox").first.fill(text)
        async with self._delivering("modal_submit"):
            await self.form.get_by_role("button", name="Submit").click()

    async def command(self, name: str, value: str | None = None) -> None:
        """Type a slash command, with any value for its first option."""
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await self.page.locator(".command-entry", has_text=name).first.click()
        if value:
            await self.page.locator(".command-option-input").first.fill(value)
        async with self._delivering("run_command"):
            await self.page.locator("#send-message").click()

    async def become(self, name: str) -> None:
        async with self._delivering("viewer"):
            await self.page.locator("#viewer-picker").select_option(label=name)

    @asynccontextmanager
    async def _delivering(self, kind: str) -> AsyncIterator[None]:
        async with self.page.expect_response(
            lambda response: f'"kind":"{kind}"' in (response.request.post_data or ""), timeout=120_000
        ) as sent:
            yield
        receipt = await (await sent.value).json()
        if receipt.get("rejected") or receipt.get("settlement") != "settled":
            raise Lost(kind, receipt.get("diagnostics"))
        await self.page.wait_for_function(_IS_IDLE)
