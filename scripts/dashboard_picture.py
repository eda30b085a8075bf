"""Makes docs/images/dashboard.png: a breakpoint has stopped the clock as a fight breaks into a plan.

python scripts/dashboard_picture.py
"""

import shutil
import sys
import threading
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from sapwood import Agent
from sapwood.debug import Dashboard
from sapwood.pace import Pace
from sapwood.sim import World

PICTURE = Path(__file__).parents[1] / "docs/images/dashboard.png"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


def hunt_a_bug(page: Page) -> None:
    page.locator("#tree").get_by_role("button", name="fight", exact=True).click()
    page.get_by_role("button", name="starts").click()
    page.get_by_label("Order").fill("get 1 stone pickaxe then give me 1 stone pickaxe")
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_label("Order")).to_be_empty()
    page.get_by_role("button", name="Run clock").click()
    expect(page.locator("#halt")).to_contain_text("fight started", timeout=120_000)
    page.locator("#timeline .line", has_text="fight took the body").click()
    expect(page.locator("#why")).to_contain_text("zombie")


def main() -> None:
    world, pace, done = World.generate(seed=1, difficulty="normal"), Pace(speed=4), threading.Event()
    bot = world.join("Bot", inventory={"stone_sword": 1, "bread": 5, "torch": 8})
    x, y, z = bot.position
    world.join("Alex", at=(x + 3, y + 1, z + 2), creative=True)

    def ambush() -> None:
        if len(agent.context.inventory.counts) > 3:
            x, y, z = bot.position
            world.summon("zombie", at=(x - 5, y + 1, z + 1))
            agent.after_tick.remove(ambush)

    with Agent(bot, owners=["Alex"]) as agent, sync_playwright() as playwright:
        url = Dashboard(agent, pace=pace).url
        agent.after_tick += [pace.wait, ambush]
        pace.pause()
        playing = threading.Thread(target=lambda: world.run(agent, ticks=sys.maxsize, until=done.is_set))
        playing.start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(url)
            hunt_a_bug(page)
            page.screenshot(path=PICTURE)
        finally:
            done.set()
            pace.resume()
            playing.join()


if __name__ == "__main__":
    main()
