"""How long a player waits on the screens that other benchmarks leave out. Each time is the worst of three.

A time runs from the click until the answer is in the page. Each round has fresh boards and a new profile.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator

import pygrid
from benchmarks.browser import GamePage, browser_and_site
from benchmarks.figures import Figure, publish

ROUNDS = 3
QUICK_MS, SEARCH_MS = 500, 2000  # the limits for an answer that needs no search, and for one that does

# Clicks a button, and measures until an element with the selector has a text that matches the pattern.
STOPWATCH = """async (button, [selector, pattern]) => {
  const isShown = () => [...document.querySelectorAll(selector)].some(
    (element) => new RegExp(pattern).test(element.textContent));
  const start = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame); while (!isShown());
  return performance.now() - start;
}"""

Wait = tuple[str, float, float]  # what was waited for, the milliseconds, and the limit


def wait_after(driver: GamePage, button: str, selector: str, pattern: str = "") -> float:
    """Press the button whose name starts with `button`, once Python is idle, and time the answer."""
    driver.wait_until_idle()
    in_reach = driver.tab.locator("dialog[open], body:not(:has(dialog[open]))")
    found = in_reach.get_by_role("button", name=re.compile(f"^{button}")).first
    return float(found.evaluate(STOPWATCH, [selector, pattern]))


def close_sheet(driver: GamePage) -> None:
    driver.tab.keyboard.press("Escape")
    driver.wait_until_ready()


def game_waits(driver: GamePage, name: str, game: pygrid.Game) -> Iterator[Wait]:
    """Yield the waits in a game that is dealt from Home, and then those at the end of `game`."""
    wait_after(driver, "Home", ".home")
    yield f"{name}: from Home to the first goal", wait_after(driver, name, "#goal", r"\d"), SEARCH_MS
    yield f"{name}: a hint", wait_after(driver, "Hint", ".area"), QUICK_MS
    wait_after(driver, "Menu", "dialog", "Show solution")
    yield f"{name}: the solution", wait_after(driver, "Show solution", "dialog .resting"), SEARCH_MS
    close_sheet(driver)
    while not game.is_over():
        game.play(next(game.legal_moves()))
    driver.open(game.link())
    yield f"{name}: Share", wait_after(driver, "Share", "dialog textarea"), QUICK_MS
    close_sheet(driver)
    yield f"{name}: the whole review", wait_after(driver, "Review", "#status", "best:"), SEARCH_MS


def other_waits(driver: GamePage) -> Iterator[Wait]:
    wait_after(driver, "Home", ".home")
    wait_after(driver, "Menu", "dialog", "Statistics")
    yield "Statistics", wait_after(driver, "Statistics", "dialog", "Export"), QUICK_MS
    close_sheet(driver)
    yield "Puzzles, the first time", wait_after(driver, "Puzzles", "#goal", "rating"), SEARCH_MS
    wait_after(driver, "Home", ".home")
    yield "Rush: its first screen", wait_after(driver, "Rush", "button", "^Start"), QUICK_MS
    yield "Rush: the first puzzle", wait_after(driver, "Start", "[data-testid=rush][data-lives]"), QUICK_MS
    wait_after(driver, "Home", ".home")
    wait_after(driver, "Menu", "dialog", "Workshop")
    yield "The Workshop", wait_after(driver, "Workshop", ".workshop", "Pick a colour"), QUICK_MS


def figures() -> Iterator[Figure]:
    times = defaultdict[tuple[str, float], list[float]](list)
    with browser_and_site() as (browser, url):
        for number in range(ROUNDS):
            driver, seed = GamePage(browser.new_page(service_workers="block"), url), f"survey {number}"
            driver.open(pygrid.new(preset="mini", seed=seed).link())
            for name, elapsed, limit in (
                *game_waits(driver, "Survival", pygrid.new(preset="survival", seed=seed)),
                *game_waits(driver, "Match 3", pygrid.new("party", preset="match3", seed=seed)),
                *other_waits(driver),
            ):
                times[name, limit].append(elapsed)
            driver.tab.close()
    for (name, limit), each in times.items():
        yield Figure(name, max(each), "ms", at_most=limit)


if __name__ == "__main__":
    sys.exit(publish(figures()))
