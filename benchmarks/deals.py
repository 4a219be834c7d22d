"""Benchmarks of the dealers, the dailies, the levels and the Block Party search.

Run `python -m benchmarks.deals [DEALS]`. The naive reference rules replay every solution. All times are CPU
time.
"""

import sys
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from importlib import import_module
from statistics import mean, median
from typing import NamedTuple

import pygrid
from benchmarks.compat import Budget, deal_daily, random_board
from benchmarks.figures import Figure, publish
from pygrid.board import Board
from pygrid.deal import GRADES, PRESETS, Deal, Dealing, dealing, finish
from pygrid.deal.difficulty import difficulty
from pygrid.games import GAMES
from pygrid.games.blockparty import BlockParty
from pygrid.games.events import Removed
from pygrid.games.record import Puzzle
from pygrid.games.rules import Swap
from pygrid.play import Game
from pygrid.rng import Stream
from pygrid.search import search

naive = import_module("tests.reference")  # This hides the unannotated module from mypy.
HINT = Budget(work=1_000_000)


class Timed(NamedTuple):
    deal: Deal
    seconds: float


def time_deal(dealer: Dealing) -> Timed:
    start = time.process_time()
    deal = finish(dealer)
    return Timed(deal, time.process_time() - start)


def solution_clears(deal: Deal) -> bool:
    rules, board = deal.puzzle.rules, deal.puzzle.board
    if rules.has_shapes:
        left, _ = naive.blockparty_replay(naive.grid_of(board.rows(), board.rows("shape")), deal.solution)
        return not left and len(deal.solution) <= (rules.swaps or 0)
    left, _ = naive.samegame_replay(naive.grid_of(board.rows()), deal.solution)
    return not left


def timing_figures(name: str, seconds: Sequence[float]) -> Iterator[Figure]:
    yield Figure(f"{name}, median", 1000 * median(seconds), "ms")
    yield Figure(f"{name}, worst", 1000 * max(seconds), "ms")


def measure_deals(name: str, dealers: Iterable[Dealing]) -> Generator[Figure, None, list[Deal]]:
    """Yield figures for how long the deals take and how many can be cleared, and return the deals."""
    runs = list(map(time_deal, dealers))
    cleared = sum(solution_clears(deal) for deal, _ in runs)
    yield Figure(f"{name}, deals that replay to an empty board", cleared, at_least=len(runs))
    yield from timing_figures(f"{name}, deal", [seconds for _, seconds in runs])
    return [deal for deal, _ in runs]


def mean_largest_group(boards: Iterable[Board]) -> float:
    return mean(max(map(len, board.groups().values())) for board in boards)


def measure_groups(name: str, deals: Sequence[Deal]) -> Iterator[Figure]:
    """Yield the mean size of the largest group, for the deals and for random boards of the same size."""
    boards = [deal.puzzle.board for deal in deals]
    dimensions = boards[0].width, boards[0].height, len(boards[0].colors)
    baseline = mean_largest_group(
        random_board(Stream("baseline", seed), *dimensions) for seed in range(len(boards))
    )
    yield Figure(f"{name}, mean largest group", mean_largest_group(boards))
    yield Figure(f"{name}, mean largest group of random boards", baseline)


def greedy_game(puzzle: Puzzle) -> Game:
    """Return a game in which every move removed as many tiles as possible."""
    game, chaining = Game(puzzle), puzzle.rules.varied(["must-chain"])
    while moves := list(chaining.moves(game.position)) or list(game.legal_moves()):
        game.play(min(moves, key=lambda move: game.rules.play(game.position, move).position.board.remaining))
    return game


def measure_hints(name: str, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    """Yield how many puzzles the search clears within a hint's budget, and how long that takes."""
    found = []
    for puzzle in puzzles:
        start = time.process_time()
        if any(step.cleared for step in search(puzzle.rules, Game(puzzle).position, HINT, goal="clear")):
            found.append(time.process_time() - start)
    yield Figure(f"{name}, cleared by the search, of {len(puzzles)}", len(found))
    yield from timing_figures(f"{name}, search", found)


def measure_difficulty(name: str, deals: Sequence[Deal]) -> Iterator[Figure]:
    bits = []
    for puzzle, solution in deals:
        swaps = [move for move in solution if isinstance(move, Swap)]
        bits.append(finish(difficulty(BlockParty(), puzzle.board, swaps)))
    puzzles = [puzzle for puzzle, _ in deals]
    yield Figure(f"{name}, mean tiles", mean(puzzle.board.remaining for puzzle in puzzles))
    yield Figure(f"{name}, median difficulty", median(bits), "bits")
    yield Figure(f"{name}, cleared by greed", sum(greedy_game(puzzle).is_cleared() for puzzle in puzzles))
    yield from measure_hints(name, puzzles)


def all_levels() -> list[Puzzle]:
    found: list[Puzzle] = []
    with suppress(pygrid.MalformedError):  # The library has no count of levels, so read until it refuses.
        while True:
            found.append(pygrid.level(len(found) + 1).puzzle)
    return found


def measure_party(games: int) -> Iterator[Figure]:
    """Yield figures that compare a player who makes random chains with the search."""
    puzzles = [finish(dealing(GAMES["party"], str(seed))).puzzle for seed in range(games)]
    stream, scores, waves = Stream("party"), [], []
    for puzzle in puzzles:
        game = Game(puzzle)
        while chaining := list(puzzle.rules.varied(["must-chain"]).moves(game.position)):
            game.play(stream.choice(chaining))
            waves.append(sum(isinstance(event, Removed) for event in game.events))
        scores.append(game.score)
    yield Figure(f"Party, turns with a chain to make, of {20 * games}", len(waves))
    yield Figure("Party, any chain, median score", median(scores))
    yield Figure("Party, any chain, cascades", 100 * mean(count > 1 for count in waves), "%")
    yield Figure("Party, any chain, most waves", max(waves))
    for work in 40_000, 1_000_000:
        ends = [pygrid.solve(Game(puzzle), work=work).score for puzzle in puzzles]
        yield Figure(f"Party, the search with {work:,} work, median score", median(ends))


def figures(count: int = 1000) -> Iterator[Figure]:
    seeds = [str(seed) for seed in range(-(-count // (len(PRESETS) + len(GRADES))))]
    for name, width, height, colors in PRESETS.values():
        dealers = (dealing(GAMES["samegame"], seed, size=(width, height), colors=colors) for seed in seeds)
        deals = yield from measure_deals(name, dealers)
        yield from measure_groups(name, deals)
    for number, grade in GRADES.items():
        dealers = (dealing(GAMES["blockparty"], seed, grade=number) for seed in seeds)
        deals = yield from measure_deals(grade.name, dealers)
        yield Figure(f"{grade.name}, of that grade", sum(deal.puzzle.grade == number for deal in deals))
        yield from measure_difficulty(grade.name, deals)

    days = [date(2027, 1, 1) + timedelta(days) for days in range(min(count, 365))]
    deals = yield from measure_deals("SameGame dailies", (deal_daily("samegame", day) for day in days))
    yield from measure_groups("SameGame dailies", deals)
    yield from measure_hints("SameGame dailies", [puzzle for puzzle, _ in deals])
    deals = yield from measure_deals("Block Party dailies", (deal_daily("blockparty", day) for day in days))
    yield from measure_difficulty("Block Party dailies", deals)
    yield from measure_hints("Block Party levels", all_levels())
    yield from measure_party(min(count // 10 + 1, 20))


if __name__ == "__main__":
    sys.exit(publish(figures(*map(int, sys.argv[1:]))))
