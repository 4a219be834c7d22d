"""The dealers, the dailies, the levels and the Block Party search.

Run `python -m benchmarks.deals [DEALS]`. Every solution is replayed by the naive reference of the
rules, and every time is processor time.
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

naive = import_module("tests.reference")  # by name, since it has no annotations to check
HINT = Budget(work=1_000_000)


class Timed(NamedTuple):
    deal: Deal
    seconds: float


def timed(dealer: Dealing) -> Timed:
    start = time.process_time()
    deal = finish(dealer)
    return Timed(deal, time.process_time() - start)


def clears(deal: Deal) -> bool:
    rules, board = deal.puzzle.rules, deal.puzzle.board
    if rules.has_shapes:
        left, _ = naive.blockparty_replay(naive.grid_of(board.rows(), board.rows("shape")), deal.solution)
        return not left and len(deal.solution) <= (rules.swaps or 0)
    left, _ = naive.samegame_replay(naive.grid_of(board.rows()), deal.solution)
    return not left


def spread(name: str, seconds: Sequence[float]) -> Iterator[Figure]:
    yield Figure(f"{name}, median", 1000 * median(seconds), "ms")
    yield Figure(f"{name}, worst", 1000 * max(seconds), "ms")


def dealt(name: str, dealers: Iterable[Dealing]) -> Generator[Figure, None, list[Deal]]:
    """Report how long the deals take and that they all clear, and return them."""
    runs = list(map(timed, dealers))
    cleared = sum(clears(deal) for deal, _ in runs)
    yield Figure(f"{name}, deals that replay to an empty board", cleared, at_least=len(runs))
    yield from spread(f"{name}, deal", [seconds for _, seconds in runs])
    return [deal for deal, _ in runs]


def largest_group(boards: Iterable[Board]) -> float:
    return mean(max(map(len, board.groups().values())) for board in boards)


def groups(name: str, deals: Sequence[Deal]) -> Iterator[Figure]:
    boards = [deal.puzzle.board for deal in deals]
    like = boards[0].width, boards[0].height, len(boards[0].colors)
    baseline = largest_group(random_board(Stream("baseline", seed), *like) for seed in range(len(boards)))
    yield Figure(f"{name}, mean largest group", largest_group(boards))
    yield Figure(f"{name}, mean largest group of random boards", baseline)


def greedy_game(puzzle: Puzzle) -> Game:
    """Take the biggest removal each turn, by the rules alone."""
    game, chaining = Game(puzzle), puzzle.rules.varied(["must-chain"])
    while moves := list(chaining.moves(game.position)) or list(game.legal_moves()):
        game.play(min(moves, key=lambda move: game.rules.play(game.position, move).position.board.remaining))
    return game


def hints(name: str, puzzles: Sequence[Puzzle]) -> Iterator[Figure]:
    found = []
    for puzzle in puzzles:
        start = time.process_time()
        if any(step.cleared for step in search(puzzle.rules, Game(puzzle).position, HINT, goal="clear")):
            found.append(time.process_time() - start)
    yield Figure(f"{name}, cleared by the search, of {len(puzzles)}", len(found))
    yield from spread(f"{name}, search", found)


def hardness(name: str, deals: Sequence[Deal]) -> Iterator[Figure]:
    bits = []
    for puzzle, solution in deals:
        swaps = [move for move in solution if isinstance(move, Swap)]
        bits.append(finish(difficulty(BlockParty(), puzzle.board, swaps)))
    puzzles = [puzzle for puzzle, _ in deals]
    yield Figure(f"{name}, mean tiles", mean(puzzle.board.remaining for puzzle in puzzles))
    yield Figure(f"{name}, median difficulty", median(bits), "bits")
    yield Figure(f"{name}, cleared by greed", sum(greedy_game(puzzle).is_cleared() for puzzle in puzzles))
    yield from hints(name, puzzles)


def levels() -> list[Puzzle]:
    found: list[Puzzle] = []
    with suppress(pygrid.MalformedError):  # Only by refusing one does the library say how many there are.
        while True:
            found.append(pygrid.level(len(found) + 1).puzzle)
    return found


def party(games: int) -> Iterator[Figure]:
    """How much thought matters in Party: one who guesses among chains, beside the search."""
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
        deals = yield from dealt(name, dealers)
        yield from groups(name, deals)
    for number, grade in GRADES.items():
        dealers = (dealing(GAMES["blockparty"], seed, grade=number) for seed in seeds)
        deals = yield from dealt(grade.name, dealers)
        yield Figure(f"{grade.name}, of that grade", sum(deal.puzzle.grade == number for deal in deals))
        yield from hardness(grade.name, deals)

    days = [date(2027, 1, 1) + timedelta(days) for days in range(min(count, 365))]
    deals = yield from dealt("SameGame dailies", (deal_daily("samegame", day) for day in days))
    yield from groups("SameGame dailies", deals)
    yield from hints("SameGame dailies", [puzzle for puzzle, _ in deals])
    deals = yield from dealt("Block Party dailies", (deal_daily("blockparty", day) for day in days))
    yield from hardness("Block Party dailies", deals)
    yield from hints("Block Party levels", levels())
    yield from party(min(count // 10 + 1, 20))


if __name__ == "__main__":
    sys.exit(publish(figures(*map(int, sys.argv[1:]))))
