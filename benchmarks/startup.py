"""How soon a link's game is ready, and how much it downloads. The baseline is stock Pyodide printing 1.

The two take turns, each served gzipped from loopback to a Chromium with a new profile. A return visit is a
new tab in that profile. Times run from the start of navigation, and are medians.

Then the link is opened on a slow line, from a host that compresses nothing.
"""

import statistics
import sys
import tempfile
from collections.abc import Iterator

from playwright.sync_api import Browser, BrowserContext, Playwright, sync_playwright

import pygrid
from benchmarks.browser import UNTIL_CACHED
from benchmarks.figures import Figure, publish
from benchmarks.slow_line import SlowLine
from tools import chromium, website
from tools.python_bundle import Files
from tools.static_host import Handler, StaticHost
from tools.toolchain import PYODIDE

ROUNDS = 5
SLOW_LINE = 1_600_000, 0.15  # bits a second, and seconds for a round trip
TILE = "[role=gridcell][data-color]"

STOCK_PAGE = b"""<!doctype html><script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => (document.documentElement.dataset.state = "ready");
</script>"""
STOCK_WORKER = b"""import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide({ stdout: (line) => postMessage(line) })).runPython("print(1)");"""

STOPWATCH = """window.readyAt = new Promise((resolve) =>
  new MutationObserver(() => document.documentElement.dataset.state === "ready" && resolve(performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-state"] }));"""

BOARD_STOPWATCH = f"""window.boardAt = new Promise((resolve) => {{
  const look = () =>
    document.querySelector("{TILE}") ? resolve(performance.now()) : requestAnimationFrame(look);
  look();
}});"""

DROP_SNAPSHOT = """caches.delete("pygrid " + new URL("snapshot", location))"""


def stock_site() -> Files:
    """Return the files of the baseline: a page that starts unmodified Pyodide in a worker."""
    files = {path.name: path.read_bytes() for path in PYODIDE.iterdir() if path.is_file()}
    return {**files, "index.html": STOCK_PAGE, "worker.js": STOCK_WORKER}


def visit(context: BrowserContext, url: str, settle: str) -> float:
    """Return the milliseconds until the page is ready. Close the tab when the script `settle` ends."""
    page = context.new_page()
    page.add_init_script(STOPWATCH)
    page.goto(url, wait_until="commit")
    elapsed = float(page.evaluate("readyAt"))
    page.evaluate(settle)
    page.wait_for_timeout(1500)
    page.close()
    return elapsed


def visits(playwright: Playwright, url: str, *afterwards: str) -> list[float]:
    """Return the times of visits with one new profile, one visit for each script in `afterwards`."""
    with tempfile.TemporaryDirectory() as profile, chromium.launch_profile(playwright, profile) as context:
        context.pages[0].wait_for_timeout(1500)  # Let the browser finish starting before the timing.
        return [visit(context, url, script) for script in afterwards]


def bytes_until(
    browser: Browser, files: Files, link: str, selector: str, *withheld: str, compress: bool = True
) -> int:
    """Return the bytes sent to a new visitor until `selector` appears. The `withheld` files never arrive."""

    def withhold(request: Handler, _content: bytes) -> None:
        request.server.stopped.wait()

    with (
        StaticHost(files, compress=compress) as host,
        browser.new_context(service_workers="block") as context,
    ):
        host.faults = dict.fromkeys(withheld, withhold)
        page = context.new_page()
        page.goto(host.url + link, wait_until="commit")
        page.wait_for_selector(selector, state="attached")
        return sum(sent.size for sent in host.sent)


def bytes_to_first_board(browser: Browser, files: Files, link: str) -> int:
    """Return the bytes sent until the board appears, which must not need Python or the font."""
    return bytes_until(browser, files, link, TILE, "python/", ".woff2")


def bytes_to_ready(browser: Browser, files: Files, link: str, compress: bool = True) -> int:
    return bytes_until(browser, files, link, "html[data-state=ready]", compress=compress)


def bytes_that_brotli_saves(files: Files) -> int:
    """Return how much smaller Python's files are in Brotli, which Chromium can't read."""
    sizes = {name.rpartition("-")[0]: len(content) for name, content in files.items()}
    return sum(
        sizes[name.replace("/brotli/", "/")] - size for name, size in sizes.items() if "/brotli/" in name
    )


def on_a_slow_line(browser: Browser, files: Files, link: str) -> Iterator[Figure]:
    with StaticHost(files) as host, browser.new_context(service_workers="block") as context:
        SlowLine(*SLOW_LINE).connect(host)
        page = context.new_page()
        page.add_init_script(STOPWATCH + BOARD_STOPWATCH)
        page.goto(host.url + link, wait_until="commit")
        board, ready = page.evaluate("Promise.all([boardAt, readyAt])")
        sent = sum(sent.size for sent in host.sent)
    yield Figure("Slow line: a link's board", board, "ms", at_most=2000)
    yield Figure("Slow line: ready", ready, "ms")
    yield Figure("Slow line: sent", sent, "bytes", at_most=5_200_000)


def figures() -> Iterator[Figure]:
    site = website.whole_site()
    stock, link = stock_site(), pygrid.new("samegame", seed="start-up").link()

    with sync_playwright() as playwright:
        with chromium.launch(playwright) as browser:
            print(f"Chromium {browser.version}")
            yield Figure("To the first board", bytes_to_first_board(browser, site, link), "bytes")
            sizes = bytes_to_ready(browser, site, link), bytes_to_ready(browser, stock, "")
            yield from compare_with_stock("To ready", *sizes, "bytes")
            yield Figure(
                "To ready, with Brotli", sizes[0] - bytes_that_brotli_saves(site), "bytes", at_most=4_100_000
            )
            yield from on_a_slow_line(browser, site, link)
        with StaticHost(site, compress=True) as ours, StaticHost(stock, compress=True) as theirs:
            rounds = [
                visits(playwright, ours.url + link, UNTIL_CACHED, DROP_SNAPSHOT, "0")
                + visits(playwright, theirs.url, "0", "0")
                for _ in range(ROUNDS)
            ]
    cold, again, without_snapshot, stock_cold, stock_again = map(statistics.median, zip(*rounds, strict=True))
    yield from compare_with_stock("Cold start", cold, stock_cold, "ms", at_most=0.6)
    yield from compare_with_stock("Return visit", again, stock_again, "ms", at_most=0.5)
    yield from compare_with_stock("Return visit without the snapshot", without_snapshot, stock_again, "ms")


def compare_with_stock(
    name: str, ours: float, stock: float, unit: str, at_most: float | None = None
) -> Iterator[Figure]:
    yield Figure(name, ours, unit)
    yield Figure(f"{name}, stock Pyodide", stock, unit)
    yield Figure(f"{name}, against stock", ours / stock, "x", at_most=at_most)


if __name__ == "__main__":
    sys.exit(publish(figures()))
