"""The heaviest workload: a 32x32 Party in three colours, where one swap causes fifty waves or more.

Memory is the proportional set size of the page's process and the graphics process, so this needs Linux.
Chromium can't throttle a worker, so the longest wait for the worker is used to predict a slower machine.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from playwright.sync_api import Browser, Page

import pygrid
from benchmarks.browser import UNTIL_CACHED, WHEN_READY, GamePage, browser_and_site
from benchmarks.compat import deal_party
from benchmarks.figures import Figure, publish
from pygrid.deal import finish
from pygrid.games import GAMES
from pygrid.games.rules import Move, cells_of
from pygrid.rng import Stream

SWAP_SECONDS, REOPENING_SECONDS, LINK_MEGABYTES = 6.5, 3.5, 400
# The browser keeps the pixels of each falling layer, so a swap's peak grows with the board's area on screen.
# It also varies by 75 MB from one run to the next.
SWAP_MEGABYTES = 560
LONGEST_WAIT_SECONDS = 10 / 4  # the page's watchdog, on a machine four times as slow
TIMEOUT_SECONDS = 300

WATCH = """
window.longestWait = window.firstMotion = window.lastMotion = 0;
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  const start = performance.now();
  const note = () => { longestWait = Math.max(longestWait, performance.now() - start) };
  if (typeof message === "string") this.addEventListener("message", note, { once: true });
  post.call(this, message, ...rest);
};
new MutationObserver(() => {
  const { state } = document.documentElement.dataset;
  if (!firstMotion && document.querySelector(".moving")) firstMotion = performance.now();
  if (firstMotion && !lastMotion && state === "ready") lastMotion = performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
"""


def finished_party() -> pygrid.Game:
    """Deal such a Party and play it to the end. `pygrid.new` can't, because it refuses so few colours."""
    usual: Any = GAMES["party"]  # Its class has moved since 149c1aa, so it isn't imported.
    rules = replace(usual, refill=usual.refill._replace(colors=3))
    dealing = deal_party(rules, Stream("deal", "party", "cascades"), (32, 32))
    game = pygrid.Game(finish(dealing).puzzle)
    while not game.is_over():
        game.play(next(swap for swap in game.legal_moves() if pops(game, swap)))
    return game


def pops(game: pygrid.Game, swap: Move) -> bool:
    layout, tiles = game.board.layout, game.board.packed
    return bool(layout.chained(tiles ^ layout.swap(tiles, layout.cells_of(cells_of(swap))), 4))


def memory_megabytes(browser: Browser) -> float:
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    files = [
        Path(f"/proc/{process['id']}/smaps_rollup")
        for process in processes
        if process["type"] in ("renderer", "GPU")
    ]
    return sum(int(size) for file in files for size in re.findall(r"\nPss: +(\d+)", file.read_text())) / 1024


def peak_until_ready(browser: Browser, page: Page) -> float:
    """Wait until the page is ready, and return the peak memory during the wait, in megabytes."""
    peak, deadline = memory_megabytes(browser), perf_counter() + TIMEOUT_SECONDS
    while page.get_attribute("html", "data-state") != "ready" and perf_counter() < deadline:
        page.wait_for_timeout(100)
        peak = max(peak, memory_megabytes(browser))
    return peak


def open_page(browser: Browser, address: str) -> Page:
    page = browser.new_page(service_workers="block")
    page.set_default_timeout(1000 * TIMEOUT_SECONDS)
    page.add_init_script(WATCH)
    page.goto(address)
    return page


def measure_swap(browser: Browser, url: str, game: pygrid.Game) -> Iterator[Figure]:
    page = open_page(browser, url + game.link(moves=False))
    peak_until_ready(browser, page)
    yield Figure("memory before the swap", memory_megabytes(browser), "MB")
    for cell in cells_of(game.moves[0]):  # `play` would not return until the swap was over.
        GamePage(page, url).cell(cell).click()
    peak = peak_until_ready(browser, page)
    yield Figure("memory during the swap, peak", peak, "MB", at_most=SWAP_MEGABYTES)
    seconds = page.evaluate("((lastMotion || performance.now()) - firstMotion) / 1000")
    yield Figure("the swap's animation", seconds, "s", at_most=SWAP_SECONDS)
    page.close()


def measure_link(browser: Browser, url: str, game: pygrid.Game) -> Iterator[Figure]:
    start, page = perf_counter(), open_page(browser, url + game.link())
    yield Figure(
        "memory while opening its link, peak", peak_until_ready(browser, page), "MB", at_most=LINK_MEGABYTES
    )
    yield Figure("opening the finished game's link on a first visit", perf_counter() - start, "s")
    yield Figure("it shows the right score", GamePage(page, url).score() == game.score, at_least=1)
    yield Figure(
        "longest wait for the worker", page.evaluate("longestWait") / 1000, "s", at_most=LONGEST_WAIT_SECONDS
    )
    page.close()


def measure_reopening(browser: Browser, url: str, game: pygrid.Game) -> Iterator[Figure]:
    """Finish the game in the page, and then time return visits to it."""
    driver, times = GamePage(browser.new_page(reduced_motion="reduce"), url), []
    driver.tab.add_init_script(WHEN_READY)
    driver.go_to(url + game.after(len(game.moves) - 1).link())
    driver.wait_until_ready()
    driver.play(game.moves[-1])
    driver.tab.evaluate(UNTIL_CACHED)
    driver.tab.wait_for_timeout(5000)
    for _visit in range(3):
        driver.tab.reload()
        driver.wait_until_ready()
        times.append(driver.tab.evaluate("readyAt") / 1000)
    driver.tab.close()
    yield Figure("reopening the game after playing it, median", median(times), "s", at_most=REOPENING_SECONDS)


def figures() -> Iterator[Figure]:
    game = finished_party()
    start = perf_counter()
    pygrid.solve(game.after(0), seconds=1)
    yield Figure("solve for one second", perf_counter() - start, "s", at_most=1.5)
    with browser_and_site() as (browser, url):
        yield from measure_swap(browser, url, game)
        yield from measure_link(browser, url, game)
        yield from measure_reopening(browser, url, game)


if __name__ == "__main__":
    sys.exit(publish(figures()))
