"""The report of `pygrid check`. The tested program's output is escaped, and never passes through Rich."""

import json
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from textwrap import indent

from pygrid.cli.check.program import ContestVerdict
from pygrid.cli.check.submission import Submission, TestResult, decode_output
from pygrid.cli.check.suites import Test
from pygrid.judge.cases import input_of
from pygrid.judge.compare import Difference
from pygrid.judge.trace import trace

_MAX_LINES, _MAX_COLUMNS = 40, 120
_MAX_STEPS = 8
_LARGEST_DRAWN = 40  # the longest side of a board whose steps are drawn
_EXTRA_OUTPUT = 10_000  # bytes of `got` beyond the right answer's length


@dataclass
class Report:
    """The results of the tests that have been run so far."""

    submission: Submission
    tests: Sequence[Test]
    runs_all: bool
    verdicts: list[ContestVerdict] = field(default_factory=list)  # of the tests that have been run, in order
    slowest: float = 0
    left_running: int = 0
    test: Test | None = None  # the test that decides the verdict, if any has failed
    failure: TestResult | None = None

    @property
    def verdict(self) -> ContestVerdict:
        return self.failure.verdict if self.failure else "accepted"

    @property
    def passed(self) -> int:
        return self.verdicts.count("accepted")

    def add(self, test: Test, result: TestResult) -> None:
        """Record a test's result.

        The first failure decides the verdict, but any other kind of failure replaces a presentation error.
        """
        self.verdicts.append(result.verdict)
        self.slowest = max(self.slowest, result.run.seconds)
        self.left_running = max(self.left_running, result.run.left_running)
        is_new_failure = result.verdict not in ("accepted", self.verdict)
        if is_new_failure and self.verdict in ("accepted", "presentation error"):
            self.test, self.failure = test, result


def print_json(report: Report) -> None:
    failure = report.failure
    fields: dict[str, object] = {
        "verdict": report.verdict,
        "passed": report.passed,
        "total": len(report.tests),
    }
    if report.runs_all:
        results = zip(report.tests, report.verdicts, strict=True)
        fields["tests"] = [{"test": test.name, "verdict": verdict} for test, verdict in results]
    if failure and report.test:
        got = failure.run.output[: len(failure.expected) + _EXTRA_OUTPUT]
        fields |= {
            "test": report.test.name,
            "reason": _failure_reason(failure),
            "input": failure.input,
            "expected": failure.expected,
            "got": got.decode(errors="backslashreplace"),
            "stderr": failure.run.errors.decode(errors="backslashreplace"),
        }
    print(json.dumps(fields | {"left_running": report.left_running}))


def print_text(report: Report) -> None:
    submission, tests, test, failure = report.submission, report.tests, report.test, report.failure
    if report.runs_all:
        width = max(len(each.name) for each in tests)
        for each, verdict in zip(tests, report.verdicts, strict=True):
            print(f"{each.name:{width}}  {verdict}")
        print(f"\nPassed {report.passed} of {len(tests)}.\n")
    if failure and test:
        print(f"{failure.verdict.capitalize()} on test {tests.index(test) + 1} of {len(tests)}, {test.name}.")
        if test.aim:
            print(f"It checks this rule, but your mistake may be in another: {test.aim}")
        _print_failure(submission.problem, failure)
    else:
        slowest = f"The slowest took {report.slowest:.2f} s of {submission.seconds:g}."
        print(f"Accepted: {'the one test' if len(tests) == 1 else f'all {len(tests)} tests'}. {slowest}")
    if report.left_running:
        print(f"\nThe program left processes running ({report.left_running} at most), which were stopped.")


def _print_failure(problem: str, failure: TestResult) -> None:
    """Print the failing input, both outputs, the correct steps and the reason for the verdict."""
    _print_section("The smallest input found" if failure.boards else "The input", failure.input)
    _print_section("The right answer", failure.expected)
    _print_section("Your program's answer", decode_output(failure.run.output))
    if failure.run.errors:
        _print_section("The end of its standard error", decode_output(failure.run.errors), from_end=True)
    difference = failure.difference
    if failure.boards and failure.verdict != "presentation error":
        before = (difference.case if difference else len(failure.boards)) - 1
        rows = failure.boards[before]
        if max(len(rows), len(rows[0])) <= _LARGEST_DRAWN:
            _print_steps(trace(problem, input_of(problem, [rows]), before), difference)
    print(f"\n{_failure_reason(failure)}")


def _print_steps(steps: Iterable[str], difference: Difference | None) -> None:
    """Print the last few steps of the correct solution, up to the line that the program got wrong."""
    shown: deque[str] = deque(maxlen=_MAX_STEPS)
    count = 0
    for step in steps:
        shown.append(step)
        count += 1
        if difference and step.endswith(f"\n{difference.expected}\n"):
            break
    which = "The steps" if count == len(shown) else f"The last {len(shown)} of {count} steps"
    case = f" of case {difference.case}" if difference and difference.case > 1 else ""
    print(f"\n{which}{case}, with the board on the left and the removed tiles on the right:")
    print(indent("".join(shown), "  "), end="")


def _print_section(title: str, text: str, *, from_end: bool = False) -> None:
    """Print a title and the indented start or end of `text`."""
    lines = text.splitlines()
    shown = lines[-_MAX_LINES:] if from_end else lines[:_MAX_LINES]
    is_cut = len(shown) < len(lines) or any(len(line) > _MAX_COLUMNS for line in shown)
    print(f"\n{title}{', cut short (--json has more)' * is_cut}:{'' if lines else ' nothing'}")
    for line in shown:
        print(f"  {line[:_MAX_COLUMNS]}")


def _failure_reason(failure: TestResult) -> str:
    if failure.run.fault:
        return failure.run.fault.reason
    assert failure.difference
    _, line, expected, found, _ = failure.difference
    return f"Line {line} should be {_describe_line(expected)}, but is {_describe_line(found)}."


def _describe_line(line: str | None) -> str:
    if line is None:
        return "the end of the output"
    return f'"{line[:_MAX_COLUMNS]}"' if line else "a blank line"
