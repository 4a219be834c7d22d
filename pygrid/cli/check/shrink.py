"""From a failure to a small input with the same verdict.

Starting a program costs more than a small board does, and both contests take many cases in one input. So
many candidates are tried in one run, and only a run that fails is taken apart.
"""

from collections.abc import Iterable, Iterator
from time import monotonic

from pygrid.cli.check.simpler import SIMPLER
from pygrid.cli.check.trial import Submission, Trial
from pygrid.judge.cases.common import Rows

SECONDS = 15.0

_TILES_IN_A_RUN = 6000
_LEAST_PATIENCE = 1.0  # seconds

Candidate = list[Rows]


def smaller_failures(submission: Submission, failure: Trial) -> Iterator[Trial]:
    """Ever smaller failures, until none is found or the time is up."""
    if failure.verdict != "time limit":
        patience = min(submission.seconds, _LEAST_PATIENCE + 3 * failure.run.seconds)
        yield from _Search(submission._replace(seconds=patience), failure, SECONDS).failures()
        return
    # Waiting out the whole limit each time would take minutes. So only what is found gets all of it.
    hasty = submission._replace(seconds=min(submission.seconds, _LEAST_PATIENCE))
    found = list(_Search(hasty, failure, SECONDS / 3).failures())
    if found and (confirmed := submission.tried(found[-1].boards)).verdict == failure.verdict:
        yield confirmed


class _Search:
    def __init__(self, submission: Submission, failure: Trial, seconds: float) -> None:
        self._entry, self._failure, self._deadline = submission, failure, monotonic() + seconds

    def failures(self) -> Iterator[Trial]:
        while smaller := self._first_failure(self._runs()):
            self._failure = smaller
            yield smaller

    def _runs(self) -> Iterator[list[Candidate]]:
        """The candidates for each run in turn. Some mistakes need two cases, such as a total that is kept."""
        boards, difference = self._failure.boards, self._failure.difference
        if len(boards) > 1:
            case = difference.case if difference else 1
            parts = [boards[case - 1 : case], boards[max(0, case - 2) : case], *_without_some(boards)]
            yield from ([part] for part in parts if len(part) < len(boards))
        for place, rows in enumerate(boards):
            simpler = SIMPLER[self._entry.problem](rows)
            yield from _batches([*boards[:place], other, *boards[place + 1 :]] for other in simpler)

    def _first_failure(self, runs: Iterable[list[Candidate]]) -> Trial | None:
        for candidates in runs:
            if monotonic() > self._deadline:
                break
            trial = self._entry.tried([rows for candidate in candidates for rows in candidate])
            if len(candidates) == 1:
                if trial.verdict == self._failure.verdict:
                    return trial
            elif trial.verdict == self._failure.verdict or trial.run.fault:
                half = len(candidates) // 2
                if found := self._first_failure([candidates[:half], candidates[half:]]):
                    return found
        return None


def _without_some(boards: list[Rows]) -> Iterator[Candidate]:
    """Without one half, then without each quarter, and so on."""
    length = len(boards)
    while length > 1:
        length = (length + 1) // 2
        for start in reversed(range(0, len(boards), length)):
            yield boards[:start] + boards[start + length :]


def _batches(candidates: Iterable[Candidate]) -> Iterator[list[Candidate]]:
    batch: list[Candidate] = []
    tiles = 0
    for candidate in candidates:
        batch.append(candidate)
        if (tiles := tiles + sum(len(rows) * len(rows[0]) for rows in candidate)) >= _TILES_IN_A_RUN:
            yield batch
            batch, tiles = [], 0
    if batch:
        yield batch
