"""`pygrid check`: run a program on a problem's tests, and give a contest's verdict."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from pygrid.cli import output
from pygrid.cli.check.report import Report, print_json, print_text
from pygrid.cli.check.shrink import smaller_failures
from pygrid.cli.check.suites import Test
from pygrid.cli.check.trial import Submission


def check(submission: Submission, tests: Sequence[Test], *, runs_all: bool, as_json: bool) -> int:
    """Print the verdict, and return the exit status."""
    with _leaving_tidily(), output.task_progress(len(tests)) as show:
        report = Report(submission, tests, runs_all)
        for done, test in enumerate(tests):
            show(f"Testing {test.name}", done)
            report.add(test, submission.tested(test.load()))
            # A presentation error says that every answer is right, so the tests go on after one.
            if not runs_all and report.verdict not in ("accepted", "presentation error"):
                break
        if report.failure and report.failure.boards:
            with suppress(KeyboardInterrupt):  # There is a verdict by now, so Ctrl-C gives it.
                show("Shrinking the failure", len(report.verdicts))
                for smaller in smaller_failures(submission, report.failure):
                    report.failure = smaller
    (print_json if as_json else print_text)(report)
    return 1 if report.failure else 0


@contextmanager
def _leaving_tidily() -> Iterator[None]:
    """The program has a session of its own, so it would outlive a `kill` or a closed terminal."""
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    heeded = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]
    for each in heeded:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in heeded:
            signal.signal(each, signal.SIG_DFL)
