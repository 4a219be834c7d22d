"""How soon Rush shows its next puzzle, and how simulated players of three strengths fare.

python -m benchmarks.rush
"""

import statistics
import sys
from collections.abc import Iterator
from itertools import pairwise

from playwright.sync_api import Page

from benchmarks.browser import UNTIL_CACHED, GamePage, browser_and_site, timing_figures
from benchmarks.figures import Figure, publish
from benchmarks.rush_players import PLAYERS, rating_after_puzzles, rush_score
from pygrid.analysis.exact import winning_move
from pygrid.deal.bank import Bank
from pygrid.formats.run_link import BANK_GAMES
from pygrid.games.rules import cells_of
from pygrid.page.names import game_title
from pygrid.rush import Run
from tools.toolchain import ROOT

PUZZLES, SEEDS = 40, 20
LIMIT_MS = 100

# Measures from the click until the page has painted the outcome, without the animation. Motion is off, so all
# that is left of the animation is the timer that highlights each wave of a combo.
STOPWATCH = """() => {
  const realTimeout = window.setTimeout;
  let animation = 0;
  window.setTimeout = (callback, delay) => {
    const isHighlight = document.querySelector(".lifted") && delay < 1000;
    return realTimeout(() => ((animation += isHighlight ? delay : 0), callback()), delay);
  };
  window.elapsed = new Promise((resolve) => addEventListener("click", async ({ timeStamp }) => {
    do await new Promise(requestAnimationFrame);
    while (document.documentElement.dataset.state !== "ready");
    window.setTimeout = realTimeout;
    setTimeout(() => resolve(performance.now() - timeStamp - animation));
  }, { capture: true, once: true }));
}"""


def bank_of(game: str) -> Bank:
    return Bank(game, (ROOT / "bank" / f"{game}.txt").read_text())


def time_run(page: Page, site: str, game: str) -> Iterator[Figure]:
    """Play today's Rush without a mistake, and time each move."""
    driver, last_moves, other_moves = GamePage(page, site), list[float](), list[float]()
    driver.go_to(site)
    driver.wait_until_ready()
    page.get_by_role("button", name="Home").click()
    page.get_by_role("button", name="Rush").click()
    page.get_by_role("radio", name=game_title(game)).check()
    driver.wait_until_idle()
    page.evaluate(UNTIL_CACHED)
    page.wait_for_timeout(5000)
    page.get_by_role("button", name="Start").click()
    driver.wait_until_ready()
    run = Run(bank_of(game), page.evaluate("new Date().toLocaleDateString('sv')"))
    while run.solved < PUZZLES and (move := winning_move(run.game)):
        *first, last = cells_of(move)
        for cell in first:
            driver.cell(cell).click()
        page.evaluate(STOPWATCH)
        driver.cell(last).click()
        run = run.after(move)
        (other_moves if run.game.moves else last_moves).append(page.evaluate("elapsed"))
    if page.get_by_test_id("rush").get_attribute("data-solved") != str(PUZZLES):
        raise RuntimeError("The page didn't count every puzzle as solved.")
    yield from timing_figures(f"{game}: from the last move to the next puzzle", last_moves, LIMIT_MS)
    yield from timing_figures(f"{game}: any other move", other_moves, LIMIT_MS)


def player_figures(game: str) -> Iterator[Figure]:
    bank, seeds = bank_of(game), [f"bench-{number}" for number in range(SEEDS)]
    ratings = []
    for player in PLAYERS:
        scores = [rush_score(player, bank, seed) for seed in seeds]
        ratings.append([rating_after_puzzles(player, bank, seed, 30) for seed in seeds])
        yield Figure(f"{game}: {player.name} player, mean Rush score", statistics.mean(scores), "puzzles")
        yield Figure(f"{game}: {player.name} player, mean rating after 30", statistics.mean(ratings[-1]), "")
    in_order = sum(all(low < high for low, high in pairwise(trio)) for trio in zip(*ratings, strict=True))
    yield Figure(f"{game}: trials of {SEEDS} with the ratings in order", in_order, "", at_least=0.9 * SEEDS)


def figures() -> Iterator[Figure]:
    with browser_and_site() as (browser, site):
        for game in BANK_GAMES:
            with browser.new_context(reduced_motion="reduce") as context:
                yield from time_run(context.new_page(), site, game)
    for game in BANK_GAMES:
        yield from player_figures(game)


if __name__ == "__main__":
    sys.exit(publish(figures()))
