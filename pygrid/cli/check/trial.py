"""A program's verdict on one input."""

from collections.abc import Sequence
from typing import NamedTuple

from pygrid.cli.check import program
from pygrid.cli.check.program import Run, Verdict
from pygrid.cli.check.suites import Question, question_about
from pygrid.judge.cases.common import Rows
from pygrid.judge.compare import Difference, first_difference
from pygrid.play import finish


class Trial(NamedTuple):
    verdict: Verdict
    boards: list[Rows]  # none, if the expected output isn't the judge's
    input: str
    expected: str
    run: Run
    difference: Difference | None


class Submission(NamedTuple):
    """A program that is to answer a problem, with the seconds that it has for one input."""

    problem: str
    command: Sequence[str]
    seconds: float

    def tried(self, boards: list[Rows]) -> Trial:
        return self.tested(question_about(self.problem, boards))

    def tested(self, question: Question) -> Trial:
        run = program.run(self.command, question.input, self.seconds)
        printed, difference = decode_output(run.output), None
        verdict: Verdict = run.fault.verdict if run.fault else "accepted"
        if not run.fault and printed != question.as_saved:
            difference = finish(first_difference(question.answers, printed, len(printed)))
        if difference:
            verdict = "presentation error" if difference.only_spacing else "wrong answer"
        return Trial(verdict, question.boards, question.input, "".join(question.answers), run, difference)


def decode_output(printed: bytes) -> str:
    """With an escape in place of whatever isn't UTF-8, can't be seen, or would be obeyed by a terminal."""
    text = printed.replace(b"\r\n", b"\n").decode(errors="backslashreplace")
    odd = [letter for letter in set(text) - set("\t\n") if not letter.isprintable()]
    return text.translate({ord(letter): ascii(letter)[1:-1] for letter in odd})
