"""The solvers under rules other than the standard ones, on random boards and with fixed work."""

import sys
import time
from collections.abc import Iterator
from statistics import mean

import pygrid
from benchmarks.compat import random_board
from benchmarks.figures import Figure, publish
from benchmarks.solver import greedy_score
from pygrid import Game
from pygrid.rng import Stream

BOARDS = 8
WORK = 200_000  # as much as a hint gets
SHAPES = {"Pocket": (8, 12, 4), "Classic": (15, 10, 3), "11x12": (11, 12, 5), "Expert": (15, 15, 5)}


def boards(shape: str) -> list[str]:
    stream = Stream("variants benchmark", shape)
    return [str(random_board(stream, *SHAPES[shape])) for _ in range(BOARDS)]


def solve_board(board: str, rules: str) -> Game:
    return pygrid.solve(pygrid.read(board, rules=rules), work=WORK).game


def measure_shifter() -> Iterator[Figure]:
    for shape in SHAPES:
        label, began = f"shifter, {shape}", time.process_time()
        score = mean(solve_board(board, "shifter").score for board in boards(shape))
        yield Figure(f"{label}, time", (time.process_time() - began) / BOARDS, "s")
        biggest = mean(greedy_score(pygrid.read(board, rules="shifter")) for board in boards(shape))
        yield Figure(f"{label}, mean score", score)
        yield Figure(f"{label}, over taking the biggest group", score / biggest, at_least=2)


def measure_without_bonus() -> Iterator[Figure]:
    """Compare the solver under rules with no clearing bonus against its line for the standard rules."""
    given = boards("11x12") + boards("Expert")
    lines = [solve_board(board, "standard").moves for board in given]
    for rules in "tatham", "bubble":
        puzzles = (pygrid.read(board, rules=rules).puzzle for board in given)
        baseline = mean(game.score for game in map(Game, puzzles, lines))
        score = mean(solve_board(board, rules).score for board in given)
        yield Figure(f"{rules}, over a line that plays for the bonus", score / baseline, at_least=1)


def figures() -> Iterator[Figure]:
    yield from measure_shifter()
    yield from measure_without_bonus()


if __name__ == "__main__":
    sys.exit(publish(figures()))
