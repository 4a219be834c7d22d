"""Searching on several cores. This process runs variant 0 of the search, and each child runs another.

The searches share nothing. Taking the best of several independent lines scores more than one shared beam,
whose processes must wait for each other.

The children are plain subprocesses. Unlike `multiprocessing` workers, they never import the caller's script,
and they end by themselves if the parent dies.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
import warnings
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple, cast

from pygrid.games.rules import Goal, Position, Rules
from pygrid.search import search
from pygrid.search.results import Budget, SearchResult

_REPORT_EVERY = 0.1  # seconds
_GRACE = 0.05  # seconds to wait after the deadline for a child's final result

_CHILD_CODE = "import sys; sys.path.append(sys.argv[1]); from pygrid.parallel import run_task; run_task()"


class SearchTask(NamedTuple):
    """The search that a child process is asked to run."""

    rules: Rules
    position: Position
    goal: Goal
    variant: int
    work: int | None
    deadline: float | None  # by the wall clock, which processes share


def search_in_parallel(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", jobs: int = 1
) -> Generator[SearchResult, None, None]:
    """Run `jobs` searches, each with the whole budget, and repeatedly yield the best result so far.

    Closing the generator stops all the searches.
    """
    deadline = None if budget.seconds is None else time.time() + budget.seconds
    if deadline is not None:
        jobs = min(jobs, _usable_cores())  # With a time limit, more processes would only slow each other.
    with ExitStack() as stack:
        tasks = (
            SearchTask(rules, position, goal, variant, budget.work, deadline) for variant in range(1, jobs)
        )
        children = [stack.enter_context(closing(ChildSearch(task))) for task in tasks]

        def best_with(own: SearchResult) -> SearchResult:
            return _merge_results([own, *(child.latest for child in children if child.latest)], goal)

        for own in search(rules, position, Budget(_seconds_until(deadline), budget.work), goal=goal):
            yield (best := best_with(own))
            if best.settled and deadline is not None:
                return
        for child in children:
            while not child.has_ended(_GRACE / 5) and (deadline is None or time.time() < deadline + _GRACE):
                yield best_with(own)
        yield best_with(own)


def _merge_results(results: list[SearchResult], goal: Goal) -> SearchResult:
    """Return the best result, with the proofs and the total work of all the results."""
    best = max(results, key=lambda found: (goal == "clear" and found.cleared, found.score))
    proofs = (found.clearable for found in results if found.clearable is not None)
    return best._replace(
        clearable=next(proofs, None),
        optimal=any(found.optimal and found.score == best.score for found in results),
        settled=any(found.settled for found in results),
        work=sum(found.work for found in results),
    )


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - time.time())


class ChildSearch:
    """A search in a child process. `latest` is the last result that the child reported."""

    def __init__(self, task: SearchTask) -> None:
        self.latest: SearchResult | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-c", _CHILD_CODE, Path(__file__).parent.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Only the parent receives Ctrl-C, and it then ends its children.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._listener = Thread(target=self._exchange_with_child, args=[task], daemon=True)
        self._listener.start()

    def _exchange_with_child(self, task: SearchTask) -> None:
        """Send the task, and then receive results until the child ends."""
        to_child, from_child = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(EOFError, OSError, pickle.UnpicklingError), from_child:
            with to_child:
                pickle.dump(task, to_child)
            while True:
                self.latest = pickle.load(from_child)

    def has_ended(self, within: float) -> bool:
        """Wait up to `within` seconds for the child to end, and return whether it has."""
        self._listener.join(within)
        return not self._listener.is_alive()

    def close(self) -> None:
        """Kill the child. Warn if it had already failed."""
        had_ended = self.has_ended(0)
        self._process.kill()
        status = self._process.wait()
        self._listener.join()
        if had_ended and status:
            fate = f"was killed by signal {-status}" if status < 0 else f"failed with status {status}"
            warnings.warn(
                f"one of the search's processes {fate}, so the rest went on without it", stacklevel=1
            )


def run_task() -> None:
    """Run in a child process: read a task from standard input, and write results to standard output.

    The child reports regularly even without a new score, so that a write fails if the parent has died.
    """
    gc.disable()  # This process only searches, and a search creates no reference cycles.
    task: SearchTask = pickle.load(sys.stdin.buffer)
    budget = Budget(_seconds_until(task.deadline), task.work)
    due, score = 0.0, None
    for result in search(task.rules, task.position, budget, goal=task.goal, variant=task.variant):
        if result.score != score or time.monotonic() >= due:
            _report(result)
            due, score = time.monotonic() + _REPORT_EVERY, result.score
    _report(result)


def _report(result: SearchResult) -> None:
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.buffer.flush()
