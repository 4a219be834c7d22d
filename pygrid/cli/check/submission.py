"""Running a submitted program on one input, and comparing its output with the right answer."""

from collections.abc import Sequence
from typing import NamedTuple

from pygrid.cli.check import program
from pygrid.cli.check.program import ContestVerdict, Run
from pygrid.cli.check.suites import TestData, data_for_boards
from pygrid.judge.cases.common import Rows
from pygrid.judge.compare import Difference, first_difference
from pygrid.play import finish


class TestResult(NamedTuple):
    """The verdict on one run of a program, with the input and the output behind it."""

    verdict: ContestVerdict
    boards: list[Rows]  # empty if the expected output differs from the judge's
    input: str
    expected: str
    run: Run
    difference: Difference | None


class Submission(NamedTuple):
    """A program that should solve a contest problem, with its time limit for each input."""

    problem: str
    command: Sequence[str]
    seconds: float

    def run_boards(self, boards: list[Rows]) -> TestResult:
        """Run the program on these boards, and compare its output with the judge's."""
        return self.run_test(data_for_boards(self.problem, boards))

    def run_test(self, data: TestData) -> TestResult:
        """Run the program on the test's input, and compare its output with the expected output."""
        run = program.run(self.command, data.input, self.seconds)
        printed, difference = decode_output(run.output), None
        verdict: ContestVerdict = run.fault.verdict if run.fault else "accepted"
        if not run.fault and printed != data.raw_answer:
            difference = finish(first_difference(data.answers, printed, len(printed)))
        if difference:
            verdict = "presentation error" if difference.only_spacing else "wrong answer"
        return TestResult(verdict, data.boards, data.input, "".join(data.answers), run, difference)


def decode_output(printed: bytes) -> str:
    """Decode a program's output, escaping invalid UTF-8 and unprintable characters."""
    text = printed.replace(b"\r\n", b"\n").decode(errors="backslashreplace")
    odd = [letter for letter in set(text) - set("\t\n") if not letter.isprintable()]
    return text.translate({ord(letter): ascii(letter)[1:-1] for letter in odd})
