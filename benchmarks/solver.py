"""The SameGame solver beside published scores and the contest's greedy strategy.

Run `python -m benchmarks.solver [--budgets 1000000w 1 60x2]`; all of it takes half an hour. A budget is the
seconds for each position, and after an x the number of processes; or it is the work, with a w. Every line is
checked by replay.
"""

import argparse
import csv
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pygrid.board import Board
from pygrid.deal import PRESETS
from pygrid.deal.plain import random_board
from pygrid.games.rules import Move
from pygrid.games.samegame import SameGame
from pygrid.rng import Stream
from pygrid.search import search
from pygrid.search.finding import Budget, Finding

RULES = SameGame("literature")
RANDOM_BOARDS = 10
PUBLISHED = {
    "nmcs_l2m": "nested Monte-Carlo, level 2",
    "sp_mcts_1": "single-player MCTS, 2 hours",
    "sp_mcts_3": "the same, tuned, 2 hours",
    "js_games_records_2016": "best known in 2016",
}


class Effort(NamedTuple):
    budget: Budget
    jobs: int = 1

    def __str__(self) -> str:
        seconds, work = self.budget
        amount = f"{work:,} work" if seconds is None else f"{seconds:g} s"
        return amount + (f" on {self.jobs} cores" if self.jobs > 1 else "")


ONE_SECOND = Effort(Budget(1))
FLOORS = {ONE_SECOND: 56_000, Effort(Budget(10)): 68_000, Effort(Budget(60), jobs=2): 73_999}
BY_WORK = Effort(Budget(work=1_000_000))  # its total doesn't depend on the machine
RANDOM_FLOORS = {"classic": 4_300, "pocket": 1_600, "expert": None}  # a board, at 1 s


def effort(text: str) -> Effort:
    if text.endswith("w"):
        return Effort(Budget(work=int(text[:-1])))
    seconds, _, jobs = text.partition("x")
    return Effort(Budget(float(seconds)), int(jobs or 1))


def replayed(board: Board, moves: Sequence[Move]) -> int:
    position = RULES.start(board).position
    for move in moves:
        position = RULES.play(position, move).position
    if any(RULES.moves(position)):
        raise AssertionError(f"a line stops before the end of\n{board}")
    return position.score


def greedy(board: Board) -> int:
    """The contest's strategy: the largest group, then the leftmost, then the lowest."""
    position = RULES.start(board).position
    while groups := position.board.groups(at_least=2):
        position = RULES.play(position, max(groups, key=lambda cell: len(groups[cell]))).position
    return position.score


def findings(board: Board, budget: Budget, jobs: int = 1) -> Iterator[Finding]:
    position = RULES.start(board).position
    if jobs == 1:
        return search(RULES, position, budget)
    from pygrid.parallel import search_in_parallel

    return search_in_parallel(RULES, position, budget, jobs=jobs)


def measure(label: str, boards: Sequence[Board], given: Effort, floor: int | None, *, mean: bool) -> None:
    total = cleared = 0
    longest = pause = 0.0
    for board in boards:
        start = last = time.perf_counter()
        for finding in findings(board, given.budget, given.jobs):  # noqa: B007
            now = time.perf_counter()
            pause, last = max(pause, now - last), now
        longest = max(longest, time.perf_counter() - start)
        if replayed(board, finding.moves) != finding.score:
            raise AssertionError(f"a line doesn't score {finding.score} on\n{board}")
        total, cleared = total + finding.score, cleared + finding.cleared
    figure = total // len(boards) if mean else total
    verdict = "" if floor is None else f"; floor {floor:,}: {'met' if figure >= floor else 'MISSED'}"
    timing = f"longest {longest:.2f} s, longest pause {1000 * pause:.0f} ms"
    print(f"  {f'{label}, {given}':<32}{figure:>8,}   {cleared} cleared, {timing}{verdict}", flush=True)


def standard(efforts: Sequence[Effort], *, compare: bool = True) -> None:
    if not (data := os.environ.get("PYGRID_DATA")):
        print("The standard positions are skipped: PYGRID_DATA is not set.")
        return
    folder = Path(data, "standard20")
    boards = [Board.from_rows(file.read_text().split()) for file in sorted(folder.glob("??.txt"))]
    print(f"Totals on the {len(boards)} standard positions, leftovers deducted")
    if compare:
        print(f"  {'greedy':<32}{sum(map(greedy, boards)):>8,}")
        table = csv.DictReader((folder / "published_scores.csv").read_text().splitlines())
        rows = [row for row in table if row["position"].isdigit()]
        for column, method in PUBLISHED.items():
            print(f"  {method:<32}{sum(int(row[column]) for row in rows):>8,}")
    for given in efforts:
        measure("pygrid", boards, given, FLOORS.get(given) if compare else None, mean=False)


def fresh_boards(preset: str) -> list[Board]:
    shape, stream = PRESETS[preset], Stream("solver benchmark", preset)
    return [random_board(stream, shape.width, shape.height, shape.colors) for _ in range(RANDOM_BOARDS)]


def fresh(*, compare: bool = True) -> None:
    print(f"Means on {RANDOM_BOARDS} random boards of each preset")
    for preset, floor in RANDOM_FLOORS.items():
        boards = fresh_boards(preset)
        if compare:
            print(f"  {f'{preset}, greedy':<32}{sum(map(greedy, boards)) // len(boards):>8,}")
        measure(preset, boards, ONE_SECOND, floor if compare else None, mean=True)


def fixed_work() -> None:
    """This score must be the same in CPython and in Pyodide."""
    start = time.perf_counter()
    *_, finding = findings(fresh_boards("expert")[0], Budget(work=1_000_000))
    print(f"A million units of work score {finding.score:,} in {time.perf_counter() - start:.2f} s")


def in_pyodide() -> None:
    fixed_work()
    standard([ONE_SECOND], compare=False)
    fresh(compare=False)
    for _ in findings(fresh_boards("expert")[0], Budget(20)):
        pass
    heap = sys.modules["pyodide_js"]._module.HEAP8.length
    print(f"Pyodide's whole memory after a search of 20 s: {heap >> 20} MB; limit 300")


def main() -> None:
    import resource

    from tools.pyodide_node import run_code

    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver")
    parser.add_argument("--budgets", nargs="*", type=effort, default=[BY_WORK, *FLOORS], metavar="BUDGET")
    parser.add_argument("--no-pyodide", action="store_true")
    options = parser.parse_args()
    fixed_work()
    fresh()
    standard(options.budgets)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    print(f"Peak memory of this process: {peak} MB; limit 1,000", flush=True)
    if not options.no_pyodide:
        print("\nIn Pyodide, under Node", flush=True)
        run_code("import pyodide_js, benchmarks.solver\nbenchmarks.solver.in_pyodide()", capture=False)


if __name__ == "__main__":
    main()
