"""The best line from a position, and how a game measures up to the best from its start."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from numbers import Integral, Real
from typing import get_args

from pygrid.errors import MalformedError
from pygrid.formats.lines import quoted
from pygrid.games.rules import Goal, Move, plain
from pygrid.library.checks import check_type
from pygrid.parallel import search_in_parallel
from pygrid.play import Game, finish
from pygrid.search.results import Budget

DEFAULT_SECONDS = 1.0
MAX_SECONDS = 86_400
MAX_JOBS = 256


@dataclass(frozen=True)
class Solution:
    """The best line that a search found."""

    moves: tuple[Move, ...]  # from the position that was searched
    game: Game  # a copy with those moves played
    optimal: bool  # proved best for the goal
    clearable: bool | None  # whether any line clears the board; None where that isn't known

    @property
    def score(self) -> int:
        return self.game.score


@dataclass(frozen=True)
class Mistake:
    """A costly move."""

    after: int  # how many moves came before it
    cost: int  # in points; in stars, on a level where those go by swaps
    reason: str
    line: tuple[Move, ...]  # a better way on from there
    score: int  # at the end of that line


@dataclass(frozen=True)
class Review:
    """How a game measures up."""

    par: int
    line: tuple[Move, ...]  # from the start; it scores par
    goals: tuple[int, int, int] | None  # None where stars go by swaps, or par is under 3
    stars: int
    mistakes: tuple[Mistake, ...]  # costliest first


def solve(
    game: Game,
    *,
    seconds: float | None = None,
    work: int | None = None,
    goal: Goal = "score",
    jobs: int = 1,
    progress: Callable[[int], object] | None = None,
) -> Solution:
    """Search from the game's present position, for the best score or to `clear` the board.

    The search lasts for `seconds`, or for an amount of `work`, which gives the same answer on every
    machine; with neither, for a second. Every few milliseconds `progress` is called with the best score
    so far, and ends the search if it returns True. `game` is left as it was.
    """
    check_type("game", game, Game, "a Game, which has rules")
    check_type("goal", goal, str, "a str")
    seconds, work, jobs = plain(seconds), plain(work), plain(jobs)
    check_effort(seconds, work, jobs)
    if goal not in get_args(Goal):
        raise MalformedError(f"there is no goal {quoted(goal)}: choose from {', '.join(get_args(Goal))}")
    if seconds is None and work is None:
        seconds = DEFAULT_SECONDS
    budget = Budget(seconds, work)
    with closing(search_in_parallel(game.rules, game.position, budget, goal=goal, jobs=jobs)) as findings:
        for best in findings:
            if progress and progress(best.score) is True:
                break
    solved = _played_on(game, best.moves)
    if (solved.score, solved.is_cleared()) != (best.score, best.cleared):
        raise AssertionError(f"the solver claimed {best.score}, but {solved.link()} scores {solved.score}")
    return Solution(solved.moves[len(game.moves) :], solved, best.optimal, best.clearable)


def check_effort(seconds: float | None, work: int | None, jobs: int) -> None:
    check_type("seconds", seconds, Real | None, "a number")
    check_type("work", work, Real | None, "a number")
    check_type("jobs", jobs, Integral, "a whole number")
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise MalformedError(f"the number of seconds is above 0 and at most {MAX_SECONDS:,}")
    if work is not None and not work > 0:
        raise MalformedError("the amount of work is above 0")
    if not 1 <= jobs <= MAX_JOBS:
        raise MalformedError(f"the number of jobs is from 1 to {MAX_JOBS}")


def review(game: Game) -> Review:
    """Par, the goals and the costliest moves of a game, finished or not. Every machine gives the same."""
    from pygrid.analysis import Analysis
    from pygrid.stars import stars

    check_type("game", game, Game, "a Game, which has rules")
    analysis = Analysis(game.puzzle)
    par, goals = finish(analysis.par()), finish(analysis.goals())
    mistakes = tuple(
        Mistake(
            each.after, each.cost, each.reason.text, _listed(game.after(each.after), each.line), each.score
        )
        for each in finish(analysis.review(game)).mistakes
    )
    return Review(par.score, _listed(game.after(0), par.line), goals, stars(game, goals), mistakes)


def _played_on(game: Game, line: Sequence[Move]) -> Game:
    played = game.copy()
    for move in line:
        played.play(played.rules.canonical_move(played.position, move))
    return played


def _listed(game: Game, line: Sequence[Move]) -> tuple[Move, ...]:
    return _played_on(game, line).moves[len(game.moves) :]
