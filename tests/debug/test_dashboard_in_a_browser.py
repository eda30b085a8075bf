import os
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from sapwood import Agent
from sapwood.cli.demo import glade
from sapwood.debug import Dashboard, Recorder, Recording
from sapwood.pace import Pace
from sapwood.testing import ScriptedModel

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
MARKUP = '<img src=x onerror="document.title=1"><b id="injected">hi</b>'


@contextmanager
def browsing(url):
    chromium = shutil.which("chromium")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium, args=QUIET) as browser,
    ):
        page, errors = browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("pageerror", errors.append)
        page.goto(url)
        yield page
        assert not errors


@contextmanager
def held(world, agent):
    """Show an agent whose world stands still, with `pace` at hand for the page to move it on."""
    pace, done = Pace(), threading.Event()
    pace.paused = True
    url = Dashboard(agent, pace=pace).url
    agent.after_tick.append(pace.wait)
    playing = threading.Thread(target=lambda: world.run(agent, seconds=3600, until=done.is_set))
    playing.start()
    try:
        with browsing(url) as page:
            yield page, pace
    finally:
        done.set()
        pace.resume()
        playing.join()
        agent.close()


def test_an_order_from_the_page_runs_and_a_reflex_is_seen_to_interrupt_it():
    world = glade()
    agent = Agent(world.players["Bot"], owners=["Alex"])

    def ambush():
        if agent.tasks and not world.mobs:
            world.summon("zombie", at=(0, 64, 3))
        pace.paused |= agent.reflex == "fight"

    with held(world, agent) as (page, pace):
        agent.after_tick.insert(0, ambush)
        page.get_by_label("Order").fill("get 1 wooden pickaxe")
        page.get_by_role("button", name="Send").click()
        page.get_by_role("button", name="Run", exact=True).click()

        expect(page.locator("#badges")).to_contain_text("reflex: fight")
        expect(page.locator(".node", has_text="conscious")).to_contain_text("inhibited by fight")
        expect(page.locator("#tree")).to_contain_text("get 1 wooden pickaxe")

        page.locator("#timeline .line", has_text="fight took the body").click()
        expect(page.locator("#why li").first).to_contain_text("zombie")

        tick = agent.journal.tick
        page.get_by_role("button", name="Step", exact=True).click()
        expect(page.locator("#badges")).to_contain_text(f"tick {tick + 1}")


def test_markup_from_a_player_or_a_model_is_shown_as_text():
    world = glade()
    agent = Agent(world.players["Bot"], owners=["Alex"], model=ScriptedModel({"steps": [], "say": MARKUP}))
    world.players["Alex"].say(MARKUP)
    world.run(agent, seconds=2)

    with held(world, agent) as (page, _):
        expect(page.locator("#timeline .line", has_text=f"Alex: {MARKUP}").first).to_be_visible()
        page.locator("#timeline .line", has_text="tokens").click()
        expect(page.locator("#why pre").last).to_contain_text("<img src=x")
        assert page.locator("img, #injected").count() == 0
        assert page.title() == "Sapwood"


def test_a_replay_is_scrubbed_back_and_forth(tmp_path):
    world = glade()
    with Agent(world.players["Bot"], owners=["Alex"]) as agent:
        Recorder(agent, tmp_path / "run.sap")
        world.run(agent, seconds=2)
        world.players["Alex"].say("get 1 wooden pickaxe")
        world.run(agent, seconds=4)

    with Dashboard(Recording(tmp_path / "run.sap")) as dashboard, browsing(dashboard.url) as page:
        expect(page.locator("#orders")).to_be_hidden()
        page.get_by_label("Tick").fill("100")
        expect(page.locator(".node.running", has_text="mine 3 oak log")).to_contain_text("0/3")
        page.get_by_label("Tick").fill("10")
        expect(page.locator("#badges")).to_contain_text("tick 10")
        expect(page.locator("main")).not_to_contain_text("pickaxe")
