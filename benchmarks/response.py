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
from benchmarks.browser import GamePage, browser_and_site, timed_click, timing_figures
from benchmarks.compat import choose_deal
from benchmarks.figures import Figure, publish
from pygrid.deal import PRESETS, Deal, finish
from pygrid.games.rules import cells_of

THROTTLE = 4
REACTION_MS, CLICK_MS, HINT_MS, FIRST_GOAL_MS = 40, 130, 1200, 1000

# The goals appear once par is known. The first release has no goals. It shows par under the score instead,
# except in Score Attack.
GOALS_IF_ANY = "[data-testid=goals], body:not(:has(#goal))"
PAR = "[data-testid=goals], #target:has-text('par')"
MISTAKE_TEXT = re.compile(r"[Mm]ove \d+.* (cost|lost)")

# Measures from a click until the old goals have gone and a number stands among the new ones.
UNTIL_FIRST_GOAL = """() => {
  window.elapsed = new Promise((resolve) => addEventListener("click", async ({ timeStamp }) => {
    const hasNumber = () => /\\d/.test(document.getElementById("goal").textContent);
    while (hasNumber()) await new Promise(requestAnimationFrame);
    while (!hasNumber()) await new Promise(requestAnimationFrame);
    resolve(performance.now() - timeStamp);
  }, { capture: true, once: true }));
}"""

BASELINE = """<html data-state="ready">
<div id="square" style="width:600px;height:600px;background:tomato"></div>
<script>square.onclick = async () => {
  document.documentElement.dataset.state = "busy";
  square.append(Object.assign(document.createElement("i"), { className: "popping" }));
  await square.animate({ transform: ["none", "translateY(40px)"] }, 400).finished;
  document.documentElement.dataset.state = "ready";
}</script>"""


def solution_cells(driver: GamePage, deal: Deal) -> list[Locator]:
    return [driver.cell(cell) for move in deal.solution for cell in cells_of(move)]


def deal_of(preset: str, seed: str) -> Deal:
    return finish(choose_deal("samegame", seed, preset=preset))


def open_game(browser: Browser, url: str, deal: Deal) -> GamePage:
    """Open the deal, and return as soon as it can be played, while Python still computes the goals."""
    driver = GamePage(browser.new_page(service_workers="block"), url)
    driver.go_to(url + pygrid.Game(deal.puzzle).link())
    driver.wait_until_ready()
    return driver


def time_clicks(
    driver: GamePage,
    places: Iterable[Locator],
    before: Callable[[], object] = lambda: None,
    awaited: str = ".popping",
) -> list[float]:
    """Click each place, close the tab, and return the milliseconds until each click had a visible effect."""
    times = []
    for place in places:
        before()
        times.append(timed_click(driver, place, awaited))
    driver.tab.close()
    return times


def baseline(browser: Browser) -> tuple[GamePage, list[Locator]]:
    """Return the baseline page and the places to click on it."""
    page = browser.new_page()
    page.set_content(BASELINE)
    return GamePage(page, page.url), [page.locator("#square")] * 30


def dropped_frames(name: str, browser: Browser, driver: GamePage, places: list[Locator]) -> Iterator[Figure]:
    """Click each place with the CPU throttled, and yield the counts of all frames and dropped frames."""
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
    yield from timing_figures("click to frame, baseline", time_clicks(*baseline(browser)))
    driver = open_game(browser, url, deal)
    yield from timing_figures(
        "click to frame, Expert", time_clicks(driver, solution_cells(driver, deal)), CLICK_MS
    )
    driver = open_game(browser, url, deal)
    times = time_clicks(driver, solution_cells(driver, deal), awaited=".pressed, .popping")
    yield from timing_figures("click to the first reaction, Expert", times, REACTION_MS)
    driver = open_game(browser, url, deal)
    times = time_clicks(driver, solution_cells(driver, deal), lambda: driver.tab.keyboard.press("h"))
    yield from timing_figures("click to frame, Expert, during a search", times, CLICK_MS)


