"""The coach: who earns its stars, whether its hints reach par, and its speed against the first release.

Run `python -m benchmarks.goals [stars|time|party] [--boards N] [--presets NAME...]` in a git checkout. The
simulated players use the naive reference rules. All times are CPU time.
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

from benchmarks.commits import unpack_commit
from benchmarks.compat import choose_deal
from benchmarks.figures import Figure, publish
from pygrid.analysis import Analysis, Goals
from pygrid.board import Cell
from pygrid.deal import PRESETS, finish
from pygrid.games.record import Puzzle
from pygrid.games.rules import Move, cells_of
from pygrid.play import Game
from tools.toolchain import ROOT

naive = import_module("tests.reference")  # This hides the unannotated module from mypy.
RELEASE = "7ca5444"
SAVER_GAMES = 10  # on each board
MOVES_BEFORE_HINT = 3
SWAPS_SEEN = 40  # by the glancing player, before each move
# For a preset, a player and a star: the lowest and highest percentage of games that should earn the star.
AIMS = {
    ("pocket", "saver", 1): (50, 85),
    ("pocket", "saver", 2): (3, 30),
    ("pocket", "biggest group", 1): (0, 35),
    ("Score Attack", "glancing player", 1): (60, 100),
    ("Score Attack", "glancing player", 2): (10, 60),
    ("Score Attack", "glancing player", 3): (0, 15),
    ("survival", "saver", 1): (50, 85),
    ("survival", "saver", 2): (3, 30),
    ("survival", "saver", 3): (0, 10),
    ("survival", "biggest group", 1): (0, 35),
    ("match3", "random swap", 1): (40, 85),
    ("match3", "biggest line", 1): (60, 100),
    ("match3", "biggest line", 2): (10, 60),
    ("match3", "biggest line", 3): (0, 15),
}

Group = set[tuple[int, int]]
Grid = dict[tuple[int, int], str]
Strategy = Callable[[Grid, list[Group]], Group]


def play_out(puzzle: Puzzle, choose: Strategy) -> Game:
    """Return a finished game in which `choose` picked every group."""
    grid, game = naive.grid_of(puzzle.board.rows()), Game(puzzle)
    while groups := sorted(naive.samegame_groups(grid), key=min):
        group = choose(grid, groups)
        grid = naive.close_columns(naive.remove(grid, group))
        game.play(Cell(*min(group)))
    return game


def biggest(_grid: Grid, groups: list[Group]) -> Group:
    return max(groups, key=len)


def saver(puzzle: Puzzle, random: Random) -> Strategy:
    """Return a strategy that pops random groups, but saves the commonest colour for last."""
    [(saved, _count)] = puzzle.board.color_counts().most_common(1)
    return lambda grid, groups: random.choice([each for each in groups if grid[min(each)] != saved] or groups)


def score_from_hints(analysis: Analysis) -> int:
    """Return the score from following every hint. The analysis is stored and restored once on the way."""
    game, predicted = Game(analysis.puzzle), 0
    while not game.is_over():
        if len(game.moves) == MOVES_BEFORE_HINT:
            analysis = finish(Analysis.opened(game.puzzle, json.loads(json.dumps(analysis.stored()))))
        hint = finish(analysis.hint(game))
        if hint.score is None or hint.score < predicted:
            sys.exit(f"A promise of {predicted} fell to {hint.score} in {game.link()}")
        predicted = hint.score
        game.play(hint.line[0])
    return int(naive.samegame_replay(naive.grid_of(game.puzzle.board.rows()), game.moves)[1])


def star_rates(preset: str, player: str, games: Sequence[tuple[int, Goals]]) -> Iterator[Figure]:
    """Yield the percentage of the games that earn each star."""
    for star in 1, 2, 3:
        share = 100 * mean(score >= goals[star - 1] for score, goals in games)
        bounds = AIMS.get((preset, player, star), ())
        yield Figure(f"{preset}: games in which the {player} earns star {star}", share, "%", *bounds)


def median_goals(preset: str, thresholds: Sequence[tuple[int, ...]]) -> Iterator[Figure]:
    """Yield the median of each goal and of par, given those four numbers for each board."""
    for name, column in zip(
        ("goal 1", "goal 2", "goal 3", "par"), zip(*thresholds, strict=True), strict=True
    ):
        yield Figure(f"{preset}: median {name}", median(column))


def measure_stars(preset: str, boards: int) -> Iterator[Figure]:
    """Yield figures about par and stars. Half of the boards are analysed without the dealer's solution."""
    saving, greedy, thresholds, random = [], [], [], Random(preset)
    cleared = reached = 0
    for number in range(boards):
        puzzle, solution = finish(choose_deal("samegame", f"stars {number}", preset=preset))
        analysis = finish(Analysis.opened(puzzle, solution=solution if number % 2 else ()))
        score, par, goals = score_from_hints(analysis), finish(analysis.par()), finish(analysis.goals())
        if not goals or not goals[0] < goals[1] < goals[2] <= par.score:
            sys.exit(f"The goals {goals} don't rise to par, {par.score}, in {Game(puzzle).link()}")
        reached += score >= par.score
        cleared += Game(puzzle, par.line).is_cleared()
        thresholds.append((*goals, par.score))
        saving += [(play_out(puzzle, saver(puzzle, random)).score, goals) for _ in range(SAVER_GAMES)]
        greedy.append((play_out(puzzle, biggest).score, goals))
    yield Figure(f"{preset}: boards where hints reach par", reached, at_least=boards)
    yield Figure(f"{preset}: boards where par clears", cleared, at_least=boards * 9 // 10)
    yield from median_goals(preset, thresholds)
    yield from star_rates(preset, "saver", saving)
    yield from star_rates(preset, "biggest group", greedy)


def glancing_game(puzzle: Puzzle, random: Random) -> Game:
    """Return a Score Attack game in which each swap has the biggest first wave among some random swaps."""
    game = Game(puzzle)

    def first_wave(swap: Move) -> int:
        first, second = cells_of(swap)
        board = game.board.with_tiles({first: tiles[second], second: tiles[first]})
        groups = {board.group_at(first), board.group_at(second)}
        return sum(len(group) for group in groups if len(group) >= puzzle.rules.smallest_removal)

    while swaps := list(game.legal_moves()):
        tiles = dict(game.board.tiles())
        game.play(max(random.sample(swaps, min(SWAPS_SEEN, len(swaps))), key=first_wave))
    return game


def measure_score_attack(boards: int) -> Iterator[Figure]:
    """Yield Score Attack's goals, and how often a player who sees only first waves reaches them."""
    games, thresholds, random = [], [], Random("party")
    for number in range(boards):
        analysis = Analysis(puzzle := finish(choose_deal("party", f"stars {number}")).puzzle)
        if not (goals := finish(analysis.goals())):
            sys.exit(f"There are no goals in {Game(puzzle).link()}")
        thresholds.append((*goals, finish(analysis.par()).score))
        games += [(glancing_game(puzzle, random).score, goals) for _ in range(SAVER_GAMES)]
    yield from median_goals("Score Attack", thresholds)
    yield from star_rates("Score Attack", "glancing player", games)


def time_coach(preset: str, seed: str, release: Path) -> Iterator[float]:
    """Yield eight times in seconds.

    The first three are for a new game, a hint and a review. The next three are the same in the first release.
    The last two are for a verdict and for the review's first mistake.
    """
    start = process_time()
    puzzle, solution = finish(choose_deal("samegame", seed, preset=preset))
    analysis = finish(Analysis.opened(puzzle, solution=solution))
    finish(analysis.goals())
    yield process_time() - start

    # Each timing starts from the analysis that a new game stores, and includes restoring it.
    stored, finished = analysis.stored(), play_out(puzzle, biggest)
    in_progress = finished.after(min(MOVES_BEFORE_HINT, len(finished.moves) - 1))
    start = process_time()
    finish(finish(Analysis.opened(puzzle, stored)).hint(in_progress))
    yield process_time() - start

    start, first = process_time(), None
    for review in finish(Analysis.opened(puzzle, stored)).review(finished):
        if review and review.mistakes and first is None:
            first = process_time() - start
    yield (whole := process_time() - start)

    script = ROOT / "benchmarks/baselines/released_coach.py"
    command = [sys.executable, str(script), preset, seed, in_progress.link(), finished.link()]
    yield from json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}))

    start = process_time()
    finish(finish(Analysis.opened(puzzle, stored)).verdict(finished.after(len(finished.moves) // 3)))
    yield process_time() - start
    yield first or whole


def measure_time(preset: str, boards: int) -> Iterator[Figure]:
    release = unpack_commit(RELEASE)
    rows = [list(time_coach(preset, f"time {number}", release)) for number in range(boards)]
    *columns, verdicts, firsts = zip(*rows, strict=True)
    # Both releases answer a hint on a Mini board within milliseconds, so there is less to gain.
    hint_limit = 0.75 if preset == "mini" else 0.25
    limits = {"new game": 1.75, "hint": hint_limit, "review": 0.5 if preset == "expert" else None}
    for (name, limit), own, released in zip(limits.items(), columns[:3], columns[3:], strict=True):
        yield Figure(f"{preset}: {name}, mean", mean(own), "s")
        yield Figure(f"{preset}: {name}, as a share of {RELEASE}'s", sum(own) / sum(released), at_most=limit)
    yield Figure(f"{preset}: slowest verdict", max(verdicts), "s")
    yield Figure(f"{preset}: slowest first finding of a review", max(firsts), "s")


PARTS = {"stars": (measure_stars, 20), "time": (measure_time, 4)}


def figures() -> Iterator[Figure]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=[*PARTS, "party"])
    parser.add_argument("--boards", type=int)
    parser.add_argument("--presets", nargs="+", choices=PRESETS, default=PRESETS)
    options = parser.parse_args()
    for part, (measure, boards) in PARTS.items():
        for preset in options.presets if options.part in (None, part) else ():
            yield from measure(preset, options.boards or boards)
    if options.part in (None, "party"):
        yield from measure_score_attack(options.boards or 40)


if __name__ == "__main__":
    sys.exit(publish(figures()))
