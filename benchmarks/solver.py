"""The SameGame solver beside published scores and the contest's greedy strategy.

Run `python -m benchmarks.solver [PART…]`. A part is a name in PARTS, or a budget for each standard position:
`10` is ten seconds, `60x2` is a minute on two cores, and `1000000w` is an amount of work. Every solution is
checked by replaying it.
"""

import argparse
import csv
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pygrid
from benchmarks.compat import random_board
from benchmarks.figures import Figure, publish, read
from pygrid import Game
from pygrid.deal import PRESETS
from pygrid.rng import Stream

RANDOM_BOARDS = 10
PUBLISHED = {
    "nmcs_l2m": "nested Monte-Carlo, level 2",
    "sp_mcts_1": "single-player MCTS, 2 hours",
    "sp_mcts_3": "single-player MCTS, tuned, 2 hours",
    "js_games_records_2016": "best known in 2016",
}


class Effort(NamedTuple):
    seconds: float | None = None
    work: int | None = None
    jobs: int = 1

    def __str__(self) -> str:
        amount = f"{self.work:,} work" if self.seconds is None else f"{self.seconds:g} s"
        return amount + (f" on {self.jobs} cores" if self.jobs > 1 else "")


ONE_SECOND = Effort(1)
BY_WORK = Effort(work=1_000_000)
# The total for BY_WORK is exact. The other floors allow for a slow machine, and for a few lost bonuses.
FLOORS = {BY_WORK: 64_433, ONE_SECOND: 56_000, Effort(10): 70_000, Effort(60, jobs=2): 75_000}
RANDOM_FLOORS = {"classic": 4_300, "pocket": 1_600, "expert": None}  # the mean score for a board, in 1 s


def parse_effort(text: str) -> Effort:
    if text.endswith("w"):
        return Effort(work=int(text[:-1]))
    seconds, _, jobs = text.partition("x")
    return Effort(float(seconds), jobs=int(jobs or 1))


def game_of(board: str) -> Game:
    return pygrid.read(board, rules="literature")


def greedy_score(start: Game) -> int:
    """Return the score of the contest's strategy: the largest group, then the leftmost, then the lowest."""
    game = start.copy()
    while groups := game.board.groups(at_least=2):
        game.play(max(groups, key=lambda cell: len(groups[cell])))
    return game.score


def solve_timed(game: Game, effort: Effort) -> tuple[Game, list[float]]:
    """Return the solved game, and the clock's time at the start and at each progress report."""
    times = [time.perf_counter()]
    end = pygrid.solve(game, **effort._asdict(), progress=lambda _: times.append(time.perf_counter())).game
    if not end.is_over():
        raise AssertionError(f"a line stops before the end of\n{game}")
    return end, times