def sample_deals() -> dict[str, Deal]:
    deals = {preset.name: deal_of(key, "response") for key, preset in PRESETS.items()}
    return deals | {"Block Party, Hard": finish(choose_deal("blockparty", "response", grade=4))}


def measure_hints(browser: Browser, url: str) -> Iterator[Figure]:
    party = pygrid.new("party", seed="response")
    deals = sample_deals() | {"Score Attack": Deal(party.puzzle, pygrid.solve(party, work=40_000).moves)}
    for name, deal in deals.items():
        # The game is opened from a link, so that the coach doesn't know the solution.
        driver, hints = open_game(browser, url, deal), []
        page = driver.tab
        page.wait_for_selector(GOALS_IF_ANY)  # Otherwise the first hint would wait for par.
        for move in deal.solution[:4]:
            hints.append(timed_click(driver, page.locator("[data-command=hint]"), ".area"))
            driver.play(move)
        yield from timing_figures(f"first hint, {name}", hints, HINT_MS)
        page.close()


def measure_reviews(browser: Browser, url: str) -> Iterator[Figure]:
    """Time how long a review takes to show its first mistake, in games that always pop the biggest group."""
    for key, preset in PRESETS.items():
        game = pygrid.new(preset=key, seed="response")
        while moves := list(game.legal_moves()):
            game.play(max(moves, key=lambda move: len(game.board.group_at(*cells_of(move)))))
        page = browser.new_page(service_workers="block")
        page.goto(url + game.link())
        page.wait_for_selector(PAR, state="attached")
        page.get_by_role("button", name="Review").click()
        start = perf_counter()
        page.get_by_text(MISTAKE_TEXT).first.wait_for(timeout=120_000)
        yield Figure(f"a review's first finding, {preset.name}", perf_counter() - start, "s", at_most=1)
        page.close()


def measure_deals(browser: Browser, url: str) -> Iterator[Figure]:
    for name, deal in sample_deals().items():
        driver, new_games = open_game(browser, url, deal), []
        page = driver.tab
        for _ in range(2):
            page.wait_for_timeout(4000)
            new_games.append(timed_click(driver, page.locator("button:has-text('New game')"), ".resting"))
        yield Figure(f"New game after 4 s of thought, {name}, worst", max(new_games), "ms")
        page.close()


def measure_goals(browser: Browser, url: str) -> Iterator[Figure]:
    """Time how long a new Expert game takes to show its first goal, once it has been dealt."""
    driver, times = open_game(browser, url, deal_of("expert", "response")), []
    for _game in range(5):
        driver.tab.wait_for_selector(PAR)
        driver.tab.wait_for_timeout(4000)  # The next game is dealt meanwhile.
        driver.tab.evaluate(UNTIL_FIRST_GOAL)
        driver.tab.get_by_role("button", name="New game").click()
        times.append(driver.tab.evaluate("elapsed"))
    driver.tab.close()
    yield from timing_figures("New game to the first goal, Expert", times, FIRST_GOAL_MS)


def measure_frames(browser: Browser, url: str) -> Iterator[Figure]:
    deal = deal_of("expert", "response")
    yield from dropped_frames("baseline", browser, *baseline(browser))
    driver = open_game(browser, url, deal)
    # Throttling keeps one core spinning, so let Python finish the next deal and par first.
    driver.tab.wait_for_selector(PAR)
    yield from dropped_frames("Expert", browser, driver, solution_cells(driver, deal)[:30])


PARTS = {
    "moves": measure_moves,
    "hints": measure_hints,
    "reviews": measure_reviews,
    "deals": measure_deals,
    "goals": measure_goals,
    "frames": measure_frames,
}


def figures() -> Iterator[Figure]:
    parts = sys.argv[1:] or PARTS
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part called {min(unknown)}. Choose from: {', '.join(PARTS)}.")
    with browser_and_site() as (browser, url):
        for part in parts:
            yield from PARTS[part](browser, url)


if __name__ == "__main__":
    sys.exit(publish(figures()))
