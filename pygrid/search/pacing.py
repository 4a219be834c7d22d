"""Runs a solver in short slices, and stops it when its budget is spent."""

from collections.abc import Iterator
from math import inf
from time import perf_counter
from typing import Protocol

from pygrid.search.results import Budget, Search, SearchResult

_WORK_BETWEEN_RESULTS = 2500
_WORK_PER_SECOND = 1_000_000


class Solver(Protocol):
    def steps(self) -> Iterator[int | None]:
        """Search, and yield the work of each small step. Yield None to pause in the middle of a long step."""

    def result(self, work: int) -> SearchResult:
        """Return the best result so far, labelled with the work that has been done."""


class Pacer:
    """Tracks the time and the work that one search has used."""

    def __init__(self, budget: Budget) -> None:
        # The deadline is a little early, because the last slice must finish and a long search has much memory
        # to free.
        self._deadline = inf if budget.seconds is None else perf_counter() + 0.98 * budget.seconds - 0.01
        self._limit = inf if budget.work is None else budget.work
        self._work = 0
        # A solver can set this to leave time for what must happen after the search.
        self.seconds_set_aside = 0.0

    def work_left(self) -> float:
        """Return the rest of the budget in units of work. The remaining time is converted at a fixed rate."""
        seconds = self._deadline - self.seconds_set_aside - perf_counter()
        return min(self._limit - self._work, seconds * _WORK_PER_SECOND)

    def run(self, solver: Solver) -> Search:
        """Run the solver until it finishes or the budget is spent, and yield its result after each slice."""
        next_pause = _WORK_BETWEEN_RESULTS
        for step in solver.steps():
            if self._work + (step or 0) > self._limit:
                break
            self._work += step or 0
            if step is None or self._work >= next_pause:
                yield solver.result(self._work)
                if self.work_left() <= 0:
                    return
                next_pause = self._work + _WORK_BETWEEN_RESULTS
        yield solver.result(self._work)
