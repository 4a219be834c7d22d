"""How quickly the page answers: a click, a hint, a review, New game, and whether its animations drop frames.

The baseline is a page with one square that slides away when clicked, in the same browser.
To measure only some of these: `python -m benchmarks.response hints deals`.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter

from playwright.sync_api import Browser, Locator

import pygrid
from benchmarks.browser import GamePage, served, spread, timed_click
from benchmarks.compat import choose_deal
from benchmarks.figures import Figure, publish
from pygrid.deal import PRESETS, Deal, finish
from pygrid.games.rules import cells_of

THROTTLE = 4
CLICK_MS, HINT_MS = 50, 300

# The goals come with par. The first release has none, and shows par under the score in all but Score Attack.
GOALS_IF_ANY = "[data-testid=goals], body:not(:has(#goal))"
PAR = "[data-testid=goals], #target:has-text('par')"
FINDING = re.compile(r"[Mm]ove \d+.* (cost|lost)")

BASELINE = """<html data-state="ready">
<div id="square" style="width:600px;height:600px;background:tomato"></div>
<script>square.onclick = async () => {
  document.documentElement.dataset.state = "busy";
  square.append(Object.assign(document.createElement("i"), { className: "popping" }));
  await square.animate({ transform: ["none", "translateY(40px)"] }, 400).finished;
  document.documentElement.dataset.state = "ready";
}</script>"""


def targets(driver: GamePage, deal: Deal) -> list[Locator]:
    return [driver.cell(cell) for move in deal.solution for cell in cells_of(move)]


def deal_of(preset: str, seed: str) -> Deal:
    return finish(choose_deal("samegame", seed, preset=preset))


def opened(browser: Browser, url: str, deal: Deal) -> GamePage:
    """Return as soon as the board can be played, while Python is still looking for the goals."""
    driver = GamePage(browser.new_page(service_workers="block"), url)
    driver.go_to(url + pygrid.Game(deal.puzzle).link())
    driver.wait_until_ready()
    return driver


def clicks(
    driver: GamePage, places: Iterable[Locator], before: Callable[[], object] = lambda: None
) -> list[float]:
    times = []
    for place in places:
        before()
        times.append(timed_click(driver, place, ".popping"))
    driver.tab.close()
    return times


def baseline(browser: Browser) -> tuple[GamePage, list[Locator]]:
    """Return the baseline page and the places to click on it."""
    page = browser.new_page()
    page.set_content(BASELINE)
    return GamePage(page, page.url), [page.locator("#square")] * 30


def dropped_frames(name: str, browser: Browser, driver: GamePage, places: list[Locator]) -> Iterator[Figure]:
    """As Chromium's compositor counts them, with the page's thread slowed down."""
    page = driver.tab
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    for place in places:
        place.click()
        driver.wait_until_ready()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.close()
    reports = (event["args"].get("frame_reporter") for event in events if event["name"] == "PipelineReporter")
    frames = [report for report in reports if report and report["state"] != "STATE_NO_UPDATE_DESIRED"]
    dropped = sum(
        frame["state"] == "STATE_DROPPED" and frame.get("affects_smoothness", 0) for frame in frames
    )
    yield Figure(f"frames at {THROTTLE}x CPU throttling, {name}", len(frames))
    yield Figure(f"frames dropped, {name}", dropped)


def measure_moves(browser: Browser, url: str) -> Iterator[Figure]:
    deal = deal_of("expert", "response")
    yield from spread("click to frame, baseline", clicks(*baseline(browser)))
    driver = opened(browser, url, deal)
    yield from spread("click to frame, Expert", clicks(driver, targets(driver, deal)), CLICK_MS)
    driver = opened(browser, url, deal)
    times = clicks(driver, targets(driver, deal), lambda: driver.tab.keyboard.press("h"))
    yield from spread("click to frame, Expert, during a search", times, CLICK_MS)


def one_of_each() -> dict[str, Deal]:
    deals = {preset.name: deal_of(key, "response") for key, preset in PRESETS.items()}
    return deals | {"Block Party, Hard": finish(choose_deal("blockparty", "response", grade=4))}


def measure_hints(browser: Browser, url: str) -> Iterator[Figure]:
    party = pygrid.new("party", seed="response")
    deals = one_of_each() | {"Score Attack": Deal(party.puzzle, pygrid.solve(party, work=40_000).moves)}
    for name, deal in deals.items():
        # From a link, so that the coach has not been told the solution.
        driver, hints = opened(browser, url, deal), []
        page = driver.tab
        page.wait_for_selector(GOALS_IF_ANY)  # or the first hint would wait for par
        for move in deal.solution[:4]:
            hints.append(timed_click(driver, page.locator("[data-command=hint]"), ".area"))
            driver.play(move)
        yield from spread(f"first hint, {name}", hints, HINT_MS)
        page.close()


def measure_reviews(browser: Browser, url: str) -> Iterator[Figure]:
    """Of games in which the biggest group was always popped."""
    for key, preset in PRESETS.items():
        game = pygrid.new(preset=key, seed="response")
        while moves := list(game.legal_moves()):
            game.play(max(moves, key=lambda move: len(game.board.group_at(*cells_of(move)))))
        page = browser.new_page(service_workers="block")
        page.goto(url + game.link())
        page.wait_for_selector(PAR, state="attached")
        page.get_by_role("button", name="Review").click()
        start = perf_counter()
        page.get_by_text(FINDING).first.wait_for(timeout=120_000)
        yield Figure(f"a review's first finding, {preset.name}", perf_counter() - start, "s", at_most=3)
        page.close()


def measure_deals(browser: Browser, url: str) -> Iterator[Figure]:
    for name, deal in one_of_each().items():
        driver, new_games = opened(browser, url, deal), []
        page = driver.tab
        for _ in range(2):
            page.wait_for_timeout(4000)
            new_games.append(timed_click(driver, page.locator("button:has-text('New game')"), ".resting"))
        yield Figure(f"New game after 4 s of thought, {name}, worst", max(new_games), "ms")
        page.close()


def measure_frames(browser: Browser, url: str) -> Iterator[Figure]:
    deal = deal_of("expert", "response")
    yield from dropped_frames("baseline", browser, *baseline(browser))
    driver = opened(browser, url, deal)
    # Throttling keeps one core spinning, so let Python finish the next deal and par first.
    driver.tab.wait_for_selector(PAR)
    yield from dropped_frames("Expert", browser, driver, targets(driver, deal)[:30])


PARTS = {
    "moves": measure_moves,
    "hints": measure_hints,
    "reviews": measure_reviews,
    "deals": measure_deals,
    "frames": measure_frames,
}


def figures() -> Iterator[Figure]:
    parts = sys.argv[1:] or PARTS
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    with served() as (browser, url):
        for part in parts:
            yield from PARTS[part](browser, url)


if __name__ == "__main__":
    sys.exit(publish(figures()))
