"""The demo's page, in a browser."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.runtime.demo import open_demo
from bot.store import encounters

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
PATIENCE = 30_000  # Milliseconds.


class Visit:
    def __init__(self, demo, page):
        self.demo, self.page = demo, page
        self.box = page.locator("textarea:visible").last

    async def send(self, text):
        await self.box.fill(text)
        await self._settled(self.box.press("Enter"))

    async def tap(self, label):
        await self._settled(self.page.get_by_role("button", name=label, exact=True).click())

    async def sees(self, text):
        """In the newest message, with no scrolling."""
        newest = self.page.locator("article.channel-message").last
        await expect(newest).to_contain_text(text, timeout=PATIENCE)
        await expect(newest).to_be_in_viewport(timeout=PATIENCE)

    async def fight(self):
        found = await self.demo.env.bot.store.read(lambda tx: encounters.live(tx, self.demo.channel.id))
        return found and found.fight

    def chat(self):
        return [message.content for message in self.demo.channel.history() if not message.author.bot]

    async def _settled(self, doing):
        send = self.page.get_by_role("button", name="Send", exact=True)
        await expect(send).to_be_enabled(timeout=PATIENCE)
        async with self.page.expect_response(lambda response: response.url.endswith("/action")):
            await doing
        await expect(send).to_be_enabled(timeout=PATIENCE)


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=shutil.which("chromium"))


async def visit(browser, demo):
    page = await browser.new_page()
    await page.goto(demo.url)
    return Visit(demo, page)


async def test_the_first_screens_button_starts_one_fight(browser):
    async with open_demo(0) as demo:
        visitor = await visit(browser, demo)
        await visitor.tap("Start a fight")
        await visitor.sees("Round 1")
        fight = await visitor.fight()
        names = {combatant.name for combatant in fight.combatants.values()}
        assert fight.round == 1 and names == {"Morwulf", "Ranger", "Kobold 1", "Kobold 2", "Kobold 3"}
        await visitor.send("/roll dice: 3d6 label: For the door")
        await visitor.sees("For the door")
        await visitor.tap("Start a fight")
        assert await visitor.fight() == fight and not demo.env.errors


async def test_whole_commands_run_and_a_slip_runs_none(browser):
    async with open_demo(0) as demo:
        visitor = await visit(browser, demo)
        slip = "/encounter start\n/encounter add name: Kobold count: three"
        await visitor.send(slip)
        await visitor.sees("count takes a whole number")
        assert not await visitor.fight() and await visitor.box.input_value() == slip
        assert len(demo.channel.history(viewer=demo.viewers[1])) == 1

        await visitor.send(slip.replace("three", "3"))
        await visitor.sees("Kobold")
        assert len((await visitor.fight()).combatants) == 3
        await expect(visitor.box).to_have_value("")

        await visitor.send("Roll for initiative!")
        assert visitor.chat() == ["Roll for initiative!"]
        await visitor.send("/sheet create name: Tam")
        await expect(visitor.page.get_by_role("dialog")).to_be_visible(timeout=PATIENCE)
        assert not demo.env.errors
