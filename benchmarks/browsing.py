"""Stopwatches that run inside the browser, so that they include the painting."""

from tests.driving import DESKTOP, PATIENCE, settle, slider

# Notes when the first board has painted all its plots, one frame after it says so.
STOPWATCH = """
addEventListener("keydown", () => ([began, painted] = [performance.now(), null]), true);
Object.assign(window, { began: 0, painted: null });
new MutationObserver((changes) => {
  const board = document.querySelector(".tp-board");
  const isPainted = board && !board.querySelector("[data-plot]:not([data-run])");
  if (isPainted && !window.painted && changes.some((change) => board.contains(change.target))) {
    requestAnimationFrame(() => setTimeout(() => (window.painted ??= performance.now())));
  }
}).observe(document, { subtree: true, attributeFilter: ["data-run"] });
"""


def seconds_to_paint(page):
    page.wait_for_function("window.painted", timeout=PATIENCE, polling=200)
    return page.evaluate("(painted - began) / 1000")


def opened(browser, url):
    page = browser.new_page(viewport=DESKTOP)
    page.add_init_script(STOPWATCH)
    page.goto(url)
    return page


def step(page, label, key):
    """Seconds from a key press on a slider to the new main picture."""
    slider(page, label).press(key)
    seconds = seconds_to_paint(page)
    settle(page)
    return seconds
