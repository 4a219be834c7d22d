"""Survival and Match 3: the coach's strength, who earns the stars, and the speed of a very long game.

Run `python -m benchmarks.spinoffs [coach|long] [--seed WORDS]`. The seed chooses the boards.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from random import Random

from playwright.sync_api import Browser

import pygrid
from benchmarks.browser import UNTIL_CACHED, WHEN_READY, GamePage, browser_and_site, timed_click
from benchmarks.figures import Figure, publish
from benchmarks.goals import median_goals, star_rates
from pygrid import Game
from pygrid.analysis import Analysis, Goals
from pygrid.games.rules import Move, cells_of
from pygrid.play import finish

BOARDS, GAMES_PER_BOARD = 30, 10
LONG_GAME, TIMED_MOVES = 1000, 40

# A player rates each legal move, and makes the best. Ties are broken at random.
Player = Callable[[Game, Move], float]


def group_size(game: Game, move: Move) -> int:
    return len(game.board.group_at(*cells_of(move)))


def is_not_saved_color(game: Game, move: Move) -> bool:
    [(saved, _count)] = game.puzzle.board.color_counts().most_common(1)
    return game.board.at(*cells_of(move)) != (saved, "O")


def fewest_lone_tiles(game: Game, move: Move) -> int:
    board = game.rules.as_seen(game.position).play(game.position, move).position.board
    return -board.layout.count_lone(board.packed)


def line_size(game: Game, move: Move) -> int:
    _swapped, first_wave, *_rest = game.rules.play(game.position, move).events
    return len(getattr(first_wave, "cells", ()))


SURVIVAL_PLAYERS = {
    "biggest group": group_size,
    "saver": is_not_saved_color,
    "careful player": fewest_lone_tiles,
}
MATCH3_PLAYERS: dict[str, Player] = {"random swap": lambda _game, _move: 0, "biggest line": line_size}


def score_of(player: Player, start: Game, random: Random) -> int:
    game = start.copy()
    while moves := list(game.legal_moves()):
        game.play(max(moves, key=lambda move: (player(game, move), random.random())))
    return game.score


def measure_preset(
    game: str, preset: str, players: Mapping[str, Player], times_first_player: float, seed: str
) -> Iterator[Figure]:
    """Yield the stars that each player earns, and how par compares with the first player's score."""
    thresholds, games, random = [], defaultdict[str, list[tuple[int, Goals]]](list), Random(seed)
    for number in range(BOARDS):
        start = pygrid.new(game, preset=preset, seed=f"{seed} {number}")
        analysis = Analysis(start.puzzle)
        if not (goals := finish(analysis.goals())):
            sys.exit(f"There are no goals in {start.link()}")
        thresholds.append((*goals, finish(analysis.par()).score))
        for name, player in players.items():
            games[name] += [(score_of(player, start, random), goals) for _ in range(GAMES_PER_BOARD)]
    yield from median_goals(preset, thresholds)
    baseline = next(iter(players))
    ratio = statistics.mean(par for *_, par in thresholds) / statistics.mean(
        score for score, _ in games[baseline]
    )
    yield Figure(f"{preset}: mean par over the {baseline}'s mean score", ratio, at_least=times_first_player)
    for name, played in games.items():
        yield from star_rates(preset, name, played)


def measure_coach(seed: str) -> Iterator[Figure]:
    yield from measure_preset("samegame", "survival", SURVIVAL_PLAYERS, 2, seed)
    yield from measure_preset("samegame", "megashift", SURVIVAL_PLAYERS, 2, seed)
    yield from measure_preset("party", "match3", MATCH3_PLAYERS, 1.5, seed)


def long_game(seed: str) -> Game:
    """Return a game of Survival that the solver keeps going until well after move 1,000."""
    games = (pygrid.new(preset="survival", seed=f"{seed} {number}") for number in count())
    solved = (pygrid.solve(game, work=4_000_000).game for game in games)
    return next(game for game in solved if len(game.moves) > LONG_GAME + 2 * TIMED_MOVES)


def open_after(browser: Browser, url: str, game: Game, played: int) -> GamePage:
    driver = GamePage(browser.new_page(), url)
    driver.tab.add_init_script(WHEN_READY)
    driver.open(game.after(played).link())
    driver.play(game.moves[played])  # This makes the game one that is saved and resumed.
    driver.tab.evaluate(UNTIL_CACHED)
    driver.wait_until_idle()
    return driver


def measure_long_game(seed: str) -> Iterator[Figure]:
    """Time the moves at the start and after 1,000 moves in turns, and then reopening each game."""
    game, moves, starts = (
        long_game(seed),
        defaultdict[int, list[float]](list),
        defaultdict[int, list[float]](list),
    )
    with browser_and_site() as (browser, url):
        drivers = {played: open_after(browser, url, game, played) for played in (1, LONG_GAME)}
        for number in range(1, TIMED_MOVES + 1):
            for played, driver in drivers.items():
                cell = driver.cell(*cells_of(game.moves[played + number]))
                moves[played].append(timed_click(driver, cell, ".popping"))
                driver.wait_until_idle()
        for _round in range(5):
            for played, driver in drivers.items():
                driver.tab.reload()
                driver.wait_until_idle()
                starts[played].append(driver.tab.evaluate("readyAt"))
    early, late = map(statistics.median, moves.values())
    yield Figure("a move at the start of Survival, median", early, "ms")
    yield Figure(f"a move after {LONG_GAME:,} moves, median", late, "ms")
    yield Figure("the late move against the early one", late / early, "x", at_most=1.15)
    yield Figure("reopening the short game, median", statistics.median(starts[1]), "ms")
    yield Figure("reopening the long game, median", statistics.median(starts[LONG_GAME]), "ms", at_most=2000)


PARTS = {"coach": measure_coach, "long": measure_long_game}


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--seed", default="spinoffs")
    options = parser.parse_args()
    for part, measure in PARTS.items():
        if options.part in (None, part):
            yield from measure(options.seed)


if __name__ == "__main__":
    sys.exit(publish(figures()))
