"""What stored games cost: start-up, a move and Home, with ten of them and with very many.

    python -m benchmarks.saves [GAMES] [--against REV]

The games arrive as a player's would, by an import, in a browser that keeps its storage on disk.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from functools import partial
from itertools import islice, product
from random import Random
from typing import NamedTuple

from playwright.sync_api import BrowserContext, FilePayload, Page, sync_playwright

import pygrid
from benchmarks.browser import UNTIL_CACHED, WHEN_READY, GamePage, timed_click
from benchmarks.commits import site_of
from benchmarks.figures import Figure, publish
from tools import chromium, website
from tools.python_bundle import Files
from tools.static_host import StaticHost

FEW, MANY = 10, 50_000
ROUNDS = 12
SMALL_IMPORT = f"importing {FEW} more"
# From few games to many. An import looks up each of its games, which takes longer in a large database.
MOST_GROWTH = {"start-up": 1.25, "a move": 1.25, "Home": 1.25, SMALL_IMPORT: 2}
MOST_SLOWDOWN = 1.1  # against another commit; two runs of one site differ by nearly this much
THIS_TREE = "this tree"

# Measures from the choice of a file until the page says what it added. Earlier releases don't ask for a yes.
IMPORT = """() => {
  window.elapsed = new Promise((resolve, reject) => addEventListener("change", async ({ timeStamp }) => {
    const text = () => document.querySelector("dialog[open]")?.textContent ?? "";
    while (!text().includes("Added")) {
      if (text().includes("Nothing was changed")) return reject(new Error(text()));
      const buttons = [...document.querySelectorAll("dialog button")];
      buttons.find((button) => button.textContent === "Yes, import")?.click();
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
    resolve(performance.now() - timeStamp);
  }, { capture: true, once: true }));
}"""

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


class Profile(NamedTuple):
    """A browser with its own storage."""

    site: str
    games: int

    def __str__(self) -> str:
        return f"{self.games:,} games, {self.site}"


def finished_games(colors: str = "RGB") -> Iterator[pygrid.Game]:
    for tiles in product(colors, repeat=11):
        game = pygrid.read(f"{tiles[0]}{''.join(tiles[:5])}\n{''.join(tiles[5:])}")
        while not game.is_over():
            game.play(next(game.legal_moves()))
        yield game


def backup(games: Iterable[pygrid.Game]) -> bytes:
    """Return a backup in the first version of the format, which every release reads."""
    lines = (
        f"{date(2026, 1, 1) - timedelta(number // 50)} {game.link()}" for number, game in enumerate(games)
    )
    return "\n".join(("pygrid backup 1", *lines, "end")).encode()


def time_import(page: Page, content: bytes) -> float:
    """Return the milliseconds that the page works on an import, without the time that clicks take to make."""
    for name in "Menu", "Statistics":
        page.get_by_role("button", name=name).click()
    chooser = page.locator("dialog input[type=file]")
    chooser.wait_for(state="attached")
    page.evaluate(IMPORT)
    chooser.set_input_files(FilePayload(name="backup.txt", mimeType="text/plain", buffer=content))
    return float(page.evaluate("elapsed"))


def time_start(driver: GamePage) -> float:
    driver.tab.reload()
    driver.wait_until_ready()
    elapsed = driver.tab.evaluate("readyAt")
    driver.tab.wait_for_timeout(500)  # The next game is dealt meanwhile.
    return float(elapsed)


def timed_move(driver: GamePage) -> float:
    group = driver.tab.get_by_role("gridcell", name="group of").last
    row, column = (int(group.get_attribute(name) or 0) for name in ("data-row", "data-col"))
    return timed_click(driver, driver.cell((row, column)), ".popping")


def undo(driver: GamePage) -> None:
    driver.tab.get_by_role("button", name="Undo").click()
    driver.wait_until_ready()


def time_move(driver: GamePage) -> float:
    elapsed = timed_move(driver)
    undo(driver)
    return elapsed


def time_home(driver: GamePage) -> float:
    """Time Home shortly after a move, which changes what Home says about the game."""
    page, address = driver.tab, driver.tab.url
    timed_move(driver)
    page.wait_for_timeout(200)
    elapsed = page.evaluate(OPEN_HOME)
    if page.url != address:
        driver.open(address)
    undo(driver)
    return float(elapsed)


def time_small_import(driver: GamePage, new_games: Iterator[pygrid.Game]) -> float:
    elapsed = time_import(driver.tab, backup(islice(new_games, FEW)))
    driver.tab.reload()  # This closes the sheets, however many the release has opened.
    driver.wait_until_ready()
    driver.tab.wait_for_timeout(500)
    return elapsed


def typical_costs(drivers: dict[Profile, GamePage]) -> dict[str, dict[Profile, float]]:
    """Time the browsers in turns, so that a change in the machine's speed affects them all alike.

    The order is shuffled in each round, and there is a pause after each turn, because one browser's
    background work can delay the next browser.
    """
    costs, random = {}, Random(0)
    for name, measure, rounds in (
        ("start-up", time_start, ROUNDS),
        ("a move", time_move, 6 * ROUNDS),
        ("Home", time_home, 2 * ROUNDS),
        (SMALL_IMPORT, partial(time_small_import, new_games=finished_games("YPO")), ROUNDS),
    ):
        time.sleep(8)  # The coach has time to finish.
        times: dict[Profile, list[float]] = {profile: [] for profile in drivers}
        for _round in range(rounds):
            for profile in random.sample(list(drivers), len(drivers)):
                times[profile].append(measure(drivers[profile]))
                time.sleep(0.1)
        costs[name] = {profile: interquartile_mean(each) for profile, each in times.items()}
    return costs


def interquartile_mean(times: list[float]) -> float:
    """Return the mean of the middle half. A median would jump, because times cluster on display frames."""
    quarter = len(times) // 4
    return statistics.mean(sorted(times)[quarter:-quarter])


def open_game(browser: BrowserContext, url: str) -> GamePage:
    """Open a game, and wait until the site has been cached and the coach has finished."""
    page = browser.new_page()
    page.add_init_script(WHEN_READY)
    driver = GamePage(page, url)
    driver.go_to(url + pygrid.new(preset="pocket", seed="saves").link())
    driver.wait_until_ready()
    page.evaluate(UNTIL_CACHED)
    page.wait_for_timeout(8000)
    return driver


def measure(sites: dict[str, Files], many: int) -> dict[str, dict[Profile, float]]:
    """Return the milliseconds that each task takes in each browser."""
    drivers, imports = {}, {}
    with sync_playwright() as playwright, ExitStack() as stack:
        for games, (site, files) in product((FEW, many), sites.items()):
            host, folder = (
                stack.enter_context(StaticHost(files)),
                stack.enter_context(tempfile.TemporaryDirectory()),
            )
            browser, profile = (
                stack.enter_context(chromium.launch_profile(playwright, folder)),
                Profile(site, games),
            )
            drivers[profile], content = open_game(browser, host.url), backup(islice(finished_games(), games))
            imports[profile] = time_import(drivers[profile].tab, content)
        return {"importing": imports, **typical_costs(drivers)}


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=int, default=MANY)
    parser.add_argument("--against", metavar="REV")
    options = parser.parse_args()
    many, other = options.games, options.against
    sites = {THIS_TREE: website.whole_site()} | ({other: site_of(other)} if other else {})
    for name, costs in measure(sites, many).items():
        yield from (Figure(f"{name}, {profile}", ms, "ms") for profile, ms in costs.items())
        # The first import is timed only once, and a single short time is too noisy to compare.
        sizes = (many,) if name == "importing" else (FEW, many)
        if FEW in sizes:
            growth = costs[Profile(THIS_TREE, many)] / costs[Profile(THIS_TREE, FEW)]
            yield Figure(f"{name}, {many:,} games against {FEW}", growth, "x", at_most=MOST_GROWTH[name])
        for games in sizes if other else ():
            ratio = costs[Profile(THIS_TREE, games)] / costs[Profile(other, games)]
            yield Figure(f"{name}, {games:,} games, against {other}", ratio, "x", at_most=MOST_SLOWDOWN)


if __name__ == "__main__":
    sys.exit(publish(figures()))
