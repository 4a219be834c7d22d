"""Shrinking a failing input to a small one that gets the same verdict.

Starting a program takes longer than judging a small board, and both contests accept many cases in one input.
So many candidates are tried in one run, and a run that fails is then bisected.
"""

from collections.abc import Iterable, Iterator
from time import monotonic

from pygrid.cli.check.simplify import SIMPLIFIERS
from pygrid.cli.check.submission import Submission, TestResult
from pygrid.judge.cases.common import Rows

SECONDS = 15.0  # the time allowed for shrinking

_TILES_IN_A_RUN = 6000
_MIN_TIME_LIMIT = 1.0  # seconds

Cases = list[Rows]  # the boards of one candidate input


def smaller_failures(submission: Submission, failure: TestResult) -> Iterator[TestResult]:
    """Yield smaller and smaller failures, until there is no smaller one or the time is up."""
    if failure.verdict != "time limit":
        time_limit = min(submission.seconds, _MIN_TIME_LIMIT + 3 * failure.run.seconds)
        yield from _Shrinker(submission._replace(seconds=time_limit), failure, SECONDS).failures()
        return
    # Waiting for the full time limit in every run would take minutes, so only the last run gets it.
    with_short_limit = submission._replace(seconds=min(submission.seconds, _MIN_TIME_LIMIT))
    found = list(_Shrinker(with_short_limit, failure, SECONDS / 3).failures())
    if found and (confirmed := submission.run_boards(found[-1].boards)).verdict == failure.verdict:
        yield confirmed


class _Shrinker:
    def __init__(self, submission: Submission, failure: TestResult, seconds: float) -> None:
        self._submission, self._failure, self._deadline = submission, failure, monotonic() + seconds

    def failures(self) -> Iterator[TestResult]:
        """Yield each smaller failure, and continue the search from it."""
        while smaller := self._first_failure(self._candidate_batches()):
            self._failure = smaller
            yield smaller

    def _candidate_batches(self) -> Iterator[list[Cases]]:
        """Yield the candidates for each run: first inputs with fewer cases, then inputs with a simpler board.

        The failing case is also tried with the case before it, because some bugs need two cases, such as a
        score that isn't reset.
        """
        boards, difference = self._failure.boards, self._failure.difference
        if len(boards) > 1:
            case = difference.case if difference else 1
            parts = [boards[case - 1 : case], boards[max(0, case - 2) : case], *_without_chunks(boards)]
            yield from ([part] for part in parts if len(part) < len(boards))
        for place, rows in enumerate(boards):
            simpler = SIMPLIFIERS[self._submission.problem](rows)
            yield from _batches([*boards[:place], other, *boards[place + 1 :]] for other in simpler)

    def _first_failure(self, runs: Iterable[list[Cases]]) -> TestResult | None:
        """Return the result of the first candidate with the same verdict. Bisect each failing batch."""
        for candidates in runs:
            if monotonic() > self._deadline:
                break
            result = self._submission.run_boards([rows for candidate in candidates for rows in candidate])
            if len(candidates) == 1:
                if result.verdict == self._failure.verdict:
                    return result
            elif result.verdict == self._failure.verdict or result.run.fault:
                half = len(candidates) // 2
                if found := self._first_failure([candidates[:half], candidates[half:]]):
                    return found
        return None


def _without_chunks(boards: list[Rows]) -> Iterator[Cases]:
    """Yield the boards with each half removed, then with each quarter removed, and so on."""
    length = len(boards)
    while length > 1:
        length = (length + 1) // 2
        for start in reversed(range(0, len(boards), length)):
            yield boards[:start] + boards[start + length :]


def _batches(candidates: Iterable[Cases]) -> Iterator[list[Cases]]:
    """Group the candidates into batches of about `_TILES_IN_A_RUN` tiles."""
    batch: list[Cases] = []
    tiles = 0
    for candidate in candidates:
        batch.append(candidate)
        if (tiles := tiles + sum(len(rows) * len(rows[0]) for rows in candidate)) >= _TILES_IN_A_RUN:
            yield batch
            batch, tiles = [], 0
    if batch:
        yield batch
