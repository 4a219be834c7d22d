"""Helpers for benchmarks of the page. They open the site in Chromium and time it by its documented hooks."""

import statistics
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.figures import Figure
from tools import chromium, website
from tools.static_host import StaticHost

# When another commit is measured, it is given a copy of this tree's driver: see __main__.py.
if TYPE_CHECKING or not find_spec("benchmarks.driver"):
    from pygrid.browser import GamePage
else:
    from benchmarks.driver import GamePage

__all__ = ["UNTIL_CACHED", "WHEN_READY", "GamePage", "browser_and_site", "timed_click", "timing_figures"]

# Sets `readyAt` to the milliseconds from the start of navigation until the page is first ready.
WHEN_READY = """new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-state"] });"""

# Waits until the snapshot is in the cache. The site is cached before the snapshot.
UNTIL_CACHED = """(async () => {
  while (!(await caches.match("snapshot"))) await new Promise((resolve) => setTimeout(resolve, 200));
})()"""

# Measures from the click's timestamp until a new element that matches `selector` has been painted.
STOPWATCH = """(selector) => {
  window.elapsed = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
    const old = new Set(document.querySelectorAll(selector));
    const look = () => {
      const nodes = [...document.querySelectorAll(selector)];
      if (nodes.every((node) => old.has(node))) return requestAnimationFrame(look);
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - timeStamp);
      port2.postMessage(0);
    };
    requestAnimationFrame(look);
  }, { capture: true, once: true }));
}"""


@contextmanager
def browser_and_site() -> Iterator[tuple[Browser, str]]:
    """Build and serve the site, and yield a browser and the site's address."""
    site = website.whole_site()
    with StaticHost(site) as host, sync_playwright() as playwright, chromium.launch(playwright) as browser:
        print(f"Chromium {browser.version}, 1280x720", flush=True)
        yield browser, host.url


def timed_click(driver: GamePage, target: Locator, awaited: str) -> float:
    """Click `target`, and return the milliseconds until a new element that matches `awaited` is painted."""
    page = target.page
    target.hover()
    page.wait_for_timeout(100)
    page.evaluate(STOPWATCH, awaited)
    page.mouse.down()
    page.mouse.up()
    elapsed = float(page.evaluate("elapsed"))
    driver.wait_until_ready()
    return elapsed


def timing_figures(name: str, times: Sequence[float], limit: float | None = None) -> Iterator[Figure]:
    """Yield the median, the 95th percentile and the worst time. `limit` is for the 95th percentile."""
    high = statistics.quantiles(times, n=20, method="inclusive")[-1]
    yield Figure(f"{name}, median of {len(times)}", statistics.median(times), "ms")
    yield Figure(f"{name}, 95th percentile", high, "ms", at_most=limit)
    yield Figure(f"{name}, worst", max(times), "ms")
