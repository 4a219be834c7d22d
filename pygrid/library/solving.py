"""Searching for the best moves, and reviewing a game against the best line found."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from numbers import Integral, Real
from typing import get_args

from pygrid.errors import MalformedError
from pygrid.formats.lines import quoted
from pygrid.games.rules import Goal, Move, to_builtin
from pygrid.library.type_checks import check_type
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
    optimal: bool  # whether it is proved that no line scores more
    clearable: bool | None  # whether any line clears the board; None where that isn't known

    @property
    def score(self) -> int:
        return self.game.score


@dataclass(frozen=True)
class Mistake:
    """A costly move."""

    after: int  # how many moves came before it
    cost: int  # in points, or in stars on a level that awards stars by the number of swaps
    reason: str
    line: tuple[Move, ...]  # better moves from the position before the mistake
    score: int  # the score at the end of that line
    exact: bool = False  # whether the cost is proved


@dataclass(frozen=True)
class Review:
    """A game's par, the scores that earn stars, the stars earned and the costliest moves."""

    par: int
    line: tuple[Move, ...]  # moves from the start that score par
    goals: tuple[int, int, int] | None  # None if stars depend on swaps, or if par is under 3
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
    """Search from the game's current position for the best score, or with `goal="clear"` to clear it.

    The search lasts for `seconds`, or for an amount of `work`, which gives the same answer on every machine.
    The default is one second. `jobs` is the number of processes. `game` isn't changed.

    `progress` is called every few milliseconds with the best score so far. If it returns True, the search
    ends.
    """
    check_type("game", game, Game, "a Game, which has rules")
    check_type("goal", goal, str, "a str")
    seconds, work, jobs = to_builtin(seconds), to_builtin(work), to_builtin(jobs)
    check_search_limits(seconds, work, jobs)
    if goal not in get_args(Goal):
        raise MalformedError(f"there is no goal {quoted(goal)}: choose from {', '.join(get_args(Goal))}")
    if seconds is None and work is None:
        seconds = DEFAULT_SECONDS
    budget = Budget(seconds, work)
    with closing(search_in_parallel(game.rules, game.position, budget, goal=goal, jobs=jobs)) as results:
        for best in results:
            if progress and progress(best.score) is True:
                break
    solved = _copy_and_play(game, best.moves)
    if (solved.score, solved.is_cleared()) != (best.score, best.cleared):
        raise AssertionError(f"the solver claimed {best.score}, but {solved.link()} scores {solved.score}")
    return Solution(solved.moves[len(game.moves) :], solved, best.optimal, best.clearable)


def check_search_limits(seconds: float | None, work: int | None, jobs: int) -> None:
    """Raise an error if `seconds`, `work` or `jobs` has the wrong type or is out of range."""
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
    """Return par, the goals and the costliest moves of a game, which need not be finished.

    The result is the same on every machine.
    """
    from pygrid.analysis import Analysis
    from pygrid.stars import stars

    check_type("game", game, Game, "a Game, which has rules")
    analysis = Analysis(game.puzzle)
    par, goals = finish(analysis.par()), finish(analysis.goals())
    mistakes = tuple(
        Mistake(
            each.after,
            each.cost,
            each.reason.text,
            _canonical_moves(game.after(each.after), each.line),
            each.score,
            each.is_exact,
        )
        for each in sorted(finish(analysis.review(game)).mistakes, key=lambda each: -each.cost)
    )
    return Review(par.score, _canonical_moves(game.after(0), par.line), goals, stars(game, goals), mistakes)


def _copy_and_play(game: Game, line: Sequence[Move]) -> Game:
    """Return a copy of the game with `line` played, each move written as `legal_moves` writes it."""
    played = game.copy()
    for move in line:
        played.play(played.rules.canonical_move(played.position, move))
    return played


def _canonical_moves(game: Game, line: Sequence[Move]) -> tuple[Move, ...]:
    """Return the moves of `line`, played from the game's position, as `legal_moves` writes them."""
    return _copy_and_play(game, line).moves[len(game.moves) :]
