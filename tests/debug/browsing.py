"""The dashboard in Chromium, with a world that plays on another thread."""

import os
import shutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from sapwood.debug import Dashboard
from sapwood.pace import Pace

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)

WORST_CONTRAST = """() => {
  const pen = document.createElement('canvas').getContext('2d', { willReadFrequently: true })
  const luminance = (colours) => {
    for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => part / 255)
      .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
  }
  const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim())
  return [...document.body.querySelectorAll('*')]
    .filter((each) => each.checkVisibility() && (each.placeholder || hasText(each)))
    .map((each) => {
      const layers = []
      for (let at = each; at; at = at.parentElement) layers.unshift(getComputedStyle(at))
      const ink = each.placeholder ? getComputedStyle(each, '::placeholder') : layers.at(-1)
      const behind = layers.map((style) => style.backgroundColor)
      const opacity = layers.reduce((all, style) => all * style.opacity, 1)
      const faded = `color-mix(in srgb, ${ink.color} ${100 * opacity}%, transparent)`
      const ratio = luminance(behind) / luminance([...behind, faded])
      return [Math.max(ratio, 1 / ratio), each.placeholder || each.textContent]
    })
    .sort((a, b) => a[0] - b[0])[0]
}"""


class Tab:
    """The page, in the words of someone who uses it. Anything else goes to Playwright's page."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name, within="body"):
        return self[within].get_by_role("button", name=name, exact=True)

    def press(self, name, within="body"):
        self.button(name, within).click()

    def line(self, text):
        return self["#timeline"].locator(".line", has_text=text)

    def node(self, name):
        return self["#tree .node"].filter(has=self.page.get_by_role("button", name=name, exact=True))

    def order(self, text):
        self.get_by_label("Order").fill(text)
        self.press("Send")
        expect(self.get_by_label("Order")).to_be_empty()

    def break_on(self, name, when):
        self.get_by_label("Node's name").fill(name)
        self.get_by_label("Break when it").select_option(label=when)
        self.press("Add")
        expect(self["#breakpoints"]).to_contain_text(f"{name} {when}")

    def scrub(self, tick):
        self.get_by_label("Tick").fill(str(tick))
        self.expect_tick(tick)

    @property
    def tick(self):
        return int(self["#now"].inner_text().split()[-1])

    def expect_tick(self, tick):
        self.wait_for_function(
            "(end) => document.getElementById('now').innerText.endsWith(end)", arg=f" {tick}"
        )

    def frames(self, count):
        """Wait for so many more frames to arrive."""
        for _ in range(count):
            with self.expect_response(lambda response: "/api/frame" in response.url):
                pass


@contextmanager
def chromium():
    program = shutil.which("chromium")
    if not program and not os.environ.get("CI"):
        pytest.skip("needs Chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=QUIET) as made,
    ):
        yield made


@contextmanager
def visitor(browser):
    """Gives a function that opens an address in a new tab. No script in one may raise."""
    pages, errors = [], []

    def visit(url, device=LAPTOP):
        pages.append(page := browser.new_page(**device))
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        expect(page.locator("#clock")).to_be_visible()
        return Tab(page)

    yield visit
    for page in pages:
        page.close()
    assert not errors


@contextmanager
def playing(world, *agents, pace=None):
    done = threading.Event()
    with ThreadPoolExecutor(1) as thread:
        play = thread.submit(world.run, *agents, ticks=sys.maxsize, until=done.is_set)
        try:
            yield
        finally:
            done.set()
            if pace:
                pace.resume()
            play.result()


@contextmanager
def held(world, *agents, speed=4):
    """Gives the address of a dashboard on agents whose clock is stopped, for the page to run."""
    pace = Pace(speed)
    pace.pause()
    dashboard = Dashboard(agents, pace=pace)
    agents[-1].after_tick.append(pace.wait)
    try:
        with playing(world, *agents, pace=pace):
            yield dashboard.url
    finally:
        for agent in agents:
            agent.close()
