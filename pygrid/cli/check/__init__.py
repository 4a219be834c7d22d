"""`pygrid check`, which runs a program on a problem's tests and gives a contest's verdict.

Begin with `check` below. `suites.py` supplies the tests, `submission.py` judges one run, and `report.py`
prints the outcome. `program.py` and `processes.py` run the program within limits. `shrink.py` looks for a
smaller failing input among the boards that `simplify.py` proposes.
"""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from pygrid.cli import output
from pygrid.cli.check.report import Report, print_json, print_text
from pygrid.cli.check.shrink import smaller_failures
from pygrid.cli.check.submission import Submission
from pygrid.cli.check.suites import Test


def check(submission: Submission, tests: Sequence[Test], *, runs_all: bool, as_json: bool) -> int:
    """Run the tests, shrink any failure, print the verdict and return the exit status."""
    with _exit_on_signals(), output.task_progress(len(tests)) as show:
        report = Report(submission, tests, runs_all)
        for done, test in enumerate(tests):
            show(f"Testing {test.name}", done)
            report.add(test, submission.run_test(test.load()))
            # "Presentation error" means that every answer is right, so the other tests must still run.
            if not runs_all and report.verdict not in ("accepted", "presentation error"):
                break
        if report.failure and report.failure.boards:
            with suppress(KeyboardInterrupt):  # Ctrl-C stops the shrinking, but the verdict is printed.
                show("Shrinking the failure", len(report.verdicts))
                for smaller in smaller_failures(submission, report.failure):
                    report.failure = smaller
    (print_json if as_json else print_text)(report)
    return 1 if report.failure else 0


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Turn termination signals into `SystemExit`, so that the clean-up code stops the tested program.

    That program runs in its own session, so it would otherwise survive a `kill` or a closed terminal.
    """
    fatal_signals = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    unhandled = [each for each in fatal_signals if signal.getsignal(each) == signal.SIG_DFL]
    for each in unhandled:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)
