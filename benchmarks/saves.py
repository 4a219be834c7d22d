"""What stored games cost: start-up, a move and Home, with ten of them and with very many.

    python -m benchmarks.saves [GAMES]

The games arrive as a player's would, by an import, in a browser that keeps its storage on disk.
"""

import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from itertools import islice, product

from playwright.sync_api import Page, expect, sync_playwright

import pygrid
from benchmarks.browser import WHEN_READY, GamePage, timed_click
from benchmarks.figures import Figure, publish
from tools import chromium, website
from tools.static_host import StaticHost

FEW, MANY = 10, 50_000
ROUNDS = 9
MOST_GROWTH = 1.25
IMPORT_MS = 1_800_000

# Measures until the first painted frame that shows what the screen finally shows. Home is drawn from its
# cache, and then again from Python's answer. Earlier releases have the Play sheet instead.
OPEN_HOME = """async () => {
  const start = performance.now();
  document.querySelector(".mode, [data-command=home]").click();
  let shown, elapsed;
  while (performance.now() < start + 400) {
    await new Promise(requestAnimationFrame);
    const text = document.querySelector("dialog, .home")?.textContent;
    await new Promise((resolve) => setTimeout(resolve));
    if (text !== shown) [shown, elapsed] = [text, performance.now() - start];
  }
  document.querySelector("dialog")?.close();
  return elapsed;
}"""


def finished_games() -> Iterator[pygrid.Game]:
    for tiles in product("RGB", repeat=11):
        game = pygrid.read(f"{tiles[0]}{''.join(tiles[:5])}\n{''.join(tiles[5:])}")
        while not game.is_over():
            game.play(next(game.legal_moves()))
        yield game


def backup(games: int) -> bytes:
    """In the first version of the format, which every release reads."""
    days = (date(2026, 1, 1) - timedelta(number // 50) for number in range(games))
    lines = (f"{day} {game.link()}" for day, game in zip(days, islice(finished_games(), games), strict=True))
    return "\n".join(("pygrid backup 1", *lines, "end")).encode()


def imported(page: Page, content: bytes) -> bool:
    """Whether there was room."""
    for name in "Menu", "Statistics":
        page.get_by_role("button", name=name).click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import", exact=True).click()
    chooser.value.set_files({"name": "backup.txt", "mimeType": "text/plain", "buffer": content})
    added, refused = page.get_by_text(re.compile("^Added")), page.get_by_text("Nothing was changed")
    agree = page.get_by_role("button", name="Yes, import")
    expect(added.or_(refused).or_(agree)).to_be_visible(timeout=IMPORT_MS)
    if agree.is_visible():  # An earlier release, measured for comparison, shows no preview.
        agree.click()
        expect(added.or_(refused)).to_be_visible(timeout=IMPORT_MS)
    return added.is_visible()


def time_start(driver: GamePage) -> dict[str, float]:
    driver.tab.reload()
    driver.wait_until_ready()
    elapsed = driver.tab.evaluate("readyAt")
    driver.tab.wait_for_timeout(500)  # The next game is dealt meanwhile.
    return {"start-up": elapsed}


def timed_move(driver: GamePage) -> float:
    group = driver.tab.get_by_role("gridcell", name="group of").last
    row, column = (int(group.get_attribute(name) or 0) for name in ("data-row", "data-col"))
    return timed_click(driver, driver.cell((row, column)), ".popping")


def undo(driver: GamePage) -> None:
    driver.tab.get_by_role("button", name="Undo").click()
    driver.wait_until_ready()


def time_move(driver: GamePage) -> dict[str, float]:
    elapsed = timed_move(driver)
    undo(driver)
    return {"a move": elapsed}


def time_home(driver: GamePage) -> dict[str, float]:
    """Time Home shortly after a move, which changes what Home says about the game."""
    page, address = driver.tab, driver.tab.url
    timed_move(driver)
    page.wait_for_timeout(200)
    elapsed = page.evaluate(OPEN_HOME)
    if page.url != address:
        driver.open(address)
    undo(driver)
    return {"Home": elapsed}


def median_costs(drivers: dict[int, GamePage]) -> dict[int, dict[str, float]]:
    """Time the browsers in turns, so that a change in the machine's speed affects them all alike."""
    times: dict[int, dict[str, list[float]]] = {games: {} for games in drivers}
    for measure, rounds in (time_start, ROUNDS), (time_move, 3 * ROUNDS), (time_home, 3 * ROUNDS):
        time.sleep(8)  # The coach has time to finish.
        for _round, (games, driver) in product(range(rounds), drivers.items()):
            for name, elapsed in measure(driver).items():
                times[games].setdefault(name, []).append(elapsed)
    return {
        games: {name: statistics.median(each) for name, each in by_name.items()}
        for games, by_name in times.items()
    }


def figures(many: int = MANY) -> Iterator[Figure]:
    link, drivers = pygrid.new(preset="pocket", seed="saves").link(), {}
    with StaticHost(website.whole_site()) as host, sync_playwright() as playwright, ExitStack() as stack:
        for games in FEW, many:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            browser = stack.enter_context(chromium.launch_profile(playwright, folder))
            page, content = browser.new_page(), backup(games)
            page.add_init_script(WHEN_READY)
            driver = drivers[games] = GamePage(page, host.url)
            driver.go_to(host.url + link)
            driver.wait_until_ready()
            page.wait_for_function("async () => Boolean(await caches.match('snapshot'))", polling=500)
            page.wait_for_timeout(8000)
            start = time.perf_counter()
            if not imported(page, content):
                print(f"There is no room for {games:,} games.")
                return
            yield Figure(f"importing {games:,} games", time.perf_counter() - start, "s")
        found = median_costs(drivers)
    for games, costs in found.items():
        yield from (Figure(f"{name}, {games:,} games", ms, "ms") for name, ms in costs.items())
    for name, ms in found[many].items():
        yield Figure(f"{name}, {many:,} games against {FEW}", ms / found[FEW][name], "x", at_most=MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(publish(figures(*map(int, sys.argv[1:]))))
