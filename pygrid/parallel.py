"""One search on several cores: this process tries variant 0, and a child process each of the others.

They share nothing: the best of several lines beats one shared beam, whose processes wait for each other.

The children are plain subprocesses. Unlike those of `multiprocessing` they never import the caller's
script, and they end by themselves when nobody is left to read what they find.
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
_GRACE = 0.05  # how long after the deadline a child's last word is still awaited

_CHILD = "import sys; sys.path.append(sys.argv[1]); from pygrid.parallel import run_task; run_task()"


class Task(NamedTuple):
    rules: Rules
    position: Position
    goal: Goal
    variant: int
    work: int | None
    deadline: float | None  # by the wall clock, which processes share


def search_in_parallel(
    rules: Rules, position: Position, budget: Budget, *, goal: Goal = "score", jobs: int = 1
) -> Generator[SearchResult, None, None]:
    """Ever better findings from `jobs` searches, each with the whole budget. Close it to stop them all."""
    deadline = None if budget.seconds is None else time.time() + budget.seconds
    if deadline is not None:
        jobs = min(jobs, _cores())  # against the clock, more would only slow each other down
    with ExitStack() as stack:
        tasks = (Task(rules, position, goal, variant, budget.work, deadline) for variant in range(1, jobs))
        children = [stack.enter_context(closing(Child(task))) for task in tasks]

        def best_with(own: SearchResult) -> SearchResult:
            return _merged([own, *(child.latest for child in children if child.latest)], goal)

        for own in search(rules, position, Budget(_seconds_until(deadline), budget.work), goal=goal):
            yield (best := best_with(own))
            if best.optimal and deadline is not None:
                return
        for child in children:
            while not child.has_ended(_GRACE / 5) and (deadline is None or time.time() < deadline + _GRACE):
                yield best_with(own)
        yield best_with(own)


def _merged(findings: list[SearchResult], goal: Goal) -> SearchResult:
    best = max(findings, key=lambda found: (goal == "clear" and found.cleared, found.score))
    proofs = (found.clearable for found in findings if found.clearable is not None)
    optimal = any(found.optimal for found in findings)
    return best._replace(clearable=next(proofs, None), optimal=optimal, work=sum(f.work for f in findings))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else max(0.0, deadline - time.time())


class Child:
    """A search in another process, and the last thing that it said."""

    def __init__(self, task: Task) -> None:
        self.latest: SearchResult | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-c", _CHILD, Path(__file__).parent.parent],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C is for the parent alone, which then ends its children.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._listener = Thread(target=self._converse, args=[task], daemon=True)
        self._listener.start()

    def _converse(self, task: Task) -> None:
        to_child, from_child = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        with suppress(EOFError, OSError, pickle.UnpicklingError), from_child:
            with to_child:
                pickle.dump(task, to_child)
            while True:
                self.latest = pickle.load(from_child)

    def has_ended(self, within: float) -> bool:
        self._listener.join(within)
        return not self._listener.is_alive()

    def close(self) -> None:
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
    """A child's whole life. It reports even when it has no news, to learn whether its parent is gone."""
    gc.disable()  # the process is ours, and a search leaves nothing for the collector to find
    task: Task = pickle.load(sys.stdin.buffer)
    budget = Budget(_seconds_until(task.deadline), task.work)
    due, score = 0.0, None
    for finding in search(task.rules, task.position, budget, goal=task.goal, variant=task.variant):
        if finding.score != score or time.monotonic() >= due:
            _report(finding)
            due, score = time.monotonic() + _REPORT_EVERY, finding.score
    _report(finding)


def _report(finding: SearchResult) -> None:
    pickle.dump(finding, sys.stdout.buffer)
    sys.stdout.buffer.flush()
