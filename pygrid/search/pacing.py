"""Turns a solver that counts its work into a search that keeps to a budget."""

from collections.abc import Iterator
from math import inf
from time import perf_counter
from typing import Protocol

from pygrid.search.results import Budget, Search, SearchResult

_SLICE = 2500  # the work between findings
_WORK_PER_SECOND = 1_000_000


class Solver(Protocol):
    def steps(self) -> Iterator[int | None]:
        """Search, yielding the work of each small step, or None to pause in the middle of a large one."""

    def finding(self, work: int) -> SearchResult:
        """The best so far."""


class Pacer:
    def __init__(self, budget: Budget) -> None:
        # Stop a little early: there is a slice to finish, and a long search has much memory to free.
        self._deadline = inf if budget.seconds is None else perf_counter() + 0.98 * budget.seconds - 0.01
        self._limit = inf if budget.work is None else budget.work
        self._work = 0
        self.seconds_kept = 0.0  # from the end of a budget in seconds, for what must follow the search

    def left(self) -> float:
        """What remains of the budget, as work."""
        seconds = self._deadline - self.seconds_kept - perf_counter()
        return min(self._limit - self._work, seconds * _WORK_PER_SECOND)

    def run(self, solver: Solver) -> Search:
        pause = _SLICE
        for step in solver.steps():
            if self._work + (step or 0) > self._limit:
                break
            self._work += step or 0
            if step is None or self._work >= pause:
                yield solver.finding(self._work)
                if self.left() <= 0:
                    return
                pause = self._work + _SLICE
        yield solver.finding(self._work)
