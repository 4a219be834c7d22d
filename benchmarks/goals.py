"""The coach: who earns its stars, whether its hints reach par, and what it costs beside the first release's.

Run `python -m benchmarks.goals [stars|time] [--boards N] [--presets NAME...]` in a git checkout. The players
and the scores here are the naive reference's, and every time is processor time.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from benchmarks.__main__ import unpacked
from benchmarks.compat import choose_deal
from benchmarks.figures import Figure, publish
from pygrid.analysis import Analysis, Goals
from pygrid.board import Cell
from pygrid.deal import PRESETS, finish
from pygrid.games.record import Puzzle
from pygrid.play import Game
from tools.toolchain import ROOT

naive = import_module("tests.reference")  # by name, since it has no annotations to check
RELEASE = "7ca5444"
SAVER_GAMES = 10  # on each board
BEGUN = 3  # moves, before the hint that is timed
# The least and the most share of a player's games that may earn a star.
AIMS = {
    ("pocket", "saver", 1): (50, 85),
    ("pocket", "saver", 2): (3, 30),
    ("pocket", "biggest group", 1): (0, 35),
}

Group = set[tuple[int, int]]
Grid = dict[tuple[int, int], str]
Choice = Callable[[Grid, list[Group]], Group]


def played(puzzle: Puzzle, choose: Choice) -> Game:
    grid, game = naive.grid_of(puzzle.board.rows()), Game(puzzle)
    while groups := sorted(naive.samegame_groups(grid), key=min):
        group = choose(grid, groups)
        grid = naive.close_columns(naive.remove(grid, group))
        game.play(Cell(*min(group)))
    return game


def biggest(_grid: Grid, groups: list[Group]) -> Group:
    return max(groups, key=len)


def saver(puzzle: Puzzle, random: Random) -> Choice:
    [(saved, _count)] = puzzle.board.color_counts().most_common(1)
    return lambda grid, groups: random.choice([each for each in groups if grid[min(each)] != saved] or groups)


def followed(analysis: Analysis) -> int:
    """The score from following every hint, with a store and a restore on the way."""
    game, promised = Game(analysis.puzzle), 0
    while not game.is_over():
        if len(game.moves) == BEGUN:
            analysis = finish(Analysis.opened(game.puzzle, json.loads(json.dumps(analysis.stored()))))
        hint = finish(analysis.hint(game))
        if hint.score is None or hint.score < promised:
            sys.exit(f"A promise of {promised} fell to {hint.score} in {game.link()}")
        promised = hint.score
        game.play(hint.line[0])
    return int(naive.samegame_replay(naive.grid_of(game.puzzle.board.rows()), game.moves)[1])


def shares(preset: str, player: str, games: Sequence[tuple[int, Goals]]) -> Iterator[Figure]:
    for star in 1, 2, 3:
        share = 100 * mean(score >= goals[star - 1] for score, goals in games)
        bounds = AIMS.get((preset, player, star), ())
        yield Figure(f"{preset}: games in which the {player} earns star {star}", share, "%", *bounds)


def measure_stars(preset: str, boards: int) -> Iterator[Figure]:
    """Every other board comes as a bare link, without the dealer's solution."""
    saving, greedy, standards, random = [], [], [], Random(preset)
    cleared = reached = 0
    for number in range(boards):
        puzzle, solution = finish(choose_deal("samegame", f"stars {number}", preset=preset))
        analysis = finish(Analysis.opened(puzzle, solution=solution if number % 2 else ()))
        score, par, goals = followed(analysis), finish(analysis.par()), finish(analysis.goals())
        if not goals or not goals[0] < goals[1] < goals[2] <= par.score:
            sys.exit(f"The goals {goals} don't rise to par, {par.score}, in {Game(puzzle).link()}")
        reached += score >= par.score
        cleared += Game(puzzle, par.line).is_cleared()
        standards.append((*goals, par.score))
        saving += [(played(puzzle, saver(puzzle, random)).score, goals) for _ in range(SAVER_GAMES)]
        greedy.append((played(puzzle, biggest).score, goals))
    yield Figure(f"{preset}: boards where hints reach par", reached, at_least=boards)
    yield Figure(f"{preset}: boards where par clears", cleared, at_least=boards * 9 // 10)
    for name, column in zip(("goal 1", "goal 2", "goal 3", "par"), zip(*standards, strict=True), strict=True):
        yield Figure(f"{preset}: median {name}", median(column))
    yield from shares(preset, "saver", saving)
    yield from shares(preset, "biggest group", greedy)


def timed(preset: str, seed: str, release: Path) -> Iterator[float]:
    """A new game, a hint and a review; the same in the release; a verdict; the review's first finding."""
    start = process_time()
    puzzle, solution = finish(choose_deal("samegame", seed, preset=preset))
    analysis = finish(Analysis.opened(puzzle, solution=solution))
    finish(analysis.goals())
    yield process_time() - start

    # Each question starts from what a new game leaves, and pays for restoring that.
    stored, finished = analysis.stored(), played(puzzle, biggest)
    begun = finished.after(min(BEGUN, len(finished.moves) - 1))
    start = process_time()
    finish(finish(Analysis.opened(puzzle, stored)).hint(begun))
    yield process_time() - start

    start, first = process_time(), None
    for review in finish(Analysis.opened(puzzle, stored)).review(finished):
        if review and review.mistakes and first is None:
            first = process_time() - start
    yield (whole := process_time() - start)

    script = ROOT / "benchmarks/baselines/released_coach.py"
    command = [sys.executable, str(script), preset, seed, begun.link(), finished.link()]
    yield from json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}))

    start = process_time()
    finish(finish(Analysis.opened(puzzle, stored)).verdict(finished.after(len(finished.moves) // 3)))
    yield process_time() - start
    yield first or whole


def measure_time(preset: str, boards: int) -> Iterator[Figure]:
    release = unpacked(RELEASE)
    rows = [list(timed(preset, f"time {number}", release)) for number in range(boards)]
    *columns, verdicts, firsts = zip(*rows, strict=True)
    limits = {"new game": 1.5, "hint": 0.25, "review": 0.25 if preset == "expert" else None}
    for (name, limit), own, released in zip(limits.items(), columns[:3], columns[3:], strict=True):
        yield Figure(f"{preset}: {name}, mean", mean(own), "s")
        yield Figure(f"{preset}: {name}, as a share of {RELEASE}'s", sum(own) / sum(released), at_most=limit)
    yield Figure(f"{preset}: slowest verdict", max(verdicts), "s")
    yield Figure(f"{preset}: slowest first finding of a review", max(firsts), "s")


PARTS = {"stars": (measure_stars, 20), "time": (measure_time, 4)}


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--boards", type=int)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS)
    options = parser.parse_args()
    for measure, boards in [PARTS[options.part]] if options.part else PARTS.values():
        for preset in options.presets:
            yield from measure(preset, options.boards or boards)


if __name__ == "__main__":
    sys.exit(publish(figures()))