def measure(
    label: str, games: Sequence[Game], effort: Effort, floor: int | None, *, mean: bool
) -> Iterator[Figure]:
    """Solve the games and yield their figures. `floor` is the lowest acceptable total, or mean if `mean`."""
    ends, clocks = zip(*(solve_timed(game, effort) for game in games), strict=True)
    name, total = f"{label}, {effort}", sum(end.score for end in ends)
    pause = max(after - before for times in clocks for before, after in pairwise(times))
    yield Figure(name, total // len(games) if mean else total, at_least=floor)
    yield Figure(f"{name}, cleared", sum(end.is_cleared() for end in ends))
    yield Figure(f"{name}, longest", max(times[-1] - times[0] for times in clocks), "s")
    yield Figure(f"{name}, longest pause", 1000 * pause, "ms")


def measure_standard_positions(efforts: Sequence[Effort], *, compare: bool = True) -> Iterator[Figure]:
    """Yield the total scores on the standard positions, with the penalty for leftover tiles."""
    if not (data := os.environ.get("PYGRID_DATA")):
        print("The standard positions are skipped: PYGRID_DATA is not set.", file=sys.stderr)
        return
    folder = Path(data, "standard20")
    games = [game_of(file.read_text()) for file in sorted(folder.glob("??.txt"))]
    label = f"{len(games)} standard positions"
    if compare:
        yield Figure(f"{label}, greedy", sum(map(greedy_score, games)))
        table = csv.DictReader((folder / "published_scores.csv").read_text().splitlines())
        rows = [row for row in table if row["position"].isdigit()]
        for column, method in PUBLISHED.items():
            yield Figure(f"{label}, {method}", sum(int(row[column]) for row in rows))
    for effort in efforts:
        yield from measure(label, games, effort, FLOORS.get(effort) if compare else None, mean=False)


def random_games(preset: str) -> list[Game]:
    shape, stream = PRESETS[preset], Stream("solver benchmark", preset)
    boards = (random_board(stream, shape.width, shape.height, shape.colors) for _ in range(RANDOM_BOARDS))
    return [game_of(str(board)) for board in boards]


def measure_random_boards(*, compare: bool = True) -> Iterator[Figure]:
    for preset, floor in RANDOM_FLOORS.items():
        games, label = random_games(preset), f"Mean of {RANDOM_BOARDS} random {preset} boards"
        if compare:
            yield Figure(f"{label}, greedy", sum(map(greedy_score, games)) // len(games))
        yield from measure(label, games, ONE_SECOND, floor if compare else None, mean=True)


def measure_fixed_work() -> Iterator[Figure]:
    """Yield the score and the time for fixed work. The score must be the same in CPython and Pyodide."""
    end, times = solve_timed(random_games("expert")[0], BY_WORK)
    yield Figure("A million units of work, score", end.score)
    yield Figure("A million units of work, time", times[-1] - times[0], "s")


def measure_large_board() -> Iterator[Figure]:
    """Yield the scores on a 32x32 board as the time doubles. More time must not give a lower score."""
    game, last = game_of(str(random_board(Stream("solver benchmark", "large"), 32, 32, 5))), None
    for seconds in 2, 4, 8, 16, 32:
        score = solve_timed(game, Effort(seconds))[0].score
        yield Figure(f"A random 32x32 board, {seconds} s", score, at_least=last)
        last = score


def measure_memory() -> Iterator[Figure]:
    """Yield the peak memory in the first 90 s of a search that is long enough to use the widest beam."""
    import resource

    end = time.perf_counter() + 90
    pygrid.solve(random_games("expert")[0], seconds=400, progress=lambda _: time.perf_counter() > end)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)
    yield Figure("Peak memory, with the widest beam", peak, "MB", at_most=1000)


def measure_pyodide() -> Iterator[Figure]:
    from tools.pyodide_node import run_code

    yield from read(run_code("import pyodide_js, benchmarks.solver\nbenchmarks.solver.in_pyodide()"))


def in_pyodide() -> None:
    """Print the figures as JSON. `measure_pyodide` calls this inside Pyodide."""
    found = [
        *measure_fixed_work(),
        *measure_standard_positions([ONE_SECOND], compare=False),
        *measure_random_boards(compare=False),
    ]
    solve_timed(random_games("expert")[0], Effort(20))
    heap = sys.modules["pyodide_js"]._module.HEAP8.length
    for figure in *found, Figure("Whole memory after a search of 20 s", heap >> 20, "MB", at_most=300):
        print(json.dumps(figure._replace(name=f"Pyodide: {figure.name}")))


PARTS = {
    "pace": measure_fixed_work,
    "random": measure_random_boards,
    "large": measure_large_board,
    "pyodide": measure_pyodide,
    "memory": measure_memory,
}


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver")
    parser.add_argument(
        "parts",
        nargs="*",
        type=lambda text: text if text in PARTS else parse_effort(text),
        metavar="PART",
        help=f"{', '.join(PARTS)}, or a budget such as 10, 60x2 or 1000000w",
    )
    parts = parser.parse_args().parts or [*FLOORS, *PARTS]
    if efforts := [part for part in parts if part not in PARTS]:
        yield from measure_standard_positions(efforts)
    for name in (part for part in parts if part in PARTS):
        yield from PARTS[name]()


if __name__ == "__main__":
    sys.exit(publish(figures()))
